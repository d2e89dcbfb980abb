//! A real program gets exactly what the model asked for.

use anybot_testkit::number_after;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;

use crate::recorder::typed;
use crate::*;

const TEXT: &str = "Hi, 你好 🐢!\n";

/// `scale` takes a place in the screenshot to the screen.
async fn check(app: &mut App, recorder: &mut Recorder, computer: &str, scale: f64) {
    let at = |x: u32, y: u32| format!("@{},{}", f64::from(x) * scale, f64::from(y) * scale);
    let click =
        |button: u8, x, y| [format!("+{button}{}", at(x, y)), format!("-{button}{}", at(x, y))];
    let words = |words: &str| Vec::from_iter(words.split(' ').map(str::to_owned));
    let path = json!([{"x": 96, "y": 192}, {"x": 192, "y": 192}, {"x": 192, "y": 288}]);
    let dragged = [format!("+1{}", at(96, 192))]
        .into_iter()
        .chain((1..=6).map(|step| at(96 + 16 * step, 192)))
        .chain((1..=6).map(|step| at(192, 192 + 16 * step)))
        .chain([format!("-1{}", at(192, 288))]);
    let times = |count: usize, events: [String; 2]| vec![events; count].concat();
    let cases: Vec<(Step, Vec<String>)> = vec![
        (("click", json!({"x": 160, "y": 240, "method": "coordinate"})), click(1, 160, 240).into()),
        (("click", json!({"x": 320, "y": 160, "count": 2})), times(2, click(1, 320, 160))),
        (
            ("click", json!({"x": 480, "y": 400, "button": "right", "modifier_keys": ["shift"]})),
            [words("+Shift_L"), click(3, 480, 400).into(), words("-Shift_L")].concat(),
        ),
        (("drag", json!({ "path": path })), dragged.collect()),
        (
            ("scroll", json!({"direction": "Down", "x": 400, "y": 320})),
            times(3, click(5, 400, 320)),
        ),
        (("mouse_move", json!({"x": 240, "y": 480})), Vec::new()),
        (("scroll", json!({"direction": "UP", "amount": 99})), times(20, click(4, 240, 480))),
        (("scroll", json!({"direction": "left", "amount": 0})), click(6, 240, 480).into()),
        (("scroll", json!({"direction": "right", "amount": -4})), click(7, 240, 480).into()),
        (
            press("ctrl+shift+t esc"),
            words("+Control_L +Shift_L +T -T -Shift_L -Control_L +Escape -Escape"),
        ),
        (("typing", json!({"value": " "})), vec!["+ ".into(), "- ".into()]),
    ];
    let (mut steps, expected): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    steps.extend([("typing", json!({ "value": TEXT })), press("End")]);

    let told = all_done(turn(app, [on(computer, [look()]), on(computer, steps)]).await);
    assert_eq!(recorder.take_until("- ").await, expected.concat());
    assert_eq!(typed(&recorder.take_until("-End").await), TEXT);
    assert_says(&told[4], "from (96, 192) to (192, 288) with the left button");
    assert!(number_after("The screenshot is ", &told[0]) <= 1024.0);
}

#[tokio::test]
async fn on_the_persons_screen_at_two_sizes() {
    let at_size = async |size, scale| {
        let desk = Desk::start(size).await;
        let mut app = start_at(&desk).await;
        go_direct(&mut app).await;
        let mut recorder = Recorder::on_desk(&desk, &app).await;
        check(&mut app, &mut recorder, "host", scale).await;
    };
    tokio::join!(at_size("1024x768", 1.0), at_size("1920x1080", 1.875));
}

#[tokio::test]
async fn on_the_bots_own_screen_at_two_sizes_with_nothing_asked() {
    let at_size = async |size: Option<&str>, scale| {
        let mut install = install();
        size.inspect(|size| install.set_env("ANYBOT_SCREEN_SIZE", size));
        let mut app = App::start_in(install, ProviderKind::Compatible).await;
        let mut recorder = Recorder::on_own_screen(&mut app).await;
        check(&mut app, &mut recorder, "bot", scale).await;
    };
    tokio::join!(at_size(None, 1.25), at_size(Some("800x600"), 1.0));
}

/// Stops a chord that is held, and then a drag.
async fn stop_midway(app: &mut App, recorder: &mut Recorder, computer: &str) {
    let long = json!({"key": "ctrl+shift+F9 ".repeat(10), "hold_duration_ms": 5000});
    app.model.push(on(computer, [look(), ("press_key", long)]));
    app.send("go").await;
    recorder.take_until("+F9").await;
    app.stop().await;

    let path = Vec::from_iter((0..100).map(|it| json!({"x": 200 + it % 2 * 96, "y": 200})));
    app.model.push(on(computer, [("drag", json!({"path": path, "modifier_keys": ["shift"]}))]));
    app.send("go").await;
    eventually("the drag", async || recorder.events().iter().any(|it| it.starts_with('@'))).await;
    app.stop().await;

    all_done(turn(app, [on(computer, [press("End")])]).await);
    let events = recorder.take_until("-End").await;
    for key in ["F9", "Control_L", "Shift_L", "1@"] {
        let last =
            events.iter().rfind(|event| event[1..].starts_with(key) && !event.starts_with('@'));
        assert!(last.unwrap().starts_with('-'), "{key} is still down after {events:?}");
    }
}

#[tokio::test]
async fn stop_leaves_nothing_down() {
    let desk = Desk::start("800x600").await;
    let mut app = start_at(&desk).await;
    go_direct(&mut app).await;
    let mut recorder = Recorder::on_desk(&desk, &app).await;
    stop_midway(&mut app, &mut recorder, "host").await;
    let mut recorder = Recorder::on_own_screen(&mut app).await;
    stop_midway(&mut app, &mut recorder, "bot").await;
}

#[tokio::test]
async fn an_engine_that_is_killed_leaves_nothing_down_and_no_key_borrowed() {
    let desk = Desk::start("800x600").await;
    let mut app = start_at(&desk).await;
    go_direct(&mut app).await;
    let x = x11rb::connect(Some(&desk.display)).unwrap().0;
    let layout = || {
        let mut symbols = x.get_keyboard_mapping(8, 248).unwrap().reply().unwrap().keysyms;
        symbols.retain(|symbol| *symbol != 0);
        symbols
    };
    let keys = || x.query_keymap().unwrap().reply().unwrap().keys;
    let held =
        || u16::from(x.query_pointer(x.setup().roots[0].root).unwrap().reply().unwrap().mask);
    let before = layout();

    let path = Vec::from_iter((0..200).map(|it| json!({"x": 200 + it % 2 * 96, "y": 200})));
    let drag = ("drag", json!({"path": path, "modifier_keys": ["shift"]}));
    app.model.push(on("host", [look()]));
    app.model.push(on("host", [("typing", json!({"value": "你好"})), drag]));
    app.send("go").await;
    eventually("Shift and the button", async || held() == 0x101).await;
    assert_ne!(layout(), before);
    app.kill().await;
    desk.until_no_marker().await;
    assert_eq!((keys(), held(), layout()), ([0; 32], 0, before));
}
