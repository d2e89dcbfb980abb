//! The two grants, direct mode and an administrator's lock.

use crate::*;

async fn asked(app: &mut App, steps: Vec<Step>, answers: &[Answer]) -> Vec<Subject> {
    app.model.push(on("host", steps));
    let turn = app.send("go").await;
    app.answer_all(turn, answers).await.into_iter().map(|ask| ask.subject).collect()
}

#[tokio::test]
async fn looking_and_acting_each_ask_once_unless_direct_or_locked() {
    use Answer::{Always, Once};
    use Subject::{ControlScreen, LocalExecution, SeeScreen};
    let desk = Desk::start("640x480").await;
    let mut app = start_at(&desk).await;
    let mut recorder = Recorder::on_desk(&desk, &app).await;
    let both = |key| vec![look(), press(key), look(), press(key)];

    let subjects = asked(&mut app, both("a"), &[Always, Once, Once]).await;
    assert_eq!(subjects, [LocalExecution, SeeScreen, ControlScreen]);
    asked(&mut app, vec![look(), press("b")], &[Always, deny()]).await;
    assert_eq!(asked(&mut app, both("c"), &[Always]).await, [ControlScreen]);
    asked(&mut app, both("d"), &[]).await;

    for grant in app.call(ListGrants {}).await {
        app.call(RemoveGrant { grant: grant.id }).await;
    }
    go_direct(&mut app).await;
    put(app.install.person_home.join(".anybot/policy.json"), r#"{"AllowLocalExecution": false}"#);
    for (_, text) in turn(&mut app, [on("host", [look(), press("e")])]).await {
        assert_says(&text, "administrator");
    }
    put(app.install.person_home.join(".anybot/policy.json"), "{}");
    asked(&mut app, vec![look(), press("End")], &[]).await;
    assert_eq!(recorder::typed(&recorder.take_until("-End").await), "aaccdd");
}

#[tokio::test]
async fn an_always_ask_rule_still_asks_in_direct_mode() {
    let desk = Desk::start("640x480").await;
    let mut app = start_at(&desk).await;
    app.change_settings(|settings| settings.direct_mode = true).await;
    app.model.push(on("host", [("typing", json!({"value": "pay"}))]));
    app.model.push(Reply::text(r#"{"always_ask": [2], "allow": [], "sure": true}"#));
    let turn = app.send("go").await;
    let asked = app.answer_all(turn, &[deny()]).await;
    assert_eq!(asked[0].cautions, [Caution::Rule { rule: Rule::Paying }]);
}
