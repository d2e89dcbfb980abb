//! What a sandbox sees. This one value becomes bubblewrap's arguments on Linux and the sandbox
//! profile on macOS.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::environment::Environment;
use crate::wire::Walls;

/// A path comes before those inside it, which override it.
pub type Places = BTreeMap<PathBuf, Access>;

#[derive(Debug)]
pub struct Layout {
    pub program: PathBuf,
    /// Where relative paths start.
    pub home: PathBuf,
    pub walls: Walls,
    /// Within walls, nothing else exists.
    pub places: Places,
    pub environment: Environment,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Access {
    Read,
    /// Its contents can change. It cannot itself be moved or removed.
    Write,
    /// Read-only, although what holds it is writable.
    Guarded,
    /// Missing, and not to be made, although what holds it is writable.
    Absent,
    /// A symlink by which programs know a place that is shown under its resolved name.
    Link(PathBuf),
    /// A folder that can be listed, and holds only the places that are named inside it.
    Listed,
    HiddenFolder,
    HiddenFile,
    /// Cannot be opened. Git would take a place that merely looks empty for a change to commit.
    Barred,
}

impl Access {
    pub fn shows(&self) -> bool {
        matches!(self, Self::Read | Self::Write | Self::Guarded)
    }

    pub fn hiding(path: &Path) -> Self {
        if path.is_dir() { Self::HiddenFolder } else { Self::HiddenFile }
    }
}

pub fn access<'a>(places: &'a Places, path: &Path) -> Option<&'a Access> {
    path.ancestors().find_map(|ancestor| places.get(ancestor))
}

/// Shows `real`, also by the name `path`.
pub fn show(places: &mut Places, path: PathBuf, real: PathBuf, access: Access) {
    places.insert(path, Access::Link(real.clone()));
    places.insert(real, access);
}

/// Every mount costs time, and masking what is not shown would make it appear.
pub fn needed(wanted: Places) -> Places {
    let mut places = Places::new();
    for (path, wish) in wanted {
        let outer = access(&places, &path);
        let needed = match (outer, &wish) {
            (Some(Access::Link(_) | Access::Barred), _) => false,
            (Some(Access::Guarded), Access::Write) => false,
            (_, Access::Write | Access::Listed) => true,
            (_, Access::Guarded | Access::Absent) => outer == Some(&Access::Write),
            (_, Access::Read | Access::Link(_)) => !outer.is_some_and(Access::shows),
            (_, Access::HiddenFolder | Access::HiddenFile | Access::Barred) => {
                outer.is_some_and(Access::shows)
            }
        };
        if needed {
            places.insert(path, wish);
        }
    }
    places
}
