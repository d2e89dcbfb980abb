//! A bot's notes, and which of them each context is shown.

use anybot_protocol::{BotId, Note, NoteId, NoteSource, Problem};
use rusqlite::Row;
use serde::{Deserialize, Serialize};

use crate::sql::{Json, json};
use crate::{Lane, Result, Tables};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Author {
    Person,
    /// The bot, in a turn that the person started.
    Attended,
    /// The bot, in any other turn.
    Unattended,
}

pub struct NewNote {
    pub text: String,
    pub at_ms: i64,
    pub author: Author,
    pub sources: Vec<NoteSource>,
    pub private: bool,
}

/// The notes that one context is shown.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Snapshot {
    pub notes: Vec<Note>,
    /// Set once the notes have changed behind the back of a context that wrote some. A note up to
    /// this one that is not among `notes` is gone, whatever the context says of it.
    pub complete_through: Option<NoteId>,
}

fn note(row: &Row<'_>) -> rusqlite::Result<Note> {
    Ok(Note {
        id: NoteId(row.get("id")?),
        text: row.get("text")?,
        at_ms: row.get("at_ms")?,
        by_person: row.get::<_, Json<Author>>("author")?.0 == Author::Person,
        sources: row.get::<_, Json<_>>("sources")?.0,
        private: row.get("private")?,
    })
}

impl Tables<'_> {
    /// Oldest first.
    pub fn notes(&self, bot: BotId) -> Result<Vec<Note>> {
        self.all("SELECT * FROM notes WHERE bot_id = ? ORDER BY id", [bot.0], note)
    }

    pub fn note(&self, bot: BotId, id: NoteId) -> Result<(Note, Author)> {
        let sql = "SELECT author, * FROM notes WHERE bot_id = ? AND id = ?";
        self.one(sql, (bot.0, id.0), |row| Ok((note(row)?, json(row, 0)?)))?
            .ok_or(Problem::UnknownNote { id: id.0 })
    }

    /// With an `id`, replaces that note.
    pub fn save_note(&self, bot: BotId, id: Option<NoteId>, new: NewNote) -> Result<Note> {
        let NewNote { text, at_ms, author, sources, private } = new;
        let id = self.insert(
            "REPLACE INTO notes VALUES (?, ?, ?, ?, ?, ?, ?)",
            (id.map(|id| id.0), bot.0, at_ms, Json(author), private, Json(sources), text),
        )?;
        Ok(self.note(bot, NoteId(id))?.0)
    }

    pub fn remove_note(&self, bot: BotId, id: NoteId) -> Result<()> {
        self.run("DELETE FROM notes WHERE bot_id = ? AND id = ?", (bot.0, id.0))
    }

    /// For the context of `lane` that starts at `first_step`.
    pub fn snapshot(&self, lane: Lane, first_step: i64) -> Result<Snapshot> {
        let sql =
            "SELECT snapshot FROM note_snapshots WHERE bot_id = ? AND lane = ? AND first_step = ?";
        match self.one(sql, (lane.bot.0, lane.number, first_step), |row| json(row, 0))? {
            Some(snapshot) => Ok(snapshot),
            None => Ok(Snapshot { notes: self.notes(lane.bot)?, complete_through: None }),
        }
    }

    /// Called before a context changes the notes, so that it goes on being shown the same ones.
    pub fn hold_snapshot(&self, lane: Lane) -> Result<()> {
        let first_step = self.bounds(lane)?.first_step;
        let snapshot = self.snapshot(lane, first_step)?;
        // Only one run works at a time, so any other's is over.
        self.run("DELETE FROM note_snapshots WHERE bot_id = ? AND lane != 0", [lane.bot.0])?;
        let sql = "REPLACE INTO note_snapshots VALUES (?, ?, ?, ?)";
        self.run(sql, (lane.bot.0, lane.number, first_step, Json(snapshot)))
    }

    /// Called after a change, so that every context but the `writer`'s is shown it.
    pub fn refresh_snapshots(&self, bot: BotId, writer: Option<Lane>) -> Result<()> {
        let newest = "SELECT seq FROM sqlite_sequence WHERE name = 'notes'";
        let complete_through = self.one(newest, (), |row| row.get(0).map(NoteId))?;
        let snapshot = Snapshot { notes: self.notes(bot)?, complete_through };
        let sql = "UPDATE note_snapshots SET snapshot = ? WHERE bot_id = ? AND lane IS NOT ?";
        self.run(sql, (Json(snapshot), bot.0, writer.map(|lane| lane.number)))
    }
}
