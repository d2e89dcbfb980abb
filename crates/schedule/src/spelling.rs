//! The usual ways to write each value of a schedule. What could mean two things is not read.

use std::ops::RangeInclusive;

use anybot_protocol::{Frequency, Weekday, WeekdayOfMonth};
use jiff::civil::{Date, Time};
use jiff::tz::TimeZone;
use serde_json::Value;

/// In the order of their discriminants.
pub(crate) const WEEK: [Weekday; 7] = {
    use Weekday::*;
    [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
};
const DAY_NAMES: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const CHINESE_DAY_NAMES: [&str; 7] = ["一", "二", "三", "四", "五", "六", "日"];
const MONTH_NAMES: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEK_NAMES: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
/// Files among a system's zones that are not places.
const NOT_ZONES: [&str; 3] = ["factory", "localtime", "posixrules"];

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}')
}

/// Trimmed and in lower case, with full-width forms as ASCII.
pub(crate) fn plain(text: &str) -> String {
    let narrow = |letter| match letter {
        '！'..='～' => char::from((u32::from(letter) - 0xfee0) as u8),
        _ => letter,
    };
    trim(text).chars().map(|letter| narrow(letter).to_ascii_lowercase()).collect()
}

fn word(value: &Value) -> Option<String> {
    value.as_str().map(plain)
}

/// Models often send an object or a list as a string of JSON.
fn unquoted(value: &Value) -> Option<Value> {
    serde_json::from_str(trim(value.as_str()?)).ok()
}

fn digits<T: std::str::FromStr>(text: &str, length: RangeInclusive<usize>) -> Option<T> {
    let text = trim(text);
    let fits = length.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().ok().filter(|_| fits)
}

/// The place of the name that `text` is, or shortens to no fewer than `shortest` letters.
fn shortened(text: &str, names: &[&str], shortest: usize) -> Option<usize> {
    let text = text.trim_end_matches('.');
    names.iter().position(|name| text.len() >= shortest && name.starts_with(text))
}

pub(crate) fn whole<T: TryFrom<i64> + PartialOrd>(
    value: &Value,
    range: RangeInclusive<T>,
) -> Option<T> {
    let number = match value.as_f64() {
        Some(number) => (number.fract() == 0.0).then_some(number as i64)?,
        None => word(value)?.parse().ok()?,
    };
    T::try_from(number).ok().filter(|number| range.contains(number))
}

pub(crate) fn frequency(value: &Value) -> Option<Frequency> {
    serde_json::from_value(word(value)?.into()).ok()
}

fn weekday(text: &str) -> Option<Weekday> {
    let text = plain(text);
    let place = match ["星期", "禮拜", "週", "周"].iter().find_map(|week| text.strip_prefix(week))
    {
        Some("天") => 6,
        Some(day) => CHINESE_DAY_NAMES.iter().position(|name| *name == day)?,
        None => shortened(&text, &DAY_NAMES, 2)?,
    };
    Some(WEEK[place])
}

pub(crate) fn weekdays(value: &Value) -> Option<Vec<Weekday>> {
    let unquoted = unquoted(value);
    let value = unquoted.as_ref().unwrap_or(value);
    let mut days = Vec::new();
    for entry in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
        let entry = word(entry)?;
        let names = entry.split(|letter: char| letter.is_whitespace() || ",、".contains(letter));
        for name in names.filter(|name| !name.is_empty()) {
            days.push(weekday(name)?);
        }
    }
    days.sort();
    days.dedup();
    (!days.is_empty()).then_some(days)
}

fn week(value: &Value) -> Option<i8> {
    whole(value, 1..=5).or_else(|| whole(value, -1..=-1)).or_else(|| match word(value)?.as_str() {
        "last" => Some(-1),
        name => WEEK_NAMES.iter().position(|known| *known == name).map(|place| place as i8 + 1),
    })
}

pub(crate) fn weekday_of_month(value: &Value) -> Option<WeekdayOfMonth> {
    let unquoted = unquoted(value);
    let parts = unquoted.as_ref().unwrap_or(value).as_object().filter(|parts| parts.len() == 2)?;
    let part = |name| parts.iter().find_map(|(key, value)| (plain(key) == name).then_some(value));
    Some(WeekdayOfMonth { week: week(part("week")?)?, day: weekday(part("day")?.as_str()?)? })
}

pub(crate) fn month(value: &Value) -> Option<i8> {
    whole(value, 1..=12)
        .or_else(|| shortened(&word(value)?, &MONTH_NAMES, 3).map(|place| place as i8 + 1))
}

pub(crate) fn time(text: &str) -> Option<Time> {
    let text = plain(text);
    let half_day = [("am", 0), ("a.m.", 0), ("pm", 12), ("p.m.", 12)]
        .into_iter()
        .find_map(|(mark, hours)| Some((text.strip_suffix(mark)?, hours)));
    let clock = half_day.map_or(text.as_str(), |(clock, _)| clock);
    let (hour, minute) = match Vec::from_iter(clock.split(':').map(trim))[..] {
        [hour] if half_day.is_some() => (hour, "00"),
        [hour, minute] | [hour, minute, "00"] => (hour, minute),
        _ => return None,
    };
    let hour = match (digits::<i8>(hour, 1..=2)?, half_day) {
        (hour, None) => hour,
        (hour @ 1..=12, Some((_, hours))) => hour % 12 + hours,
        _ => return None,
    };
    Time::new(hour, digits(minute, 2..=2)?, 0, 0).ok()
}

pub(crate) fn date(text: &str) -> Option<Date> {
    let text = plain(text);
    let [year, month, day] = Vec::from_iter(text.split(['-', '/']))[..] else { return None };
    Date::new(digits(year, 4..=4)?, digits(month, 1..=2)?, digits(day, 1..=2)?).ok()
}

pub(crate) fn zone(text: &str) -> Option<TimeZone> {
    let name = plain(text).replace(' ', "_");
    let zone = TimeZone::get(&name).ok()?;
    (zone.iana_name().is_some() && !NOT_ZONES.contains(&name.as_str())).then_some(zone)
}
