//! Decides which names may be restored. Changes nothing.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use rustix::fs::{FileType, readlinkat};

use super::{Restore, State, Step, attempt};
use crate::compare::{alike, same};
use crate::cursor::{self, Status, is_gone};
use crate::format::{Finish, Hash, Node};
use crate::walk::file_node;
use crate::{Result, Spot, disk};

/// What the owner needs in order to change a folder's entries.
pub(super) const OPEN_TO_OWNER: u32 = 0o700;

impl Restore<'_> {
    pub(super) fn survey(&mut self) -> Result<()> {
        for index in 0..self.steps.len() {
            self.control.check()?;
            self.steps[index].state = attempt(self.judge(index))?.unwrap_or(State::LeftAlone);
        }
        self.spare_namesakes();
        self.spare_repositories();
        self.spare_databases();
        self.spare_what_may_be_unkept();
        self.spare_only_copies();
        self.note_folders();
        Ok(())
    }

    fn judge(&mut self, index: usize) -> Result<State> {
        let Step { from, to, .. } = self.steps[index];
        let now = self.look(index)?;
        let now = now.as_ref();
        let is_folder = |node: Option<&Node>| node.is_some_and(Node::is_folder);
        let unkept = Some(&Node::Unkept);
        // Between a file and a folder of one name there is a moment with neither.
        let midway = now.is_none() && (is_folder(from) != is_folder(to) || from == unkept);
        Ok(if now == unkept || to == unkept {
            State::LeftAlone
        } else if same(now, to) {
            State::Done
        } else if alike(now, from) || midway {
            if let Some(Node::File { content, .. }) = now {
                self.vault.open_object(content, self.control)?;
            }
            State::Due
        } else if alike(now, to) {
            State::Done
        } else {
            State::LeftAlone
        })
    }

    /// Whatever is plainly neither side of the step comes back as unkept.
    fn look(&mut self, index: usize) -> Result<Option<Node>> {
        let step = &mut self.steps[index];
        let (dir, name) = match self.cursors.locate(step.spot) {
            Err(error) if is_gone(error) => return Ok(None),
            other => other?,
        };
        step.found = cursor::status(&dir, name)?;
        let Some(Status { kind, bytes: size, traits, .. }) = step.found else { return Ok(None) };
        let fits = |side| matches!(side, Some(&Node::File { bytes, .. }) if bytes == size);
        Ok(Some(match kind {
            FileType::Directory => Node::Folder { tree: None, traits },
            FileType::Symlink => {
                Node::Link { target: readlinkat(&dir, name, Vec::new())?.into_bytes(), traits }
            }
            FileType::RegularFile if fits(step.from) || fits(step.to) => {
                let (file, status) = cursor::open_file(&dir, name)?;
                let (content, bytes) = disk::hash(&file, size + 1, self.control)?;
                file_node(&status, content, bytes)
            }
            _ => Node::Unkept,
        }))
    }

    /// On a disk that ignores case, `a` and `A` are one file, and removing one would remove both.
    fn spare_namesakes(&mut self) {
        let sole = |step: &Step<'_>| {
            let status = step.found.filter(|status| status.names == 1 || status.kind.is_dir())?;
            Some((step.spot.place, status.identity))
        };
        let mut names = BTreeMap::<_, u32>::new();
        self.steps.iter().filter_map(sole).for_each(|file| *names.entry(file).or_default() += 1);
        for step in self.steps.iter_mut().filter(|step| step.state == State::Due) {
            if sole(step).is_some_and(|file| names[&file] > 1) {
                step.state = State::LeftAlone;
            }
        }
    }

    /// If something unreadable has gone, any new file may be what became of it.
    fn spare_what_may_be_unkept(&mut self) {
        if self.steps.iter().any(|step| {
            step.to == Some(&Node::Unkept) && step.from.is_none() && step.found.is_none()
        }) {
            self.spare_new_files(|step| !step.is_folder_now());
        }
    }

    /// Passes over those that are plain copies of a file that is put back.
    fn spare_new_files(&mut self, is_chosen: impl Fn(&Step<'_>) -> bool) {
        let restored = self.steps.iter().filter(|step| step.state != State::LeftAlone);
        let restored: HashSet<_> = restored.filter_map(|step| content(step.to)).collect();
        for step in self.steps.iter_mut().filter(|step| step.is_removal()) {
            let is_copy = content(step.from).is_some_and(|held| restored.contains(&held));
            if !is_copy && is_chosen(step) {
                step.state = State::LeftAlone;
            }
        }
    }

    /// A moved file that cannot go back to its old name stays under its new one.
    pub(super) fn spare_only_copies(&mut self) {
        self.spare_edited_moves();
        let mut holders = HashMap::<Hash, Vec<usize>>::new();
        let mut homeless = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            match (step.state, content(step.from)) {
                (State::Due, Some(held)) => holders.entry(held).or_default().push(index),
                (State::LeftAlone, _) => homeless.extend(content(step.to)),
                _ => {}
            }
        }
        while let Some(wanted) = homeless.pop() {
            for index in holders.remove(&wanted).unwrap_or_default() {
                let step = &mut self.steps[index];
                if content(step.to) != Some(wanted) {
                    step.state = State::LeftAlone;
                    homeless.extend(content(step.to));
                }
            }
        }
    }

    /// A file that was both moved and edited can be guessed only from its name.
    fn spare_edited_moves(&mut self) {
        let held: HashSet<_> = self.steps.iter().filter_map(|step| content(step.from)).collect();
        let is_lost = |step: &&Step<'_>| {
            (step.state, step.from) == (State::LeftAlone, None)
                && content(step.to).is_some_and(|wanted| !held.contains(&wanted))
        };
        let (stems, endings): (HashSet<_>, HashSet<_>) =
            self.steps.iter().filter(is_lost).map(|step| stem_and_ending(step.spot)).unzip();
        if !stems.is_empty() {
            self.spare_new_files(|step| {
                let (stem, ending) = stem_and_ending(step.spot);
                content(step.from).is_some() && (stems.contains(stem) || endings.contains(ending))
            });
        }
    }

    /// Notes the mode that each folder must end with, if the restore makes, unlocks or changes it.
    fn note_folders(&mut self) {
        let due = || self.steps.iter().filter(|step| step.state == State::Due);
        let parents: BTreeSet<_> = due().filter_map(|step| step.spot.parent()).collect();
        for parent in parents {
            let found =
                self.cursors.locate(&parent).and_then(|(dir, name)| cursor::status(&dir, name));
            if let Ok(Some(Status { kind: FileType::Directory, traits, .. })) = found
                && traits.mode & OPEN_TO_OWNER != OPEN_TO_OWNER
            {
                self.folders.entry(parent).or_insert(Finish::Mode(traits.mode));
            }
        }
        for step in due() {
            let Some(Node::Folder { traits, .. }) = step.to else { continue };
            let finish =
                if step.is_folder_now() { Finish::Mode(traits.mode) } else { Finish::All(*traits) };
            self.folders.insert(step.spot.clone(), finish);
        }
    }
}

impl Step<'_> {
    pub(super) fn is_removal(&self) -> bool {
        self.state == State::Due && self.to.is_none()
    }

    pub(super) fn is_folder_now(&self) -> bool {
        self.found.is_some_and(|status| status.kind.is_dir())
    }
}

/// A name without a dot has an empty ending, and `.profile` is all ending.
fn stem_and_ending(spot: &Spot) -> (&[u8], &[u8]) {
    let name = spot.split().1;
    match name.iter().rposition(|&byte| byte == b'.') {
        Some(0) => (name, name),
        dot => name.split_at(dot.unwrap_or(name.len())),
    }
}

/// All empty files are alike, so none is a copy of another.
fn content(node: Option<&Node>) -> Option<Hash> {
    match node {
        Some(Node::File { content, bytes: 1.., .. }) => Some(*content),
        _ => None,
    }
}
