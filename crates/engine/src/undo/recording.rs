//! The hooks by which a turn's changes are recorded.
//!
//! The bot's own folder is compared once, at the end. The host is compared after each action, so
//! that what the person does in between is not counted as the bot's.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anybot_permissions::{Action, Effect, Permit, Reach, Target};
use anybot_protocol::{Body, Event, HOST, Problem, Progress, TurnId};
use anybot_store::{NewItem, Tables};
use anybot_undo::{Control, HEARTBEAT, Key, Place, Record, Spot};
use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{Keeper, announce, expiry, item_of, logged};
use crate::Result;
use crate::services::{Services, now_ms};
use crate::worker::Worker;

const PROGRESS_EVERY: Duration = Duration::from_millis(250);
/// How soon the end of a background command is noticed.
const LOOK_EVERY: Duration = Duration::from_millis(200);
const MOST_PROMISES: usize = 1_000;

/// One bot's record of its running turn. Whoever changes the bot's records holds its lock.
#[derive(Default)]
pub(crate) struct Recorder {
    open: Arc<tokio::sync::Mutex<Option<Open>>>,
    /// The running turn has a record.
    began: AtomicBool,
    /// Attachments that the record has yet to hear of.
    attached: Mutex<Vec<Spot>>,
    calls: Mutex<Calls>,
}

/// The calls between their two hooks. A turn's helpers make theirs at the same time.
#[derive(Default)]
struct Calls {
    all: usize,
    /// Never fewer than those on the host.
    on_host: usize,
}

impl Calls {
    fn begin(&mut self, effect: &Effect) {
        self.all += 1;
        // A terminal is read wherever its command ran, which the effect does not say.
        self.on_host += usize::from(effect.computer == HOST || effect.action == Action::Watch);
    }

    fn end(&mut self, computer: &str) {
        self.all = self.all.saturating_sub(1);
        self.on_host = self.on_host.saturating_sub(usize::from(computer == HOST)).min(self.all);
    }
}

pub(super) struct Open {
    record: Record,
    /// The bot's folder could not be recorded, and is not tried again in this turn.
    gave_up: bool,
    _heartbeat: DropGuard,
    /// Of the task that waits for the turn's commands on the host to end.
    follower: Option<DropGuard>,
}

pub(super) type Alone = OwnedMutexGuard<Option<Open>>;

impl Recorder {
    pub(super) async fn lock(&self) -> Alone {
        self.open.clone().lock_owned().await
    }

    pub(super) fn try_lock(&self) -> Option<Alone> {
        self.open.clone().try_lock_owned().ok()
    }
}

impl Services {
    pub async fn can_record(self: &Arc<Self>, targets: Vec<Target>) -> Result<bool> {
        let Some(spots) = on_host(targets) else { return Ok(false) };
        let check = move |services: &Self| {
            let can = spots.iter().all(|spot| services.records.vault.can_record(spot));
            let mut promised = services.records.promised.lock();
            promised.retain(|spot| !spots.contains(spot));
            promised.extend(spots.into_iter().filter(|_| can));
            let excess = promised.len().saturating_sub(MOST_PROMISES);
            promised.drain(..excess);
            Ok(can)
        };
        self.blocking(check).await
    }
}

impl Worker {
    /// Called before every permitted call on `bot` or `host`. Returns false if the call may change
    /// something that is not recorded. After an error the call does not run.
    pub async fn before_call(
        &self,
        turn: TurnId,
        permit: &Permit,
        progress: &(dyn Fn(Progress) + Send + Sync),
    ) -> Result<bool> {
        let effect = permit.effect();
        self.recorder.calls.lock().begin(effect);
        if effect.only_reads() {
            return Ok(true);
        }
        if effect.computer != HOST {
            return Ok(self.record_own(turn, &effect.action, progress).await);
        }
        let Some(spots) = on_host(permit.reach().targets()) else { return Ok(false) };
        // Outside a sandbox, nothing keeps a command to the folders that it named.
        let mut undoable = permit.is_sandboxed() || !matches!(permit.reach(), Reach::Run { .. });
        for spot in spots {
            if let Err(problem) = self.watch(turn, spot.clone(), progress).await {
                if self.services.records.promised.lock().contains(&spot) {
                    self.after_call(turn, HOST).await;
                    return Err(problem);
                }
                undoable = false;
            }
        }
        Ok(undoable)
    }

    /// Called after each of those calls, unless the turn was dropped during it.
    pub async fn after_call(&self, turn: TurnId, computer: &str) {
        self.recorder.calls.lock().end(computer);
        if !self.recorder.began.load(Relaxed) {
            return;
        }
        let mut alone = self.recorder.lock().await;
        match &mut *alone {
            Some(open) if self.workstation.is_busy(turn, HOST) => {
                open.follower = self.follow_commands(turn);
            }
            _ => self.take_stock_of_host(turn, alone).await,
        }
    }

    /// Called once at the end of every turn, before it settles.
    pub async fn store_changes(&self, turn: TurnId) {
        *self.recorder.calls.lock() = Calls::default();
        // A turn that recorded nothing need not wait for the comparison of one that crashed.
        if !self.recorder.began.swap(false, Relaxed) {
            return;
        }
        let mut alone = self.lock_record().await;
        let store = move |keeper: &Keeper<'_>| {
            let Some(Open { mut record, _heartbeat, .. }) = alone.take() else { return Ok(false) };
            keeper.shelf.finish(&mut record)?;
            keeper.report_turn(&record)?;
            Ok(keeper.services.records.vault.is_expiry_due())
        };
        match self.keeping(store).await {
            Ok(true) => _ = tokio::spawn(expiry::expire(self.services.clone())),
            Ok(false) => {}
            // The record stays open on disk, and the next start tries again.
            Err(problem) => {
                tracing::error!(bot = %self.id, %turn, ?problem, "cannot list a turn's changes");
                self.services.hub.publish(Event::Trouble { bot: self.id, problem });
            }
        }
    }

    /// The browser is about to save files in the bot's folder.
    pub async fn before_download(&self, turn: TurnId) {
        self.record_own(turn, &Action::Web, &|_| {}).await;
    }

    /// The person has put this file in the bot's folder.
    pub fn note_attachment(&self, path: &str) {
        if self.recorder.began.load(Relaxed) {
            self.recorder.attached.lock().extend(Spot::new(Place::Bot, Path::new(path)));
        }
    }

    async fn record_own(
        &self,
        turn: TurnId,
        action: &Action,
        progress: &(dyn Fn(Progress) + Send + Sync),
    ) -> bool {
        let (whole, gave_up) = match &*self.lock_record().await {
            Some(open) => (open.record.watches(&Spot::BOT_FOLDER), open.gave_up),
            None => (false, false),
        };
        match action {
            _ if whole => true,
            Action::Write { path } => match own_file(&self.folder, path) {
                Some(spot) => self.watch(turn, spot, progress).await.is_ok(),
                // It fails, or lands in the sandbox's temporary folder.
                None => true,
            },
            _ => !gave_up && self.watch(turn, Spot::BOT_FOLDER, progress).await.is_ok(),
        }
    }

    /// Dropping the future stops the record.
    async fn watch(
        &self,
        turn: TurnId,
        spot: Spot,
        progress: &(dyn Fn(Progress) + Send + Sync),
    ) -> Result<()> {
        let mut alone = self.lock_record().await;
        self.recorder.began.store(true, Relaxed);
        alone.get_or_insert_with(|| self.open_record(turn));
        let (stop, latest) = (CancellationToken::new(), Arc::new(Mutex::new(None)));
        let (_stop_if_dropped, so_far) = (stop.clone().drop_guard(), latest.clone());
        let mut watching = std::pin::pin!(self.keeping(move |keeper| {
            let Some(open) = &mut *alone else { return Ok(()) };
            let control = Control {
                stopped: &|| stop.is_cancelled(),
                progress: &|now| *latest.lock() = Some(now),
            };
            let watched = keeper.shelf.watch(&mut open.record, &spot, &control);
            open.gave_up |= watched.is_err() && spot == Spot::BOT_FOLDER;
            watched.map_err(Problem::from)
        }));
        loop {
            match tokio::time::timeout(PROGRESS_EVERY, &mut watching).await {
                Ok(watched) => return watched,
                Err(_) => {
                    let now = so_far.lock().take();
                    now.into_iter().for_each(progress);
                }
            }
        }
    }

    fn open_record(&self, turn: TurnId) -> Open {
        let (key, ended) = (Key::Turn(turn.0), CancellationToken::new());
        let (services, bot, folder) = (self.services.clone(), self.id, self.folder.clone());
        tokio::spawn(ended.clone().run_until_cancelled_owned(async move {
            loop {
                tokio::time::sleep(HEARTBEAT).await;
                let _ = services.records.vault.shelf(bot, &folder).still_running(key);
            }
        }));
        let record = Record::new(key, now_ms());
        Open { record, gave_up: false, _heartbeat: ended.drop_guard(), follower: None }
    }

    /// Takes the lock, with the record up to date on attachments.
    async fn lock_record(&self) -> Alone {
        let attached = std::mem::take(&mut *self.recorder.attached.lock());
        if !attached.is_empty() {
            let mut alone = self.recorder.lock().await;
            let note = move |keeper: &Keeper<'_>| {
                let Some(Open { record, .. }) = &mut *alone else { return Ok(()) };
                Ok(attached.iter().try_for_each(|spot| keeper.shelf.given(record, spot))?)
            };
            logged("cannot record an attachment", self.keeping(note).await);
        }
        self.recorder.lock().await
    }

    /// Takes stock as soon as the turn's commands on the host end, since its next call may be
    /// minutes away.
    fn follow_commands(&self, turn: TurnId) -> Option<DropGuard> {
        let worker = self.services.engine().and_then(|engine| engine.worker(self.id)).ok()?;
        let called_off = CancellationToken::new();
        tokio::spawn(called_off.clone().run_until_cancelled_owned(async move {
            while worker.workstation.is_busy(turn, HOST) {
                tokio::time::sleep(LOOK_EVERY).await;
            }
            worker.take_stock_of_host(turn, worker.recorder.lock().await).await;
        }));
        Some(called_off.drop_guard())
    }

    /// This ends the watch, so it is left to the last call or command that relies on it.
    async fn take_stock_of_host(&self, turn: TurnId, mut alone: Alone) {
        let is_watching = alone.as_ref().is_some_and(|Open { record, .. }| {
            record.key == Key::Turn(turn.0) && record.watches_any(Place::Host)
        });
        let has_calls = self.recorder.calls.lock().on_host > 0;
        if is_watching && !has_calls && !self.workstation.is_busy(turn, HOST) {
            let take_stock = move |keeper: &Keeper<'_>| {
                let Some(Open { record, .. }) = &mut *alone else { return Ok(()) };
                Ok(keeper.shelf.take_stock(record, Place::Host)?)
            };
            logged("cannot compare a folder", self.keeping(take_stock).await);
        }
    }
}

impl Keeper<'_> {
    pub(super) fn resume_turn(&self, key: Key) -> Result<()> {
        match self.shelf.finish_after_crash(key)? {
            Some(record) => self.report_turn(&record),
            None => Ok(self.shelf.close(key)?),
        }
    }

    /// Safe to repeat after a crash.
    fn report_turn(&self, record: &Record) -> Result<()> {
        if let (Some(changes), Key::Turn(turn)) = (record.summary(), record.key) {
            let add = |tables: &Tables<'_>| {
                if item_of(tables, self.bot, record.key)?.is_some() {
                    return Ok(Vec::new());
                }
                let new = NewItem {
                    turn_id: Some(TurnId(turn)),
                    at_ms: now_ms(),
                    step: None,
                    label: None,
                    body: Body::Changes(changes),
                    text: String::new(),
                };
                Ok(vec![tables.add_item(self.bot, new)?])
            };
            announce(self.services, self.bot, add)?;
            self.services.store.sync()?;
        }
        Ok(self.shelf.close(record.key)?)
    }
}

fn on_host(targets: Vec<Target>) -> Option<Vec<Spot>> {
    let spot = |(Target::File(path) | Target::Folder(path))| Spot::new(Place::Host, &path);
    targets.into_iter().map(spot).collect()
}

/// Where a file tool's path leads, if that is inside the bot's folder.
fn own_file(folder: &Path, path: &str) -> Option<Spot> {
    let home = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let place = anybot_computers::resolve(&home, path).ok()?;
    Spot::new(Place::Bot, place.strip_prefix(&home).ok()?)
}
