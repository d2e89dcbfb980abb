//! One bot at a time has the person's keyboard, and cannot use it to give itself anything.

use anybot_testkit::Clock;

use crate::recorder::typed;
use crate::*;

fn held<T>() -> Result<T, Problem> {
    Err(Problem::ScreenHeld { name: "Ada".into() })
}

async fn scene() -> (Desk, App, Recorder, Pair) {
    scene_in(install()).await
}

async fn scene_in(mut install: Install) -> (Desk, App, Recorder, Pair) {
    let desk = Desk::start("800x600").await;
    install.set_env("DISPLAY", &desk.display);
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    go_direct(&mut app).await;
    let (recorder, pair) = (Recorder::on_desk(&desk, &app).await, Pair::new(&mut app).await);
    (desk, app, recorder, pair)
}

/// A call that asks whatever the mode.
fn asking(reply: Reply) -> Reply {
    let arguments = json!({"computer": "host", "command": "touch made", "outside_sandbox": true});
    reply.and_call("shell", arguments)
}

async fn until_running(app: &mut App, turn: TurnId) {
    app.item(|item| {
        let runs = matches!(&item.body, Body::ToolCall(call) if call.ruling.is_some());
        runs && item.turn_id == Some(turn)
    })
    .await;
}

#[tokio::test]
async fn while_a_bot_holds_the_screen_clients_can_only_look_and_stop() {
    let (desk, mut app, mut recorder, pair) = scene().await;
    let (bot, latch) = (app.bot.id, Latch::new());
    let settings = app.change_settings(|it| it.language = Some(Language::TraditionalChinese)).await;
    pair.script(&app.bot, [on("host", [press("a")]), linger(&latch)]);
    app.send("go").await;
    app.event(|event| {
        matches!(event, Event::Status { status, .. } if status.holds_screen).then_some(())
    })
    .await;
    recorder.take_until("-a").await;
    let line = desk.run("xdotool search --classname anybot-marker getwindowname").await;
    assert_says(&line, "Ada 正在操作");

    let save = SaveSettings { settings, from: None };
    assert_eq!(app.try_call(save.clone()).await, held());
    let message = SendMessage { bot: pair.bo.id, text: "go".into(), attachments: Vec::new() };
    assert_eq!(app.try_call(message).await, held());
    assert_eq!(app.try_call(NewUrl {}).await, held());
    assert_eq!(app.try_call(TakeOver { bot, surface: Surface::Screen }).await, held());
    assert_eq!(app.try_call(SetGrant { grant: GrantId(1), level: Level::Always }).await, held());
    assert_eq!(
        app.try_call(AnswerRequest { request: ItemId(1), answer: Answer::Once }).await,
        held()
    );
    let refusal = app.install.run(&["bot", "set", "Ada", "--network", "true"]).await;
    assert_says(&refusal.stderr, "Ada");
    assert_ne!(refusal.status, Some(0));
    app.install.run(&["history", "Ada"]).await.ok();

    app.install.run(&["stop", "Ada"]).await.ok();
    assert!(!app.status().await.holds_screen);
    desk.until_no_marker().await;
    app.call(save).await;
}

#[tokio::test]
async fn the_stop_key_stops_the_turn_whoever_presses_it_and_so_does_losing_the_marker() {
    let (desk, mut app, mut recorder, pair) = scene().await;
    let (chord, never) = (anybot_screen::marker::STOP_KEY.to_lowercase(), Latch::new());
    let by_hand = format!("xdotool key {}", chord.replace("esc", "Escape"));
    let close = "xdotool search --classname anybot-marker windowclose".to_owned();
    for script in [by_hand, close] {
        pair.script(&app.bot, [on("host", [press("a")]), linger(&never)]);
        let turn = app.send("go").await;
        recorder.take_until("-a").await;
        desk.run(&script).await;
        assert_eq!(app.ended(turn).await.outcome, Outcome::Cancelled, "{script}");
        desk.until_no_marker().await;
    }

    // It also stops the bot that asked.
    pair.script(&app.bot, [Reply::call("message_bot", json!({"bot": "Bo", "message": "go"}))]);
    pair.script(&pair.bo, [on("host", [press(&chord)]), linger(&never)]);
    assert_eq!(app.ask("go").await.outcome, Outcome::Cancelled);
}

#[tokio::test]
async fn a_second_bot_waits_its_turn_unless_the_first_waits_for_it() {
    let mut install = install();
    let mut clock = Clock::with_timers(&mut install);
    let (_desk, mut app, mut recorder, pair) = scene_in(install).await;
    let [bo_starts, ada_goes_on] = [Latch::new(), Latch::new()];
    let later = |latch, key| {
        let arguments = json!({"computer": "host", "key": key});
        Reply::empty().and_wait(latch).and_call("computer_use_press_key", arguments)
    };

    let bos = pair.wake_bo(&mut app, [later(&bo_starts, "c")]).await;
    pair.script(&app.bot, [on("host", [press("a")]), later(&ada_goes_on, "b")]);
    app.send("go").await;
    recorder.take_until("-a").await;
    bo_starts.open();
    until_running(&mut app, bos).await;
    ada_goes_on.open();
    assert_says(&all_done(results(app.ended(bos).await.items))[0], "may have changed");
    assert_eq!(typed(&recorder.take_until("-c").await), "bc");

    let message = Reply::call("message_bot", json!({"bot": "Bo", "message": "go"}));
    pair.script(&app.bot, [on("host", [press("d")]), message, on("host", [press("f")])]);
    pair.script(&pair.bo, [on("host", [press("e")])]);
    all_done(results(app.ask("go").await.items));
    assert_eq!(typed(&recorder.take_until("-f").await), "def");

    // The wait has an end.
    let bo_starts = Latch::new();
    let bos = pair.wake_bo(&mut app, [later(&bo_starts, "x")]).await;
    pair.script(&app.bot, [on("host", [press("g")]), linger(&Latch::new())]);
    app.send("go").await;
    recorder.take_until("-g").await;
    pair.until_played(&app.bot).await;
    bo_starts.open();
    until_running(&mut app, bos).await;
    eventually("Bo gives up", async || {
        clock.pass(30);
        app.call(FindBot { name: "Bo".into() }).await.status.turn.is_none()
    })
    .await;
    assert_says(&results(app.ended(bos).await.items)[0].1, "Ada is still using");
    assert_eq!(recorder.events(), [""; 0]);
}

#[tokio::test]
async fn a_request_opens_only_once_the_hold_has_ended_and_input_waits_for_its_answer() {
    let (desk, mut app, mut recorder, pair) = scene().await;
    let (bo_asks, ada_goes_on) = (Latch::new(), Latch::new());
    pair.wake_bo(&mut app, [asking(Reply::empty().and_wait(&bo_asks))]).await;
    let long = ("press_key", json!({"key": "shift", "hold_duration_ms": 1000}));
    let next = json!({"computer": "host", "key": "b"});
    let next = Reply::empty().and_wait(&ada_goes_on).and_call("computer_use_press_key", next);
    pair.script(&app.bot, [on("host", [long]), next]);
    let turn = app.send("go").await;
    recorder.take_until("+Shift_L").await;
    bo_asks.open();

    let (request, _) = app.request().await;
    assert!(!app.status().await.holds_screen);
    assert_eq!(recorder.take_until("-Shift_L").await, ["-Shift_L"]);
    desk.until_no_marker().await;
    ada_goes_on.open();
    until_running(&mut app, turn).await;
    desk.run("xdotool key End").await;
    assert_eq!(recorder.take_until("-End").await, ["+End", "-End"]);

    app.answer(request, Answer::Once).await;
    assert_says(&all_done(results(app.ended(turn).await.items))[1], "may have changed");
    assert_eq!(recorder.take_until("-b").await, ["+b", "-b"]);
}

#[tokio::test]
async fn a_command_that_waits_for_the_bots_own_request_cannot_answer_it() {
    let (_desk, mut app, _recorder, pair) = scene().await;
    let settings = app.call(GetSettings {}).await;
    pair.script(&app.bot, [on("host", [press("a")]), asking(Reply::empty())]);
    let turn = app.send("go").await;
    let (request, _) = app.request().await;

    let late = app.install.run(&["allow", &request.to_string()]).await;
    assert_says(&late.stderr, "could have typed this command");
    assert_eq!(app.try_call(AnswerRequest { request, answer: Answer::DirectMode }).await, held());
    assert_eq!(app.try_call(SaveSettings { settings, from: None }).await, held());
    app.call(NewUrl {}).await;

    app.install.run(&["deny", &request.to_string()]).await.ok();
    app.ended(turn).await;
    assert!(!app.install.person_home.join("made").exists());
}

#[tokio::test]
async fn for_ten_minutes_no_new_command_changes_a_right_even_after_a_stop_or_a_restart() {
    let mut install = install();
    let mut clock = Clock::with_timers(&mut install);
    let (_desk, mut app, mut recorder, pair) = scene_in(install).await;
    let change = ["set", "direct-mode", "false"];
    let is_refused = async |app: &mut App| {
        assert_says(&app.install.run(&change).await.stderr, "could have typed this command");
        assert!(app.call(GetSettings {}).await.direct_mode);
    };
    pair.script(&app.bot, [on("host", [press("a")]), linger(&Latch::new())]);
    app.send("go").await;
    recorder.take_until("-a").await;
    pair.until_played(&app.bot).await;
    app.install.run(&["stop", "Ada"]).await.ok();
    is_refused(&mut app).await;

    app.kill().await;
    app.revive().await;
    is_refused(&mut app).await;
    app.call(NewUrl {}).await;
    assert_eq!(app.ask("go").await.outcome, Outcome::Success);
    clock.pass(300);
    is_refused(&mut app).await;
    clock.pass(300);
    app.install.run(&change).await.ok();
}

#[tokio::test]
async fn a_request_cuts_a_long_gesture_short() {
    let (_desk, mut app, mut recorder, pair) = scene().await;
    let bo_asks = Latch::new();
    pair.wake_bo(&mut app, [asking(Reply::empty().and_wait(&bo_asks))]).await;
    let long = json!({"key": "shift ".repeat(12), "hold_duration_ms": 5000});
    pair.script(&app.bot, [on("host", [("press_key", long)])]);
    let turn = app.send("go").await;
    recorder.take_until("+Shift_L").await;
    bo_asks.open();

    assert_says(&results(app.ended(turn).await.items)[0].1, "cut short");
    let is_lifted = async || recorder.events().last().is_some_and(|last| last == "-Shift_L");
    eventually("Shift is lifted", is_lifted).await;
}

#[tokio::test]
async fn without_a_marker_no_input_is_sent() {
    let mut install = install();
    // The marker finds its font with a program.
    install.set_env("PATH", install.person_home.clone());
    let (desk, mut app, mut recorder, pair) = scene_in(install).await;
    pair.script(&app.bot, [on("host", [press("a")])]);
    assert_says(&results(app.ask("go").await.items)[0].1, "marker");
    desk.run("xdotool key End").await;
    assert_eq!(recorder.take_until("-End").await, ["+End", "-End"]);
    app.call(NewUrl {}).await;
}

#[tokio::test]
async fn a_routine_comes_due_during_a_hold_and_needs_a_screenshot_of_its_own() {
    let mut install = install();
    install.set_env("TZ", "UTC");
    let mut clock = Clock::with_timers(&mut install);
    let (_desk, mut app, mut recorder, pair) = scene_in(install).await;
    let bos = pair.wake_bo(&mut app, [on("host", [look()])]).await;
    all_done(results(app.ended(bos).await.items));
    let schedule = Some(json!({"frequency": "hourly", "interval": 1}));
    let draft =
        RoutineDraft { name: "Tidy".into(), prompt: "go".into(), schedule, ..Default::default() };
    app.call(AddRoutine { bot: pair.bo.id, draft }).await;

    pair.script(&pair.bo, [on("host", [("mouse_move", json!({"x": 5, "y": 5}))])]);
    pair.script(&app.bot, [on("host", [press("a")]), linger(&Latch::new())]);
    app.send("go").await;
    recorder.take_until("-a").await;
    pair.until_played(&app.bot).await;
    clock.pass(3600);
    // Any request has the engine look at its timers.
    app.status().await;
    let is_failed =
        |item: &Item| matches!(&item.body, Body::ToolCall(it) if it.state == CallState::Failed);
    assert_says(&app.item(is_failed).await.text, "computer_use_screenshot first");
    assert!(app.status().await.holds_screen);
}
