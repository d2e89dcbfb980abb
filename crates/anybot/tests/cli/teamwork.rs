use crate::terminal::Terminal;
use crate::*;

fn message(bot: &str, text: &str) -> Reply {
    Reply::call("message_bot", json!({ "bot": bot, "message": text }))
}

#[tokio::test]
async fn only_the_bots_own_words_are_the_reply() {
    let mut app = App::start(PROGRAM).await;
    app.add_bot("Bo").await;
    for reply in [
        message("Bo", "What time is it?"),
        Reply::text("Noon"),
        Reply::call("start_helper", json!({ "task": "Count" })),
        Reply::call("shell", json!({ "command": "echo 3" })),
        Reply::text("There are three"),
        Reply::text("Done"),
    ] {
        app.model.push(reply);
    }
    let sent = run(&app, "send Ada go").await;
    let exchange = ["Ada to Bo:\n  │ What time is it?", "Bo to Ada:\n  │ Noon"];
    assert_has(&sent.stderr, &exchange);
    assert_has(&sent.stderr, &["  ┆ A helper has started", " shell echo 3"]);
    assert_eq!(sent.ok(), "Done\n");

    let history = run(&app, "history Ada").await.ok();
    assert_has(&history, &exchange);
    assert_has(&history, &["  ┆ ✓ shell echo 3", "  ┆ Helper:\n  ┆ There are three", "Ada:\nDone"]);
    assert_has(&run(&app, "history Bo").await.ok(), &exchange[..1]);
}

#[tokio::test]
async fn send_asks_the_requests_of_the_bots_that_its_turn_woke_and_of_no_other() {
    let (mut app, project) = start_with_project().await;
    for name in ["Bo", "Cy"] {
        app.add_bot(name).await;
    }
    let bystander = app.add_bot("Di").await;
    let ada = std::mem::replace(&mut app.bot, bystander);
    app.model.push(on_host("touch unrelated"));
    app.send("go").await;
    opened(&mut app).await;
    app.bot = ada;

    for reply in [message("Bo", "pass it on"), message("Cy", "do it"), on_host("touch made")] {
        app.model.push(reply);
    }
    let mut terminal = Terminal::run(&app.install, r#""$ANYBOT" send Ada go"#);
    let card = terminal.see("any reason: ").await;
    assert_has(&card, &["Allow Cy to run", "│ touch made", "working for Ada", "working for Bo"]);
    assert!(!card.contains("unrelated"));
    terminal.press("always\n").await;
    terminal.see("Always allowed").await;
    assert_eq!(terminal.end().await, 0);
    assert!(project.join("made").exists());
    assert_has(&run(&app, "grant list").await.ok(), &["Cy (for Ada)", "Cy (for Bo)"]);
    let grants = run(&app, "grant list --json").await.json();
    assert!(grants.iter().any(|grant| grant["for_bot"] == "Ada"));
}

#[tokio::test]
async fn a_request_of_an_app_tool_shows_each_argument_apart() {
    let mut app = App::start(PROGRAM).await;
    let arguments = json!({ "name": "Ada", "default_computer": "host\n  pinned:" });
    app.start_tool("update_bot", arguments).await;
    opened(&mut app).await;
    assert_has(
        &run(&app, "requests").await.ok(),
        &[
            "Allow Ada to change this bot?\n  name:\n  │ Ada\n  default_computer:\n  │ host\n  │   pinned:\n",
        ],
    );
    run(&app, "set language zh-TW").await.ok();
    assert_has(&run(&app, "requests").await.ok(), &["允許 Ada 修改這個 Bot 嗎？"]);
}
