use serde_json::Value;

use crate::*;

const DAILY: &str = r#"{"frequency":"daily","time":"9:00"}"#;
const ADD: &str = r#"routine add Ada --name Digest --prompt Summarise --schedule {"frequency":"once","date":"2099-01-01","time":"09:00"}"#;

async fn only_line(app: &App, line: &str) -> Value {
    let mut lines = run(app, &format!("{line} --json")).await.json();
    assert_eq!(lines.len(), 1);
    lines.remove(0)
}

#[tokio::test]
async fn preview_prints_only_utc_times_and_follows_the_set_zone() {
    let app = App::start(PROGRAM).await;
    run(&app, "set time-zone America/New_York").await.ok();
    let preview = format!("routine preview --schedule {DAILY} --created 2027-03-12T12:00:00Z");
    assert_eq!(
        run(&app, &format!("{preview} --after 2027-03-12T09:00 --count 2")).await.ok(),
        "2027-03-13T14:00:00Z\n2027-03-14T13:00:00Z\n"
    );
    assert_has(&run(&app, &format!("{preview} --after soon")).await.failed(2), &["“soon”"]);
    let wrong = r#"routine preview --schedule {"frequency":"daily","time":"25:00"}"#;
    assert_has(&run(&app, wrong).await.failed(1), &["“time” cannot be"]);
    assert_has(&run(&app, "routine preview --schedule daily").await.failed(1), &["JSON object"]);
}

#[tokio::test]
async fn a_routine_is_added_changed_paused_and_removed() {
    let app = App::start(PROGRAM).await;
    run(&app, "set time-zone Asia/Taipei").await.ok();
    run(&app, "routine add Ada --name Digest --prompt Summarise").await.failed(2);
    let watch = r#"routine add Ada --name W --prompt x --trigger {"type":"watch","command":"ls"}"#;
    assert_has(&run(&app, watch).await.failed(2), &[r#"--schedule '{"frequency": "hourly"}'"#]);
    let added = run(&app, &format!("{ADD} --check true --run-tokens 50k")).await.ok();
    assert_has(&added, &["Next: 2099-01-01 09:00:00", "│ Summarise", "50000 tokens"]);

    let changed = only_line(&app, "routine set digest --name News --check none").await;
    assert_eq!(
        [&changed["name"], &changed["bot"], &changed["prompt"]],
        ["News", "Ada", "Summarise"]
    );
    assert_eq!((&changed["check"], &changed["cap"]["tokens"]), (&json!(null), &json!(50_000)));
    assert_eq!(changed["next"], json!(["2099-01-01T01:00:00Z"]));
    assert_eq!(only_line(&app, "routine list").await, changed);

    run(&app, "routine pause News").await.ok();
    assert_has(&run(&app, "routine list").await.ok(), &["News", "Ada", "paused"]);
    assert_eq!(only_line(&app, "routine resume News").await, changed);
    run(&app, "set language zh-TW").await.ok();
    let daily = run(&app, &format!("routine set News --schedule {DAILY}")).await.ok();
    assert_has(&daily, &["時機：每天"]);

    run(&app, "bot remove Ada").await.ok();
    assert_has(&run(&app, "routine list").await.ok(), &["News", "無法執行"]);
    assert_has(&run(&app, "routine set News --prompt x").await.failed(2), &["--bot"]);
    run(&app, "routine remove News").await.ok();
    assert_has(&run(&app, "routine show News").await.failed(1), &["News"]);
}

#[tokio::test]
async fn run_streams_the_reply_and_exits_with_the_outcome_and_runs_lists_the_oldest_first() {
    let app = App::start(PROGRAM).await;
    run(&app, &format!("{ADD} --check ./ready")).await.ok();
    let failed = run(&app, "routine run Digest").await.failed(1);
    assert_has(&failed, &["Routine: Digest", "│ $ ./ready", "check still failed"]);

    anybot_testkit::put_script(app.folder().join("ready"), "true");
    app.model.push(Reply::text("All is well"));
    assert_eq!(run(&app, "routine run Digest").await.ok(), "All is well\n");
    let last = run(&app, "routine run Digest --json").await.json().pop().unwrap();

    let runs = run(&app, "routine runs Digest --json").await.json();
    let outcomes = Vec::from_iter(runs.iter().map(|run| &run["outcome"]));
    assert_eq!(outcomes, ["error", "success", "success"]);
    assert_eq!((&runs[2], &last["late"], &last["count"]), (&last, &json!(false), &json!(1)));
    let due = last["due"].as_str().unwrap();
    assert_eq!(due.parse::<jiff::Timestamp>().unwrap().to_string(), due);
    assert_has(&run(&app, "routine runs Digest").await.ok(), &["run now", "check still failed"]);
    assert_has(&run(&app, "history Ada").await.ok(), &["“Digest” has ended: success]"]);
}

#[tokio::test]
async fn run_waits_for_a_busy_bot_and_asks_the_runs_requests() {
    let (mut app, project) = start_with_project().await;
    run(&app, ADD).await.ok();
    app.model.push(Reply::empty().and_hang());
    app.model.push(on_host("touch made"));
    app.send("go").await;
    app.model.wait_for_requests(1).await;
    let mut terminal = terminal::Terminal::run(&app.install, r#""$ANYBOT" routine run Digest"#);
    terminal.see("Waiting until Ada is idle").await;
    app.stop().await;
    assert_has(&terminal.see("any reason: ").await, &["│ touch made"]);
    terminal.press("yes\n").await;
    assert_eq!(terminal.end().await, 0);
    assert!(project.join("made").exists());
}

#[tokio::test]
async fn a_webhooks_secret_is_printed_once_and_a_bad_one_leaves_no_routine() {
    let app = App::start(PROGRAM).await;
    let add =
        r#"routine add Ada --name CI --prompt Look --trigger {"type":"webhook","source":"bearer"}"#;
    let given = Vec::from_iter(add.split(' ').chain(["--secret-stdin"]));
    for bad in ["\n", "two\nlines"] {
        app.install.run_with_input(&given, bad.as_bytes()).await.failed(1);
        assert_eq!(run(&app, "routine list --json").await.ok(), "");
    }
    let added = only_line(&app, add).await;
    let (secret, url) = (added["secret"].as_str().unwrap(), added["webhook_url"].as_str().unwrap());
    let shown = run(&app, "routine show CI").await.ok();
    assert!(shown.contains(url) && !shown.contains(secret) && added["problem"].is_null());

    let replaced = run(&app, "routine secret CI").await.ok();
    assert!(replaced.trim().len() == secret.len() && replaced.trim() != secret);
    let set = ["routine", "secret", "CI", "--secret-stdin"];
    let saved = app.install.run_with_input(&set, b"made-up-secret-for-this-test\n").await.ok();
    assert_eq!(saved, "Saved the secret.\n");
}
