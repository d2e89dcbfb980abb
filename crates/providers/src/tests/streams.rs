//! What each format's streams decode to.

use std::sync::mpsc;

use proptest::prelude::*;

use super::*;
use crate::stream::MAX_CONTINUATIONS;

/// What goes back to the provider after the fixture's reply.
async fn replayed(name: &str) -> Vec<Value> {
    let kind = fixture(name).0;
    let messages = [vec![user("Hello")], hear_fixture(name).await.answered()].concat();
    let before = history(&request(kind, &hello())).len();
    history(&request(kind, &prompt(messages)))[before..].to_vec()
}

async fn in_chunks(kind: ProviderKind, chunks: Vec<Bytes>) -> Heard {
    let post = move |_| {
        let arrivals = [head(200)].into_iter().chain(chunks.clone().into_iter().map(bytes));
        stream::iter(arrivals.map(Ok)).boxed()
    };
    Heard::from(ReplyStream::new(&endpoint(kind), &hello(), Box::new(post))).await
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn every_fixture_split_at_random_bytes_gives_the_same_reply(
        sizes in prop::collection::vec(prop_oneof![1..4usize, 1..200usize], 1..8),
    ) {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let names = std::fs::read_dir(fixtures()).unwrap().map(|file| file.unwrap().file_name());
        let names: Vec<_> = names.filter(|name| name != ".gitattributes").collect();
        prop_assert!(names.len() > 30);
        for name in names {
            let (kind, mut body) = fixture(name.to_str().unwrap());
            let whole = runtime.block_on(in_chunks(kind, vec![body.clone()]));
            let chunks = sizes.iter().cycle().map(|size| body.split_to(body.len().min(*size)));
            let chunks = chunks.take_while(|chunk| !chunk.is_empty()).collect();
            prop_assert_eq!(runtime.block_on(in_chunks(kind, chunks)), whole, "{:?}", name);
        }
    }
}

#[tokio::test]
async fn reads_may_split_characters_and_lines_may_end_any_way() {
    let (kind, body) = fixture("compatible-line-endings.sse");
    let heard = in_chunks(kind, body.chunks(1).map(Bytes::copy_from_slice).collect()).await;
    assert_eq!((heard.text.as_str(), heard.ending().truncated), ("龜🐢 é", false));
}

#[tokio::test]
async fn unknown_event_types_are_passed_over() {
    let heard = hear_fixture("openai-keepalive.sse").await;
    assert_eq!((heard.text.as_str(), heard.ending().usage), ("Hi", Some(usage(30, 20, 9))));
}

#[tokio::test]
async fn a_body_without_a_finish_marker_fails_and_keeps_its_text() {
    for name in ["compatible-cut.sse", "ollama-cut.ndjson"] {
        let heard = hear_fixture(name).await;
        assert_eq!(heard.text, "Half");
        assert_eq!(heard.failure(), (Problem::ReplyCut { detail: String::new() }, RETRY));
    }
}

#[tokio::test]
async fn usage_may_follow_the_finish_or_never_come() {
    let late = hear_fixture("compatible-late-usage.sse").await;
    assert_eq!(late.ending().usage, Some(usage(30, 16, 2)));
    assert_eq!(hear_fixture("compatible-no-usage.sse").await.ending().usage, None);
}

#[tokio::test]
async fn parallel_calls_may_all_claim_index_zero() {
    let heard = hear_fixture("compatible-one-index.sse").await;
    assert_eq!(heard.ending().calls, [read("a", "1"), read("b", "2")]);
}

#[tokio::test]
async fn calls_may_have_no_index() {
    let heard = hear_fixture("compatible-no-index.sse").await;
    assert_eq!(heard.ending().calls, [read("a", "1"), read("b", "2")]);
}

#[tokio::test]
async fn fragments_of_calls_may_interleave_and_repeat_their_names() {
    let heard = hear_fixture("compatible-interleaved.sse").await;
    assert_eq!(heard.ending().calls, [read("a", "1"), read("b", "2")]);
}

#[tokio::test]
async fn calls_may_end_with_finish_reason_stop() {
    let heard = hear_fixture("compatible-calls-then-stop.sse").await;
    assert_eq!(heard.ending().calls, [read("a", "1")]);
}

#[tokio::test]
async fn a_call_may_have_no_id_or_no_argument_bytes() {
    assert_eq!(
        hear_fixture("compatible-no-ids.sse").await.ending().calls,
        [call("call00000", "list", "{}"), read("call00001", "1"), read("call00002", "2")]
    );
    let heard = hear_fixture("anthropic-no-arguments.sse").await;
    assert_eq!(heard.ending().calls, [call("a", "list", "{}")]);
}

#[tokio::test]
async fn calls_that_share_an_id_are_told_apart() {
    let heard = hear_fixture("compatible-one-id.sse").await;
    assert_eq!(heard.ending().calls, [read("call_0", "1"), read("call00001", "2")]);
}

#[tokio::test]
async fn an_error_event_may_follow_status_200() {
    let heard = hear_fixture("anthropic-overloaded.sse").await;
    assert_eq!(heard.failure(), (Problem::Overloaded { detail: "Overloaded".into() }, RETRY));
    assert_eq!(heard.usage, Some(usage(30, 20, 1)));
    let heard = hear_fixture("openai-flat-error.sse").await;
    assert_eq!(heard.failure(), (Problem::RateLimited { detail: "Slow down".into() }, RETRY));
    let heard = hear_fixture("openai-failed.sse").await;
    assert_eq!(heard.failure(), (Problem::ServerError { detail: "It broke".into() }, RETRY));
    assert_eq!(heard.usage, Some(usage(30, 20, 9)));
}

#[tokio::test]
async fn context_overflow_may_arrive_nested_in_the_stream() {
    let (_, remedy) = hear_fixture("openai-nested-overflow.sse").await.failure();
    assert_eq!(remedy, Remedy::Shorten { limit: None });
    let (_, remedy) = hear_fixture("xai-plain-error.sse").await.failure();
    assert_eq!(remedy, Remedy::Shorten { limit: Some(500_000) });
}

#[tokio::test]
async fn openrouter_may_fail_inside_a_chunk_of_text() {
    let heard = hear_fixture("openrouter-mid-text-error.sse").await;
    assert_eq!(heard.text, "Once upon");
    let detail = "Provider disconnected".into();
    assert_eq!(heard.failure(), (Problem::ServerError { detail }, RETRY));
}

#[tokio::test]
async fn gemini_sends_unframed_errors_and_ollama_an_error_line() {
    let heard = hear_fixture("gemini-unframed-error.sse").await;
    let detail = "The model is overloaded.".into();
    assert_eq!((heard.failure().0, heard.text), (Problem::Overloaded { detail }, "Hi".into()));
    let heard = hear_fixture("ollama-error-line.ndjson").await;
    let detail = "an error was encountered while running the model".into();
    assert_eq!((heard.failure().0, heard.text), (Problem::ServerError { detail }, "Hi".into()));
}

#[tokio::test]
async fn a_refusal_or_a_blocked_prompt_is_declined() {
    let declined = |detail: &str| (Problem::Declined { detail: detail.into() }, Remedy::None);
    assert_eq!(hear_fixture("anthropic-refusal.sse").await.failure(), declined("refusal"));
    assert_eq!(hear_fixture("gemini-blocked.sse").await.failure(), declined("PROHIBITED_CONTENT"));
}

#[tokio::test]
async fn thinking_with_a_signature_and_no_text_is_replayed() {
    assert_eq!(
        replayed("anthropic-signature-only.sse").await[0]["content"],
        json!([
            { "type": "thinking", "thinking": "", "signature": "SIG" },
            { "type": "redacted_thinking", "data": "HIDDEN" },
            { "type": "tool_use", "id": "a", "name": "read", "input": { "path": "1" } },
        ])
    );
    assert_eq!(hear_fixture("anthropic-signature-only.sse").await.usage, Some(usage(30, 20, 9)));
}

#[tokio::test]
async fn encrypted_content_is_taken_from_the_finished_item() {
    let heard = hear_fixture("openai-reasoning.sse").await;
    assert_eq!((heard.thinking.as_str(), heard.text.as_str()), ("One\n\nTwo", "Looking"));
    assert_eq!(heard.ending().calls, [read("a", "1")]);
    let items = replayed("openai-reasoning.sse").await;
    assert_eq!(items[0]["encrypted_content"], "PARTWHOLE");
    assert_eq!(items[1]["phase"], "commentary");
    assert_eq!(items[2]["id"], "fc_1");
    assert_eq!(
        items[3],
        json!({ "type": "function_call_output", "call_id": "a", "output": "done" })
    );
}

#[tokio::test]
async fn xai_may_deliver_everything_in_the_final_event() {
    let heard = hear_fixture("xai-final-output.sse").await;
    assert_eq!(
        (heard.text.as_str(), &heard.ending().calls[..]),
        ("Looking", &[read("a", "1")][..])
    );
    assert_eq!(replayed("xai-final-output.sse").await[0]["encrypted_content"], "WHOLE");
}

#[tokio::test]
async fn a_gemini_signature_stays_on_the_part_that_bore_it() {
    let heard = hear_fixture("gemini-parallel-calls.sse").await;
    assert_eq!((heard.thinking.as_str(), heard.usage), ("Hmm", Some(usage(30, 20, 9))));
    let done =
        |name| json!({ "functionResponse": { "name": name, "response": { "output": "done" } } });
    assert_eq!(
        replayed("gemini-parallel-calls.sse").await,
        [
            json!({ "role": "model", "parts": [
                { "text": "Looking" },
                { "functionCall": { "name": "read", "args": { "path": "1" } }, "thoughtSignature": "U0lH" },
                { "functionCall": { "name": "list", "args": {} } },
            ] }),
            json!({ "role": "user", "parts": [done("read"), done("list")] }),
        ]
    );
}

/// Plays the first half of a reply until `halves` requests have come, and gives those too.
async fn continued(halves: usize) -> (Heard, Vec<Value>) {
    let (sender, requests) = mpsc::channel();
    let count = std::cell::Cell::new(0);
    let post = move |body: Bytes| {
        sender.send(serde_json::from_slice(&body).unwrap()).unwrap();
        count.set(count.get() + 1);
        let half = if count.get() < halves { "first" } else { "second" };
        let body = fixture(&format!("gemini-{half}-half.sse")).1;
        stream::iter([Ok(head(200)), Ok(bytes(body))]).boxed()
    };
    let heard = Heard::from(ReplyStream::new(&endpoint(Gemini), &hello(), Box::new(post))).await;
    (heard, requests.try_iter().collect())
}

#[tokio::test]
async fn gemini_is_asked_again_after_continuation() {
    let (heard, requests) = continued(2).await;
    assert_eq!((heard.text.as_str(), heard.ending().usage), ("One two", Some(usage(60, 40, 18))));
    let mut second = request(Gemini, &hello());
    second["continuationToken"] = "VE9L".into();
    assert_eq!(requests, [request(Gemini, &hello()), second]);
}

#[tokio::test]
async fn endless_continuations_end_as_a_truncated_reply() {
    let (heard, requests) = continued(usize::MAX).await;
    assert_eq!((heard.ending().truncated, requests.len()), (true, 1 + MAX_CONTINUATIONS));
}

#[tokio::test]
async fn reasoning_details_arrive_in_pieces_with_the_signature_apart_or_empty() {
    let heard = hear_fixture("openrouter-reasoning-details.sse").await;
    assert_eq!(heard.thinking, "One two.");
    assert_eq!(heard.usage, Some(Usage { dollars: Some(0.25), ..usage(30, 20, 9) }));
    assert_eq!(
        replayed("openrouter-reasoning-details.sse").await[0]["reasoning_details"],
        json!([
            { "type": "reasoning.text", "index": 0, "text": "One two", "format": "anthropic-claude-v1", "signature": "S1" },
            { "type": "reasoning.text", "index": 0, "text": ".", "signature": "S2" },
            { "type": "reasoning.encrypted", "data": "E" },
        ])
    );
    assert_eq!(replayed("openrouter-no-details.sse").await[0]["reasoning_details"], json!([]));
}

#[tokio::test]
async fn plain_reasoning_goes_back_in_the_field_that_it_came_in() {
    assert_eq!(
        replayed("compatible-reasoning.sse").await[0],
        json!({ "role": "assistant", "content": "Yes", "reasoning": "Let me see." })
    );
    assert_eq!(replayed("ollama-calls.ndjson").await[0]["thinking"], "想想");
}

#[tokio::test]
async fn a_server_that_does_not_stream_is_understood() {
    let heard = hear_fixture("compatible-unstreamed.json").await;
    assert_eq!((heard.text.as_str(), heard.ending().truncated), ("Whole", false));
}

#[tokio::test]
async fn a_web_page_or_a_malformed_event_is_a_bad_reply() {
    let bad = |detail: &str| (Problem::BadReply { detail: detail.into() }, Remedy::None);
    let page = hear_fixture("compatible-web-page.html").await;
    assert_eq!(page.failure(), bad("a web page: Sign in to Wi-Fi"));
    let malformed = hear_fixture("compatible-malformed.sse").await;
    assert_eq!((malformed.failure(), malformed.text), (bad(r#"{"choices": [oops]}"#), "Hi".into()));
    for kind in KINDS {
        assert_eq!(hear(kind, 200, "Ollama is running").await.failure(), bad("Ollama is running"));
    }
}

#[tokio::test]
async fn the_outcome_repeats_after_the_end() {
    let mut stream = play(Openai, stream::iter([head(401)]));
    let first = stream.next().await;
    assert!(first.is_err());
    assert_eq!(stream.next().await, first);
}
