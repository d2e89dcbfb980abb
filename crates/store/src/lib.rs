//! AnyBot's SQLite database. It knows nothing of providers or tools.
//!
//! A commit survives the death of the process at once, and a power cut after [`Store::sync`], which
//! also follows every commit by itself within [`flusher::DELAY`].

mod bots;
mod changes;
mod computers;
mod context;
mod flusher;
mod held_day;
mod items;
mod lane;
mod named;
mod permissions;
mod profiles;
mod providers;
mod routines;
mod runs;
mod search;
mod settings;
mod spending;
mod sql;
mod triggers;
mod turns;

use std::fs::File;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use anybot_protocol::Problem;
use parking_lot::Mutex;
use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

pub use bots::BotRecord;
pub use context::{Bounds, Entry};
pub use items::{NewItem, Picture};
pub use lane::Lane;
pub use providers::ProviderRecord;
pub use routines::{Backlog, Position, Report, RoutineRecord};
pub use spending::{SpendingId, Spent};
pub use sql::Tables;
pub use triggers::TriggerSubject;

use flusher::Flusher;
use sql::Fault;

pub type Result<T> = std::result::Result<T, Problem>;

/// Append only: what a released version stored must open in every later one.
const MIGRATIONS: &[M<'_>] = &[
    M::up(include_str!("../migrations/001-first.sql")),
    M::up(include_str!("../migrations/002-permissions.sql")),
    M::up(include_str!("../migrations/003-wakes.sql")),
    M::up(include_str!("../migrations/004-routines.sql")),
    M::up(include_str!("../migrations/005-triggers.sql")),
    M::up(include_str!("../migrations/006-held-day.sql")),
    M::up(include_str!("../migrations/007-browser.sql")),
];

pub struct Store {
    connection: Mutex<Connection>,
    flusher: Flusher,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        // SQLite gives its log the mode of the database file.
        File::options().append(true).create(true).mode(0o600).open(path)?;
        let connection = connect(path)?;
        let mut log = path.as_os_str().to_owned();
        log.push("-wal");
        Ok(Self { connection: Mutex::new(connection), flusher: Flusher::start(File::open(log)?)? })
    }

    pub fn read<T>(&self, work: impl FnOnce(&Tables<'_>) -> Result<T>) -> Result<T> {
        work(&Tables(&self.connection.lock()))
    }

    /// Runs `work` as one transaction: all of it is stored or none.
    pub fn write<T>(&self, work: impl FnOnce(&Tables<'_>) -> Result<T>) -> Result<T> {
        let mut connection = self.connection.lock();
        let transaction = connection.transaction().map_err(Fault)?;
        let value = work(&Tables(&transaction))?;
        transaction.commit().map_err(Fault)?;
        self.flusher.sync_soon();
        Ok(value)
    }

    /// Blocks until every commit so far is on the disk. Other callers are not held up.
    pub fn sync(&self) -> Result<()> {
        Ok(self.flusher.sync_now()?)
    }

    /// Folds the log into the database, so that the one file is whole while the engine is down.
    pub fn checkpoint(&self) -> Result<()> {
        Ok(self
            .connection
            .lock()
            .execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
            .map_err(Fault)?)
    }
}

fn connect(path: &Path) -> Result<Connection> {
    let mut connection = Connection::open(path).map_err(Fault)?;
    // Exclusive mode needs no shared-memory file, so the engine starts even on a full disk.
    connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE").map_err(Fault)?;
    let version: u32 =
        connection.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(Fault)?;
    if version as usize > MIGRATIONS.len() {
        return Err(Problem::NewerData);
    }
    connection
        .execute_batch(
            "PRAGMA journal_mode = WAL;
             PRAGMA synchronous = NORMAL;
             PRAGMA foreign_keys = ON;
             PRAGMA checkpoint_fullfsync = ON;
             PRAGMA journal_size_limit = 8388608;
             PRAGMA temp_store = MEMORY;",
        )
        .map_err(Fault)?;
    connection.set_prepared_statement_cache_capacity(96);
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => Fault(err).into(),
        other => Problem::Storage { detail: other.to_string() },
    })?;
    Ok(connection)
}
