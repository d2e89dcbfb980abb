//! AnyBot's SQLite database. It knows nothing of providers or tools.
//!
//! A commit survives the death of the process at once, and a power cut after [`Store::sync`], which
//! also follows every commit by itself within [`flusher::DELAY`].

mod bots;
mod changes;
mod computers;
mod context;
mod copies;
mod flusher;
mod held_day;
mod intake;
mod items;
mod lane;
mod named;
mod notes;
mod open;
mod permissions;
mod profiles;
mod providers;
mod recall;
mod routines;
mod runs;
mod search;
mod servers;
mod settings;
mod skills;
mod spending;
mod sql;
mod transfer;
mod triggers;
mod turns;

use anybot_protocol::Problem;
use parking_lot::Mutex;
use rusqlite::Connection;
use rusqlite_migration::M;

pub use bots::BotRecord;
pub use context::{Bounds, Entry};
pub use copies::Copies;
pub use items::{NewItem, Picture};
pub use lane::Lane;
pub use notes::{Author, NewNote, Snapshot};
pub use open::{inspect, log_of};
pub use providers::ProviderRecord;
pub use recall::{Recall, Recalled, Spoken};
pub use routines::{Backlog, Position, Report, RoutineRecord};
pub use servers::{ServerOutline, ServerRecord};
pub use skills::SkillRecord;
pub use spending::{SpendingId, Spent};
pub use sql::Tables;
pub use transfer::Locked;
pub use triggers::TriggerSubject;

use copies::Original;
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
    M::up(include_str!("../migrations/008-memory.sql")),
    M::up(include_str!("../migrations/009-skills.sql")),
    M::up(include_str!("../migrations/010-servers.sql")),
];

pub struct Store {
    connection: Mutex<Connection>,
    flusher: Flusher,
    original: Original,
}

impl Store {
    pub fn read<T>(&self, work: impl FnOnce(&Tables<'_>) -> Result<T>) -> Result<T> {
        let connection = self.connection.lock();
        work(&Tables(&connection)).inspect_err(|problem| self.original.heed(&connection, problem))
    }

    /// Runs `work` as one transaction: all of it is stored or none.
    pub fn write<T>(&self, work: impl FnOnce(&Tables<'_>) -> Result<T>) -> Result<T> {
        let mut connection = self.connection.lock();
        self.original.refuse_if_damaged()?;
        let committed = (|| {
            let transaction = connection.transaction().map_err(Fault)?;
            let value = work(&Tables(&transaction))?;
            transaction.commit().map_err(Fault)?;
            Ok(value)
        })();
        self.flusher.sync_soon();
        committed.inspect_err(|problem| self.original.heed(&connection, problem))
    }

    /// Blocks until every commit so far is on the disk. Other callers are not held up.
    pub fn sync(&self) -> Result<()> {
        Ok(self.flusher.sync_now()?)
    }
}
