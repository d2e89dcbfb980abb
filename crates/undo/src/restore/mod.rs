//! Takes a record's changes back, or makes them again.
//!
//! Each name is judged by how it stands now, so a restore that was cut short is finished by running
//! it again. The journal holds only what cannot be seen: the direction, and folders' own modes.

mod apply;
mod survey;
mod wholes;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anybot_protocol::Restored;

use crate::cursor::{Cursor, Dir, Status};
use crate::disk::if_there;
use crate::format::{Finish, Journal, Node};
use crate::shelf::Stage;
use crate::{Control, Key, Place, Record, Result, Shelf, Spot, Vault};

const MOST_NAMED: usize = 100;

/// One name to restore.
struct Step<'a> {
    spot: &'a Spot,
    from: Option<&'a Node>,
    to: Option<&'a Node>,
    /// What the survey found there.
    found: Option<Status>,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Due,
    Done,
    LeftAlone,
    /// Left alone, but not worth naming.
    Harmless,
}

struct Restore<'a> {
    vault: &'a Vault,
    key: Key,
    steps: Vec<Step<'a>>,
    cursors: Cursors,
    folders: BTreeMap<Spot, Finish>,
    control: &'a Control<'a>,
}

struct Cursors(BTreeMap<Place, Cursor>);

impl Shelf<'_> {
    /// Backwards is an undo. It stays unfinished until [`Self::end_restore`].
    pub fn restore(&self, record: &Record, forwards: bool) -> Result<Restored> {
        self.restore_under(record, forwards, &Control::NONE)
    }

    /// Whether an unfinished restore goes forwards.
    pub fn unfinished_direction(&self, key: Key) -> Result<Option<bool>> {
        Ok(self.journal(key)?.map(|journal| journal.forwards))
    }

    /// Called once the result has been reported.
    pub fn end_restore(&self, key: Key) -> Result<()> {
        if if_there(fs::remove_file(self.path(Stage::Restoring, key)))?.is_some() {
            fs::File::open(self.vault.stage(Stage::Restoring))?.sync_all()?;
        }
        Ok(())
    }

    /// A stop leaves things just as a crash would.
    pub(crate) fn restore_under(
        &self,
        record: &Record,
        forwards: bool,
        control: &Control<'_>,
    ) -> Result<Restored> {
        let _using = self.vault.enter()?;
        let mut cursors = BTreeMap::new();
        let mut steps = Vec::new();
        for (spot, change) in &record.changes {
            let (before, after) = (change.before.as_ref(), change.after.as_ref());
            let (from, to) = if forwards { (before, after) } else { (after, before) };
            steps.push(Step { spot, from, to, found: None, state: State::Due });
        }
        for place in steps.iter().map(|step| step.spot.place).collect::<BTreeSet<_>>() {
            cursors.insert(place, self.cursor(place)?);
        }
        let earlier = self.journal(record.key)?;
        let resumed = earlier.is_some();
        if !resumed && cursors.contains_key(&Place::Bot) {
            self.anchor_last_turn()?;
        }
        let mut restore = Restore {
            vault: self.vault,
            key: record.key,
            steps,
            cursors: Cursors(cursors),
            folders: earlier.map(|journal| journal.folders).unwrap_or_default(),
            control,
        };
        if resumed {
            restore.tidy_up()?;
        }
        restore.survey()?;
        self.save_journal(record.key, &Journal { forwards, folders: restore.folders.clone() })?;
        restore.apply()?;
        Ok(restore.outcome())
    }
}

impl Restore<'_> {
    fn outcome(&self) -> Restored {
        let in_state = |state| self.steps.iter().filter(move |step| step.state == state);
        let left: Vec<_> = in_state(State::LeftAlone).map(|step| step.spot).collect();
        // A folder that stays for the sake of a named file needs no naming.
        let holders: BTreeSet<_> = left.iter().filter_map(|spot| spot.parent()).collect();
        let named = || left.iter().filter(|spot| !holders.contains(spot));
        Restored {
            files: in_state(State::Done).count() as u64,
            left_alone: named().count() as u64,
            left_alone_paths: named().take(MOST_NAMED).map(|spot| spot.text()).collect(),
        }
    }
}

impl Cursors {
    /// The folder that `spot` is in, and its name there.
    fn locate<'a>(&mut self, spot: &'a Spot) -> rustix::io::Result<(Dir, &'a [u8])> {
        let (parent, name) = spot.split();
        let cursor = self.0.get_mut(&spot.place).ok_or(rustix::io::Errno::NOENT)?;
        Ok((cursor.enter(parent)?, name))
    }

    fn forget(&mut self) {
        self.0.values_mut().for_each(Cursor::forget);
    }
}

/// Trouble with one name must not keep the others from being restored. Only a stop ends it all.
fn attempt<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(crate::Error::Stopped) => Err(crate::Error::Stopped),
        other => Ok(other.ok()),
    }
}
