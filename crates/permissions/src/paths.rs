//! Which paths are hidden or protected, both as they were written and where they lead.

use std::path::{Component, Path, PathBuf};

use crate::hidden::{
    is_hidden_in_home, is_protected, is_pseudo, is_secret_name, is_secret_path, is_within,
    program_files,
};
use crate::{Places, Refusal};

impl Places {
    /// Where `path` really is. One that was not found out is treated as hidden.
    pub(crate) fn real(&self, path: &str) -> Result<&Path, Refusal> {
        self.resolved.get(path).map(PathBuf::as_path).ok_or_else(|| hidden(path))
    }

    /// Whether `folder` is the home folder, or holds it.
    pub(crate) fn holds_home(&self, folder: &Path) -> bool {
        is_within(folder, &self.home)
    }

    /// Whether the path passes `test` as it was written, or where it leads.
    pub(crate) fn either(&self, path: &str, test: impl Fn(&Path) -> bool) -> bool {
        test(&self.as_written(path)) || self.resolved.get(path).is_some_and(|real| test(real))
    }

    pub(crate) fn readable_file(&self, path: &str) -> Result<&Path, Refusal> {
        if self.either(path, |place| self.hides(place) || is_secret_path(place) || is_pseudo(place))
        {
            return Err(hidden(path));
        }
        self.real(path)
    }

    pub(crate) fn writable_file(&self, path: &str) -> Result<&Path, Refusal> {
        self.check_unprotected(path, path)?;
        let file = self.readable_file(path)?;
        if self.holds_home(file) { Err(Refusal::WholeHome) } else { Ok(file) }
    }

    pub(crate) fn writable_folder(&self, path: &str) -> Result<&Path, Refusal> {
        self.check_output(path, path)?;
        self.readable_file(path)
    }

    /// For a path in a command, which is `shown` in a refusal. `.git` itself may be named.
    pub(crate) fn check_named(&self, path: &str, shown: &str) -> Result<(), Refusal> {
        let is_in_git =
            |place: &Path| place.ancestors().skip(1).any(|above| above.ends_with(".git"));
        if self.either(path, |place| self.hides(place) || is_in_git(place)) {
            Err(hidden(shown))
        } else {
            Ok(())
        }
    }

    /// For a path that a command is to change.
    pub(crate) fn check_output(&self, path: &str, shown: &str) -> Result<(), Refusal> {
        if self.either(path, is_pseudo) {
            return Err(Refusal::Protected { path: shown.to_owned() });
        }
        self.check_unprotected(path, shown)
    }

    fn check_unprotected(&self, path: &str, shown: &str) -> Result<(), Refusal> {
        let is_installed = |place: &Path| {
            let mut files = self.installation.iter().flat_map(|program| program_files(program));
            files.any(|file| is_within(&file, place))
        };
        if self.either(path, |place| self.hides(place)) {
            Err(hidden(shown))
        } else if self.either(path, |place| is_protected(&self.home, place) || is_installed(place))
        {
            Err(Refusal::Protected { path: shown.to_owned() })
        } else {
            Ok(())
        }
    }

    fn hides(&self, place: &Path) -> bool {
        place.file_name().is_some_and(is_secret_name)
            || is_hidden_in_home(&self.home, place)
            || self.own.iter().any(|own| is_within(own, place))
    }

    /// Made absolute without following any link.
    fn as_written(&self, path: &str) -> PathBuf {
        let mut place = self.home.clone();
        let in_home = path.strip_prefix("~/").map(|rest| rest.trim_start_matches('/'));
        for step in Path::new(if path == "~" { "" } else { in_home.unwrap_or(path) }).components() {
            match step {
                Component::CurDir => {}
                Component::ParentDir => _ = place.pop(),
                step => place.push(step),
            }
        }
        place
    }
}

pub(crate) fn hidden(path: &str) -> Refusal {
    Refusal::Hidden { path: path.to_owned() }
}
