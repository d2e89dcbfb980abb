//! The part of a transcript that a model is sent.

use std::collections::HashMap;

use anybot_protocol::{Body, BotId, Item, ItemId};
use rusqlite::Row;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::items::item;
use crate::sql::{Json, json};
use crate::{Result, Tables};

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
pub struct Bounds {
    /// Where the topic began.
    pub topic_step: i64,
    /// The first step that is sent word for word.
    pub first_step: i64,
    /// Stands in for the topic's steps before `first_step`.
    pub summary: Option<String>,
    /// Messages from before `first_step` that are sent word for word all the same.
    pub pinned: Vec<ItemId>,
    /// Pictures up to this item are no longer sent.
    pub pictures_after: Option<ItemId>,
}

/// An item as the model knows it.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub item: Item,
    pub step: i64,
    /// The local time of a message, or the id of a call.
    pub label: String,
    pub pictures: u32,
    pub picture_bytes: u32,
}

macro_rules! select_entries {
    ($rest:literal) => {
        concat!(
            "SELECT id, turn_id, at_ms, body, text, step, coalesce(label, ''),
                    (SELECT count(*) FROM pictures WHERE item_id = id),
                    (SELECT coalesce(sum(length(bytes)), 0) FROM pictures WHERE item_id = id)
             FROM items ",
            $rest
        )
    };
}

fn entry(row: &Row<'_>) -> rusqlite::Result<Entry> {
    Ok(Entry {
        item: item(row)?,
        step: row.get(5)?,
        label: row.get(6)?,
        pictures: row.get(7)?,
        picture_bytes: row.get(8)?,
    })
}

impl Tables<'_> {
    pub fn bounds(&self, bot: BotId) -> Result<Bounds> {
        let bounds =
            self.one("SELECT bounds FROM contexts WHERE bot_id = ?", [bot.0], |row| json(row, 0));
        Ok(bounds?.unwrap_or_default())
    }

    pub fn save_bounds(&self, bot: BotId, bounds: &Bounds) -> Result<()> {
        self.run("REPLACE INTO contexts VALUES (?, ?)", (bot.0, Json(bounds)))
    }

    /// The number of the step after the last one.
    pub fn next_step(&self, bot: BotId) -> Result<i64> {
        let sql = "SELECT step FROM items WHERE bot_id = ? AND step IS NOT NULL ORDER BY step DESC LIMIT 1";
        Ok(self.one(sql, [bot.0], |row| row.get::<_, i64>(0))?.unwrap_or(0) + 1)
    }

    /// Makes the waiting messages part of `step`, and returns them.
    pub fn deliver(&self, bot: BotId, step: i64) -> Result<Vec<Item>> {
        let mut messages = Vec::new();
        for mut item in self.open_items(bot)? {
            let Body::User { delivered, .. } = &mut item.body else { continue };
            *delivered = true;
            self.run(
                "UPDATE items SET step = ?, is_open = 0, body = ? WHERE id = ?",
                (step, Json(&item.body), item.id.0),
            )?;
            messages.push(item);
        }
        Ok(messages)
    }

    /// The pinned messages, then the steps within `bounds`, in the model's order.
    pub fn entries(&self, bot: BotId, bounds: &Bounds) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for id in &bounds.pinned {
            entries.extend(self.one(select_entries!("WHERE id = ?"), [id.0], entry)?);
        }
        let sql = select_entries!("WHERE bot_id = ? AND step >= ? ORDER BY step, id");
        entries.extend(self.all(sql, (bot.0, bounds.first_step), entry)?);
        Ok(entries)
    }

    /// The last thing in the topic that the model was given or wrote, and that still counts.
    pub fn last_entry(&self, bot: BotId) -> Result<Option<Entry>> {
        let sql = select_entries!(
            "WHERE bot_id = ? AND step >= ? AND body ->> 'state' IS NOT 'replaced' ORDER BY step DESC, id DESC LIMIT 1"
        );
        self.one(sql, (bot.0, self.bounds(bot)?.topic_step), entry)
    }

    pub fn save_native_reply(&self, bot: BotId, step: i64, reply: &impl Serialize) -> Result<()> {
        self.run("REPLACE INTO native_replies VALUES (?, ?, ?)", (bot.0, step, Json(reply)))
    }

    /// By step, from `first_step` on.
    pub fn native_replies<T: DeserializeOwned>(
        &self,
        bot: BotId,
        first_step: i64,
    ) -> Result<HashMap<i64, T>> {
        let sql = "SELECT step, json FROM native_replies WHERE bot_id = ? AND step >= ?";
        let replies = self.all(sql, (bot.0, first_step), |row| Ok((row.get(0)?, json(row, 1)?)))?;
        Ok(replies.into_iter().collect())
    }

    pub fn remove_native_replies(&self, bot: BotId, steps: std::ops::Range<i64>) -> Result<()> {
        let sql = "DELETE FROM native_replies WHERE bot_id = ? AND step >= ? AND step < ?";
        self.run(sql, (bot.0, steps.start, steps.end))
    }
}
