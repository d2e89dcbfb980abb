use std::time::Duration;

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::eventually;
use anybot_testkit::scripted::{Reply, ScriptedModel};
use serde_json::json;
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::*;

/// Whether the text has reached the database's log, which is what outlives the process.
fn is_on_disk(app: &App, text: &str) -> bool {
    String::from_utf8_lossy(&std::fs::read(app.install.data.join("anybot.db-wal")).unwrap())
        .contains(text)
}

#[tokio::test]
async fn a_reply_killed_at_line_ten_keeps_its_lines_marked_interrupted() {
    let mut app = start().await;
    let lines: Vec<_> = (1..=10).map(|number| format!("line {number}\n")).collect();
    let pause = Duration::from_millis(100);
    app.model.push(
        lines
            .iter()
            .fold(Reply::empty(), |reply, line| reply.and_text(line).and_pause(pause))
            .and_hang(),
    );
    app.send("count to twenty").await;
    eventually("line 10 on disk", async || is_on_disk(&app, "line 10")).await;
    // A history call takes the draft's lock, so the save that was seen has committed.
    app.history().await;
    app.kill().await;
    app.revive().await;

    let kept = format!("bot (Interrupted): {}", lines.concat());
    assert_eq!(outline(&app.history().await), ["person: count to twenty", &kept, "[interrupted]"]);
    assert_eq!(app.outcomes().await, [Outcome::Error]);
    assert_eq!(app.status().await.offers, [Offer::Regenerate, Offer::Continue]);
    assert_eq!(app.resume(Offer::Regenerate).await.outcome, Outcome::Success);
    assert_eq!(sent(&last_request(&app)), ["person: count to twenty"]);
}

#[tokio::test]
async fn three_finished_turns_are_whole_after_a_kill_and_no_tool_runs_again() {
    let mut app = start().await;
    for _ in 0..3 {
        app.tool("shell", json!({ "command": "echo ran >> runs" })).await;
    }
    let before = app.history().await;
    app.kill().await;
    app.revive().await;

    assert_eq!((before.len(), app.history().await), (12, before.clone()));
    assert_eq!(app.outcomes().await, [Outcome::Success; 3]);
    app.ask("anything else?").await;
    assert_eq!(std::fs::read_to_string(app.folder().join("runs")).unwrap(), "ran\n".repeat(3));
    assert_eq!(app.model.requests().len(), 7);
}

#[tokio::test]
async fn an_acknowledged_message_survives_and_offers_resend() {
    let mut app = start().await;
    app.model.respond(|_| Reply::empty().and_hang());
    app.send("do not lose me").await;
    app.kill().await;
    app.revive().await;

    assert_eq!(app.history().await[0].text, "do not lose me");
    assert_eq!(app.status().await.offers, [Offer::Resend]);
    app.model.respond(|_| Reply::text("found"));
    app.resume(Offer::Resend).await;
    assert_eq!(sent(&last_request(&app)), ["person: do not lose me"]);
}

#[tokio::test]
async fn an_unanswered_call_is_closed_and_never_run_again() {
    let mut app = start().await;
    app.model.push(
        shell("echo ran >> runs; echo halfway; sleep 600")
            .and_call("shell", json!({ "command": "touch never" })),
    );
    app.send("go").await;
    app.item(|item| item.text.contains("halfway")).await;
    app.kill().await;
    app.revive().await;

    let items = app.history().await;
    assert_eq!(
        outline(&items),
        ["person: go", "shell (Interrupted)", "shell (Interrupted)", "[interrupted]"]
    );
    assert!(items[1].text.contains("halfway") && items[1].text.contains("may have partly run"));
    assert_eq!(app.resume(Offer::Continue).await.outcome, Outcome::Success);
    assert_eq!(std::fs::read_to_string(app.folder().join("runs")).unwrap(), "ran\n");
    assert!(!app.folder().join("never").exists());
}

#[tokio::test]
async fn quitting_and_restarting_a_bot_cancel_the_turn_and_mark_it_interrupted() {
    let mut app = start().await;
    app.model.respond(|_| Reply::text("half").and_hang());
    app.send("one").await;
    app.item(is_text).await;
    app.call(RestartBot { bot: app.bot.id }).await;
    app.send("two").await;
    app.item(|item| matches!(item.body, Body::AssistantText { state: TextState::Streaming, .. }))
        .await;
    app.install.run(&["quit"]).await.ok();
    app.revive().await;

    let turn = |text| [text, "bot (Interrupted): half", "[interrupted]"];
    assert_eq!(outline(&app.history().await), [turn("person: one"), turn("person: two")].concat());
    assert_eq!(app.outcomes().await, [Outcome::Cancelled; 2]);
}

#[tokio::test]
async fn a_signature_goes_back_unchanged_after_a_restart() {
    for kind in
        [ProviderKind::Anthropic, ProviderKind::Gemini, ProviderKind::Openai, ProviderKind::Xai]
    {
        let mut app = start_with(kind).await;
        app.model.push(
            Reply::empty().and_thinking("Hmm.").and_call("shell", json!({ "command": "true" })),
        );
        app.model.push(Reply::empty().and_hang());
        app.send("go").await;
        app.model.wait_for_requests(2).await;
        app.kill().await;
        app.revive().await;

        assert_eq!(app.resume(Offer::Continue).await.outcome, Outcome::Success);
        let requests = app.model.requests();
        assert_eq!((requests.len(), &requests[2].body), (3, &requests[1].body));
        assert!(
            ["ignature", "encrypted_content\":"]
                .iter()
                .any(|field| requests[2].body.contains(field)),
            "{kind:?}"
        );
        assert_eq!(app.model.rejections(), [""; 0]);
    }
}

#[tokio::test]
async fn data_that_is_damaged_or_from_a_newer_version_is_refused_untouched() {
    let install = install();
    install.run(&["status"]).await.ok();
    install.run(&["quit"]).await.ok();
    let path = install.data.join("anybot.db");
    let mut newer = std::fs::read(&path).unwrap();
    // The last byte of SQLite's `user_version`.
    newer[63] = 200;
    for (bytes, complaint) in [(newer, "newer AnyBot"), (vec![b'x'; 8192], "not a database")] {
        std::fs::write(&path, &bytes).unwrap();
        assert!(install.run(&["bot", "list"]).await.failed(1).contains(complaint));
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
}

#[tokio::test]
async fn a_full_disk_gives_an_error_and_damages_nothing() {
    // A small disk of its own, in a private mount namespace that every command then joins.
    let mut install = install();
    std::fs::create_dir(&install.data).unwrap();
    let mount =
        "mount -t tmpfs -o size=4m tmpfs \"$ANYBOT_HOME\" && echo mounted && exec sleep 600";
    let mut holder = install
        .command_for("unshare")
        .args(["--map-root-user", "--mount", "sh", "-c", mount])
        .spawn()
        .unwrap();
    let mounted = BufReader::new(holder.stdout.take().unwrap()).lines().next_line().await.unwrap();
    assert_eq!(mounted.as_deref(), Some("mounted"));
    let target = holder.id().unwrap().to_string();
    install.wrapper =
        ["nsenter", "--target", &target, "--user", "--mount", "--preserve-credentials"]
            .map(Into::into)
            .into();
    let install = EndsWithTest(install);
    let EndsWithTest(install) = &install;
    let fill = async || {
        assert!(
            install
                .shell("cat /dev/zero >> \"$ANYBOT_HOME/filler\"")
                .await
                .stderr
                .contains("No space")
        )
    };

    let model = ScriptedModel::start().await;
    model.require_key("sk-kept");
    let address = model.base_url(ProviderKind::Compatible);
    install
        .run_with_input(
            &[
                "provider",
                "add",
                "p",
                "--kind",
                "compatible",
                "--base-url",
                &address,
                "--key-stdin",
            ],
            b"sk-kept",
        )
        .await
        .ok();
    install.run(&["bot", "add", "Ada", "--provider", "p", "--model", "m"]).await.ok();
    install.run(&["send", "Ada", "before"]).await.ok();

    // The disk fills in the middle of a reply.
    let latch = anybot_testkit::scripted::Latch::new();
    model.push(Reply::text("half").and_wait(&latch).and_text("x".repeat(20_000)));
    let sending = install.command(&["send", "Ada", "during"]).spawn().unwrap();
    eventually("the reply", async || install.run(&["history", "Ada"]).await.ok().contains("half"))
        .await;
    fill().await;
    latch.open();
    assert!(anybot_testkit::Ran::of(sending).await.failed(1).contains("The disk is full"));

    for command in [&["bot", "set", "Ada", "--name", "Bea"][..], &["send", "Ada", "refused"]] {
        assert!(install.run(command).await.failed(1).contains("The disk is full"));
    }
    install.run(&["quit"]).await.ok();
    fill().await;
    assert_eq!(install.run(&["bot", "list", "--json"]).await.json()[0]["name"], "Ada");

    install.shell("rm \"$ANYBOT_HOME/filler\"").await.ok();
    assert_eq!(install.run(&["send", "Ada", "after"]).await.ok(), "ok\n");
    assert_eq!(
        sent(&model.requests().pop().unwrap()),
        ["person: before", "bot: ok", "person: during", "bot: half", "person: after"]
    );
    let turns = install.run(&["turns", "Ada", "--json"]).await.json();
    assert_eq!(
        Vec::from_iter(turns.iter().map(|turn| &turn["outcome"])),
        ["success", "error", "success"]
    );
}

/// For an engine whose data folder only its own namespace can see.
struct EndsWithTest(anybot_testkit::Install);

impl Drop for EndsWithTest {
    fn drop(&mut self) {
        let _ = self.0.command(&["quit"]).into_std().status();
    }
}
