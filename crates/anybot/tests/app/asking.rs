//! What asks, and when.

use crate::*;

/// Has Bo make a call in a turn that Ada's message started.
async fn through_bo(app: &mut App, tool: &str, arguments: Value, answers: &[Answer]) -> Vec<Ask> {
    app.model.push(Reply::call("message_bot", json!({"bot": "Bo", "message": "do it"})));
    app.model.push(Reply::call(tool, arguments));
    let turn = app.send("go").await;
    app.answer_all(turn, answers).await
}

async fn state(app: &mut App) -> (Vec<BotSettings>, Vec<Routine>, Settings) {
    let bots = app.call(ListBots {}).await.into_iter().map(|bot| bot.settings).collect();
    (bots, app.call(ListRoutines {}).await, app.call(GetSettings {}).await)
}

#[tokio::test]
async fn deleting_and_changing_a_provider_or_default_computer_ask_even_in_direct_mode() {
    let mut app = App::start(PROGRAM).await;
    app.change_settings(|settings| settings.direct_mode = true).await;
    app.add_provider(ProviderKind::Openai).await;
    app.add_bot("Bo").await;
    let bot = app.bot.id;
    add_routine(&mut app, bot, "Digest", RunCap::default()).await;
    for (tool, arguments) in [
        ("delete_routine", json!({"name": "Digest"})),
        ("update_bot", json!({"name": "Bo", "provider": "openai"})),
        ("update_bot", json!({"name": "Bo", "default_computer": "host"})),
        ("create_bot", json!({"name": "Cy", "provider": "openai"})),
    ] {
        let before = state(&mut app).await;
        let asked = app.tool_answering(tool, arguments.clone(), &[deny()]).await.asked;
        assert_eq!(state(&mut app).await, before, "{arguments}");
        let shown = arguments.as_object().unwrap().iter();
        let shown = shown.map(|(name, value)| (name.clone(), value.as_str().unwrap().to_owned()));
        assert_eq!(
            asked[0].subject,
            Subject::App { tool: tool.into(), arguments: shown.collect() }
        );
        assert_eq!(asked[0].always, None);

        app.tool_answering(tool, arguments.clone(), &[Answer::Once]).await;
        assert_ne!(state(&mut app).await, before, "{arguments}");
    }
}

#[tokio::test]
async fn in_a_turn_that_the_person_did_not_start_every_change_asks_and_no_look_does() {
    let mut app = App::start(PROGRAM).await;
    let bo = app.add_bot("Bo").await;
    add_routine(&mut app, bo.id, "Digest", RunCap::default()).await;
    let before = state(&mut app).await;
    for (tool, arguments) in [
        ("create_routine", json!({"name": "New", "prompt": "x", "schedule": far_off()})),
        ("update_routine", json!({"name": "Digest", "paused": true})),
        ("run_routine_now", json!({"name": "Digest"})),
        ("create_bot", json!({"name": "Cy"})),
        ("update_bot", json!({"name": "Ada", "pinned": true})),
        ("update_settings", json!({"theme": "dark"})),
    ] {
        through_bo(&mut app, tool, arguments, &[deny()]).await;
    }
    for tool in ["list_routines", "list_bots", "list_computers"] {
        through_bo(&mut app, tool, json!({}), &[]).await;
    }
    assert_eq!(state(&mut app).await, before);
    through_bo(&mut app, "update_settings", json!({"theme": "dark"}), &[Answer::Once]).await;
    assert_eq!(app.call(GetSettings {}).await.theme, Theme::Dark);
}

#[tokio::test]
async fn a_run_asks_before_it_changes_its_own_routine() {
    let mut app = App::start(PROGRAM).await;
    let bot = app.bot.id;
    let routine = add_routine(&mut app, bot, "Digest", RunCap::default()).await;
    app.model.push(Reply::call("update_routine", json!({"name": "Digest", "prompt": "Other"})));
    app.call(RunRoutine { routine: routine.id }).await;
    assert_eq!(until_run_ends(&mut app, deny()).await.len(), 1);
    assert_eq!(find_routine(&mut app, "Digest").await.settings, routine.settings);
}

#[tokio::test]
async fn a_wrong_call_names_its_fault_and_troubles_nobody() {
    let mut app = App::start(PROGRAM).await;
    app.add_bot("Bo").await;
    let routine = |field: &str, value| json!({"name": "R", "prompt": "x", field: value});
    let on_mars = json!({"frequency": "daily", "time": "9:00", "timezone": "Mars/Base"});
    for (tool, arguments, fault) in [
        ("create_routine", routine("schedule", on_mars), "“timezone” cannot be"),
        ("create_routine", routine("schedule", json!("daily")), "`schedule` must be a JSON object"),
        ("create_routine", routine("trigger", json!({"type": "watch"})), "needs “command”"),
        ("create_routine", routine("check", json!("true")), "a `schedule` or a `trigger`"),
        ("update_routine", json!({"name": "R"}), "changes nothing"),
        ("update_bot", json!({"name": "Ada", "new_name": "x".repeat(41)}), "40 characters"),
        ("update_settings", json!({"time_zone": "Mars/Base"}), "`time_zone` must be"),
    ] {
        through_bo(&mut app, tool, arguments, &[]).await;
        assert_says(
            app.model.requests().iter().rev().nth(1).unwrap().last_result().unwrap(),
            fault,
        );
    }
}
