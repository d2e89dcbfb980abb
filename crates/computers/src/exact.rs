//! Opening a resolved path without following any link, so that one swapped in since the path was
//! judged cannot lead elsewhere.

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use rustix::fs::{Mode, OFlags, mkdirat, openat};
use rustix::io::Errno;

/// Opens anything, only to say which it is or to go on from it.
#[cfg(target_os = "linux")]
pub const HANDLE: OFlags = OFlags::PATH;
#[cfg(target_os = "macos")]
pub const HANDLE: OFlags = OFlags::RDONLY.union(OFlags::NONBLOCK);

const FOLDER: OFlags = HANDLE.union(OFlags::DIRECTORY);
const STRICT: OFlags = OFlags::NOFOLLOW.union(OFlags::CLOEXEC);
const MAX_PATH_BYTES: usize = 4096;

#[cfg(target_os = "linux")]
pub fn open(path: &Path, flags: OFlags) -> io::Result<OwnedFd> {
    check_length(path)?;
    let mut names = path.iter();
    let last = names.next_back().ok_or(Errno::NOENT)?;
    let root = rustix::fs::open("/", FOLDER | STRICT, Mode::empty())?;
    let folder =
        names.try_fold(root, |at, name| openat(at, name, FOLDER | STRICT, Mode::empty()))?;
    Ok(openat(folder, last, flags | STRICT, Mode::empty())?)
}

/// In one call, since a sandbox here cannot open the folders on the way.
#[cfg(target_os = "macos")]
pub fn open(path: &Path, flags: OFlags) -> io::Result<OwnedFd> {
    check_length(path)?;
    let no_links = OFlags::from_bits_retain(libc::O_NOFOLLOW_ANY.cast_unsigned());
    Ok(rustix::fs::open(path, flags | no_links | OFlags::CLOEXEC, Mode::empty())?)
}

pub fn open_folder(path: &Path) -> io::Result<OwnedFd> {
    open(path, FOLDER)
}

/// Opens a folder, after making whatever is missing of it.
pub fn make_folder(path: &Path) -> io::Result<OwnedFd> {
    check_length(path)?;
    let start = existing_part(path);
    let mut folder = open_folder(start)?;
    for name in path.iter().skip(start.iter().count()) {
        match mkdirat(&folder, name, Mode::from_raw_mode(0o777)) {
            Ok(()) | Err(Errno::EXIST) => {}
            Err(error) => return Err(error.into()),
        }
        folder = openat(folder, name, FOLDER | STRICT, Mode::empty())?;
    }
    Ok(folder)
}

/// `path`, or the nearest thing above it that exists.
pub fn existing_part(path: &Path) -> &Path {
    path.ancestors().find(|part| part.symlink_metadata().is_ok()).unwrap_or(path)
}

pub fn check_length(path: &Path) -> io::Result<()> {
    if path.as_os_str().len() > MAX_PATH_BYTES { Err(Errno::NAMETOOLONG.into()) } else { Ok(()) }
}
