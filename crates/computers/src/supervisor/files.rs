//! Reading and writing files. Paths here are resolved already, and no link is followed.

use std::ffi::OsStr;
use std::fs::{File, Metadata};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;

use bytes::Bytes;
use rustix::fs::{AtFlags, Mode, OFlags, openat, renameat, unlinkat};

use crate::{Fault, MAX_FILE_BYTES, exact};

/// Opens a regular file, and never waits for the other end of a pipe.
pub fn open(path: &Path) -> Result<File, Fault> {
    require_regular(&path.symlink_metadata()?)?;
    let file = File::from(exact::open(path, OFlags::RDONLY | OFlags::NONBLOCK)?);
    // A command may have swapped it in between.
    require_regular(&file.metadata()?)?;
    Ok(file)
}

pub fn read(path: &Path) -> Result<Bytes, Fault> {
    let mut content = Vec::new();
    open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut content)?;
    if content.len() > MAX_FILE_BYTES {
        return Err(Fault::TooLarge);
    }
    Ok(content.into())
}

pub fn write(path: &Path, content: &[u8]) -> Result<(), Fault> {
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(Fault::IsFolder)?;
    let existing = match path.symlink_metadata() {
        Ok(existing) => Some(existing),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error.into()),
    };
    existing.as_ref().map(require_regular).transpose()?;
    Ok(replace(&exact::make_folder(folder)?, name, existing, content)?)
}

fn replace(
    folder: &OwnedFd,
    name: &OsStr,
    existing: Option<Metadata>,
    content: &[u8],
) -> io::Result<()> {
    let draft_name = format!(".anybot-{:x}", RandomState::new().hash_one(name));
    // The umask narrows a new file's mode, as it would for any program.
    let mode = Mode::from_raw_mode(if existing.is_some() { 0o600 } else { 0o666 });
    let flags = OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
    let mut draft = File::from(openat(folder, &draft_name, flags, mode)?);
    let finish = || {
        draft.write_all(content)?;
        if let Some(existing) = existing {
            // Only as far as this user may give a file away.
            let _ = fchown(&draft, Some(existing.uid()), Some(existing.gid()));
            draft.set_permissions(existing.permissions())?;
        }
        draft.sync_data()?;
        Ok(renameat(folder, &draft_name, folder, name)?)
    };
    finish().inspect_err(|_| _ = unlinkat(folder, &draft_name, AtFlags::empty()))
}

pub fn require_regular(metadata: &Metadata) -> Result<(), Fault> {
    match metadata.file_type() {
        kind if kind.is_file() => Ok(()),
        kind if kind.is_dir() => Err(Fault::IsFolder),
        kind if kind.is_symlink() => Err(Fault::swapped()),
        _ => Err(Fault::NotRegular),
    }
}
