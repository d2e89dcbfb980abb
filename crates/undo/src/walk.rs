//! Lists all that lies under a spot, a level at a time, without reading any file.

use std::collections::{BTreeSet, HashSet};
use std::os::fd::OwnedFd;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustix::fs::{Dir, FileType, readlinkat};
use rustix::io::Errno;

use crate::cursor::{self, Cursor, Status, is_denied, is_gone};
use crate::format::{Entry, Node};
use crate::index::{self, Index, Row};
use crate::parallel::in_parallel;
use crate::spot::join;
use crate::{Control, Error, Limits, Result, Spot};

/// These two bound the time and memory that paths alone can take.
const DEEPEST: usize = 2_000;
const PATH_BYTES: u64 = 64 << 20;

/// One folder's entries. Those of its files that are `unread` stand as unkept, and its folders
/// have no tree yet.
#[derive(Default)]
pub(crate) struct Listing {
    pub path: Vec<u8>,
    /// The listing and the entry that stand for this folder.
    pub parent: (usize, usize),
    pub entries: Vec<Entry>,
    /// Entries, and their sizes.
    pub unread: Vec<(usize, u64)>,
    /// Entries that had gone by the time they were opened.
    pub vanished: BTreeSet<usize>,
    /// The index's rows that still hold.
    pub rows: Vec<Row>,
}

pub(crate) enum Reach {
    /// Fails past the limits.
    Limited,
    /// Fails past the limits, except for that of size.
    AnySize,
    /// Finds all of these paths, but enters no other folder, and leaves out what is too many.
    Known(HashSet<Vec<u8>>),
}

pub(crate) struct Walk<'a> {
    pub reach: &'a Reach,
    pub limits: &'a Limits,
    pub index: &'a Index,
    /// The identities of folders to pass over.
    pub skipped: Vec<(u64, u64)>,
    pub control: &'a Control<'a>,
    pub tally: Tally,
}

#[derive(Default)]
pub(crate) struct Tally {
    entries: AtomicU64,
    bytes: AtomicU64,
    path_bytes: AtomicU64,
}

impl Walk<'_> {
    /// The first listing is the spot's parent, with the spot alone in it. Parents come first.
    pub fn run(&self, cursor: &mut Cursor, spot: &Spot) -> Result<Vec<Listing>> {
        let (parent, name) = spot.split();
        let mut top = Listing { path: parent.to_vec(), ..Listing::default() };
        match cursor.enter(parent) {
            Ok(dir) => self.add(&dir, &mut top, vec![name.to_vec()])?,
            Err(error) if is_gone(error) => {}
            Err(error) => return Err(error.into()),
        }
        let (mut listings, mut start) = (vec![top], 0);
        for _ in 0..=DEEPEST {
            let level = self.folders_in(&listings, start);
            if level.is_empty() {
                return Ok(listings);
            }
            start = listings.len();
            let list = |cursor: &mut Cursor, (path, parent): &(Vec<u8>, _)| {
                let mut listing =
                    Listing { path: path.clone(), parent: *parent, ..Listing::default() };
                match self.list(cursor, &mut listing) {
                    Ok(()) => Ok(Ok(listing)),
                    Err(error) => out_of_reach(&error).map(Err).ok_or(error),
                }
            };
            let listed = in_parallel(cursor, &level, list)?;
            for (listed, (_, (parent, position))) in listed.into_iter().zip(level) {
                match listed {
                    Ok(listing) => listings.push(listing),
                    Err(Errno::NOENT) => _ = listings[parent].vanished.insert(position),
                    Err(_) => {}
                }
            }
        }
        if matches!(self.reach, Reach::Known(_)) { Ok(listings) } else { Err(Error::TooLarge) }
    }

    fn folders_in(&self, listings: &[Listing], start: usize) -> Vec<(Vec<u8>, (usize, usize))> {
        let mut folders = Vec::new();
        for (number, listing) in listings.iter().enumerate().skip(start) {
            for (position, Entry { name, node }) in listing.entries.iter().enumerate() {
                if matches!(node, Node::Folder { .. }) {
                    folders.push((join(&listing.path, name), (number, position)));
                }
            }
        }
        if let Reach::Known(known) = self.reach {
            folders.retain(|(path, _)| known.contains(path));
        }
        folders
    }

    fn list(&self, cursor: &mut Cursor, listing: &mut Listing) -> Result<()> {
        self.control.check()?;
        let dir = cursor.enter(&listing.path)?;
        let mut names = Vec::new();
        for entry in Dir::new(cursor::open_folder(&dir, b".")?)? {
            let entry = entry?;
            let name = entry.file_name().to_bytes();
            if name != b"." && name != b".." && self.admits(&listing.path, name)? {
                names.push(name.to_vec());
            }
        }
        names.sort_unstable();
        self.add(&dir, listing, names)
    }

    fn admits(&self, folder: &[u8], name: &[u8]) -> Result<bool> {
        let is_known = |known: &HashSet<_>| known.contains(&join(folder, name));
        if matches!(self.reach, Reach::Known(known) if is_known(known)) {
            return Ok(true);
        }
        let fits = self.tally.entries.fetch_add(1, Relaxed) < self.limits.entries
            && self.tally.path_bytes.fetch_add((folder.len() + name.len()) as u64, Relaxed)
                < PATH_BYTES;
        if fits || matches!(self.reach, Reach::Known(_)) { Ok(fits) } else { Err(Error::TooLarge) }
    }

    fn add(&self, dir: &OwnedFd, listing: &mut Listing, names: Vec<Vec<u8>>) -> Result<()> {
        let folder = index::digest(0, &listing.path);
        let mut bytes = 0u64;
        listing.entries.reserve(names.len());
        for name in names {
            let Some(status) = cursor::status(dir, &name)? else { continue };
            let traits = status.traits;
            let node = match status.kind {
                FileType::RegularFile => {
                    bytes = bytes.saturating_add(status.bytes);
                    match self.index.find(&index::file_stamp(folder, &name, &status)) {
                        Some(row) => {
                            listing.rows.push(*row);
                            file_node(&status, index::hash_in(row), status.bytes)
                        }
                        None => {
                            listing.unread.push((listing.entries.len(), status.bytes));
                            Node::Unkept
                        }
                    }
                }
                FileType::Directory if !self.skipped.contains(&status.identity) => {
                    Node::Folder { tree: None, traits }
                }
                FileType::Symlink => match readlinkat(dir, &name[..], Vec::new()) {
                    Ok(target) => Node::Link { target: target.into_bytes(), traits },
                    Err(_) => Node::Unkept,
                },
                _ => continue,
            };
            listing.entries.push(Entry { name, node });
        }
        let bytes = bytes.min(self.limits.bytes + 1);
        let total = self.tally.bytes.fetch_add(bytes, Relaxed) + bytes;
        match self.reach {
            Reach::Limited if total > self.limits.bytes => Err(Error::TooLarge),
            _ => Ok(()),
        }
    }
}

pub(crate) fn file_node(status: &Status, content: [u8; 32], bytes: u64) -> Node {
    let family = if status.names > 1 { status.identity.1 } else { 0 };
    Node::File { content, bytes, family, traits: status.traits }
}

/// Any other error must fail the record, or files would seem to have been removed.
fn out_of_reach(error: &Error) -> Option<Errno> {
    let Error::Io(error) = error else { return None };
    Errno::from_io_error(error).filter(|&error| is_gone(error) || is_denied(error))
}
