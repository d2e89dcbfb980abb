use anybot_protocol::{BotId, BotSettings, Problem, ProviderId};
use rusqlite::Row;

use crate::sql::{Json, json, name_key};
use crate::{Result, Tables};

#[derive(Debug, Clone, PartialEq)]
pub struct BotRecord {
    pub id: BotId,
    pub settings: BotSettings,
    /// A name inside the bots' folder.
    pub folder: String,
    pub primary: bool,
}

impl BotRecord {
    pub(crate) fn providers(&self) -> impl Iterator<Item = ProviderId> {
        let fallback = self.settings.fallback.as_ref().map(|choice| choice.provider);
        fallback.into_iter().chain([self.settings.provider])
    }
}

fn record(row: &Row<'_>) -> rusqlite::Result<BotRecord> {
    Ok(BotRecord {
        id: BotId(row.get(0)?),
        settings: json(row, 1)?,
        folder: row.get(2)?,
        primary: row.get(3)?,
    })
}

impl Tables<'_> {
    pub fn bots(&self) -> Result<Vec<BotRecord>> {
        self.all("SELECT id, settings, folder, is_primary FROM bots ORDER BY id", (), record)
    }

    pub fn bot(&self, id: BotId) -> Result<BotRecord> {
        self.one("SELECT id, settings, folder, is_primary FROM bots WHERE id = ?", [id.0], record)?
            .ok_or_else(|| Problem::UnknownBot { name: format!("#{id}") })
    }

    pub fn find_bot(&self, name: &str) -> Result<Option<BotRecord>> {
        self.one(
            "SELECT id, settings, folder, is_primary FROM bots WHERE name_key = ?",
            [name_key(name)],
            record,
        )
    }

    /// The first bot becomes the primary one.
    pub fn add_bot(&self, settings: &BotSettings, folder: &str) -> Result<BotRecord> {
        let id = self.insert(
            "INSERT INTO bots VALUES (NULL, ?, ?, ?, NOT EXISTS (SELECT 1 FROM bots), 0)",
            (self.free_bot_name(None, &settings.name)?, Json(settings), folder),
        )?;
        self.add_default_profile(BotId(id))?;
        self.checked_bot(BotId(id))
    }

    pub fn update_bot(&self, id: BotId, settings: &BotSettings) -> Result<BotRecord> {
        self.run(
            "UPDATE bots SET name_key = ?, settings = ? WHERE id = ?",
            (self.free_bot_name(Some(id), &settings.name)?, Json(settings), id.0),
        )?;
        self.checked_bot(id)
    }

    pub fn turn_on_computer_tools(&self, id: BotId) -> Result<()> {
        let settings = BotSettings { computer_tools: true, ..self.bot(id)?.settings };
        self.update_bot(id, &settings).map(drop)
    }

    pub fn make_primary(&self, id: BotId) -> Result<()> {
        self.bot(id)?;
        self.run("UPDATE bots SET is_primary = (id = ?)", [id.0])
    }

    /// Removes its chat too. If it was the primary bot, the oldest other one takes over.
    pub fn remove_bot(&self, id: BotId) -> Result<()> {
        self.run("DELETE FROM bots WHERE id = ?", [id.0])?;
        self.run(
            "UPDATE bots SET is_primary = 1
             WHERE id = (SELECT id FROM bots ORDER BY is_primary DESC, id LIMIT 1)",
            (),
        )
    }

    pub fn draft(&self, id: BotId) -> Result<String> {
        Ok(self
            .one("SELECT text FROM drafts WHERE bot_id = ?", [id.0], |row| row.get(0))?
            .unwrap_or_default())
    }

    pub fn save_draft(&self, id: BotId, text: &str) -> Result<()> {
        self.run("REPLACE INTO drafts VALUES (?, ?)", (id.0, text))
    }

    fn free_bot_name(&self, id: Option<BotId>, name: &str) -> Result<String> {
        match self.find_bot(name)? {
            Some(other) if Some(other.id) != id => {
                Err(Problem::NameTaken { name: name.to_owned() })
            }
            _ => Ok(name_key(name)),
        }
    }

    /// Fails the transaction if the bot names a provider that does not exist.
    fn checked_bot(&self, id: BotId) -> Result<BotRecord> {
        let bot = self.bot(id)?;
        bot.providers().try_for_each(|provider| self.provider(provider).map(drop))?;
        Ok(bot)
    }
}
