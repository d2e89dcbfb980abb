//! Reads the names in a watched folder. No link is followed on the way, and no file is opened.

use std::ffi::CStr;
use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use anybot_triggers::{Listed, without_placeholders};
use rustix::fs::{AtFlags, Dir, FileType, Mode, OFlags, openat};
use rustix::io::Errno;

pub(super) const MOST_ENTRIES: usize = 100_000;

const FOLDER: OFlags = OFlags::DIRECTORY.union(OFlags::NOFOLLOW).union(OFlags::CLOEXEC);
/// A folder on the way may allow passing through and not listing.
#[cfg(target_os = "linux")]
const ON_THE_WAY: OFlags = FOLDER.union(OFlags::PATH);
#[cfg(not(target_os = "linux"))]
const ON_THE_WAY: OFlags = FOLDER;

/// A folder that may be read. No bot can swap `root` for something else.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Place {
    pub root: PathBuf,
    pub below: PathBuf,
    /// The home folder of its computer.
    pub home: PathBuf,
}

impl Place {
    pub fn path(&self) -> PathBuf {
        self.root.join(&self.below).components().collect()
    }

    /// Its finished, plain files. `None` if it holds too many entries.
    pub fn list(&self, is_hidden: impl Fn(&Path) -> bool) -> io::Result<Option<Vec<Listed>>> {
        let descend = |parent, name| openat(parent, name, ON_THE_WAY, Mode::empty());
        let reached =
            self.below.iter().try_fold(OwnedFd::from(File::open(&self.root)?), descend)?;
        let folder = openat(reached, ".", FOLDER, Mode::empty())?;
        let (path, mut files) = (self.path(), Vec::new());
        // Two of them are `.` and `..`.
        for (count, entry) in Dir::read_from(&folder)?.enumerate() {
            if count >= MOST_ENTRIES + 2 {
                return Ok(None);
            }
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let facts = match facts(&folder, entry.file_name()) {
                Err(Errno::NOENT) => continue,
                facts => facts?,
            };
            if facts.kind == FileType::RegularFile && !is_hidden(&path.join(&name)) {
                let mark = mark(entry.file_name(), facts.born);
                files.push(Listed { name, mark, bytes: facts.bytes, changed_ms: facts.changed_ms });
            }
        }
        Ok(Some(without_placeholders(files)))
    }
}

struct Facts {
    kind: FileType,
    bytes: u64,
    changed_ms: i64,
    /// Seconds and nanoseconds. Zero where the file system keeps no such time.
    born: (i64, i64),
}

#[cfg(target_os = "linux")]
fn facts(folder: &OwnedFd, name: &CStr) -> rustix::io::Result<Facts> {
    use rustix::fs::{StatxFlags, statx};

    let wanted = StatxFlags::TYPE | StatxFlags::SIZE | StatxFlags::CTIME | StatxFlags::BTIME;
    let file = statx(folder, name, AtFlags::SYMLINK_NOFOLLOW, wanted)?;
    Ok(Facts {
        kind: FileType::from_raw_mode(file.stx_mode.into()),
        bytes: file.stx_size,
        changed_ms: milliseconds(file.stx_ctime.tv_sec, file.stx_ctime.tv_nsec.into()),
        born: (file.stx_btime.tv_sec, file.stx_btime.tv_nsec.into()),
    })
}

#[cfg(target_os = "macos")]
fn facts(folder: &OwnedFd, name: &CStr) -> rustix::io::Result<Facts> {
    let file = rustix::fs::statat(folder, name, AtFlags::SYMLINK_NOFOLLOW)?;
    Ok(Facts {
        kind: FileType::from_raw_mode(file.st_mode),
        bytes: file.st_size.cast_unsigned(),
        changed_ms: milliseconds(file.st_ctime, file.st_ctime_nsec),
        born: (file.st_birthtime, file.st_birthtime_nsec),
    })
}

fn milliseconds(seconds: i64, nanoseconds: i64) -> i64 {
    seconds.saturating_mul(1_000).saturating_add(nanoseconds / 1_000_000)
}

/// With its birth in it, a new file under an old name is new too.
fn mark(name: &CStr, (seconds, nanoseconds): (i64, i64)) -> u64 {
    let mut hasher = blake3::Hasher::new();
    hasher
        .update(&seconds.to_le_bytes())
        .update(&nanoseconds.to_le_bytes())
        .update(name.to_bytes());
    let mut mark = [0; 8];
    hasher.finalize_xof().fill(&mut mark);
    u64::from_le_bytes(mark)
}
