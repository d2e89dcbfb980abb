//! What a remote search has found, in the form of a local one.

use std::path::PathBuf;

use grep_matcher::Matcher;
use grep_regex::RegexMatcher;

use crate::matching::{around, matcher};
use crate::{Fault, Found, MAX_SEARCH_LINES, SearchEnd};

pub struct Pattern(RegexMatcher);

impl Pattern {
    pub fn new(pattern: &str) -> Result<Self, Fault> {
        matcher(pattern).map(Self)
    }

    /// Where the first match starts.
    pub fn find(&self, line: &[u8]) -> Option<usize> {
        Some(self.0.find(line.strip_suffix(b"\r").unwrap_or(line)).ok()??.start())
    }
}

#[derive(Default)]
pub struct Results {
    hits: Vec<Hit>,
    pub unreadable: usize,
    pub documents: usize,
}

struct Hit {
    name: PathBuf,
    rest: String,
    garbled: bool,
}

impl Results {
    pub fn is_full(&self) -> bool {
        self.hits.len() >= MAX_SEARCH_LINES
    }

    pub fn add_file(&mut self, name: PathBuf) {
        self.add(Hit { name, rest: String::new(), garbled: false });
    }

    /// `at` is where the match starts.
    pub fn add_line(&mut self, name: PathBuf, number: u64, line: &[u8], at: usize) {
        let rest = format!(":{number}:{}", around(&String::from_utf8_lossy(line), at));
        self.add(Hit { name, rest, garbled: str::from_utf8(line).is_err() });
    }

    pub fn finish(mut self, end: SearchEnd, wanted_lines: usize) -> Found {
        self.hits.sort_by(|a, b| a.name.cmp(&b.name));
        let (total, unreadable) = (self.hits.len(), self.unreadable);
        let mut found =
            Found { total, end, unreadable, documents: self.documents, ..Found::default() };
        for Hit { name, rest, garbled } in self.hits.iter().take(wanted_lines) {
            found.garbled |= *garbled || name.to_str().is_none();
            found.lines += &format!("{}{rest}\n", name.to_string_lossy().replace('\n', "\\n"));
        }
        found
    }

    fn add(&mut self, hit: Hit) {
        if !self.is_full() {
            self.hits.push(hit);
        }
    }
}
