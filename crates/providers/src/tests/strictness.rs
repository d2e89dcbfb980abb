//! The scripted provider's acceptance means something only if it refuses broken requests.

use anybot_testkit::scripted::{Reply, Said};

use super::*;

/// Sends `body` as it is, and tells whether the server refused it.
async fn refuses(server: &ScriptedModel, kind: ProviderKind, body: &Value) -> bool {
    let endpoint = at(server, kind);
    let path = endpoint.vendor().format.path("scripted");
    let mut wire = Client::new().send(&endpoint, &path, Some(body.to_string().into()));
    matches!(wire.next().await, Some(Ok(Arrival::Head(StatusCode::BAD_REQUEST, _))))
}

fn two_steps(kind: ProviderKind) -> Value {
    let step = |id| [assistant("", &[read(id, "1")]), result(id, "done")];
    request(kind, &prompt([&[user("Hello")][..], &step("first"), &step("second")].concat()))
}

fn edited(body: &Value, from: &str, to: &str) -> Value {
    serde_json::from_str(&body.to_string().replace(from, to)).unwrap()
}

#[tokio::test]
async fn a_call_or_a_result_without_its_other_half_is_refused() {
    let server = ScriptedModel::start().await;
    for kind in KINDS {
        assert!(!refuses(&server, kind, &two_steps(kind)).await, "{kind:?}");
        for from_the_end in 1..=4 {
            let mut body = two_steps(kind);
            let last_field = body.as_object_mut().unwrap().values_mut().next_back().unwrap();
            let history = last_field.as_array_mut().unwrap();
            history.remove(history.len() - from_the_end);
            assert!(refuses(&server, kind, &body).await, "{kind:?} {from_the_end}");
        }
    }
}

#[tokio::test]
async fn repeated_or_ill_formed_ids_and_empty_content_are_refused() {
    let server = ScriptedModel::start().await;
    for kind in KINDS.into_iter().filter(|kind| *kind != Gemini) {
        for id in ["first", "functions.read:0"] {
            assert!(refuses(&server, kind, &edited(&two_steps(kind), "second", id)).await);
        }
    }
    for kind in [Anthropic, Gemini, Compatible] {
        assert!(refuses(&server, kind, &edited(&two_steps(kind), "Hello", "")).await, "{kind:?}");
    }
}

#[tokio::test]
async fn a_missing_signature_is_refused() {
    let server = ScriptedModel::start().await;
    assert!(refuses(&server, Gemini, &edited(&two_steps(Gemini), "thoughtSignature", "x")).await);
    for kind in [Anthropic, Openrouter] {
        server.push(Reply::empty().and_thinking("Hmm").and_call("read", json!({})));
        let calls = ask(&at(&server, kind), &hello()).await.ending().calls.clone();
        let unsigned = prompt(vec![user("Hello"), assistant("", &calls), result(&calls[0].id, "")]);
        assert!(refuses(&server, kind, &request(kind, &unsigned)).await, "{kind:?}");
    }
}

#[tokio::test]
async fn ollama_left_to_itself_drops_history_and_reports_success() {
    let server = ScriptedModel::start().await;
    let mut body = request(Ollama, &prompt(vec![user(&"龜".repeat(9000)), user("And?")]));
    body["truncate"].take();
    assert!(!refuses(&server, Ollama, &body).await);
    assert_eq!(server.requests()[0].messages, [Said::User("And?".into())]);
}
