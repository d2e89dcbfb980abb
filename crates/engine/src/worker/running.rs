//! A turn while it runs: who it works for, and how it ended.

use std::sync::atomic::AtomicU32;
use std::sync::{Arc, OnceLock};

use anybot_protocol::{Body, BotId, Item, ItemId, Origin, Outcome, Problem, RunCap, TurnId};
use anybot_store::{Lane, Tables};
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::{Halt, Worker};
use crate::Result;

pub(crate) const MOST_HELPERS: usize = 4;

/// Who started a turn, and so what it may do and spend.
#[derive(Clone)]
pub(crate) struct Mandate {
    pub origin: Origin,
    /// Other bots whose rights limit it.
    pub holders: Vec<BotId>,
    /// The turns that woke it, outermost first. What it spends counts towards their caps.
    pub callers: Vec<Payer>,
    pub cap: RunCap,
    /// Messages between bots that led to it.
    pub hops: u32,
    /// Computers on which the person has denied something to those turns.
    pub denied_on: Vec<String>,
    /// Its opening message may hold something that was read from the person's computers.
    pub private: bool,
    /// The person's own words that led to it. A model's words never count as these.
    pub request: String,
    /// In a routine's run: cancelled once a request has waited for an hour.
    pub unanswered: Option<CancellationToken>,
}

#[derive(Clone, Copy)]
pub(crate) struct Payer {
    pub bot: BotId,
    pub turn: TurnId,
    pub cap: RunCap,
}

impl Mandate {
    pub fn of(origin: Origin) -> Self {
        Self {
            origin,
            holders: Vec::new(),
            callers: Vec::new(),
            cap: RunCap::default(),
            hops: 0,
            denied_on: Vec::new(),
            private: false,
            request: String::new(),
            unanswered: None,
        }
    }
}

/// What the waker of a turn adds to its end.
pub(crate) trait Errand: Send + Sync {
    /// Called whenever the model has finished. To have it go on, address it and return false.
    fn accepts<'a>(
        &'a self,
        worker: &'a Worker,
        running: &'a Running,
    ) -> BoxFuture<'a, Result<bool>>;

    /// Stored in one transaction with the turn's end, unless the engine dies first.
    fn close(&self, tables: &Tables<'_>, running: &Running, ending: &Ending) -> Result<Vec<Item>>;
}

#[derive(Debug, Clone)]
pub(crate) struct Ending {
    pub outcome: Outcome,
    pub problem: Option<Problem>,
    /// The turn's final reply, if it has one.
    pub words: String,
    /// Computers on which the person denied it something.
    pub denied_on: Vec<String>,
}

pub(crate) struct Running {
    pub turn: TurnId,
    pub lane: Lane,
    pub mandate: Mandate,
    pub errand: Option<Arc<dyn Errand>>,
    /// Grows as its own messages are answered.
    pub hops: AtomicU32,
    /// What it has sent to the bot that waits for it, which gets this with the answer.
    pub parcels: Mutex<Vec<String>>,
    /// The turns that it has woken.
    pub callees: Mutex<Vec<(Arc<Worker>, Arc<Running>)>>,
    /// Its commands that may change folders on `host`.
    pub host_commands: Mutex<Vec<ItemId>>,
    pub helpers: Semaphore,
    /// Taken by all its helpers together.
    pub helper_steps: AtomicU32,
    /// An edit reads and then writes, so those of its helpers take turns.
    pub writing: tokio::sync::Mutex<()>,
    /// Calls that run together ask in turn, so that one answer can serve them all.
    pub at_gate: tokio::sync::Mutex<()>,
    pub(super) halt: OnceLock<Halt>,
    pub(super) halted: CancellationToken,
    pub(super) ending: tokio::sync::SetOnce<Ending>,
}

impl Running {
    pub(super) fn new(
        bot: BotId,
        turn: TurnId,
        mandate: Mandate,
        errand: Option<Arc<dyn Errand>>,
    ) -> Self {
        let is_run = matches!(mandate.origin, Origin::Routine { .. });
        Self {
            turn,
            lane: if is_run { Lane::of_run(bot, turn) } else { bot.into() },
            hops: mandate.hops.into(),
            mandate,
            errand,
            parcels: Mutex::default(),
            callees: Mutex::default(),
            host_commands: Mutex::default(),
            helpers: Semaphore::new(MOST_HELPERS),
            helper_steps: AtomicU32::new(0),
            writing: tokio::sync::Mutex::default(),
            at_gate: tokio::sync::Mutex::default(),
            halt: OnceLock::new(),
            halted: CancellationToken::new(),
            ending: tokio::sync::SetOnce::new(),
        }
    }

    /// Returns once the turn has settled.
    pub async fn ending(&self) -> &Ending {
        self.ending.wait().await
    }

    /// The person's messages that it has yet to be given. One that Stop held back waits for the
    /// person's next turn, so that it is never acted on while they are away.
    pub fn waiting_messages(&self, tables: &Tables<'_>) -> Result<Vec<Item>> {
        let mut items = tables.open_items(self.lane.bot)?;
        let is_for_it = |turn| self.mandate.origin == Origin::Person || turn == Some(self.turn);
        items.retain(|item| matches!(item.body, Body::User { .. }) && is_for_it(item.turn_id));
        Ok(items)
    }

    /// All that its requests count towards, itself last.
    pub fn payers(&self) -> impl Iterator<Item = Payer> {
        let own = Payer { bot: self.lane.bot, turn: self.turn, cap: self.mandate.cap };
        self.mandate.callers.iter().copied().chain([own])
    }
}
