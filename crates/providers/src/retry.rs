//! How long to wait before sending a request again.

use std::time::Duration;

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use reqwest::header::HeaderMap;
use serde_json::Value;

use crate::codec::Json;

pub const RETRIES: u32 = 3;
const LONGEST_DELAY: Duration = Duration::from_secs(30);

/// The wait before retry number `attempt`, counted from 1; `None` once the retries are used up.
/// `after` is the server's own delay.
pub fn retry_delay(attempt: u32, after: Option<Duration>) -> Option<Duration> {
    (1..=RETRIES)
        .contains(&attempt)
        .then(|| after.unwrap_or(Duration::from_secs(1 << (attempt - 1))).min(LONGEST_DELAY))
}

/// The delay that a response asks for, in its headers or in Google's `RetryInfo`.
pub(crate) fn server_delay(headers: &HeaderMap, error: &Value, now: Timestamp) -> Option<Duration> {
    let header = |name| headers.get(name)?.to_str().ok();
    let seconds = |text: &str| Duration::try_from_secs_f64(text.trim().parse().ok()?).ok();
    let until = |text: &str| {
        let date = DateTimeParser::new().parse_timestamp(text).ok()?;
        Some(Duration::try_from(now.duration_until(date)).unwrap_or_default())
    };
    header("retry-after-ms")
        .and_then(|millis| Some(seconds(millis)? / 1000))
        .or_else(|| header("retry-after").and_then(|text| seconds(text).or_else(|| until(text))))
        .or_else(|| {
            let mut details = error["details"].items().iter();
            details.find_map(|detail| seconds(detail["retryDelay"].text().strip_suffix('s')?))
        })
}
