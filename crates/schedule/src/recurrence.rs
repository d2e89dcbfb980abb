//! A schedule placed in time.

use anybot_protocol::{Frequency, Problem, Schedule};
use jiff::Timestamp;
use jiff::civil::{Date, Time};
use jiff::tz::TimeZone;
use serde_json::json;

use crate::calendar::{DayOfMonth, Days, first_moment};
use crate::fields::missing;
use crate::spelling::{self, WEEK};
use crate::ticks::Ticks;

/// The moments at which a schedule comes due. All are whole seconds, and none is before `created`.
#[derive(Debug, Clone)]
pub struct Recurrence {
    pub(crate) schedule: Schedule,
    pub(crate) rule: Rule,
    pub(crate) interval: i64,
    pub(crate) until: Option<Date>,
    pub(crate) is_in_person_zone: bool,
    zone: TimeZone,
    created: Timestamp,
    created_on: Date,
}

#[derive(Debug, Clone)]
pub(crate) enum Rule {
    Ticks(Ticks),
    Calendar(Days, Time),
}

impl Recurrence {
    /// Fails for a schedule that `parse` refuses, such as one whose zone the system no longer has.
    pub fn new(
        schedule: &Schedule,
        created: Timestamp,
        person_zone: &TimeZone,
    ) -> Result<Self, Problem> {
        let mut schedule = crate::parse(&json!(schedule))?;
        let own_zone = schedule.timezone.as_deref().and_then(spelling::zone);
        let is_in_person_zone = own_zone.as_ref().is_none_or(|zone| is_same(zone, person_zone));
        let zone = own_zone.unwrap_or_else(|| person_zone.clone());
        let created_on = zone.to_datetime(created).date();
        let interval = i64::from(schedule.interval.unwrap_or(1));
        let until = schedule.until.as_deref().and_then(spelling::date);

        let ticks = |unit: i64| {
            let end = until.and_then(|day| first_moment(&zone, day.tomorrow().ok()?.into()));
            Rule::Ticks(Ticks::new(created, unit * interval, end))
        };
        let time = schedule.time.as_deref().and_then(spelling::time);
        let on = |days| time.map(|time| Rule::Calendar(days, time)).ok_or_else(|| missing("time"));
        let rule = match schedule.frequency {
            Frequency::Minutely => ticks(60),
            Frequency::Hourly => ticks(3600),
            Frequency::Once => {
                let date = schedule.date.as_deref().and_then(spelling::date);
                on(Days::Once(date.ok_or_else(|| missing("date"))?))?
            }
            Frequency::Daily => on(Days::Daily)?,
            Frequency::Weekly => {
                let day = WEEK[created_on.weekday().to_monday_zero_offset() as usize];
                on(Days::Weekly(schedule.days_of_week.get_or_insert_with(|| vec![day]).clone()))?
            }
            Frequency::Monthly => on(Days::Monthly(settle_day(&mut schedule, created_on)))?,
            Frequency::Yearly => on(Days::Yearly {
                month: *schedule.month.get_or_insert(created_on.month()),
                day: settle_day(&mut schedule, created_on),
            })?,
        };
        Ok(Self { schedule, rule, interval, until, is_in_person_zone, zone, created, created_on })
    }

    /// The schedule with any day that it left out taken from the creation date. This is the one to
    /// store: in another zone the creation date may be another day, and a Monday must stay Monday.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// The first occurrence strictly after `after`.
    pub fn next_after(&self, after: Timestamp) -> Option<Timestamp> {
        let (days, time) = match &self.rule {
            Rule::Ticks(ticks) => return ticks.at(ticks.count_through(after) + 1),
            Rule::Calendar(days, time) => (days, *time),
        };
        // The time of an earlier day has been shown or skipped by then.
        let mut from = self.zone.to_datetime(after).date().max(self.created_on);
        loop {
            let day = days.first_from(from, self.created_on, self.interval)?;
            if self.until.is_some_and(|until| day > until) {
                return None;
            }
            let moment = first_moment(&self.zone, day.to_datetime(time))?;
            if moment > after && moment >= self.created {
                return Some(moment);
            }
            from = day.tomorrow().ok()?;
        }
    }

    /// Every occurrence strictly after `after`, in order.
    pub fn occurrences_after(&self, mut after: Timestamp) -> impl Iterator<Item = Timestamp> {
        std::iter::from_fn(move || {
            after = self.next_after(after)?;
            Some(after)
        })
    }

    /// Like `next_after`, for a schedule that is being made or changed: one with no run left is
    /// refused, with the field that is to blame.
    pub fn require_next_after(&self, now: Timestamp) -> Result<Timestamp, Problem> {
        self.next_after(now).ok_or_else(|| {
            let name = match &self.schedule {
                Schedule { date: Some(_), .. } => "date",
                Schedule { until: Some(_), .. } => "until",
                Schedule { weekday_of_month: Some(_), .. } => "weekdayOfMonth",
                _ => "interval",
            };
            Problem::ScheduleNeverRuns { name: name.into() }
        })
    }
}

fn settle_day(schedule: &mut Schedule, created_on: Date) -> DayOfMonth {
    match schedule.weekday_of_month {
        Some(weekday) => DayOfMonth::Weekday(weekday),
        None => DayOfMonth::Number(*schedule.month_day.get_or_insert(created_on.day())),
    }
}

/// One zone can have several names, such as Asia/Calcutta and Asia/Kolkata.
fn is_same(one: &TimeZone, other: &TimeZone) -> bool {
    fn name(zone: &TimeZone) -> Option<&str> {
        zone.primary_iana_name().or(zone.iana_name())
    }
    name(one) == name(other)
}
