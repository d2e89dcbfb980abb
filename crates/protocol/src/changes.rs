use crate::{TurnId, wire};

wire! {
    /// What a turn did to files on `bot` and `host`. With no turn, what a recovery did.
    pub struct Changes {
        pub added: u64,
        pub changed: u64,
        pub removed: u64,
        /// The first few. `list-changes` has them all.
        pub files: Vec<FileChange>,
        pub state: ChangesState,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum ChangesState {
        Made,
        Undone,
        /// Its record has been dropped, for age or space.
        Expired,
    }

    pub struct FileChange {
        /// Its place in the list, for `show-change`.
        pub index: u64,
        pub computer: String,
        /// Relative to the bot's folder on `bot`, and absolute on `host`.
        pub path: String,
        pub kind: ChangeKind,
        pub is_folder: bool,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum ChangeKind {
        Added,
        Changed,
        Removed,
    }

    /// What an undo, a redo or a recovery did.
    pub struct Restored {
        pub files: u64,
        /// Files that had changed since, or could not be put back.
        pub left_alone: u64,
        /// The first of those.
        pub left_alone_paths: Vec<String>,
    }

    /// A turn to whose start the bot's computer can be returned.
    pub struct RecoveryPoint {
        pub turn_id: TurnId,
        pub at_ms: i64,
        /// The start of the message that began it, on one line.
        pub opening: String,
    }

    /// How far undo has got in recording a folder.
    #[derive(Copy, Eq, Default)]
    pub struct Progress {
        pub files: u64,
        pub of: u64,
    }
}
