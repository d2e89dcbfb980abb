//! `message_bot`: one bot wakes another, and waits for its answer.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anybot_protocol::{Attachment, Body, BotId, Direction, Origin, Outcome, Problem};
use anybot_store::{BotRecord, NewItem, Tables};
use anybot_tools::Output;
use anybot_tools::app::MessageBot;
use parking_lot::Mutex;
use tokio::time::timeout;

use super::Turn;
use crate::permission::PATIENCE_IN_A_RUN;
use crate::services::now_ms;
use crate::worker::{Ending, Running, Worker};
use crate::{Result, english, validate};

const MOST_HOPS: u32 = 8;

/// Which bot waits for which. A circle would wait for ever.
#[derive(Default)]
pub(crate) struct Waits(Mutex<Vec<(BotId, BotId)>>);

struct Wait<'a>(&'a Waits, (BotId, BotId));

impl Waits {
    /// `None` if `awaited` already waits for `waiter`, however indirectly.
    fn add(&self, waiter: BotId, awaited: BotId) -> Option<Wait<'_>> {
        let mut waits = self.0.lock();
        (!leads_to(&waits, awaited, waiter)).then(|| {
            waits.push((waiter, awaited));
            Wait(self, (waiter, awaited))
        })
    }

    /// However indirectly.
    pub fn is_waiting(&self, waiter: BotId, awaited: BotId) -> bool {
        waiter != awaited && leads_to(&self.0.lock(), waiter, awaited)
    }
}

fn leads_to(waits: &[(BotId, BotId)], first: BotId, last: BotId) -> bool {
    let (mut seen, mut next) = (HashSet::new(), vec![first]);
    while let Some(bot) = next.pop() {
        if seen.insert(bot) {
            next.extend(waits.iter().filter(|(from, _)| *from == bot).map(|(_, to)| *to));
        }
    }
    seen.contains(&last)
}

impl Drop for Wait<'_> {
    fn drop(&mut self) {
        let mut waits = self.0.0.lock();
        waits.iter().position(|wait| *wait == self.1).map(|index| waits.swap_remove(index));
    }
}

impl Turn<'_> {
    pub(super) async fn message_bot(&self, call: MessageBot) -> Result<Output> {
        if self.running.hops.load(Relaxed) >= MOST_HOPS {
            // It is told once, so that it can still report to the person.
            return match *self.hop_warning.get_or_init(|| self.step) < self.step {
                true => Err(Problem::HopLimit { limit: MOST_HOPS }),
                false => Ok(Output::failure(format!(
                    "Not sent: this chain has used its {MOST_HOPS} messages between bots. Finish with what you have."
                ))),
            };
        }
        match self.deliver(call).await {
            Err(problem @ (Problem::DiskFull | Problem::Storage { .. })) => Err(problem),
            Err(problem) => {
                Ok(Output::failure(format!("Not sent: {}", english::problem(&problem))))
            }
            Ok(output) => Ok(output),
        }
    }

    async fn deliver(
        &self,
        MessageBot { bot: name, message, files }: MessageBot,
    ) -> Result<Output> {
        let (services, files) = (&self.worker.services, files.unwrap_or_default());
        validate::message(&message, files.len())?;
        let found = services.store.read(|tables| tables.find_bot(&name))?;
        let other = found.ok_or(Problem::UnknownBot { name })?;
        let (engine, name) = (services.engine()?, &other.settings.name);
        let callee = engine.worker(other.id)?;
        let mut mandate = self.worker.pass_on(self.running, Origin::Bot { bot: self.worker.id })?;
        mandate.hops += 1;

        let Some(_wait) = services.waits.add(self.worker.id, other.id) else {
            self.running.hops.fetch_add(1, Relaxed);
            if self.running.mandate.origin != (Origin::Bot { bot: other.id }) {
                return Ok(Output::failure(format!(
                    "Not sent: {name} cannot read messages until you have finished. Go on without them."
                )));
            }
            let attachments = engine.hand_over(self.worker.id, other.id, files).await?;
            self.running.parcels.lock().push(with_files(&message, &attachments));
            return Ok(Output::success(format!(
                "{name} gets this together with your final reply."
            )));
        };
        let attachments = engine.hand_over(self.worker.id, other.id, files).await?;
        self.show_message(Direction::Sent, &other, message.clone(), attachments.clone())?;
        let sender = services.store.read(|tables| tables.bot(self.worker.id))?;
        let opening = |tables: &Tables<'_>, running: &Running| {
            let step = Some(tables.next_step(running.lane)?);
            let received =
                between_bots(running, Direction::Received, &sender, message, attachments);
            Ok(vec![tables.add_item(running.lane, NewItem { step, ..received })?])
        };
        let woken = callee.wake(mandate, None, opening);
        // The other bot may be waiting for the person, and a run must not hold up later ones.
        let woken = match self.running.mandate.unanswered {
            Some(_) => timeout(PATIENCE_IN_A_RUN, woken)
                .await
                .map_err(|_| Problem::Busy { name: name.clone() })??,
            None => woken.await?,
        };
        self.running.callees.lock().push((callee.clone(), woken.clone()));
        self.take_answer(&other, &callee, &woken).await
    }

    async fn take_answer(
        &self,
        other: &BotRecord,
        callee: &Arc<Worker>,
        woken: &Running,
    ) -> Result<Output> {
        let Ending { outcome, problem, words, denied_on } = woken.ending().await;
        self.running.hops.fetch_max(woken.hops.load(Relaxed), Relaxed);
        self.worker.answered.lock().denied_on.extend(denied_on.iter().cloned());
        if self.worker.services.store.read(|tables| tables.bounds(callee.id))?.private {
            self.worker.mark_private(self.running)?;
        }

        let name = &other.settings.name;
        let mut parts = std::mem::take(&mut *woken.parcels.lock());
        parts.extend(Some(words.clone()).filter(|words| !words.is_empty()));
        let answer = parts.join("\n\n");
        if !answer.is_empty() {
            self.show_message(Direction::Received, other, answer.clone(), Vec::new())?;
        }
        let mut output = Output::success(format!("{name} answers:\n{answer}"));
        if *outcome != Outcome::Success {
            let cause = problem.as_ref().map_or("It was stopped.".into(), english::problem);
            output.add_note(&format!("{name} did not finish. {cause}"));
            output.failed = true;
        }
        Ok(output)
    }

    /// For the person. The model has the same as its call and the result.
    fn show_message(
        &self,
        direction: Direction,
        other: &BotRecord,
        text: String,
        attachments: Vec<Attachment>,
    ) -> Result<()> {
        let item = between_bots(self.running, direction, other, text, attachments);
        self.worker.record(|tables| Ok(vec![tables.add_item(self.lane, item)?])).map(drop)
    }
}

fn between_bots(
    running: &Running,
    direction: Direction,
    other: &BotRecord,
    text: String,
    attachments: Vec<Attachment>,
) -> NewItem {
    let body = Body::SendMessage {
        direction,
        bot: other.id,
        name: other.settings.name.clone(),
        attachments,
    };
    NewItem { turn_id: Some(running.turn), at_ms: now_ms(), step: None, label: None, body, text }
}

fn with_files(message: &str, attachments: &[Attachment]) -> String {
    attachments.iter().fold(message.to_owned(), |text, file| text + &crate::context::attached(file))
}
