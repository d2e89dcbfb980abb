//! Reading and writing files. This runs inside the sandbox, so paths need no checking.

use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use bytes::Bytes;

use crate::{Fault, MAX_FILE_BYTES};

const MAX_LINKS: usize = 40;

pub fn locate(home: &Path, path: &str) -> PathBuf {
    match path {
        "~" => home.to_owned(),
        _ => home.join(path.strip_prefix("~/").unwrap_or(path)),
    }
}

/// Opens a regular file, and never waits for the other end of a pipe.
pub fn open(path: &Path) -> Result<File, Fault> {
    require_regular(&path.metadata()?)?;
    let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)?;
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
    if path.as_os_str().as_encoded_bytes().ends_with(b"/") {
        return Err(Fault::IsFolder);
    }
    let (path, existing) = follow_links(path)?;
    existing.as_ref().map(require_regular).transpose()?;
    let folder = path.parent().ok_or(Fault::IsFolder)?;
    fs::create_dir_all(folder)?;

    // The umask narrows a new file's mode, as it would for any program.
    let mode = existing.as_ref().map_or(Permissions::from_mode(0o666), Metadata::permissions);
    let mut draft = tempfile::Builder::new()
        .prefix(".anybot-")
        .permissions(mode.clone())
        .tempfile_in(folder)?;
    draft.as_file_mut().write_all(content)?;
    if existing.is_some() {
        draft.as_file().set_permissions(mode)?;
    }
    draft.as_file().sync_data()?;
    draft.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}

/// Where a write to `path` lands, and what is there now. The last link may dangle.
fn follow_links(path: &Path) -> Result<(PathBuf, Option<Metadata>), Fault> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match path.symlink_metadata() {
            Ok(found) if found.is_symlink() => path = path.with_file_name(path.read_link()?),
            Ok(found) => return Ok((path, Some(found))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok((path, None)),
            Err(error) => return Err(error.into()),
        }
    }
    Err(io::Error::from(rustix::io::Errno::LOOP).into())
}

pub fn require_regular(metadata: &Metadata) -> Result<(), Fault> {
    match metadata.file_type() {
        kind if kind.is_file() => Ok(()),
        kind if kind.is_dir() => Err(Fault::IsFolder),
        _ => Err(Fault::NotRegular),
    }
}
