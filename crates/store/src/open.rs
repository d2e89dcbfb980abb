//! Opens the database, or refuses it untouched: for being damaged, or of a newer format.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use anybot_protocol::Problem;
use parking_lot::Mutex;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::Migrations;

use crate::copies::{Copies, Original};
use crate::flusher::Flusher;
use crate::sql::Fault;
use crate::{MIGRATIONS, Result, Store, Tables};

const SMALLEST_PAGE_BYTES: u64 = 512;

impl Store {
    /// Creates the database only where there is no trace of an earlier one.
    pub fn open(path: &Path) -> Result<Self> {
        if is_unused(path)? {
            create(path)?;
        }
        let (connection, format) = connect(path)?;
        let original = Original::open(path)?;
        let is_old = format < MIGRATIONS.len();
        if is_old || !original.is_vouched_for() {
            check(&connection)?;
            original.vouch();
        }
        connection
            .set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)
            .map_err(Fault)?;
        connection
            .execute_batch(
                "PRAGMA journal_mode = WAL;
                 PRAGMA synchronous = NORMAL;
                 PRAGMA foreign_keys = ON;
                 PRAGMA checkpoint_fullfsync = ON;
                 PRAGMA journal_size_limit = 8388608;
                 PRAGMA temp_store = MEMORY;
                 -- The first read makes the log.
                 PRAGMA user_version;",
            )
            .map_err(Fault)?;
        connection.set_prepared_statement_cache_capacity(96);
        let flusher = Flusher::start(File::open(log_of(path))?)?;
        let store = Self { connection: Mutex::new(connection), flusher, original };
        if is_old {
            store.keep_copy_of_format(format)?;
            migrate(&mut store.connection.lock())?;
        }
        Ok(store)
    }
}

/// Checks a database that no engine has open, and changes nothing. Says whether it has a bot or a
/// provider.
pub fn inspect(path: &Path) -> Result<bool> {
    if is_unused(path)? {
        return Ok(false);
    }
    let (connection, _) = connect(path)?;
    check(&connection)?;
    let sql = "SELECT 1 FROM bots UNION ALL SELECT 1 FROM providers";
    Ok(Tables(&connection).one(sql, (), |_| Ok(()))?.is_some())
}

/// SQLite's log, which holds the latest commits.
pub fn log_of(path: &Path) -> PathBuf {
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    log.into()
}

fn length(path: &Path) -> io::Result<u64> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(0),
        found => Ok(found?.len()),
    }
}

fn is_unused(path: &Path) -> Result<bool> {
    Ok(!path.try_exists()? && length(&log_of(path))? == 0 && Copies::of(path).list().is_empty())
}

/// It gets its name only when it is whole, so an empty file always means damage.
fn create(path: &Path) -> Result<()> {
    let draft = path.with_extension("new");
    // SQLite gives its log the mode of the database file.
    let file = File::options().write(true).create(true).truncate(true).mode(0o600).open(&draft)?;
    let mut connection = Connection::open(&draft).map_err(Fault)?;
    connection
        .execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        .map_err(Fault)?;
    migrate(&mut connection)?;
    drop(connection);
    file.sync_all()?;
    Ok(fs::rename(draft, path)?)
}

/// Also returns the number of its last migration. Closing the connection leaves the files as they were.
fn connect(path: &Path) -> Result<(Connection, usize)> {
    let (bytes, has_log) = (length(path)?, length(&log_of(path))? > 0);
    // SQLite would take an empty file for a new database, and delete its log.
    if bytes < SMALLEST_PAGE_BYTES {
        return Err(Problem::DamagedData);
    }
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(path, flags).map_err(Fault)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log).map_err(Fault)?;
    // Exclusive mode needs no shared-memory file, so the engine starts even on a full disk.
    connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE").map_err(Fault)?;
    let number =
        |name| connection.pragma_query_value(None, name, |row| row.get::<_, u32>(0)).map_err(Fault);
    // SQLite overlooks the loss of part of a page, which is harmless only if the log holds it.
    let is_cut = !has_log && bytes % u64::from(number("page_size")?) != 0;
    match number("user_version")? as usize {
        format if format > MIGRATIONS.len() => Err(Problem::NewerData),
        format if format == 0 || is_cut => Err(Problem::DamagedData),
        format => Ok((connection, format)),
    }
}

/// Reads every page, and keeps none of them in memory.
fn check(connection: &Connection) -> Result<()> {
    let verdict: String =
        connection.query_row("PRAGMA quick_check(1)", (), |row| row.get(0)).map_err(Fault)?;
    connection.execute_batch("PRAGMA shrink_memory").map_err(Fault)?;
    if verdict == "ok" { Ok(()) } else { Err(Problem::DamagedData) }
}

fn migrate(connection: &mut Connection) -> Result<()> {
    Migrations::from_slice(MIGRATIONS).to_latest(connection).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => Fault(err).into(),
        other => Problem::Storage { detail: other.to_string() },
    })
}
