//! Builds a turn's record: how things stood before it acted, and later what differs.

use std::fs::{self, File};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::compare::compose;
use crate::cursor::{self, is_gone};
use crate::disk::if_there;
use crate::format::{Change, ChangeMap, Node};
use crate::shelf::Stage;
use crate::walk::Reach;
use crate::{Control, Error, Key, Place, Record, Result, Shelf, Spot};

/// How often to call [`Shelf::still_running`].
pub const HEARTBEAT: Duration = Duration::from_secs(5);

impl Record {
    pub fn new(key: Key, at_ms: i64) -> Self {
        let (changes, watched, given, folders) = Default::default();
        Self { key, at_ms, changes, watched, given, folders, on_bot: false }
    }

    /// Whether the next comparison would see a change at `spot`.
    pub fn watches(&self, spot: &Spot) -> bool {
        std::iter::successors(Some(spot.clone()), Spot::parent)
            .any(|above| self.watched.contains_key(&above))
    }

    pub fn watches_any(&self, place: Place) -> bool {
        self.watched.keys().any(|spot| spot.place == place)
    }
}

impl Shelf<'_> {
    /// Records a file or folder, which need not exist, before it is changed.
    pub fn watch(&self, record: &mut Record, spot: &Spot, control: &Control<'_>) -> Result<()> {
        if record.watches(spot) {
            return Ok(());
        }
        let _using = self.vault.enter()?;
        let spot = self.first_missing(spot)?;
        let before = self.scan(&spot, &Reach::Limited, control)?;
        let inside: Vec<_> = record.watched.keys().filter(|it| spot.holds(it)).cloned().collect();
        for inner in inside {
            // The wider watch takes over from the very state that it saw, since a command may be
            // at work there.
            match self.vault.find(&spot, before.clone(), &inner)? {
                Some(Node::Unkept) => self.compare_watched(record, vec![inner], None)?,
                seen => self.note_changes(record, inner, seen, None)?,
            }
        }
        record.on_bot |= spot.place == Place::Bot;
        record.watched.insert(spot.clone(), before);
        self.save_open(record).inspect_err(|_| _ = record.watched.remove(&spot))
    }

    /// Notes a file that the person has just added, so that it does not count as the turn's.
    pub fn given(&self, record: &mut Record, spot: &Spot) -> Result<()> {
        if !record.watches(spot) {
            return Ok(());
        }
        let _using = self.vault.enter()?;
        record.given.insert(spot.clone(), self.scan(spot, &Reach::AnySize, &Control::NONE)?);
        self.save_open(record)
    }

    /// Notes what has changed in `place`, and stops watching there.
    pub fn take_stock(&self, record: &mut Record, place: Place) -> Result<()> {
        let _using = self.vault.enter()?;
        let spots = record.watched.keys().filter(|spot| spot.place == place).cloned().collect();
        self.compare_watched(record, spots, None)?;
        self.save_open(record)
    }

    /// Takes stock everywhere.
    pub fn finish(&self, record: &mut Record) -> Result<()> {
        self.finish_as_of(record, None)
    }

    /// Marks the time, so that after a crash, later edits are known not to be the turn's.
    pub fn still_running(&self, key: Key) -> Result<()> {
        let file = if_there(File::options().write(true).open(self.path(Stage::Open, key)))?;
        Ok(file.map_or(Ok(()), |file| file.set_modified(SystemTime::now()))?)
    }

    /// Finishes a record that a crash left open.
    pub fn finish_after_crash(&self, key: Key) -> Result<Option<Record>> {
        let Some(mut record) = self.vault.load(Stage::Open, self.bot, key)? else {
            return Ok(None);
        };
        let last_seen = fs::metadata(self.path(Stage::Open, key))?.modified()?;
        self.finish_as_of(&mut record, Some(last_seen + 2 * HEARTBEAT))?;
        Ok(Some(record))
    }

    /// Files a finished record, once its changes have been reported.
    pub fn close(&self, key: Key) -> Result<()> {
        let _using = self.vault.enter()?;
        if_there(fs::rename(self.path(Stage::Open, key), self.path(Stage::Closed, key)))?;
        Ok(())
    }

    fn finish_as_of(&self, record: &mut Record, ended: Option<SystemTime>) -> Result<()> {
        if record.watched.is_empty() {
            return Ok(());
        }
        let _using = self.vault.enter()?;
        let spots = record.watched.keys().cloned().collect();
        self.compare_watched(record, spots, ended)?;
        self.save(Stage::Open, record, !record.changes.is_empty())
    }

    /// Waits for the disk only where the person's own files are at stake.
    fn save_open(&self, record: &Record) -> Result<()> {
        let changed_host =
            record.changes.keys().next_back().is_some_and(|s| s.place == Place::Host);
        self.save(Stage::Open, record, changed_host || record.watches_any(Place::Host))
    }

    /// The highest folder that would have to be made for `spot`, or else `spot`.
    fn first_missing(&self, spot: &Spot) -> Result<Spot> {
        let mut cursor = self.cursor(spot.place)?;
        let mut spot = spot.clone();
        while let Some(parent) = spot.parent() {
            let (above, name) = parent.split();
            match cursor.enter(above).and_then(|dir| cursor::status(&dir, name)) {
                Ok(Some(status)) if status.kind.is_dir() => break,
                // A change would land at the other end of a link, unrecorded.
                Ok(Some(_)) => return Err(rustix::io::Errno::NOTDIR.into()),
                Err(error) if !is_gone(error) => return Err(error.into()),
                _ => spot = parent,
            }
        }
        Ok(spot)
    }

    fn compare_watched(
        &self,
        record: &mut Record,
        spots: Vec<Spot>,
        ended: Option<SystemTime>,
    ) -> Result<()> {
        for spot in spots {
            let after = self.scan_after(&spot, &record.watched.get(&spot).cloned().flatten())?;
            self.note_changes(record, spot, after, ended)?;
        }
        Ok(())
    }

    /// Ends the watch on `spot`, which has come to stand as `after`.
    fn note_changes(
        &self,
        record: &mut Record,
        spot: Spot,
        after: Option<Node>,
        ended: Option<SystemTime>,
    ) -> Result<()> {
        let before = record.watched.get(&spot).cloned().flatten();
        let mut changes = self.vault.compare(&spot, before, after.clone())?;
        for (given, before) in record.given.extract_if(.., |given, _| spot.holds(given)) {
            let after = self.scan(&given, &Reach::AnySize, &Control::NONE)?;
            leave_out(&mut changes, given, Change { before, after });
        }
        if let Some(ended) = ended {
            changes.retain(|_, change| !is_newer(&change.after, ended));
        }
        compose(&mut record.changes, changes);
        record.watched.remove(&spot);
        if let Some(Node::Folder { tree: Some(tree), .. }) = after {
            record.folders.insert(spot, tree);
        }
        Ok(())
    }

    /// Even past the limits, this finds what became of all that was there before.
    fn scan_after(&self, spot: &Spot, before: &Option<Node>) -> Result<Option<Node>> {
        match self.scan(spot, &Reach::AnySize, &Control::NONE) {
            Err(Error::TooLarge) => {
                let known = self.vault.flatten(spot, before.clone())?.into_keys();
                let known = known.map(|spot| spot.path).chain([spot.path.clone()]).collect();
                self.scan(spot, &Reach::Known(known), &Control::NONE)
            }
            other => other,
        }
    }
}

/// Makes it as if a given file, and the folders made for it, had been there all along.
fn leave_out(changes: &mut ChangeMap, given: Spot, since: Change) {
    for folder in std::iter::successors(given.parent(), Spot::parent) {
        if changes.get(&folder).is_some_and(|change| change.before.is_none()) {
            changes.remove(&folder);
        }
    }
    changes.remove(&given);
    compose(changes, ChangeMap::from([(given, since)]));
}

fn is_newer(node: &Option<Node>, than: SystemTime) -> bool {
    let Some(Node::File { traits, .. } | Node::Link { traits, .. }) = node else { return false };
    than.duration_since(UNIX_EPOCH).is_ok_and(|than| traits.modified.0 > than.as_secs() as i64)
}
