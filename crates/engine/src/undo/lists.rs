//! What clients can ask about changes.

use anybot_protocol::{BotId, FileChange, Item, ItemId, Problem, RecoveryPoint, TurnId};
use anybot_undo::Record;

use super::{Keeper, expiry, key_of};
use crate::{Engine, Result};

const PAGE: usize = 1_000;
const MOST_POINTS: usize = 200;
const OPENING_CHARACTERS: u32 = 120;

impl Engine {
    pub fn find_changes(&self, bot: BotId, turn: Option<TurnId>) -> Result<Item> {
        self.worker(bot)?;
        let found = self.services.store.read(|tables| tables.changes_of_turn(bot, turn))?;
        found.ok_or(Problem::NothingToUndo)
    }

    pub async fn list_changes(
        &self,
        bot: BotId,
        item: ItemId,
        from: u64,
    ) -> Result<Vec<FileChange>> {
        let list = move |keeper: &Keeper<'_>| Ok(keeper.find(item)?.1.files(from as usize, PAGE));
        self.worker(bot)?.keeping(list).await
    }

    pub async fn show_change(
        &self,
        bot: BotId,
        item: ItemId,
        index: u64,
    ) -> Result<Option<String>> {
        let show = move |keeper: &Keeper<'_>| {
            let (_, record) = keeper.find(item)?;
            let max = (record.file_count() as u64).saturating_sub(1);
            if index > max {
                return Err(Problem::BadRequest { detail: format!("the last index is {max}") });
            }
            Ok(keeper.shelf.diff(&record, index as usize)?)
        };
        self.worker(bot)?.keeping(show).await
    }

    pub async fn recovery_points(&self, bot: BotId) -> Result<Vec<RecoveryPoint>> {
        let list = move |keeper: &Keeper<'_>| {
            let points = keeper.shelf.recovery_points(MOST_POINTS)?;
            let Some(&(oldest, _)) = points.last() else { return Ok(Vec::new()) };
            let store = &keeper.services.store;
            let openings =
                store.read(|tables| tables.openings(bot, TurnId(oldest), OPENING_CHARACTERS))?;
            let point = |(turn, at_ms)| {
                // A turn that was continued or regenerated has no message of its own.
                let message = openings.range(..=TurnId(turn)).next_back();
                let words: Vec<_> =
                    message.iter().flat_map(|(_, text)| text.split_whitespace()).collect();
                RecoveryPoint { turn_id: TurnId(turn), at_ms, opening: words.join(" ") }
            };
            Ok(points.into_iter().map(point).collect())
        };
        self.worker(bot)?.keeping(list).await
    }
}

impl Keeper<'_> {
    /// A `changes` item and its record.
    pub(super) fn find(&self, item: ItemId) -> Result<(Item, Record)> {
        let found = self.services.store.read(|tables| tables.changes(self.bot, item))?;
        let item = found.ok_or(Problem::NothingToUndo)?;
        match self.shelf.record(key_of(&item))? {
            Some(record) => Ok((item, record)),
            None => {
                expiry::mark_expired(self.services, self.bot, key_of(&item))?;
                Err(Problem::UndoExpired)
            }
        }
    }
}
