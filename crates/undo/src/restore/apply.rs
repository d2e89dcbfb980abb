//! Carries out the steps. Every file is first written in full beside its place, so that nothing
//! is removed until all that replaces it is on the disk.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::os::fd::{AsFd, OwnedFd};

use rustix::fs::{
    AtFlags, Gid, Timespec, Timestamps, UTIME_OMIT, Uid, fchmod, fchown, futimens, linkat, mkdirat,
    renameat, symlinkat, unlinkat, utimensat,
};
use rustix::io::Errno;

use super::survey::OPEN_TO_OWNER;
use super::{Restore, State, Step, attempt};
use crate::cursor::{self, Status};
use crate::disk::{self, Flush};
use crate::format::{Finish, Hash, Node, Traits};
use crate::{Key, Result};

const SET_ID_BITS: u32 = 0o6000;

/// The first step to be staged of each family of hard links.
type Families = HashMap<(u64, Hash), usize>;
/// The files that are about to lose their name, by contents and time.
type Departures = HashMap<(Hash, (i64, u32)), VecDeque<usize>>;

impl Restore<'_> {
    pub(super) fn apply(&mut self) -> Result<()> {
        self.unlock_folders()?;
        let all = 0..self.steps.len();
        let (flush, mut families) = (Flush::default(), Families::new());
        let mut departures = self.departures();
        self.each(all.clone(), |restore, index| {
            match restore.stage_move(index, &mut departures) {
                Some(()) => Ok(()),
                None => restore.stage(index, &flush, &mut families),
            }
        })?;
        flush.finish()?;
        self.spare_only_copies();
        // Arrivals before departures, so that a moved file always has a name.
        self.each(all.clone(), |restore, index| match restore.steps[index] {
            Step { to: Some(_), found: None, .. } => restore.put_in_place(index),
            _ => Ok(()),
        })?;
        self.spare_only_copies();
        self.each(all.rev(), Self::put_in_place)?;
        self.cursors.forget();
        self.remove_staged(|step| step.state == State::LeftAlone)?;
        self.flush_folders()?;
        self.finish_folders()
    }

    /// Clears away what an earlier attempt left half done.
    pub(super) fn tidy_up(&mut self) -> Result<()> {
        self.unlock_folders()?;
        self.remove_staged(|_| true)?;
        self.finish_folders()
    }

    /// Runs `work` on the steps that are due. One that fails is left alone.
    fn each(
        &mut self,
        order: impl Iterator<Item = usize>,
        mut work: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        for index in order {
            if self.steps[index].state == State::Due {
                self.control.check()?;
                if attempt(work(self, index))?.is_none() {
                    self.steps[index].state = State::LeftAlone;
                }
            }
        }
        Ok(())
    }

    fn staged_name(&self, index: usize) -> Vec<u8> {
        let (Key::Turn(number) | Key::Recovery(number)) = self.key;
        format!(".anybot-undo-{number}-{index}").into_bytes()
    }

    fn departures(&self) -> Departures {
        let mut departures = Departures::new();
        for (index, step) in self.steps.iter().enumerate() {
            if let (State::Due, Some(Node::File { content, .. })) = (step.state, step.from)
                && let Some(Status { names: 1, traits, .. }) = step.found
            {
                departures.entry((*content, traits.modified)).or_default().push_back(index);
            }
        }
        departures
    }

    /// Stages a moved file as a link to itself. That takes no room, and keeps all that a record
    /// lacks, such as tags and the date of creation. `None` if it must be copied.
    fn stage_move(&mut self, index: usize, departures: &mut Departures) -> Option<()> {
        let Step { spot, to, .. } = self.steps[index];
        let Some(Node::File { content, family: 0, traits, .. }) = to else { return None };
        let source = departures.get_mut(&(*content, traits.modified))?.pop_front()?;
        let Step { spot: source, found, .. } = self.steps[source];
        found.filter(|found| found.traits == *traits)?;
        let (from, name) = self.cursors.locate(source).ok()?;
        let (dir, staged) = (self.cursors.locate(spot).ok()?.0, self.staged_name(index));
        linkat(from, name, &dir, &staged[..], AtFlags::empty()).ok()?;
        let linked = check_untouched(&dir, &staged, found);
        linked.inspect_err(|_| _ = unlinkat(&dir, &staged[..], AtFlags::empty())).ok()
    }

    /// Makes a folder, or writes a file or link under a temporary name.
    fn stage(&mut self, index: usize, flush: &Flush, families: &mut Families) -> Result<()> {
        let Step { spot, to: Some(to), found, .. } = self.steps[index] else { return Ok(()) };
        let (dir, name) = self.cursors.locate(spot)?;
        let staged = &self.staged_name(index)[..];
        match to {
            Node::Folder { .. } => {
                if !self.steps[index].is_folder_now() {
                    check_untouched(&dir, name, found)?;
                    if found.is_some() {
                        unlinkat(&dir, name, AtFlags::empty())?;
                        self.control.check()?;
                    }
                    mkdirat(&dir, name, cursor::mode(OPEN_TO_OWNER))?;
                }
                self.steps[index].state = State::Done;
            }
            Node::Link { target, traits } => {
                symlinkat(&target[..], &dir, staged)?;
                let _ = utimensat(&dir, staged, &times(traits), AtFlags::SYMLINK_NOFOLLOW);
            }
            Node::File { content, bytes, family, traits } => {
                if let Some(&first) = families.get(&(*family, *content))
                    && self.steps[first].to == Some(to)
                    && let Ok((from, _)) = self.cursors.locate(self.steps[first].spot)
                    && linkat(from, self.staged_name(first), &dir, staged, AtFlags::empty()).is_ok()
                {
                    return Ok(());
                }
                let object = self.vault.open_object(content, self.control)?;
                let file = disk::copy(&object, *bytes, &dir, staged, self.control)?;
                if let Ok((replaced, _)) = cursor::open_file(&dir, name) {
                    disk::copy_attributes(&replaced, &file);
                }
                set_traits(&file, traits);
                flush.add(file)?;
                if *family != 0 {
                    families.insert((*family, *content), index);
                }
            }
            Node::Unkept => return Err(Errno::NOENT.into()),
        }
        Ok(())
    }

    fn put_in_place(&mut self, index: usize) -> Result<()> {
        let Step { spot, to, found, .. } = self.steps[index];
        let (dir, name) = self.cursors.locate(spot)?;
        if self.steps[index].is_folder_now() {
            // This fails if anything is still inside.
            unlinkat(&dir, name, AtFlags::REMOVEDIR)?;
            self.control.check()?;
        } else {
            check_untouched(&dir, name, found)?;
            if to.is_none() {
                unlinkat(&dir, name, AtFlags::empty())?;
            }
        }
        if to.is_some() {
            renameat(&dir, self.staged_name(index), &dir, name)?;
        }
        self.steps[index].state = State::Done;
        Ok(())
    }

    fn remove_staged(&mut self, wanted: impl Fn(&Step<'_>) -> bool) -> Result<()> {
        for (index, step) in self.steps.iter().enumerate() {
            if wanted(step) && step.to.is_some_and(|to| !to.is_folder()) {
                self.control.check()?;
                if let Ok((dir, _)) = self.cursors.locate(step.spot) {
                    let _ = unlinkat(dir, self.staged_name(index), AtFlags::empty());
                }
            }
        }
        Ok(())
    }

    /// A folder that will not open shows in the steps inside it, which are then left alone.
    fn unlock_folders(&mut self) -> Result<()> {
        for spot in self.folders.keys() {
            self.control.check()?;
            if let Ok((dir, name)) = self.cursors.locate(spot)
                && let Ok(Some(Status { kind, traits, .. })) = cursor::status(&dir, name)
                && kind.is_dir()
            {
                let _ = cursor::set_folder_mode(&dir, name, traits.mode | OPEN_TO_OWNER);
            }
        }
        Ok(())
    }

    fn finish_folders(&mut self) -> Result<()> {
        for (spot, finish) in self.folders.iter().rev() {
            self.control.check()?;
            let finished = self.cursors.locate(spot).and_then(|(dir, name)| match finish {
                Finish::Mode(mode) => cursor::set_folder_mode(&dir, name, *mode),
                Finish::All(traits) => {
                    cursor::open_folder(&dir, name).map(|folder| set_traits(folder, traits))
                }
            });
            if finished.is_err()
                && let Some(index) = self.step_at(spot)
                && self.steps[index].to.is_some_and(Node::is_folder)
            {
                self.steps[index].state = State::LeftAlone;
            }
        }
        Ok(())
    }

    fn flush_folders(&mut self) -> Result<()> {
        let flush = Flush::default();
        let done = self.steps.iter().filter(|step| step.state == State::Done);
        for parent in done.filter_map(|step| step.spot.parent()).collect::<BTreeSet<_>>() {
            let found = self.cursors.locate(&parent);
            if let Ok(folder) = found.and_then(|(dir, name)| cursor::open_folder(&dir, name)) {
                // Some disks cannot flush a folder.
                let _ = flush.add(folder.into());
            }
        }
        Ok(flush.finish()?)
    }
}

/// A last look, since the survey may have been a while ago.
fn check_untouched(dir: &OwnedFd, name: &[u8], found: Option<Status>) -> Result<()> {
    let marks = |status: Status| (status.identity, status.bytes, status.traits);
    let untouched = cursor::status(dir, name)?.map(marks) == found.map(marks);
    if untouched { Ok(()) } else { Err(Errno::BUSY.into()) }
}

/// As far as the disk and the user's rights allow: the contents matter more.
fn set_traits(file: impl AsFd, traits: &Traits) {
    let _ = fchown(&file, None, Some(Gid::from_raw(traits.group)));
    let owned = fchown(&file, Some(Uid::from_raw(traits.user)), None).is_ok();
    let mode = if owned { traits.mode } else { traits.mode & !SET_ID_BITS };
    let _ = futimens(&file, &times(traits));
    let _ = fchmod(&file, cursor::mode(mode));
}

fn times(traits: &Traits) -> Timestamps {
    let (seconds, nanoseconds) = traits.modified;
    Timestamps {
        last_access: Timespec { tv_sec: 0, tv_nsec: UTIME_OMIT },
        last_modification: Timespec { tv_sec: seconds, tv_nsec: nanoseconds.into() },
    }
}
