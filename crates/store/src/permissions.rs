//! Standing grants, and the log of rulings.

use anybot_protocol::{BotId, Coverage, Grant, GrantId, Level, LogEntry, Problem, Ruling};
use rusqlite::Row;

use crate::sql::{Json, json};
use crate::{Result, Tables};

const RULINGS_KEPT: i64 = 10_000;

fn grant(row: &Row<'_>) -> rusqlite::Result<Grant> {
    Ok(Grant {
        id: GrantId(row.get(0)?),
        bot: BotId(row.get(1)?),
        computer: Some(row.get::<_, String>(2)?).filter(|name| !name.is_empty()),
        coverage: json(row, 3)?,
        level: json(row, 4)?,
        without_undo: row.get(5)?,
        for_bot: Some(row.get(6)?).filter(|id| *id != 0).map(BotId),
    })
}

impl Tables<'_> {
    pub fn all_grants(&self) -> Result<Vec<Grant>> {
        self.all("SELECT * FROM grants ORDER BY id", (), grant)
    }

    pub fn grants(&self, bot: BotId) -> Result<Vec<Grant>> {
        self.all("SELECT * FROM grants WHERE bot_id = ? ORDER BY id", [bot.0], grant)
    }

    /// Adds a grant at the level Always, or raises the one that is there.
    pub fn grant_always(
        &self,
        bot: BotId,
        for_bot: Option<BotId>,
        computer: Option<&str>,
        coverage: &Coverage,
        without_undo: bool,
    ) -> Result<()> {
        self.run(
            "INSERT INTO grants VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6)
             ON CONFLICT DO UPDATE SET level = ?4, without_undo = without_undo OR ?5",
            (
                bot.0,
                computer.unwrap_or_default(),
                Json(coverage),
                Json(Level::Always),
                without_undo,
                for_bot.map_or(0, |bot| bot.0),
            ),
        )
    }

    /// Gives a new bot the limits of the bot that made it, and none of its rights.
    pub fn copy_restrictions(&self, from: BotId, to: BotId) -> Result<()> {
        self.run(
            "INSERT OR IGNORE INTO grants SELECT NULL, ?2, computer, coverage, iif(level = ?4, level, ?5), 0, 0
             FROM grants WHERE bot_id = ?1 AND for_bot = 0 AND level != ?3",
            (from.0, to.0, Json(Level::Always), Json(Level::Never), Json(Level::AskEveryTime)),
        )
    }

    pub fn set_grant(&self, grant: GrantId, level: Level) -> Result<()> {
        let sql = "UPDATE grants SET level = ? WHERE id = ? RETURNING 1";
        self.one(sql, (Json(level), grant.0), |_| Ok(()))?.ok_or(Problem::UnknownGrant)
    }

    pub fn remove_grant(&self, grant: GrantId) -> Result<()> {
        let sql = "DELETE FROM grants WHERE id = ? RETURNING 1";
        self.one(sql, [grant.0], |_| Ok(()))?.ok_or(Problem::UnknownGrant)
    }

    pub fn add_ruling(
        &self,
        bot: BotId,
        at_ms: i64,
        computer: &str,
        summary: &str,
        ruling: &Ruling,
    ) -> Result<()> {
        let id = self.insert(
            "INSERT INTO rulings VALUES (NULL, ?, ?, ?, ?, ?)",
            (bot.0, at_ms, computer, summary, Json(ruling)),
        )?;
        self.run("DELETE FROM rulings WHERE id <= ?", [id - RULINGS_KEPT])
    }

    /// Newest first.
    pub fn rulings(&self, before: Option<i64>, limit: u32) -> Result<Vec<LogEntry>> {
        let sql = "SELECT * FROM rulings WHERE id < ? ORDER BY id DESC LIMIT ?";
        self.all(sql, (before.unwrap_or(i64::MAX), limit), |row| {
            Ok(LogEntry {
                id: row.get(0)?,
                bot: BotId(row.get(1)?),
                at_ms: row.get(2)?,
                computer: row.get(3)?,
                summary: row.get(4)?,
                ruling: json(row, 5)?,
            })
        })
    }
}
