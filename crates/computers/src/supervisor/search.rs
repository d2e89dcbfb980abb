//! Finds files by name, and lines by a regular expression.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use anybot_documents::is_named_as_document;
use grep_matcher::Matcher;
use grep_regex::RegexMatcher;
use grep_searcher::{BinaryDetection, Searcher, SearcherBuilder, sinks};
use ignore::{Walk, WalkBuilder};

use super::files;
use super::scope::Scope;
use crate::matching::{around, glob, matcher};
use crate::{Fault, Found, MAX_SEARCH_LINES, Search, SearchEnd, exact};

const MAX_LINE_BYTES: usize = 32 << 20;
const MAX_RESULT_BYTES: usize = 4 << 20;

/// The home folder is also the workspace, and these would bury the bot's own files.
const PACKAGE_FOLDERS: [&str; 4] = [".cache", ".cargo", ".local", ".npm"];

pub fn run(
    scope: &Arc<Scope>,
    search: &Search,
    give_up: &dyn Fn() -> bool,
) -> Result<Found, Fault> {
    let root = scope.find(&search.path)?;
    let metadata = root.symlink_metadata()?;
    if !metadata.is_dir() {
        files::require_regular(&metadata)?;
    }
    exact::open(&root, exact::HANDLE)?;
    let matcher = search.pattern.as_deref().map(matcher).transpose()?;
    let glob = glob(&root, search.glob.as_deref())?;
    let mut searcher = SearcherBuilder::new()
        .binary_detection(BinaryDetection::quit(0))
        .heap_limit(Some(MAX_LINE_BYTES))
        .build();
    let mut results = Results { found: Found::default(), room: search.wanted_lines };

    for entry in walk(scope.clone(), &root) {
        match entry {
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_dir()) => {}
            Ok(entry) if glob.matched(entry.path(), false).is_ignore() => {}
            Ok(entry) => {
                let name = entry.path().strip_prefix(&scope.home).unwrap_or(entry.path());
                match &matcher {
                    None => results.add(name, ""),
                    Some(_) if is_named_as_document(name) => results.found.documents += 1,
                    Some(matcher) if entry.file_type().is_some_and(|kind| kind.is_file()) => {
                        let searched = files::open(entry.path()).and_then(|file| {
                            let file = Abandonable { file, give_up };
                            Ok(results.add_matches(&mut searcher, matcher, name, file)?)
                        });
                        results.found.unreadable += usize::from(searched.is_err() && !give_up());
                    }
                    Some(_) => {}
                }
            }
            Err(_) => results.found.unreadable += 1,
        }
        if results.is_full() {
            return Ok(Found { end: SearchEnd::LineLimit, ..results.found });
        }
        if give_up() {
            return Ok(Found { end: SearchEnd::TimeLimit, ..results.found });
        }
    }
    Ok(results.found)
}

fn walk(scope: Arc<Scope>, root: &Path) -> Walk {
    let packages = PACKAGE_FOLDERS.map(|name| scope.home.join(name));
    WalkBuilder::new(root)
        .hidden(false)
        .require_git(false)
        .git_global(false)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(move |entry| {
            entry.file_name() != ".git"
                && !packages.iter().any(|folder| folder == entry.path())
                && !scope.hides(entry.path())
        })
        .build()
}

struct Results {
    found: Found,
    room: usize,
}

impl Results {
    fn is_full(&self) -> bool {
        self.found.total >= MAX_SEARCH_LINES
    }

    fn has_room(&self) -> bool {
        self.room > 0 && self.found.lines.len() < MAX_RESULT_BYTES
    }

    fn add(&mut self, name: &Path, rest: &str) {
        self.found.total += 1;
        if self.has_room() {
            self.room -= 1;
            self.found.garbled |= name.to_str().is_none();
            self.found.lines += &format!("{}{rest}\n", name.to_string_lossy().replace('\n', "\\n"));
        }
    }

    fn add_matches(
        &mut self,
        searcher: &mut Searcher,
        matcher: &RegexMatcher,
        name: &Path,
        file: impl Read,
    ) -> io::Result<()> {
        let sink = sinks::Bytes(|number, line| {
            self.found.garbled |= self.has_room() && str::from_utf8(line).is_err();
            let at = matcher.find(line).ok().flatten().map_or(0, |found| found.start());
            self.add(name, &format!(":{number}:{}", around(&String::from_utf8_lossy(line), at)));
            Ok(!self.is_full())
        });
        searcher.search_reader(matcher, file, sink)
    }
}

/// Lets the time limit interrupt one huge file.
struct Abandonable<'a> {
    file: File,
    give_up: &'a dyn Fn() -> bool,
}

impl Read for Abandonable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match (self.give_up)() {
            true => Err(io::ErrorKind::TimedOut.into()),
            false => self.file.read(buffer),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn the_time_limit_interrupts_a_file_and_keeps_what_was_found() {
        let home = tempfile::tempdir().unwrap();
        let content = format!("hit\n{}hit\n", "miss\n".repeat(500_000));
        std::fs::write(home.path().join("big"), content).unwrap();
        let search =
            Search { pattern: Some("hit".into()), path: ".".into(), glob: None, wanted_lines: 9 };

        let looks = Cell::new(0);
        let home = home.path().canonicalize().unwrap();
        let scope = Arc::new(Scope { home, follows_links: true, hiding: None });
        let found = run(&scope, &search, &|| looks.replace(looks.get() + 1) > 6).unwrap();
        let lines = "big:1:hit\n".into();
        assert_eq!(found, Found { lines, total: 1, end: SearchEnd::TimeLimit, ..Found::default() });
    }
}
