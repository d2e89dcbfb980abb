//! What every kind of computer can do. It is kept to what a plain remote shell could offer.

use std::sync::Arc;
use std::time::Duration;

use anybot_documents::{Excerpt, Query, Unreadable};
use bytes::Bytes;
use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

use crate::{Error, Site};

pub const MAX_FILE_BYTES: usize = 8 << 20;
pub const MAX_SEARCH_LINES: usize = 10_000;
pub const SEARCH_TIME: Duration = Duration::from_secs(25);

/// What a document says, or why it cannot be read.
pub type Reading = Result<Excerpt, Unreadable>;

/// Relative paths and `~` start at the computer's home folder.
pub trait Computer: Send + Sync {
    /// Not `async`, so that a caller cannot be cancelled between starting a command and holding
    /// the means to stop it. The events must be drained, and end with `Gone` or `Failed`.
    fn start(&self, command: Command) -> (Box<dyn Tree>, mpsc::Receiver<Event>);

    /// Reads a regular file of up to [`MAX_FILE_BYTES`].
    fn read(&self, path: String) -> BoxFuture<'_, Result<Bytes, Error>>;

    /// Reads part of a PDF, DOCX or XLSX file. A remote computer has that done at `site`.
    fn read_document<'a>(
        &'a self,
        path: String,
        query: Query,
        site: &'a Arc<Site>,
    ) -> BoxFuture<'a, Result<Reading, Error>>;

    /// Replaces a file atomically, through symlinks and keeping its mode. Creates its folders.
    fn write(&self, path: String, content: Bytes) -> BoxFuture<'_, Result<(), Error>>;

    fn search(&self, search: Search) -> BoxFuture<'_, Result<Found, Error>>;

    /// Returns once reads, writes and searches whose futures were dropped can have no more effect.
    fn settle(&self) -> BoxFuture<'_, ()>;

    /// Lets go of what the computer holds, unless it is in use. Returns whether it did.
    fn rest(&self) -> BoxFuture<'_, bool>;

    /// Ends everything. The next use starts the computer again.
    fn shut_down(&self) -> BoxFuture<'_, ()>;
}

/// A command's shell and everything that it started.
pub trait Tree: Send + Sync {
    /// Returns, within a bounded time, once all of it is gone.
    fn stop(&self) -> BoxFuture<'_, ()>;

    fn usage(&self) -> BoxFuture<'_, Result<Usage, Error>>;
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub script: String,
    pub cwd: Option<String>,
    /// Added to the computer's own environment.
    pub variables: Vec<(String, String)>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    Started,
    /// Standard output and standard error, in the order written.
    Output(Bytes),
    /// Comes after all that the shell itself printed.
    Exited(Exit),
    /// The last process of the tree has ended.
    Gone {
        cpu: Duration,
    },
    /// The command could not start, or went down with its computer.
    Failed(Error),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exit {
    /// 128 plus the signal's number if a signal ended the shell.
    pub status: i32,
    pub left_children: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    pub processes: usize,
    /// Includes processes that have ended.
    pub cpu: Duration,
    pub resident_bytes: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Search {
    /// A regular expression. Without one, files are listed.
    pub pattern: Option<String>,
    pub path: String,
    pub glob: Option<String>,
    /// Lines past this many are only counted.
    pub wanted_lines: usize,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Found {
    /// Lines of `path:number:text`, or of paths.
    pub lines: String,
    pub total: usize,
    pub end: SearchEnd,
    /// Some of `lines` was not UTF-8.
    pub garbled: bool,
    /// PDF, DOCX and XLSX files, in which no pattern is looked for.
    pub documents: usize,
    /// Files and folders that could not be read.
    pub unreadable: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SearchEnd {
    #[default]
    Complete,
    LineLimit,
    TimeLimit,
}
