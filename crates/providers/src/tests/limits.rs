//! Streams without end.

use super::*;

/// Why a body that begins with `start` and repeats `again` for ever was given up.
async fn endless(kind: ProviderKind, status: u16, start: String, again: String) -> Problem {
    let wire = stream::iter([head(status), bytes(start)]);
    let rest = stream::repeat(Bytes::from(again)).map(Arrival::Bytes);
    Heard::from(play(kind, wire.chain(rest))).await.failure().0
}

fn bad(detail: &str) -> Problem {
    Problem::BadReply { detail: detail.into() }
}

fn filler() -> String {
    "x".repeat(1 << 18)
}

fn event(json: Value) -> String {
    format!("data: {json}\n\n")
}

fn delta(delta: Value) -> String {
    event(json!({ "choices": [{ "delta": delta }] }))
}

#[tokio::test]
async fn an_endless_line_or_event_is_a_bad_reply() {
    let expected = bad("an event over 8 MiB");
    assert_eq!(endless(Compatible, 200, "data: ".into(), filler()).await, expected);
    assert_eq!(endless(Ollama, 200, "{".into(), filler()).await, expected);
    assert_eq!(
        endless(Gemini, 200, String::new(), format!("data: {}\n", filler())).await,
        expected
    );
}

#[tokio::test]
async fn an_endless_web_page_is_named_by_its_title() {
    let (start, again) = ("<title>Hotel</title>\n", filler() + "\n");
    assert_eq!(endless(Openai, 200, start.into(), again.clone()).await, bad("a web page: Hotel"));
    let detail = "HTTP 502 Bad Gateway: Hotel".into();
    assert_eq!(endless(Openai, 502, start.into(), again).await, Problem::ServerError { detail });
}

#[tokio::test]
async fn endless_text_thinking_arguments_or_signatures_are_a_bad_reply() {
    let x = filler();
    let block = |kind| {
        event(
            json!({ "type": "content_block_start", "index": 0, "content_block": { "type": kind } }),
        )
    };
    let more = |delta| event(json!({ "type": "content_block_delta", "index": 0, "delta": delta }));
    let part = |part| event(json!({ "candidates": [{ "content": { "parts": [part] } }] }));
    let none = String::new;
    for (kind, start, again) in [
        (Compatible, none(), delta(json!({ "content": x }))),
        (Compatible, none(), delta(json!({ "tool_calls": [{ "function": { "arguments": x } }] }))),
        (Openrouter, none(), delta(json!({ "reasoning_details": [{ "data": x }] }))),
        (Ollama, none(), format!("{}\n", json!({ "message": { "thinking": x } }))),
        (
            Openai,
            none(),
            event(json!({ "type": "response.output_item.done", "item": { "id": x } })),
        ),
        (
            Xai,
            none(),
            event(json!({ "type": "response.function_call_arguments.delta", "delta": x })),
        ),
        (Anthropic, block("thinking"), more(json!({ "type": "signature_delta", "signature": x }))),
        (
            Anthropic,
            block("tool_use"),
            more(json!({ "type": "input_json_delta", "partial_json": x })),
        ),
        (Gemini, none(), part(json!({ "thoughtSignature": x }))),
    ] {
        assert_eq!(endless(kind, 200, start, again).await, bad("a reply over 8 MiB"), "{kind:?}");
    }
}

#[tokio::test]
async fn endless_calls_or_blocks_are_a_bad_reply() {
    let call = delta(json!({ "tool_calls": [{ "function": { "name": "a", "arguments": "{}" } }] }));
    let expected = bad("over 128 tool calls in one reply");
    assert_eq!(endless(Compatible, 200, String::new(), call).await, expected);
    let block = event(json!({ "type": "content_block_start" }));
    let expected = bad("over 1024 blocks in one reply");
    assert_eq!(endless(Anthropic, 200, String::new(), block).await, expected);
}
