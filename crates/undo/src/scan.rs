//! Stores how a file or a folder stands now.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::SystemTime;

use anybot_protocol::{BotId, Progress};
use rustix::io::Errno;

use crate::cursor::{self, Cursor, is_denied, is_gone};
use crate::format::{self, Node};
use crate::index::{self, Index, Row};
use crate::objects::Batch;
use crate::parallel::in_parallel;
use crate::walk::{Listing, Reach, Tally, Walk, file_node};
use crate::{Control, Error, Result, Shelf, Spot, Vault, disk};

const BLOCK: u64 = 4096;
/// A twentieth of the disk stays free, or this much if that is less.
const RESERVE: u64 = 512 << 20;

/// A listing, an entry in it, and the size.
type Unread = (usize, usize, u64);

impl Vault {
    /// Whether a spot on the host is within the limits, and the disk has room. Reads no file.
    pub fn can_record(&self, spot: &Spot) -> bool {
        // Any bot's shelf sees the same host.
        let shelf = self.shelf(BotId(0), Path::new("/"));
        let check = || {
            self.prepare()?;
            let index = Index::read(&shelf.index_path(spot));
            let mut cursor = shelf.cursor(spot.place)?;
            let listings =
                shelf.walk(&mut cursor, spot, &Reach::Limited, &index, &Control::NONE)?;
            shelf.choose(&listings, &Reach::Limited)
        };
        check().is_ok()
    }
}

impl Shelf<'_> {
    /// The caller holds off expiry until the result is in a saved record.
    pub(crate) fn scan(
        &self,
        spot: &Spot,
        reach: &Reach,
        control: &Control<'_>,
    ) -> Result<Option<Node>> {
        let index_path = self.index_path(spot);
        let index = Index::read(&index_path);
        let mut cursor = self.cursor(spot.place)?;
        let mut listings = self.walk(&mut cursor, spot, reach, &index, control)?;
        let is_folder = listings.len() > 1;

        let batch = Batch::new(self.vault);
        let unread = self.choose(&listings, reach)?;
        let mut new_rows = read_files(&mut cursor, &mut listings, &unread, &batch, control)?;
        let mut rows = Vec::with_capacity(index.rows().len());
        let mut top = None;
        while let Some(mut listing) = listings.pop() {
            rows.append(&mut listing.rows);
            let mut positions = 0..;
            listing
                .entries
                .retain(|_| positions.next().is_some_and(|it| !listing.vanished.contains(&it)));
            let (parent, position) = listing.parent;
            let Some(parent) = listings.get_mut(parent) else {
                top = listing.entries.pop().map(|entry| entry.node);
                break;
            };
            let bytes = format::encode(&listing.entries)?;
            let hash = blake3::hash(&bytes).into();
            let stamp = index::tree_stamp(&hash);
            if let Some(row) = index.find(&stamp) {
                rows.push(*row);
            } else {
                batch.add_bytes(hash, &bytes)?;
                new_rows.push(index::row(&stamp, &hash));
            }
            if let Node::Folder { tree, .. } = &mut parent.entries[position].node {
                *tree = Some(hash);
            }
        }
        batch.store()?;

        if is_folder && !new_rows.is_empty() {
            rows.append(&mut new_rows);
            rows.sort_unstable();
            disk::replace(&self.vault.incoming(), &index_path, rows.as_flattened(), false)?;
        }
        Ok(top)
    }

    fn walk(
        &self,
        cursor: &mut Cursor,
        spot: &Spot,
        reach: &Reach,
        index: &Index,
        control: &Control<'_>,
    ) -> Result<Vec<Listing>> {
        let vault = self.vault;
        let skipped = vault.skipped.iter().chain([&vault.root]).flat_map(std::fs::metadata);
        let skipped = skipped.map(|folder| (folder.dev(), folder.ino())).collect();
        Walk { reach, limits: &vault.limits, index, skipped, control, tally: Tally::default() }
            .run(cursor, spot)
    }

    /// The files to read. Where not all need fit, the largest are left out.
    fn choose(&self, listings: &[Listing], reach: &Reach) -> Result<Vec<Unread>> {
        let mut unread = Vec::new();
        for (number, listing) in listings.iter().enumerate() {
            unread.extend(listing.unread.iter().map(|&(entry, bytes)| (number, entry, bytes)));
        }
        if unread.is_empty() {
            return Ok(unread);
        }
        let disk = rustix::fs::statvfs(&self.vault.root)?;
        let reserve = RESERVE.min(disk.f_blocks.saturating_mul(disk.f_frsize) / 20);
        let mut room = disk.f_bavail.saturating_mul(disk.f_frsize).saturating_sub(reserve);
        let mut allowed = self.vault.limits.bytes;
        let wanted = unread.len();
        unread.sort_unstable_by_key(|&(_, _, bytes)| bytes);
        unread.retain(|&(_, _, bytes)| {
            let fits = bytes <= allowed && bytes + BLOCK <= room;
            if fits {
                (allowed, room) = (allowed - bytes, room - bytes - BLOCK);
            }
            fits
        });
        unread.sort_unstable();
        match reach {
            Reach::Limited if unread.len() < wanted => Err(Error::NoRoom),
            _ => Ok(unread),
        }
    }

    fn index_path(&self, spot: &Spot) -> PathBuf {
        let name = blake3::Hasher::new()
            .update(self.root(spot.place).as_os_str().as_encoded_bytes())
            .update(b"/")
            .update(&spot.path)
            .finalize();
        self.vault.indexes().join(name.to_hex().as_str())
    }
}

/// Fills in their entries, and returns the rows for the index.
fn read_files(
    cursor: &mut Cursor,
    listings: &mut [Listing],
    unread: &[Unread],
    batch: &Batch<'_>,
    control: &Control<'_>,
) -> Result<Vec<Row>> {
    let done = AtomicU64::new(0);
    let read = |cursor: &mut Cursor, &(listing, entry, bytes): &Unread| {
        control.check()?;
        (control.progress)(Progress { files: done.fetch_add(1, Relaxed), of: unread.len() as u64 });
        let Listing { path, entries, .. } = &listings[listing];
        let name = &entries[entry].name;
        let read_at = SystemTime::now();
        let (file, status) = match cursor.enter(path).and_then(|dir| cursor::open_file(&dir, name))
        {
            Ok(opened) => opened,
            Err(Errno::NOENT) => return Ok(None),
            Err(error) if is_gone(error) || is_denied(error) => {
                return Ok(Some((Node::Unkept, None)));
            }
            Err(error) => return Err(error.into()),
        };
        // Room was set aside for the size that the walk saw. A log may have grown a little since.
        if status.bytes > bytes + (16 << 20) {
            return Ok(Some((Node::Unkept, None)));
        }
        let (content, bytes) = batch.add_file(&file, status.bytes, control)?;
        let stamp = index::file_stamp(index::digest(0, path), name, &status);
        let lasts = bytes == status.bytes && index::has_settled(&status, read_at);
        Ok(Some((file_node(&status, content, bytes), lasts.then(|| index::row(&stamp, &content)))))
    };
    let files = in_parallel(cursor, unread, read)?;
    let mut rows = Vec::new();
    for (&(listing, entry, _), file) in unread.iter().zip(files) {
        let Some((node, row)) = file else {
            listings[listing].vanished.insert(entry);
            continue;
        };
        listings[listing].entries[entry].node = node;
        rows.extend(row);
    }
    Ok(rows)
}
