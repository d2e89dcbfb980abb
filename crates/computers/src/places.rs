//! Where paths on this machine really lead.

use std::path::{Component, Path, PathBuf};

use crate::Fault;

const MAX_LINKS: usize = 40;

/// `path` made absolute, with every link followed. Its end need not exist, and a link may dangle.
pub fn resolve(home: &Path, path: &str) -> Result<PathBuf, Fault> {
    let mut links = 0;
    follow(PathBuf::from("/"), &locate(home, path), &mut links)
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

fn follow(mut place: PathBuf, path: &Path, links: &mut usize) -> Result<PathBuf, Fault> {
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = place.pop(),
            name => {
                place.push(name);
                let Ok(target) = place.read_link() else { continue };
                *links += 1;
                if *links > MAX_LINKS {
                    return Err(std::io::Error::from(rustix::io::Errno::LOOP).into());
                }
                place.pop();
                place = follow(place, &target, links)?;
            }
        }
    }
    Ok(place)
}
