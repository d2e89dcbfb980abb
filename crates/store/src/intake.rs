//! What a topic has taken in besides the person's words, and when a chat held private data.

use std::collections::BTreeSet;

use anybot_protocol::{BotId, ItemId, NoteSource};
use rusqlite::Row;

use crate::{Lane, Result, Store, Tables};

/// Items read at a time, so that a long topic does not keep the connection from other bots.
const BATCH: u32 = 2_000;

const INTAKE: &str = "
    SELECT id, CASE
        WHEN is_open OR (lane != ?2 AND lane >= 0) THEN NULL
        WHEN body ->> 'duration_ms' IS NOT NULL THEN 'tool'
        WHEN body ->> 'kind' = 'tool-call' AND body ->> 'state' IN ('stopped', 'interrupted') THEN 'tool'
        WHEN body ->> 'direction' = 'received' THEN 'bot'
        WHEN body ->> '$.notice.code' IN ('run-started', 'run-ended') AND step IS NOT NULL THEN 'routine'
        WHEN body ->> '$.notice.code' = 'command-ended' THEN 'files'
        WHEN body ->> 'kind' = 'user' AND json_array_length(body, '$.attachments') > 0 THEN 'files'
    END, coalesce(body ->> 'tool', body ->> 'name', body ->> '$.notice.name', '')
    FROM items INDEXED BY items_by_bot WHERE bot_id = ?1 AND id >= ?3 ORDER BY id LIMIT ?4";

fn source(row: &Row<'_>) -> rusqlite::Result<(i64, Option<NoteSource>)> {
    let name = row.get(2)?;
    let source = row.get::<_, Option<String>>(1)?.map(|kind| match kind.as_str() {
        "tool" => NoteSource::Tool { name },
        "bot" => NoteSource::Bot { name },
        "routine" => NoteSource::Routine { name },
        _ => NoteSource::Files,
    });
    Ok((row.get(0)?, source))
}

impl Store {
    /// Over the lane's whole topic, summarised parts and helpers included. Every tool that has run
    /// is there by its name, even if it was cut off, since the model is shown its output so far.
    pub fn intake(&self, lane: Lane) -> Result<BTreeSet<NoteSource>> {
        let Lane { bot, number } = lane;
        let first = "SELECT id FROM items WHERE bot_id = ? AND lane = ? AND step >= ?
                     ORDER BY step, id LIMIT 1";
        let mut from: Option<i64> = self.read(|tables| {
            tables.one(first, (bot.0, number, tables.bounds(lane)?.topic_step), |row| row.get(0))
        })?;
        let mut sources = BTreeSet::new();
        while let Some(id) = from {
            let rows =
                self.read(|tables| tables.all(INTAKE, (bot.0, number, id, BATCH), source))?;
            from = rows.last().map(|(last, _)| last + 1);
            sources.extend(rows.into_iter().filter_map(|(_, source)| source));
        }
        Ok(sources)
    }
}

impl Tables<'_> {
    /// A new topic clears the chat's mark, and this keeps it for the replies that are left behind.
    pub(crate) fn track_private(&self, bot: BotId, private: bool) -> Result<()> {
        let sql = match private {
            true => {
                "INSERT INTO private_spans SELECT ?1, ?2, NULL WHERE NOT EXISTS
                 (SELECT 1 FROM private_spans WHERE bot_id = ?1 AND last_item IS NULL)"
            }
            false => {
                "UPDATE private_spans SET last_item = ?2 WHERE bot_id = ?1 AND last_item IS NULL"
            }
        };
        self.run(sql, (bot.0, self.newest_item(bot)?.0))
    }

    pub(crate) fn was_private(&self, bot: BotId, item: ItemId) -> Result<bool> {
        let sql = "SELECT 1 FROM private_spans
                   WHERE bot_id = ?1 AND after_item < ?2 AND coalesce(last_item, ?2) >= ?2";
        Ok(self.one(sql, (bot.0, item.0), |_| Ok(()))?.is_some())
    }
}
