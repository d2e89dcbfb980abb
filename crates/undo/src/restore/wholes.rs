//! Files that make sense only together. Restoring some of them would ruin what was added since.

use std::collections::BTreeSet;

use rustix::fs::Dir;

use super::{Restore, State, Step};
use crate::{Result, Spot, cursor};

/// SQLite keeps part of a database in files whose names add these to its own.
const LOG_ENDINGS: [&[u8]; 2] = [b"-wal", b"-journal"];

impl Restore<'_> {
    /// A later commit, branch or stash needs Git's objects without changing them. So a repository
    /// is removed whole or not at all, and one that stays keeps its objects.
    pub(super) fn spare_repositories(&mut self) {
        let repositories: Vec<_> = self.steps.iter().map(|step| repository(step.spot)).collect();
        let mut unwanted = BTreeSet::new();
        let mut in_use = BTreeSet::new();
        for (index, repository) in repositories.iter().enumerate() {
            let Some(repository) = repository else { continue };
            let Step { spot, to, state, .. } = self.steps[index];
            if spot == repository && to.is_none() {
                unwanted.insert(repository);
            }
            if unwanted.contains(repository)
                && (state == State::LeftAlone || self.holds_more(index).unwrap_or(true))
            {
                in_use.insert(repository);
            }
        }
        for (step, repository) in self.steps.iter_mut().zip(&repositories) {
            let Some(repository) = repository else { continue };
            if in_use.contains(repository) {
                let is_top = step.spot == repository;
                step.state = if is_top { State::LeftAlone } else { State::Harmless };
            } else if step.is_removal()
                && !unwanted.contains(repository)
                && is_object(repository, step.spot)
            {
                step.state = State::Harmless;
            }
        }
        self.spare_branches_in_use(repositories.iter().flatten().collect());
    }

    /// If the person has worked on since the turn switched branches, their next commit must not
    /// land on another. Git logs each commit and switch in `logs/HEAD`.
    fn spare_branches_in_use(&mut self, repositories: BTreeSet<&Spot>) {
        for repository in repositories {
            let in_state = |name: &[u8], state| {
                self.step_at(&repository.child(name)).filter(|at| self.steps[*at].state == state)
            };
            let has_moved_on = in_state(b"logs/HEAD", State::LeftAlone).is_some();
            let Some(head) = in_state(b"HEAD", State::Due).filter(|_| has_moved_on) else {
                continue;
            };
            self.steps[head].state = State::LeftAlone;
            let branches = repository.child(b"refs/heads/");
            for step in &mut self.steps {
                let is_branch =
                    step.spot.place == branches.place && step.spot.path.starts_with(&branches.path);
                if is_branch && step.is_removal() {
                    step.state = State::LeftAlone;
                }
            }
        }
    }

    /// A database and its log are restored together or not at all.
    pub(super) fn spare_databases(&mut self) {
        let files = self
            .steps
            .iter()
            .filter(|step| step.state == State::Due)
            .filter(|step| step.from.or(step.to).is_some_and(|node| !node.is_folder()));
        let databases: BTreeSet<_> = files.map(|step| database(step.spot)).collect();
        for database in databases {
            let logs = LOG_ENDINGS.map(|ending| Spot {
                place: database.place,
                path: [&database.path[..], ending].concat(),
            });
            let main = self.step_at(&database);
            let mut has_moved_on =
                main.is_some_and(|index| self.steps[index].state == State::LeftAlone);
            for log in &logs {
                has_moved_on |= self
                    .step_at(log)
                    .is_none_or(|index| self.steps[index].state == State::LeftAlone)
                    && self.has_contents(log);
            }
            if has_moved_on {
                let parts = logs.iter().flat_map(|log| self.step_at(log)).chain(main);
                for index in parts.collect::<Vec<_>>() {
                    if self.steps[index].state == State::Due {
                        self.steps[index].state = State::LeftAlone;
                    }
                }
            }
        }
    }

    /// Whether it is a folder with something in it that the record does not know.
    fn holds_more(&mut self, index: usize) -> Result<bool> {
        if !self.steps[index].is_folder_now() {
            return Ok(false);
        }
        let spot = self.steps[index].spot;
        let (dir, name) = self.cursors.locate(spot)?;
        for entry in Dir::new(cursor::open_folder(&dir, name)?)? {
            let entry = entry?;
            let name = entry.file_name().to_bytes();
            if name != b"." && name != b".." && self.step_at(&spot.child(name)).is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn has_contents(&mut self, spot: &Spot) -> bool {
        let found = self.cursors.locate(spot).and_then(|(dir, name)| cursor::status(&dir, name));
        matches!(found, Ok(Some(status)) if status.kind.is_file() && status.bytes > 0)
    }

    pub(super) fn step_at(&self, spot: &Spot) -> Option<usize> {
        self.steps.binary_search_by_key(&spot, |step| step.spot).ok()
    }
}

/// The `.git` that `spot` is, or is in.
fn repository(spot: &Spot) -> Option<Spot> {
    let depth = spot.names().position(|name| name == b".git")?;
    let names: Vec<_> = spot.names().take(depth + 1).collect();
    Some(Spot { place: spot.place, path: names.join(&b'/') })
}

/// Submodules and large-file storage keep objects in folders of their own.
fn is_object(repository: &Spot, spot: &Spot) -> bool {
    let mut inside = spot.names().skip(repository.names().count());
    matches!(inside.next(), Some(b"objects" | b"modules" | b"lfs"))
}

/// The file that `spot` is a log of, or else `spot`.
fn database(spot: &Spot) -> Spot {
    let path = LOG_ENDINGS.iter().find_map(|ending| spot.path.strip_suffix(*ending));
    Spot { place: spot.place, path: path.unwrap_or(&spot.path).to_vec() }
}
