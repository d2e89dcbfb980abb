//! Which file a path from the engine means.

use std::path::{Path, PathBuf};

use anybot_permissions::hidden::is_secret_path;

use crate::hiding::Hiding;
use crate::{Fault, exact, places};

pub struct Scope {
    pub home: PathBuf,
    /// Only a sealed computer's walls make it safe to follow a link. Elsewhere the engine sends the
    /// resolved path that was allowed.
    pub follows_links: bool,
    pub hiding: Option<Hiding>,
}

impl Scope {
    pub fn find(&self, path: &str) -> Result<PathBuf, Fault> {
        exact::check_length(Path::new(path))?;
        match self.follows_links {
            true => places::resolve(&self.home, path),
            false if self.hides(Path::new(path)) => Err(Fault::Denied),
            false => Ok(path.into()),
        }
    }

    pub fn hides(&self, path: &Path) -> bool {
        self.hiding.as_ref().is_some_and(|hiding| is_secret_path(path) || hiding.hides(path))
    }
}
