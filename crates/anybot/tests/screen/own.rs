//! A bot's own screen: private, watched, and taken over.

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::{WebSocketStream, client_async};

use crate::recorder::typed;
use crate::*;

struct Viewer(WebSocketStream<TcpStream>);

impl Viewer {
    async fn open(app: &App) -> Self {
        let address = app.install.address().unwrap();
        let url =
            format!("ws://127.0.0.1:{}/api/bots/{}/live?surface=screen", address.port, app.bot.id);
        let mut request = url.into_client_request().unwrap();
        let token = format!("Bearer {}", address.token.reveal());
        request.headers_mut().insert("authorization", token.parse().unwrap());
        let stream = TcpStream::connect(("127.0.0.1", address.port)).await.unwrap();
        Self(client_async(request, stream).await.unwrap().0)
    }

    /// `None` once the screen has ended.
    async fn picture(&mut self) -> Option<Vec<u8>> {
        match tokio::time::timeout(anybot_testkit::PATIENCE, self.0.next()).await.unwrap() {
            Some(Ok(Message::Binary(jpeg))) => Some(jpeg.into()),
            _ => None,
        }
    }

    async fn send(&mut self, input: Value) {
        self.0.send(Message::text(input.to_string())).await.unwrap();
    }
}

#[tokio::test]
async fn no_bot_can_see_or_reach_anothers_display_or_the_persons() {
    let desk = Desk::start("640x480").await;
    let mut app = start_at(&desk).await;
    let mut persons = Recorder::on_desk(&desk, &app).await;
    let mut adas = Recorder::on_own_screen(&mut app).await;
    let list = json!({"command": "echo on $DISPLAY end; xwininfo -root -tree"});
    let listed = app.tool("shell", list).await;
    assert_says(&listed, "Recorder");
    assert_says(&desk.windows().await, "Recorder");
    let adas_display = listed.split_once("on ").unwrap().1.split_once(" end").unwrap().0;

    let bo = app.add_bot("Bo").await;
    let ada = std::mem::replace(&mut app.bot, bo);
    all_done(turn(&mut app, [on("bot", [look(), press("x")])]).await);
    let command = format!(
        "for DISPLAY in $DISPLAY {adas_display} {}; do xwininfo -root -tree; xdotool key y; done",
        desk.display
    );
    let seen = app.tool("shell", json!({ "command": command })).await;
    assert!(seen.contains("Root window") && !seen.contains("Recorder"), "{seen}");

    // Both displays have an abstract socket, which no mount hides from a command on `host`.
    go_direct(&mut app).await;
    app.allow_host().await;
    let command = format!(
        "for it in {adas_display} {}; do xwininfo -display $it -root -tree; done",
        desk.display
    );
    for bot in [app.bot.clone(), ada] {
        app.bot = bot;
        let seen = app.tool("shell", json!({"computer": "host", "command": command})).await;
        assert_eq!(seen.matches("unable to open display").count(), 2, "{seen}");
    }

    all_done(turn(&mut app, [on("bot", [press("End")])]).await);
    desk.run("xdotool key End").await;
    assert_eq!(adas.take_until("-End").await, ["+End", "-End"]);
    assert_eq!(persons.take_until("-End").await, ["+End", "-End"]);
}

#[tokio::test]
async fn a_gtk_program_shows_and_takes_a_click_and_any_text() {
    const FORM: &str = "import gi, pathlib
gi.require_version('Gtk', '3.0')
from gi.repository import Gtk
window, entry = Gtk.Window(), Gtk.Entry()
note = lambda name: lambda *_: pathlib.Path(name).write_text(entry.get_text(), 'utf-8') and False
window.connect('focus-in-event', note('focused'))
entry.connect('button-press-event', note('clicked'))
entry.connect('activate', note('entered'))
window.add(entry)
window.show_all()
Gtk.main()";
    let mut app = App::start_in(install(), ProviderKind::Compatible).await;
    let folder = app.folder();
    put(folder.join("form.py"), FORM);
    app.tool("shell", json!({"command": "/usr/bin/python3 form.py", "wait_seconds": 0})).await;
    eventually("the window", async || folder.join("focused").exists()).await;

    // More characters than a keyboard has spare keys.
    let text = format!("Hi, é 你好🐢 {}", String::from_iter(('一'..).take(40)));
    let click = ("click", json!({"x": 512, "y": 324}));
    let typing = ("typing", json!({ "value": format!("{text}\n") }));
    all_done(turn(&mut app, [on("bot", [look()]), on("bot", [click, typing])]).await);
    let entered = || std::fs::read_to_string(folder.join("entered")).unwrap_or_default();
    eventually("the text", async || !entered().is_empty()).await;
    assert_eq!((entered(), folder.join("clicked").exists()), (text, true));
}

#[tokio::test]
async fn the_person_watches_takes_over_and_hands_back() {
    let mut app = App::start_in(install(), ProviderKind::Compatible).await;
    let (bot, surface) = (app.bot.id, Surface::Screen);
    app.start_tool("shell", json!({"command": "xwininfo -root"})).await;
    let runs = |event| matches!(event, Event::Status { status, .. } if status.live == [surface]);
    app.event(|event| runs(event).then_some(())).await;
    app.event(|event| matches!(event, Event::Settled { .. }).then_some(())).await;
    let mut viewer = Viewer::open(&app).await;
    let empty = viewer.picture().await.unwrap();
    assert_eq!(image::load_from_memory(&empty).unwrap().width(), 1280);
    assert!(Viewer::open(&app).await.picture().await.is_some(), "a second viewer sees it too");
    let mut recorder = Recorder::on_own_screen(&mut app).await;
    assert_ne!(viewer.picture().await.unwrap(), empty);

    app.call(TakeOver { bot, surface }).await;
    app.model.push(on("bot", [press("End")]));
    let turn = app.send("go").await;
    let button = |x: f64, down| json!({"type": "button", "x": x, "y": 0.5, "button": "left", "down": down, "clicks": 1, "modifiers": {}});
    let key = |key, code, modifiers| json!({"type": "key", "key": key, "code": code, "modifiers": modifiers});
    for input in [
        button(0.25, true),
        json!({"type": "move", "x": 0.5, "y": 0.5}),
        button(0.5, false),
        json!({"type": "wheel", "x": 0.5, "y": 0.5, "dx": 0, "dy": 60}),
        key("a", "KeyA", json!({"control": true})),
        key("ArrowLeft", "ArrowLeft", json!({})),
        key("?", "Slash", json!({"shift": true})),
        key(" ", "Space", json!({})),
        json!({"type": "text", "text": "密碼hunter2"}),
        button(0.75, true),
    ] {
        viewer.send(input).await;
    }
    let expected = "+1@320,400 @640,400 -1@640,400 +5@640,400 -5@640,400 \
                    +Control_L +a -a -Control_L +Left -Left";
    assert_eq!(recorder.take_until("-Left").await.join(" "), expected);
    assert_eq!(typed(&recorder.take_until("+1@960,400").await), "? 密碼hunter2");

    app.call(HandBack { bot }).await;
    assert_eq!(recorder.take_until("-End").await, ["-1@960,400", "+End", "-End"]);
    app.ended(turn).await;
    assert!(!app.model.requests().pop().unwrap().body.contains("hunter2"));

    app.call(RestartBot { bot }).await;
    while viewer.picture().await.is_some() {}
    assert_eq!(app.status().await.live, []);
}
