//! One bot at run time: it has at most one turn, which is a task. An idle bot has none.

mod message;
mod settle;
mod status;

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anybot_computers::Workstation;
use anybot_protocol::request::Sent;
use anybot_protocol::{
    Body, BotId, Event, Item, Notice, Offer, Origin, Problem, TextState, TurnId,
};
use anybot_store::{BotRecord, Bounds, NewItem, Tables};
use futures_util::FutureExt;
use jiff::{Timestamp, ZonedDateTime};
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::Result;
use crate::services::{Services, now_ms};
use crate::turn::Turn;
pub(crate) use message::Message;
use settle::End;

const MOST_WAITING_MESSAGES: u32 = 100;
/// How long a sandbox outlasts its bot's last turn, and how often a busy one is looked at again.
const REST_AFTER: Duration = Duration::from_secs(300);

pub(crate) struct Worker {
    pub id: BotId,
    pub services: Arc<Services>,
    pub workstation: Workstation,
    /// The item that is streaming, which is ahead of its stored copy.
    pub draft: Mutex<Option<Item>>,
    pub retry_asked: Notify,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    running: Option<Arc<Running>>,
    /// The running turn is ending, so a message must wait and open the next one.
    ending: bool,
    stalled: bool,
    retired: bool,
    /// Dropping it calls off the sandbox's rest.
    _rest: Option<DropGuard>,
}

struct Running {
    turn: TurnId,
    halt: OnceLock<Halt>,
    halted: CancellationToken,
    settled: CancellationToken,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Halt {
    Stop,
    Restart,
}

impl Worker {
    pub fn new(services: Arc<Services>, bot: &BotRecord) -> Self {
        let workstation = Workstation::new(
            services.site.clone(),
            bot.id,
            services.folders.bots.join(&bot.folder),
        );
        Self {
            id: bot.id,
            services,
            workstation,
            draft: Mutex::default(),
            retry_asked: Notify::new(),
            state: Mutex::default(),
        }
    }

    pub async fn send(self: &Arc<Self>, message: Message) -> Result<Sent> {
        let sent_at = Timestamp::now().to_zoned_datetime(self.services.time_zone()?);
        let sent = loop {
            let ending = {
                let mut state = self.state.lock();
                match state.running.clone() {
                    Some(running) if state.ending => running,
                    Some(running) => break self.steer(running.turn, message, &sent_at)?,
                    None => {
                        let add = |tables: &Tables<'_>, turn| {
                            message.store(tables, self.id, turn, false, &sent_at)
                        };
                        let (turn_id, items) = self.start(&mut state, add)?;
                        break Sent { turn_id, item: items[0].id };
                    }
                }
            };
            ending.settled.cancelled().await;
        };
        self.announce_status();
        Ok(sent)
    }

    pub fn resume(self: &Arc<Self>, offer: Offer) -> Result<TurnId> {
        let (turn, _) = self.start(&mut self.state.lock(), |tables, _| {
            if !status::offers(tables, self.id)?.contains(&offer) {
                return Err(Problem::NothingToResume);
            }
            match tables.last_entry(self.id)? {
                Some(last) if offer == Offer::Regenerate => self.replace_reply(tables, last.step),
                _ => Ok(Vec::new()),
            }
        })?;
        self.announce_status();
        Ok(turn)
    }

    pub fn retry_now(&self) -> Result<()> {
        if !self.state.lock().stalled {
            return Err(Problem::NothingToResume);
        }
        self.retry_asked.notify_waiters();
        Ok(())
    }

    /// Returns once the running turn, if there is one, has settled.
    pub async fn halt(&self, halt: Halt) {
        let running = {
            let mut state = self.state.lock();
            let Some(running) = state.running.clone() else { return };
            state.ending = true;
            running
        };
        running.halt.get_or_init(|| halt);
        running.halted.cancel();
        running.settled.cancelled().await;
    }

    pub async fn restart(&self) {
        self.halt(Halt::Restart).await;
        self.workstation.shut_down().await;
    }

    /// Ends all its work and removes it from the store.
    pub async fn retire(&self) -> Result<()> {
        self.state.lock().retired = true;
        self.restart().await;
        let removed = self.services.store.write(|tables| tables.remove_bot(self.id));
        self.state.lock().retired = removed.is_ok();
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

    /// Stores items in one transaction, and only then shows them.
    pub fn record(&self, work: impl FnOnce(&Tables<'_>) -> Result<Vec<Item>>) -> Result<Vec<Item>> {
        let items = self.services.store.write(work)?;
        for item in &items {
            self.services.hub.publish(Event::Item { bot: self.id, item: item.clone() });
        }
        Ok(items)
    }

    /// Takes a step's text and thinking out of the model's context. They stay in the chat.
    pub fn replace_reply(&self, tables: &Tables<'_>, step: i64) -> Result<Vec<Item>> {
        tables.remove_native_replies(self.id, step..step + 1)?;
        let mut replaced = Vec::new();
        for mut entry in
            tables.entries(self.id, &Bounds { first_step: step, ..Bounds::default() })?
        {
            if let Body::Thinking { state } | Body::AssistantText { state, .. } =
                &mut entry.item.body
            {
                *state = TextState::Replaced;
                tables.update_item(&entry.item)?;
                replaced.push(entry.item);
            }
        }
        Ok(replaced)
    }

    /// Ends the turn unless a message waits. One lock covers both, so none can slip in between.
    pub fn end_unless_steered(&self) -> Result<bool> {
        let mut state = self.state.lock();
        let done = self.services.store.read(|tables| tables.waiting_messages(self.id))? == 0;
        state.ending |= done;
        Ok(done)
    }

    fn steer(&self, turn: TurnId, message: Message, sent_at: &ZonedDateTime) -> Result<Sent> {
        let items = self.record(|tables| {
            if tables.waiting_messages(self.id)? >= MOST_WAITING_MESSAGES {
                return Err(Problem::TooManyWaiting { limit: MOST_WAITING_MESSAGES.into() });
            }
            message.store(tables, self.id, turn, true, sent_at)
        })?;
        Ok(Sent { turn_id: turn, item: items[0].id })
    }

    fn check_idle(&self, state: &State) -> Result<()> {
        if self.services.closing.is_cancelled() {
            return Err(Problem::ShuttingDown);
        }
        if state.running.is_none() && !state.retired {
            return Ok(());
        }
        Err(Problem::Busy {
            name: self.services.store.read(|tables| tables.bot(self.id))?.settings.name,
        })
    }

    /// Stores a new turn together with what `opening` writes, then runs it.
    fn start(
        self: &Arc<Self>,
        state: &mut State,
        opening: impl FnOnce(&Tables<'_>, TurnId) -> Result<Vec<Item>>,
    ) -> Result<(TurnId, Vec<Item>)> {
        self.check_idle(state)?;
        self.recover()?;
        let origin = Origin::Person;
        let mut turn = TurnId(0);
        let items = self.record(|tables| {
            turn = tables.add_turn(self.id, origin, now_ms())?;
            opening(tables, turn)
        })?;
        let (halted, settled) = Default::default();
        let running = Arc::new(Running { turn, halt: OnceLock::new(), halted, settled });
        *state = State { running: Some(running.clone()), ..State::default() };
        tokio::spawn(self.clone().run(running, origin));
        Ok((turn, items))
    }

    /// A halt drops the turn wherever it is, so all tidying up is here and in `settle`.
    async fn run(self: Arc<Self>, running: Arc<Running>, origin: Origin) {
        let work = Box::pin(async { Turn::new(&self, running.turn, origin)?.run().await });
        let result =
            running.halted.run_until_cancelled(AssertUnwindSafe(work).catch_unwind()).await;
        self.state.lock().ending = true;
        let end = match result {
            None => End::Halted(*running.halt.get_or_init(|| Halt::Stop)),
            Some(Ok(Ok(()))) => End::Done,
            Some(Ok(Err(problem))) => End::Failed(problem),
            Some(Err(_)) => {
                End::Failed(Problem::Internal { detail: "a turn panicked; see engine.log".into() })
            }
        };
        if matches!(end, End::Halted(_)) {
            self.workstation.stop_turn(running.turn).await;
        }
        let called_off = CancellationToken::new();
        {
            let mut state = self.state.lock();
            self.settle(running.turn, origin, &end);
            *state = State {
                retired: state.retired,
                _rest: Some(called_off.clone().drop_guard()),
                ..State::default()
            };
        }
        self.announce_status();
        running.settled.cancel();
        while called_off.run_until_cancelled(tokio::time::sleep(REST_AFTER)).await.is_some() {
            if self.workstation.rest().await {
                break;
            }
        }
    }
}

pub(crate) fn notice(turn_id: Option<TurnId>, notice: Notice) -> NewItem {
    NewItem {
        turn_id,
        at_ms: now_ms(),
        step: None,
        label: None,
        body: Body::Notice { notice },
        text: String::new(),
    }
}
