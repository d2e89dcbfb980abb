//! Installed skills, and which bots have them. Their files are in the data folder.

use anybot_protocol::{BotId, Problem, SkillOrigin};
use rusqlite::Row;

use crate::sql::{Json, json};
use crate::{Result, Tables};

#[derive(Debug, Clone, PartialEq)]
pub struct SkillRecord {
    pub name: String,
    pub description: String,
    /// A bot is to use it only when the person asks for it.
    pub on_request: bool,
    pub folder: String,
    pub origin: SkillOrigin,
    /// A bot wrote it after reading from the person's computers.
    pub private: bool,
}

fn record(row: &Row<'_>) -> rusqlite::Result<SkillRecord> {
    Ok(SkillRecord {
        name: row.get(0)?,
        description: row.get(1)?,
        on_request: row.get(2)?,
        folder: row.get(3)?,
        origin: json(row, 4)?,
        private: row.get(5)?,
    })
}

impl Tables<'_> {
    pub fn skills(&self) -> Result<Vec<SkillRecord>> {
        self.all("SELECT * FROM skills ORDER BY name", (), record)
    }

    pub fn skill_count(&self) -> Result<usize> {
        let count = self.one("SELECT count(*) FROM skills", (), |row| row.get::<_, u32>(0))?;
        Ok(count.unwrap_or_default() as usize)
    }

    pub fn skill(&self, name: &str) -> Result<SkillRecord> {
        self.one("SELECT * FROM skills WHERE name = ?", [name], record)?
            .ok_or_else(|| Problem::UnknownSkill { name: name.to_owned() })
    }

    pub fn skills_of(&self, bot: BotId) -> Result<Vec<SkillRecord>> {
        let sql = "SELECT skills.* FROM bot_skills JOIN skills ON name = skill
                   WHERE bot_id = ? ORDER BY skill";
        self.all(sql, [bot.0], record)
    }

    pub fn bots_with_skill(&self, name: &str) -> Result<Vec<BotId>> {
        let sql = "SELECT bot_id FROM bot_skills WHERE skill = ? ORDER BY bot_id";
        self.all(sql, [name], |row| row.get(0).map(BotId))
    }

    /// One that it replaces stays switched on for its bots.
    pub fn save_skill(&self, skill: &SkillRecord) -> Result<()> {
        let SkillRecord { name, description, on_request, folder, origin, private } = skill;
        self.run(
            "INSERT INTO skills VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE
             SET description = ?2, on_request = ?3, folder = ?4, origin = ?5, private = ?6",
            (name, description, on_request, folder, Json(origin), private),
        )
    }

    pub fn switch_skill(&self, name: &str, bot: BotId, on: bool) -> Result<()> {
        let sql = match on {
            true => "INSERT OR IGNORE INTO bot_skills VALUES (?, ?)",
            false => "DELETE FROM bot_skills WHERE bot_id = ? AND skill = ?",
        };
        self.run(sql, (self.bot(bot)?.id.0, self.skill(name)?.name))
    }

    pub fn remove_skill(&self, name: &str) -> Result<()> {
        self.run("DELETE FROM skills WHERE name = ?", [self.skill(name)?.name])
    }
}
