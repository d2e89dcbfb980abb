//! Adds folders to an archive while a bot may be changing them.
//!
//! This runs outside the sandbox, and the bot can swap any name for a symlink. So each name is
//! opened from its parent's descriptor, and no link is ever followed.

use std::collections::BTreeSet;
use std::ffi::{CString, OsStr};
use std::fs::{File, Metadata};
use std::io::{self, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::fs::{AtFlags, Dir, FileType, Mode, OFlags, openat, readlinkat, statat};
use rustix::io::Errno;
use tar::{Builder, EntryType, Header};

use crate::{BOTS, DEEPEST, Exceptions, Stopped};

/// Without NONBLOCK, a named pipe that took a file's place would hold this for ever.
const READ: OFlags = OFlags::RDONLY
    .union(OFlags::NOFOLLOW)
    .union(OFlags::NONBLOCK)
    .union(OFlags::NOCTTY)
    .union(OFlags::CLOEXEC);
/// A file up to this size is read before its length is written down, so it is never padded.
const WHOLE_BYTES: u64 = 4 << 20;

pub struct Packer<'a, W: Write> {
    pub archive: Builder<W>,
    pub stopped: Stopped<'a>,
    pub files: u64,
    pub left_out: Exceptions,
    pub changing: Exceptions,
}

impl<W: Write> Packer<'_, W> {
    pub fn bytes(&mut self, path: &str, bytes: &[u8], modified: i64) -> io::Result<()> {
        let mut header = header(EntryType::Regular, 0o600, modified);
        header.set_size(bytes.len() as u64);
        self.archive.append_data(&mut header, path, bytes)
    }

    pub fn empty_folder(&mut self, path: &Path, status: &Metadata) -> io::Result<()> {
        let mut header = header(EntryType::Directory, status.mode(), status.mtime());
        self.archive.append_data(&mut header, path, io::empty())
    }

    pub fn folder(&mut self, path: &Path, folder: &File) -> io::Result<()> {
        self.empty_folder(path, &folder.metadata()?)?;
        let names = Dir::read_from(folder).and_then(|entries| {
            entries
                .map(|entry| Ok(entry?.file_name().to_owned()))
                .collect::<Result<BTreeSet<_>, _>>()
        });
        let Some(names) = self.reachable(path, names)? else { return Ok(()) };
        for name in names.iter().filter(|name| !matches!(name.to_bytes(), b"." | b"..")) {
            self.member(&path.join(OsStr::from_bytes(name.to_bytes())), folder, name)?;
        }
        Ok(())
    }

    pub fn file(&mut self, path: &Path, file: &File) -> io::Result<()> {
        let before = file.metadata()?;
        let mut header = header(EntryType::Regular, before.mode(), before.mtime());
        let mut contents = file.take(before.len());
        if before.len() <= WHOLE_BYTES {
            let mut bytes = Vec::with_capacity(before.len() as usize);
            contents.read_to_end(&mut bytes)?;
            header.set_size(bytes.len() as u64);
            self.archive.append_data(&mut header, path, &bytes[..])?;
        } else {
            header.set_size(before.len());
            let padded = contents.chain(io::repeat(0)).take(before.len());
            self.archive.append_data(&mut header, path, Stoppable(padded, self.stopped))?;
        }
        let after = file.metadata()?;
        if (after.len(), after.modified()?) != (before.len(), before.modified()?) {
            self.changing.add(path);
        }
        self.files += 1;
        Ok(())
    }

    fn member(&mut self, path: &Path, parent: &File, name: &CString) -> io::Result<()> {
        halt_if(self.stopped)?;
        if path.iter().count() > DEEPEST {
            self.left_out.add(path);
            return Ok(());
        }
        let status = self.reachable(path, statat(parent, name, AtFlags::SYMLINK_NOFOLLOW))?;
        let Some(status) = status else { return Ok(()) };
        match FileType::from_raw_mode(status.st_mode) {
            // A restore would refuse the whole file for it.
            FileType::Symlink if !path.starts_with(BOTS) => {
                self.left_out.add(path);
                Ok(())
            }
            FileType::Symlink => match self.reachable(path, readlinkat(parent, name, []))? {
                Some(target) => self.link(path, target.as_bytes(), status.st_mtime),
                None => Ok(()),
            },
            FileType::Directory | FileType::RegularFile => {
                let opened = self.reachable(path, openat(parent, name, READ, Mode::empty()))?;
                let Some(opened) = opened.map(File::from) else { return Ok(()) };
                match opened.metadata()?.file_type() {
                    kind if kind.is_dir() => self.folder(path, &opened),
                    kind if kind.is_file() => self.file(path, &opened),
                    _ => Ok(()),
                }
            }
            // Sockets, pipes and devices hold nothing.
            _ => Ok(()),
        }
    }

    fn link(&mut self, path: &Path, target: &[u8], modified: i64) -> io::Result<()> {
        let mut header = header(EntryType::Symlink, 0o777, modified);
        self.files += 1;
        // `append_link` can hold a long target, but tidies a short one.
        match header.set_link_name_literal(target) {
            Ok(()) => self.archive.append_data(&mut header, path, io::empty()),
            Err(_) => self.archive.append_link(&mut header, path, OsStr::from_bytes(target)),
        }
    }

    /// `None` for what has gone, is forbidden, or has become something else.
    fn reachable<T>(&mut self, path: &Path, result: Result<T, Errno>) -> io::Result<Option<T>> {
        match result {
            Ok(value) => return Ok(Some(value)),
            Err(Errno::NOENT) => {}
            Err(Errno::ACCESS | Errno::PERM | Errno::LOOP | Errno::INVAL | Errno::NXIO) => {
                self.left_out.add(path);
            }
            Err(error) => return Err(io::Error::other(format!("{}: {error}", path.display()))),
        }
        Ok(None)
    }
}

fn header(kind: EntryType, mode: u32, modified: i64) -> Header {
    let mut header = Header::new_gnu();
    header.set_entry_type(kind);
    header.set_mode(mode & 0o1777);
    header.set_mtime(modified.try_into().unwrap_or_default());
    header.set_uid(0);
    header.set_gid(0);
    header.set_size(0);
    header
}

fn halt_if(stopped: Stopped<'_>) -> io::Result<()> {
    if stopped() { Err(io::Error::other("stopped")) } else { Ok(()) }
}

struct Stoppable<'a, R>(R, Stopped<'a>);

impl<R: Read> Read for Stoppable<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        halt_if(self.1)?;
        self.0.read(buffer)
    }
}
