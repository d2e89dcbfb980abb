//! Records what turns change, and puts it back.

mod expiry;
mod lists;
mod recording;
mod restoring;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use anybot_platform::Folders;
use anybot_protocol::{BotId, Event, Item, TurnId};
use anybot_store::Tables;
use anybot_undo::{Key, Shelf, Spot, Unfinished, Vault};
use parking_lot::Mutex;

use crate::services::Services;
use crate::worker::Worker;
use crate::{Engine, Result};
pub(crate) use recording::Recorder;

/// What all bots share.
pub(crate) struct Records {
    vault: Vault,
    /// The spots of which the gate last heard that they can be recorded.
    promised: Mutex<VecDeque<Spot>>,
}

impl Records {
    pub fn new(folders: &Folders) -> Self {
        let skipped = vec![folders.data.clone(), folders.bots.clone()];
        Self { vault: Vault::new(folders.data.join("undo"), skipped), promised: Mutex::default() }
    }
}

/// One bot's records and chat, for work that blocks.
struct Keeper<'a> {
    services: &'a Services,
    bot: BotId,
    shelf: Shelf<'a>,
}

impl Worker {
    /// The work goes on to its end even if the future is dropped.
    async fn keeping<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Keeper<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (bot, folder) = (self.id, self.folder.clone());
        let work = move |services: &Services| {
            work(&Keeper { services, bot, shelf: services.records.vault.shelf(bot, &folder) })
        };
        self.services.blocking(work).await
    }
}

impl Engine {
    /// Finishes, in the background, what a crash cut short. Called before any client is served.
    pub(crate) fn resume_undo(&self) {
        let unfinished = self.services.records.vault.unfinished();
        let mut jobs = BTreeMap::<_, Vec<_>>::new();
        for (bot, job) in logged("cannot read undo's records", unfinished).into_iter().flatten() {
            jobs.entry(bot).or_default().push(job);
        }
        for (bot, jobs) in jobs {
            let Ok(worker) = self.worker(bot) else {
                tokio::spawn(expiry::forget(Arc::clone(&self.services), bot));
                continue;
            };
            // A new turn may begin beside a comparison, but waits for it before it acts.
            let alone = worker.recorder.try_lock();
            let restores = jobs.iter().any(|job| matches!(job, Unfinished::Restore(_)));
            let held = restores.then(|| worker.hold());
            let finish = move |keeper: &Keeper<'_>| {
                let _guards = (alone, held);
                for job in jobs {
                    let finished = match job {
                        Unfinished::Turn(key) => keeper.resume_turn(key),
                        Unfinished::Restore(key) => keeper.resume_restore(key),
                    };
                    logged("cannot finish undo's work from before the start", finished);
                }
                Ok(())
            };
            tokio::spawn(async move { worker.keeping(finish).await });
        }
    }
}

/// Stores items in one transaction, and only then shows them.
fn announce(
    services: &Services,
    bot: BotId,
    work: impl FnOnce(&Tables<'_>) -> Result<Vec<Item>>,
) -> Result<()> {
    for item in services.store.write(work)? {
        services.hub.publish(Event::Item { bot, item });
    }
    Ok(())
}

fn key_of(item: &Item) -> Key {
    item.turn_id.map_or(Key::Recovery(item.at_ms), |turn| Key::Turn(turn.0))
}

fn item_of(tables: &Tables<'_>, bot: BotId, key: Key) -> Result<Option<Item>> {
    match key {
        Key::Turn(turn) => tables.changes_of_turn(bot, Some(TurnId(turn))),
        Key::Recovery(at_ms) => tables.changes_of_recovery(bot, at_ms),
    }
}

/// For work that nobody waits for.
fn logged<T>(failure: &str, result: std::result::Result<T, impl std::fmt::Debug>) -> Option<T> {
    result.inspect_err(|problem| tracing::error!(?problem, "{failure}")).ok()
}
