use crate::{ItemId, NoteId, wire};

/// The most UTF-8 bytes in one note.
pub const NOTE_LIMIT: usize = 1_000;
/// The most UTF-8 bytes in all of a bot's notes together.
pub const MEMORY_LIMIT: usize = 8_000;
/// The most notes of one bot.
pub const NOTES_LIMIT: usize = 100;

wire! {
    /// Something that a bot keeps in mind in every context.
    pub struct Note {
        pub id: NoteId,
        /// On one line.
        pub text: String,
        /// When it was written, or last edited.
        pub at_ms: i64,
        /// The person wrote or edited it. It then has no sources.
        pub by_person: bool,
        /// What the bot had taken in when it wrote this, besides the person's own words.
        pub sources: Vec<NoteSource>,
        /// It may hold something from the person's computers, so the bot asks before a new site.
        pub private: bool,
    }

    #[derive(Eq, PartialOrd, Ord)]
    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum NoteSource {
        /// A routine's run, which a webhook, a folder or a watch may have fed.
        Routine { name: String },
        /// Another bot's message.
        Bot { name: String },
        /// Pages or search results.
        Web,
        /// Files, attachments or the output of commands.
        Files,
        Screen,
        /// Any other tool that brings text in, such as an MCP server's.
        Tool { name: String },
        /// Earlier messages, or notes that have sources themselves.
        Recalled,
    }

    pub struct Notebook {
        /// Oldest first.
        pub notes: Vec<Note>,
        /// The UTF-8 bytes of all the notes, the most there may be, and the most in one note.
        pub used_bytes: u64,
        pub limit_bytes: u64,
        pub note_limit_bytes: u64,
    }

    /// A piece of a chat as Markdown. The pieces, joined as they are, make the file.
    pub struct ExportPiece {
        pub markdown: String,
        /// The `after` of the next piece. `null` at the end.
        pub next: Option<ItemId>,
    }
}
