use anybot_protocol::{Language, Phrase, Problem, Schedule};
use anybot_schedule::{Recurrence, parse};
use anybot_words::Words;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::samples::samples;

/// A good schedule that can have `field`, with `value` there.
fn with(field: &str, value: Value) -> Value {
    let mut schedule = match field {
        "daysOfWeek" => json!({ "frequency": "weekly" }),
        "monthDay" | "weekdayOfMonth" => json!({ "frequency": "monthly" }),
        "month" => json!({ "frequency": "yearly", "monthDay": 1 }),
        "date" => json!({ "frequency": "once" }),
        _ => json!({ "frequency": "daily" }),
    };
    schedule["time"] = json!("09:00");
    schedule[field] = value;
    schedule
}

fn each(values: Value) -> Vec<Value> {
    serde_json::from_value(values).unwrap()
}

fn in_chinese(problem: &Problem) -> String {
    let catalogue = |_| include_str!("../../../../locales/zh-TW/problems.ftl");
    let key = format!("problem-{}", json!(problem)["code"].as_str().unwrap());
    let phrase = Phrase { key, args: serde_json::from_value(json!(problem)).unwrap() };
    anybot_words::word(&anybot_words::load(Some(Language::TraditionalChinese), catalogue), &phrase)
}

#[track_caller]
fn assert_refused(schedule: &Value, code: &str, field: &str) {
    let problem = parse(schedule).expect_err(&schedule.to_string());
    assert_eq!(json!(problem)["code"], format!("schedule-{code}"), "{schedule}");
    let (english, chinese) = (Words::english().problem(&problem), in_chinese(&problem));
    assert!(english.contains(&format!("“{field}”")), "{english}");
    assert!(chinese.contains(&format!("「{field}」")), "{chinese}");
    assert!(![english, chinese].concat().contains(['$', '\n', '\u{1b}']), "{problem:?}");
}

#[test]
fn the_tidy_form_is_kept_letter_for_letter() {
    let text = r#"{"frequency":"monthly","interval":1,"weekdayOfMonth":{"week":-1,"day":"FR"},"time":"17:30","timezone":"Asia/Taipei"}"#;
    let schedule = parse(&json!(text)).unwrap();
    assert_eq!(serde_json::to_string(&schedule).unwrap(), text);
}

#[test]
fn usual_spellings_are_tidied() {
    let last_friday = json!({ "week": -1, "day": "FR" });
    for (field, tidy, spellings) in [
        ("frequency", json!("daily"), json!(["Daily", " DAILY ", "ｄａｉｌｙ"])),
        ("interval", json!(2), json!([2, 2.0, "2", " ２ "])),
        ("time", json!("09:00"), json!(["9:00", "09:00:00", "０９：００", " 9 : 00", "9am"])),
        ("time", json!("00:30"), json!(["0:30", "12:30 AM"])),
        ("time", json!("12:30"), json!(["12:30", "12:30pm"])),
        ("time", json!("21:30"), json!(["9:30 p.m.", "\u{feff}21:30\u{3000}"])),
        ("daysOfWeek", json!(["MO"]), json!(["mo", "Monday", ["MON"], ["mon.", "MO"], "週一"])),
        (
            "daysOfWeek",
            json!(["TU", "TH", "SU"]),
            json!([
                "su,tu, th,",
                "Tues Thurs Sun",
                "[\"SU\",\"TU\",\"TH\"]",
                "星期二、周四，禮拜天"
            ]),
        ),
        ("monthDay", json!(5), json!(["05", 5])),
        ("month", json!(9), json!(["9", "Sep", "sept", "SEPTEMBER"])),
        (
            "weekdayOfMonth",
            last_friday.clone(),
            json!([{ "Day": "friday", "WEEK": "-1" }, { "week": "last", "day": "fri" }, last_friday.to_string()]),
        ),
        (
            "weekdayOfMonth",
            json!({ "week": 2, "day": "SU" }),
            json!([{ "week": "Second", "day": "su" }]),
        ),
        ("timezone", json!("America/New_York"), json!(["AMERICA/NEW_YORK", " america/new york "])),
        ("timezone", json!("UTC"), json!(["utc"])),
        ("date", json!("2028-02-29"), json!(["2028-2-29", "2028/02/29", "２０２８－０２－２９"])),
    ] {
        for spelling in each(spellings) {
            let schedule = parse(&with(field, spelling.clone())).map(|schedule| json!(schedule));
            assert_eq!(schedule, Ok(with(field, tidy.clone())), "{spelling}");
        }
    }
}

#[test]
fn keys_blanks_and_wrapping_are_forgiven() {
    let tidy =
        json!({ "frequency": "weekly", "daysOfWeek": ["MO"], "time": "09:00", "timezone": "UTC" });
    for written in [
        json!({ "Frequency": "weekly", "days_of_week": "mo", " time ": "9:00", "time_zone": "UTC" }),
        json!({
            "frequency": "weekly", "interval": null, "daysOfWeek": ["MO"], "monthDay": null,
            "weekdayOfMonth": {}, "time": "09:00", "timeZone": "UTC", "date": "", "until": " ",
        }),
        json!(format!("\u{feff} {tidy}\n")),
    ] {
        assert_eq!(json!(parse(&written).unwrap()), tidy);
    }
    let once = json!({ "frequency": "once", "interval": 1, "daysOfWeek": [], "date": "2027-01-01", "time": "9:00" });
    assert_eq!(json!(parse(&once).unwrap()), with("date", json!("2027-01-01")));
}

#[test]
fn a_wrong_value_is_refused_with_its_field_named() {
    for (field, values) in [
        ("frequency", json!(["fortnightly", 1, ["daily"]])),
        (
            "time",
            json!([
                "24:00",
                "9:60",
                "9",
                "9:5",
                "-1:00",
                "09:00:30",
                "13:00 pm",
                "0am",
                "09:00Z",
                900,
                ["09:00"]
            ]),
        ),
        ("daysOfWeek", json!([[], ",", "t", "s", ["MO", "XX"], [1], "mo-fr", "mondays", "週八"])),
        ("monthDay", json!([0, 32, -1, 1.5, 257, "last", true])),
        ("month", json!([0, 13, "ju"])),
        (
            "weekdayOfMonth",
            json!([
                {}, "FR", { "week": 1 }, { "week": 0, "day": "FR" }, { "week": 6, "day": "FR" },
                { "week": -2, "day": "FR" }, { "week": 1, "day": "F" }, { "week": 1, "day": "FR", "month": 2 },
            ]),
        ),
        (
            "timezone",
            json!([
                "Mars/Olympus",
                "Taipei",
                "+08:00",
                "UTC+8",
                "localtime",
                "Etc/Unknown",
                "zone.tab",
                8
            ]),
        ),
        ("date", json!(["2027-02-29", "2027-13-01", "03/04/2027", "27-03-04", "2027-03-04T09:00"])),
        ("until", json!(["2027-04-31", "tomorrow", 20270101])),
    ] {
        for value in each(values) {
            assert_refused(&with(field, value), "invalid", field);
        }
    }
    for value in each(json!([0, -1, 1.5, 3661, 1e300, u64::MAX, "two", [2]])) {
        assert_refused(&with("interval", value), "bad-interval", "interval");
    }
}

#[test]
fn fields_that_do_not_make_a_schedule_are_refused_by_name() {
    let rows = r#"
        missing frequency {"time": "9:00"}
        missing time {"frequency": "daily"}
        missing time {"frequency": "once", "date": "2027-01-01", "time": ""}
        missing date {"frequency": "once", "time": "9:00"}
        missing month {"frequency": "yearly", "monthDay": 1, "time": "9:00"}
        missing monthDay {"frequency": "yearly", "month": 1, "time": "9:00"}
        unknown-field days {"frequency": "weekly", "days": ["MO"], "time": "9:00"}
        unknown-field �[2J {"\u001b[2J": 1}
        unused-field daysOfWeek {"frequency": "daily", "daysOfWeek": ["MO"], "time": "9:00"}
        unused-field monthDay {"frequency": "weekly", "monthDay": 1, "time": "9:00"}
        unused-field weekdayOfMonth {"frequency": "daily", "weekdayOfMonth": {"week": 1, "day": "MO"}}
        unused-field month {"frequency": "monthly", "month": 1, "time": "9:00"}
        unused-field time {"frequency": "hourly", "time": "9:00"}
        unused-field date {"frequency": "daily", "date": "2027-01-01", "time": "9:00"}
        unused-field until {"frequency": "once", "until": "2027-01-01"}
        unused-field interval {"frequency": "once", "interval": 2}
        conflict weekdayOfMonth {"frequency": "monthly", "monthDay": 1, "weekdayOfMonth": {"week": 1, "day": "MO"}}
        conflict month_day {"frequency": "monthly", "monthDay": 1, "month_day": 2, "time": "9:00"}
    "#;
    for row in rows.trim().lines() {
        let parts = Vec::from_iter(row.trim().splitn(3, ' '));
        assert_refused(&json!(parts[2]), parts[0], parts[1]);
    }
}

#[test]
fn a_refusal_says_what_would_do_and_stays_short() {
    let refusal = |schedule| Words::english().problem(&parse(&schedule).unwrap_err());
    assert_eq!(
        refusal(with("time", json!("25:00"))),
        "The schedule’s “time” cannot be \"25:00\". It takes one time of day as HH:MM, from 00:00 to 23:59."
    );
    assert_eq!(
        refusal(json!({ "frequency": "weekly", "interval": 0 })),
        "The schedule’s “interval” cannot be 0. With the frequency “weekly” it takes a whole number from 1 to 520."
    );
    let example =
        r#"A schedule is a JSON object, such as {"frequency": "daily", "time": "09:00"}."#;
    assert_eq!(refusal(json!([])), example);
    assert!(refusal(json!("every day")).starts_with(&format!("{example}\n  expected")));
    assert!(refusal(with("timezone", json!("龜".repeat(10_000)))).len() < 400);
}

fn anything() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        (-2..40i64).prop_map(Value::from),
        "\\PC{0,8}".prop_map(Value::from),
        "[0-3０９]{0,4}[-:：/ ][0-3]{0,2}([-:][0-3]{1,2})?(pm)?".prop_map(Value::from),
        select(each(json!([null, true, "mo", "週", "last", "yearly", "hourly", "utc", "[", "{}"]))),
    ];
    leaf.prop_recursive(2, 6, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            (inner.clone(), inner).prop_map(|(week, day)| json!({ "week": week, "day": day })),
        ]
    })
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn anything_is_refused_or_tidied_into_what_reads_back_the_same(
        sample in samples(),
        damage in prop::collection::vec((any::<prop::sample::Index>(), anything()), 0..3),
    ) {
        let mut written = sample.json();
        for (place, value) in &damage {
            prop_assert!(parse(value).is_err());
            let fields = written.as_object_mut().unwrap();
            let place = place.index(fields.len());
            *fields.values_mut().nth(place).unwrap() = value.clone();
        }
        match parse(&written) {
            Err(problem) => prop_assert!(!damage.is_empty(), "{problem:?}"),
            Ok(schedule) => {
                let stored = serde_json::to_string(&schedule).unwrap();
                prop_assert_eq!(&serde_json::from_str::<Schedule>(&stored).unwrap(), &schedule);
                prop_assert_eq!(&parse(&json!(stored)).unwrap(), &schedule);
                let recurrence = Recurrence::new(&schedule, sample.created, &TimeZone::UTC).unwrap();
                let settled = recurrence.schedule();
                prop_assert_eq!(&parse(&json!(settled)).unwrap(), settled);
                let first = recurrence.next_after(Timestamp::MIN);
                prop_assert!(first.is_none_or(|first| first >= sample.created));
            }
        }
    }
}
