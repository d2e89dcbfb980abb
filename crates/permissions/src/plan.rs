//! An action that changes something, described for grants and modes to judge.

use std::path::{Path, PathBuf};

use crate::shell::Part;
use crate::{Places, Reach};

pub struct Plan<'a> {
    pub reach: Reach,
    /// All that grants must cover, for it to run on grants alone.
    pub demands: Vec<Demand<'a>>,
    /// False if there is more to it than its demands say.
    pub is_grantable: bool,
    /// The commands in it that do more than read. A grant that restricts one restricts the whole.
    pub calls: Vec<Call<'a>>,
    /// False if its text does not show what it runs.
    pub is_clear: bool,
    /// Some of it was not followed.
    pub is_too_large: bool,
    pub deletes: bool,
    pub only_handles_files: bool,
}

pub enum Demand<'a> {
    /// To change `path`. "Always allow" would grant `folder`.
    Files { path: PathBuf, folder: Option<PathBuf> },
    /// To run `part` on `place`, or with none, to run it without changing any folder.
    Command { part: &'a Part, prefix: Vec<String>, place: Option<PathBuf> },
}

pub struct Call<'a> {
    pub part: &'a Part,
    /// Where it runs, and what it may change.
    pub places: Vec<PathBuf>,
}

impl Plan<'_> {
    pub fn to_write(file: &Path, places: &Places) -> Self {
        Self {
            reach: Reach::Write(file.to_owned()),
            demands: vec![Demand::files(file, file.parent(), places)],
            is_grantable: true,
            calls: Vec::new(),
            is_clear: true,
            is_too_large: false,
            deletes: false,
            only_handles_files: true,
        }
    }
}

impl Demand<'_> {
    pub fn files(path: &Path, folder: Option<&Path>, places: &Places) -> Self {
        let folder = folder.filter(|folder| !places.holds_home(folder));
        Self::Files { path: path.to_owned(), folder: folder.map(Path::to_owned) }
    }
}
