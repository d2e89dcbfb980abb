//! Writes a backup's members into new folders. Each is made by its one name, in a folder that was
//! itself just made, so nothing can land elsewhere.

use std::fs::File;
use std::io;
use std::path::Path;

use rustix::fs::{
    AtFlags, Mode, OFlags, RawMode, Timespec, Timestamps, fchmod, futimens, mkdirat, openat,
    symlinkat, utimensat,
};
use rustix::io::Errno;

use crate::archive::{Kind, Member};
use crate::{BOTS, Exceptions, Result, about};

/// Past this many, flushing whole disks is sooner done than flushing each file.
const SINGLE_FLUSHES: u64 = 100;

pub struct Unpacker {
    data: File,
    /// It may lie on another disk.
    bots: File,
    /// The open folders. `None` for one that was left out.
    way: Vec<Option<Unfinished>>,
    made: u64,
    left_out: Exceptions,
}

/// It gets its mode and time once all that it holds has been written.
struct Unfinished {
    file: File,
    mode: u32,
    modified: i64,
}

impl Unpacker {
    pub fn new(data: &Path, bots: &Path) -> io::Result<Self> {
        let (data, bots) = (File::open(data)?, File::open(bots)?);
        Ok(Self { data, bots, way: Vec::new(), made: 0, left_out: Exceptions::default() })
    }

    pub fn add(&mut self, member: Member<'_>) -> Result<()> {
        let (path, is_folder) = (member.path, matches!(member.kind, Kind::Folder));
        self.leave(member.depth)?;
        let is_a_bots = member.depth > 1 && path.starts_with(BOTS);
        let parent = match self.way.last() {
            None if path == Path::new(BOTS) => {
                let (file, modified) = (self.bots.try_clone()?, member.modified);
                self.way.push(Some(Unfinished { file, mode: 0o700, modified }));
                return Ok(());
            }
            None => Some(&self.data),
            Some(parent) => parent.as_ref().map(|parent| &parent.file),
        };
        let made = match parent.map(|parent| make(parent, member)) {
            Some(Ok(made)) => made,
            Some(Err(error)) if !(is_a_bots && is_unfit_name(&error)) => {
                return Err(about(path)(error));
            }
            _ => {
                self.left_out.add(path);
                None
            }
        };
        match made {
            folder if is_folder => self.way.push(folder),
            Some(file) => self.close(file).map_err(about(path))?,
            None => {}
        }
        Ok(())
    }

    /// Returns once all of it would survive a power cut.
    pub fn finish(mut self) -> io::Result<Exceptions> {
        self.leave(0)?;
        if self.made > SINGLE_FLUSHES {
            #[cfg(target_os = "linux")]
            [&self.data, &self.bots].into_iter().try_for_each(rustix::fs::syncfs)?;
            #[cfg(not(target_os = "linux"))]
            rustix::fs::sync();
        }
        Ok(self.left_out)
    }

    fn leave(&mut self, depth: usize) -> io::Result<()> {
        let left = self.way.split_off(depth);
        left.into_iter().rev().flatten().try_for_each(|folder| self.close(folder))
    }

    fn close(&mut self, Unfinished { file, mode, modified }: Unfinished) -> io::Result<()> {
        fchmod(&file, Mode::from_raw_mode((mode & 0o1777) as RawMode))?;
        futimens(&file, &times(modified))?;
        self.made += 1;
        if self.made <= SINGLE_FLUSHES {
            rustix::fs::fsync(&file)?;
        }
        Ok(())
    }
}

fn make(parent: &File, member: Member<'_>) -> io::Result<Option<Unfinished>> {
    let Member { name, depth, mut mode, modified, kind, .. } = member;
    let open = |flags| {
        let flags = flags | OFlags::NOFOLLOW | OFlags::CLOEXEC;
        openat(parent, name, flags, Mode::RUSR | Mode::WUSR).map(File::from)
    };
    let file = match kind {
        Kind::Link(target) => {
            symlinkat(target, parent, name)?;
            utimensat(parent, name, &times(modified), AtFlags::SYMLINK_NOFOLLOW)?;
            return Ok(None);
        }
        Kind::Folder => {
            // Or it could not be moved into place.
            mode |= if depth <= 1 { 0o700 } else { 0 };
            mkdirat(parent, name, Mode::RWXU)?;
            open(OFlags::RDONLY | OFlags::DIRECTORY)?
        }
        Kind::File(contents) => {
            mode = if depth == 0 { 0o600 } else { mode };
            let mut file = open(OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL)?;
            io::copy(contents, &mut file)?;
            file
        }
    };
    Ok(Some(Unfinished { file, mode, modified }))
}

/// Some disks take two names that differ in case for one, or only names in UTF-8.
fn is_unfit_name(error: &io::Error) -> bool {
    matches!(Errno::from_io_error(error), Some(Errno::EXIST | Errno::ILSEQ | Errno::NAMETOOLONG))
}

fn times(seconds: i64) -> Timestamps {
    let time = Timespec { tv_sec: seconds, tv_nsec: 0 };
    Timestamps { last_access: time, last_modification: time }
}
