use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::{Reply, Said, Seen};
use serde_json::json;

use crate::*;

async fn start_small(kind: ProviderKind) -> App {
    let mut app = start_with(kind).await;
    app.model.set_context(8192);
    app.change_bot(|bot| bot.context_tokens = Some(8192)).await;
    app
}

/// About `tokens` tokens.
fn filler(tokens: usize) -> String {
    "abc ".repeat(tokens)
}

fn summarising(other: impl Fn(&Seen) -> Reply) -> impl Fn(&Seen) -> Reply {
    move |request| if is_summary_request(request) { Reply::text("SUMMARY") } else { other(request) }
}

fn summaries(items: &[Item]) -> usize {
    outline(items).iter().filter(|line| *line == "[summarised]").count()
}

#[tokio::test]
async fn each_request_extends_the_last_byte_for_byte() {
    for kind in FORMATS {
        let mut app = start_with(kind).await;
        for _ in 0..2 {
            app.model.push(
                Reply::empty()
                    .and_thinking("Hmm")
                    .and_text("So")
                    .and_call("shell", json!({ "command": "echo 龜" })),
            );
            app.ask("go").await;
            app.kill().await;
            app.revive().await;
        }
        // Everything but the messages, and then each message, as the bytes that were sent.
        let parts = |request: &Seen| {
            let mut rest = request.json.as_object().unwrap().clone();
            let messages = ["messages", "input", "contents"]
                .iter()
                .find_map(|name| rest.shift_remove(*name))
                .unwrap();
            Vec::from_iter(
                [&json!(rest)]
                    .into_iter()
                    .chain(messages.as_array().unwrap())
                    .map(ToString::to_string),
            )
        };
        let requests = Vec::from_iter(app.model.requests().iter().map(parts));
        assert_eq!(requests.len(), 4);
        for pair in requests.windows(2) {
            assert_eq!(pair[0], pair[1][..pair[0].len()], "{kind:?}");
        }
    }
}

#[tokio::test]
async fn a_bot_can_change_provider_in_the_middle_of_a_chat() {
    let mut app = start_with(ProviderKind::Xai).await;
    let mut providers = Vec::new();
    for kind in FORMATS {
        providers.push(app.add_provider(kind).await);
    }
    for &provider in providers.iter().chain(providers.iter().rev()) {
        app.change_bot(|bot| bot.provider = provider).await;
        let call = json!({ "command": "true" });
        app.model.push(
            Reply::empty()
                .and_thinking("Hmm")
                .and_call("shell", call.clone())
                .and_call("shell", call),
        );
        assert_eq!(app.ask("go").await.outcome, Outcome::Success);
    }
    assert_eq!(app.model.rejections(), [""; 0]);
    assert_eq!(sent(&last_request(&app)).iter().filter(|line| *line == "result").count(), 20);
}

#[tokio::test]
async fn a_summary_comes_at_seventy_percent_and_leaves_the_newest_six_messages() {
    let mut app = start_small(ProviderKind::Compatible).await;
    app.change_bot(|bot| bot.instructions = "STANDING".into()).await;
    app.model.respond(summarising(|_| Reply::text("ok")));
    let mut inputs = Vec::new();
    let ended = loop {
        let ended = app.ask(&format!("number {} {}", inputs.len(), filler(100))).await;
        if summaries(&ended.items) > 0 {
            break ended;
        }
        inputs.push(ended.usage.input_tokens);
    };
    let seventy_percent = 8192 * 7 / 10;
    assert!(
        (seventy_percent - 150..seventy_percent + 20).contains(inputs.last().unwrap()),
        "{inputs:?}"
    );
    assert_eq!((ended.outcome, ended.items[1].text.as_str()), (Outcome::Success, "SUMMARY"));

    let requests = app.model.requests();
    let [.., summary, after] = &requests[..] else { unreachable!() };
    assert!(summary.body.contains("number 0 ") && !summary.body.contains("STANDING"));
    assert!(after.system.contains("STANDING"));
    let sent = sent(after);
    assert_eq!((sent.len(), sent[0].as_str()), (8, "person: SUMMARY"));
    assert!(sent[1].starts_with(&format!("person: number {} ", inputs.len() - 3)));
    assert_eq!(app.history().await.len(), 2 * (inputs.len() + 1) + 1);
}

#[tokio::test]
async fn five_hundred_turns_run_in_an_8k_context() {
    let mut app = start_with(ProviderKind::Ollama).await;
    app.model.set_context(8192);
    app.model.respond(summarising(|_| Reply::text(filler(80))));
    for number in 0..500 {
        let turn = app.send(&format!("第 {number} 則 {}", "龜".repeat(80))).await;
        app.event(|event| {
            matches!(event, Event::Settled { settlement } if settlement.turn_id == turn)
                .then_some(())
        })
        .await;
    }
    assert_eq!(app.outcomes().await, [Outcome::Success; 500]);
    assert_eq!(app.model.rejections(), [""; 0]);
    let request = last_request(&app).json;
    assert_eq!(
        (&request["options"]["num_ctx"], &request["truncate"]),
        (&json!(8192), &json!(false))
    );
    let history = app.history().await;
    assert!(summaries(&history) > 10);
    assert_eq!(history.len(), 1000 + summaries(&history));
}

#[tokio::test]
async fn one_turn_of_ninety_large_steps_completes_with_its_request_word_for_word() {
    let mut app = start_small(ProviderKind::Anthropic).await;
    let steps = std::sync::atomic::AtomicU32::new(0);
    app.model.respond(summarising(move |_| {
        match steps.fetch_add(1, std::sync::atomic::Ordering::Relaxed) {
            90 => Reply::text("finished"),
            step => Reply::empty()
                .and_thinking("Next")
                .and_call("shell", json!({ "command": format!("seq 9000; echo step {step}.") })),
        }
    }));
    let ended = app.ask("THE REQUEST").await;
    assert_eq!(ended.outcome, Outcome::Success);
    assert_eq!(app.model.rejections(), [""; 0]);
    let mut requests = app.model.requests();
    requests.retain(|request| !is_summary_request(request));
    for (step, request) in requests[1..].iter().enumerate() {
        assert!(
            request
                .messages
                .iter()
                .any(|said| matches!(said, Said::User(text) if text.ends_with("]\nTHE REQUEST")))
        );
        assert!(request.last_result().unwrap().contains(&format!("step {step}.")));
    }
    assert_eq!(requests.len(), 91);
}

#[tokio::test]
async fn a_stopped_call_stays_paired_past_the_summary() {
    for kind in FORMATS {
        let mut app = start_small(kind).await;
        app.model.push(shell("echo started; sleep 600"));
        app.send("go").await;
        app.item(|item| item.text.contains("started")).await;
        app.stop().await;
        app.model.respond(summarising(|_| Reply::text("ok")));
        for _ in 0..12 {
            assert_eq!(app.ask(&filler(600)).await.outcome, Outcome::Success);
        }
        assert!(summaries(&app.history().await) > 0);
        assert_eq!(app.model.rejections(), [""; 0]);
    }
}

#[tokio::test]
async fn an_overflow_is_summarised_once_and_sent_again() {
    for kind in FORMATS.into_iter().filter(|kind| *kind != ProviderKind::Ollama) {
        let mut app = start_with(kind).await;
        app.change_bot(|bot| bot.context_tokens = Some(100_000)).await;
        app.model.respond(summarising(|_| Reply::text("ok")));
        for _ in 0..10 {
            app.ask(&filler(1500)).await;
        }
        app.model.set_context(10_000);
        assert_eq!(
            outline(&app.ask("short").await.items),
            ["person: short", "[summarised]", "bot: ok"],
            "{kind:?}"
        );
    }
}

#[tokio::test]
async fn a_second_overflow_says_that_the_chat_is_too_long() {
    let mut app = start().await;
    for _ in 0..5 {
        app.ask(&filler(100)).await;
    }
    app.model.respond(summarising(|_| {
        Reply::status(
            400,
            json!({ "error": { "code": "context_length_exceeded", "message": "long" } }),
        )
    }));
    let ended = app.ask("more").await;
    assert_eq!(outline(&ended.items), ["person: more", "[summarised]", "[failed]"]);
    assert!(matches!(ended.problem(), Some(Problem::ChatTooLong { .. })));
    assert_eq!(app.model.requests().len(), 5 + 3);
}

#[tokio::test]
async fn a_message_too_large_for_the_model_does_not_break_the_chat() {
    let mut app = start_small(ProviderKind::Ollama).await;
    app.model.respond(summarising(|_| Reply::text("ok")));
    app.ask("hello").await;
    let ended = app.ask(&filler(200_000)).await;
    assert!(
        matches!(ended.problem(), Some(Problem::ChatTooLong { .. }))
            && summaries(&ended.items) == 0
    );
    assert_eq!(app.ask("never mind").await.outcome, Outcome::Success);
    assert!(app.model.requests().len() <= 6);
}

#[tokio::test]
async fn a_failed_summary_loses_nothing() {
    for failure in [Reply::status(400, "no"), Reply::text("The person").truncated(), Reply::empty()]
    {
        let mut app = start_small(ProviderKind::Compatible).await;
        app.model.respond(move |request| {
            if is_summary_request(request) { failure.clone() } else { Reply::text("ok") }
        });
        for number in 0..6 {
            assert_eq!(
                outline(&app.ask(&format!("{number} {}", filler(1000))).await.items)[1..],
                ["bot: ok"]
            );
        }
        assert!(app.model.requests().iter().any(is_summary_request));
        assert_eq!(sent(&last_request(&app)).len(), 11);
    }
}

#[tokio::test]
async fn the_providers_count_corrects_the_estimate() {
    let mut app = start().await;
    app.change_bot(|bot| bot.context_tokens = Some(20_000)).await;
    app.model.respond(summarising(|_| Reply::text("ok")));
    for _ in 0..5 {
        assert_eq!(summaries(&app.ask(&filler(1000)).await.items), 0);
    }
    app.model.push(Reply::text("ok").usage(Usage { input_tokens: 15_000, ..Usage::default() }));
    app.ask("dense").await;
    assert_eq!(summaries(&app.ask("next").await.items), 1);
}

#[tokio::test]
async fn a_new_topic_starts_afresh_and_keeps_the_history() {
    let mut app = start().await;
    app.ask("old").await;
    app.call(NewTopic { bot: app.bot.id }).await;
    assert_eq!(app.status().await.offers, []);
    app.ask("new").await;
    assert_eq!(sent(&last_request(&app)), ["person: new"]);
    assert_eq!(
        outline(&app.history().await),
        ["person: old", "bot: ok", "[new-topic]", "person: new", "bot: ok"]
    );

    app.model.push(Reply::empty().and_hang());
    app.send("busy").await;
    assert_eq!(
        app.try_call(NewTopic { bot: app.bot.id }).await,
        Err(Problem::Busy { name: "Ada".into() })
    );
}

#[tokio::test]
async fn pictures_reach_the_model_in_every_format_and_old_ones_go_in_batches() {
    for kind in FORMATS {
        let mut app = start_with(kind).await;
        std::fs::write(app.folder().join("dot.png"), png(1, 1)).unwrap();
        (0..10)
            .for_each(|_| app.model.push(Reply::call("read_file", json!({ "path": "dot.png" }))));
        app.ask("look").await;
        let pictures = Vec::from_iter(app.model.requests().iter().map(|request| request.pictures));
        assert_eq!(pictures, [0, 1, 2, 3, 4, 5, 6, 7, 8, 3, 4], "{kind:?}");
    }
}

#[tokio::test]
async fn a_picture_that_the_provider_refuses_does_not_break_the_chat() {
    let mut app = start().await;
    std::fs::write(app.folder().join("dot.png"), png(1, 1)).unwrap();
    app.model.push(Reply::call("read_file", json!({ "path": "dot.png" })));
    app.model.respond(|request| match request.pictures {
        0 => Reply::text("ok"),
        _ => Reply::status(400, json!({ "error": { "message": "in words that no list foresaw" } })),
    });
    assert_eq!(app.ask("look").await.outcome, Outcome::Success);
    assert!(last_request(&app).last_result().unwrap().contains("not shown"));
    app.ask("again").await;
    assert_eq!(app.model.requests().len(), 4);
}

#[tokio::test]
async fn a_damaged_picture_is_never_sent_and_a_sound_one_outlives_an_unrelated_refusal() {
    let mut app = start().await;
    std::fs::write(app.folder().join("bad.png"), b"\x89PNG\r\n\x1a\nrubbish").unwrap();
    assert!(app.tool("read_file", json!({ "path": "bad.png" })).await.contains("damaged"));
    std::fs::write(app.folder().join("dot.png"), png(1, 1)).unwrap();
    app.tool("read_file", json!({ "path": "dot.png" })).await;
    (0..2).for_each(|_| app.model.push(Reply::status(400, "about something else")));
    assert_eq!(app.ask("refused").await.outcome, Outcome::Error);
    app.ask("again").await;
    assert_eq!(last_request(&app).pictures, 1);
}

#[tokio::test]
async fn a_long_summary_is_shortened_for_a_smaller_model() {
    let mut app = start().await;
    app.change_bot(|bot| bot.context_tokens = Some(40_000)).await;
    app.model.respond(|request| {
        Reply::text(if is_summary_request(request) { filler(4000) } else { "ok".into() })
    });
    while summaries(&app.ask(&filler(3000)).await.items) == 0 {}
    app.model.set_context(4096);
    app.change_bot(|bot| bot.context_tokens = Some(4096)).await;
    assert_eq!(outline(&app.ask("hi").await.items), ["person: hi", "[summarised]", "bot: ok"]);
    assert_eq!(app.model.rejections(), [""; 0]);
}

#[tokio::test]
async fn the_fallback_takes_over_when_a_needed_summary_keeps_failing() {
    let mut app = start().await;
    app.change_bot(|bot| {
        bot.fallback = Some(ModelChoice { provider: bot.provider, model: "spare".into() })
    })
    .await;
    for _ in 0..5 {
        app.ask(&filler(100)).await;
    }
    app.model.push(Reply::status(400, json!({ "error": { "code": "context_length_exceeded" } })));
    app.model
        .respond(|request| if request.model == "spare" { Reply::text("ok") } else { overloaded() });
    assert!(
        outline(&app.ask("more").await.items).ends_with(&["[fallback]".into(), "bot: ok".into()])
    );
}

#[tokio::test]
async fn a_message_that_still_waits_goes_with_the_new_topic() {
    let mut app = start().await;
    app.model.push(Reply::text("Well").and_hang());
    app.send("old").await;
    app.item(is_text).await;
    app.send("waiting").await;
    app.stop().await;
    app.call(NewTopic { bot: app.bot.id }).await;
    app.ask("new").await;
    assert_eq!(sent(&last_request(&app)), ["person: waiting", "person: new"]);
}
