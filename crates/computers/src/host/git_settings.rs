//! The person's own Git settings. They often include a hidden file, such as `~/.gitconfig.local`,
//! which holds their name beside their tokens. A command is given a copy without the tokens.

use std::fs::{self, DirBuilder};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use anybot_permissions::hidden::is_secret_path;

use super::git::{MAX_SETTINGS_BYTES, read_small};
use crate::hiding::Hiding;
use crate::places;

/// In the order in which Git reads them.
const FILES: [&str; 2] = [".config/git/config", ".gitconfig"];
const MAX_FILES: usize = 32;

/// All that is taken from a hidden file: what shapes a commit.
const HARMLESS: [&str; 11] = [
    "author.email",
    "author.name",
    "commit.gpgsign",
    "committer.email",
    "committer.name",
    "core.autocrlf",
    "core.excludesfile",
    "init.defaultbranch",
    "user.email",
    "user.name",
    "user.useconfigonly",
];

#[derive(Default)]
pub struct GitSettings {
    /// Every file that Git would read, resolved. Some may be missing.
    pub files: Vec<PathBuf>,
    /// The lists of what Git ignores in all repositories.
    pub ignore_lists: Vec<PathBuf>,
    /// `core.hooksPath`, as it was written.
    pub hooks: Vec<String>,
    includes_hidden: bool,
    /// The copy's files. Each is named by its place here, and the last includes the rest.
    copies: Vec<String>,
}

impl GitSettings {
    pub fn read(hiding: &Hiding) -> Self {
        let mut settings = Self::default();
        let copies = FILES.map(|name| settings.take_in(&hiding.home().join(name), false, hiding));
        let includes = copies.iter().flatten().map(|name| format!("[include]\npath = {name}\n"));
        settings.copies.push(includes.collect());
        settings
    }

    /// Writes the copy into a folder of its own in `scratch`, if one is needed. Returns its main file.
    pub fn copy(&self, scratch: &Path) -> io::Result<Option<PathBuf>> {
        if !self.includes_hidden {
            return Ok(None);
        }
        let mut hasher = DefaultHasher::new();
        self.copies.hash(&mut hasher);
        let folder = scratch.join(format!("git-{:x}", hasher.finish()));
        DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
        let folder = folder.canonicalize()?;
        let mut file = PathBuf::new();
        for (name, text) in self.copies.iter().enumerate() {
            file = folder.join(name.to_string());
            if !fs::exists(&file)? {
                // Another command may be starting at this moment.
                let mut draft = tempfile::NamedTempFile::new_in(&folder)?;
                draft.write_all(text.as_bytes())?;
                draft.persist(&file)?;
            }
        }
        Ok(Some(file))
    }

    /// Returns the name of the file's copy.
    fn take_in(&mut self, file: &Path, is_hidden: bool, hiding: &Hiding) -> Option<usize> {
        if self.files.len() == MAX_FILES {
            return None;
        }
        self.files.push(places::resolve(hiding.home(), file.to_str()?).ok()?);
        let text = read_small(file, MAX_SETTINGS_BYTES)?;
        self.includes_hidden |= is_hidden;
        let (mut copy, mut section) = (String::new(), String::new());
        for line in String::from_utf8_lossy(&text).trim_start_matches('\u{feff}').lines() {
            let (heading, entry) = split_heading(line);
            if let Some(heading) = heading {
                section = heading.trim_matches(['[', ']']).trim().to_ascii_lowercase();
            }
            let (name, value) = entry.split_once('=').unwrap_or((entry, ""));
            let kind = section.split([' ', '\t']).next().unwrap_or_default();
            let key = format!("{kind}.{}", name.trim().to_ascii_lowercase());
            let is_kept = |key: &str| key.split('.').next() == Some(kind);
            if !is_hidden || kind.starts_with("include") || HARMLESS.into_iter().any(is_kept) {
                copy.extend(heading);
            }
            let path = || locate(file, hiding.home(), &unquoted(value));
            match key.as_str() {
                "include.path" | "includeif.path" => {
                    let is_hidden = is_hidden || hides(hiding, &path());
                    let included = self.take_in(&path(), is_hidden, hiding);
                    copy.extend(included.map(|name| format!("path = {name}")));
                    copy.push('\n');
                    continue;
                }
                "core.excludesfile" => self.ignore_lists.push(path()),
                "core.hookspath" => self.hooks.push(unquoted(value)),
                _ => {}
            }
            if !is_hidden || HARMLESS.contains(&key.as_str()) && !entry.ends_with('\\') {
                copy += entry;
            }
            copy.push('\n');
        }
        self.copies.push(copy);
        Some(self.copies.len() - 1)
    }
}

fn hides(hiding: &Hiding, path: &Path) -> bool {
    let real = path.canonicalize().unwrap_or_default();
    [path, &real].iter().any(|path| hiding.hides(path) || is_secret_path(path))
}

fn locate(file: &Path, home: &Path, path: &str) -> PathBuf {
    path.strip_prefix("~/").map_or_else(|| file.with_file_name(path), |rest| home.join(rest))
}

/// An entry may follow its section's heading on the same line.
fn split_heading(line: &str) -> (Option<&str>, &str) {
    let heading = line.trim_start();
    let end = heading.find("\"]").map(|at| at + 1).or(heading.find(']'));
    match end.filter(|_| heading.starts_with('[')) {
        Some(end) => (Some(&heading[..=end]), &heading[end + 1..]),
        None => (None, line),
    }
}

fn unquoted(value: &str) -> String {
    let mut is_quoted = false;
    let before_comment = value.chars().take_while(|letter| {
        is_quoted ^= *letter == '"';
        is_quoted || !"#;".contains(*letter)
    });
    before_comment.collect::<String>().trim().replace('"', "")
}
