//! Times, as people and scripts write and read them.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde_json::json;

use super::Result;
use crate::failure::Failure;

pub fn local(zone: &TimeZone, ms: i64) -> String {
    let time = zone.to_datetime(Timestamp::from_millisecond(ms).unwrap_or_default());
    time.strftime("%Y-%m-%d %H:%M:%S").to_string()
}

/// RFC 3339, in whole seconds.
pub fn utc(ms: i64) -> String {
    format!("{:.0}", Timestamp::from_millisecond(ms).unwrap_or_default())
}

/// RFC 3339. Without an offset, it is on the wall clock of `zone`.
pub fn read(text: &str, zone: &TimeZone) -> Result<i64> {
    let on_the_wall = |_| zone.to_timestamp(text.trim().parse::<DateTime>()?);
    let time = text.trim().parse::<Timestamp>().or_else(on_the_wall);
    let time = time.map_err(|_| Failure::Usage("cli-wrong-time", json!({ "value": text })))?;
    Ok(time.as_millisecond())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_without_an_offset_is_the_persons() {
        let zone = TimeZone::get("Asia/Taipei").unwrap();
        for text in ["2027-03-12T00:00:00+08:00", "2027-03-11T16:00:00.5Z", " 2027-03-12"] {
            assert_eq!(utc(read(text, &zone).unwrap()), "2027-03-11T16:00:00Z");
        }
        assert!(read("2027-02-30", &zone).is_err() && read("tomorrow", &zone).is_err());
    }
}
