use std::time::Duration;

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::eventually;
use anybot_testkit::scripted::Reply;
use serde_json::json;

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
