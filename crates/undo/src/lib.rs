//! Records of folders, and putting them back. Everything here blocks.
//!
//! ```text
//! objects/HASH          a file's contents, or a folder's entries
//! indexes/HASH          one folder's hashes, by each file's size, times and inode
//! open/BOT.turn.N       the record of a turn that has not been closed
//! records/BOT.turn.N    a closed record; BOT.recovery.MS for a recovery
//! restoring/…           the journal of a restore that has not been reported
//! incoming/             files on their way to one of the above
//! ```

mod compare;
mod cursor;
mod disk;
mod error;
mod expire;
mod format;
mod index;
mod objects;
mod parallel;
mod recover;
mod report;
mod restore;
mod scan;
mod shelf;
mod spot;
#[cfg(test)]
mod tests;
mod walk;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;

use anybot_protocol::{BotId, Progress};
use parking_lot::{RwLock, RwLockReadGuard};

pub use error::{Error, Result};
pub use format::{Key, Place, Record, Spot};
pub use report::unified_diff;
pub use shelf::{Shelf, Unfinished};
pub use watch::HEARTBEAT;

use shelf::Stage;

/// All bots' records. They share what they store.
pub struct Vault {
    root: PathBuf,
    skipped: Vec<PathBuf>,
    limits: Limits,
    /// Shared from storing an object until a saved record names it. Expiry needs it alone.
    users: RwLock<()>,
    /// Bytes stored since the last expiry.
    grown: AtomicU64,
}

struct Limits {
    /// Files, links and folders in one folder.
    entries: u64,
    bytes: u64,
    total_bytes: u64,
    age_ms: i64,
}

const LIMITS: Limits = Limits {
    entries: 200_000,
    bytes: 2 << 30,
    total_bytes: 10 << 30,
    age_ms: 30 * 24 * 60 * 60 * 1000,
};

/// Lets the caller follow and stop long work. Both are called often, from several threads.
pub struct Control<'a> {
    pub stopped: &'a (dyn Fn() -> bool + Sync),
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl Control<'_> {
    pub const NONE: Control<'static> = Control { stopped: &|| false, progress: &|_| {} };

    fn check(&self) -> Result<()> {
        if (self.stopped)() { Err(Error::Stopped) } else { Ok(()) }
    }
}

impl Vault {
    /// Touches no file. The `skipped` folders are passed over wherever a record meets them.
    pub fn new(root: PathBuf, skipped: Vec<PathBuf>) -> Self {
        Self { root, skipped, limits: LIMITS, users: RwLock::default(), grown: AtomicU64::new(0) }
    }

    /// `folder` is the bot's own.
    pub fn shelf<'a>(&'a self, bot: BotId, folder: &'a Path) -> Shelf<'a> {
        Shelf { vault: self, bot, folder }
    }

    /// Holds off expiry.
    fn enter(&self) -> Result<RwLockReadGuard<'_, ()>> {
        let using = self.users.read();
        self.prepare()?;
        Ok(using)
    }

    fn prepare(&self) -> Result<()> {
        // Made last, so it stands for them all.
        let incoming = self.incoming();
        if !incoming.exists() {
            let stages = [Stage::Open, Stage::Closed, Stage::Restoring].map(|it| self.stage(it));
            for folder in stages.iter().chain([&self.objects(), &self.indexes(), &incoming]) {
                disk::create_private_folder(folder)?;
            }
        }
        Ok(())
    }

    fn indexes(&self) -> PathBuf {
        self.root.join("indexes")
    }

    fn incoming(&self) -> PathBuf {
        self.root.join("incoming")
    }
}
