//! Starting a turn, running it, and halting it.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::time::Duration;

use anybot_permissions::{Answered, Rights};
use anybot_protocol::{Grant, Item, Level, Origin, Outcome, Problem};
use anybot_store::Tables;
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, join_all};
use tokio_util::sync::CancellationToken;

use super::settle::End;
use super::{Errand, Halt, Mandate, Running, State, Worker};
use crate::Result;
use crate::services::now_ms;
use crate::turn::Turn;

/// How long a sandbox outlasts its bot's last turn, and how often a busy one is looked at again.
pub(crate) const REST_AFTER: Duration = Duration::from_secs(300);

impl Worker {
    /// Starts a turn once the bot is idle. Wakes start in the order asked. `opening` is stored
    /// with the turn, and nothing starts if it fails. Safe to cancel.
    pub async fn wake(
        self: &Arc<Self>,
        mandate: Mandate,
        errand: Option<Arc<dyn Errand>>,
        opening: impl FnOnce(&Tables<'_>, &Running) -> Result<Vec<Item>>,
    ) -> Result<Arc<Running>> {
        let _next_in_line = self.wakes.lock().await;
        let running = loop {
            let freed = self.freed.notified();
            {
                let mut state = self.state.lock();
                if state.retired {
                    return Err(Problem::UnknownBot { name: format!("#{}", self.id) });
                }
                if state.running.is_none() && !state.held && self.senders.load(SeqCst) == 0 {
                    break self.start(&mut state, mandate, errand, opening)?.0;
                }
            }
            freed.await;
        };
        self.announce_status();
        // Connections that are open already now fall under this turn's rights.
        self.services.rules_changed.send_replace(());
        Ok(running)
    }

    /// What a turn that this one leads to starts from. It is limited by all that limits this one.
    pub fn pass_on(&self, running: &Running, origin: Origin) -> Result<Mandate> {
        let (bounds, said) = self.services.store.read(|tables| {
            Ok((tables.bounds(running.lane)?, tables.messages_in_turn(self.id, running.turn)?))
        })?;
        let mut mandate = running.mandate.clone();
        if matches!(origin, Origin::Bot { .. }) {
            mandate.holders.push(self.id);
        }
        let request = [mandate.request].into_iter().chain(said).filter(|words| !words.is_empty());
        Ok(Mandate {
            origin,
            callers: running.payers().collect(),
            cap: Default::default(),
            hops: running.hops.load(Relaxed),
            denied_on: self.answered.lock().denied_on.clone(),
            private: bounds.private,
            request: request.collect::<Vec<_>>().join("\n\n"),
            ..mandate
        })
    }

    /// Returns once the running turn, if there is one, has settled.
    pub async fn halt(&self, halt: Halt) {
        let running = self.state.lock().running.clone();
        if let Some(running) = running {
            self.halt_turn(&running, halt).await;
        }
    }

    /// Leaves alone any later turn.
    async fn halt_turn(&self, running: &Running, halt: Halt) {
        let is_open = {
            let mut state = self.state.lock();
            let is_open = state.open_turn() == Some(running.turn);
            state.ending |= is_open;
            is_open
        };
        if is_open {
            running.halt.get_or_init(|| halt);
            running.halted.cancel();
            // At once, so that an answer that comes after Stop finds nothing to allow.
            self.withdraw_of(running.turn);
            for (callee, turn) in running.callees.lock().iter() {
                callee.withdraw_of(turn.turn);
            }
        }
        self.awaited.lock().retain(|_, turn| *turn != running.turn);
        // It was ending by itself, which leaves its commands running.
        if running.ending().await.outcome != Outcome::Cancelled {
            self.stop_chain(running, halt).await;
        }
    }

    /// Stores a new turn together with what `opening` writes, then runs it.
    pub(super) fn start(
        self: &Arc<Self>,
        state: &mut State,
        mandate: Mandate,
        errand: Option<Arc<dyn Errand>>,
        opening: impl FnOnce(&Tables<'_>, &Running) -> Result<Vec<Item>>,
    ) -> Result<(Arc<Running>, Vec<Item>)> {
        self.check_idle(state)?;
        self.recover()?;
        let (running, items) = self.services.store.write(|tables| {
            let turn = tables.add_turn(self.id, mandate.origin, now_ms())?;
            let running = Arc::new(Running::new(self.id, turn, mandate, errand));
            if running.mandate.private {
                tables.mark_private(running.lane)?;
            }
            let items = opening(tables, &running)?;
            Ok((running, items))
        })?;
        self.show(&items);
        *self.answered.lock() =
            Answered { denied_on: running.mandate.denied_on.clone(), ..Answered::default() };
        *state = State { running: Some(running.clone()), ..State::default() };
        tokio::spawn(self.clone().run(running.clone()));
        Ok((running, items))
    }

    /// A halt drops the turn wherever it is, so all tidying up is here and in `settle`.
    async fn run(self: Arc<Self>, running: Arc<Running>) {
        self.follow_screen();
        let work = async { Turn::new(&self, &running, running.lane)?.run().await };
        let unanswered = running.mandate.unanswered.clone().unwrap_or_default();
        let end = tokio::select! {
            biased;
            () = running.halted.cancelled() => End::Halted(*running.halt.get_or_init(|| Halt::Stop)),
            () = unanswered.cancelled() => End::Failed(Problem::Unanswered),
            result = AssertUnwindSafe(work).catch_unwind() => match result {
                Ok(Ok(())) => End::Done,
                Ok(Err(problem)) => End::Failed(problem),
                Err(_) => End::Failed(Problem::Internal { detail: "a turn panicked; see engine.log".into() }),
            },
        };
        self.state.lock().ending = true;
        self.withdraw_of(running.turn);
        self.services.screen.release(self.id).await;
        self.leave_browser().await;
        match end {
            End::Halted(halt) => self.stop_chain(&running, halt).await,
            _ => self.halt_callees(&running, Halt::Stop, |turn| turn.ending.get().is_none()).await,
        }
        if self.has_borrowed_limits(&running) {
            self.workstation.stop_turn(running.turn).await;
        }
        // If the disk is full, settling will say so.
        let _ = self.mark_outliving_commands(&running);
        self.store_changes(running.turn).await;

        let called_off = CancellationToken::new();
        let ending = {
            let mut state = self.state.lock();
            let ending = self.settle(&running, &end);
            *self.answered.lock() = Answered::default();
            *state = State {
                retired: state.retired,
                _rest: Some(called_off.clone().drop_guard()),
                ..State::default()
            };
            ending
        };
        self.announce_status();
        let _ = running.ending.set(ending);
        self.freed.notify_waiters();
        drop(running);
        while called_off.run_until_cancelled(tokio::time::sleep(REST_AFTER)).await.is_some() {
            self.unkept.forget();
            if self.workstation.rest().await {
                break;
            }
        }
    }

    /// Whether a bot that the turn works for limits its network. Its commands would outlive that.
    fn has_borrowed_limits(&self, running: &Running) -> bool {
        let is_limit = |grant: &Grant| grant.computer.is_none() && grant.level != Level::Always;
        let is_limited = |rights: &Rights| !rights.network || rights.grants.iter().any(is_limit);
        !running.mandate.holders.is_empty()
            && self.situation().map_or(true, |now| now.rights.iter().skip(1).any(is_limited))
    }

    async fn halt_callees(&self, running: &Running, halt: Halt, chosen: fn(&Running) -> bool) {
        let callees = running.callees.lock().clone();
        let chosen = callees.iter().filter(|(_, turn)| chosen(turn));
        join_all(chosen.map(|(callee, turn)| callee.halt_turn(turn, halt))).await;
    }

    /// Ends all that the turn started, also through bots that have answered it already.
    fn stop_chain<'a>(&'a self, running: &'a Running, halt: Halt) -> BoxFuture<'a, ()> {
        Box::pin(async move {
            let others = self.halt_callees(running, halt, |_| true);
            tokio::join!(
                self.workstation.stop_turn(running.turn),
                self.services.remotes.settle(),
                others
            );
        })
    }
}
