//! The transcript.

use anybot_protocol::request::Page;
use anybot_protocol::{AskState, Body, BotId, CallState, Item, ItemId, TextState, TurnId};
use rusqlite::Row;

use crate::sql::{Fault, Json, json};
use crate::{Lane, Result, Tables, lane};

/// A page ends early once its text passes this, so that huge items cannot make a huge reply.
const PAGE_BYTES: usize = 2 << 20;

pub struct NewItem {
    pub turn_id: Option<TurnId>,
    pub at_ms: i64,
    /// Where the model sees it; see the `items` table.
    pub step: Option<i64>,
    pub label: Option<String>,
    pub body: Body,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Picture {
    pub media_type: String,
    pub bytes: Vec<u8>,
}

pub(crate) fn item(row: &Row<'_>) -> rusqlite::Result<Item> {
    Ok(Item {
        id: ItemId(row.get(0)?),
        turn_id: row.get::<_, Option<i64>>(1)?.map(TurnId),
        at_ms: row.get(2)?,
        body: json(row, 3)?,
        text: row.get(4)?,
        helper: lane::helper(row.get("lane")?),
    })
}

fn is_open(body: &Body) -> bool {
    match body {
        Body::User { delivered, .. } => !delivered,
        Body::Thinking { state } | Body::AssistantText { state, .. } => {
            *state == TextState::Streaming
        }
        Body::ToolCall(call) => matches!(call.state, CallState::Queued | CallState::Running),
        Body::Request(ask) => ask.state == AskState::Open,
        Body::Notice { .. } | Body::Changes(_) | Body::SendMessage { .. } => false,
    }
}

impl Tables<'_> {
    pub fn add_item(&self, lane: impl Into<Lane>, new: NewItem) -> Result<Item> {
        let lane = lane.into();
        let NewItem { turn_id, at_ms, step, label, body, text } = new;
        let id = self.insert(
            "INSERT INTO items VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?9, ?9 < 0)",
            (
                lane.bot.0,
                turn_id.map(|turn| turn.0),
                at_ms,
                step,
                is_open(&body),
                label,
                Json(&body),
                &text,
                lane.number,
            ),
        )?;
        let item = Item { id: ItemId(id), turn_id, at_ms, text, helper: lane.helper(), body };
        self.index(&item)?;
        Ok(item)
    }

    pub fn update_item(&self, item: &Item) -> Result<()> {
        self.run(
            "UPDATE items SET is_open = ?, body = ?, text = ? WHERE id = ?",
            (is_open(&item.body), Json(&item.body), &item.text, item.id.0),
        )?;
        self.index(item)
    }

    /// Messages that wait for the model, and replies, calls and requests that have not finished.
    pub fn open_items(&self, bot: BotId) -> Result<Vec<Item>> {
        self.all(
            "SELECT id, turn_id, at_ms, body, text, lane FROM items INDEXED BY items_open
             WHERE bot_id = ? AND is_open ORDER BY id",
            [bot.0],
            item,
        )
    }

    /// How many messages the model has yet to be given.
    pub fn waiting_messages(&self, bot: BotId) -> Result<u32> {
        let sql = "SELECT count(*) FROM items INDEXED BY items_open WHERE bot_id = ? AND is_open
                   AND body ->> 'kind' = 'user'";
        Ok(self.one(sql, [bot.0], |row| row.get(0))?.unwrap_or(0))
    }

    /// The first items after `after` where it is given, else the last ones before `before`.
    pub fn page(
        &self,
        bot: BotId,
        before: Option<ItemId>,
        after: Option<ItemId>,
        limit: u32,
    ) -> Result<Page> {
        let order = if after.is_some() { "ASC" } else { "DESC" };
        let sql = format!(
            "SELECT id, turn_id, at_ms, body, text, lane FROM items INDEXED BY items_by_bot
             WHERE bot_id = ? AND id > ? AND id < ? ORDER BY id {order}"
        );
        let range = (bot.0, after.map_or(0, |id| id.0), before.map_or(i64::MAX, |id| id.0));
        let mut statement = self.0.prepare_cached(&sql).map_err(Fault)?;
        let mut page = Page { items: Vec::new(), more: false };
        let mut bytes = 0;
        for item in statement.query_map(range, item).map_err(Fault)? {
            if page.items.len() >= limit as usize || bytes > PAGE_BYTES {
                page.more = true;
                break;
            }
            let item = item.map_err(Fault)?;
            bytes += item.weight();
            page.items.push(item);
        }
        if after.is_none() {
            page.items.reverse();
        }
        Ok(page)
    }

    /// The first `characters` of the newest message from the person or the bot.
    pub fn last_words(&self, bot: BotId, characters: u32) -> Result<Option<String>> {
        self.one(
            "SELECT substr(text, 1, ?) FROM items INDEXED BY items_spoken
             WHERE bot_id = ? AND NOT is_aside
             AND body ->> 'kind' IN ('user', 'assistant-text') ORDER BY id DESC LIMIT 1",
            (characters, bot.0),
            |row| row.get(0),
        )
    }

    pub fn add_pictures(&self, item: ItemId, pictures: &[Picture]) -> Result<()> {
        pictures.iter().zip(0u32..).try_for_each(|(Picture { media_type, bytes }, position)| {
            self.run(
                "INSERT INTO pictures VALUES (?, ?, ?, ?)",
                (item.0, position, media_type, bytes),
            )
        })
    }

    pub fn picture(&self, item: ItemId, position: u32) -> Result<Option<Picture>> {
        let sql = "SELECT media_type, bytes FROM pictures WHERE item_id = ? AND position = ?";
        self.one(sql, (item.0, position), |row| {
            Ok(Picture { media_type: row.get(0)?, bytes: row.get(1)? })
        })
    }
}
