use anybot_protocol::Outcome;
use anybot_testkit::scripted::Latch;

use crate::terminal::Terminal;
use crate::*;

const SEND: &str = r#""$ANYBOT" send Ada go"#;
const PROMPT: &str = "any reason: ";

#[tokio::test]
async fn what_was_typed_ahead_and_a_bare_enter_answer_nothing() {
    let (app, project) = start_with_project().await;
    let latch = Latch::new();
    app.model.push(Reply::empty().and_wait(&latch).and_call(
        "shell",
        json!({ "command": "touch made", "computer": "host", "cwd": "project" }),
    ));
    let mut terminal = Terminal::run(&app.install, SEND);
    terminal.press("yes\nalways\ny").await;
    terminal.see("always\r\ny").await;
    latch.open();
    assert_has(&terminal.see(PROMPT).await, &["│ touch made", "May change: "]);
    terminal.press("\n").await;
    terminal.see(PROMPT).await;
    terminal.press("no 先備份\n").await;
    terminal.see("Denied (先備份)").await;
    assert_eq!(terminal.end().await, 0);
    assert!(!project.join("made").exists());
    assert_has(app.model.requests()[1].last_result().unwrap(), &["先備份"]);
}

#[tokio::test]
async fn a_piped_message_is_asked_on_the_terminal_and_always_is_kept() {
    let (app, project) = start_with_project().await;
    for command in ["mkdir once", "touch first", "touch second"] {
        app.model.push(on_host(command));
    }
    let mut terminal = Terminal::run(&app.install, r#"echo yes | "$ANYBOT" send Ada - > reply"#);
    for (command, answer) in [("mkdir once", "y\n"), ("touch first", "always\n")] {
        assert_has(&terminal.see(PROMPT).await, &[&format!("│ {command}")]);
        terminal.press(answer).await;
    }
    terminal.see("Allowed by a grant: commands that start with “touch").await;
    assert_eq!(terminal.end().await, 0);
    assert!(["once", "first", "second"].iter().all(|name| project.join(name).exists()));
    assert_eq!(std::fs::read_to_string(app.install.person_home.join("reply")).unwrap(), "ok\n");
}

#[tokio::test]
async fn an_answer_from_elsewhere_ends_the_prompt_and_ctrl_c_stops_the_turn() {
    let (mut app, project) = start_with_project().await;
    for command in ["touch first", "touch second", "touch third"] {
        app.model.push(on_host(command));
    }
    let mut terminal = Terminal::run(&app.install, SEND);
    let first = opened(&mut app).await;
    terminal.see(PROMPT).await;
    terminal.press("ye").await;
    terminal.see("ye").await;
    run(&app, &format!("allow {first}")).await.ok();

    let second = opened(&mut app).await;
    assert_has(&terminal.see(PROMPT).await, &["Allowed once", "│ touch second"]);
    terminal.press("s\n").await;
    terminal.see(PROMPT).await;
    terminal.press("\u{4}").await;
    terminal.see(&format!("anybot deny {second}")).await;
    run(&app, &format!("deny {second}")).await.ok();

    assert_has(&terminal.see(PROMPT).await, &["│ touch third"]);
    terminal.press("\u{3}").await;
    assert_eq!(terminal.end().await, 130);
    assert_eq!(app.outcomes().await, [Outcome::Cancelled]);
    let made = ["first", "second", "third"].map(|name| project.join(name).exists());
    assert_eq!(made, [true, false, false]);
}

#[tokio::test]
async fn a_background_job_waits_and_a_steering_send_is_asked() {
    let mut app = App::start(PROGRAM).await;
    run(&app, "bot set Ada --computer-tools false").await.ok();
    app.model.push(Reply::call("shell", json!({ "command": "touch made" })));
    let mut background = Terminal::run(&app.install, &format!("set -m; {SEND} & wait $!"));
    opened(&mut app).await;
    background.see("Waiting for the answer").await;

    let mut steering = Terminal::run(&app.install, SEND);
    assert_has(&steering.see(PROMPT).await, &["Allow Ada to use computer tools?"]);
    steering.press("yes\n").await;
    assert_eq!((steering.end().await, background.end().await), (0, 0));
    assert!(app.folder().join("made").exists());
}
