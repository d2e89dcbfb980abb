use anybot_protocol::{Problem, Schedule};
use anybot_schedule::{Recurrence, parse};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use crate::{at, made};

/// `expected` is the first runs, with "end" after them if there are no more.
#[track_caller]
fn assert_runs(schedule: Value, zone: &str, created: &str, expected: &str) {
    let expected =
        Vec::from_iter(expected.split_whitespace().map(|run| (run != "end").then(|| at(run))));
    let recurrence = made(&schedule, at(created), zone);
    let mut runs = recurrence.occurrences_after(Timestamp::MIN);
    assert_eq!(Vec::from_iter(expected.iter().map(|_| runs.next())), expected);
}

fn daily(time: &str) -> Value {
    json!({ "frequency": "daily", "time": time })
}

#[test]
fn nine_in_new_york_stays_nine_when_the_clocks_change() {
    let runs = "2027-03-13T14:00Z 2027-03-14T13:00Z 2027-03-15T13:00Z";
    assert_runs(daily("09:00"), "America/New_York", "2027-03-12T12:00-05", runs);
}

#[test]
fn a_skipped_time_runs_when_the_gap_ends() {
    let runs = "2027-03-14T03:00-04 2027-03-15T02:30-04";
    assert_runs(daily("02:30"), "America/New_York", "2027-03-13T12:00Z", runs);
    let runs = "2027-10-03T02:30+11 2027-10-04T02:15+11";
    assert_runs(daily("02:15"), "Australia/Lord_Howe", "2027-10-02T00:00Z", runs);
    let runs = "2024-09-08T01:00-03 2024-09-09T00:30-03";
    assert_runs(daily("00:30"), "America/Santiago", "2024-09-07T12:00Z", runs);
}

#[test]
fn a_repeated_time_runs_the_first_time_only() {
    let runs = "2027-11-07T01:30-04 2027-11-08T01:30-05";
    assert_runs(daily("01:30"), "America/New_York", "2027-11-06T12:00Z", runs);
    assert_runs(daily("01:30"), "America/New_York", "2027-11-07T01:10-05", "2027-11-08T01:30-05");
}

#[test]
fn a_skipped_day_runs_when_the_next_begins_but_not_twice_at_once() {
    let runs = "2011-12-31T00:00+14 2011-12-31T09:00+14";
    assert_runs(daily("09:00"), "Pacific/Apia", "2011-12-29T12:00-10", runs);
    let runs = "2011-12-31T00:00+14 2012-01-01T00:00+14";
    assert_runs(daily("00:00"), "Pacific/Apia", "2011-12-29T12:00-10", runs);
}

#[test]
fn a_short_month_uses_its_last_day() {
    let monthly = json!({ "frequency": "monthly", "monthDay": 31, "time": "09:00" });
    let runs = "2028-01-31T09:00Z 2028-02-29T09:00Z 2028-03-31T09:00Z 2028-04-30T09:00Z";
    assert_runs(monthly, "UTC", "2028-01-01T00:00Z", runs);
    let yearly = json!({ "frequency": "yearly", "interval": 2, "time": "09:00" });
    assert_runs(yearly, "UTC", "2028-02-29T12:00Z", "2030-02-28T09:00Z 2032-02-29T09:00Z");
}

#[test]
fn a_month_without_a_fifth_weekday_is_left_out() {
    let day = json!({ "week": 5, "day": "FR" });
    let monthly = json!({ "frequency": "monthly", "weekdayOfMonth": day, "time": "09:00" });
    let runs = "2027-01-29T09:00Z 2027-04-30T09:00Z 2027-07-30T09:00Z";
    assert_runs(monthly, "UTC", "2027-01-01T00:00Z", runs);
}

#[test]
fn weeks_count_from_the_monday_before_creation_in_the_schedules_zone() {
    let schedule = |zone| json!({ "frequency": "weekly", "interval": 2, "daysOfWeek": ["TU"], "time": "09:00", "timezone": zone });
    // Sunday in London, and already Monday in Taipei.
    let created = "2027-01-03T20:00Z";
    assert_runs(schedule("Europe/London"), "UTC", created, "2027-01-12T09:00Z 2027-01-26T09:00Z");
    assert_runs(schedule("Asia/Taipei"), "UTC", created, "2027-01-05T01:00Z 2027-01-19T01:00Z");
}

#[test]
fn hours_count_from_creation_whatever_the_wall_clock_does_until_the_last_day_ends() {
    let hourly = json!({ "frequency": "hourly", "interval": 12, "until": "2027-03-14" });
    let runs = "2027-03-13T23:00:07-05 2027-03-14T12:00:07-04 end";
    assert_runs(hourly, "America/New_York", "2027-03-13T11:00:07.9-05", runs);
    let minutely = json!({ "frequency": "minutely", "until": "2027-03-14" });
    assert_runs(minutely, "UTC", "2027-03-14T23:58Z", "2027-03-14T23:59Z end");
}

#[test]
fn a_schedule_with_no_run_left_is_refused_with_the_field_to_blame() {
    let now = at("2027-03-12T12:00Z");
    let fifth = json!({ "week": 5, "day": "MO" });
    for (name, schedule) in [
        ("date", json!({ "frequency": "once", "date": "2027-03-12", "time": "11:59" })),
        ("until", json!({ "frequency": "daily", "time": "09:00", "until": "2027-03-12" })),
        ("until", json!({ "frequency": "hourly", "until": "2020-01-01" })),
        // No odd year has 29 days in February.
        (
            "weekdayOfMonth",
            json!({ "frequency": "yearly", "interval": 2, "month": 2, "weekdayOfMonth": fifth, "time": "09:00" }),
        ),
    ] {
        let refusal = Problem::ScheduleNeverRuns { name: name.into() };
        assert_eq!(made(&schedule, now, "UTC").require_next_after(now), Err(refusal));
    }
    let once = json!({ "frequency": "once", "date": "2027-03-12", "time": "12:01" });
    assert_eq!(made(&once, now, "UTC").require_next_after(now), Ok(at("2027-03-12T12:01Z")));
}

#[test]
fn the_ends_of_time_give_an_answer() {
    for frequency in ["minutely", "hourly", "daily", "weekly", "monthly", "yearly"] {
        let time = (!["minutely", "hourly"].contains(&frequency)).then_some("23:59");
        let schedule = json!({ "frequency": frequency, "time": time, "until": "9999-12-31" });
        for zone in ["Pacific/Kiritimati", "America/Santiago"] {
            assert_eq!(made(&schedule, Timestamp::MAX, zone).next_after(Timestamp::MIN), None);
            let oldest = made(&schedule, Timestamp::MIN, zone);
            assert_eq!(oldest.next_after(Timestamp::MAX), None);
            assert!(oldest.next_after(at("9000-01-01T00:00Z")).unwrap() < at("9001-01-03T00:00Z"));
        }
    }
}

#[test]
fn a_day_taken_from_the_creation_date_survives_a_move_to_another_zone() {
    let created = at("2027-01-04T08:00+08");
    let in_taipei =
        made(&json!({ "frequency": "weekly", "time": "09:00" }), created, "Asia/Taipei");
    let moved = made(&json!(in_taipei.schedule()), created, "America/New_York");
    assert_eq!(moved.next_after(created), Some(at("2027-01-04T09:00-05")));
}

#[test]
fn a_stored_schedule_that_is_wrong_is_refused() {
    let good = parse(&daily("09:00")).unwrap();
    let new = |schedule| Recurrence::new(&schedule, Timestamp::UNIX_EPOCH, &TimeZone::UTC);
    let no_interval = new(Schedule { interval: Some(0), ..good.clone() });
    assert!(matches!(no_interval, Err(Problem::ScheduleBadInterval { .. })));
    let no_zone = new(Schedule { timezone: Some("Asia/Atlantis".into()), ..good });
    assert!(matches!(no_zone, Err(Problem::ScheduleInvalid { name, .. }) if name == "timezone"));
}
