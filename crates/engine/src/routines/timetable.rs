//! Which of a routine's occurrences are still to come, and which are due. All of it is pure.

use anybot_protocol::{Frequency, Problem, Schedule};
use anybot_schedule::{Due, Missed, Recurrence};
use anybot_store::{Position, RoutineRecord};
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

pub(super) struct Timetable {
    pub recurrence: Recurrence,
    /// The schedule's zone is gone, so the person's stands in to keep the record going.
    pub flaw: Option<Problem>,
    zone: TimeZone,
    position: Position,
    /// Occurrences up to here are accounted for.
    from: Timestamp,
    /// A `once` that a change of zone has put out of reach keeps the moment that it had.
    stranded: Option<Timestamp>,
}

/// What has come due, and where that leaves the routine.
pub(super) struct Reckoning {
    pub missed: Vec<Missed>,
    pub run: Option<Timestamp>,
    pub position: Position,
}

impl Timetable {
    /// `None` for a routine with no schedule.
    pub fn of(record: &RoutineRecord, person_zone: &TimeZone) -> Option<Self> {
        let (schedule, position) = (record.settings.schedule.as_ref()?, record.position.clone());
        let place = |schedule| Recurrence::new(schedule, moment(position.anchor_ms), person_zone);
        let zoneless = Schedule { timezone: None, ..schedule.clone() };
        let (recurrence, flaw) = match place(schedule) {
            Ok(recurrence) => (recurrence, None),
            Err(flaw) => (place(&zoneless).ok()?, Some(flaw)),
        };
        let own_zone = schedule.timezone.as_deref().and_then(|name| TimeZone::get(name).ok());
        let zone = own_zone.unwrap_or_else(|| person_zone.clone());

        // Further west, the same day's 09:00 comes round again. It is still the same occurrence.
        let reading = position.cursor_local.as_ref().and_then(|it| it.parse::<DateTime>().ok());
        let here = reading.and_then(|reading| zone.to_timestamp(reading).ok());
        let from = here.into_iter().fold(moment(position.cursor_ms), Timestamp::max);
        let stranded = position.next_ms.map(moment).filter(|_| {
            schedule.frequency == Frequency::Once && recurrence.next_after(from).is_none()
        });
        Some(Self { recurrence, flaw, zone, position, from, stranded })
    }

    /// `taken`, here and below, is the occurrences past the cursor that have had their run, in
    /// order. There are some only after the clock was put back.
    pub fn upcoming(&self, taken: &[Timestamp]) -> impl Iterator<Item = Timestamp> {
        let all = self.stranded.into_iter().chain(self.recurrence.occurrences_after(self.from));
        all.filter(|at| !taken.contains(at))
    }

    /// Accounts for every occurrence up to `now`. Only the very last of them can be run.
    pub fn reckon(&self, taken: &[Timestamp], now: Timestamp) -> Reckoning {
        let (mut missed, mut from) = (Vec::new(), self.from);
        for &ran in taken.iter().filter(|ran| self.from < **ran && **ran <= now) {
            let just_before = ran - SignedDuration::from_millis(1);
            missed.extend(self.recurrence.catch_up(from, just_before).map(all_missed));
            from = ran;
        }
        let stranded = self.stranded.filter(|at| *at <= now);
        let due = (stranded.map(|latest| Due { latest, missed: None }))
            .or_else(|| self.recurrence.catch_up(from, now));
        missed.extend(due.and_then(|due| due.missed));
        let run = due.map(|due| due.latest);

        let (mut position, cursor) = (self.position.clone(), run.unwrap_or(from));
        if cursor != self.from {
            position.cursor_ms = position.cursor_ms.max(cursor.as_millisecond());
            let is_on_wall_clock = self.recurrence.schedule().time.is_some();
            position.cursor_local =
                is_on_wall_clock.then(|| self.zone.to_datetime(cursor).to_string());
        }
        let pending = self.stranded.filter(|at| *at > now);
        let next = pending.or_else(|| self.recurrence.next_after(cursor.max(self.from)));
        position.next_ms = next.map(Timestamp::as_millisecond);
        Reckoning { missed, run, position }
    }
}

pub(super) fn all_missed(Due { latest, missed }: Due) -> Missed {
    let (first, count) = missed.map_or((latest, 0), |before| (before.first, before.count));
    Missed { first, last: latest, count: count + 1 }
}

/// Stored times came from timestamps, so they are in range.
pub(super) fn moment(ms: i64) -> Timestamp {
    Timestamp::from_millisecond(ms).unwrap_or_default()
}
