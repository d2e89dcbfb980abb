//! Drops old records, and the objects that only they needed.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anybot_protocol::BotId;

use crate::disk::{self, if_there};
use crate::format::{Hash, Node};
use crate::index::{self, Index};
use crate::objects::hash_named;
use crate::shelf::Stage;
use crate::{Error, Key, Record, Result, Vault};

const EVERY: Duration = Duration::from_secs(24 * 60 * 60);
/// It also runs once the store has grown by this share of its limit.
const GROWTH_SHARE: u64 = 10;

/// The objects that are needed, and their size.
#[derive(Default)]
struct Needed {
    hashes: HashSet<Hash>,
    /// Apart from `hashes`, because a file may have the very bytes of a tree.
    trees: HashSet<Hash>,
    bytes: u64,
}

impl Vault {
    /// Costs one `stat`.
    pub fn is_expiry_due(&self) -> bool {
        let last = fs::metadata(self.marker()).and_then(|marker| marker.modified());
        self.grown.load(Relaxed) > self.limits.total_bytes / GROWTH_SHARE
            || !last.is_ok_and(|last| last.elapsed().is_ok_and(|since| since < EVERY))
    }

    /// Returns the records that went. While a record is being made, it does nothing and stays due.
    pub fn expire(&self, now_ms: i64) -> Result<Vec<(BotId, Key)>> {
        let Some(_alone) = self.users.try_write() else { return Ok(Vec::new()) };
        if !self.root.exists() {
            return Ok(Vec::new());
        }
        let (needed, expired) = self.sort_out(now_ms)?;
        for &(bot, key) in &expired {
            fs::remove_file(self.file(Stage::Closed, bot, key))?;
        }
        // In this order, so that after a crash nothing names an object that has gone.
        if !expired.is_empty() {
            File::open(self.stage(Stage::Closed))?.sync_all()?;
        }
        self.prune_indexes(&needed)?;
        for entry in fs::read_dir(self.objects())? {
            let path = entry?.path();
            if hash_named(&path).is_some_and(|hash| !needed.hashes.contains(&hash)) {
                fs::remove_file(path)?;
            }
        }
        for leftover in disk::paths_in(&self.incoming())? {
            fs::remove_file(&leftover).or_else(|_| fs::remove_dir_all(&leftover))?;
        }
        self.grown.store(0, Relaxed);
        disk::replace(&self.incoming(), &self.marker(), &[], false)?;
        Ok(expired)
    }

    /// Drops a bot's records, and makes expiry due.
    pub fn forget(&self, bot: BotId) -> Result<()> {
        let _using = self.users.read();
        for stage in [Stage::Restoring, Stage::Open, Stage::Closed] {
            for (_, key) in self.keys(stage)?.into_iter().filter(|(owner, _)| *owner == bot) {
                fs::remove_file(self.file(stage, bot, key))?;
            }
        }
        if_there(fs::remove_file(self.marker()))?;
        Ok(())
    }

    fn marker(&self) -> PathBuf {
        self.root.join("expired")
    }

    /// Keeps the unfinished records, then the newest for as long as they fit.
    fn sort_out(&self, now_ms: i64) -> Result<(Needed, Vec<(BotId, Key)>)> {
        let mut needed = Needed::default();
        let restoring = self.keys(Stage::Restoring)?;
        for (stage, keys) in [(Stage::Open, &self.keys(Stage::Open)?), (Stage::Closed, &restoring)]
        {
            for &(bot, key) in keys {
                if let Some(record) = self.load(stage, bot, key)? {
                    self.mark(&record, &mut needed)?;
                }
            }
        }
        let mut closed = Vec::new();
        for (bot, key) in self.keys(Stage::Closed)? {
            if !restoring.contains(&(bot, key)) {
                let at_ms = self.load(Stage::Closed, bot, key)?.map(|record| record.at_ms);
                closed.push((at_ms, key, bot));
            }
        }
        closed.sort_unstable();
        let mut expired = Vec::new();
        for (at_ms, key, bot) in closed.into_iter().rev() {
            let stays = needed.bytes < self.limits.total_bytes
                && at_ms.is_some_and(|at_ms| now_ms - at_ms < self.limits.age_ms);
            match self.load(Stage::Closed, bot, key)? {
                Some(record) if stays => self.mark(&record, &mut needed)?,
                _ => expired.push((bot, key)),
            }
        }
        Ok((needed, expired))
    }

    fn mark(&self, record: &Record, needed: &mut Needed) -> Result<()> {
        let mut trees: Vec<_> = record.folders.values().copied().collect();
        let changed = record.changes.values().flat_map(|change| [&change.before, &change.after]);
        for node in changed.chain(record.watched.values()).chain(record.given.values()).flatten() {
            needed.add(node, &mut trees);
        }
        while let Some(tree) = trees.pop() {
            if !needed.trees.insert(tree) {
                continue;
            }
            let entries = match self.read_tree(&tree) {
                Err(Error::Damaged) => continue,
                other => other?,
            };
            needed.hashes.insert(tree);
            needed.bytes += fs::metadata(self.object(&tree))?.len();
            entries.iter().for_each(|entry| needed.add(&entry.node, &mut trees));
        }
        Ok(())
    }

    fn prune_indexes(&self, needed: &Needed) -> Result<()> {
        for path in disk::paths_in(&self.indexes())? {
            let index = Index::read(&path);
            let mut rows = index.rows().to_vec();
            rows.retain(|row| needed.hashes.contains(&index::hash_in(row)));
            if rows.is_empty() {
                fs::remove_file(path)?;
                File::open(self.indexes())?.sync_all()?;
            } else if rows.len() < index.rows().len() {
                disk::replace(&self.incoming(), &path, rows.as_flattened(), true)?;
            }
        }
        Ok(())
    }
}

impl Needed {
    fn add(&mut self, node: &Node, trees: &mut Vec<Hash>) {
        match node {
            Node::File { content, bytes, .. } if self.hashes.insert(*content) => {
                self.bytes += bytes
            }
            Node::Folder { tree, .. } => trees.extend(tree),
            _ => {}
        }
    }
}
