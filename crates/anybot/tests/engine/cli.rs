use anybot_protocol::*;
use anybot_testkit::scripted::{Latch, Reply, ScriptedModel};
use anybot_testkit::{Ran, eventually};
use futures_util::future::join_all;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::*;

#[tokio::test]
async fn a_newcomer_gets_from_nothing_to_a_reply() {
    let (install, model) = (install(), ScriptedModel::start().await);
    let address = model.base_url(ProviderKind::Ollama);
    install
        .run(&["provider", "add", "本機", "--kind", "ollama", "--base-url", &address])
        .await
        .ok();
    assert!(install.run(&["provider", "models", "本機"]).await.ok().contains("scripted"));
    install
        .run(&[
            "bot",
            "add",
            "小安",
            "--provider",
            "本機",
            "--model",
            "scripted",
            "--context",
            "32k",
        ])
        .await
        .ok();

    model.push(Reply::text("Looking.").and_call("shell", json!({ "command": "echo hi > note" })));
    model.push(Reply::text("All ").and_text("done."));
    let ran = install.run(&["send", "小安", "write a note"]).await;
    let changes =
        "Files: 1 added, 0 changed, 0 removed\n  + note\nTo undo: anybot undo 小安 --turn 1\n";
    assert_eq!(
        (ran.stderr.clone(), ran.ok()),
        (format!("› shell echo hi > note\n{changes}"), "Looking.\nAll done.\n".into())
    );
    let folder = install.run(&["bot", "dir", "小安"]).await.ok();
    assert_eq!(std::fs::read_to_string(format!("{}/note", folder.trim_end())).unwrap(), "hi\n");
    assert_eq!(model.requests()[0].json["options"]["num_ctx"], 32_000);

    let history = install.run(&["history", "小安", "--json"]).await.json();
    assert_eq!(
        Vec::from_iter(history.iter().map(|item| &item["kind"])),
        ["user", "assistant-text", "tool-call", "assistant-text", "changes"]
    );
    let turns = install.run(&["turns", "小安", "--json"]).await.json();
    assert_eq!(
        (&turns[0]["outcome"], &turns[0]["turn_id"]),
        (&json!("success"), &history[0]["turn_id"])
    );
    assert!(turns[0]["settled_at_ms"].is_u64() && history[0]["text"] == "write a note");
    assert_eq!(
        install.run(&["history", "小安"]).await.ok(),
        format!(
            "You:\nwrite a note\n\n小安:\nLooking.\n\n✓ shell echo hi > note\n\n小安:\nAll done.\n\n{changes}\n"
        )
    );
    assert_eq!(
        install.run(&["bot", "list"]).await.ok(),
        "Name  Provider  Model     State  Primary\n小安  本機      scripted  idle   ✓\n"
    );
}

#[tokio::test]
async fn the_engine_starts_once_restarts_and_quits() {
    let install = install();
    install.run(&["quit"]).await.ok();
    install.run(&["status", "--no-start"]).await.failed(1);
    let statuses = join_all((0..4).map(|_| install.run(&["status", "--json"]))).await;
    let first = install.address().unwrap();
    let printed = install.run(&["--version"]).await.ok();
    let version = printed.trim().strip_prefix("anybot ").unwrap();
    assert!(version.starts_with(concat!(env!("CARGO_PKG_VERSION"), " (")), "{version}");
    for status in statuses {
        assert_eq!(status.json(), [json!({ "pid": first.pid, "version": version })]);
    }
    assert!(install.run(&["serve"]).await.failed(1).contains("already running"));

    install.run(&["restart"]).await.ok();
    let second = install.address().unwrap();
    assert!(second.pid != first.pid && second.port == first.port);
    assert!(install.run(&[]).await.ok().starts_with(&format!("{}/#code=", second.url())));
    install.run(&["quit"]).await.ok();
    assert_eq!(install.address(), None);
}

#[tokio::test]
async fn a_background_engine_holds_none_of_its_callers_descriptors() {
    let install = install();
    let program = install.program.display();
    // `cat` ends only once every copy of the pipe is closed.
    install.shell(&format!("'{program}' status 7>&1 >&- 2>&- <&- | cat")).await.ok();
    assert!(install.address().is_some());
}

#[tokio::test]
async fn exit_statuses_and_errors_name_the_cause() {
    let app = start().await;
    let run = async |line: &str| app.install.run(&Vec::from_iter(line.split(' '))).await;
    for (line, status, cause) in [
        ("send Nobody hi", 1, "no bot named “Nobody”"),
        ("bot add Ada --provider compatible --model m", 1, "already in use"),
        ("bot add Bob --provider nope --model m", 1, "no provider named “nope”"),
        ("provider add p --kind compatible", 1, "The address cannot be empty"),
        ("provider add p --kind ollama --base-url ftp://example.com", 1, "not a usable address"),
        ("set time-zone Mars/Olympus", 1, "Mars/Olympus"),
        ("regenerate Ada", 1, "nothing to resume"),
        ("bot add Bob --provider compatible", 2, "--model"),
        ("bot set Ada --context lots", 2, "128k"),
        ("provider add p --kind magic", 2, "openrouter"),
        ("set theme pink", 2, "light, dark, system"),
        ("send Ada", 2, "<TEXT>"),
        ("sned Ada hi", 2, "send"),
    ] {
        let ran = run(line).await;
        assert_eq!(ran.stdout, "");
        let complaint = ran.failed(status);
        assert!(complaint.contains(cause), "{line}: {complaint}");
    }
    app.model.push(Reply::status(401, json!({ "error": { "message": "their own words" } })));
    assert_eq!(
        run("send Ada hi").await.failed(1),
        "The provider did not accept the key. Enter a valid key for it.\n  their own words\n"
    );
    let doctor = run("doctor").await.ok();
    assert!(doctor.contains("✓ Provider compatible"));
    assert!(doctor.contains("– Your screen\n  AnyBot has no display."), "{doctor}");
    app.model.require_key("another");
    let doctor = run("doctor").await;
    assert!(
        doctor.status == Some(1)
            && doctor
                .stdout
                .contains("✗ Provider compatible\n  The provider did not accept the key")
    );
}

#[tokio::test]
async fn settings_and_bot_flags_round_trip_and_the_language_is_followed() {
    let mut app = start().await;
    let run = async |line: &str| app.install.run(&Vec::from_iter(line.split(' '))).await;
    run("bot set ada --daily-tokens 2M --price 3/15 --effort High --fallback-model spare --step-limit 5 --pinned true").await.ok();
    let bot = run("bot set ada --step-limit none --json").await.json().remove(0);
    let fields =
        ["daily_tokens", "effort", "step_limit", "pinned", "model"].map(|field| &bot[field]);
    assert_eq!(json!(fields), json!([2_000_000, "high", null, true, "scripted"]));
    assert_eq!(
        (&bot["fallback"]["model"], &bot["price"]["output"]),
        (&json!("spare"), &json!(15.0))
    );

    assert_eq!(run("get language").await.ok(), "system\n");
    run("set language zh_tw").await.ok();
    assert_eq!(run("get language").await.ok(), "zh-TW\n");
    assert_eq!(run("stop 無名").await.failed(1), "找不到名為「無名」的 Bot。\n");
    app.install.set_env("LANG", "zh_TW.UTF-8");
    assert!(app.install.run(&["send", "--help"]).await.ok().contains("傳送訊息"));

    app.add_provider(ProviderKind::Xai).await;
    assert_eq!(
        app.install.run(&["bot", "add", "G", "--provider", "xai", "--json"]).await.json()[0]["model"],
        "grok-4.5"
    );
}

#[tokio::test]
async fn a_message_comes_from_standard_input_or_may_start_with_a_dash() {
    let app = start().await;
    app.install
        .run_with_input(&["send", "Ada", "-"], "\u{feff}第一行\n第二行".as_bytes())
        .await
        .ok();
    app.install.run(&["send", "Ada", "- a list"]).await.ok();
    assert_eq!(
        sent(&last_request(&app)),
        ["person: 第一行\n第二行", "bot: ok", "person: - a list"]
    );
    assert!(
        app.install
            .run_with_input(&["send", "Ada", "-"], b"\xa5\x78\xa5\x5f")
            .await
            .failed(1)
            .contains("not UTF-8")
    );
}

#[tokio::test]
async fn ctrl_c_and_the_stop_command_cancel_the_turn_and_its_script() {
    for use_ctrl_c in [true, false] {
        let mut app = start().await;
        app.model.push(shell("mkfifo go; echo waiting; cat go; touch marker"));
        let sending = app.install.command(&["send", "Ada", "go"]).spawn().unwrap();
        app.item(|item| item.text.contains("waiting")).await;
        if use_ctrl_c {
            kill_process(Pid::from_raw(sending.id().unwrap() as i32).unwrap(), Signal::INT)
                .unwrap();
        } else {
            app.install.run(&["stop", "Ada"]).await.ok();
        }
        assert!(Ran::of(sending).await.failed(130).ends_with("Stopped\n"));
        assert_eq!(app.outcomes().await, [Outcome::Cancelled]);
        // Opening a pipe without blocking fails only if nothing is left to read it.
        let reader_left = rustix::fs::open(
            app.folder().join("go"),
            rustix::fs::OFlags::WRONLY | rustix::fs::OFlags::NONBLOCK,
            rustix::fs::Mode::empty(),
        );
        assert!(reader_left.is_err() && !app.folder().join("marker").exists());
    }
}

#[tokio::test]
async fn a_second_send_steers_and_both_end_with_the_turn() {
    let mut app = start().await;
    let latch = Latch::new();
    app.model.push(Reply::text("First").and_wait(&latch));
    let first = app.install.command(&["send", "Ada", "one"]).spawn().unwrap();
    app.item(is_text).await;
    let second = app.install.command(&["send", "Ada", "two", "--json"]).spawn().unwrap();
    app.item(|item| item.text == "two").await;
    latch.open();
    assert_eq!(Ran::of(first).await.ok(), "First\nok\n");
    let lines = Ran::of(second).await.json();
    assert_eq!(
        (lines.len(), &lines[0]["text"], &lines[1]["outcome"]),
        (2, &json!("ok"), &json!("success"))
    );
    assert_eq!(app.outcomes().await.len(), 1);
}

#[tokio::test]
async fn a_send_fails_when_the_engine_dies_under_it() {
    let mut app = start().await;
    app.model.push(Reply::text("half").and_hang());
    let sending = app.install.command(&["send", "Ada", "go"]).spawn().unwrap();
    app.item(is_text).await;
    app.kill().await;
    assert!(Ran::of(sending).await.failed(1).contains("stopped unexpectedly"));
}

#[tokio::test]
async fn a_slow_reader_still_gets_the_whole_reply_once() {
    let mut app = start().await;
    let pieces = Vec::from_iter((0..150_000).map(|number| format!("{number} ")));
    app.model.push(pieces.iter().fold(Reply::empty(), Reply::and_text));
    // Nothing reads its output until the turn is over, so it falls far behind.
    let sending = app.install.command(&["send", "Ada", "go"]).spawn().unwrap();
    app.call(request::SubscribeOverview {}).await;
    eventually("the turn's end", async || app.outcomes().await == [Outcome::Success]).await;
    assert!(Ran::of(sending).await.ok() == pieces.concat() + "\n");
}

#[tokio::test]
async fn a_models_text_cannot_steer_the_terminal() {
    let app = start().await;
    app.model
        .push(Reply::text("a\u{1b}]0;title\u{7}b\r\n\u{9b}2J").and_call("\u{1b}[2J", json!({})));
    let ran = app.install.run(&["send", "Ada", "go"]).await;
    let printed =
        [ran.stdout, ran.stderr, app.install.run(&["history", "Ada"]).await.ok()].concat();
    assert!(
        printed.contains("]0;title") && !printed.contains(|c: char| c.is_control() && c != '\n')
    );
}
