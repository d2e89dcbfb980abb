//! Undo, redo and recovery.

use anybot_protocol::{Body, BotId, ChangesState, Item, ItemId, Notice, Problem, Restored, TurnId};
use anybot_store::{NewItem, Tables};
use anybot_undo::{Key, Record};

use super::{Keeper, announce, item_of};
use crate::worker::notice;
use crate::{Engine, Result};

/// How many paths the model is told, and how much of each.
const TOLD_PATHS: usize = 10;
const TOLD_CHARACTERS: usize = 200;

impl Engine {
    pub async fn undo(&self, bot: BotId, item: ItemId, redo: bool) -> Result<Restored> {
        let worker = self.worker(bot)?;
        let guards = (worker.hold()?, worker.recorder.lock().await);
        let undo = move |keeper: &Keeper<'_>| {
            let _guards = guards;
            let (item, record) = keeper.find(item)?;
            match (is_in_state(&item, redo), redo) {
                (true, false) => Err(Problem::AlreadyUndone),
                (true, true) => Err(Problem::NotUndone),
                (false, _) => keeper.restore(&record, redo, Some(item)),
            }
        };
        worker.keeping(undo).await
    }

    pub async fn recover_computer(&self, bot: BotId, turn: TurnId) -> Result<Restored> {
        let worker = self.worker(bot)?;
        let guards = (worker.hold()?, worker.recorder.lock().await);
        // Checked first, so that a mistaken call ends no command.
        let check = move |keeper: &Keeper<'_>| Ok(keeper.shelf.is_recovery_point(turn.0)?);
        if !worker.keeping(check).await? {
            return Err(Problem::NothingToUndo);
        }
        // Or the end of one would wake the bot, to work on in the recovered folder.
        worker.awaited.lock().clear();
        worker.workstation.shut_down().await;
        let recover = move |keeper: &Keeper<'_>| {
            let _guards = guards;
            let record = keeper.shelf.plan_recovery(turn.0, crate::services::now_ms())?;
            keeper.restore(&record.ok_or(Problem::UndoExpired)?, true, None)
        };
        worker.keeping(recover).await
    }
}

impl Keeper<'_> {
    pub(super) fn resume_restore(&self, key: Key) -> Result<()> {
        let item = self.services.store.read(|tables| item_of(tables, self.bot, key))?;
        match self.shelf.record(key)?.zip(self.shelf.unfinished_direction(key)?) {
            Some((record, forwards))
                if !item.as_ref().is_some_and(|it| is_in_state(it, forwards)) =>
            {
                self.restore(&record, forwards, item).map(drop)
            }
            _ => Ok(self.shelf.end_restore(key)?),
        }
    }

    /// A recovery has no `item` until this adds it.
    fn restore(&self, record: &Record, forwards: bool, item: Option<Item>) -> Result<Restored> {
        let restored = self.shelf.restore(record, forwards)?;
        let report = |tables: &Tables<'_>| {
            let step = Some(tables.next_step(self.bot)?);
            let text = tell(record, forwards, item.is_none(), &restored);
            let Some(mut item) = item else {
                let Some(changes) = record.summary() else { return Ok(Vec::new()) };
                let (at_ms, body) = (record.at_ms, Body::Changes(changes));
                let new = NewItem { turn_id: None, at_ms, step, label: None, body, text };
                return Ok(vec![tables.add_item(self.bot, new)?]);
            };
            let restored = restored.clone();
            let what =
                if forwards { Notice::Redone { restored } } else { Notice::Undone { restored } };
            if let Body::Changes(changes) = &mut item.body {
                changes.state = state_after(forwards);
            }
            tables.update_item(&item)?;
            Ok(vec![item, tables.add_item(self.bot, NewItem { step, text, ..notice(None, what) })?])
        };
        announce(self.services, self.bot, report)?;
        self.services.store.sync()?;
        self.shelf.end_restore(record.key)?;
        Ok(restored)
    }
}

fn state_after(forwards: bool) -> ChangesState {
    if forwards { ChangesState::Made } else { ChangesState::Undone }
}

fn is_in_state(item: &Item, forwards: bool) -> bool {
    matches!(&item.body, Body::Changes(changes) if changes.state == state_after(forwards))
}

/// What the model hears.
fn tell(record: &Record, forwards: bool, is_recovery: bool, restored: &Restored) -> String {
    let what = match (record.key, forwards) {
        _ if is_recovery => {
            "returned your computer's folder to how it was at an earlier turn, and ended your background commands"
        }
        (Key::Recovery(_), true) => "returned your computer's folder to an earlier turn again",
        (Key::Recovery(_), false) => "took back the recovery of your computer's folder",
        (Key::Turn(_), true) => "made the undone file changes of one of your turns again",
        (Key::Turn(_), false) => "undid the file changes of one of your turns",
    };
    let paths = record.files(0, TOLD_PATHS).into_iter().map(|file| file.path);
    let mut text = format!("The person {what}: {}.", list(paths, record.file_count() as u64));
    if restored.left_alone > 0 {
        let left = list(restored.left_alone_paths.iter().cloned(), restored.left_alone);
        text += &format!(" These were left alone: {left}.");
    }
    text + " Look at files again before you rely on them."
}

fn list(paths: impl Iterator<Item = String>, count: u64) -> String {
    let quote = |path: String| format!("{:?}", anybot_computers::clip(&path, TOLD_CHARACTERS));
    let quoted: Vec<_> = paths.take(TOLD_PATHS).map(quote).collect();
    match count.saturating_sub(quoted.len() as u64) {
        0 => quoted.join(", "),
        more => format!("{} and {more} more", quoted.join(", ")),
    }
}
