use anybot_protocol::{BotId, Origin, Outcome, Settlement, TurnId, Usage};

use crate::sql::{Json, json};
use crate::{Result, Tables};

impl Tables<'_> {
    pub fn add_turn(&self, bot: BotId, origin: Origin, at_ms: i64) -> Result<TurnId> {
        let sql = "INSERT INTO turns (bot_id, origin, started_at_ms) VALUES (?, ?, ?)";
        self.insert(sql, (bot.0, Json(origin), at_ms)).map(TurnId)
    }

    /// A turn that has settled keeps its first outcome.
    pub fn settle_turn(&self, turn: TurnId, outcome: Outcome, at_ms: i64) -> Result<()> {
        let sql =
            "UPDATE turns SET outcome = ?, settled_at_ms = ? WHERE id = ? AND outcome IS NULL";
        self.run(sql, (Json(outcome), at_ms, turn.0))
    }

    pub fn origin(&self, turn: TurnId) -> Result<Option<Origin>> {
        self.one("SELECT origin FROM turns WHERE id = ?", [turn.0], |row| json(row, 0))
    }

    pub fn mark_quiet(&self, turn: TurnId) -> Result<()> {
        self.run("UPDATE turns SET is_quiet = 1 WHERE id = ?", [turn.0])?;
        self.run(
            "UPDATE items SET is_aside = 1
             WHERE bot_id = (SELECT bot_id FROM turns WHERE id = ?1) AND lane = ?1 AND step IS NOT NULL",
            [turn.0],
        )
    }

    pub fn is_quiet(&self, turn: TurnId) -> Result<bool> {
        Ok(self
            .one("SELECT 1 FROM turns WHERE id = ? AND is_quiet", [turn.0], |_| Ok(()))?
            .is_some())
    }

    pub fn unsettled_turns(&self, bot: BotId) -> Result<Vec<TurnId>> {
        let sql =
            "SELECT id FROM turns INDEXED BY turns_unsettled WHERE bot_id = ? AND outcome IS NULL";
        self.all(sql, [bot.0], |row| row.get(0).map(TurnId))
    }

    /// How the newest turn ended. One that never settled counts as an error.
    pub fn last_outcome(&self, bot: BotId) -> Result<Option<Outcome>> {
        self.one(
            "SELECT outcome FROM turns WHERE bot_id = ? ORDER BY id DESC LIMIT 1",
            [bot.0],
            |row| {
                Ok(row
                    .get::<_, Option<Json<Outcome>>>(0)?
                    .map_or(Outcome::Error, |outcome| outcome.0))
            },
        )
    }

    pub fn has_unread(&self, bot: BotId) -> Result<bool> {
        let sql = "SELECT 1 FROM turns WHERE bot_id = ?1 AND outcome IS NOT NULL AND NOT is_quiet
                   AND id > (SELECT read_turn FROM bots WHERE id = ?1)";
        Ok(self.one(sql, [bot.0], |_| Ok(()))?.is_some())
    }

    pub fn mark_read(&self, bot: BotId) -> Result<()> {
        let sql = "UPDATE bots SET read_turn = coalesce(
                       (SELECT id FROM turns WHERE bot_id = ?1 AND outcome IS NOT NULL ORDER BY id DESC LIMIT 1), 0
                   ) WHERE id = ?1";
        self.run(sql, [bot.0])
    }

    pub fn settlements(
        &self,
        bot: BotId,
        after: Option<TurnId>,
        limit: u32,
    ) -> Result<Vec<Settlement>> {
        let mut settlements = self.all(
            "SELECT id, origin, outcome, settled_at_ms, is_quiet FROM turns
             WHERE bot_id = ? AND id > ? AND outcome IS NOT NULL ORDER BY id LIMIT ?",
            (bot.0, after.map_or(0, |turn| turn.0), limit),
            |row| {
                Ok(Settlement {
                    turn_id: TurnId(row.get(0)?),
                    bot,
                    origin: json(row, 1)?,
                    outcome: json(row, 2)?,
                    settled_at_ms: row.get(3)?,
                    usage: Usage::default(),
                    quiet: row.get(4)?,
                })
            },
        )?;
        for settlement in &mut settlements {
            settlement.usage = self.spent_in_turn(settlement.turn_id)?.total();
        }
        Ok(settlements)
    }
}
