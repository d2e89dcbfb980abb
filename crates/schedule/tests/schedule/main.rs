//! Schedules as their callers see them: JSON in, moments and words out.

#![cfg(test)]

mod catching_up;
mod descriptions;
mod occurrences;
mod parsing;
mod samples;
mod search;

use anybot_schedule::{Recurrence, parse};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::Value;

fn at(moment: &str) -> Timestamp {
    moment.parse().unwrap()
}

fn made(schedule: &Value, created: Timestamp, person_zone: &str) -> Recurrence {
    let zone = TimeZone::get(person_zone).unwrap();
    Recurrence::new(&parse(schedule).unwrap(), created, &zone).unwrap()
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
