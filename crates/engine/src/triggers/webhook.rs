//! Takes a delivery from its headers to a stored run.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anybot_protocol::{Problem, RoutineId, RunCause, Secret, Trigger, WebhookSource};
use anybot_triggers::{Delivery, Headers, Rate, could_be_genuine, is_genuine};

use crate::routines::queue_run;
use crate::services::now_ms;
use crate::{Engine, Result};

/// A routine's id follows it.
pub const WEBHOOK_PATH: &str = "/hooks/";
/// The person hears of lost deliveries at most this often.
const COMPLAINT_GAP: Duration = Duration::from_secs(3_600);
/// What a sender is told to wait while the bot is behind.
const BACKLOG_WAIT: Duration = Duration::from_secs(60);

/// What became of a delivery. Only `Stored` wakes the bot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Receipt {
    Stored,
    Repeated,
    Unwanted,
    Paused,
    Unknown,
    NotGenuine,
    TooMany { wait: Duration },
    Unavailable,
}

/// A sender whose body is worth reading.
pub struct Caller {
    routine: RoutineId,
    source: WebhookSource,
    secret: Secret,
    headers: Headers,
}

/// Only [`Caller::prove`] makes one.
pub struct Genuine {
    caller: Caller,
    body: Vec<u8>,
}

impl Caller {
    pub fn prove(self, body: Vec<u8>) -> Option<Genuine> {
        is_genuine(self.source, &self.secret, &self.headers, &body)
            .then_some(Genuine { caller: self, body })
    }
}

/// Counts only deliveries that would wake the bot, so no stranger can use the rate up.
pub(super) struct Traffic {
    since: Instant,
    rate: Rate,
    complained: Option<Instant>,
}

impl Engine {
    pub async fn admit_webhook(
        &self,
        routine: RoutineId,
        headers: Headers,
    ) -> std::result::Result<Caller, Receipt> {
        let record = self.services.store.read(|tables| tables.routine_record(routine));
        let Some(Trigger::Webhook { source, .. }) = record.map_err(refusal)?.settings.trigger
        else {
            return Err(Receipt::Unknown);
        };
        let secret = match self.secret(routine).await {
            Ok(secret) => secret,
            Err(Problem::NoWebhookSecret) => return Err(Receipt::NotGenuine),
            // Not logged, since a stranger could fill the log with it.
            Err(problem) => {
                self.complain(routine, problem);
                return Err(Receipt::Unavailable);
            }
        };
        if !could_be_genuine(source, &secret, &headers) {
            return Err(Receipt::NotGenuine);
        }
        Ok(Caller { routine, source, secret, headers })
    }

    /// Returns once the run would survive a power cut. It goes on even if the sender hangs up.
    pub async fn deliver(self: &Arc<Self>, genuine: Genuine) -> Receipt {
        let engine = self.clone();
        let received = self.services.blocking(move |services| {
            let routine = genuine.caller.routine;
            let lost = |problem: &Problem| engine.complain(routine, problem.clone());
            let receipt = engine.store_delivery(&genuine).inspect_err(lost)?;
            match receipt {
                Receipt::Stored => engine.runs_queued(routine),
                // The first may still be on its way to the disk.
                Receipt::Repeated => {}
                Receipt::TooMany { .. } => {
                    engine.complain(routine, Problem::DeliveriesRefused);
                    return Ok(receipt);
                }
                _ => return Ok(receipt),
            }
            services.store.sync().map(|()| receipt)
        });
        received.await.unwrap_or_else(refusal)
    }

    fn store_delivery(&self, Genuine { caller, body }: &Genuine) -> Result<Receipt> {
        let (routine, delivery) =
            (caller.routine, Delivery::new(caller.source, &caller.headers, body));
        let (marks, payload) = (delivery.marks(), delivery.describe());
        let stored = self.services.store.write(|tables| {
            let record = tables.routine_record(routine)?;
            let events = match &record.settings.trigger {
                Some(Trigger::Webhook { source, events }) if *source == caller.source => events,
                _ => return Ok(Receipt::Unknown),
            };
            if !delivery.is_wanted(events) {
                return Ok(Receipt::Unwanted);
            }
            if record.paused {
                return Ok(Receipt::Paused);
            }
            for mark in &marks {
                if tables.has_delivery_mark(routine, mark)? {
                    return Ok(Receipt::Repeated);
                }
            }
            if let Err(wait) = self.traffic(routine, |it| it.rate.take(it.since.elapsed())) {
                return Ok(Receipt::TooMany { wait });
            }
            marks.iter().try_for_each(|mark| tables.add_delivery_mark(routine, mark))?;
            queue_run(tables, routine, RunCause::Webhook, now_ms(), payload, false)?;
            Ok(Receipt::Stored)
        });
        match stored {
            Err(Problem::TooManyWaiting { .. }) => Ok(Receipt::TooMany { wait: BACKLOG_WAIT }),
            other => other,
        }
    }

    /// GitHub never tries again by itself, so the person must learn that work was turned away.
    fn complain(&self, routine: RoutineId, problem: Problem) {
        let is_due = self.traffic(routine, |traffic| {
            let is_due = traffic.complained.is_none_or(|last| last.elapsed() >= COMPLAINT_GAP);
            if is_due {
                traffic.complained = Some(Instant::now());
            }
            is_due
        });
        if is_due {
            self.record_failed_run(routine, RunCause::Webhook, now_ms(), problem);
        }
    }

    fn traffic<T>(&self, routine: RoutineId, work: impl FnOnce(&mut Traffic) -> T) -> T {
        let fresh = || Traffic { since: Instant::now(), rate: Rate::default(), complained: None };
        work(self.triggers.traffic.lock().entry(routine).or_insert_with(fresh))
    }

    pub(super) fn webhook_status(
        &self,
        routine: RoutineId,
    ) -> Result<(Option<String>, Option<Problem>)> {
        let handle = self.services.store.read(|tables| tables.webhook_key_handle(routine))?;
        let of_secret = match handle {
            Some(_) => self.triggers.secrets.problem(routine),
            None => Some(Problem::NoWebhookSecret),
        };
        let (address, of_listener) = self.triggers.listener.status().unzip();
        let url = address.map(|address| format!("http://{address}{WEBHOOK_PATH}{routine}"));
        Ok((url, of_listener.flatten().or(of_secret)))
    }
}

fn refusal(problem: Problem) -> Receipt {
    match problem {
        Problem::UnknownRoutine { .. } => Receipt::Unknown,
        problem => {
            tracing::warn!(?problem, "cannot take a delivery");
            Receipt::Unavailable
        }
    }
}
