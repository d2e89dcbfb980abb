//! Writing files cheaply, and so that they last.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;
use rustix::fs::{Mode, OFlags, XattrFlags, fgetxattr, flistxattr, fsetxattr, openat};

use crate::format::Hash;
use crate::{Control, Result};

/// A stop is noticed after at most this much.
const CHUNK: u64 = 16 << 20;
/// Past this many files, Linux flushes a whole disk sooner than each of them.
const SINGLE_FLUSHES: usize = 64;
/// The most that Linux allows in an extended attribute, or in the list of their names.
const ATTRIBUTE_BYTES: usize = 64 << 10;

/// Makes many files durable at about the cost of one.
#[derive(Default)]
pub(crate) struct Flush {
    files: AtomicUsize,
    /// One open file on each disk that has more to flush.
    disks: Mutex<BTreeMap<u64, File>>,
}

impl Flush {
    pub fn add(&self, file: File) -> io::Result<()> {
        let linux = cfg!(target_os = "linux");
        if !linux || self.files.fetch_add(1, Relaxed) < SINGLE_FLUSHES {
            rustix::fs::fsync(&file)?;
            // On macOS that has only reached the drive's cache.
            if linux {
                return Ok(());
            }
        }
        let disk = file.metadata()?.dev();
        self.disks.lock().entry(disk).or_insert(file);
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        for file in self.disks.into_inner().into_values() {
            #[cfg(target_os = "linux")]
            rustix::fs::syncfs(file)?;
            // Network disks refuse this, and have no more to offer than `fsync`.
            #[cfg(not(target_os = "linux"))]
            let _ = file.sync_all();
        }
        Ok(())
    }
}

pub(crate) fn create(dir: &OwnedFd, name: &[u8]) -> io::Result<File> {
    let flags = OFlags::RDWR | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
    Ok(openat(dir, name, flags, Mode::RUSR | Mode::WUSR)?.into())
}

/// A new private file: a clone of `from` where the disk has those, else its first `bytes`.
pub(crate) fn copy(
    mut from: &File,
    bytes: u64,
    dir: &OwnedFd,
    name: &[u8],
    control: &Control<'_>,
) -> Result<File> {
    #[cfg(target_os = "macos")]
    {
        use rustix::fs::{CloneFlags, fchmod, fclonefileat, fstat};
        // A clone of a locked file would be locked too.
        if fstat(from)?.st_flags == 0
            && fclonefileat(from, dir, name, CloneFlags::NOOWNERCOPY).is_ok()
        {
            let (clone, _) = crate::cursor::open_file(dir, name)?;
            fchmod(&clone, Mode::RUSR | Mode::WUSR)?;
            return Ok(clone);
        }
    }
    let mut to = create(dir, name)?;
    #[cfg(target_os = "linux")]
    if rustix::fs::ioctl_ficlone(&to, from).is_ok() {
        return Ok(to);
    }
    from.rewind()?;
    for start in (0..bytes).step_by(CHUNK as usize) {
        control.check()?;
        io::copy(&mut from.take(CHUNK.min(bytes - start)), &mut to)?;
    }
    Ok(to)
}

/// Extended attributes, such as tags, as far as the disk allows.
pub(crate) fn copy_attributes(from: &File, to: &File) {
    let (mut names, mut value) = (vec![0u8; ATTRIBUTE_BYTES], vec![0u8; ATTRIBUTE_BYTES]);
    let length = flistxattr(from, &mut names[..]).unwrap_or(0);
    for name in names[..length].split(|&byte| byte == 0).filter(|name| !name.is_empty()) {
        // Those vouch for the contents that are being replaced.
        if !name.starts_with(b"security.")
            && let Ok(length) = fgetxattr(from, name, &mut value[..])
        {
            let _ = fsetxattr(to, name, &value[..length], XattrFlags::empty());
        }
    }
}

/// The hash and the length of at most `bytes`: a file that keeps growing must not hold this up.
pub(crate) fn hash(mut file: &File, bytes: u64, control: &Control<'_>) -> Result<(Hash, u64)> {
    file.rewind()?;
    let mut hasher = blake3::Hasher::new();
    for start in (0..bytes).step_by(CHUNK as usize) {
        control.check()?;
        hasher.update_reader(file.take(CHUNK.min(bytes - start)))?;
    }
    Ok((hasher.finalize().into(), hasher.count()))
}

pub(crate) fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Replaces one of undo's own files at one stroke. It is written in `incoming` first.
pub(crate) fn replace(incoming: &Path, path: &Path, bytes: &[u8], durable: bool) -> io::Result<()> {
    let mut new = tempfile::NamedTempFile::new_in(incoming)?;
    new.write_all(bytes)?;
    if durable {
        new.as_file().sync_all()?;
    }
    new.persist(path)?;
    match path.parent() {
        Some(folder) if durable => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

/// Turns "no such file" into `None`.
pub(crate) fn if_there<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

pub(crate) fn paths_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = if_there(fs::read_dir(folder))?.into_iter().flatten();
    entries.map(|entry| Ok(entry?.path())).collect()
}
