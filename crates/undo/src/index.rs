//! Remembers the hash of each file of a folder, so that an unchanged one is not read again.
//!
//! The file is rows of one size, sorted, and is searched as it lies. Losing it loses nothing.

use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::cursor::Status;
use crate::format::Hash;

const STAMP: usize = 40;
const ROW: usize = STAMP + size_of::<Hash>();
/// Longer than a tick of the clock that stamps files, on a disk that keeps fractions of a second.
pub(crate) const FINE_TICK: Duration = Duration::from_millis(25);
const COARSE_TICK: Duration = Duration::from_secs(3);

/// Differs whenever the file does.
pub(crate) type Stamp = [u8; STAMP];
pub(crate) type Row = [u8; ROW];

#[derive(Default)]
pub(crate) struct Index(Vec<u8>);

impl Index {
    pub fn read(path: &Path) -> Self {
        Self(std::fs::read(path).unwrap_or_default())
    }

    pub fn rows(&self) -> &[Row] {
        self.0.as_chunks().0
    }

    pub fn find(&self, stamp: &Stamp) -> Option<&Row> {
        let rows = self.rows();
        rows.binary_search_by(|row| row[..STAMP].cmp(stamp)).ok().map(|found| &rows[found])
    }
}

pub(crate) fn row(stamp: &Stamp, hash: &Hash) -> Row {
    let mut row = [0; ROW];
    row[..STAMP].copy_from_slice(stamp);
    row[STAMP..].copy_from_slice(hash);
    row
}

pub(crate) fn hash_in(row: &Row) -> Hash {
    row.last_chunk().copied().unwrap_or_default()
}

/// The path is part of it because some disks have no inode numbers worth the name.
pub(crate) fn file_stamp(folder: u64, name: &[u8], status: &Status) -> Stamp {
    let time = |(seconds, nanoseconds): (i64, u32)| {
        (seconds as u64).wrapping_mul(1_000_000_000).wrapping_add(nanoseconds.into())
    };
    let Status { identity: (_, inode), bytes, traits, changed, .. } = *status;
    let numbers = [digest(folder, name), inode, bytes, time(traits.modified), time(changed)];
    let mut stamp = [0; STAMP];
    stamp.copy_from_slice(numbers.map(u64::to_be_bytes).as_flattened());
    stamp
}

/// A row under this says only that the tree is stored.
pub(crate) fn tree_stamp(hash: &Hash) -> Stamp {
    let mut stamp = [0; STAMP];
    stamp[..hash.len()].copy_from_slice(hash);
    stamp
}

/// FNV-1a, going on from `start`.
pub(crate) fn digest(start: u64, bytes: &[u8]) -> u64 {
    let step = |sum: u64, &byte: &u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(start ^ 0xcbf2_9ce4_8422_2325, step)
}

/// A file read within a tick of its last change could change again under the same stamp.
pub(crate) fn has_settled(status: &Status, read_at: SystemTime) -> bool {
    let (seconds, nanoseconds) = status.changed;
    let tick = if nanoseconds == 0 { COARSE_TICK } else { FINE_TICK };
    let changed = Duration::new(seconds.max(0) as u64, nanoseconds).saturating_add(tick);
    read_at.duration_since(UNIX_EPOCH).is_ok_and(|now| now > changed)
}
