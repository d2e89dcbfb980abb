//! Schedules that go by the calendar: which days they name, and when a time comes on such a day.

use anybot_protocol::{Weekday, WeekdayOfMonth};
use jiff::civil::{self, Date, DateTime};
use jiff::tz::{AmbiguousOffset, TimeZone};
use jiff::{SignedDuration, Timestamp};

/// Days are numbered from a Monday, so that a number divided by seven is a week's.
const DAY_ZERO: Date = Date::constant(2001, 1, 1);

#[derive(Debug, Clone)]
pub(crate) enum Days {
    Once(Date),
    Daily,
    /// From Monday on.
    Weekly(Vec<Weekday>),
    Monthly(DayOfMonth),
    Yearly {
        month: i8,
        day: DayOfMonth,
    },
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum DayOfMonth {
    Number(i8),
    Weekday(WeekdayOfMonth),
}

impl Days {
    /// The first of these days that is not before `from`, in every `interval`th day, week, month
    /// or year counted from the one that holds `start`.
    pub fn first_from(&self, from: Date, start: Date, interval: i64) -> Option<Date> {
        match self {
            Self::Once(date) => (*date >= from).then_some(*date),
            Self::Daily => numbered_day(reach(day_number(from), day_number(start), interval)),
            Self::Weekly(days) => {
                let from = day_number(from);
                let week = reach(from.div_euclid(7), day_number(start).div_euclid(7), interval);
                let days_of = |week: i64| days.iter().map(move |day| week * 7 + *day as i64);
                numbered_day(
                    days_of(week).chain(days_of(week + interval)).find(|day| *day >= from)?,
                )
            }
            Self::Monthly(day) => {
                day.first_from(from, month_number(start.year(), start.month()), interval)
            }
            Self::Yearly { month, day } => {
                day.first_from(from, month_number(start.year(), *month), interval * 12)
            }
        }
    }
}

impl DayOfMonth {
    /// A fifth weekday may never come. The search then ends with the calendar, in the year 9999.
    fn first_from(self, from: Date, start_month: i64, step: i64) -> Option<Date> {
        let first = reach(month_number(from.year(), from.month()), start_month, step);
        let months = (0..).map_while(|steps| numbered_month(first + steps * step));
        months.filter_map(|month| self.within(month)).find(|date| *date >= from)
    }

    fn within(self, month: Date) -> Option<Date> {
        match self {
            Self::Number(day) => {
                Date::new(month.year(), month.month(), day.min(month.days_in_month())).ok()
            }
            Self::Weekday(WeekdayOfMonth { week, day }) => month
                .nth_weekday_of_month(week, civil::Weekday::Monday.wrapping_add(day as i64))
                .ok(),
        }
    }
}

/// The first moment at which the wall clock shows `wall` or later: the end of a gap that skips it,
/// and the first of two times that it is shown.
pub(crate) fn first_moment(zone: &TimeZone, wall: DateTime) -> Option<Timestamp> {
    let moment = zone.to_ambiguous_timestamp(wall);
    let earlier = moment.earlier().ok()?;
    match moment.offset() {
        AmbiguousOffset::Gap { .. } => Some(zone.following(earlier).next()?.timestamp()),
        _ => Some(earlier),
    }
}

/// The first of `start`, `start + step` and so on that is at least `least`.
fn reach(least: i64, start: i64, step: i64) -> i64 {
    start.max(least + (start - least).rem_euclid(step))
}

fn day_number(date: Date) -> i64 {
    date.duration_since(DAY_ZERO).as_hours() / 24
}

fn numbered_day(number: i64) -> Option<Date> {
    DAY_ZERO.checked_add(SignedDuration::from_hours(number * 24)).ok()
}

fn month_number(year: i16, month: i8) -> i64 {
    i64::from(year) * 12 + i64::from(month) - 1
}

/// The month's first day.
fn numbered_month(number: i64) -> Option<Date> {
    Date::new(number.div_euclid(12).try_into().ok()?, number.rem_euclid(12) as i8 + 1, 1).ok()
}
