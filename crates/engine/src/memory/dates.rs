//! Dates on the person's calendar.

use std::ops::Range;

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

pub(crate) fn local(ms: i64, zone: &TimeZone) -> DateTime {
    zone.to_datetime(Timestamp::from_millisecond(ms).unwrap_or_default())
}

/// From the start of one day, month or year to the end of another. The error is for the model.
pub(crate) fn during(
    from: Option<&str>,
    to: Option<&str>,
    zone: &TimeZone,
) -> Result<Option<Range<i64>>, String> {
    let [from, to] = [from, to].map(|text| text.map(str::trim).filter(|text| !text.is_empty()));
    let read = |text: &str| {
        period(text, zone).ok_or_else(|| {
            "Give `from` and `to` as real dates, like 2027-03-09 or 2027-03.".to_owned()
        })
    };
    let start = from.map(read).transpose()?.map_or(i64::MIN, |period| period.start);
    let end = to.map(read).transpose()?.map_or(i64::MAX, |period| period.end);
    if start >= end {
        return Err("`from` is later than `to`.".to_owned());
    }
    Ok(from.or(to).map(|_| start..end))
}

fn period(text: &str, zone: &TimeZone) -> Option<Range<i64>> {
    let (first, length) = match text.len() {
        4 => (format!("{text}-01-01"), 1.year()),
        7 => (format!("{text}-01"), 1.month()),
        _ => (text.to_owned(), 1.day()),
    };
    let first: Date = first.parse().ok()?;
    let ms = |date: Date| Some(zone.to_timestamp(date.into()).ok()?.as_millisecond());
    Some(ms(first)?..ms(first.checked_add(length).ok()?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_runs_from_midnight_to_midnight_on_the_persons_clock() {
        let zone = TimeZone::get("America/New_York").unwrap();
        let ms = |time: &str| time.parse::<Timestamp>().unwrap().as_millisecond();
        let march = ms("2027-03-01T00:00-05:00")..ms("2027-04-01T00:00-04:00");
        assert_eq!(during(Some("2027-03"), Some(" 2027-03"), &zone), Ok(Some(march.clone())));
        assert_eq!(during(None, Some("2027-03-31"), &zone), Ok(Some(i64::MIN..march.end)));
        assert_eq!(during(None, None, &zone), Ok(None));
        for (from, to) in
            [("2027-02-30", "2028"), ("March", "2028"), ("2028", "2027-12"), ("1", "9999")]
        {
            assert!(during(Some(from), Some(to), &zone).is_err(), "{from}");
        }
    }
}
