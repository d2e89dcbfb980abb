//! Takes a connection through the rules, and watches it for as long as it is open.

use std::sync::{Arc, Weak};

use anybot_network::{Failure, Guard, Lookup, Pass, interfaces};
use anybot_permissions::address::Destination;
use anybot_permissions::connect::{Answers, Attempt, Closed, Judgement, Route, judge};
use anybot_protocol::{HOST, Problem, Ruling};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};
use tokio::sync::watch;

use super::card::Card;
use super::ledger::Ledger;
use super::reasons;
use super::topic::Topic;
use crate::Result;
use crate::worker::Worker;

#[derive(Clone)]
pub struct BotGuard {
    pub worker: Weak<Worker>,
    pub computer: &'static str,
    pub purpose: Purpose,
    pub shared: Arc<Shared>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Command,
    Visit,
    Subresource,
}

/// Common to all of a bot's computers.
#[derive(Default)]
pub struct Shared {
    ledger: Mutex<Ledger>,
    topic: Mutex<Topic>,
}

impl Guard for BotGuard {
    fn admit<'a>(
        &'a self,
        destination: &'a Destination,
        lookup: Lookup<'a>,
    ) -> BoxFuture<'a, std::result::Result<Pass, Failure>> {
        let failed = |problem| {
            tracing::warn!(?problem, "cannot check a connection");
            Err(reasons::unchecked())
        };
        Box::pin(self.pass(destination, lookup).map(move |passed| passed.unwrap_or_else(failed)))
    }
}

impl BotGuard {
    async fn pass(
        &self,
        destination: &Destination,
        mut lookup: Lookup<'_>,
    ) -> Result<std::result::Result<Pass, Failure>> {
        let worker = self.worker.upgrade().ok_or(Problem::ShuttingDown)?;
        let mut changes = worker.services.rules_changed.subscribe();
        let arrived = self.ledger(&worker).now();
        let mut attempt = Attempt {
            destination: destination.clone(),
            own_port: worker.services.port.get().copied(),
            interfaces: interfaces()?,
            addresses: None,
            answers: Answers::default(),
        };
        let mut floor = None;
        loop {
            changes.mark_unchanged();
            attempt.answers = self.ledger(&worker).answers(arrived);
            if self.purpose == Purpose::Subresource {
                // The answer was given for the page that it belongs to.
                attempt.answers.allowed_now = attempt.answers.allowed.clone();
            }
            match (self.judge(&worker, &attempt)?, worker.running_turn(), floor.take()) {
                (Judgement::LookUp, _, floor) => {
                    drop(floor);
                    match (&mut lookup).await {
                        Ok(addresses) => attempt.addresses = Some(addresses),
                        Err(failure) => return Ok(Err(failure)),
                    }
                }
                (Judgement::Open { route, ruling }, ..) => {
                    // The person's own answers are logged as they are given.
                    if let Some(ruling) = ruling.as_ref().filter(|it| **it != Ruling::Person) {
                        self.log(&worker, destination, ruling)?;
                        // From here on the grant carries it, and revoking that must cut it.
                        attempt.answers = Answers::default();
                    }
                    attempt.addresses = Some(route.addresses.clone());
                    let revoked = self.clone().revoked(attempt, route.clone(), changes).boxed();
                    return Ok(Ok(Pass { route, revoked }));
                }
                (Judgement::Refuse(closed), ..) => {
                    let reason = reasons::closed(destination, &closed);
                    match closed {
                        Closed::Denied(_) | Closed::NoNetwork => {}
                        Closed::Never(coverage) => {
                            self.log(&worker, destination, &Ruling::Never { coverage })?;
                        }
                        _ => self.log(&worker, destination, &Ruling::Refused)?,
                    }
                    self.tell(&worker, &reason);
                    return Ok(Err(Failure::Refused(reason)));
                }
                (Judgement::Ask { .. }, ..) if self.purpose == Purpose::Subresource => {
                    self.log(&worker, destination, &Ruling::Refused)?;
                    return Ok(Err(Failure::Refused(reasons::unlisted(destination))));
                }
                (Judgement::Ask { .. }, None, _) => {
                    let reason = reasons::nobody_to_ask(destination);
                    self.log(&worker, destination, &Ruling::Refused)?;
                    self.tell(&worker, &reason);
                    return Ok(Err(Failure::Refused(reason)));
                }
                // The card before this one may settle it too, so it is judged again after the wait.
                (Judgement::Ask { .. }, Some(_), None) => tokio::select! {
                    held = worker.network_card.clone().lock_owned() => floor = Some(held),
                    _ = changes.changed() => {}
                },
                (Judgement::Ask { subject, coverage }, Some(turn), Some(floor)) => {
                    let (guard, worker, attempt) = (self.clone(), worker.clone(), attempt.clone());
                    Card { guard, worker, turn, attempt, subject, coverage }.put(floor).await?;
                }
            }
        }
    }

    pub fn judge(&self, worker: &Worker, attempt: &Attempt) -> Result<Judgement> {
        let situation = worker.situation()?;
        if self.purpose == Purpose::Subresource {
            return Ok(judge(attempt, &situation, None));
        }
        let running = worker.running();
        let lane = running.as_ref().map_or(worker.id.into(), |running| running.lane);
        let is_only_the_turns = running
            .as_ref()
            .is_some_and(|running| !worker.workstation.runs_others_than(running.turn));
        let mut topic = self.shared.topic.lock();
        let private = worker.services.store.read(|tables| {
            let chat = tables.bounds(worker.id)?;
            // A command on `host` can read the person's files itself.
            let private = self.computer == HOST
                || if is_only_the_turns { tables.bounds(lane)?.private } else { chat.private };
            if private {
                let request = running.as_ref().map_or("", |running| &running.mandate.request);
                topic.catch_up(tables, worker.id, &chat, request)?;
            }
            Ok(private)
        })?;
        Ok(judge(attempt, &situation, private.then_some(&topic.sites)))
    }

    /// Ends once the rules would no longer open this connection as it is.
    async fn revoked(self, attempt: Attempt, route: Route, mut changes: watch::Receiver<()>) {
        while changes.changed().await.is_ok() {
            let Some(worker) = self.worker.upgrade() else { return };
            match self.judge(&worker, &attempt) {
                Ok(Judgement::Open { route: now, .. }) if now.addresses == route.addresses => {}
                _ => return self.tell(&worker, &reasons::cut(&attempt.destination)),
            }
        }
    }

    pub fn ledger(&self, worker: &Worker) -> MappedMutexGuard<'_, Ledger> {
        let turn = worker.running_turn();
        MutexGuard::map(self.shared.ledger.lock(), |ledger| ledger.of(turn))
    }

    fn log(&self, worker: &Worker, destination: &Destination, ruling: &Ruling) -> Result<()> {
        let summary = destination.to_string();
        if !self.ledger(worker).is_worth_logging(&summary, ruling) {
            return Ok(());
        }
        worker.services.log(worker.id, self.computer, &summary, ruling)
    }

    fn tell(&self, worker: &Worker, note: &str) {
        // The other tools pass the reason on themselves, and a command may swallow it.
        if self.purpose == Purpose::Command && self.ledger(worker).is_worth_telling(note) {
            worker.tell_model(note.to_owned());
        }
    }
}
