//! A record's changes as lists and diffs.

use std::time::Duration;

use anybot_protocol::{ChangeKind, Changes, ChangesState, FileChange};
use similar::TextDiff;

use crate::format::{Change, Node};
use crate::{Record, Result, Shelf};

const FIRST_FEW: usize = 20;
const MAX_FILE_BYTES: u64 = 8 << 20;
const MAX_DIFF_CHARACTERS: usize = 20_000;
/// Past this, the diff is still right but may not be the shortest.
const DIFF_TIME: Duration = Duration::from_millis(200);
/// Each line costs tens of bytes to compare, so files with more are not compared.
const MAX_DIFF_LINES: usize = 200_000;

impl Change {
    fn kind(&self) -> ChangeKind {
        match (&self.before, &self.after) {
            (None, _) => ChangeKind::Added,
            (_, None) => ChangeKind::Removed,
            _ => ChangeKind::Changed,
        }
    }
}

impl Record {
    /// `None` if nothing changed.
    pub fn summary(&self) -> Option<Changes> {
        let count = |kind| self.changes.values().filter(|it| it.kind() == kind).count() as u64;
        (!self.changes.is_empty()).then(|| Changes {
            added: count(ChangeKind::Added),
            changed: count(ChangeKind::Changed),
            removed: count(ChangeKind::Removed),
            files: self.files(0, FIRST_FEW),
            state: ChangesState::Made,
        })
    }

    pub fn files(&self, from: usize, most: usize) -> Vec<FileChange> {
        let page = self.changes.iter().zip(0..).skip(from).take(most);
        page.map(|((spot, change), index)| FileChange {
            index,
            computer: spot.computer().to_owned(),
            path: spot.text(),
            kind: change.kind(),
            is_folder: change
                .after
                .as_ref()
                .or(change.before.as_ref())
                .is_some_and(Node::is_folder),
        })
        .collect()
    }

    pub fn file_count(&self) -> usize {
        self.changes.len()
    }
}

impl Shelf<'_> {
    /// `None` where either side is not text, or too large.
    pub fn diff(&self, record: &Record, index: usize) -> Result<Option<String>> {
        let Some((spot, change)) = record.changes.iter().nth(index) else { return Ok(None) };
        let sides = self.text(&change.before)?.zip(self.text(&change.after)?);
        Ok(sides.map(|(before, after)| unified_diff(&spot.text(), &before, &after)))
    }

    fn text(&self, node: &Option<Node>) -> Result<Option<String>> {
        let bytes = match node {
            None => Vec::new(),
            Some(Node::File { content, bytes: ..=MAX_FILE_BYTES, .. }) => {
                self.vault.read_object(content)?
            }
            Some(Node::Link { target, .. }) => [&b"-> "[..], target, b"\n"].concat(),
            Some(_) => return Ok(None),
        };
        Ok(String::from_utf8(bytes).ok().filter(|text| !text.contains('\0')))
    }
}

/// Bounded in time and size. An ellipsis stands for what was cut.
pub fn unified_diff(name: &str, before: &str, after: &str) -> String {
    if before.lines().count() + after.lines().count() > MAX_DIFF_LINES {
        return "…".to_owned();
    }
    let name = name.replace(char::is_control, " ");
    let lines = TextDiff::configure().timeout(DIFF_TIME).diff_lines(before, after);
    let diff = lines.unified_diff().header(&name, &name).to_string();
    match diff.chars().nth(MAX_DIFF_CHARACTERS) {
        Some(_) => diff.chars().take(MAX_DIFF_CHARACTERS - 1).chain(['…']).collect(),
        None => diff,
    }
}
