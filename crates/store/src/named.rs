//! The items in which the person can name a site or answer for one.

use anybot_protocol::{BotId, Item, ItemId};

use crate::items::item;
use crate::{Bounds, Result, Tables};

impl Tables<'_> {
    /// The topic's items come after this one.
    pub fn topic_divider(&self, bot: BotId, bounds: &Bounds) -> Result<ItemId> {
        let sql = "SELECT id FROM items WHERE bot_id = ? AND lane = 0 AND step = ?";
        Ok(ItemId(self.one(sql, (bot.0, bounds.topic_step - 1), |row| row.get(0))?.unwrap_or(0)))
    }

    pub fn newest_item(&self, bot: BotId) -> Result<ItemId> {
        let sql = "SELECT id FROM items INDEXED BY items_by_bot WHERE bot_id = ? ORDER BY id DESC LIMIT 1";
        Ok(ItemId(self.one(sql, [bot.0], |row| row.get(0))?.unwrap_or(0)))
    }

    /// Oldest first.
    pub fn messages_and_requests(&self, bot: BotId, after: ItemId) -> Result<Vec<Item>> {
        self.all(
            "SELECT id, turn_id, at_ms, body, text, lane FROM items INDEXED BY items_by_bot
             WHERE bot_id = ? AND id > ? AND body ->> 'kind' IN ('user', 'request') ORDER BY id",
            (bot.0, after.0),
            item,
        )
    }
}
