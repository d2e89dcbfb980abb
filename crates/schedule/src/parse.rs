//! Which fields make a schedule.

use anybot_protocol::Frequency::{self, *};
use anybot_protocol::{Problem, Schedule};
use serde_json::{Value, json};

use crate::fields::{Fields, missing, shown};
use crate::spelling;

/// Reads a schedule as a person or a model wrote it: an object, or a string of its JSON.
pub fn parse(value: &Value) -> Result<Schedule, Problem> {
    let unreadable = |detail| Problem::ScheduleUnreadable { detail };
    let unquoted = value.as_str().map(|text| serde_json::from_str::<Value>(spelling::trim(text)));
    let unquoted = unquoted.transpose().map_err(|error| unreadable(error.to_string()))?;
    let object = unquoted.as_ref().unwrap_or(value).as_object();
    let mut fields = Fields::new(object.ok_or_else(|| unreadable(String::new()))?)?;

    let frequency = fields.read("frequency", spelling::frequency)?;
    let frequency = frequency.ok_or_else(|| missing("frequency"))?;
    fields.retain(|name, value| uses(frequency, name) || !asks_nothing(name, value));
    if let Some(name) = fields.names().find(|name| !uses(frequency, name)) {
        return Err(Problem::ScheduleUnusedField { name: name.into(), frequency });
    }

    let date = |value: &Value| Some(spelling::date(value.as_str()?)?.to_string());
    let schedule = Schedule {
        frequency,
        interval: fields.get("interval").map(|value| interval(value, frequency)).transpose()?,
        days_of_week: fields.read("daysOfWeek", spelling::weekdays)?,
        month_day: fields.read("monthDay", |value| spelling::whole(value, 1..=31))?,
        weekday_of_month: fields.read("weekdayOfMonth", spelling::weekday_of_month)?,
        month: fields.read("month", spelling::month)?,
        time: fields.read("time", |value| {
            Some(spelling::time(value.as_str()?)?.strftime("%H:%M").to_string())
        })?,
        timezone: fields.read("timezone", |value| {
            spelling::zone(value.as_str()?)?.iana_name().map(str::to_owned)
        })?,
        date: fields.read("date", date)?,
        until: fields.read("until", date)?,
    };
    check_whole(&schedule).map(|()| schedule)
}

fn uses(frequency: Frequency, field: &str) -> bool {
    match field {
        "interval" | "until" => frequency != Once,
        "date" => frequency == Once,
        "daysOfWeek" => frequency == Weekly,
        "monthDay" | "weekdayOfMonth" => matches!(frequency, Monthly | Yearly),
        "month" => frequency == Yearly,
        "time" => !matches!(frequency, Minutely | Hourly),
        _ => true,
    }
}

/// Such a value can be dropped where its field does not apply, with no wish lost.
fn asks_nothing(field: &str, value: &Value) -> bool {
    match field {
        "interval" => spelling::whole(value, 1..=1).is_some(),
        "daysOfWeek" => *value == json!([]),
        "weekdayOfMonth" => *value == json!({}),
        _ => false,
    }
}

fn interval(value: &Value, frequency: Frequency) -> Result<u32, Problem> {
    let max = match frequency {
        Once => 1,
        Minutely => 100_000,
        Hourly => 10_000,
        Daily => 3_660,
        Weekly => 520,
        Monthly => 120,
        Yearly => 100,
    };
    spelling::whole(value, 1..=max).ok_or_else(|| Problem::ScheduleBadInterval {
        value: shown(value),
        frequency,
        max,
    })
}

fn check_whole(schedule: &Schedule) -> Result<(), Problem> {
    if schedule.month_day.is_some() && schedule.weekday_of_month.is_some() {
        let (name, other) = ("monthDay".into(), "weekdayOfMonth".into());
        return Err(Problem::ScheduleConflict { name, other });
    }
    let has_day = schedule.month_day.is_some() || schedule.weekday_of_month.is_some();
    // With neither month nor day, a yearly schedule is an anniversary. Half a date is a slip.
    match schedule.frequency {
        Once if schedule.date.is_none() => Err(missing("date")),
        Yearly if has_day && schedule.month.is_none() => Err(missing("month")),
        Yearly if !has_day && schedule.month.is_some() => Err(missing("monthDay")),
        frequency if uses(frequency, "time") && schedule.time.is_none() => Err(missing("time")),
        _ => Ok(()),
    }
}
