//! Where paths on this machine really lead.

use std::path::{Component, Path, PathBuf};

use crate::Fault;

const MAX_LINKS: usize = 40;

/// `path` made absolute, with every link followed. Its end need not exist, and a link may dangle.
pub fn resolve(home: &Path, path: &str) -> Result<PathBuf, Fault> {
    follow(PathBuf::from("/"), &locate(home, path), &mut Vec::new())
}

/// Where an absolute path leads, and the folders that hold the links on the way.
pub(crate) fn trace(path: &Path) -> (PathBuf, Vec<PathBuf>) {
    let mut links = Vec::new();
    (follow(PathBuf::from("/"), path, &mut links).unwrap_or_else(|_| path.to_owned()), links)
}

/// Relative paths and `~` start at `home`.
pub(crate) fn locate(home: &Path, path: &str) -> PathBuf {
    match path {
        "~" => home.to_owned(),
        _ => home.join(path.strip_prefix("~/").unwrap_or(path)),
    }
}

/// Nothing, if the folder cannot be listed.
pub(crate) fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

fn follow(mut place: PathBuf, path: &Path, links: &mut Vec<PathBuf>) -> Result<PathBuf, Fault> {
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = place.pop(),
            name => {
                place.push(name);
                let Ok(target) = place.read_link() else { continue };
                if links.len() >= MAX_LINKS {
                    return Err(std::io::Error::from(rustix::io::Errno::LOOP).into());
                }
                place.pop();
                links.push(place.clone());
                place = follow(place, &target, links)?;
            }
        }
    }
    Ok(place)
}
