//! A command's output, of which the start and the latest part are kept.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

use tempfile::TempPath;

pub const KEPT_BYTES_AT_EACH_END: u64 = 8 << 20;
const MAX_IN_MEMORY: usize = 16 << 10;

pub struct Spool {
    scratch: PathBuf,
    kept_at_each_end: u64,
    length: u64,
    storage: Storage,
}

enum Storage {
    /// Most commands print little, and never touch the disk.
    Memory(Vec<u8>),
    /// The start of the output, then a ring. Opened for each use, so that kept terminals hold
    /// no descriptors.
    Disk(TempPath),
    Broken(io::ErrorKind),
}

impl Spool {
    pub fn new(scratch: PathBuf) -> Self {
        Self::keeping(KEPT_BYTES_AT_EACH_END, scratch)
    }

    pub fn keeping(kept_at_each_end: u64, scratch: PathBuf) -> Self {
        Self { scratch, kept_at_each_end, length: 0, storage: Storage::Memory(Vec::new()) }
    }

    /// Counts everything that was printed, kept or not.
    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn append(&mut self, bytes: &[u8]) {
        if let Err(error) = self.store(bytes) {
            self.storage = Storage::Broken(error.kind());
        }
        self.length += bytes.len() as u64;
    }

    /// The first unbroken stretch of kept output at or after `offset`.
    pub fn kept_from(&self, offset: u64) -> Range<u64> {
        let latest = self.length.saturating_sub(self.kept_at_each_end);
        if latest <= self.kept_at_each_end {
            offset.min(self.length)..self.length
        } else if offset < self.kept_at_each_end {
            offset..self.kept_at_each_end
        } else {
            offset.clamp(latest, self.length)..self.length
        }
    }

    /// `range` must lie within a stretch that [`Self::kept_from`] gave.
    pub fn read(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        match &self.storage {
            Storage::Memory(held) => Ok(held[range.start as usize..range.end as usize].to_vec()),
            Storage::Disk(path) => {
                let file = File::open(path)?;
                let mut bytes = vec![0; (range.end - range.start) as usize];
                for (position, part) in self.places(range.start, bytes.len()) {
                    file.read_exact_at(&mut bytes[part], position)?;
                }
                Ok(bytes)
            }
            Storage::Broken(kind) => Err(io::Error::other(kind.to_string())),
        }
    }

    fn store(&mut self, bytes: &[u8]) -> io::Result<()> {
        match &mut self.storage {
            Storage::Memory(held) if held.len() + bytes.len() <= MAX_IN_MEMORY => {
                held.extend_from_slice(bytes);
            }
            Storage::Memory(held) => {
                let all = [held, bytes].concat();
                let file = tempfile::Builder::new().prefix("output-").tempfile_in(&self.scratch)?;
                self.write(file.as_file(), 0, &all)?;
                self.storage = Storage::Disk(file.into_temp_path());
            }
            Storage::Disk(path) => {
                let file = File::options().write(true).open(path)?;
                self.write(&file, self.length, bytes)?;
            }
            Storage::Broken(_) => {}
        }
        Ok(())
    }

    fn write(&self, file: &File, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.places(offset, bytes.len())
            .try_for_each(|(position, part)| file.write_all_at(&bytes[part], position))
    }

    /// Where in the file each part of `count` bytes of output from `offset` belongs.
    fn places(&self, offset: u64, count: usize) -> impl Iterator<Item = (u64, Range<usize>)> {
        let half = self.kept_at_each_end;
        let mut done = 0;
        std::iter::from_fn(move || {
            let at = offset + done as u64;
            let part = done..count.min(done + (half - at % half) as usize);
            done = part.end;
            (!part.is_empty()).then_some((if at < half { at } else { half + at % half }, part))
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn output_that_cannot_be_stored_is_an_error_rather_than_silence() {
        let mut spool = Spool::new(tempfile::tempdir().unwrap().path().join("missing"));
        spool.append(&[0; MAX_IN_MEMORY + 1]);
        assert!(spool.read(0..1).is_err());
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn both_ends_are_kept_and_the_file_stays_bounded(
            sizes in prop::collection::vec(0..9000usize, 0..8),
            half in 1000..12_000u64,
        ) {
            let scratch = tempfile::tempdir().unwrap();
            let mut spool = Spool::keeping(half, scratch.path().into());
            let mut all = Vec::new();
            for size in sizes {
                let piece: Vec<_> = (all.len()..all.len() + size).map(|n| (n % 251) as u8).collect();
                spool.append(&piece);
                all.extend(piece);
            }

            let first = spool.kept_from(0);
            let second = spool.kept_from(first.end);
            prop_assert_eq!((first.start, second.end), (0, all.len() as u64));
            prop_assert_eq!(first.end + second.end - second.start, second.end.min(2 * half));
            for range in [first, second] {
                let expected = &all[range.start as usize..range.end as usize];
                prop_assert!(spool.read(range).unwrap() == expected);
            }
            if let Storage::Disk(path) = &spool.storage {
                prop_assert!(path.metadata().unwrap().len() <= 2 * half);
            }
        }
    }
}
