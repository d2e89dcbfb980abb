//! An administrator's policy.

use crate::*;

fn set_policy(app: &App, text: &str) {
    put(app.install.person_home.join(".anybot/policy.json"), text);
}

async fn try_settings(app: &mut App, change: fn(&mut Settings)) -> Result<Settings, Problem> {
    let mut settings = app.call(GetSettings {}).await;
    change(&mut settings);
    app.try_call(SaveSettings { settings, from: None }).await
}

fn locked(field: &str) -> Problem {
    Problem::Locked { field: field.into() }
}

#[tokio::test]
async fn a_lock_or_a_malformed_policy_refuses_host_outright() {
    let mut app = start().await;
    app.change_settings(|settings| settings.direct_mode = true).await;
    for policy in
        [r#"{"AllowLocalExecution": false}"#, r#"{"AllowLocalExecution": "maybe"}"#, "{oops"]
    {
        set_policy(&app, policy);
        assert_eq!(app.call(GetLocks {}).await.local_execution, Some(false), "{policy}");
        let read = app.tool_answering("read_file", on_host("work/notes.txt"), &[]).await;
        assert_says(&read.result, "administrator");
        let turned_on = try_settings(&mut app, |settings| settings.local_execution = true).await;
        assert_eq!(turned_on, Err(locked("local_execution")));
    }
    set_policy(&app, "");
    assert_eq!(app.tool("read_file", on_host("work/notes.txt")).await, "one\n");
}

#[tokio::test]
async fn a_locked_direct_mode_cannot_be_turned_on_from_a_request() {
    let mut app = start_on_host().await;
    set_policy(&app, r#"{"AllowDirectMode": false}"#);
    let turn = app.start_tool("shell", in_work("touch made")).await;
    let (request, _) = app.request().await;
    let link = app.try_call(AnswerRequest { request, answer: Answer::DirectMode }).await;
    assert_eq!(link, Err(locked("direct_mode")));
    app.answer(request, deny()).await;
    app.ended(turn).await;
    assert!(!work(&app).join("made").exists());
}

#[tokio::test]
async fn what_a_lock_pinned_on_does_not_outlast_it() {
    let mut app = start().await;
    set_policy(&app, r#"{"AllowDirectMode": true}"#);
    let turned_off = try_settings(&mut app, |settings| settings.direct_mode = false).await;
    assert_eq!(turned_off, Err(locked("direct_mode")));
    assert!(app.change_settings(|settings| settings.theme = Theme::Dark).await.direct_mode);

    set_policy(&app, "{}");
    let expected = Settings { theme: Theme::Dark, ..Settings::default() };
    assert_eq!(app.call(GetSettings {}).await, expected);
}
