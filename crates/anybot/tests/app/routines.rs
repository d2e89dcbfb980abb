use crate::*;

#[tokio::test]
async fn a_new_routine_is_described_with_its_next_three_runs_in_the_persons_zone() {
    let mut app = App::start(PROGRAM).await;
    app.change_settings(|settings| settings.time_zone = Some("Asia/Taipei".into())).await;
    // As a string of JSON, which is how some models send an object.
    let schedule = r#"{"frequency": "weekly", "daysOfWeek": ["mo"], "time": "1:30", "timezone": "UTC", "until": null}"#;
    let arguments = json!({
        "name": "週報", "prompt": "Sum up the week", "schedule": schedule, "trigger": {},
        "check": "test -s report.md", "run_tokens": "5000", "run_dollars": 0.5,
    });
    let Called { result, call, .. } = app.tool_answering("create_routine", arguments, &[]).await;

    let routine = find_routine(&mut app, "週報").await;
    assert_eq!(call.detail, Some(CallDetail::Routine { routine: routine.id }));
    assert_eq!(routine.bot, Some(app.bot.id));
    assert_eq!(routine.settings.cap, RunCap { tokens: Some(5000), dollars: Some(0.5) });
    assert_eq!(routine.settings.check.as_deref(), Some("test -s report.md"));
    assert_says(&result, "Monday");
    let (_, next) = result.split_once("Next (Asia/Taipei): ").unwrap();
    let next = Vec::from_iter(next.split(", "));
    assert_eq!(next.len(), 3);
    assert!(next.iter().all(|it| it.starts_with("Mon ") && it.ends_with(" 09:30")), "{result}");
}

#[tokio::test]
async fn a_webhook_shows_its_address_and_never_its_secret() {
    let mut app = App::start(PROGRAM).await;
    let trigger = json!({"type": "webhook", "source": "github", "events": ["push"], "path": ""});
    let arguments = json!({"name": "CI", "prompt": "Look", "trigger": trigger});
    let result = done(&mut app, "create_routine", arguments).await;
    let routine = find_routine(&mut app, "CI").await;
    assert_says(&result, routine.webhook_url.as_deref().unwrap());
    assert_says(&result, "the person sets on the routine's card");

    let secret = app.call(SetWebhookSecret { routine: routine.id, secret: None }).await.unwrap();
    assert_says(&done(&mut app, "list_routines", json!({"name": "ci"})).await, "push");
    assert!(!app.model.requests().pop().unwrap().body.contains(secret.reveal()));
}

#[tokio::test]
async fn a_change_keeps_what_it_leaves_out_and_never_touches_the_cap() {
    let mut app = App::start(PROGRAM).await;
    let (bot, cap) = (app.bot.id, RunCap { tokens: Some(9000), dollars: Some(2.0) });
    let before = add_routine(&mut app, bot, "Digest", cap).await;

    let change = json!({"name": "digest", "new_name": "News", "check": "true", "paused": true});
    assert_says(&done(&mut app, "update_routine", change).await, "It is paused");
    let after = find_routine(&mut app, "News").await;
    let kept = RoutineSettings { name: "News".into(), ..before.settings };
    assert_eq!(after.settings, RoutineSettings { check: Some("true".into()), ..kept.clone() });
    assert!(after.paused);

    for raise in
        [json!({"run_tokens": 99_000}), json!({"cap": {"tokens": 1}}), json!({"remove": "cap"})]
    {
        let mut change = raise;
        change["name"] = json!("News");
        refused(&mut app, "update_routine", change).await;
    }
    let change = json!({"name": "News", "remove": ["check"], "paused": false});
    assert_says(&done(&mut app, "update_routine", change).await, "Thu 2099-01-01 09:00");
    assert_eq!(find_routine(&mut app, "News").await.settings, kept);
    let again = json!({"name": "news", "prompt": "x", "schedule": far_off()});
    assert_says(&refused(&mut app, "create_routine", again).await, "already in use");
}

#[tokio::test]
async fn a_bots_own_routine_runs_after_its_turn_and_shows_in_the_list() {
    let mut app = App::start(PROGRAM).await;
    assert_eq!(done(&mut app, "list_routines", json!({})).await, "There are no routines.");
    let bot = app.bot.id;
    add_routine(&mut app, bot, "Digest", RunCap::default()).await;
    app.start_tool("run_routine_now", json!({"name": "Digest"})).await;
    until_run_ends(&mut app, deny()).await;
    let requests = app.model.requests();
    assert_says(requests[3].last_result().unwrap(), "once you have ended this turn");
    assert_says(requests[4].last_user().unwrap(), "The person's task");

    let line: Value = done(&mut app, "list_routines", json!({})).await.parse().unwrap();
    assert_eq!([&line["name"], &line["bot"], &line["last_run"]], ["Digest", "Ada", "success"]);
    let unknown = refused(&mut app, "run_routine_now", json!({"name": "Nope"})).await;
    assert_eq!(unknown, "There is no routine named “Nope”. list_routines has their names.");
}

#[tokio::test]
async fn a_long_list_is_cut_and_says_so() {
    let mut app = App::start(PROGRAM).await;
    let bot = app.bot.id;
    for number in 0..50 {
        add_routine(&mut app, bot, &format!("{number:0>190}"), RunCap::default()).await;
    }
    let result = done(&mut app, "list_routines", json!({})).await;
    assert!(result.len() < 12_200);
    assert_says(&result, "more are not shown");
}
