//! Walks the far side's folders, many at a time. It follows no link, and never enters what is
//! ignored or hidden.

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};

use anybot_permissions::hidden::{is_hidden_in_home, is_pseudo, is_secret_path};
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{MAX_BATCH_BYTES, bytes};
use crate::remote::files::{nonsense, split_paths};
use crate::remote::notes::Piece;
use crate::remote::script::Script;
use crate::remote::session::Session;
use crate::{Error, Fault};

const MAX_FOLDERS_AT_ONCE: usize = 400;
/// Of all names and ignore rules in one search.
const MAX_LISTED_BYTES: usize = 64 << 20;

pub struct Entry {
    pub path: PathBuf,
    pub is_regular: bool,
}

pub struct Walk<'a> {
    home: &'a Path,
    /// Set if the walk is of one file.
    only: Option<Entry>,
    waiting: VecDeque<PathBuf>,
    rules: HashMap<PathBuf, Gitignore>,
    listed_bytes: usize,
}

/// The data after each note of an answer, with the note's name and words.
type Sections = Vec<(String, String, Vec<u8>)>;

impl<'a> Walk<'a> {
    pub async fn start(
        session: &mut Session,
        home: &'a Path,
        root: &Path,
        is_folder: bool,
    ) -> Result<Self, Error> {
        let (waiting, rules) = Default::default();
        let mut walk = Self { home, only: None, waiting, rules, listed_bytes: 0 };
        if walk.is_hidden(root) {
            return Err(Fault::Denied.into());
        }
        if is_folder {
            let above: Vec<_> = root.ancestors().skip(1).map(Path::to_owned).collect();
            walk.ask(session, &above, &["rules"]).await?;
            walk.waiting.push_back(root.to_owned());
        } else {
            walk.only = Some(Entry { path: root.to_owned(), is_regular: true });
        }
        Ok(walk)
    }

    /// More of what is not a folder, in order, or `None` at the end.
    pub async fn next(
        &mut self,
        session: &mut Session,
        unreadable: &mut usize,
    ) -> Result<Option<Vec<Entry>>, Error> {
        let (mut folders, mut size) = (Vec::new(), 0);
        while size < MAX_BATCH_BYTES
            && folders.len() < MAX_FOLDERS_AT_ONCE
            && let Some(folder) = self.waiting.pop_front()
        {
            size += bytes(&folder).len();
            folders.push(folder);
        }
        if folders.is_empty() {
            return Ok(self.only.take().map(|entry| vec![entry]));
        }

        let mut entries = Vec::new();
        for (name, _, data) in self.ask(session, &folders, &["rules", "list"]).await? {
            *unreadable += usize::from(name == "unreadable");
            let is_folder = name == "folders";
            let mut paths = split_paths(&data);
            paths.retain(|path| !self.is_hidden(path) && !self.is_ignored(path, is_folder));
            if is_folder {
                paths.sort();
                self.waiting.extend(paths);
            } else {
                let is_regular = name == "files";
                entries.extend(paths.into_iter().map(|path| Entry { path, is_regular }));
            }
        }
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Some(entries))
    }

    /// Calls functions of the script on `folders`. Keeps the ignore rules, and returns the rest.
    async fn ask(
        &mut self,
        session: &mut Session,
        folders: &[PathBuf],
        functions: &[&'static str],
    ) -> Result<Sections, Error> {
        let mut order = Script::default();
        for function in functions {
            order.call(function, folders.iter().map(|folder| bytes(folder)));
        }
        session.send(&order.line()).await;

        let mut sections = Sections::new();
        while let Some(piece) = session.next_of_answer().await? {
            match (piece, sections.last_mut()) {
                (Piece::Note(name, words), _) => {
                    self.listed_bytes += size_of::<(String, String, Vec<u8>)>() + words.len();
                    sections.push((name, words, Vec::new()));
                }
                (Piece::Data(data), Some((.., kept))) => {
                    self.listed_bytes += data.len();
                    kept.extend_from_slice(&data);
                }
                (Piece::Data(_), None) => {}
            }
            if self.listed_bytes > MAX_LISTED_BYTES {
                return Err(
                    Fault::Other("it holds too many files; name a smaller folder".into()).into()
                );
            }
        }

        let mut builders = HashMap::new();
        for (_, index, text) in sections.extract_if(.., |(name, ..)| name == "rules") {
            let folder = index.parse().ok().and_then(|index: usize| folders.get(index));
            let folder = folder.ok_or_else(nonsense)?;
            let builder = builders.entry(folder).or_insert_with(|| GitignoreBuilder::new(folder));
            // Git, too, passes over a rule that it cannot read.
            for rule in String::from_utf8_lossy(&text).trim_start_matches('\u{feff}').lines() {
                let _ = builder.add_line(None, rule);
            }
        }
        let built = builders.into_iter().map(|(folder, rules)| (folder.clone(), rules.build()));
        self.rules.extend(built.filter_map(|(folder, rules)| Some((folder, rules.ok()?))));
        Ok(sections)
    }

    fn is_hidden(&self, path: &Path) -> bool {
        is_secret_path(path) || is_hidden_in_home(self.home, path) || is_pseudo(path)
    }

    /// The nearest folder with a rule on it decides.
    fn is_ignored(&self, path: &Path, is_folder: bool) -> bool {
        (path.ancestors().skip(1).filter_map(|folder| self.rules.get(folder)))
            .map(|rules| rules.matched(path, is_folder))
            .find(|verdict| !verdict.is_none())
            .is_some_and(|verdict| verdict.is_ignore())
    }
}
