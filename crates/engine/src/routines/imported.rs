//! Routines that come with a template.

use anybot_protocol::{BotId, Phrase, RoutineDraft, RoutineId, RoutineSettings};
use anybot_schedule::Recurrence;
use anybot_store::{RoutineRecord, Tables};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::editing;
use crate::Result;

/// Checks it as if it had been typed, and words its schedule. That may have run out since the
/// template was made, which is no reason to refuse the rest.
pub(crate) fn check(
    draft: RoutineDraft,
    zone: &TimeZone,
) -> Result<(RoutineSettings, Option<Phrase>)> {
    let mut settings = editing::tidy(draft)?;
    let recurrence = settings.schedule.map(|it| Recurrence::new(&it, Timestamp::now(), zone));
    let recurrence = recurrence.transpose()?;
    settings.schedule = recurrence.as_ref().map(|it| it.schedule().clone());
    Ok((settings, recurrence.map(|it| it.describe())))
}

pub(crate) fn add_paused(
    tables: &Tables<'_>,
    bot: BotId,
    settings: RoutineSettings,
) -> Result<RoutineId> {
    let blank = editing::blank(tables, settings, Timestamp::now())?;
    tables.add_routine(&RoutineRecord { bot: Some(bot), paused: true, ..blank })
}
