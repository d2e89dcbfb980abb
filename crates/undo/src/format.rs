//! What is kept on disk, as postcard. Every later release must read it, so nothing here may be
//! reordered or removed: a change needs a new [`HEADER`].

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

const HEADER: &[u8] = b"anybot-undo 1\n";
const ANY_HEADER: &[u8] = b"anybot-undo ";

pub(crate) type Hash = [u8; 32];

/// What stands under one name. Sockets, pipes and devices count as nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Node {
    /// `family` is shared by hard links to one file, and otherwise 0.
    File {
        content: Hash,
        bytes: u64,
        family: u64,
        traits: Traits,
    },
    Link {
        target: Vec<u8>,
        traits: Traits,
    },
    /// `tree` holds its entries, sorted by name. With none, they are not known.
    Folder {
        tree: Option<Hash>,
        traits: Traits,
    },
    /// A file that could not be read, or did not fit.
    Unkept,
}

#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
pub(crate) struct Traits {
    pub mode: u32,
    pub user: u32,
    pub group: u32,
    /// Seconds and nanoseconds.
    pub modified: (i64, u32),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub name: Vec<u8>,
    pub node: Node,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Place {
    /// Paths start at the bot's folder, wherever that now is.
    Bot,
    /// Paths start at `/`.
    Host,
}

/// A path with no link in it. A folder sorts before all that it holds.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Spot {
    pub place: Place,
    /// Plain names, joined by `/`.
    pub(crate) path: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Change {
    pub before: Option<Node>,
    pub after: Option<Node>,
}

pub(crate) type ChangeMap = BTreeMap<Spot, Change>;

/// Names one of a bot's records.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Key {
    Turn(i64),
    /// By its time in milliseconds.
    Recovery(i64),
}

/// What one turn or recovery did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub key: Key,
    pub at_ms: i64,
    pub(crate) changes: ChangeMap,
    /// How things stood where a comparison is still to come.
    pub(crate) watched: BTreeMap<Spot, Option<Node>>,
    /// Files that the person added to a watched folder, as they came.
    pub(crate) given: BTreeMap<Spot, Option<Node>>,
    /// Each folder as it was last seen. These keep its files stored for the next turn, and the
    /// bot's own folder is where a recovery starts from.
    pub(crate) folders: BTreeMap<Spot, Hash>,
    /// The turn could have changed the bot's own folder.
    pub(crate) on_bot: bool,
}

/// A restore that has begun.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Journal {
    pub forwards: bool,
    /// Folders whose mode is not their own while the restore runs.
    pub folders: BTreeMap<Spot, Finish>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Finish {
    Mode(u32),
    /// For a folder that the restore made.
    All(Traits),
}

pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    Ok(postcard::to_extend(value, HEADER.to_vec())?)
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    match bytes.strip_prefix(HEADER) {
        Some(body) => Ok(postcard::from_bytes(body)?),
        None if bytes.starts_with(ANY_HEADER) => Err(Error::Newer),
        None => Err(Error::Damaged),
    }
}
