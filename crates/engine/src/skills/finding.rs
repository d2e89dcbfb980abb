//! Finds the skills in a folder that somebody else may have filled, and reads them.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anybot_computers::Folder;
use anybot_permissions::hidden::is_secret_path;
use anybot_protocol::Problem;
use anybot_skills::{Bundle, File, MANIFEST, MOST_BYTES, MOST_FILES, too_large};

use super::MOST_FOR_A_BOT;
use super::git::Checkout;
use crate::Result;

const MOST_FOLDERS: usize = 20_000;
/// What tools leave in a folder, and is no part of a skill.
const LITTER: [&str; 6] = [".git", ".venv", ".DS_Store", "__MACOSX", "__pycache__", "node_modules"];

pub(super) enum Place {
    Folder(PathBuf),
    Checkout(Checkout),
}

/// Its paths are resolved.
pub(super) struct Search {
    pub start: PathBuf,
    /// Their folders, shallowest first.
    pub skills: Vec<PathBuf>,
    pub flaws: Vec<Problem>,
    /// A link may lead anywhere in a repository, but on this computer only within its own skill.
    repository: Option<PathBuf>,
    bots: PathBuf,
}

impl Place {
    /// `bots` holds the bots' folders.
    pub fn search(&self, bots: &Path) -> Result<Search> {
        let (given, repository) = match self {
            Self::Folder(path) => (path.clone(), None),
            Self::Checkout(it) => (it.top.join(&it.folder), Some(it.top.clone())),
        };
        let bots = bots.canonicalize()?;
        let mut search =
            Search { start: PathBuf::new(), skills: vec![], flaws: vec![], repository, bots };
        search.start = given.canonicalize().map_err(|error| search.unreadable(&given, error))?;
        if search.start.file_name().is_some_and(is_manifest) && search.start.is_file() {
            search.start.pop();
        }
        if search.repository.as_ref().is_some_and(|top| !search.start.starts_with(top)) {
            return Err(Problem::SkillLinkOutside { file: search.label(&given) });
        }
        search.find(vec![search.start.clone()])?;
        // A collection may have an index under the same name, which must not hide its skills.
        if search.skills.first() == Some(&search.start)
            && let Err(problem) = search.read(&search.start)
        {
            (search.skills, search.flaws) = (Vec::new(), vec![problem]);
            let inside = entries(&search.start)?;
            let folders = inside.iter().filter_map(|path| search.descend(path)).collect();
            search.find(folders)?;
        }
        Ok(search)
    }
}

impl Search {
    fn find(&mut self, folders: Vec<PathBuf>) -> Result<()> {
        let (mut folders, mut seen) = (VecDeque::from(folders), 0);
        while let Some(folder) = folders.pop_front() {
            match entries(&folder) {
                Ok(paths) if has_manifest(&paths) => self.skills.push(folder),
                Ok(paths) => folders.extend(paths.iter().filter_map(|path| self.descend(path))),
                Err(error) => self.flaws.push(self.unreadable(&folder, error)),
            }
            seen += 1;
            if self.skills.len() > MOST_FOR_A_BOT || seen + folders.len() > MOST_FOLDERS {
                let (skills, folders) = (MOST_FOR_A_BOT as u64, MOST_FOLDERS as u64);
                let source = self.label(&self.start);
                return Err(Problem::TooMuchToSearch { source, skills, folders });
            }
        }
        Ok(())
    }

    /// The folder to look in next, if `path` gives one. What a link leads to within the search is
    /// reached without it.
    fn descend(&mut self, path: &Path) -> Option<PathBuf> {
        if !path.is_symlink() {
            return path.is_dir().then(|| path.to_owned());
        }
        let real = path.canonicalize().ok()?;
        if real.starts_with(&self.start) || !entries(&real).is_ok_and(|it| has_manifest(&it)) {
            return None;
        }
        if self.repository.as_ref().is_some_and(|top| real.starts_with(top)) {
            return Some(real);
        }
        self.flaws.push(Problem::SkillLinkOutside { file: self.label(path) });
        None
    }

    /// Also returns a problem for each file that was left out as a secret.
    pub fn read(&self, skill: &Path) -> Result<(Bundle, Vec<Problem>)> {
        let boundary = self.repository.as_deref().unwrap_or(skill);
        // A bot could swap a file for a link after it has been checked, and `Folder` follows none.
        let anchor = if skill.starts_with(&self.bots) { &self.bots } else { boundary };
        let (mut files, mut left_out, mut bytes, mut seen) = (Vec::new(), Vec::new(), 0, 0);
        let mut waiting = vec![skill.to_owned()];
        while let Some(path) = waiting.pop() {
            let unreadable = |error| self.unreadable(&path, error);
            let real = path.canonicalize().map_err(unreadable)?;
            let (Ok(inside), Ok(name)) = (real.strip_prefix(boundary), path.strip_prefix(skill))
            else {
                return Err(Problem::SkillLinkOutside { file: self.label(&path) });
            };
            if real.is_dir() {
                // A link to a folder above it would never end.
                if !path.ancestors().skip(1).any(|it| it.canonicalize().is_ok_and(|it| it == real))
                {
                    waiting.extend(entries(&path).map_err(unreadable)?);
                }
            } else if [inside, name].into_iter().any(holds_secret) {
                left_out.push(Problem::SkillSecretLeftOut { file: self.label(&path) });
            } else if real.is_file() {
                let file =
                    read_file(anchor, &real, name, MOST_BYTES - bytes).map_err(unreadable)?;
                bytes += file.bytes.len();
                files.push(file);
            }
            seen += 1;
            if bytes > MOST_BYTES || files.len() > MOST_FILES || seen > 2 * MOST_FILES {
                return Err(too_large(&self.label(skill)));
            }
        }
        Ok((Bundle::new(&self.label(skill), files)?, left_out))
    }

    /// A path as the person knows it: in a repository, from that one's name on.
    pub fn label(&self, path: &Path) -> String {
        let above = self.repository.as_deref().and_then(Path::parent);
        let known = above.and_then(|above| path.strip_prefix(above).ok()).unwrap_or(path);
        known.to_string_lossy().into_owned()
    }

    fn unreadable(&self, path: &Path, error: io::Error) -> Problem {
        Problem::SkillUnreadable { file: self.label(path), detail: error.to_string() }
    }
}

/// Reads one byte more than `room` at most.
fn read_file(anchor: &Path, real: &Path, name: &Path, room: usize) -> io::Result<File> {
    let file = Folder::new(anchor.to_owned()).open(&real.to_string_lossy())?;
    let (executable, mut bytes) = (file.metadata()?.permissions().mode() & 0o100 != 0, Vec::new());
    file.take(room as u64 + 1).read_to_end(&mut bytes)?;
    Ok(File { path: name.to_string_lossy().into_owned(), executable, bytes })
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| !LITTER.iter().any(|name| path.ends_with(name)));
    paths.sort();
    Ok(paths)
}

fn has_manifest(paths: &[PathBuf]) -> bool {
    paths.iter().filter_map(|path| path.file_name()).any(is_manifest)
}

fn is_manifest(name: &OsStr) -> bool {
    name.eq_ignore_ascii_case(MANIFEST)
}

/// Stricter than the gate, since a skill's files go to other people in a template.
fn holds_secret(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
    let is_named_for_keys = matches!(stem, "credentials" | "secrets" | "token")
        || ["client_secret", "service-account", "service_account"]
            .iter()
            .any(|it| stem.starts_with(it));
    let holds_logins = match ending {
        "" | "ini" | "json" | "pickle" | "toml" | "txt" | "yaml" | "yml" => is_named_for_keys,
        "envrc" | "git-credentials" | "netrc" | "npmrc" | "pgpass" | "pypirc" => true,
        "env" | "p12" | "pfx" => true,
        _ => false,
    };
    holds_logins || is_secret_path(path)
}
