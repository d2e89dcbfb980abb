//! The only way into a recorded folder.
//!
//! This code runs outside the sandbox while a bot's command may swap any name for a symlink. So
//! each name is opened from its parent's descriptor, and no link is ever followed.

use std::fs::File;
use std::os::fd::OwnedFd;
use std::sync::Arc;

use rustix::fs::{AtFlags, FileType, Mode, OFlags, RawMode, Stat, fstat, openat, statat};
use rustix::io::{Errno, Result};

use crate::format::Traits;

const READ: OFlags = OFlags::RDONLY.union(OFlags::NOFOLLOW).union(OFlags::CLOEXEC);
/// On Linux, passing through a folder needs no right to list it.
#[cfg(target_os = "linux")]
const PASS: OFlags = READ.union(OFlags::DIRECTORY).union(OFlags::PATH);
#[cfg(not(target_os = "linux"))]
const PASS: OFlags = READ.union(OFlags::DIRECTORY);
/// Only this many levels stay open, and the last: macOS allows a process few descriptors.
const OPEN_LEVELS: usize = 10;

pub(crate) type Dir = Arc<OwnedFd>;

/// Remembers the way to the last folder, so that its neighbours cost one step.
#[derive(Clone)]
pub(crate) struct Cursor {
    root: Dir,
    way: Vec<(Vec<u8>, Dir)>,
}

impl Cursor {
    pub fn new(root: OwnedFd) -> Self {
        Self { root: Arc::new(root), way: Vec::new() }
    }

    pub fn enter(&mut self, path: &[u8]) -> Result<Dir> {
        let leads_there = |known: &[u8]| {
            path.strip_prefix(known).is_some_and(|rest| matches!(rest, [] | [b'/', ..]))
        };
        while self.way.pop_if(|(known, _)| !leads_there(known)).is_some() {}
        let (mut start, mut dir) = match self.way.last() {
            Some((known, dir)) => (known.len() + 1, dir.clone()),
            None => (0, self.root.clone()),
        };
        while start < path.len() {
            let name = path[start..].split(|&byte| byte == b'/').next().unwrap_or_default();
            if name == b".." {
                return Err(Errno::INVAL);
            }
            dir = Arc::new(openat(&dir, name, PASS, Mode::empty())?);
            start += name.len() + 1;
            if self.way.len() < OPEN_LEVELS || start > path.len() {
                self.way.truncate(OPEN_LEVELS);
                self.way.push((path[..start - 1].to_vec(), dir.clone()));
            }
        }
        Ok(dir)
    }

    /// For when folders on the way may have been removed.
    pub fn forget(&mut self) {
        self.way.clear();
    }
}

/// What `stat` says, in the same types on every system.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Status {
    pub kind: FileType,
    /// Device and inode.
    pub identity: (u64, u64),
    pub names: u64,
    pub bytes: u64,
    pub traits: Traits,
    pub changed: (i64, u32),
}

impl From<Stat> for Status {
    #[allow(clippy::unnecessary_cast, reason = "the types differ between systems")]
    fn from(stat: Stat) -> Self {
        Self {
            kind: FileType::from_raw_mode(stat.st_mode),
            identity: (stat.st_dev as u64, stat.st_ino as u64),
            names: stat.st_nlink as u64,
            bytes: stat.st_size as u64,
            traits: Traits {
                mode: stat.st_mode as u32 & 0o7777,
                user: stat.st_uid,
                group: stat.st_gid,
                modified: (stat.st_mtime as i64, stat.st_mtime_nsec as u32),
            },
            changed: (stat.st_ctime as i64, stat.st_ctime_nsec as u32),
        }
    }
}

/// Says that a name is not there, or that something else stands where a folder was.
pub(crate) fn is_gone(error: Errno) -> bool {
    matches!(error, Errno::NOENT | Errno::NOTDIR | Errno::LOOP)
}

pub(crate) fn is_denied(error: Errno) -> bool {
    matches!(error, Errno::ACCESS | Errno::PERM)
}

pub(crate) fn status(dir: &OwnedFd, name: &[u8]) -> Result<Option<Status>> {
    match statat(dir, name, AtFlags::SYMLINK_NOFOLLOW) {
        Ok(stat) => Ok(Some(stat.into())),
        Err(Errno::NOENT) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Opens a regular file to read.
pub(crate) fn open_file(dir: &OwnedFd, name: &[u8]) -> Result<(File, Status)> {
    // Without NONBLOCK, a named pipe would hold this call for ever.
    let file = openat(dir, name, READ | OFlags::NONBLOCK | OFlags::NOCTTY, Mode::empty())?;
    let status = Status::from(fstat(&file)?);
    if status.kind.is_file() { Ok((file.into(), status)) } else { Err(Errno::NOENT) }
}

pub(crate) fn open_folder(dir: &OwnedFd, name: &[u8]) -> Result<OwnedFd> {
    openat(dir, name, READ | OFlags::DIRECTORY, Mode::empty())
}

pub(crate) fn mode(bits: u32) -> Mode {
    Mode::from_raw_mode(bits as RawMode)
}

/// Works also on a folder that its owner may not open.
pub(crate) fn set_folder_mode(dir: &OwnedFd, name: &[u8], bits: u32) -> Result<()> {
    match open_folder(dir, name) {
        Ok(folder) => rustix::fs::fchmod(folder, mode(bits)),
        #[cfg(target_os = "linux")]
        Err(Errno::ACCESS) => {
            use std::os::fd::AsRawFd;
            let folder = openat(dir, name, PASS, Mode::empty())?;
            rustix::fs::chmod(format!("/proc/self/fd/{}", folder.as_raw_fd()), mode(bits))
        }
        #[cfg(not(target_os = "linux"))]
        Err(Errno::ACCESS) => rustix::fs::chmodat(dir, name, mode(bits), AtFlags::SYMLINK_NOFOLLOW),
        Err(error) => Err(error),
    }
}
