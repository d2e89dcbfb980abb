//! Works out how to return a bot's whole folder to the start of a turn.
//!
//! A turn began with the folder as it left it, less its own changes. A turn that used only file
//! tools has no record of the whole, so it starts from the next turn's beginning, or from now.

use std::collections::BTreeMap;

use crate::compare::same;
use crate::format::{Change, Hash, Node, Traits};
use crate::shelf::Stage;
use crate::walk::Reach;
use crate::{Control, Error, Key, Place, Record, Result, Shelf, Spot};

impl Shelf<'_> {
    /// The turns that can be returned to and when each first acted, newest first.
    pub fn recovery_points(&self, most: usize) -> Result<Vec<(i64, i64)>> {
        let mut points = Vec::new();
        for turn in self.turns()?.into_iter().rev() {
            let record = self.record(Key::Turn(turn))?.filter(|record| record.on_bot);
            points.extend(record.map(|record| (turn, record.at_ms)));
            if points.len() == most {
                break;
            }
        }
        Ok(points)
    }

    pub fn is_recovery_point(&self, turn: i64) -> Result<bool> {
        Ok(self.record(Key::Turn(turn))?.is_some_and(|record| record.on_bot))
    }

    /// A saved record that, restored forwards, returns the folder to the start of `turn`. `None`
    /// if that is no recovery point.
    pub fn plan_recovery(&self, turn: i64, at_ms: i64) -> Result<Option<Record>> {
        let _using = self.vault.enter()?;
        let mut chain = Vec::new();
        for later in self.turns()?.into_iter().filter(|&later| later >= turn) {
            chain.extend(self.record(Key::Turn(later))?.filter(|record| record.on_bot));
            if chain.last().is_some_and(|record| record.whole().is_some()) {
                break;
            }
        }
        if chain.first().is_none_or(|first| first.key != Key::Turn(turn)) {
            return Ok(None);
        }
        let now = self.scan_whole()?;
        let mut current = self.contents(now)?;
        let mut wanted = self.contents(chain.last().and_then(Record::whole).unwrap_or(now))?;
        for (spot, change) in chain.into_iter().rev().flat_map(|record| record.changes) {
            match change.before {
                Some(node) if spot.place == Place::Bot => wanted.insert(spot, node),
                _ => wanted.remove(&spot),
            };
        }

        let mut record = Record::new(Key::Recovery(at_ms), at_ms);
        for (spot, node) in wanted {
            let change = Change { before: current.remove(&spot), after: Some(node) };
            if !same(change.before.as_ref(), change.after.as_ref()) {
                record.changes.insert(spot, change);
            }
        }
        let removal = |(spot, node)| (spot, Change { before: Some(node), after: None });
        record.changes.extend(current.into_iter().map(removal));
        record.folders.insert(Spot::BOT_FOLDER, now);
        self.save(Stage::Closed, &record, true)?;
        Ok(Some(record))
    }

    /// Before a restore changes the folder: gives the last turn a record of the whole, if it
    /// would otherwise start from now.
    pub(crate) fn anchor_last_turn(&self) -> Result<()> {
        let Some(&(turn, _)) = self.recovery_points(1)?.first() else { return Ok(()) };
        let record = self.vault.load(Stage::Closed, self.bot, Key::Turn(turn))?;
        let Some(mut record) = record.filter(|record| record.whole().is_none()) else {
            return Ok(());
        };
        match self.scan_whole() {
            Ok(now) => record.folders.insert(Spot::BOT_FOLDER, now),
            Err(Error::TooLarge | Error::NoRoom) => return Ok(()),
            Err(error) => return Err(error),
        };
        self.save(Stage::Closed, &record, true)
    }

    fn turns(&self) -> Result<Vec<i64>> {
        let own = |(bot, key)| match key {
            Key::Turn(turn) if bot == self.bot => Some(turn),
            _ => None,
        };
        Ok(self.vault.keys(Stage::Closed)?.into_iter().filter_map(own).collect())
    }

    fn scan_whole(&self) -> Result<Hash> {
        match self.scan(&Spot::BOT_FOLDER, &Reach::Limited, &Control::NONE)? {
            Some(Node::Folder { tree: Some(tree), .. }) => Ok(tree),
            _ => Err(rustix::io::Errno::ACCESS.into()),
        }
    }

    fn contents(&self, tree: Hash) -> Result<BTreeMap<Spot, Node>> {
        let folder = Node::Folder { tree: Some(tree), traits: Traits::default() };
        self.vault.flatten(&Spot::BOT_FOLDER, Some(folder))
    }
}

impl Record {
    fn whole(&self) -> Option<Hash> {
        self.folders.get(&Spot::BOT_FOLDER).copied()
    }
}
