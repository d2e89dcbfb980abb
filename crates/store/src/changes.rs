//! Finds the items that list changed files.

use std::collections::BTreeMap;

use anybot_protocol::{BotId, Item, ItemId, TurnId};
use rusqlite::Params;

use crate::items::item;
use crate::{Result, Tables};

impl Tables<'_> {
    pub fn changes(&self, bot: BotId, id: ItemId) -> Result<Option<Item>> {
        self.newest_changes("id = ?", (bot.0, id.0))
    }

    /// With no turn, the newest of all.
    pub fn changes_of_turn(&self, bot: BotId, turn: Option<TurnId>) -> Result<Option<Item>> {
        self.newest_changes("(?2 IS NULL OR turn_id = ?2)", (bot.0, turn.map(|turn| turn.0)))
    }

    pub fn changes_of_recovery(&self, bot: BotId, at_ms: i64) -> Result<Option<Item>> {
        self.newest_changes("turn_id IS NULL AND at_ms = ?", (bot.0, at_ms))
    }

    /// The start of each turn's first message, from the last one before `first` onwards.
    pub fn openings(
        &self,
        bot: BotId,
        first: TurnId,
        characters: u32,
    ) -> Result<BTreeMap<TurnId, String>> {
        let newest_first = self.all(
            "SELECT turn_id, substr(text, 1, ?3) FROM items INDEXED BY items_by_bot
             WHERE bot_id = ?1 AND body ->> 'kind' = 'user' AND turn_id IS NOT NULL
             AND id >= coalesce((
                 SELECT id FROM items INDEXED BY items_by_bot
                 WHERE bot_id = ?1 AND turn_id < ?2 AND body ->> 'kind' = 'user' ORDER BY id DESC LIMIT 1
             ), 0) ORDER BY id DESC",
            (bot.0, first.0, characters),
            |row| Ok((TurnId(row.get(0)?), row.get(1)?)),
        )?;
        let mut openings = BTreeMap::new();
        openings.extend(newest_first);
        Ok(openings)
    }

    fn newest_changes(&self, condition: &'static str, params: impl Params) -> Result<Option<Item>> {
        let sql = format!(
            "SELECT id, turn_id, at_ms, body, text, lane FROM items INDEXED BY items_changes
             WHERE bot_id = ?1 AND body ->> 'kind' = 'changes' AND {condition} ORDER BY id DESC LIMIT 1"
        );
        self.one(&sql, params, item)
    }
}
