use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::eventually;
use anybot_testkit::scripted::{Latch, Reply, Said};
use serde_json::json;

use crate::*;

#[tokio::test]
async fn a_bot_writes_a_file_and_runs_it_in_every_format() {
    for kind in FORMATS {
        let mut app = start_with(kind).await;
        let write = json!({ "path": "hi.sh", "content": "echo 你好" });
        app.model.push(
            Reply::empty()
                .and_thinking("Plan.")
                .and_text("Writing")
                .and_text(" it.")
                .and_call("write_file", write),
        );
        app.model.push(shell("sh hi.sh"));
        app.model.push(Reply::text("It says 你好."));
        let ended = app.ask("Greet me").await;

        let chat = [
            "person: Greet me",
            "thinking: Plan.",
            "bot: Writing it.",
            "write_file",
            "shell",
            "bot: It says 你好.",
        ];
        assert_eq!(outline(&ended.items), chat, "{kind:?}");
        assert_eq!(ended.outcome, Outcome::Success);
        assert_eq!(std::fs::read_to_string(app.folder().join("hi.sh")).unwrap(), "echo 你好");
        let request = last_request(&app);
        assert_eq!(
            sent(&request),
            [
                "person: Greet me",
                "bot: Writing it.<write_file>",
                "result",
                "bot: <shell>",
                "result"
            ]
        );
        assert!(request.last_result().unwrap().contains("你好"));
        assert_eq!(request.key.as_deref(), Some(App::KEY));
    }
}

#[tokio::test]
async fn the_model_gets_the_rules_the_bots_instructions_and_the_time() {
    let mut app = start().await;
    app.change_bot(|bot| bot.instructions = "請用台語回答".into()).await;
    app.call(SaveSettings {
        settings: Settings { time_zone: Some("asia/taipei".into()), ..Settings::default() },
        from: None,
    })
    .await;
    app.ask("hi").await;
    let request = last_request(&app);
    for phrase in [
        "You are Ada",
        "Never report work as done",
        "no tools",
        "settings page",
        "browser logins",
        "請用台語回答",
    ] {
        assert!(request.system.contains(phrase), "{phrase}");
    }
    assert!(request.last_user().unwrap().ends_with(" Asia/Taipei]\nhi"));
    assert!(!request.system.contains("Taipei"));
    assert_eq!(
        request.tools[..6],
        ["shell", "read_terminal", "read_file", "write_file", "edit_file", "search"]
    );
}

#[tokio::test]
async fn text_reaches_clients_and_history_while_it_streams() {
    let mut app = start().await;
    let rest = Latch::new();
    app.model.push(Reply::text("龜").and_text("兔").and_wait(&rest).and_text("賽跑"));
    let turn = app.send("story").await;
    let piece = app
        .event(|event| {
            if let Event::Text { offset, text, .. } = event { Some((offset, text)) } else { None }
        })
        .await;
    assert_eq!(piece, (3, "兔".into()));
    assert_eq!(outline(&app.history().await), ["person: story", "bot (Streaming): 龜兔"]);
    assert_eq!(app.status().await.turn, Some(turn));
    rest.open();
    assert_eq!(outline(&app.ended(turn).await.items)[1], "bot: 龜兔賽跑");
    assert_eq!(app.status().await.last_line, "龜兔賽跑");
}

#[tokio::test]
async fn a_mistake_goes_back_to_the_model_and_the_turn_goes_on() {
    let mut app = start().await;
    let calls = Reply::call("teleport", json!({}))
        .and_raw_call("shell", "{\"command\": ")
        .and_call("read_file", json!({ "path": "missing.txt" }))
        .and_call("shell", json!({ "command": "touch made", "computer": "nas" }));
    app.model.push(calls);
    assert_eq!(app.ask("go").await.outcome, Outcome::Success);
    let results = last_request(&app)
        .messages
        .into_iter()
        .filter_map(|said| if let Said::Result { text } = said { Some(text) } else { None });
    let results: Vec<_> = results.collect();
    for (result, advice) in
        results.iter().zip(["read_file", "command", "missing.txt", "use one of: bot"])
    {
        assert!(result.contains(advice), "{result}");
    }
    assert_eq!(results.len(), 4);
    assert!(!app.folder().join("made").exists());
}

#[tokio::test]
async fn calls_take_effect_and_are_answered_in_call_order() {
    let mut app = start().await;
    let read = json!({ "path": "a" });
    let calls = shell("sleep 0.2; echo first > a")
        .and_call("read_file", read.clone())
        .and_call("search", json!({ "pattern": "first" }))
        .and_call("write_file", json!({ "path": "a", "content": "second" }))
        .and_call("read_file", read);
    app.model.push(calls);
    app.ask("go").await;
    let messages = last_request(&app).messages;
    for (index, word) in [(3, "first"), (4, "first"), (6, "second")] {
        assert!(
            matches!(&messages[index], Said::Result { text } if text.contains(word)),
            "{messages:?}"
        );
    }
}

#[tokio::test]
async fn a_steer_reaches_the_model_at_the_next_step_after_the_results() {
    let mut app = start().await;
    let latch = Latch::new();
    app.model.push(
        Reply::text("On it").and_wait(&latch).and_call("shell", json!({ "command": "true" })),
    );
    let turn = app.send("first").await;
    app.item(is_text).await;
    assert_eq!(app.send("second").await, turn);
    assert_eq!(outline(&app.history().await)[2], "person (waiting): second");
    latch.open();

    let ended = app.ended(turn).await;
    assert_eq!(
        outline(&ended.items),
        ["person: first", "bot: On it", "person: second", "shell", "bot: ok"]
    );
    assert_eq!(
        sent(&last_request(&app)),
        ["person: first", "bot: On it<shell>", "result", "person: second"]
    );
}

#[tokio::test]
async fn a_steer_during_the_final_reply_adds_a_step_and_a_later_one_opens_a_turn() {
    let mut app = start().await;
    let latch = Latch::new();
    app.model.push(Reply::text("Done").and_wait(&latch));
    let turn = app.send("first").await;
    app.item(is_text).await;
    app.send("second").await;
    latch.open();
    assert_eq!(
        outline(&app.ended(turn).await.items),
        ["person: first", "bot: Done", "person: second", "bot: ok"]
    );
    assert_eq!(outline(&app.ask("third").await.items), ["person: third", "bot: ok"]);
    assert_eq!(app.outcomes().await, [Outcome::Success; 2]);
}

#[tokio::test]
async fn messages_that_race_with_settlement_are_each_delivered_once_and_answered() {
    let mut app = start().await;
    let mut last = TurnId(0);
    for number in 0..60 {
        last = app.send(&number.to_string()).await;
        tokio::time::sleep(std::time::Duration::from_millis(number % 12)).await;
    }
    app.ended(last).await;
    let mut delivered = sent(&last_request(&app));
    delivered.retain(|line| line.starts_with("person"));
    assert_eq!(delivered, Vec::from_iter((0..60).map(|number| format!("person: {number}"))));
    assert!(app.outcomes().await.iter().all(|outcome| *outcome == Outcome::Success));
}

#[tokio::test]
async fn stop_after_the_second_file_allows_no_further_step() {
    let mut app = start().await;
    let third = Latch::new();
    for number in 1..=10 {
        let reply = if number == 3 { Reply::empty().and_wait(&third) } else { Reply::empty() };
        app.model.push(
            reply.and_call("write_file", json!({ "path": number.to_string(), "content": "x" })),
        );
    }
    let turn = app.send("write ten").await;
    app.model.wait_for_requests(3).await;
    app.stop().await;
    assert_eq!(app.outcomes().await, [Outcome::Cancelled]);
    third.open();

    assert_eq!(
        outline(&app.ended(turn).await.items),
        ["person: write ten", "write_file", "write_file", "[stopped]"]
    );
    app.call(Quit {}).await;
    app.revive().await;
    assert_eq!(app.model.requests().len(), 3);
    assert!(app.folder().join("2").exists() && !app.folder().join("3").exists());
}

#[tokio::test]
async fn stop_closes_the_running_call_and_those_behind_it() {
    let mut app = start().await;
    app.model.push(
        shell("echo started; sleep 600").and_call("shell", json!({ "command": "touch never" })),
    );
    let turn = app.send("go").await;
    app.item(|item| item.text.contains("started")).await;
    app.send("and this").await;
    app.stop().await;

    let items = app.ended(turn).await.items;
    assert_eq!(
        outline(&items),
        [
            "person: go",
            "shell (Stopped)",
            "shell (Stopped)",
            "person (waiting): and this",
            "[stopped]"
        ]
    );
    assert!(items[1].text.starts_with("started") && items[2].text.contains("did not run"));
    assert_eq!(app.status().await.offers, [Offer::Resend]);
    app.resume(Offer::Resend).await;
    assert_eq!(
        sent(&last_request(&app)),
        ["person: go", "bot: <shell><shell>", "result", "result", "person: and this"]
    );
    assert!(!app.folder().join("never").exists());
}

#[tokio::test]
async fn a_stopped_reply_keeps_its_text_and_can_be_continued() {
    let mut app = start().await;
    app.model.push(Reply::text("One,").and_text(" two,").and_hang());
    let turn = app.send("count").await;
    app.event(|event| matches!(event, Event::Text { .. }).then_some(())).await;
    app.stop().await;
    assert_eq!(
        outline(&app.ended(turn).await.items),
        ["person: count", "bot (Stopped): One, two,", "[stopped]"]
    );

    app.resume(Offer::Continue).await;
    assert_eq!(
        sent(&last_request(&app)),
        ["person: count", "bot: One, two,", "person: Continue from where you stopped."]
    );
}

#[tokio::test]
async fn regenerate_replaces_the_reply_without_running_its_calls_again() {
    let mut app = start().await;
    app.tool("shell", json!({ "command": "echo x >> runs" })).await;
    assert_eq!(
        app.try_call(Resume { bot: app.bot.id, offer: Offer::Resend }).await,
        Err(Problem::NothingToResume)
    );
    app.resume(Offer::Regenerate).await;
    assert_eq!(
        outline(&app.history().await),
        ["person: go", "shell", "bot (Replaced): done", "bot: ok"]
    );
    assert_eq!(sent(&last_request(&app)), ["person: go", "bot: <shell>", "result"]);
    assert_eq!(std::fs::read_to_string(app.folder().join("runs")).unwrap(), "x\n");
}

#[tokio::test]
async fn a_turn_ends_at_a_hundred_steps_or_the_bots_own_limit_and_can_go_on() {
    let mut app = start().await;
    app.model.respond(|_| shell("true"));
    let ended = app.ask("forever").await;
    assert_eq!(
        (ended.outcome, ended.problem()),
        (Outcome::Error, Some(&Problem::StepLimit { limit: 100 }))
    );
    assert_eq!(app.model.requests().len(), 100);

    app.change_bot(|bot| bot.step_limit = Some(2)).await;
    assert_eq!(app.status().await.offers, [Offer::Continue]);
    assert_eq!(outline(&app.resume(Offer::Continue).await.items), ["shell", "shell", "[failed]"]);
}

#[tokio::test]
async fn the_same_failure_three_times_running_ends_the_turn() {
    let mut app = start().await;
    for command in ["false", "false", "true", "false", "false", "exit 2", "false", "false", "false"]
    {
        app.model.push(shell(command));
    }
    let ended = app.ask("go").await;
    assert_eq!(ended.problem(), Some(&Problem::RepeatedFailure { tool: "shell".into() }));
    assert_eq!(app.model.requests().len(), 9);
    assert_eq!(app.status().await.offers, [Offer::Continue]);
}

#[tokio::test]
async fn a_call_that_fails_differently_each_time_is_left_to_go_on() {
    let mut app = start().await;
    for _ in 0..4 {
        app.model.push(shell("echo x >> tries; wc -l < tries; false"));
    }
    assert_eq!(app.ask("go").await.outcome, Outcome::Success);
}

#[tokio::test]
async fn one_bot_never_waits_for_another() {
    let mut app = start().await;
    app.model.push(Reply::text("slow").and_hang());
    let slow = app.send("take your time").await;
    app.item(is_text).await;
    let ada = app.bot.clone();
    app.bot = app.add_bot("Bob").await;
    assert_eq!(outline(&app.ask("quick").await.items), ["person: quick", "bot: ok"]);
    assert_eq!(sent(&last_request(&app)), ["person: quick"]);
    app.bot = ada;
    assert_eq!(app.status().await.turn, Some(slow));
}

#[tokio::test]
async fn long_chinese_text_is_whole_and_its_previews_end_on_a_character() {
    let mut app = start().await;
    for lead in ["", "a", "ab"] {
        let text = format!("{lead}{}🐢", "龜".repeat(5000));
        app.model.push(
            Reply::text(&text).and_call("shell", json!({ "command": format!("echo {text}") })),
        );
        app.model.push(Reply::text(&text));
        let items = app.ask(&text).await.items;
        assert!(
            [0, 1, 3].iter().all(|&index| items[index].text == text)
                && items[2].text.contains(&text)
        );
        let preview = app.status().await.last_line;
        assert!(text.starts_with(&preview) && preview.chars().count() == 160);
    }
}

#[tokio::test]
async fn a_message_that_is_empty_or_too_long_is_refused_and_so_is_a_flood() {
    let mut app = start().await;
    let bot = app.bot.id;
    let message = |text: &str| SendMessage { bot, text: text.into(), attachments: Vec::new() };
    assert_eq!(
        app.try_call(message(" \n")).await,
        Err(Problem::Required { field: "message".into() })
    );
    let too_long = Problem::TooLong { field: "message".into(), limit: 2 << 20 };
    assert_eq!(app.try_call(message(&"x".repeat(MESSAGE_LIMIT + 1))).await, Err(too_long));
    assert_eq!(app.history().await, []);

    app.model.push(Reply::empty().and_hang());
    app.send("wait").await;
    eventually("the request", async || !app.model.requests().is_empty()).await;
    for _ in 0..100 {
        app.send("more").await;
    }
    assert_eq!(app.try_call(message("more")).await, Err(Problem::TooManyWaiting { limit: 100 }));
}
