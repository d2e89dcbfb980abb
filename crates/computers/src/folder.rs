//! The engine's own way into a bot's folder, for attachments and previews.
//!
//! The bot can swap anything in there for a symlink at any moment. So each name is opened from its
//! parent's descriptor, and no link is ever followed.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Component, Path, PathBuf};

use rustix::fs::{AtFlags, Mode, OFlags, mkdirat, openat, unlinkat};
use rustix::io::Errno;

const READ: OFlags = OFlags::RDONLY.union(OFlags::NOFOLLOW).union(OFlags::CLOEXEC);
const MOST_NAMESAKES: u32 = 10_000;

pub struct Folder(PathBuf);

/// Removed again when dropped, unless it is kept.
pub struct NewFile {
    pub file: File,
    parent: OwnedFd,
    name: Option<String>,
}

impl Folder {
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// `path` as a bot would write it: relative, from `~`, or absolute. `None` if it leads outside.
    pub fn relative(&self, path: &str) -> Option<PathBuf> {
        let path = Path::new(path);
        let roots = [PathBuf::from("~"), self.0.clone(), self.0.canonicalize().ok()?];
        let inside = roots.iter().find_map(|root| path.strip_prefix(root).ok()).unwrap_or(path);
        let mut relative = PathBuf::new();
        for component in inside.components() {
            match component {
                Component::Normal(name) => relative.push(name),
                Component::CurDir => {}
                Component::ParentDir if relative.pop() => {}
                _ => return None,
            }
        }
        Some(relative)
    }

    /// Opens a regular file to read.
    pub fn open(&self, path: &str) -> io::Result<File> {
        let relative = self.relative(path).ok_or(io::ErrorKind::NotFound)?;
        // Without NONBLOCK, a named pipe would hold this call for ever.
        let descend =
            |parent, name: &OsStr| openat(parent, name, READ | OFlags::NONBLOCK, Mode::empty());
        let file = File::from(relative.iter().try_fold(self.root()?, descend)?);
        if file.metadata()?.is_file() { Ok(file) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    /// Creates `name` in the subfolder `inside`, numbered if the name is taken.
    pub fn create(&self, inside: &str, name: &str) -> io::Result<NewFile> {
        let root = self.root()?;
        match mkdirat(&root, inside, Mode::from_raw_mode(0o755)) {
            Ok(()) | Err(Errno::EXIST) => {}
            Err(error) => return Err(error.into()),
        }
        let parent = openat(root, inside, READ | OFlags::DIRECTORY, Mode::empty())?;
        let (stem, extension) =
            name.split_at(name.rfind('.').filter(|&dot| dot > 0).unwrap_or(name.len()));
        let numbered = (2..MOST_NAMESAKES).map(|number| format!("{stem} ({number}){extension}"));
        for name in [name.to_owned()].into_iter().chain(numbered) {
            let flags = OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
            match openat(&parent, &name, flags, Mode::from_raw_mode(0o644)) {
                Ok(file) => return Ok(NewFile { file: file.into(), parent, name: Some(name) }),
                Err(Errno::EXIST) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    /// The folder itself is out of the bot's reach, and the person may have made it a link.
    fn root(&self) -> io::Result<OwnedFd> {
        std::fs::create_dir_all(&self.0)?;
        Ok(File::open(&self.0)?.into())
    }
}

impl NewFile {
    /// Returns the name that it got.
    pub fn keep(mut self) -> io::Result<String> {
        self.file.sync_all()?;
        rustix::fs::fsync(&self.parent)?;
        Ok(self.name.take().unwrap_or_default())
    }
}

impl Drop for NewFile {
    fn drop(&mut self) {
        if let Some(name) = &self.name {
            let _ = unlinkat(&self.parent, name, AtFlags::empty());
        }
    }
}
