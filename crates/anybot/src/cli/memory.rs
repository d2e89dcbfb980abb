//! `anybot memory …`

use anybot_protocol::request::{AddNote, EditNote, ListNotes, RemoveNote};
use anybot_protocol::{Note, NoteId};
use clap::Subcommand;
use serde_json::json;

use super::{Result, Session, read_input, times, visible};
use crate::words::Words;

#[derive(Subcommand)]
pub enum MemoryCommand {
    List {
        bot: String,
    },
    Add {
        bot: String,
        #[arg(id = "note_text", value_name = "TEXT", allow_hyphen_values = true)]
        text: String,
    },
    Edit {
        bot: String,
        #[arg(value_name = "ID")]
        note: i64,
        #[arg(id = "note_text", value_name = "TEXT", allow_hyphen_values = true)]
        text: String,
    },
    Remove {
        bot: String,
        #[arg(value_name = "ID")]
        note: i64,
    },
}

impl Session<'_> {
    pub(super) async fn manage_memory(&mut self, command: MemoryCommand) -> Result {
        let saved = match command {
            MemoryCommand::List { bot } => return self.list_notes(bot).await,
            MemoryCommand::Remove { bot, note } => {
                let bot = self.bot(bot).await?.id;
                return Ok(self.client.call(RemoveNote { bot, note: NoteId(note) }).await?);
            }
            MemoryCommand::Add { bot, text } => {
                let (bot, text) = (self.bot(bot).await?.id, self.note_text(text)?);
                self.client.call(AddNote { bot, text }).await?
            }
            MemoryCommand::Edit { bot, note, text } => {
                let (bot, text) = (self.bot(bot).await?.id, self.note_text(text)?);
                self.client.call(EditNote { bot, note: NoteId(note), text }).await?
            }
        };
        let id = json!({ "id": saved.id.to_string() });
        Ok(self.output.result(&saved, |words| words.with("cli-note-saved", &id))?)
    }

    fn note_text(&self, text: String) -> Result<String> {
        if text == "-" { read_input(self.output, "cli-type-note") } else { Ok(text) }
    }

    async fn list_notes(&mut self, bot: String) -> Result {
        let bot = self.bot(bot).await?.id;
        let (notes, zone) = (self.client.call(ListNotes { bot }).await?.notes, self.time_zone());
        Ok(self.output.table("cli-notes", &notes, |note| {
            let (time, origin) =
                (times::local(&zone, note.at_ms), origin(note, &self.output.words));
            vec![note.id.to_string(), time, origin, visible::line(&note.text)]
        })?)
    }
}

/// Who wrote it, after reading what, and whether it is private.
pub fn origin(note: &Note, words: &Words) -> String {
    let author = match &note.sources[..] {
        [] => words.get(if note.by_person { "note-by-person" } else { "note-by-bot" }),
        sources => words.with("note-sources", &json!({ "sources": words.note_sources(sources) })),
    };
    let marked = || words.with("cli-note-private", &json!({ "text": author }));
    visible::line(&if note.private { marked() } else { author.clone() })
}
