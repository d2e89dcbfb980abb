//! Where this program is installed, and whether what is there has changed.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, io};

/// The path that this process was started by, with its links kept, since an update may move one.
/// Ask at the start: later, the file or the working folder may have changed.
pub fn installed() -> io::Result<PathBuf> {
    let running = env::current_exe()?;
    let named = env::args_os().next().and_then(|name| which::which(name).ok());
    let named = named.and_then(|path| std::path::absolute(path).ok());
    let is_running = |path: &PathBuf| Edition::at(path) == Edition::at(&running);
    Ok(named.filter(is_running).unwrap_or(running))
}

/// Another of AnyBot's programs. One that was installed together with `program` comes first.
pub fn companion(program: &Path, name: &str) -> Option<PathBuf> {
    let places = [Some(program.to_owned()), program.canonicalize().ok()].into_iter().flatten();
    let beside = places.map(|place| place.with_file_name(name));
    beside.chain([name.into()]).find_map(|path| which::which(path).ok())
}

/// Differs once a file has been replaced or written to, even with its old date put back.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edition {
    file: (u64, u64),
    bytes: u64,
    changed: (i64, i64),
}

impl Edition {
    /// `None` while nothing is there.
    pub fn at(path: &Path) -> Option<Self> {
        let it = path.metadata().ok()?;
        let (file, changed) = ((it.dev(), it.ino()), (it.ctime(), it.ctime_nsec()));
        Some(Self { file, bytes: it.len(), changed })
    }
}
