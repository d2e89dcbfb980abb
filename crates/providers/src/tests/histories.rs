//! History repair.

use anybot_testkit::scripted::{Reply, Said};
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::repair::{GO_ON, NO_OUTPUT, NO_RESULT};

const IDS: &[&str] = &[
    "call_0",
    "call_1",
    "call00001",
    "",
    "functions.read:0",
    "龜",
    "an-id-that-is-far-longer-than-forty-characters",
];

fn any_message() -> impl Strategy<Value = Message> {
    let text = || select(&["", " \n", "Hi", "龜🐢"][..]).prop_map(String::from);
    let picture = || {
        let media_type = select(&["image/png", "image/tiff"][..]);
        prop::option::weighted(0.2, media_type).prop_map(|media_type| {
            Some(Picture { media_type: media_type?.into(), ..super::picture() })
        })
    };
    let names = select(&["read", "", "9 files.read"][..]);
    let arguments = select(&["", "{}", r#"{"path":"a"}"#, r#"{"path":"#, "[1]", "null"][..]);
    let any_call =
        (select(IDS), names, arguments).prop_map(|(id, name, json)| call(id, name, json));
    prop_oneof![
        (text(), picture())
            .prop_map(|(text, picture)| Message::User { text, pictures: Vec::from_iter(picture) }),
        (text(), prop::collection::vec(any_call, 0..4))
            .prop_map(|(text, calls)| assistant(&text, &calls)),
        (select(IDS), text(), any::<bool>(), picture()).prop_map(
            |(id, text, is_error, picture)| {
                Message::Result { call_id: id.into(), text, is_error, picture }
            }
        ),
    ]
}

/// Each provider's own signed replies with their results: whole, and with a call lost.
async fn real_steps(server: &ScriptedModel) -> Vec<Vec<Message>> {
    let mut steps = Vec::new();
    for kind in KINDS {
        let thought = || Reply::empty().and_thinking("Hmm").and_text("So");
        server.push(thought());
        steps.push(ask(&at(server, kind), &hello()).await.answered());
        server.push(thought().and_raw_call("a.b", "{\"cut").and_call("read", json!({})));
        let mut step = ask(&at(server, kind), &hello()).await.answered();
        steps.push(step.clone());
        if let Message::Assistant { calls, .. } = &mut step[0] {
            calls.remove(0);
        }
        steps.push(step);
    }
    steps
}

#[test]
fn any_history_is_accepted_in_every_format_and_only_grows() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let server = runtime.block_on(ScriptedModel::start());
    let steps = runtime.block_on(real_steps(&server));
    let part =
        prop_oneof![3 => any_message().prop_map(|message| vec![message]), 1 => select(steps)];
    let messages = || prop::collection::vec(part.clone(), 0..12).prop_map(|parts| parts.concat());
    let client = Client::new();
    proptest!(seeded(96), |(earlier in messages(), later in messages())| {
        // A request is made only when the model has something to answer.
        let first = prompt([earlier, vec![user("Now")]].concat());
        let second = prompt([first.messages.clone(), later].concat());
        for kind in KINDS {
            let endpoint = at(&server, kind);
            let heard = runtime.block_on(async { Heard::from(client.stream(&endpoint, &second)).await });
            prop_assert_eq!(heard.outcome.err(), None, "{:?}", kind);
            let [first, second] = [&first, &second].map(|prompt| {
                codec::encode(&endpoint.vendor(), prompt, &endpoint.tag("scripted"))
            });
            prop_assert!(second.starts_with(first.strip_suffix("]}").unwrap()), "{:?}", kind);
        }
    });
}

#[tokio::test]
async fn repair_keeps_what_was_said_and_pairs_it_rightly() {
    let server = ScriptedModel::start().await;
    let prompt = prompt(vec![
        result("call_0", "orphan"),
        assistant("First", &[read("call_0", "a"), call("call_1", "read", "{\"cut")]),
        user(" "),
        result("call_1", ""),
        result("call_0", "A"),
        result("call_0", "again"),
        assistant("", &[]),
        assistant("", &[read("call_0", "b")]),
        result("call_0", "B"),
        assistant("", &[read("call_0", "c")]),
        user("Stop"),
        result("call_0", "late"),
        user("Well?"),
        assistant("Cut sho", &[]),
    ]);
    let said = |text: &str, arguments: &[&str]| Said::Assistant {
        text: text.into(),
        calls: arguments.iter().map(|json| ("read".into(), json.to_string())).collect(),
    };
    let gave = |text: &str| Said::Result { text: text.into() };
    let expected = [
        Said::User(GO_ON.into()),
        said("First", &[r#"{"path":"a"}"#, r#"{"invalid_json":"{\"cut"}"#]),
        gave("A"),
        gave(NO_OUTPUT),
        said("", &[r#"{"path":"b"}"#]),
        gave("B"),
        said("", &[r#"{"path":"c"}"#]),
        gave(NO_RESULT),
        Said::User("Stop".into()),
        Said::User("Well?".into()),
        said("Cut sho", &[]),
        Said::User(GO_ON.into()),
    ];
    for kind in KINDS {
        assert_eq!(ask(&at(&server, kind), &prompt).await.text, "ok", "{kind:?}");
        assert_eq!(server.requests().pop().unwrap().messages, expected, "{kind:?}");
    }
}

#[tokio::test]
async fn each_step_of_a_turn_extends_the_last_request_byte_for_byte() {
    for kind in KINDS {
        let server = ScriptedModel::start().await;
        server.respond(|_| Reply::empty().and_thinking("Hmm").and_call("read", json!({})));
        let mut prompt = hello();
        for _ in 0..4 {
            prompt.messages.extend(ask(&at(&server, kind), &prompt).await.answered());
        }
        for pair in server.requests().windows(2) {
            assert!(pair[1].body.starts_with(pair[0].body.strip_suffix("]}").unwrap()), "{kind:?}");
        }
    }
}
