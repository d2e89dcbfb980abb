//! Silence, on a paused clock.

use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};

use super::*;

const ANSWER: &str = "data: {\"choices\":[{\"delta\":{\"content\":\"Hi\"}}]}\n\n";
const STOP: &str = "data: {\"choices\":[{\"finish_reason\":\"stop\"}]}\n\n";
const DONE: &str = "data: [DONE]\n\n";

/// Each arrival comes that many seconds after the one before. The connection then stays open.
fn timed(kind: ProviderKind, script: Vec<(u64, Arrival)>) -> ReplyStream {
    let arrivals = stream::iter(script).then(|(seconds, arrival)| async move {
        sleep(Duration::from_secs(seconds)).await;
        arrival
    });
    play(kind, arrivals.chain(stream::pending()))
}

/// What came at which second. The wait is dropped and begun again all the time, as it is beside a
/// caller's own timers.
async fn timeline(mut stream: ReplyStream) -> Vec<String> {
    let (start, mut lines) = (Instant::now(), Vec::new());
    loop {
        let Ok(next) = timeout(Duration::from_millis(700), stream.next()).await else { continue };
        let (what, is_last) = match next {
            Ok(Piece::Done(_)) => ("Done".into(), true),
            Ok(piece) => (format!("{piece:?}"), false),
            Err(Failure { problem, remedy }) => {
                assert_eq!(remedy, RETRY);
                (format!("{problem:?}"), true)
            }
        };
        lines.push(format!("{} {what}", start.elapsed().as_secs()));
        if is_last {
            return lines;
        }
    }
}

#[tokio::test(start_paused = true)]
async fn comment_lines_alone_keep_a_reply_alive_for_minutes() {
    let mut script = vec![(0, head(200))];
    script.extend((0..20).map(|_| (30, bytes(": keep-alive\n\n"))));
    script.extend([(0, bytes(ANSWER)), (0, bytes(DONE))]);
    assert_eq!(timeline(timed(Compatible, script)).await, ["600 Text(\"Hi\")", "600 Done"]);
}

#[tokio::test(start_paused = true)]
async fn a_thinking_block_may_stay_silent_for_two_minutes() {
    let mut body = fixture("anthropic-signature-only.sse").1;
    let first_delta = str::from_utf8(&body).unwrap().find("event: content_block_delta").unwrap();
    let script = vec![(0, head(200)), (0, bytes(body.split_to(first_delta))), (120, bytes(body))];
    assert_eq!(
        timeline(timed(Anthropic, script)).await,
        ["35 Quiet", "120 Alive", "120 Text(\"\\n\\n\")", "120 Done"]
    );
}

#[tokio::test(start_paused = true)]
async fn reasoning_alone_for_150_seconds_is_not_silence() {
    let thought = "data: {\"choices\":[{\"delta\":{\"reasoning\":\"m\"}}]}\n\n";
    let mut script = vec![(0, head(200))];
    script.extend((0..5).map(|_| (30, bytes(thought))));
    script.extend([(0, bytes(ANSWER)), (0, bytes(DONE))]);
    let mut expected: Vec<_> = (1..=5).map(|n| format!("{} Thinking(\"m\")", n * 30)).collect();
    expected.extend(["150 Text(\"Hi\")".into(), "150 Done".into()]);
    assert_eq!(timeline(timed(Openrouter, script)).await, expected);
}

#[tokio::test(start_paused = true)]
async fn a_local_model_may_be_silent_for_200_seconds_before_or_after_the_headers() {
    for (headers, body) in [(200, 0), (0, 200)] {
        let line = "{\"message\":{\"content\":\"Hi\"},\"done\":true}\n";
        assert_eq!(
            timeline(timed(Ollama, vec![(headers, head(200)), (body, bytes(line))])).await,
            ["120 Quiet", "200 Alive", "200 Text(\"Hi\")", "200 Done"]
        );
    }
}

#[tokio::test(start_paused = true)]
async fn silence_ends_as_a_stall_at_the_endpoints_limit() {
    assert_eq!(timeline(timed(Xai, vec![])).await, ["120 Quiet", "900 Stalled { seconds: 900 }"]);
    assert_eq!(
        timeline(timed(Openrouter, vec![(0, head(200)), (10, bytes(ANSWER))])).await,
        ["10 Text(\"Hi\")", "45 Quiet", "310 Stalled { seconds: 300 }"]
    );
}

#[tokio::test(start_paused = true)]
async fn a_limit_below_the_quiet_mark_is_kept() {
    let endpoint = Endpoint { stall_limit: Duration::from_secs(5), ..endpoint(Openai) };
    let stream = ReplyStream::new(&endpoint, &hello(), Box::new(|_| stream::pending().boxed()));
    assert_eq!(timeline(stream).await, ["5 Stalled { seconds: 5 }"]);
}

#[tokio::test(start_paused = true)]
async fn done_does_not_wait_for_a_server_that_keeps_the_body_open() {
    for name in [
        "compatible-late-usage.sse",
        "ollama-calls.ndjson",
        "openai-keepalive.sse",
        "anthropic-no-arguments.sse",
        "gemini-parallel-calls.sse",
    ] {
        let (kind, body) = fixture(name);
        let lines = timeline(timed(kind, vec![(0, head(200)), (0, bytes(body))])).await;
        assert_eq!(lines.last().unwrap(), "0 Done", "{name}");
    }
}

#[tokio::test(start_paused = true)]
async fn late_usage_and_error_bodies_are_awaited_only_briefly() {
    let mut script = vec![(0, head(200)), (0, bytes(STOP))];
    script.extend((0..20).map(|_| (2, bytes(": keep-alive\n\n"))));
    assert_eq!(timeline(timed(Compatible, script)).await, ["3 Done"]);
    assert_eq!(
        timeline(timed(Compatible, vec![(0, head(429))])).await,
        ["3 RateLimited { detail: \"HTTP 429 Too Many Requests\" }"]
    );
}
