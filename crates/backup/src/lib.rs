//! Backup files, and putting data back. Everything here blocks, and none of it runs in the engine
//! but [`finish_restore`].
//!
//! A backup is a gzipped tar. Each folder comes right before what it holds.
//!
//! ```text
//! anybot-backup.json    the manifest
//! anybot.db             the database, with no secret's handle
//! known_hosts           the SSH host keys that the person accepted
//! skills/
//! bots/bot-N/
//! ```

mod archive;
mod create;
mod moves;
mod pack;
mod restore;
mod unpack;

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anybot_platform::Folders;
use anybot_protocol::Problem;
use serde::Serialize;

pub use create::{Destination, Saved};
pub use restore::{Restored, Staged, finish_restore, holds_files};

const MANIFEST: &str = "anybot-backup.json";
const DATABASE: &str = "anybot.db";
const KNOWN_HOSTS: &str = "known_hosts";
const SKILLS: &str = "skills";
const BOTS: &str = "bots";
/// Each level holds a descriptor.
const DEEPEST: usize = 200;
const MOST_NAMED: usize = 100;

pub type Result<T> = std::result::Result<T, Error>;
/// Asked often. Once it says yes, the work ends and leaves nothing behind.
pub type Stopped<'a> = &'a dyn Fn() -> bool;

#[derive(Debug)]
pub enum Error {
    Problem(Problem),
    File(PathBuf, io::Error),
    NotABackup,
    /// Cut short, altered, or holding what no backup does.
    Damaged(String),
    /// It would not fit in this many bytes.
    NoRoom(u64),
    /// The destination holds something other than a backup.
    WouldOverwrite,
    /// The destination holds a backup, and there is no bot here.
    WouldEmpty,
    InBotFolder,
    NoCopy,
    AlreadyRestoring,
    Stopped,
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Problem(error.into())
    }
}

/// Files that were left out, or are not exact.
#[derive(Debug, Default, Serialize)]
pub struct Exceptions {
    pub count: u64,
    /// The first of them.
    pub paths: Vec<String>,
}

impl Exceptions {
    fn add(&mut self, path: &Path) {
        self.count += 1;
        if self.paths.len() < MOST_NAMED {
            self.paths.push(path.to_string_lossy().into_owned());
        }
    }
}

fn about<E: Into<io::Error>>(path: &Path) -> impl Fn(E) -> Error {
    move |error| Error::File(path.to_owned(), error.into())
}

fn check(stopped: Stopped<'_>) -> Result<()> {
    if stopped() { Err(Error::Stopped) } else { Ok(()) }
}

fn known_hosts(folders: &Folders) -> PathBuf {
    folders.data.join("ssh").join(KNOWN_HOSTS)
}

fn is_bot_folder(name: &OsStr) -> bool {
    let number = name.to_str().and_then(|name| name.strip_prefix("bot-"));
    number.is_some_and(|number| number.parse::<u64>().is_ok())
}

/// Empty if there is no such folder.
fn names_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        listed => listed.map_err(about(folder))?,
    };
    let names = entries.map(|entry| Ok(entry?.file_name().into()));
    let mut names = names.collect::<io::Result<Vec<PathBuf>>>().map_err(about(folder))?;
    names.sort();
    Ok(names)
}

/// Those of removed bots too. Whatever else lies there is the person's own.
fn bot_folders_in(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(names_in(folder)?.into_iter().filter(|name| is_bot_folder(name.as_os_str())).collect())
}
