//! One bot at run time: it has at most one turn, which is a task. An idle bot has none.

mod life;
mod message;
mod running;
mod settle;
mod status;
mod transcript;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use anybot_computers::{Computer, Workstation};
use anybot_permissions::Answered;
use anybot_protocol::{BotId, Item, ItemId, Notice, Offer, Origin, Problem, TurnId};
use anybot_store::{BotRecord, Bounds, Lane, NewItem};
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio_util::sync::DropGuard;

use crate::Result;
use crate::live::TakeOver;
use crate::network::Ways;
use crate::pictures::Unkept;
use crate::screen::OwnScreen;
use crate::services::Services;
use crate::undo::Recorder;
pub(crate) use life::REST_AFTER;
pub(crate) use message::Message;
pub(crate) use running::{Ending, Errand, MOST_HELPERS, Mandate, Payer, Running};
pub(crate) use settle::final_words;
pub(crate) use transcript::{addressed, notice, replace_reply};

const MOST_NOTES: usize = 10;

pub(crate) struct Worker {
    pub id: BotId,
    pub services: Arc<Services>,
    pub folder: PathBuf,
    pub workstation: Workstation,
    pub recorder: Recorder,
    pub ways: Ways,
    pub screen: OwnScreen,
    pub take_over: TakeOver,
    pub unkept: Unkept,
    /// The person's answers in the running turn.
    pub answered: Mutex<Answered>,
    /// Held while the person is asked about a connection, so that there is one such card at a time.
    pub network_card: Arc<tokio::sync::Mutex<()>>,
    /// For the model, with the next tool result.
    notes: Mutex<Vec<String>>,
    /// The items that are streaming, which are ahead of their stored copies.
    pub drafts: Mutex<HashMap<Lane, Item>>,
    /// Background commands whose end the bot has yet to hear of, and the turns that started them.
    pub awaited: Mutex<HashMap<ItemId, TurnId>>,
    retry: Notify,
    pub steered: Notify,
    /// It has become idle.
    freed: Notify,
    /// Messages of the person that wait for a turn to end. They go before any wake.
    senders: AtomicUsize,
    wakes: tokio::sync::Mutex<()>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    running: Option<Arc<Running>>,
    /// The running turn is ending, so a message must wait and open the next one.
    ending: bool,
    stalled: Vec<Lane>,
    retired: bool,
    /// Its files are being put back, so no turn may start.
    held: bool,
    /// Dropping it calls off the sandbox's rest.
    _rest: Option<DropGuard>,
}

impl State {
    fn open_turn(&self) -> Option<TurnId> {
        self.running.as_ref().filter(|_| !self.ending).map(|running| running.turn)
    }
}

pub(crate) struct Held(Arc<Worker>);

impl Drop for Held {
    fn drop(&mut self) {
        self.0.state.lock().held = false;
        self.0.freed.notify_waiters();
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Halt {
    Stop,
    Restart,
}

impl Worker {
    pub fn new(services: Arc<Services>, bot: &BotRecord) -> Arc<Self> {
        let folder = services.folders.bots.join(&bot.folder);
        Arc::new_cyclic(|worker| {
            let ways = Ways::new(worker.clone());
            Self {
                id: bot.id,
                workstation: Workstation::new(
                    services.site.clone(),
                    bot.id,
                    folder.clone(),
                    ways.for_commands(),
                ),
                services,
                folder,
                recorder: Recorder::default(),
                ways,
                screen: OwnScreen::default(),
                take_over: TakeOver::default(),
                unkept: Unkept::default(),
                answered: Mutex::default(),
                network_card: Arc::default(),
                notes: Mutex::default(),
                drafts: Mutex::default(),
                awaited: Mutex::default(),
                steered: Notify::new(),
                freed: Notify::new(),
                wakes: tokio::sync::Mutex::default(),
                retry: Notify::new(),
                senders: AtomicUsize::new(0),
                state: Mutex::default(),
            }
        })
    }

    pub fn running(&self) -> Option<Arc<Running>> {
        self.state.lock().running.clone()
    }

    /// Whether it has a turn, a command or a take-over, or is waiting to go on.
    pub fn has_work(&self) -> bool {
        let is_occupied = {
            let state = self.state.lock();
            state.running.is_some() || state.held
        };
        is_occupied
            || self.workstation.runs_commands()
            || self.taken_over().is_some()
            || !self.awaited.lock().is_empty()
    }

    /// `None` while the bot is idle or its turn is ending.
    pub fn running_turn(&self) -> Option<TurnId> {
        self.state.lock().open_turn()
    }

    /// Does `work` unless the turn is ending, which it cannot begin to do meanwhile.
    pub fn while_running<T>(&self, turn: TurnId, work: impl FnOnce() -> T) -> Option<T> {
        let state = self.state.lock();
        (state.open_turn() == Some(turn)).then(work)
    }

    /// Keeps an idle bot idle until the result is dropped.
    pub fn hold(self: &Arc<Self>) -> Result<Held> {
        let mut state = self.state.lock();
        self.check_idle(&state)?;
        state.held = true;
        Ok(Held(self.clone()))
    }

    pub fn tell_model(&self, note: String) {
        let mut notes = self.notes.lock();
        if notes.len() < MOST_NOTES && !notes.contains(&note) {
            notes.push(note);
        }
    }

    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut self.notes.lock())
    }

    pub fn resume(self: &Arc<Self>, offer: Offer) -> Result<TurnId> {
        let (running, _) =
            self.start(&mut self.state.lock(), Mandate::of(Origin::Person), None, |tables, _| {
                if !status::offers(tables, self.id)?.contains(&offer) {
                    return Err(Problem::NothingToResume);
                }
                match tables.last_entry(self.id)? {
                    Some(last) if offer == Offer::Regenerate => {
                        replace_reply(tables, self.id.into(), last.step)
                    }
                    _ => Ok(Vec::new()),
                }
            })?;
        self.announce_status();
        Ok(running.turn)
    }

    pub fn retry_now(&self) -> Result<()> {
        if self.state.lock().stalled.is_empty() {
            return Err(Problem::NothingToResume);
        }
        self.retry.notify_waiters();
        Ok(())
    }

    /// Returns once the person chooses Retry while this lane's request is stalled.
    pub async fn retry_asked(&self, lane: Lane) {
        loop {
            self.retry.notified().await;
            if self.state.lock().stalled.contains(&lane) {
                return;
            }
        }
    }

    pub async fn restart(&self) {
        self.halt(Halt::Restart).await;
        self.awaited.lock().clear();
        self.end_take_over();
        self.close_browser().await;
        self.close_screen().await;
        self.workstation.shut_down().await;
    }

    /// Ends all its work and removes it from the store.
    pub async fn retire(&self) -> Result<()> {
        self.state.lock().retired = true;
        self.restart().await;
        let removed = self.services.store.write(|tables| tables.remove_bot(self.id));
        self.state.lock().retired = removed.is_ok();
        self.freed.notify_waiters();
        removed
    }

    pub fn new_topic(&self) -> Result<()> {
        {
            let state = self.state.lock();
            self.check_idle(&state)?;
            self.recover()?;
            self.record(|tables| {
                let step = tables.next_step(self.id)?;
                tables.save_bounds(
                    self.id,
                    &Bounds { topic_step: step + 1, first_step: step + 1, ..Bounds::default() },
                )?;
                tables.remove_native_replies(self.id, 0..step)?;
                // The divider takes up a step, so that the next one is the topic's first.
                let divider = NewItem { step: Some(step), ..notice(None, Notice::NewTopic) };
                Ok(vec![tables.add_item(self.id, divider)?])
            })?;
        }
        self.announce_status();
        Ok(())
    }

    fn check_idle(&self, state: &State) -> Result<()> {
        if self.services.closing.is_cancelled() {
            return Err(Problem::ShuttingDown);
        }
        if state.running.is_none() && !state.retired && !state.held {
            return Ok(());
        }
        Err(Problem::Busy {
            name: self.services.store.read(|tables| tables.bot(self.id))?.settings.name,
        })
    }
}

impl anybot_tools::Computers for Worker {
    fn workstation(&self) -> &Workstation {
        &self.workstation
    }

    fn remote(
        &self,
        name: &str,
    ) -> std::result::Result<Arc<dyn Computer>, anybot_computers::Error> {
        self.services.remotes.computer(&self.services, name)
    }

    fn requests_closed(&self) -> BoxFuture<'_, bool> {
        Box::pin(async {
            let was_open = self.network_card.try_lock().is_err();
            drop(self.network_card.lock().await);
            was_open
        })
    }
}
