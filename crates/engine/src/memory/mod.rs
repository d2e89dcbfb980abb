//! A bot's notes: their limits, and the person's side of them.

mod briefing;
mod dates;
mod sources;

use anybot_protocol::{
    BotId, Event, MEMORY_LIMIT, NOTE_LIMIT, NOTES_LIMIT, Note, NoteId, Notebook, Problem,
};
use anybot_store::{Author, NewNote, Tables};

use crate::services::{Services, now_ms};
use crate::{Engine, Result, validate};
pub(crate) use briefing::Briefing;
pub(crate) use dates::{during, local};
pub(crate) use sources::sources;

impl Engine {
    pub fn notes(&self, bot: BotId) -> Result<Notebook> {
        self.worker(bot)?;
        self.services.notebook(bot)
    }

    pub async fn add_note(&self, bot: BotId, text: &str) -> Result<Note> {
        let text = tidy(text)?;
        self.change_notes(bot, |tables| {
            let twin = twin(tables, bot, &text)?;
            let private = twin.as_ref().is_some_and(|twin| twin.private);
            save(tables, bot, twin.map(|twin| twin.id), persons(text, private))
        })
        .await
    }

    /// What was private stays so, since a small correction leaves it in the note.
    pub async fn edit_note(&self, bot: BotId, id: NoteId, text: &str) -> Result<Note> {
        let text = tidy(text)?;
        self.change_notes(bot, |tables| {
            save(tables, bot, Some(id), persons(text, tables.note(bot, id)?.0.private))
        })
        .await
    }

    pub async fn remove_note(&self, bot: BotId, id: NoteId) -> Result<()> {
        self.change_notes(bot, |tables| {
            tables.note(bot, id)?;
            tables.remove_note(bot, id)
        })
        .await
    }

    /// The person's change reaches the model with its very next request.
    async fn change_notes<T>(
        &self,
        bot: BotId,
        change: impl FnOnce(&Tables<'_>) -> Result<T>,
    ) -> Result<T> {
        self.worker(bot)?;
        let changed = self.services.store.write(|tables| {
            let changed = change(tables)?;
            tables.refresh_snapshots(bot, None).map(|()| changed)
        })?;
        self.services.announce_notes(bot)?;
        self.services.sync().await.map(|()| changed)
    }
}

impl Services {
    fn notebook(&self, bot: BotId) -> Result<Notebook> {
        let notes = self.store.read(|tables| tables.notes(bot))?;
        Ok(Notebook {
            used_bytes: bytes(&notes) as u64,
            limit_bytes: MEMORY_LIMIT as u64,
            note_limit_bytes: NOTE_LIMIT as u64,
            notes,
        })
    }

    pub fn announce_notes(&self, bot: BotId) -> Result<()> {
        let _in_order = self.announcing.lock();
        self.hub.publish(Event::Notes { bot, notebook: self.notebook(bot)? });
        Ok(())
    }
}

fn persons(text: String, private: bool) -> NewNote {
    NewNote { text, at_ms: now_ms(), author: Author::Person, sources: Vec::new(), private }
}

fn bytes(notes: &[Note]) -> usize {
    notes.iter().map(|note| note.text.len()).sum()
}

/// One line, without the characters in which a model could be told what the person cannot see.
pub(crate) fn tidy(text: &str) -> Result<String> {
    let is_hidden = |character| {
        matches!(character, '\u{200b}' | '\u{feff}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' | '\u{e0000}'..='\u{e01ef}')
    };
    let visible = text.replace(is_hidden, "");
    let words =
        visible.split(|character: char| character.is_whitespace() || character.is_control());
    let line = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
    validate::required("note", &line)?;
    validate::text("note", &line, NOTE_LIMIT)
}

/// The note that says the same already.
pub(crate) fn twin(tables: &Tables<'_>, bot: BotId, text: &str) -> Result<Option<Note>> {
    Ok(tables.notes(bot)?.into_iter().find(|note| note.text == text))
}

/// Adds a note or replaces `id`, within the limits. No note is ever dropped to make room.
pub(crate) fn save(
    tables: &Tables<'_>,
    bot: BotId,
    id: Option<NoteId>,
    new: NewNote,
) -> Result<Note> {
    let mut others = tables.notes(bot)?;
    others.retain(|note| Some(note.id) != id);
    if others.len() >= NOTES_LIMIT {
        return Err(Problem::TooMany { field: "notes".into(), limit: NOTES_LIMIT as u64 });
    }
    if bytes(&others) + new.text.len() > MEMORY_LIMIT {
        return Err(Problem::MemoryFull { limit: MEMORY_LIMIT as u64 });
    }
    tables.save_note(bot, id, new)
}
