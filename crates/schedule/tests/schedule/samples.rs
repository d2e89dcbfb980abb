//! Random schedules, made shortly before a clock change and often at a time that it touches.

use anybot_schedule::Recurrence;
use jiff::civil::{Date, date};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ToSpan};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value, json};

pub const DAYS: [&str; 7] = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];

/// Each with a day soon after which its clocks change, if they ever do.
const ZONES: [(&str, Date); 14] = [
    ("America/New_York", date(2027, 3, 1)),
    ("America/New_York", date(2027, 11, 1)),
    ("Australia/Lord_Howe", date(2027, 3, 1)),
    ("Australia/Lord_Howe", date(2027, 9, 1)),
    ("America/Santiago", date(2027, 3, 1)),
    ("America/Santiago", date(2027, 8, 1)),
    ("America/Santiago", date(2099, 8, 1)),
    ("Pacific/Apia", date(2011, 12, 1)),
    ("America/Havana", date(2027, 10, 1)),
    ("America/St_Johns", date(2010, 10, 1)),
    ("Antarctica/Troll", date(2028, 3, 1)),
    ("Africa/Casablanca", date(2024, 1, 1)),
    ("Asia/Taipei", date(2028, 2, 28)),
    ("Asia/Kathmandu", date(2026, 12, 31)),
];

#[derive(Debug, Clone)]
pub struct Sample {
    pub frequency: &'static str,
    pub interval: i64,
    pub days: Option<Vec<&'static str>>,
    pub month_day: Option<i8>,
    pub weekday_of_month: Option<(i8, &'static str)>,
    pub month: Option<i8>,
    pub time: Option<(i8, i8)>,
    pub date: Option<Date>,
    pub until: Option<Date>,
    pub zone: &'static str,
    pub names_its_zone: bool,
    pub created: Timestamp,
    /// How far to look.
    pub horizon: Timestamp,
}

impl Sample {
    pub fn json(&self) -> Value {
        json!({
            "frequency": self.frequency,
            "interval": self.interval,
            "daysOfWeek": self.days,
            "monthDay": self.month_day,
            "weekdayOfMonth": self.weekday_of_month.map(|(week, day)| json!({ "week": week, "day": day })),
            "month": self.month,
            "time": self.time.map(|(hour, minute)| format!("{hour}:{minute:02}")),
            "timezone": self.names_its_zone.then_some(self.zone),
            "date": self.date.map(|date| date.to_string()),
            "until": self.until.map(|date| date.to_string()),
        })
    }

    pub fn recurrence(&self) -> Recurrence {
        let person_zone = if self.names_its_zone { "Europe/Paris" } else { self.zone };
        crate::made(&self.json(), self.created, person_zone)
    }

    /// From a little before the creation (-0.1) to the horizon (1).
    pub fn moment(&self, part: f64) -> Timestamp {
        self.created + self.horizon.duration_since(self.created).mul_f64(part)
    }
}

pub fn samples() -> impl Strategy<Value = Sample> {
    let frequency = select(vec![
        ("once", 6),
        ("minutely", 4),
        ("hourly", 12),
        ("daily", 40),
        ("daily", 250),
        ("weekly", 250),
        ("monthly", 800),
        ("yearly", 3300),
    ]);
    let interval = prop_oneof![3 => Just(1), 2 => 2..5i64, 1 => 5..40i64];
    let time = prop_oneof![
        (select(vec![0, 1, 2, 3, 23]), select(vec![0, 15, 30, 59])),
        (select(vec![0, 2]), select(vec![0, 15])),
        (0..24i8, 0..60i8),
    ];
    let day = prop_oneof![
        Just((None, None)),
        prop_oneof![1..=31i8, 28..=31i8].prop_map(|day| (Some(day), None)),
        (select(vec![-1, 1, 2, 3, 4, 5]), select(&DAYS[..])).prop_map(|day| (None, Some(day))),
    ];
    let days = option::weighted(0.8, subsequence(&DAYS[..], 1..=7));
    let early_ms =
        prop_oneof![-7_200_000..260_000_000i64, (-4..140i64).prop_map(|n| n * 1_800_000)];
    let place = (select(&ZONES[..]), any::<bool>(), early_ms);
    let ending = (0.0..1.0, prop::bool::weighted(0.3));
    (frequency, interval, time, day, days, 1..=12i8, place, ending).prop_map(
        |((frequency, span), interval, time, day, days, month, place, (part, ends))| {
            let ((zone, near), names_its_zone, early_ms) = place;
            let rules = TimeZone::get(zone).unwrap();
            let near = rules.to_timestamp(near.into()).unwrap();
            let change = rules.following(near).next().map_or(near, |change| change.timestamp());
            let created = change - SignedDuration::from_millis(early_ms);
            let some_day = rules.to_datetime(created).date() + ((span as f64 * part) as i64).days();
            let is = |names: &[&str]| names.contains(&frequency);
            let (month_day, weekday_of_month) =
                if is(&["monthly", "yearly"]) { day } else { (None, None) };
            Sample {
                frequency,
                interval: if is(&["once"]) { 1 } else { interval },
                days: days.filter(|_| is(&["weekly"])),
                month_day,
                weekday_of_month,
                month: (is(&["yearly"]) && day != (None, None)).then_some(month),
                time: (!is(&["minutely", "hourly"])).then_some(time),
                date: is(&["once"]).then_some(some_day),
                until: (ends && !is(&["once"])).then_some(some_day),
                zone,
                names_its_zone,
                created,
                horizon: created + SignedDuration::from_hours(span * 24),
            }
        },
    )
}
