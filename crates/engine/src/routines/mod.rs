//! Routines: work that starts by the clock or by a trigger, and the record of each run.
//!
//! `clock` says when to look, `timetable` what is due, and `ledger` stores that as a run that
//! waits. `runner` hands it to the bot, and `errand` checks and closes it.

mod clock;
mod command;
mod digest;
mod editing;
mod errand;
mod gap;
pub(crate) mod imported;
mod ledger;
mod plan;
mod runner;
#[cfg(test)]
mod tests;
mod timetable;
mod wording;

use std::collections::HashMap;
use std::sync::Arc;

use anybot_protocol::request::PreviewSchedule;
use anybot_protocol::{
    Event, Problem, Routine, RoutineId, Run, RunCause, RunId, RunOutcome, SchedulePreview,
};
use anybot_schedule::Recurrence;
use anybot_store::{RoutineRecord, Tables};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::services::now_ms;
use crate::worker::Mandate;
use crate::{Engine, Result, validate};
pub(crate) use command::Finished;
pub(crate) use editing::MOST_ROUTINES;
pub use gap::skip_due_runs;
pub(crate) use ledger::queue_run;
use plan::Asker;
use timetable::{Timetable, moment};

const RUNS_PAGE: u32 = 50;
const NEXT_SHOWN: usize = 3;
const MOST_PREVIEWED: u64 = 1_000;

/// The turn of a bot that makes, changes or starts a routine.
pub struct Author(pub(crate) Mandate);

/// What is known of routines only while the engine runs.
#[derive(Default)]
pub(crate) struct Routines {
    /// The timer must look again.
    changed: Notify,
    /// The routines that have a runner, and how to make it look again.
    runners: Mutex<HashMap<RoutineId, Arc<Notify>>>,
    /// Why a routine's run cannot be stored just now.
    troubles: Mutex<HashMap<RoutineId, Problem>>,
}

impl Engine {
    /// Whoever tells the person of runs that a crash cut short must have subscribed by now.
    pub(crate) fn begin_routines(&self) {
        match self.services.store.read(|tables| tables.routines_with_open_runs()) {
            Ok(open) => {
                // All of them before any run starts, while every bot is still idle.
                open.iter().for_each(|routine| self.recover_run(*routine));
                open.iter().for_each(|routine| self.runs_queued(*routine));
            }
            Err(problem) => tracing::error!(?problem, "cannot take up the runs that wait"),
        }
        if let Ok(engine) = self.services.engine() {
            tokio::spawn(engine.keep_time());
        }
    }

    pub fn routines(&self) -> Result<Vec<Routine>> {
        let records = self.services.store.read(|tables| tables.routine_records())?;
        let zone = self.services.time_zone()?;
        records.into_iter().map(|record| self.describe_routine(record, &zone)).collect()
    }

    pub fn find_routine(&self, name: String) -> Result<Routine> {
        let found = self.services.store.read(|tables| tables.find_routine(&name))?;
        let record = found.ok_or(Problem::UnknownRoutine { name })?;
        self.describe_routine(record, &self.services.time_zone()?)
    }

    /// It runs even if the routine is paused.
    pub async fn run_routine(&self, routine: RoutineId, by: Option<Author>) -> Result<Run> {
        let run = self.services.store.write(|tables| {
            let record = tables.routine_record(routine)?;
            record.bot.ok_or(Problem::RoutineWithoutBot)?;
            let run = match tables.waiting_run(routine)? {
                Some(held) if plan::is_held(&record, &held) => {
                    let run = Run { cause: RunCause::Asked, ..held };
                    tables.update_run(&run).map(|()| run)?
                }
                Some(waiting) => return Ok(waiting),
                None => tables.add_run(ledger::waiting(routine, RunCause::Asked, now_ms()))?,
            };
            if let Some(Author(mandate)) = by {
                tables.save_asker(run.id, &Asker::of(mandate))?;
            }
            Ok(run)
        })?;
        self.runs_queued(routine);
        self.services.sync().await.map(|()| run)
    }

    pub fn runs(&self, routine: RoutineId, before: Option<RunId>) -> Result<Vec<Run>> {
        self.services.store.read(|tables| {
            tables.routine_record(routine)?;
            tables.runs(routine, before, RUNS_PAGE)
        })
    }

    pub fn preview_schedule(&self, asked: PreviewSchedule) -> Result<SchedulePreview> {
        validate::within("count", Some(asked.count.into()), 1..=MOST_PREVIEWED)?;
        let now = Timestamp::now();
        let time = |ms: Option<i64>| {
            let parsed = ms.map_or(Ok(now), Timestamp::from_millisecond);
            parsed.map_err(|error| Problem::BadRequest { detail: error.to_string() })
        };
        let (schedule, zone) =
            (anybot_schedule::parse(&asked.schedule)?, self.services.time_zone()?);
        let recurrence = Recurrence::new(&schedule, time(asked.created_ms)?, &zone)?;
        let times = recurrence.occurrences_after(time(asked.after_ms)?).take(asked.count as usize);
        Ok(SchedulePreview {
            description: recurrence.describe(),
            times_ms: times.map(Timestamp::as_millisecond).collect(),
        })
    }

    /// For a run that failed before it could wait for its bot.
    pub(crate) fn record_failed_run(
        &self,
        routine: RoutineId,
        cause: RunCause,
        due_ms: i64,
        problem: Problem,
    ) {
        let run = ledger::waiting(routine, cause, due_ms);
        let run = ledger::ended(run, RunOutcome::Error, Some(problem), now_ms());
        let stored = self.services.store.write(|tables| {
            tables.routine_record(routine)?;
            tables.add_run(run.clone())
        });
        // The person is told even if the disk is full.
        self.announce_end(stored.unwrap_or(run));
    }

    /// The person's zone may have changed, or a bot may have gone.
    pub(crate) fn reconsider_routines(&self) {
        self.routines.changed.notify_one();
        let orphans = self.services.store.read(|tables| tables.routines_without_bot());
        orphans.unwrap_or_default().into_iter().for_each(|routine| self.runs_queued(routine));
        self.sync_triggers();
    }

    pub(crate) fn announce_routine(&self, routine: RoutineId) {
        match self.announced(routine) {
            Ok(_) | Err(Problem::UnknownRoutine { .. }) => {}
            Err(problem) => tracing::error!(%routine, ?problem, "cannot read a routine"),
        }
    }

    fn announced(&self, routine: RoutineId) -> Result<Routine> {
        let _announcing = self.services.announcing.lock();
        let record = self.services.store.read(|tables| tables.routine_record(routine))?;
        let routine = self.describe_routine(record, &self.services.time_zone()?)?;
        self.services.hub.publish(Event::Routine { routine: Box::new(routine.clone()) });
        Ok(routine)
    }

    fn announce_end(&self, run: Run) {
        if let Ok(Routine { bot, settings, .. }) = self.announced(run.routine) {
            let ended = Event::RunEnded { bot, name: settings.name, run: Box::new(run) };
            self.services.hub.publish(ended);
        }
    }

    /// Shows, and says once, why a routine is stuck. `None` ends that.
    fn note_trouble(&self, routine: RoutineId, trouble: Option<Problem>) {
        let before = match trouble.clone() {
            Some(problem) => self.routines.troubles.lock().insert(routine, problem),
            None => self.routines.troubles.lock().remove(&routine),
        };
        if before == trouble {
            return;
        }
        let bot = self.announced(routine).ok().and_then(|routine| routine.bot);
        if let Some(problem) = trouble {
            tracing::error!(%routine, ?problem, "a routine is held up");
            bot.inspect(|&bot| self.services.hub.publish(Event::Trouble { bot, problem }));
        }
    }

    fn describe_routine(&self, record: RoutineRecord, zone: &TimeZone) -> Result<Routine> {
        let (id, timetable) = (record.id, Timetable::of(&record, zone));
        let (last_run, taken, flaw) = self.services.store.read(|tables| {
            let last_run = tables.runs(id, None, 1)?.pop();
            Ok((last_run, ledger::taken(tables, &record)?, flaw(tables, &record)))
        })?;
        let (webhook_url, of_trigger) = self.trigger_status(id);
        let of_schedule = timetable.as_ref().and_then(|timetable| timetable.flaw.clone());
        let trouble = self.routines.troubles.lock().get(&id).cloned();
        let next = timetable.iter().filter(|_| !record.paused).flat_map(|it| it.upcoming(&taken));
        Ok(Routine {
            id,
            bot: record.bot,
            paused: record.paused,
            created_at_ms: record.created_at_ms,
            description: timetable.as_ref().map(|timetable| timetable.recurrence.describe()),
            next_ms: next.take(NEXT_SHOWN).map(Timestamp::as_millisecond).collect(),
            webhook_url,
            problem: flaw.or(of_schedule).or(trouble).or(of_trigger),
            last_run,
            settings: record.settings,
        })
    }
}

/// What is wrong with its bot.
fn flaw(tables: &Tables<'_>, record: &RoutineRecord) -> Option<Problem> {
    let bot = record.bot.ok_or(Problem::RoutineWithoutBot).and_then(|bot| tables.bot(bot));
    bot.and_then(|bot| tables.provider(bot.settings.provider)).err()
}

/// A time as the model is told it.
fn local(ms: i64, zone: &TimeZone) -> String {
    moment(ms).to_zoned_datetime(zone.clone()).strftime("%A %Y-%m-%d %H:%M %:Q").to_string()
}
