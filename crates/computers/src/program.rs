//! The engine's own program, whose file may be replaced while it runs.

use std::fs::{File, Permissions};
use std::io::{self, Seek};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use parking_lot::Mutex;

use crate::Site;
use crate::sandbox::scratch_folder;

#[derive(Debug, Clone)]
pub struct RunningProgram(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    /// Held open, so that it can still be read once it has lost its name.
    file: Option<File>,
    copy: Mutex<Option<PathBuf>>,
    exposed: AtomicBool,
}

impl RunningProgram {
    pub fn open(path: &Path) -> Self {
        Self(Arc::new(Shared { file: File::open(path).ok(), ..Shared::default() }))
    }

    /// Notes that a command may change the folder around the installed program. Its guard is a
    /// mount, which Linux drops when the file is replaced from outside.
    pub fn expose(&self) {
        self.0.exposed.store(true, SeqCst);
    }

    /// Whether that has been noted since the last call.
    pub fn take_exposure(&self) -> bool {
        self.0.exposed.swap(false, SeqCst)
    }
}

impl Site {
    /// What helpers are started from: the engine's own build, whatever is installed by now.
    pub fn helper_program(&self) -> PathBuf {
        self.own_build().unwrap_or_else(|error| {
            tracing::warn!(%error, "cannot keep a copy of the running program");
            // A missing path fails to start, where the installed one could be anything.
            self.scratch.join("anybot")
        })
    }

    fn own_build(&self) -> io::Result<PathBuf> {
        let Some(mut file) = self.running.0.file.as_ref() else { return Ok(self.program.clone()) };
        let own = file.metadata()?;
        let is_own = |path: &PathBuf| {
            path.metadata().is_ok_and(|it| (it.dev(), it.ino()) == (own.dev(), own.ino()))
        };
        if let Some(installed) = self.program.canonicalize().ok().filter(is_own) {
            return Ok(installed);
        }
        // A file without a name cannot be mounted in a sandbox.
        let mut copy = self.running.0.copy.lock();
        if let Some(path) = &*copy {
            return Ok(path.clone());
        }
        let folder = scratch_folder(self, "program-")?;
        let mut new = File::create_new(folder.path().join("anybot"))?;
        file.rewind()?;
        io::copy(&mut file, &mut new)?;
        new.set_permissions(Permissions::from_mode(0o500))?;
        drop(new);
        Ok(copy.insert(folder.keep().join("anybot")).clone())
    }
}
