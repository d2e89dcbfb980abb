//! Several renames as one. They are written down first, so that a crash leaves them to be finished.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anybot_platform::create_private_folder;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::{Result, about};

#[derive(Default, Serialize, Deserialize)]
pub struct Moves(Vec<(PathBuf, PathBuf)>);

impl Moves {
    /// Says whether there is anything at `from`.
    pub fn add(&mut self, from: PathBuf, to: PathBuf) -> bool {
        let is_there = exists(&from);
        self.0.extend(is_there.then_some((from, to)));
        is_there
    }

    /// If one fails, those before it are taken back.
    pub fn make(&self, journal: &Path) -> Result<()> {
        let mut draft = NamedTempFile::new_in(folder_of(journal))?;
        draft.write_all(&serde_json::to_vec(self).map_err(io::Error::from)?)?;
        draft.as_file().sync_all()?;
        draft.persist(journal).map_err(about(journal))?;
        File::open(folder_of(journal))?.sync_all()?;
        for (done, (from, to)) in self.0.iter().enumerate() {
            if let Err(error) = rename(from, to) {
                self.0[..done].iter().rev().try_for_each(|(from, to)| rename(to, from))?;
                return self.close(journal).and(Err(error));
            }
        }
        self.close(journal)
    }

    /// Costs one failed `open` if there is nothing to finish.
    pub fn finish(journal: &Path) -> Result<()> {
        let moves: Self = match fs::read(journal) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            read => serde_json::from_slice(&read?).map_err(about(journal))?,
        };
        for (from, to) in &moves.0 {
            if exists(from) && !exists(to) {
                rename(from, to)?;
            }
        }
        moves.close(journal)
    }

    fn close(&self, journal: &Path) -> Result<()> {
        let paths = self.0.iter().flat_map(|(from, to)| [from, to]);
        for folder in BTreeSet::from_iter(paths.map(|path| folder_of(path))) {
            File::open(folder).ok().map(|folder| folder.sync_all()).transpose()?;
        }
        fs::remove_file(journal)?;
        Ok(File::open(folder_of(journal))?.sync_all()?)
    }
}

fn rename(from: &Path, to: &Path) -> Result<()> {
    if exists(to) {
        return Err(about(to)(io::ErrorKind::AlreadyExists));
    }
    create_private_folder(folder_of(to)).and_then(|()| fs::rename(from, to)).map_err(about(from))
}

fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sets `live` aside, and puts `new` in its place.
    fn swap(root: &Path) -> Moves {
        let mut moves = Moves::default();
        for (from, to) in [("live", "aside/live"), ("new", "live")] {
            fs::write(root.join(from), from).unwrap();
            moves.add(root.join(from), root.join(to));
        }
        moves
    }

    #[test]
    fn a_crash_after_any_move_is_finished() {
        for done in 0..=2 {
            let root = tempfile::tempdir().unwrap();
            let (moves, journal) = (swap(root.path()), root.path().join("journal"));
            fs::write(&journal, serde_json::to_vec(&moves).unwrap()).unwrap();
            moves.0[..done].iter().for_each(|(from, to)| rename(from, to).unwrap());
            Moves::finish(&journal).unwrap();
            let read = |name| fs::read_to_string(root.path().join(name)).unwrap();
            assert_eq!([read("live"), read("aside/live")], ["new", "live"]);
            assert!(!journal.exists());
        }
    }

    #[test]
    fn a_move_that_fails_takes_the_others_back() {
        let root = tempfile::tempdir().unwrap();
        let (moves, journal) = (swap(root.path()), root.path().join("journal"));
        fs::remove_file(root.path().join("new")).unwrap();
        assert!(moves.make(&journal).is_err());
        assert_eq!(fs::read_to_string(root.path().join("live")).unwrap(), "live");
        assert!(!journal.exists());
    }
}
