//! What each format is sent, and what the scripted provider makes of it.

use anybot_protocol::Effort;
use anybot_testkit::scripted::{Reply, Said};

use super::*;
use crate::repair::{NO_PICTURE, NO_RESULT};

fn thoughtful_calls() -> Reply {
    Reply::empty()
        .and_thinking("Let me ")
        .and_thinking("look.")
        .and_text("Looking")
        .and_call("read", json!({ "path": "龜" }))
        .and_call("read", json!({ "path": "b" }))
}

/// `prompt` with one more step of signed thinking and two answered calls.
async fn after_a_step(server: &ScriptedModel, kind: ProviderKind, mut prompt: Prompt) -> Prompt {
    server.push(thoughtful_calls());
    prompt.messages.extend(ask(&at(server, kind), &prompt).await.answered());
    prompt
}

fn natives(prompt: &mut Prompt) -> impl Iterator<Item = &mut Option<Native>> {
    prompt.messages.iter_mut().filter_map(|message| match message {
        Message::Assistant { native, .. } => Some(native),
        _ => None,
    })
}

fn with_pictures() -> Prompt {
    let (text, picture) = ("Taken".into(), Some(picture()));
    prompt(vec![
        Message::User { text: "Look".into(), pictures: vec![super::picture()] },
        assistant("", &[read("a", "1"), read("b", "2")]),
        Message::Result { call_id: "a".into(), text, is_error: false, picture },
        result("b", "Read"),
    ])
}

#[tokio::test]
async fn every_kind_makes_a_round_trip_with_thinking_and_parallel_calls() {
    for kind in KINDS {
        let server = ScriptedModel::start().await;
        server.require_key(KEY);
        server.push(thoughtful_calls().usage(usage(30, 20, 9)));
        let first = ask(&at(&server, kind), &hello()).await;
        assert_eq!((first.thinking.as_str(), first.text.as_str()), ("Let me look.", "Looking"));
        assert_eq!(first.ending().usage, Some(usage(30, if kind == Ollama { 0 } else { 20 }, 9)));

        let prompt = prompt([vec![user("Hello")], first.answered()].concat());
        let prompt = after_a_step(&server, kind, prompt).await;
        assert_eq!(ask(&at(&server, kind), &prompt).await.text, "ok", "{kind:?}");

        let calls = ["龜", "b"].map(|path| ("read".into(), read("", path).arguments)).into();
        let done = Said::Result { text: "done".into() };
        let step = [Said::Assistant { text: "Looking".into(), calls }, done.clone(), done];
        let seen = server.requests().pop().unwrap();
        assert_eq!(seen.messages, [&[Said::User("Hello".into())][..], &step, &step].concat());
        assert_eq!(
            (seen.system.as_str(), &seen.tools[..]),
            ("Be brief.", &["read".to_owned()][..])
        );
        assert!(seen.body.contains(if kind == Gemini { "\"sign" } else { "Let me look." }));
    }
}

#[tokio::test]
async fn a_chat_can_move_between_any_two_providers_in_mid_turn() {
    let server = ScriptedModel::start().await;
    for from in KINDS {
        let prompt = after_a_step(&server, from, hello()).await;
        for to in KINDS.into_iter().filter(|to| *to != from) {
            assert_eq!(ask(&at(&server, to), &prompt).await.text, "ok", "{from:?} to {to:?}");
            let body = server.requests().pop().unwrap().body;
            assert!(!body.contains("Let me look.") && !body.contains("\"sign"), "{body}");
        }
    }
}

#[tokio::test]
async fn signed_reasoning_goes_to_no_other_model_key_or_address() {
    let (server, elsewhere) = (ScriptedModel::start().await, ScriptedModel::start().await);
    let prompt = after_a_step(&server, Anthropic, hello()).await;
    let mut other_model = prompt.clone();
    other_model.model.id = "scripted-mini".into();
    let other_key = Endpoint { key: Some(Secret::new("another")), ..at(&server, Anthropic) };
    assert_eq!(ask(&at(&server, Anthropic), &other_model).await.text, "ok");
    assert_eq!(ask(&other_key, &prompt).await.text, "ok");
    assert_eq!(ask(&at(&elsewhere, Anthropic), &prompt).await.text, "ok");
    let mut requests = server.requests().into_iter().chain(elsewhere.requests());
    assert!(requests.all(|seen| !seen.body.contains("signature")));
    assert!(!format!("{prompt:?}").contains(KEY));
}

#[tokio::test]
async fn saved_reasoning_that_is_refused_can_be_dropped() {
    for kind in [Xai, Openai, Anthropic, Gemini, Openrouter] {
        let server = ScriptedModel::start().await;
        let mut prompt = after_a_step(&server, kind, hello()).await;
        prompt.messages.push(user("Go on"));
        for native in natives(&mut prompt).flatten() {
            let altered = native.json.to_string().replace(":\"sign", ":\"fake");
            native.json = serde_json::from_str(&altered).unwrap();
        }
        let (_, remedy) = ask(&at(&server, kind), &prompt).await.failure();
        assert_eq!(remedy, Remedy::DropReasoning, "{kind:?}");
        natives(&mut prompt).for_each(|native| *native = None);
        assert_eq!(ask(&at(&server, kind), &prompt).await.text, "ok", "{kind:?}");
    }
}

#[tokio::test]
async fn pruning_a_screenshot_does_not_fail_later_claude_thinking() {
    let server = ScriptedModel::start().await;
    let mut prompt = after_a_step(&server, Anthropic, with_pictures()).await;
    prompt.messages[2] = result("a", "Taken");
    assert_eq!(ask(&at(&server, Anthropic), &prompt).await.text, "ok");
    assert!(server.requests()[1].body.contains("signature"));
    // Without the request to drop unbound blocks, the same history is refused.
    prompt.model.thinks = Some(false);
    assert_eq!(ask(&at(&server, Anthropic), &prompt).await.failure().1, Remedy::DropReasoning);
}

#[tokio::test]
async fn a_call_that_stop_left_unanswered_gets_a_result() {
    let server = ScriptedModel::start().await;
    let calls = [read("a", "1"), read("b", "2")];
    let prompt = prompt(vec![user("Go"), assistant("", &calls), result("a", "1"), user("Stop")]);
    for kind in KINDS {
        assert_eq!(ask(&at(&server, kind), &prompt).await.text, "ok", "{kind:?}");
        assert_eq!(server.requests().pop().unwrap().last_result(), Some(NO_RESULT));
    }
}

#[test]
fn gemini_inherits_unsigned_calls_with_a_stand_in_signature() {
    let request = request(Gemini, &with_pictures());
    let parts = &request["contents"][1]["parts"];
    assert_eq!(parts[0]["thoughtSignature"], "skip_thought_signature_validator");
    assert_eq!(parts[1], json!({ "functionCall": { "name": "read", "args": { "path": "2" } } }));
}

#[tokio::test]
async fn deepseek_gets_reasoning_content_even_where_it_was_empty() {
    let server = ScriptedModel::start().await;
    let step = hear_fixture("compatible-empty-reasoning.sse").await.answered();
    let mut prompt = prompt([vec![user("Hello")], step].concat());
    assert_eq!(request(Compatible, &prompt)["messages"][2].get("reasoning_content"), None);
    prompt.model.id = "deepseek-flash".into();
    assert_eq!(ask(&at(&server, Compatible), &prompt).await.text, "ok");
    assert_eq!(server.requests()[0].json["messages"][2]["reasoning_content"], "");
}

#[tokio::test]
async fn ollama_is_told_never_to_drop_history() {
    let server = ScriptedModel::start().await;
    let prompt = prompt(vec![user(&"龜".repeat(9000)), assistant("Yes", &[]), user("And?")]);
    let (_, remedy) = ask(&at(&server, Ollama), &prompt).await.failure();
    assert_eq!(remedy, Remedy::Shorten { limit: None });
    let json = &server.requests()[0].json;
    assert_eq!(json["options"], json!({ "num_ctx": 8192 }));
    assert_eq!([&json["truncate"], &json["shift"]], [false, false]);
}

#[test]
fn responses_tools_are_flat_and_not_strict() {
    let parameters = hello().tools[0].spec().schema.clone();
    assert_eq!(
        request(Openai, &hello())["tools"],
        json!([{ "type": "function", "name": "read", "description": "Reads.", "parameters": parameters, "strict": false }])
    );
}

#[test]
fn each_vendor_gets_its_own_switches_for_effort_caching_and_storage() {
    let mut prompt = Prompt { tools: vec![], system: String::new(), ..hello() };
    prompt.effort = Some(Effort::Low);
    prompt.model = Model { id: "anthropic/m".into(), thinks: Some(true), ..Model::default() };
    let cached = json!({ "type": "ephemeral" });
    let counted = json!({ "include_usage": true });
    let binding = json!({ "prefix_mismatch_behavior": "drop_block" });
    let expected = [
        json!({ "store": false, "prompt_cache_key": "chat-1", "reasoning": { "effort": "low" }, "include": ["reasoning.encrypted_content"] }),
        json!({ "store": false, "prompt_cache_key": "chat-1", "reasoning": { "effort": "low", "summary": "auto" } }),
        json!({ "max_tokens": 32_000, "cache_control": cached, "output_config": { "effort": "low" }, "thinking": { "type": "adaptive", "display": "summarized", "block_binding": binding } }),
        json!({ "generationConfig": { "thinkingConfig": { "includeThoughts": true, "thinkingLevel": "LOW" } } }),
        json!({ "stream_options": counted, "reasoning": { "effort": "low" }, "session_id": "chat-1", "cache_control": cached }),
        json!({ "options": { "num_ctx": 8192 }, "truncate": false, "shift": false, "think": "low" }),
        json!({ "stream_options": counted, "reasoning_effort": "low" }),
    ];
    for (kind, expected) in KINDS.into_iter().zip(expected) {
        let mut request = request(kind, &prompt);
        let common = ["model", "stream", "messages", "input", "contents"];
        request.as_object_mut().unwrap().retain(|key, _| !common.contains(&key.as_str()));
        assert_eq!(request, expected, "{kind:?}");
    }
    prompt.model.thinks = Some(false);
    for kind in KINDS {
        let body = request(kind, &prompt).to_string();
        assert!(!body.contains("think") && !body.contains("effort"), "{body}");
    }
}

#[tokio::test]
async fn a_results_picture_goes_where_the_vendor_takes_it() {
    let server = ScriptedModel::start().await;
    let url = "data:image/png;base64,UE5H";
    for (kind, place, expected) in [
        (Xai, "/input/6/content/1/image_url", url),
        (Openai, "/input/4/output/1/image_url", url),
        (Anthropic, "/messages/2/content/0/content/1/source/data", "UE5H"),
        (Gemini, "/contents/2/parts/0/functionResponse/parts/0/inlineData/data", "UE5H"),
        (Openrouter, "/messages/5/content/1/image_url/url", url),
        (Ollama, "/messages/5/images/0", "UE5H"),
    ] {
        assert_eq!(ask(&at(&server, kind), &with_pictures()).await.text, "ok", "{kind:?}");
        let seen = server.requests().pop().unwrap();
        assert_eq!((seen.pictures, seen.json.pointer(place)), (2, Some(&expected.into())));
    }
    let mut old = with_pictures();
    old.model.id = "gemini-2.5-flash".into();
    assert_eq!(request(Gemini, &old)["contents"][3]["parts"][1]["inlineData"]["data"], "UE5H");
}

#[tokio::test]
async fn a_model_that_cannot_see_gets_placeholders() {
    let server = ScriptedModel::start().await;
    for kind in KINDS {
        let mut prompt = with_pictures();
        prompt.model = Model { id: "scripted-plain".into(), thinks: Some(false), ..prompt.model };
        assert_eq!(ask(&at(&server, kind), &prompt).await.failure().1, Remedy::DropPictures);
        prompt.model.sees_pictures = Some(false);
        assert_eq!(ask(&at(&server, kind), &prompt).await.text, "ok", "{kind:?}");
        let messages = server.requests().pop().unwrap().messages;
        assert_eq!(messages[2], Said::Result { text: format!("Taken\n{NO_PICTURE}") });
    }
}
