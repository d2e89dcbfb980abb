//! Holds schedules against a search that walks the calendar and watches the wall clock.

use jiff::civil::{Date, DateTime, Weekday};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use proptest::prelude::*;

use crate::samples::{DAYS, Sample, samples};

const MINUTE: SignedDuration = SignedDuration::from_mins(1);

/// Every occurrence up to the sample's horizon.
pub fn search(sample: &Sample) -> Vec<Timestamp> {
    let zone = TimeZone::get(sample.zone).unwrap();
    let mut found = match sample.time {
        Some(time) => day_by_day(sample, &zone, time),
        None => minute_by_minute(sample, &zone),
    };
    found.retain(|moment| (sample.created..=sample.horizon).contains(moment));
    found.dedup();
    found
}

fn minute_by_minute(sample: &Sample, zone: &TimeZone) -> Vec<Timestamp> {
    let every = sample.interval * if sample.frequency == "hourly" { 60 } else { 1 };
    let mut found = Vec::new();
    let mut now = Timestamp::from_second(sample.created.as_second()).unwrap();
    for minutes in 1.. {
        now += MINUTE;
        let has_ended = sample.until.is_some_and(|until| zone.to_datetime(now).date() > until);
        if has_ended || now > sample.horizon {
            break;
        }
        if minutes % every == 0 {
            found.push(now);
        }
    }
    found
}

fn day_by_day(sample: &Sample, zone: &TimeZone, (hour, minute): (i8, i8)) -> Vec<Timestamp> {
    let first = zone.to_datetime(sample.created).date();
    let last = sample.until.unwrap_or(zone.to_datetime(sample.horizon).date().tomorrow().unwrap());
    let (mut day, mut periods, mut found) = (first, 0, Vec::new());
    while day <= last {
        if periods % sample.interval == 0 && is_named(sample, day, first) {
            found.push(watch_for(zone, day.at(hour, minute, 0, 0)));
        }
        day = day.tomorrow().unwrap();
        periods += i64::from(match sample.frequency {
            "weekly" => day.weekday() == Weekday::Monday,
            "monthly" => day.day() == 1,
            "yearly" => day.day_of_year() == 1,
            _ => true,
        });
    }
    found
}

fn is_named(sample: &Sample, day: Date, first: Date) -> bool {
    let name = DAYS[day.weekday().to_monday_zero_offset() as usize];
    let is_day_of_month = || match (sample.weekday_of_month, sample.month_day) {
        (Some((-1, weekday)), _) => name == weekday && day.day() + 7 > day.days_in_month(),
        (Some((week, weekday)), _) => name == weekday && (day.day() + 6) / 7 == week,
        (None, number) => {
            let number = number.unwrap_or(first.day());
            day.day() == number || (day == day.last_of_month() && day.day() < number)
        }
    };
    match (sample.frequency, &sample.days) {
        ("once", _) => Some(day) == sample.date,
        ("weekly", Some(days)) => days.contains(&name),
        ("weekly", None) => day.weekday() == first.weekday(),
        ("monthly", _) => is_day_of_month(),
        ("yearly", _) => day.month() == sample.month.unwrap_or(first.month()) && is_day_of_month(),
        _ => true,
    }
}

/// Looks at the clock each minute until it has reached `wall`.
fn watch_for(zone: &TimeZone, wall: DateTime) -> Timestamp {
    let in_utc = TimeZone::UTC.to_timestamp(wall).unwrap();
    let offset = |hours| zone.to_offset(in_utc + SignedDuration::from_hours(hours)).seconds();
    let mut now = in_utc - SignedDuration::from_secs(offset(-48).max(offset(48)).into()) - MINUTE;
    assert!(zone.to_datetime(now) < wall);
    while zone.to_datetime(now) < wall {
        now += MINUTE;
    }
    now
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn occurrences_are_those_of_a_plain_search(
        sample in samples(),
        parts in prop::collection::vec(-0.1..1.0, 8),
    ) {
        let (recurrence, expected) = (sample.recurrence(), search(&sample));
        let is_in_sight = |moment: &Timestamp| *moment <= sample.horizon;
        let all = recurrence.occurrences_after(Timestamp::MIN).take_while(is_in_sight);
        prop_assert_eq!(&Vec::from_iter(all), &expected);

        let anywhere = parts.into_iter().map(|part| sample.moment(part));
        let just_before = expected.iter().take(8).map(|at| *at - SignedDuration::from_nanos(1));
        let around_the_change = (-2..150).map(|halves| sample.created + MINUTE * 30 * halves);
        for after in anywhere.chain(just_before).chain(around_the_change) {
            let next = expected.get(expected.partition_point(|at| *at <= after)).copied();
            prop_assert_eq!(recurrence.next_after(after).filter(is_in_sight), next, "{}", after);
        }
    }
}
