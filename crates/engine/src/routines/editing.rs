//! Making, changing, pausing and removing routines.

use anybot_protocol::{
    BotId, Event, Frequency, Problem, Routine, RoutineDraft, RoutineId, RoutineSettings, RunCause,
    RunOutcome, Schedule, Trigger,
};
use anybot_schedule::Recurrence;
use anybot_store::{Position, RoutineRecord, Tables};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::Author;
use super::ledger::{self, Aftermath};
use super::timetable::moment;
use crate::context::tokens;
use crate::{Engine, Result, triggers, validate};

pub(crate) const MOST_ROUTINES: usize = 500;
const PROMPT_BYTES: usize = 20_000;
const CHECK_BYTES: usize = 10_000;
const REQUEST_TOKENS: u64 = 5_000;

impl Engine {
    /// `by` is the turn of the bot that does this, and `None` for the person.
    pub async fn save_routine(
        &self,
        existing: Option<RoutineId>,
        bot: BotId,
        draft: RoutineDraft,
        by: Option<Author>,
    ) -> Result<Routine> {
        let (settings, zone) = (tidy(draft)?, self.services.time_zone()?);
        let edit = Edit { bot, settings, by };
        let (routine, aftermath, is_new_trigger) = self.services.store.write(|tables| {
            let Some(routine) = existing else {
                let routine = add(tables, edit, Timestamp::now(), &zone)?;
                return Ok((routine, Aftermath::default(), false));
            };
            let old = tables.routine_record(routine)?;
            let is_new_trigger = outdates_trigger(&old, &edit);
            Ok((routine, change(tables, old, edit, Timestamp::now(), &zone)?, is_new_trigger))
        })?;
        if is_new_trigger {
            self.forget_trigger(routine).await;
        }
        self.finish_edit(routine, aftermath).await
    }

    pub async fn pause_routine(&self, routine: RoutineId, paused: bool) -> Result<Routine> {
        let zone = self.services.time_zone()?;
        let pause = |tables: &Tables<'_>| pause(tables, routine, paused, Timestamp::now(), &zone);
        let aftermath = self.services.store.write(pause)?;
        self.finish_edit(routine, aftermath).await
    }

    /// A run that has started goes on: it may be the one that asked for this.
    pub async fn remove_routine(&self, routine: RoutineId) -> Result<()> {
        self.services.store.read(|tables| tables.routine_record(routine))?;
        self.forget_trigger(routine).await;
        self.services.store.write(|tables| tables.remove_routine(routine))?;
        self.routines.troubles.lock().remove(&routine);
        self.runs_queued(routine);
        self.sync_triggers();
        {
            let _announcing = self.services.announcing.lock();
            self.services.hub.publish(Event::RoutineRemoved { routine });
        }
        self.services.sync().await
    }

    async fn finish_edit(&self, routine: RoutineId, aftermath: Aftermath) -> Result<Routine> {
        self.routines.changed.notify_one();
        self.sync_triggers();
        self.follow_up(routine, Aftermath { changed: true, ..aftermath });
        self.services.sync().await?;
        self.announced(routine)
    }
}

pub(super) struct Edit {
    pub bot: BotId,
    pub settings: RoutineSettings,
    pub by: Option<Author>,
}

pub(super) fn tidy(draft: RoutineDraft) -> Result<RoutineSettings> {
    let name = validate::line("name", &draft.name)?;
    let prompt = validate::text("prompt", &draft.prompt, PROMPT_BYTES)?;
    validate::required("prompt", &prompt)?;
    let check = validate::text("check", &draft.check.unwrap_or_default(), CHECK_BYTES)?;
    if check.contains('\0') {
        let value = check.escape_debug().to_string();
        return Err(Problem::Invalid { field: "check".into(), value });
    }
    validate::within("run_tokens", draft.cap.tokens, 1..=1_000_000_000_000)?;
    validate::dollars("run_dollars", draft.cap.dollars)?;
    let schedule = draft.schedule.as_ref().map(anybot_schedule::parse).transpose()?;
    let trigger = draft.trigger.as_ref().map(triggers::parse).transpose()?;
    match (&schedule, &trigger) {
        (None, None | Some(Trigger::Watch { .. } | Trigger::Page { .. })) => {
            Err(Problem::Required { field: "schedule".into() })
        }
        (Some(_), Some(Trigger::Webhook { .. } | Trigger::Folder { .. })) => {
            Err(Problem::TriggerTakesNoSchedule)
        }
        _ => {
            let check = Some(check).filter(|check| !check.is_empty());
            Ok(RoutineSettings { name, prompt, schedule, trigger, check, cap: draft.cap })
        }
    }
}

pub(super) fn add(
    tables: &Tables<'_>,
    edit: Edit,
    now: Timestamp,
    zone: &TimeZone,
) -> Result<RoutineId> {
    let unwritten =
        RoutineSettings { prompt: String::new(), schedule: None, ..edit.settings.clone() };
    let blank = blank(tables, unwritten, now)?;
    let id = tables.add_routine(&blank)?;
    change(tables, RoutineRecord { id, ..blank }, edit, now, zone).map(|_| id)
}

/// One that starts at `now` and has no bot yet, if there is room for another.
pub(super) fn blank(
    tables: &Tables<'_>,
    settings: RoutineSettings,
    now: Timestamp,
) -> Result<RoutineRecord> {
    if tables.routine_ids()?.len() >= MOST_ROUTINES {
        return Err(Problem::TooMany { field: "routines".into(), limit: MOST_ROUTINES as u64 });
    }
    let now_ms = now.as_millisecond();
    Ok(RoutineRecord {
        id: RoutineId(0),
        bot: None,
        settings,
        paused: false,
        created_at_ms: now_ms,
        ceiling: Vec::new(),
        private: false,
        request: None,
        position: Position {
            anchor_ms: now_ms,
            cursor_ms: now_ms,
            cursor_local: None,
            next_ms: None,
        },
    })
}

pub(super) fn change(
    tables: &Tables<'_>,
    mut record: RoutineRecord,
    Edit { bot, mut settings, by }: Edit,
    now: Timestamp,
    zone: &TimeZone,
) -> Result<Aftermath> {
    // What the old schedule still owes.
    let aftermath = ledger::advance(tables, &mut record, now, zone)?;
    record.bot = Some(tables.bot(bot)?.id);
    sign(&mut record, &settings.prompt, by);
    settings.schedule = reschedule(&mut record, settings.schedule, now, zone)?;
    record.settings = settings;
    tables.update_routine(&record)?;
    ledger::advance(tables, &mut record, now, zone).map(|_| aftermath)
}

/// Notes whose rights limit the routine from now on, and whose words its prompt is.
fn sign(record: &mut RoutineRecord, prompt: &str, by: Option<Author>) {
    let is_rewritten = record.settings.prompt != prompt;
    let Some(Author(mandate)) = by else {
        record.ceiling.clear();
        if is_rewritten {
            (record.request, record.private) = (None, false);
        }
        return;
    };
    record.ceiling.extend(mandate.holders);
    record.ceiling.sort();
    record.ceiling.dedup();
    record.private |= mandate.private;
    if is_rewritten {
        record.request = Some(tokens::clip(mandate.request, REQUEST_TOKENS));
    }
}

/// Returns the schedule to store. A new one starts from `now`; the same one goes on as it was.
fn reschedule(
    record: &mut RoutineRecord,
    schedule: Option<Schedule>,
    now: Timestamp,
    zone: &TimeZone,
) -> Result<Option<Schedule>> {
    let (old, position) = (record.settings.schedule.as_ref(), &mut record.position);
    let Some(schedule) = schedule else {
        position.next_ms = None;
        return Ok(None);
    };
    if old == Some(Recurrence::new(&schedule, moment(position.anchor_ms), zone)?.schedule()) {
        return Ok(old.cloned());
    }
    let recurrence = Recurrence::new(&schedule, now, zone)?;
    recurrence.require_next_after(now)?;
    if old.is_none_or(|old| old.time != schedule.time) || schedule.frequency == Frequency::Once {
        position.cursor_local = None;
    }
    position.anchor_ms = now.as_millisecond();
    (position.cursor_ms, position.next_ms) = (position.cursor_ms.max(position.anchor_ms), None);
    Ok(Some(recurrence.schedule().clone()))
}

/// What comes due during a pause is neither run nor missed.
pub(super) fn pause(
    tables: &Tables<'_>,
    routine: RoutineId,
    paused: bool,
    now: Timestamp,
    zone: &TimeZone,
) -> Result<Aftermath> {
    let (mut record, now_ms) = (tables.routine_record(routine)?, now.as_millisecond());
    let mut aftermath = ledger::advance(tables, &mut record, now, zone)?;
    if record.paused == paused {
        return Ok(aftermath);
    }
    let position = &mut record.position;
    (position.cursor_ms, position.next_ms) = (position.cursor_ms.max(now_ms), None);
    (record.paused, aftermath.look) = (paused, None);
    tables.update_routine(&record)?;
    if let Some(run) = tables.waiting_run(routine)?.filter(|run| run.cause == RunCause::Schedule) {
        let run = ledger::ended(run, RunOutcome::Cancelled, None, now_ms);
        tables.update_run(&run)?;
        aftermath.ended.push(run);
    }
    ledger::advance(tables, &mut record, now, zone).map(|_| aftermath)
}

/// Whether what the old trigger has kept, a secret or its last sight of something, is of no use.
fn outdates_trigger(old: &RoutineRecord, edit: &Edit) -> bool {
    match (&old.settings.trigger, &edit.settings.trigger) {
        (None, _) => false,
        (Some(Trigger::Webhook { source, .. }), Some(Trigger::Webhook { source: new, .. })) => {
            source != new
        }
        (was, is) => was != is || old.bot != Some(edit.bot),
    }
}
