//! Takes a routine's waiting run to its bot. A routine has at most one runner, and only while a
//! run of it waits or runs, so its runs never overlap.

use std::collections::hash_map::Entry;
use std::pin::pin;
use std::sync::Arc;

use anybot_protocol::{Item, Notice, Problem, RoutineId, Run, RunCause, RunOutcome};
use anybot_store::Tables;
use jiff::tz::TimeZone;
use tokio::sync::Notify;
use tokio::time::timeout;

use super::clock::LONGEST_WAIT;
use super::errand::{RunErrand, cut_short};
use super::plan::Plan;
use super::wording::Briefing;
use super::{digest, ledger};
use crate::services::now_ms;
use crate::worker::{Running, addressed};
use crate::{Engine, Result};

/// A scheduled run that starts later than this is marked late.
const GRACE_MS: i64 = 60_000;

impl Engine {
    /// Call it after storing anything that bears on the routine's waiting run.
    pub(crate) fn runs_queued(&self, routine: RoutineId) {
        self.announce_routine(routine);
        let Ok(engine) = self.services.engine() else { return };
        match self.routines.runners.lock().entry(routine) {
            Entry::Occupied(runner) => runner.get().notify_one(),
            Entry::Vacant(place) => {
                tokio::spawn(engine.serve_runs(routine, place.insert(Arc::default()).clone()));
            }
        }
    }

    /// Closes a run that the last engine left open. If that fails, its runner tries again.
    pub(super) fn recover_run(&self, routine: RoutineId) {
        let recovered = self.services.time_zone().and_then(|zone| {
            self.services.store.write(|tables| {
                let Some(run) = cut_short(tables, routine)? else { return Ok(None) };
                if let Some(bot) =
                    run.turn_id.map(|it| tables.bot_of_turn(it)).transpose()?.flatten()
                {
                    let name = tables.routine_record(routine)?.settings.name;
                    digest::add(tables, bot, &name, &run, "", &zone)?;
                }
                Ok(Some(run))
            })
        });
        recovered.ok().flatten().into_iter().for_each(|run| self.announce_end(run));
    }

    async fn serve_runs(self: Arc<Self>, routine: RoutineId, changed: Arc<Notify>) {
        while !self.services.closing.is_cancelled() {
            match self.serve_one(routine, &changed).await {
                Ok(true) => {}
                Ok(false) if self.dismiss_runner(routine) => return,
                Ok(false) | Err(Problem::ShuttingDown) => {}
                // The run is still stored as it was.
                Err(problem) => {
                    self.note_trouble(routine, Some(problem));
                    let _ = timeout(LONGEST_WAIT, changed.notified()).await;
                }
            }
        }
    }

    /// Under the lock that `runs_queued` takes, so that no run is left without a runner.
    fn dismiss_runner(&self, routine: RoutineId) -> bool {
        let mut runners = self.routines.runners.lock();
        matches!(self.plan(routine), Ok(None)) && runners.remove(&routine).is_some()
    }

    fn plan(&self, routine: RoutineId) -> Result<Option<Plan>> {
        self.services.store.read(|tables| Plan::read(tables, routine))
    }

    /// False if there was nothing to do.
    async fn serve_one(&self, routine: RoutineId, changed: &Notify) -> Result<bool> {
        // Only this runner starts its runs, so one that is open is one whose end was not stored.
        if self.services.store.read(|tables| tables.started_run(routine))?.is_some() {
            let closed = self.services.store.write(|tables| cut_short(tables, routine))?;
            self.note_trouble(routine, None);
            closed.into_iter().for_each(|run| self.announce_end(run));
        }
        let Some(plan) = self.plan(routine)? else { return Ok(false) };
        let Some(bot) = plan.bot else { return self.fail_without_bot(routine).map(|()| true) };
        let (worker, zone) = (self.worker(bot)?, self.services.time_zone()?);
        let errand = Arc::new(RunErrand::new(self.services.clone(), &plan, zone.clone()));
        let opening = |tables: &Tables<'_>, running: &Running| {
            if Plan::read(tables, routine)?.as_ref() != Some(&plan) {
                return Err(Problem::NothingToResume);
            }
            open(tables, routine, running, &zone)
        };
        let mut wake = pin!(worker.wake(plan.mandate(), Some(errand.clone()), opening));
        let woken = loop {
            tokio::select! {
                woken = &mut wake => break woken,
                () = changed.notified() => if self.plan(routine)?.as_ref() != Some(&plan) {
                    return Ok(true);
                },
            }
        };
        let running = match woken {
            Ok(running) => running,
            Err(Problem::NothingToResume) => return Ok(true),
            // The bot is being removed, and this runner is told when that is done.
            Err(Problem::UnknownBot { .. }) => {
                let _ = timeout(LONGEST_WAIT, changed.notified()).await;
                return Ok(true);
            }
            Err(problem) => return Err(problem),
        };
        self.note_trouble(routine, None);
        self.announce_routine(routine);
        running.ending().await;
        let is_stored = self.services.store.read(|tables| tables.started_run(routine))?.is_none();
        errand.closed().filter(|_| is_stored).into_iter().for_each(|run| self.announce_end(run));
        Ok(true)
    }

    fn fail_without_bot(&self, routine: RoutineId) -> Result<()> {
        let failed = self.services.store.write(|tables| {
            let Some(run) = tables.waiting_run(routine)? else { return Ok(None) };
            let problem = Some(Problem::RoutineWithoutBot);
            let run = ledger::ended(run, RunOutcome::Error, problem, now_ms());
            tables.take_payloads(routine)?;
            tables.update_run(&run).map(|()| Some(run))
        })?;
        self.note_trouble(routine, None);
        failed.into_iter().for_each(|run| self.announce_end(run));
        Ok(())
    }
}

/// Marks the waiting run as started, in the transaction that stores its turn.
fn open(
    tables: &Tables<'_>,
    routine: RoutineId,
    running: &Running,
    zone: &TimeZone,
) -> Result<Vec<Item>> {
    let (record, now_ms) = (tables.routine_record(routine)?, now_ms());
    let run = tables.waiting_run(routine)?.ok_or(Problem::NothingToResume)?;
    let Run { cause, due_ms, .. } = run;
    let late = run.late || cause == RunCause::Schedule && now_ms - due_ms > GRACE_MS;
    let run = Run { late, started_ms: Some(now_ms), turn_id: Some(running.turn), ..run };
    let (report, payloads) = (tables.last_report(routine)?, tables.take_payloads(routine)?);
    let text = Briefing { record: &record, run: &run, report, payloads, now_ms, zone }.text();
    let what = Notice::RunStarted { routine, name: record.settings.name, cause, due_ms, late };
    let item = addressed(tables, running.turn, running.lane, what, text)?;
    tables.update_run(&Run { item: Some(item.id), ..run })?;
    Ok(vec![item])
}
