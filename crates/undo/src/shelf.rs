//! One bot's records, as files.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anybot_protocol::BotId;

use crate::cursor::Cursor;
use crate::disk::{self, if_there};
use crate::format::{self, Journal};
use crate::{Error, Key, Place, Record, Result, Vault};

/// The caller uses one bot's shelf from one thread at a time.
pub struct Shelf<'a> {
    pub(crate) vault: &'a Vault,
    pub(crate) bot: BotId,
    pub(crate) folder: &'a Path,
}

/// The folder that a record's file is in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    /// Its turn has not been closed.
    Open,
    Closed,
    /// Not the record, but the journal of restoring it.
    Restoring,
}

/// Work that a crash cut short.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Unfinished {
    Turn(Key),
    Restore(Key),
}

impl Vault {
    pub(crate) fn stage(&self, stage: Stage) -> PathBuf {
        self.root.join(match stage {
            Stage::Open => "open",
            Stage::Closed => "records",
            Stage::Restoring => "restoring",
        })
    }

    pub(crate) fn file(&self, stage: Stage, bot: BotId, key: Key) -> PathBuf {
        self.stage(stage).join(match key {
            Key::Turn(turn) => format!("{}.turn.{turn}", bot.0),
            Key::Recovery(at_ms) => format!("{}.recovery.{at_ms}", bot.0),
        })
    }

    /// Sorted.
    pub(crate) fn keys(&self, stage: Stage) -> Result<Vec<(BotId, Key)>> {
        let parse = |path: &PathBuf| {
            let (bot, rest) = path.file_name()?.to_str()?.split_once('.')?;
            let key = match rest.split_once('.')? {
                ("turn", turn) => Key::Turn(turn.parse().ok()?),
                ("recovery", at_ms) => Key::Recovery(at_ms.parse().ok()?),
                _ => return None,
            };
            Some((BotId(bot.parse().ok()?), key))
        };
        let mut keys: Vec<_> =
            disk::paths_in(&self.stage(stage))?.iter().filter_map(parse).collect();
        keys.sort_unstable();
        Ok(keys)
    }

    /// A record that a power cut has damaged counts as none.
    pub(crate) fn load(&self, stage: Stage, bot: BotId, key: Key) -> Result<Option<Record>> {
        let Some(bytes) = if_there(fs::read(self.file(stage, bot, key)))? else { return Ok(None) };
        match format::decode(&bytes) {
            Err(Error::Damaged) => Ok(None),
            other => other.map(Some),
        }
    }

    /// In the order in which to finish it. Lists two folders that are nearly always empty.
    pub fn unfinished(&self) -> Result<Vec<(BotId, Unfinished)>> {
        let turns = self.keys(Stage::Open)?.into_iter();
        let restores = self.keys(Stage::Restoring)?.into_iter();
        let turns = turns.map(|(bot, key)| (bot, Unfinished::Turn(key)));
        Ok(turns.chain(restores.map(|(bot, key)| (bot, Unfinished::Restore(key)))).collect())
    }
}

impl Shelf<'_> {
    /// `None` once it has expired.
    pub fn record(&self, key: Key) -> Result<Option<Record>> {
        // The open one first, since it may be closed meanwhile.
        match self.vault.load(Stage::Open, self.bot, key)? {
            None => self.vault.load(Stage::Closed, self.bot, key),
            open => Ok(open),
        }
    }

    pub(crate) fn path(&self, stage: Stage, key: Key) -> PathBuf {
        self.vault.file(stage, self.bot, key)
    }

    pub(crate) fn save(&self, stage: Stage, record: &Record, durable: bool) -> Result<()> {
        let (path, bytes) = (self.path(stage, record.key), format::encode(record)?);
        Ok(disk::replace(&self.vault.incoming(), &path, &bytes, durable)?)
    }

    pub(crate) fn journal(&self, key: Key) -> Result<Option<Journal>> {
        let bytes = if_there(fs::read(self.path(Stage::Restoring, key)))?;
        bytes.map(|bytes| format::decode(&bytes)).transpose()
    }

    pub(crate) fn save_journal(&self, key: Key, journal: &Journal) -> Result<()> {
        let (path, bytes) = (self.path(Stage::Restoring, key), format::encode(journal)?);
        Ok(disk::replace(&self.vault.incoming(), &path, &bytes, true)?)
    }

    pub(crate) fn root(&self, place: Place) -> &Path {
        match place {
            Place::Bot => self.folder,
            Place::Host => Path::new("/"),
        }
    }

    /// The bot's folder itself is out of the bot's reach, and the person may have made it a link.
    pub(crate) fn cursor(&self, place: Place) -> Result<Cursor> {
        let root = self.root(place);
        if let Some(root) = if_there(File::open(root))? {
            return Ok(Cursor::new(root.into()));
        }
        disk::create_private_folder(root)?;
        Ok(Cursor::new(File::open(root)?.into()))
    }
}
