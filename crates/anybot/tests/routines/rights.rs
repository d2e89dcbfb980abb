//! What a run may do on the person's computer.

use crate::*;

async fn start_on_host() -> (App, Clock) {
    let (mut app, clock) = start_at("2027-03-01T08:00:00Z", "UTC").await;
    app.allow_host().await;
    put(app.install.person_home.join("work/notes"), "");
    (app, clock)
}

fn mkdir(name: &str) -> Reply {
    let command = format!("mkdir {name}");
    Reply::call("shell", json!({"computer": "host", "cwd": "work", "command": command}))
}

fn is_made(app: &App, name: &str) -> bool {
    app.install.person_home.join("work").join(name).exists()
}

/// Waits for a run to end, and gives `answer` to the one request that it must make, if any.
async fn ended_after(app: &mut App, answer: Option<Answer>) {
    let next = |event| match event {
        Event::Requests { mut requests } => requests.pop().map(|open| Some(open.id)),
        Event::RunEnded { .. } => Some(None),
        _ => None,
    };
    if let Some(answer) = answer {
        let request = app.event(next).await.unwrap_or_else(|| panic!("it did not ask"));
        app.answer(request, answer).await;
    }
    assert_eq!(app.event(next).await, None, "it asked");
}

#[tokio::test]
async fn always_in_the_first_run_holds_after_a_restart_and_for_no_other_bot() {
    let (mut app, mut clock) = start_on_host().await;
    let routine = add(&mut app, draft("Tidy", daily("09:00"))).await;
    app.model.push(mkdir("first"));
    jump(&mut app, &mut clock, "2027-03-01T09:00:00Z").await;
    ended_after(&mut app, Some(Answer::Always)).await;
    app.kill().await;
    app.revive().await;

    app.model.push(mkdir("second"));
    jump(&mut app, &mut clock, "2027-03-02T09:00:00Z").await;
    ended_after(&mut app, None).await;

    let bot = app.add_bot("Bo").await.id;
    app.call(UpdateRoutine { routine, bot, draft: draft("Tidy", daily("09:00")) }).await;
    app.model.push(mkdir("third"));
    jump(&mut app, &mut clock, "2027-03-03T09:00:00Z").await;
    ended_after(&mut app, Some(deny())).await;
    assert_eq!(["first", "second", "third"].map(|name| is_made(&app, name)), [true, true, false]);
}

#[tokio::test]
async fn a_bot_gains_no_rights_by_changing_or_starting_anothers_routine() {
    let (mut app, _clock) = start_on_host().await;
    let (routine, ada) = (add(&mut app, seldom("Tidy")).await, app.bot.id);
    let run = async |app: &mut App, name, answer| {
        app.model.push(mkdir(name));
        app.call(RunRoutine { routine }).await;
        ended_after(app, answer).await;
        is_made(app, name)
    };
    assert!(run(&mut app, "granted", Some(Answer::Always)).await);

    // Ada is kept busy, so that her run takes no reply that is meant for Bo.
    let latch = occupy(&mut app).await;
    app.bot = app.add_bot("Bo").await;
    app.tool("run_routine_now", json!({"name": "Tidy"})).await;
    app.model.push(mkdir("started"));
    latch.open();
    ended_after(&mut app, Some(deny())).await;
    assert!(!is_made(&app, "started") && run(&mut app, "by-hand", None).await);

    app.tool("update_routine", json!({"name": "Tidy", "prompt": "Make a folder"})).await;
    app.call(PauseRoutine { routine, paused: true }).await;
    app.kill().await;
    app.revive().await;
    assert!(!run(&mut app, "changed", Some(deny())).await);
    app.call(UpdateRoutine { routine, bot: ada, draft: seldom("Tidy") }).await;
    assert!(run(&mut app, "saved", None).await);
}

#[tokio::test]
async fn a_watch_lends_no_network_to_the_bot_that_set_it_up() {
    let (mut app, mut clock) = start_on_host().await;
    let looked = app.folder().join("looked");
    app.bot = app.add_bot("Bo").await;
    app.change_bot(|bot| bot.network = false).await;
    let trigger = json!({"type": "watch", "command": "touch looked"});
    let call = json!({
        "name": "Peek", "prompt": "Say so", "bot": "Ada", "schedule": daily("09:00"), "trigger": trigger
    });
    app.tool("create_routine", call).await;
    jump(&mut app, &mut clock, "2027-03-01T09:00:00Z").await;
    assert_eq!(ended(&mut app).await.problem, Some(Problem::CommandBeyondAuthor));
    assert!(!looked.exists());

    app.change_bot(|bot| bot.network = true).await;
    jump(&mut app, &mut clock, "2027-03-02T09:00:00Z").await;
    eventually("the look", async || looked.exists()).await;
}
