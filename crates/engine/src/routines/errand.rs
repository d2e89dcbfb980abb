//! The end of a run: its check, and its record.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anybot_protocol::{Body, Item, Notice, Outcome, Problem, RoutineId, Run, RunCause, RunOutcome};
use anybot_store::{Bounds, Report, Tables};
use futures_util::future::BoxFuture;
use jiff::tz::TimeZone;
use parking_lot::Mutex;

use super::plan::Plan;
use super::{Finished, digest, ledger, wording};
use crate::Result;
use crate::context::tokens;
use crate::services::{Services, now_ms};
use crate::worker::{Ending, Errand, Running, Worker};

const CHECK_TIME: Duration = Duration::from_secs(30 * 60);
const CHECK_OUTPUT_TOKENS: u64 = 1_000;
const REPORT_TOKENS: u64 = 2_000;

pub(super) struct RunErrand {
    services: Arc<Services>,
    routine: RoutineId,
    name: String,
    check: Option<String>,
    zone: TimeZone,
    had_its_chance: AtomicBool,
    closed: Mutex<Option<Run>>,
}

impl RunErrand {
    pub fn new(services: Arc<Services>, plan: &Plan, zone: TimeZone) -> Self {
        Self {
            services,
            routine: plan.routine,
            name: plan.name.clone(),
            check: plan.check.clone(),
            zone,
            had_its_chance: AtomicBool::new(false),
            closed: Mutex::default(),
        }
    }

    /// The run as `close` left it.
    pub fn closed(&self) -> Option<Run> {
        self.closed.lock().take()
    }

    async fn passes_check(&self, worker: &Worker, running: &Running) -> Result<bool> {
        let Some(command) = self.check.clone() else { return Ok(true) };
        let Finished { status, output, .. } =
            worker.run_permitted(&command, &worker.situation()?, CHECK_TIME).await?;
        if status == Some(0) {
            return Ok(true);
        }
        let output = tokens::clip(output, CHECK_OUTPUT_TOKENS);
        if self.had_its_chance.swap(true, Relaxed) {
            return Err(match status {
                Some(status) => Problem::CheckFailed { status, detail: output },
                None => Problem::CheckUnfinished { minutes: CHECK_TIME.as_secs() / 60 },
            });
        }
        let text = wording::check_failed(&command, status, &output);
        worker.address(
            running.turn,
            running.lane,
            Notice::CheckFailed { command, output },
            text,
        )?;
        Ok(false)
    }
}

impl Errand for RunErrand {
    fn accepts<'a>(
        &'a self,
        worker: &'a Worker,
        running: &'a Running,
    ) -> BoxFuture<'a, Result<bool>> {
        Box::pin(self.passes_check(worker, running))
    }

    fn close(&self, tables: &Tables<'_>, running: &Running, ending: &Ending) -> Result<Vec<Item>> {
        let outcome = match (ending.outcome, &ending.problem) {
            // The next start closes it, when there is somebody to tell.
            (Outcome::Cancelled, _) if self.services.closing.is_cancelled() => {
                return Ok(Vec::new());
            }
            (Outcome::Cancelled, _) => RunOutcome::Cancelled,
            (Outcome::Success, _) => RunOutcome::Success,
            (Outcome::Error, Some(Problem::Unanswered)) => RunOutcome::NeedsYou,
            (Outcome::Error, _) => RunOutcome::Error,
        };
        let (bot, turn, now_ms) = (running.lane.bot, running.turn, now_ms());
        let has_no_news = outcome == RunOutcome::Success && wording::is_quiet(&ending.words);
        // A person who wrote during the run is owed a sight of the reply.
        let quiet = has_no_news && tables.messages_in_turn(bot, turn)?.is_empty();
        let mut items = if quiet { hush(tables, running)? } else { Vec::new() };

        // The routine may have been removed meanwhile. The chat is still told how the run ended.
        let stored = tables.started_run(self.routine)?;
        let is_kept = stored.is_some();
        let run = stored.unwrap_or_else(|| ledger::waiting(self.routine, RunCause::Asked, now_ms));
        let usage = tables.charged_to_turn(turn)?.total();
        let run = Run { quiet, usage, turn_id: Some(turn), ..run };
        let run = ledger::ended(run, outcome, ending.problem.clone(), now_ms);
        items.push(digest::add(tables, bot, &self.name, &run, &ending.words, &self.zone)?);
        if is_kept {
            if outcome == RunOutcome::Success && !has_no_news && !ending.words.trim().is_empty() {
                let text = tokens::clip(ending.words.clone(), REPORT_TOKENS);
                let private = tables.bounds(running.lane)?.private;
                tables.save_report(self.routine, &Report { at_ms: now_ms, private, text })?;
            }
            tables.update_run(&run)?;
            *self.closed.lock() = Some(run);
        }
        Ok(items)
    }
}

/// Leaves the person nothing to read, and returns the reply that held the marker.
fn hush(tables: &Tables<'_>, running: &Running) -> Result<Vec<Item>> {
    tables.mark_quiet(running.turn)?;
    let first_step = tables.next_step(running.lane)? - 1;
    let last_step = tables.entries(running.lane, &Bounds { first_step, ..Bounds::default() })?;
    (last_step.into_iter())
        .filter(|entry| matches!(entry.item.body, Body::AssistantText { .. }))
        .map(|entry| Item { text: String::new(), ..entry.item })
        .map(|item| tables.update_item(&item).map(|()| item))
        .collect()
}

/// Ends the run that is still open though its turn is over. It is never started again.
pub(super) fn cut_short(tables: &Tables<'_>, routine: RoutineId) -> Result<Option<Run>> {
    let Some(mut run) = tables.started_run(routine)? else { return Ok(None) };
    if let Some(turn) = run.turn_id {
        run.usage = tables.charged_to_turn(turn)?.total();
    }
    let run = ledger::ended(run, RunOutcome::Error, Some(Problem::RunInterrupted), now_ms());
    tables.update_run(&run).map(|()| Some(run))
}
