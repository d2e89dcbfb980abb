use anybot_schedule::{Due, Missed};
use jiff::{SignedDuration, Timestamp};
use proptest::prelude::*;
use serde_json::json;

use crate::samples::samples;
use crate::search::search;
use crate::{at, made};

fn due(latest: &str, first: &str, last: &str, count: u64) -> Option<Due> {
    Some(Due {
        latest: at(latest),
        missed: Some(Missed { first: at(first), last: at(last), count }),
    })
}

#[test]
fn a_late_look_finds_one_run_and_a_second_look_none() {
    let created = at("2027-03-01T00:00Z");
    let daily = made(&json!({ "frequency": "daily", "time": "09:00" }), created, "UTC");
    assert_eq!(daily.catch_up(created, at("2027-03-01T08:59:59.999Z")), None);
    let late = Some(Due { latest: at("2027-03-01T09:00Z"), missed: None });
    assert_eq!(daily.catch_up(created, at("2027-03-01T09:00Z")), late);
    assert_eq!(daily.catch_up(created, at("2027-03-01T09:30Z")), late);
    assert_eq!(daily.catch_up(at("2027-03-01T09:00Z"), at("2027-03-01T09:30Z")), None);
}

#[test]
fn a_jump_of_decades_is_one_run_and_a_count() {
    let (created, now) = (at("2000-01-01T00:00Z"), at("2040-01-01T00:00:30Z"));
    let daily =
        made(&json!({ "frequency": "daily", "time": "02:30" }), created, "America/New_York");
    assert_eq!(
        daily.catch_up(created, now),
        due("2039-12-31T07:30Z", "2000-01-01T07:30Z", "2039-12-30T07:30Z", 14_609)
    );
    let minutely = made(&json!({ "frequency": "minutely" }), created, "UTC");
    assert_eq!(
        minutely.catch_up(created, now),
        due("2040-01-01T00:00Z", "2000-01-01T00:01Z", "2039-12-31T23:59Z", 14_610 * 1440 - 1)
    );
    let for_ever = minutely.catch_up(Timestamp::MIN, Timestamp::MAX).unwrap();
    assert!(for_ever.missed.unwrap().count > 4_000_000_000);
    assert_eq!(minutely.next_after(for_ever.latest), None);
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    /// Looks fall anywhere, on occurrences and just before them, and the clock also goes back.
    #[test]
    fn however_time_is_split_each_occurrence_is_accounted_for_once(
        sample in samples(),
        looks in prop::collection::vec((-0.1..1.0, 0..3i64, 0..5u8), 0..24),
    ) {
        let (recurrence, expected) = (sample.recurrence(), search(&sample));
        let mut looks = looks;
        looks.sort_by(|one: &(f64, _, _), other| one.0.total_cmp(&other.0));
        let looks = looks.into_iter().map(|(part, nudge, back)| {
            let now = sample.moment(if back == 0 { part / 2.0 } else { part });
            match expected.iter().find(|at| **at >= now) {
                Some(at) if nudge < 2 => *at - SignedDuration::from_nanos(nudge),
                _ => now,
            }
        });
        let (mut accounted_until, mut left) = (Timestamp::MIN, &expected[..]);
        for now in looks.chain([sample.horizon]) {
            let (passed, to_come) = left.split_at(left.partition_point(|at| *at <= now));
            let due = passed.split_last().map(|(latest, before)| Due {
                latest: *latest,
                missed: before.last().map(|last| Missed {
                    first: before[0],
                    last: *last,
                    count: before.len() as u64,
                }),
            });
            prop_assert_eq!(recurrence.catch_up(accounted_until, now), due);
            (accounted_until, left) = (accounted_until.max(now), to_come);
        }
        prop_assert!(left.is_empty());
    }
}
