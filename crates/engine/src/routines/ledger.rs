//! Writes down each occurrence once, as a run or as missed. Every function works inside its
//! caller's transaction, and is told the time.

use anybot_protocol::{Problem, RoutineId, Run, RunCause, RunId, RunOutcome, Trigger, Usage};
use anybot_schedule::Missed;
use anybot_store::{Position, RoutineRecord, Tables};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::timetable::{Reckoning, Timetable, all_missed, moment};
use crate::Result;

/// What waits for one run. It all has to fit in the run's first message.
const MOST_PAYLOADS: u32 = 50;
const MOST_PAYLOAD_BYTES: usize = 200_000;

/// What is left to do once the transaction is stored.
#[derive(Debug, Default)]
pub(super) struct Aftermath {
    pub changed: bool,
    /// When the watch's look was due.
    pub look: Option<i64>,
    /// Runs that somebody waits to hear of.
    pub ended: Vec<Run>,
}

pub(super) fn waiting(routine: RoutineId, cause: RunCause, due_ms: i64) -> Run {
    Run {
        id: RunId(0),
        routine,
        cause,
        due_ms,
        count: 1,
        last_due_ms: due_ms,
        started_ms: None,
        ended_ms: None,
        outcome: None,
        late: false,
        quiet: false,
        problem: None,
        usage: Usage { dollars: Some(0.0), ..Usage::default() },
        turn_id: None,
        item: None,
    }
}

pub(super) fn ended(run: Run, outcome: RunOutcome, problem: Option<Problem>, at_ms: i64) -> Run {
    Run { outcome: Some(outcome), problem, ended_ms: Some(at_ms), ..run }
}

/// Keeps what a trigger brought for the run that waits, and makes one wait if none does. Call
/// `Engine::runs_queued` once the transaction is stored.
pub(crate) fn queue_run(
    tables: &Tables<'_>,
    routine: RoutineId,
    cause: RunCause,
    due_ms: i64,
    payload: String,
    private: bool,
) -> Result<()> {
    let backlog = tables.backlog(routine)?;
    let is_too_much = backlog.bytes as usize + payload.len() > MOST_PAYLOAD_BYTES;
    if backlog.count >= MOST_PAYLOADS || backlog.count > 0 && is_too_much {
        return Err(Problem::TooManyWaiting { limit: backlog.count.into() });
    }
    if tables.waiting_run(routine)?.is_none() {
        tables.routine_record(routine)?;
        tables.add_run(waiting(routine, cause, due_ms))?;
    }
    tables.add_payload(routine, &payload, private)
}

/// The occurrences past the cursor that have had their run.
pub(super) fn taken(tables: &Tables<'_>, record: &RoutineRecord) -> Result<Vec<Timestamp>> {
    let runs = tables.occurrences_after(record.id, record.position.cursor_ms)?;
    Ok(runs.iter().map(|run| moment(run.due_ms)).collect())
}

/// Records all that has come due by `now`, and moves the cursor past it.
pub(super) fn advance(
    tables: &Tables<'_>,
    record: &mut RoutineRecord,
    now: Timestamp,
    zone: &TimeZone,
) -> Result<Aftermath> {
    let mut aftermath = Aftermath::default();
    let Some(timetable) = Timetable::of(record, zone).filter(|_| !record.paused) else {
        return Ok(aftermath);
    };
    let has_command = matches!(record.settings.trigger, Some(Trigger::Watch { .. }));
    let is_watch = has_command || matches!(record.settings.trigger, Some(Trigger::Page { .. }));
    // Its command could carry off what its author had read, and a look is held to the chat's rules.
    if let Some(bot) = record.bot.filter(|_| has_command && record.private) {
        tables.mark_private(bot)?;
    }
    let Reckoning { missed, run, position } = timetable.reckon(&taken(tables, record)?, now);
    if position == record.position {
        return Ok(aftermath);
    }
    tables.save_position(record.id, &position)?;
    (record.position, aftermath.changed) = (position, true);
    let (id, now_ms, due_ms) =
        (record.id, now.as_millisecond(), run.map(Timestamp::as_millisecond));
    if is_watch {
        aftermath.look = record.bot.and(due_ms);
        return Ok(aftermath);
    }

    match due_ms.map(|_| tables.waiting_run(id)).transpose()?.flatten() {
        // It keeps its id, since "Run now" may have given that to somebody who waits for it.
        Some(replaced) if replaced.cause == RunCause::Schedule => {
            let mut run = ended(Run { late: false, ..replaced }, RunOutcome::Missed, None, now_ms);
            let before = tables.runs(id, Some(run.id), 1)?.pop();
            if let Some(before) = before.filter(|it| touches(it, moment(run.due_ms), &timetable)) {
                tables.remove_run(before.id)?;
                (run.due_ms, run.count) = (before.due_ms, before.count + 1);
            }
            tables.update_run(&run)?;
        }
        Some(replaced) => {
            let replaced = ended(replaced, RunOutcome::Missed, None, now_ms);
            tables.update_run(&replaced)?;
            aftermath.ended.push(replaced);
        }
        None => {}
    }
    missed.iter().try_for_each(|span| add_missed(tables, id, &timetable, *span, now_ms))?;
    if let Some(due_ms) = due_ms {
        let run = Run { late: !missed.is_empty(), ..waiting(id, RunCause::Schedule, due_ms) };
        match timetable.flaw {
            None => drop(tables.add_run(run)?),
            flaw => {
                aftermath.ended.push(tables.add_run(ended(run, RunOutcome::Error, flaw, now_ms))?)
            }
        }
    }
    Ok(aftermath)
}

/// Whether `span` is of missed occurrences, and `next` the one just after. Those are joined, so
/// that a long wait does not flood the history.
fn touches(span: &Run, next: Timestamp, timetable: &Timetable) -> bool {
    (span.cause, span.outcome) == (RunCause::Schedule, Some(RunOutcome::Missed))
        && timetable.recurrence.next_after(moment(span.last_due_ms)) == Some(next)
}

fn add_missed(
    tables: &Tables<'_>,
    routine: RoutineId,
    timetable: &Timetable,
    span: Missed,
    now_ms: i64,
) -> Result<()> {
    let last_due_ms = span.last.as_millisecond();
    match tables.runs(routine, None, 1)?.pop().filter(|last| touches(last, span.first, timetable)) {
        Some(last) => {
            let count = last.count + span.count;
            tables.update_run(&Run { count, last_due_ms, ended_ms: Some(now_ms), ..last })
        }
        None => {
            let first = waiting(routine, RunCause::Schedule, span.first.as_millisecond());
            let run = Run { count: span.count, last_due_ms, ..first };
            tables.add_run(ended(run, RunOutcome::Missed, None, now_ms)).map(drop)
        }
    }
}

/// The clock has been put back a long way, and the routine goes on from `now`. What was written
/// down as missed or waiting after that is yet to come. What ran stays, and so never runs again.
pub(super) fn rewind(
    tables: &Tables<'_>,
    record: &mut RoutineRecord,
    now: Timestamp,
    zone: &TimeZone,
) -> Result<()> {
    let (now_ms, timetable) = (now.as_millisecond(), Timetable::of(record, zone));
    for run in tables.occurrences_after(record.id, now_ms)? {
        if run.started_ms.is_some() || run.outcome == Some(RunOutcome::Error) {
            continue;
        }
        let past = |it: &Timetable| it.recurrence.catch_up(moment(run.due_ms - 1), now);
        match timetable.as_ref().and_then(past).map(all_missed) {
            Some(Missed { last, count, .. }) => {
                tables.update_run(&Run { count, last_due_ms: last.as_millisecond(), ..run })?
            }
            None => tables.remove_run(run.id)?,
        }
    }
    let anchor_ms = record.position.anchor_ms.min(now_ms);
    record.position = Position { anchor_ms, cursor_ms: now_ms, cursor_local: None, next_ms: None };
    tables.save_position(record.id, &record.position)
}
