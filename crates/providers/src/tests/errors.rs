//! Failures and their remedies, and the timing of retries.

use std::time::Duration;

use reqwest::header::HeaderMap;

use super::*;
use crate::failure::refusal;
use crate::retry::server_delay;

/// Each row is a status, a body and, after the arrow, the problem's code and the remedy.
#[track_caller]
fn check(rows: &str) {
    for row in rows.trim().lines() {
        let (response, expected) = row.trim().rsplit_once(" => ").unwrap();
        let failure = refused(response[..3].parse().unwrap(), &[], &response[3..]);
        let remedy = match failure.remedy {
            Remedy::Retry { after: None } => "Retry".into(),
            Remedy::Retry { after: Some(after) } => format!("Retry {after:?}"),
            Remedy::Shorten { limit: None } => "Shorten".into(),
            Remedy::Shorten { limit: Some(limit) } => format!("Shorten {limit}"),
            remedy => format!("{remedy:?}"),
        };
        let code = &json!(failure.problem)["code"];
        assert_eq!(format!("{} {remedy}", code.as_str().unwrap()), expected, "{response}");
    }
}

fn headers(pairs: &[(&'static str, &str)]) -> HeaderMap {
    pairs.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect()
}

fn refused(status: u16, pairs: &[(&'static str, &str)], body: &str) -> Failure {
    let status = StatusCode::from_u16(status).unwrap();
    refusal(&endpoint(Compatible), status, &headers(pairs), body.as_bytes())
}

fn detail(status: u16, body: &str) -> String {
    json!(refused(status, &[], body).problem)["detail"].as_str().unwrap().to_owned()
}

#[test]
fn a_status_decides_where_the_body_says_nothing() {
    check(
        r#"
        301 => not-found None
        400 {"error":{"message":"Unknown parameter"}} => rejected None
        401 => wrong-key None
        403 <html>Blocked</html> => forbidden None
        404 {"error":"model 'x' not found"} => not-found None
        408 => server-error Retry
        409 => server-error Retry
        422 {"detail":[{"msg":"Field required"}]} => rejected None
        429 {"error":{"code":"rate_limit_exceeded","message":"Limit 30000, Used 29000"}} => rate-limited Retry
        500 null => server-error Retry
        502 <html><title>502 Bad Gateway</title></html> => server-error Retry
        503 => overloaded Retry
        529 {"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}} => overloaded Retry
        "#,
    );
}

#[test]
fn a_wrong_key_may_be_a_400() {
    check(
        r#"
        400 [{"error":{"code":400,"message":"API key not valid.","status":"INVALID_ARGUMENT"}}] => wrong-key None
        400 {"code":"Client specified an invalid argument","error":"Incorrect API key provided: xa***."} => wrong-key None
        "#,
    );
}

#[test]
fn every_vendors_overflow_asks_for_less() {
    check(
        r#"
        400 {"error":{"code":"context_length_exceeded","message":"Too much"}} => chat-too-long Shorten
        400 {"error":{"message":"prompt is too long: 210000 tokens > 200000 maximum"}} => chat-too-long Shorten 200000
        400 {"error":{"message":"input length and `max_tokens` exceed context limit: 190000 + 21333 > 200000"}} => chat-too-long Shorten 200000
        413 {"error":{"type":"request_too_large","message":"Too many bytes"}} => chat-too-long Shorten
        400 {"error":{"message":"The input token count (1200000) exceeds the maximum number of tokens allowed (1048576)."}} => chat-too-long Shorten 1048576
        400 {"code":"x","error":"This model's maximum prompt length is 131072 but the request contains 140000 tokens."} => chat-too-long Shorten 131072
        400 {"error":{"code":400,"message":"Provider returned error","metadata":{"error_type":"context_length_exceeded"}}} => chat-too-long Shorten
        400 {"object":"error","message":"This model's maximum context length is 32,768 tokens."} => chat-too-long Shorten 32768
        400 {"error":"the prompt is longer than the context length"} => chat-too-long Shorten
        400 {"error":"Tokens to keep is greater than the context length (n_keep: 5000 >= n_ctx: 4096)"} => chat-too-long Shorten 4096
        400 {"error":"the input length exceeds the context length"} => chat-too-long Shorten
        400 {"error":"request (5000 tokens) exceeds the available context size (4096 tokens)"} => chat-too-long Shorten 4096
        400 {"error":"Context size has been exceeded."} => chat-too-long Shorten
        "#,
    );
}

#[tokio::test]
async fn local_overflow_may_look_like_a_500_a_200_or_an_empty_reply() {
    let body = r#"{"error":{"code":500,"type":"exceed_context_size_error","message":"No room","n_ctx":4096}}"#;
    for status in [500, 200] {
        let (_, remedy) = hear(Compatible, status, body).await.failure();
        assert_eq!(remedy, Remedy::Shorten { limit: Some(4096) });
    }
    let heard = Heard::from(play(Compatible, stream::iter([head(200)]))).await;
    assert_eq!(
        heard.ending(),
        &Ending { calls: vec![], truncated: false, usage: None, native: None }
    );
}

#[test]
fn a_429_may_mean_no_money() {
    check(
        r#"
        429 {"error":{"type":"insufficient_quota","message":"You exceeded your current quota"}} => out-of-credit None
        429 {"error":{"code":"credit_balance_exhausted"}} => out-of-credit None
        429 {"error":{"code":"project_spend_limit_exceeded"}} => out-of-credit None
        429 {"error":{"code":"organization_usage_limit_exceeded"}} => out-of-credit None
        429 {"error":{"type":"rate_limit_error","details":{"error_code":"enforced_spend_limit_reached"}}} => out-of-credit None
        400 {"error":{"message":"Your credit balance is too low to access the API."}} => out-of-credit None
        400 {"error":{"message":"You have reached your specified API usage limits."}} => out-of-credit None
        429 {"error":{"message":"Your prepayment credits are depleted."}} => out-of-credit None
        429 {"code":"x","error":"Your team has either used all available credits or reached its monthly spending limit."} => out-of-credit None
        429 {"error":{"code":429,"message":"Rate limit exceeded: free-models-per-day"}} => out-of-credit None
        403 {"error":{"code":403,"message":"Key limit exceeded"}} => out-of-credit None
        402 {"error":{"code":402,"message":"Add credits"}} => out-of-credit None
        402 {"error":{"code":402,"metadata":{"limit_source":"openrouter_in_flight_budget"}}} => rate-limited Retry
        "#,
    );
}

#[test]
fn geminis_daily_quota_is_not_retried_although_it_names_a_delay() {
    check(
        r#"
        429 {"error":{"message":"You exceeded your current quota","details":[{"violations":[{"quotaId":"RequestsPerDayPerProject"}]},{"retryDelay":"36s"}]}} => out-of-credit None
        429 {"error":{"message":"You exceeded your current quota, limit: 0","details":[{"retryDelay":"36s"}]}} => out-of-credit None
        429 {"error":{"message":"You exceeded your current quota, limit: 10","details":[{"violations":[{"quotaId":"RequestsPerMinute"}]},{"retryDelay":"36s"}]}} => rate-limited Retry 36s
        "#,
    );
}

#[test]
fn refused_reasoning_or_pictures_are_to_be_left_out() {
    check(
        r#"
        400 {"error":{"code":"invalid_encrypted_content","message":"Could not be verified"}} => rejected DropReasoning
        400 {"error":{"message":"messages.1.content.0: Invalid `signature` in `thinking` block"}} => rejected DropReasoning
        400 {"error":{"message":"The block is bound to a different conversation"}} => rejected DropReasoning
        400 {"error":{"message":"Function call is missing a thought_signature"}} => rejected DropReasoning
        400 {"error":{"message":"The `reasoning_content` must be passed back to the API."}} => rejected DropReasoning
        404 {"error":{"code":404,"message":"No endpoints found that support image input"}} => rejected DropPictures
        500 {"error":{"message":"image input is not supported - hint: provide the mmproj"}} => rejected DropPictures
        400 {"error":{"message":"unknown variant `image_url`, expected `text`"}} => rejected DropPictures
        "#,
    );
}

#[test]
fn the_detail_is_the_providers_own_words_short_and_without_the_key() {
    assert_eq!(detail(401, &format!(r#"{{"error":"Bad key\n{KEY}"}}"#)), "Bad key [key]");
    assert_eq!(
        detail(400, r#"{"error":{"message":"Failed","metadata":{"raw":"Why"}}}"#),
        "Failed: Why"
    );
    assert_eq!(detail(400, r#"{"error":"{\"error\":{\"message\":\"Inner\"}}"}"#), "Inner");
    assert_eq!(detail(502, "<title>502 Bad Gateway</title><p>nginx"), "HTTP 502 Bad Gateway");
    let long = json!({ "error": format!("{}{KEY}", "龜".repeat(497)) }).to_string();
    assert_eq!(detail(400, &long), format!("{}[ke…", "龜".repeat(497)));
}

#[test]
fn the_retry_delay_may_be_milliseconds_a_decimal_or_a_date() {
    let now = "2026-12-30T03:00:00Z".parse().unwrap();
    let millis = |pairs: &[_]| Some(server_delay(&headers(pairs), &Value::Null, now)?.as_millis());
    assert_eq!(millis(&[("retry-after-ms", "250"), ("retry-after", "9")]), Some(250));
    assert_eq!(millis(&[("retry-after", "1.5")]), Some(1500));
    assert_eq!(millis(&[("retry-after", "Wed, 30 Dec 2026 03:00:07 GMT")]), Some(7000));
    assert_eq!(millis(&[("retry-after", "Wed, 30 Dec 2026 02:00:00 GMT")]), Some(0));
    for nonsense in ["-1", "NaN", "1e99", "soon", ""] {
        assert_eq!(millis(&[("retry-after", nonsense)]), None);
    }
}

#[test]
fn a_server_can_forbid_a_retry() {
    assert_eq!(refused(500, &[("x-should-retry", "false")], "").remedy, Remedy::None);
}

#[test]
fn retries_back_off_unless_the_server_names_a_delay() {
    let seconds = |seconds| Some(Duration::from_secs(seconds));
    let delays = [0, 1, 2, 3, 4].map(|attempt| retry_delay(attempt, None));
    assert_eq!(delays, [None, seconds(1), seconds(2), seconds(4), None]);
    assert_eq!(retry_delay(3, seconds(0)), seconds(0));
    assert_eq!(retry_delay(1, seconds(36)), seconds(30));
    assert_eq!(retry_delay(RETRIES + 1, seconds(1)), None);
}
