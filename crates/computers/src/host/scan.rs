//! A capped look through the folders that a command works in, nearest files first.

use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use anybot_permissions::hidden::{is_protected, is_secret_name};

use super::git::{self, read_small};
use crate::hiding::Hiding;

const MAX_ENTRIES_IN_ONE: usize = 20_000;
const MAX_ENTRIES_IN_ALL: usize = 100_000;
const MAX_SECRETS: usize = 256;
const MAX_CERTIFICATE_BYTES: u64 = 1 << 20;

/// Large, and full of sample keys that are not the person's.
const PACKAGE_FOLDERS: [&str; 3] = ["__pycache__", "node_modules", "site-packages"];

#[derive(Default)]
pub struct Found {
    /// Resolved paths of regular files.
    pub secrets: BTreeSet<PathBuf>,
    /// Each one's `.git`.
    pub repositories: BTreeSet<PathBuf>,
    pub start_up_files: BTreeSet<PathBuf>,
}

/// Covers `paths`, which may be files or missing, and then the repositories that they lie in.
pub fn run(paths: &[&PathBuf], hiding: &Hiding) -> Found {
    let mut found = Found::default();
    found.repositories.extend(paths.iter().filter_map(|path| git::enclosing(path)));
    let around: Vec<_> =
        found.repositories.iter().filter_map(|it| Some(it.parent()?.to_owned())).collect();

    let mut left = MAX_ENTRIES_IN_ALL;
    let mut walked = BTreeSet::new();
    let mut paths: Vec<_> =
        paths.iter().copied().chain(&around).flat_map(|path| path.canonicalize()).collect();
    // A command starts in the home folder unless told otherwise, and that could use up every cap.
    paths.sort_by_key(|path| hiding.home().starts_with(path));
    for path in paths {
        if path.is_dir() {
            left -= found.walk(&path, left.min(MAX_ENTRIES_IN_ONE), hiding, &walked);
            walked.insert(path);
        } else if path.file_name().is_some_and(is_secret_name) {
            found.add_secret(&path);
        }
    }
    found
}

impl Found {
    /// Returns how many entries it looked at. The folders in `walked` have had their turn.
    fn walk(
        &mut self,
        root: &Path,
        most: usize,
        hiding: &Hiding,
        walked: &BTreeSet<PathBuf>,
    ) -> usize {
        let mut seen = 0;
        let mut folders = VecDeque::from([root.to_owned()]);
        while let Some(folder) = folders.pop_front() {
            if walked.contains(&folder) || hiding.hides(&folder) {
                continue;
            }
            for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
                if seen == most {
                    return seen;
                }
                seen += 1;
                let (name, Ok(kind)) = (entry.file_name(), entry.file_type()) else { continue };
                if name == ".git" {
                    self.repositories.insert(entry.path());
                } else if kind.is_dir() {
                    folders.extend(
                        (!PACKAGE_FOLDERS.iter().any(|it| name == *it)).then(|| entry.path()),
                    );
                } else if is_secret_name(&name) {
                    self.add_secret(&entry.path());
                } else if name.as_encoded_bytes().starts_with(b".")
                    && is_protected(hiding.home(), &entry.path())
                {
                    self.start_up_files.extend(entry.path().canonicalize());
                }
            }
        }
        seen
    }

    fn add_secret(&mut self, path: &Path) {
        if self.secrets.len() < MAX_SECRETS
            && let Ok(real) = path.canonicalize()
            && real.is_file()
            && !is_certificate(&real)
        {
            self.secrets.insert(real);
        }
    }
}

fn is_certificate(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pem"))
        && read_small(path, MAX_CERTIFICATE_BYTES).is_some_and(|content| {
            let content = String::from_utf8_lossy(&content);
            content.contains("-----BEGIN CERTIFICATE-----") && !content.contains("PRIVATE KEY")
        })
}
