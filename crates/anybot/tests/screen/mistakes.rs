//! Bad input is told what to do instead. The person is never asked about it, and nothing is sent.

use crate::*;

#[track_caller]
fn assert_refused(results: &[(CallState, String)], advice: &[&str]) {
    assert_eq!(results.len(), advice.len(), "{results:#?}");
    for ((state, text), advice) in results.iter().zip(advice) {
        assert_says(text, advice);
        assert_eq!(*state, CallState::Failed, "{text}");
    }
}

fn click(x: f64, y: f64) -> Step {
    ("click", json!({"x": x, "y": y}))
}

#[tokio::test]
async fn each_mistake_says_what_to_do_before_any_question() {
    let desk = Desk::start("1024x768").await;
    let mut app = start_at(&desk).await;
    let mut recorder = Recorder::on_desk(&desk, &app).await;
    let (steps, advice): (Vec<Step>, Vec<_>) = [
        (click(5.0, 5.0), "computer_use_screenshot first"),
        (("click", json!({"x": 5})), "missing field `y`"),
        (("click", json!({"x": 5, "y": 5, "button": "fourth"})), "left, middle or right"),
        (("click", json!({"x": 5, "y": 5, "count": 0})), "1, 2 or 3"),
        (("click", json!({"x": 5, "y": 5, "method": "element"})), "coordinate"),
        (("click", json!({"x": 5, "y": 5, "modifier_keys": ["q"]})), "shift"),
        (("scroll", json!({"direction": "up", "x": 5})), "both `x` and `y`, or neither"),
        (("scroll", json!({"direction": "up", "amount": 1.5})), "must be a whole number"),
        (("scroll", json!({"direction": "sideways"})), "up, down, left or right"),
        (("drag", json!({"path": [{"x": 1, "y": 1}]})), "at least two points"),
        (press("ctrl+nosuchkey"), "nosuchkey"),
        (press(""), "Name a key"),
        (("typing", json!({"value": ""})), "Give the text"),
        (("typing", json!({"value": "x".repeat(100_000)})), "in parts"),
    ]
    .into_iter()
    .unzip();
    assert_refused(&turn(&mut app, [on("host", steps)]).await, &advice);

    go_direct(&mut app).await;
    let outside = [click(1024.0, 5.0), click(5.0, 768.0), click(-1.0, 5.0)];
    let results = turn(&mut app, [on("host", [look()]), on("host", outside)]).await;
    assert_refused(&results[1..], &["off the screen"; 3]);

    all_done(turn(&mut app, [on("host", [click(1023.0, 767.0)])]).await);
    assert_eq!(recorder.take_until("-1@1023,767").await, ["+1@1023,767", "-1@1023,767"]);
}

#[tokio::test]
async fn a_position_needs_a_screenshot_that_the_model_has_been_given() {
    let desk = Desk::start("1024x768").await;
    let mut app = start_at(&desk).await;
    go_direct(&mut app).await;
    let point = || ("mouse_move", json!({"x": 5, "y": 5}));
    let refused = async |app: &mut App, computer, advice| {
        assert_refused(&turn(app, [on(computer, [point()])]).await, &[advice]);
    };
    let first = "computer_use_screenshot first";

    let unseen = turn(&mut app, [on("host", [look(), point()])]).await;
    assert_refused(&unseen[1..], &[first]);
    all_done(turn(&mut app, [on("host", [point()])]).await);
    refused(&mut app, "bot", first).await;

    app.call(NewTopic { bot: app.bot.id }).await;
    refused(&mut app, "host", first).await;

    all_done(turn(&mut app, [on("host", [look()])]).await);
    app.kill().await;
    app.revive().await;
    refused(&mut app, "host", first).await;

    all_done(turn(&mut app, [on("host", [look()])]).await);
    desk.run("xrandr --output screen --off --fb 800x600").await;
    refused(&mut app, "host", "changed its size").await;
}

#[tokio::test]
async fn no_display_wayland_and_a_text_only_model_are_explained() {
    let try_host = async |app: &mut App| turn(app, [on("host", [look(), press("a")])]).await;
    let mut app = App::start_in(install(), ProviderKind::Openrouter).await;
    let results = try_host(&mut app).await;
    assert_refused(&results, &["no display"; 2]);
    assert_refused(&results, &[r#"computer "bot""#; 2]);

    app.install.set_env("WAYLAND_DISPLAY", app.install.root().join("wayland").into_os_string());
    app.install.set_env("XDG_SESSION_TYPE", "wayland");
    app.kill().await;
    app.revive().await;
    let results = try_host(&mut app).await;
    assert_refused(&results, &["Wayland"; 2]);
    assert_refused(&results, &[r#"computer "bot""#; 2]);
    let checks = app.call(Doctor {}).await;
    let problem = |subject| checks.iter().find(|it| it.subject == subject).unwrap().problem.clone();
    assert_eq!(problem(CheckSubject::HostScreen), Some(Problem::WaylandUnsupported));
    assert_eq!(problem(CheckSubject::OwnScreen), None);

    app.change_bot(|bot| bot.model = "scripted-plain".into()).await;
    let results = turn(&mut app, [on("bot", [look(), press("a")])]).await;
    assert_refused(&results, &["does not accept pictures"; 2]);
    assert_eq!(app.status().await.live, []);
}
