//! The part of a transcript that a model is sent.

use std::collections::HashMap;

use anybot_protocol::{Body, BotId, Item, ItemId, TurnId};
use rusqlite::Row;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::items::item;
use crate::sql::{Fault, Json, json};
use crate::{Lane, Result, Tables};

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
    /// The topic holds something that was read from one of the person's computers.
    #[serde(default)]
    pub private: bool,
    /// The groups of tools that a model with a small context has loaded.
    #[serde(default)]
    pub groups: Vec<String>,
    /// The MCP tools that the model has found by search, latest first.
    #[serde(default)]
    pub found: Vec<String>,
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
                    (SELECT coalesce(sum(length(bytes)), 0) FROM pictures WHERE item_id = id), lane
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
    pub fn bounds(&self, lane: impl Into<Lane>) -> Result<Bounds> {
        let Lane { bot, number } = lane.into();
        let sql = "SELECT bounds FROM contexts WHERE bot_id = ? AND lane = ?";
        Ok(self.one(sql, (bot.0, number), |row| json(row, 0))?.unwrap_or_default())
    }

    pub fn save_bounds(&self, lane: impl Into<Lane>, bounds: &Bounds) -> Result<()> {
        let Lane { bot, number } = lane.into();
        if number == 0 {
            self.track_private(bot, bounds.private)?;
        }
        self.run("REPLACE INTO contexts VALUES (?, ?, ?)", (bot.0, number, Json(bounds)))
    }

    /// What a lane has read ends up in the chat, so that is marked too.
    pub fn mark_private(&self, lane: impl Into<Lane>) -> Result<()> {
        let lane = lane.into();
        [lane, lane.bot.into()].into_iter().try_for_each(|lane| match self.bounds(lane)? {
            Bounds { private: true, .. } => Ok(()),
            bounds => self.save_bounds(lane, &Bounds { private: true, ..bounds }),
        })
    }

    /// Drops what only the contexts of runs and helpers needed. Their items stay in the chat.
    pub fn close_side_lanes(&self, bot: BotId) -> Result<()> {
        self.run("DELETE FROM contexts WHERE bot_id = ? AND lane != 0", [bot.0])?;
        self.run("DELETE FROM native_replies WHERE bot_id = ?1 AND lane < 0", [bot.0])?;
        self.run("DELETE FROM native_replies WHERE bot_id = ?1 AND lane > 0", [bot.0])
    }

    /// The person's messages in a turn, oldest first.
    pub fn messages_in_turn(&self, bot: BotId, turn: TurnId) -> Result<Vec<String>> {
        let mut messages: Vec<String> = Vec::new();
        let sql = "SELECT turn_id, iif(body ->> 'kind' = 'user', text, NULL) FROM items
                   INDEXED BY items_by_bot WHERE bot_id = ? ORDER BY id DESC";
        let mut statement = self.0.prepare_cached(sql).map_err(Fault)?;
        let rows = statement.query_map([bot.0], |row| {
            Ok((row.get::<_, Option<i64>>(0)?, row.get::<_, Option<String>>(1)?))
        });
        for row in rows.map_err(Fault)? {
            match row.map_err(Fault)? {
                (Some(earlier), _) if earlier < turn.0 => break,
                (_, text) => messages.extend(text),
            }
        }
        messages.reverse();
        Ok(messages)
    }

    /// The number of the step after the last one.
    pub fn next_step(&self, lane: impl Into<Lane>) -> Result<i64> {
        let Lane { bot, number } = lane.into();
        let sql = "SELECT step FROM items WHERE bot_id = ? AND lane = ? AND step IS NOT NULL
                   ORDER BY step DESC LIMIT 1";
        Ok(self.one(sql, (bot.0, number), |row| row.get::<_, i64>(0))?.unwrap_or(0) + 1)
    }

    /// Makes waiting messages part of `step`, and returns them.
    pub fn deliver(&self, lane: Lane, step: i64, mut messages: Vec<Item>) -> Result<Vec<Item>> {
        for item in &mut messages {
            let Body::User { delivered, .. } = &mut item.body else { continue };
            *delivered = true;
            self.run(
                "UPDATE items SET lane = ?, step = ?, is_open = 0, body = ? WHERE id = ?",
                (lane.number, step, Json(&item.body), item.id.0),
            )?;
        }
        Ok(messages)
    }

    /// The pinned messages, then the steps within `bounds`, in the model's order.
    pub fn entries(&self, lane: impl Into<Lane>, bounds: &Bounds) -> Result<Vec<Entry>> {
        let Lane { bot, number } = lane.into();
        let mut entries = Vec::new();
        for id in &bounds.pinned {
            entries.extend(self.one(select_entries!("WHERE id = ?"), [id.0], entry)?);
        }
        let sql = select_entries!("WHERE bot_id = ? AND lane = ? AND step >= ? ORDER BY step, id");
        entries.extend(self.all(sql, (bot.0, number, bounds.first_step), entry)?);
        Ok(entries)
    }

    /// The last thing in the topic that the model was given or wrote, and that still counts.
    pub fn last_entry(&self, lane: impl Into<Lane>) -> Result<Option<Entry>> {
        let lane = lane.into();
        let sql = select_entries!(
            "WHERE bot_id = ? AND lane = ? AND step >= ? AND body ->> 'state' IS NOT 'replaced'
             ORDER BY step DESC, id DESC LIMIT 1"
        );
        self.one(sql, (lane.bot.0, lane.number, self.bounds(lane)?.topic_step), entry)
    }

    pub fn save_native_reply(&self, lane: Lane, step: i64, reply: &impl Serialize) -> Result<()> {
        let sql = "REPLACE INTO native_replies VALUES (?, ?, ?, ?)";
        self.run(sql, (lane.bot.0, lane.number, step, Json(reply)))
    }

    /// By step, from `first_step` on.
    pub fn native_replies<T: DeserializeOwned>(
        &self,
        lane: Lane,
        first_step: i64,
    ) -> Result<HashMap<i64, T>> {
        let sql =
            "SELECT step, json FROM native_replies WHERE bot_id = ? AND lane = ? AND step >= ?";
        let replies = self.all(sql, (lane.bot.0, lane.number, first_step), |row| {
            Ok((row.get(0)?, json(row, 1)?))
        })?;
        Ok(replies.into_iter().collect())
    }

    pub fn remove_native_replies(
        &self,
        lane: impl Into<Lane>,
        steps: std::ops::Range<i64>,
    ) -> Result<()> {
        let Lane { bot, number } = lane.into();
        let sql =
            "DELETE FROM native_replies WHERE bot_id = ? AND lane = ? AND step >= ? AND step < ?";
        self.run(sql, (bot.0, number, steps.start, steps.end))
    }
}
