//! Reads a backup from start to end, and lets through only what a backup can hold.

use std::cell::Cell;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anybot_protocol::Problem;
use anybot_store::Locked;
use flate2::bufread::GzDecoder;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tar::{Archive, EntryType};

use crate::*;

pub const FORMAT: u64 = 1;
/// The most in the manifest, or in one entry's headers. They are read into memory.
const HEADER_BYTES: u64 = 1 << 20;
/// What an entry takes of the disk, whatever its size.
const BLOCK_BYTES: u64 = 4096;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub format: u64,
    /// Of the AnyBot that wrote it.
    pub version: String,
    pub made_at_ms: i64,
    pub home: String,
    pub locked: Vec<Locked>,
}

pub struct Member<'a> {
    pub path: &'a Path,
    /// How many folders it lies in. Those are the latest that were visited at each depth.
    pub depth: usize,
    pub name: &'a OsStr,
    pub mode: u32,
    pub modified: i64,
    pub kind: Kind<'a>,
}

pub enum Kind<'a> {
    Folder,
    File(&'a mut dyn Read),
    Link(&'a [u8]),
}

/// Whether it starts as a backup does, of any format.
pub fn looks_like_backup(file: &Path) -> Result<bool> {
    let mut name = [0; MANIFEST.len()];
    Ok(decoder(file)?.read_exact(&mut name).is_ok() && name == MANIFEST.as_bytes())
}

/// Fails as soon as the members would take more than `room` bytes. Only success says that what
/// `visit` saw was sound, since the checksum comes last.
pub fn read(
    file: &Path,
    room: u64,
    stopped: Stopped<'_>,
    mut visit: impl FnMut(Member<'_>) -> Result<()>,
) -> Result<Manifest> {
    let allowance = Cell::new(HEADER_BYTES);
    let mut archive =
        Archive::new(Rationed { inner: decoder(file)?, allowance: &allowance, stopped });
    let unreadable = |error: io::Error| check(stopped).err().unwrap_or(damaged(error));
    let mut entries = archive.entries().map_err(unreadable)?;
    let manifest = manifest(entries.next().ok_or(Error::NotABackup)?.map_err(unreadable)?)?;
    let (mut way, mut taken) = (Vec::<OsString>::new(), 0u64);
    for entry in entries {
        let mut entry = entry.map_err(unreadable)?;
        taken = taken.saturating_add(entry.size()).saturating_add(BLOCK_BYTES);
        if taken > room {
            return Err(Error::NoRoom(room));
        }
        let path = PathBuf::from(OsStr::from_bytes(&entry.path_bytes()));
        let (header, target) =
            (entry.header(), entry.link_name_bytes().unwrap_or_default().to_vec());
        let (entry_type, mode) = (header.entry_type(), header.mode().map_err(unreadable)?);
        let modified = header.mtime().map_err(unreadable)?.try_into().unwrap_or_default();
        let (depth, name) =
            place(&path, entry_type, &way).ok_or_else(|| damaged(path.display()))?;
        way.truncate(depth);
        allowance.set(entry.size().saturating_add(HEADER_BYTES));
        let kind = match entry_type {
            EntryType::Directory => {
                way.push(name.to_owned());
                Kind::Folder
            }
            EntryType::Symlink => Kind::Link(&target),
            _ => Kind::File(&mut entry),
        };
        let visited = visit(Member { path: &path, depth, name, mode, modified, kind });
        check(stopped).and(visited)?;
        io::copy(&mut entry, &mut io::sink()).map_err(unreadable)?;
        allowance.set(HEADER_BYTES);
    }
    io::copy(&mut archive.into_inner(), &mut io::sink()).map_err(unreadable)?;
    Ok(manifest)
}

fn damaged(detail: impl ToString) -> Error {
    Error::Damaged(detail.to_string().chars().take(200).collect())
}

fn decoder(file: &Path) -> Result<impl Read + use<>> {
    Ok(GzDecoder::new(BufReader::new(File::open(file).map_err(about(file))?)))
}

fn manifest(entry: impl Read) -> Result<Manifest> {
    let manifest: Value = serde_json::from_reader(entry).map_err(damaged)?;
    if manifest["format"].as_u64().is_some_and(|format| format > FORMAT) {
        return Err(Problem::NewerData.into());
    }
    serde_json::from_value(manifest).map_err(damaged)
}

/// Its depth and name, if it is a plain name in one of the open folders and belongs there.
fn place<'a>(path: &'a Path, kind: EntryType, way: &[OsString]) -> Option<(usize, &'a OsStr)> {
    let names: Vec<_> = path.iter().collect();
    let (&name, folders) = names.split_last()?;
    let is_open = folders.len() <= DEEPEST && way.get(..folders.len())? == folders;
    let belongs = match (folders, kind) {
        ([], EntryType::Regular) => name == DATABASE || name == KNOWN_HOSTS,
        ([], EntryType::Directory) => name == SKILLS || name == BOTS,
        ([], _) => false,
        ([top], _) if *top == BOTS => kind.is_dir() && is_bot_folder(name),
        ([top, ..], EntryType::Symlink) => *top == BOTS,
        (_, kind) => matches!(kind, EntryType::Regular | EntryType::Directory),
    };
    (is_open && belongs && path.file_name() == Some(name)).then_some((folders.len(), name))
}

/// Gives out no more than it has been allowed.
struct Rationed<'a, R> {
    inner: R,
    allowance: &'a Cell<u64>,
    stopped: Stopped<'a>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        let left = self.allowance.get().checked_sub(count as u64).filter(|_| !(self.stopped)());
        self.allowance.set(left.ok_or_else(|| io::Error::other("a header is too long"))?);
        Ok(count)
    }
}
