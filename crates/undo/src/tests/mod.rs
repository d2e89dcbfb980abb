mod expiry;
mod format;
mod random;
mod recording;
mod restoring;
mod wholes;

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;

use anybot_protocol::{BotId, ChangeKind, Restored};
use tempfile::TempDir;

use crate::{Control, Error, Key, Place, Record, Shelf, Spot, Vault};

const BOT: BotId = BotId(1);

/// A vault and a bot's folder.
struct Bench {
    vault: Vault,
    folder: PathBuf,
    top: PathBuf,
    _temporary: TempDir,
}

/// Each path's type and mode, bytes, and for a file its time.
type Picture = BTreeMap<PathBuf, (u32, Vec<u8>, (i64, i64))>;

impl Bench {
    /// `script` fills the folder.
    fn new(script: &str) -> Self {
        let temporary = tempfile::tempdir().unwrap();
        let top = temporary.path().canonicalize().unwrap();
        let folder = top.join("bot");
        fs::create_dir(&folder).unwrap();
        let vault = Vault::new(top.join("undo"), vec![folder.join("skipped")]);
        let bench = Self { vault, folder, top, _temporary: temporary };
        bench.run(script);
        bench
    }

    fn shelf(&self) -> Shelf<'_> {
        self.vault.shelf(BOT, &self.folder)
    }

    fn run(&self, script: &str) {
        let ran = Command::new("bash").args(["-ec", script]).current_dir(&self.folder).status();
        assert!(ran.unwrap().success(), "{script}");
    }

    fn begin(&self, turn: i64, path: &str) -> Record {
        let mut record = Record::new(Key::Turn(turn), turn);
        self.shelf().watch(&mut record, &spot(path), &Control::NONE).unwrap();
        record
    }

    /// Returns the record as it is read back.
    fn end(&self, mut record: Record) -> Record {
        self.shelf().finish(&mut record).unwrap();
        self.shelf().close(record.key).unwrap();
        self.shelf().record(record.key).unwrap().unwrap()
    }

    fn turn(&self, turn: i64, script: &str) -> Record {
        let record = self.begin(turn, "");
        self.run(script);
        self.end(record)
    }

    fn restore(&self, record: &Record, forwards: bool) -> Restored {
        let restored = self.shelf().restore(record, forwards).unwrap();
        self.shelf().end_restore(record.key).unwrap();
        restored
    }

    /// Returns the paths that were left alone.
    fn undo(&self, record: &Record) -> Vec<String> {
        self.restore(record, false).left_alone_paths
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.folder.join(path)).unwrap()
    }

    fn has(&self, path: &str) -> bool {
        self.folder.join(path).symlink_metadata().is_ok()
    }

    fn picture(&self) -> Picture {
        picture(&self.folder)
    }

    fn objects(&self) -> usize {
        fs::read_dir(self.vault.objects()).unwrap().count()
    }
}

fn spot(path: &str) -> Spot {
    Spot::new(Place::Bot, Path::new(path)).unwrap()
}

fn picture(top: &Path) -> Picture {
    let (mut picture, mut folders) = (Picture::new(), vec![top.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let found = path.symlink_metadata().unwrap();
            let (bytes, time) = if found.is_file() {
                (fs::read(&path).unwrap(), (found.mtime(), found.mtime_nsec()))
            } else {
                (fs::read_link(&path).unwrap_or_default().into_os_string().into_vec(), (0, 0))
            };
            let name = path.strip_prefix(top).unwrap().to_owned();
            picture.insert(name, (found.permissions().mode(), bytes, time));
            folders.extend(found.is_dir().then_some(path));
        }
    }
    picture
}

/// Such as `+new ~edited -gone`.
fn listed(record: &Record) -> String {
    let files = record.files(0, usize::MAX).into_iter().map(|file| match file.kind {
        ChangeKind::Added => format!("+{}", file.path),
        ChangeKind::Changed => format!("~{}", file.path),
        ChangeKind::Removed => format!("-{}", file.path),
    });
    files.collect::<Vec<_>>().join(" ")
}
