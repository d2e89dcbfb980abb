//! Copies of the open database: for a backup, before a migration, and to go back to after damage.

use std::cmp::Reverse;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Seek};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};

use anybot_protocol::Problem;
use parking_lot::Mutex;
use rusqlite::Connection;
use rusqlite::config::DbConfig;

use crate::sql::Fault;
use crate::{Result, Store, inspect};

const LATEST: &str = "latest.db";
const PREVIOUS: &str = "previous.db";
const OF_FORMAT: &str = "format-";
const FORMATS_KEPT: usize = 2;
/// Up to this size, checking the whole database takes no time that anyone would notice.
const ALWAYS_CHECKED_BYTES: u64 = 1 << 20;
const SMALL_BYTES: u64 = 16 << 20;
const HOUR: Duration = Duration::from_secs(60 * 60);
/// What a routine copy leaves free of the disk.
const SPARE_BYTES: u64 = 64 << 20;

/// The folder of copies beside a database.
pub struct Copies(PathBuf);

impl Copies {
    pub fn of(database: &Path) -> Self {
        Self(database.with_file_name("copies"))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// Newest first, each with when it was made.
    pub fn list(&self) -> Vec<(PathBuf, SystemTime)> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut copies: Vec<_> = entries
            .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?.modified().ok()?)))
            .filter(|(path, _)| path.extension().is_some_and(|ending| ending == "db"))
            .collect();
        copies.sort_by_key(|(path, made)| Reverse((*made, path.ends_with(LATEST))));
        copies
    }

    /// The newest one that is sound, and that this version can open.
    pub fn last_good(&self) -> Option<(PathBuf, SystemTime)> {
        self.list().into_iter().find(|(path, _)| inspect(path).is_ok())
    }
}

/// The open database's own file.
pub(crate) struct Original {
    path: PathBuf,
    /// Never closed before the connection: that would release SQLite's lock too. Whoever folds
    /// the log into the file, or needs it to stand still, holds this.
    file: Mutex<File>,
    /// Held by whoever changes the folder of copies.
    keeping: Mutex<()>,
    is_damaged: AtomicBool,
}

impl Original {
    pub fn open(path: &Path) -> io::Result<Self> {
        let (file, keeping) = (Mutex::new(File::open(path)?), Mutex::default());
        Ok(Self { path: path.to_owned(), file, keeping, is_damaged: AtomicBool::new(false) })
    }

    /// Whether the file is just as it was when it was last checked, or closed in good order.
    pub fn is_vouched_for(&self) -> bool {
        self.stamp().is_some_and(|now| fs::read_to_string(self.voucher()).is_ok_and(|it| it == now))
    }

    /// If this fails, the next start only takes longer.
    pub fn vouch(&self) {
        let _ = self.stamp().map(|stamp| fs::write(self.voucher(), stamp));
    }

    pub fn refuse_if_damaged(&self) -> Result<()> {
        if self.is_damaged.load(Relaxed) { Err(Problem::DamagedData) } else { Ok(()) }
    }

    /// From the first sign of damage on, nothing is written to the file, and the next start checks it.
    pub fn heed(&self, connection: &Connection, problem: &Problem) {
        if *problem == Problem::DamagedData && !self.is_damaged.swap(true, Relaxed) {
            tracing::error!("the database is damaged, so nothing more is saved");
            let _ = connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true);
            let _ = fs::remove_file(self.voucher());
        }
    }

    fn voucher(&self) -> PathBuf {
        self.path.with_extension("checked")
    }

    fn stamp(&self) -> Option<String> {
        let file = fs::metadata(&self.path).ok().filter(|it| it.len() > ALWAYS_CHECKED_BYTES)?;
        Some(format!("{} {} {}.{}\n", file.ino(), file.len(), file.ctime(), file.ctime_nsec()))
    }
}

impl Store {
    /// Folds the log into the database, so that the one file is whole while the engine is down.
    pub fn checkpoint(&self) -> Result<()> {
        let _file = self.original.file.lock();
        self.fold_log()?;
        self.original.vouch();
        Ok(())
    }

    /// Writes a consistent copy. Meanwhile the file stands still and commits go to the log alone,
    /// so no other caller waits for it.
    pub fn copy_to(&self, copy: &mut File) -> Result<()> {
        let mut file = self.original.file.lock();
        let fold_after = |pages: u32| {
            self.connection.lock().pragma_update(None, "wal_autocheckpoint", pages).map_err(Fault)
        };
        fold_after(0)?;
        let copied = self.fold_log().and_then(|()| {
            file.rewind()?;
            io::copy(&mut *file, copy)?;
            Ok(())
        });
        fold_after(1000)?;
        copied
    }

    /// Makes a copy if the latest is an hour old, or a day for a large database.
    pub fn keep_copy_if_due(&self) -> Result<()> {
        let every = if self.is_small()? { HOUR } else { 24 * HOUR };
        let made = fs::metadata(self.copies().0.join(LATEST)).and_then(|latest| latest.modified());
        if made.is_ok_and(|made| made.elapsed().is_ok_and(|age| age < every)) {
            return Ok(());
        }
        self.keep_copy()
    }

    /// Makes a copy if anything has changed, unless that would take noticeable time.
    pub fn keep_copy_if_quick(&self) -> Result<()> {
        let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
        let is_stale = modified(&self.copies().0.join(LATEST)) <= modified(&self.original.path);
        if is_stale && self.is_small()? { self.keep_copy() } else { Ok(()) }
    }

    pub(crate) fn keep_copy_of_format(&self, format: usize) -> Result<()> {
        let copies = self.copies();
        fs::rename(self.draft_copy()?, copies.0.join(format!("{OF_FORMAT}{format}.db")))?;
        File::open(&copies.0)?.sync_all()?;
        let of_formats = copies.list().into_iter().filter(|(path, _)| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(OF_FORMAT))
        });
        Ok(of_formats.skip(FORMATS_KEPT).try_for_each(|(path, _)| fs::remove_file(path))?)
    }

    /// Only a copy that passes the check replaces an older one.
    fn keep_copy(&self) -> Result<()> {
        let _keeping = self.original.keeping.lock();
        let disk = rustix::fs::statvfs(&self.original.path).map_err(io::Error::from)?;
        if disk.f_bavail.saturating_mul(disk.f_frsize) < self.bytes()? + SPARE_BYTES {
            return Err(Problem::DiskFull);
        }
        let (draft, Copies(folder)) = (self.draft_copy()?, self.copies());
        let checked = inspect(&draft);
        // An unused database is no reason to keep anything, or to drop what was kept.
        if checked != Ok(true) {
            fs::remove_file(draft)?;
            return checked
                .map(drop)
                .inspect_err(|it| self.original.heed(&self.connection.lock(), it));
        }
        if folder.join(LATEST).exists() {
            fs::rename(folder.join(LATEST), folder.join(PREVIOUS))?;
        }
        Ok(fs::rename(draft, folder.join(LATEST))?)
    }

    fn draft_copy(&self) -> Result<PathBuf> {
        let Copies(folder) = self.copies();
        DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
        let draft = folder.join("draft");
        let mut file =
            File::options().write(true).create(true).truncate(true).mode(0o600).open(&draft)?;
        let copied = self.copy_to(&mut file).and_then(|()| Ok(file.sync_all()?));
        copied.inspect_err(|_| drop(fs::remove_file(&draft)))?;
        Ok(draft)
    }

    fn fold_log(&self) -> Result<()> {
        let connection = self.connection.lock();
        self.original.refuse_if_damaged()?;
        Ok(connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").map_err(Fault)?)
    }

    fn copies(&self) -> Copies {
        Copies::of(&self.original.path)
    }

    fn bytes(&self) -> io::Result<u64> {
        Ok(fs::metadata(&self.original.path)?.len())
    }

    fn is_small(&self) -> io::Result<bool> {
        Ok(self.bytes()? <= SMALL_BYTES)
    }
}
