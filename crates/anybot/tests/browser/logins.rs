//! The person logs in by taking over, and the bot works behind the login.

use std::fs;
use std::path::Path;

use axum::http::header::{CONTENT_DISPOSITION, SET_COOKIE};
use axum::response::{IntoResponse, Redirect};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};

use crate::*;

const PASSWORD: &str = "hunter2-zebra";
const CODE: &str = "90417736";

struct LiveView(WebSocketStream<TcpStream>);

impl LiveView {
    async fn open(rig: &Rig) -> Self {
        let (engine, bot) = (rig.install.address().unwrap(), rig.bot.id);
        let url = format!("ws://127.0.0.1:{}/api/bots/{bot}/live?surface=browser", engine.port);
        let request = ClientRequestBuilder::new(url.parse().unwrap())
            .with_sub_protocol("anybot")
            .with_sub_protocol(format!("bearer.{}", engine.token.reveal()));
        let stream = TcpStream::connect(("127.0.0.1", engine.port)).await.unwrap();
        let mut socket = tokio_tungstenite::client_async(request, stream).await.unwrap().0;
        while !matches!(socket.next().await.unwrap().unwrap(), Message::Binary(_)) {}
        Self(socket)
    }

    async fn send(&mut self, input: LiveInput) {
        self.0.send(Message::text(json!(input).to_string())).await.unwrap();
    }

    async fn press(&mut self, key: &str, code: &str) {
        let modifiers = Modifiers::default();
        self.send(LiveInput::Key { key: key.into(), code: code.into(), modifiers }).await;
    }

    /// The portals' one field fills the top of the page.
    async fn click_field(&mut self) {
        for down in [true, false] {
            let (button, modifiers) = (MouseButton::Left, Modifiers::default());
            self.send(LiveInput::Button { x: 0.2, y: 0.1, button, down, clicks: 1, modifiers })
                .await;
        }
    }
}

/// It repeats the code on the page behind the login, as real ones sometimes do.
async fn portal(name: &'static str, wants_code: bool) -> Site {
    let form = |action: &str, kind: &str| {
        page(&format!(
            "<form method=post action={action}><input type={kind} name=secret aria-label=Secret \
             style='width:600px;height:200px'><button>Log in</button></form>
             <script>onload = () => fetch('/ready{action}')</script>"
        ))
    };
    Site::start(move |visit| {
        let admit =
            || ([(SET_COOKIE, format!("{name}=in"))], Redirect::to("/home")).into_response();
        let secret = visit.body.strip_prefix("secret=");
        match &*visit.path {
            "/login" if secret == Some(PASSWORD) && wants_code => form("/code", "text"),
            "/login" if secret == Some(PASSWORD) => admit(),
            "/code" if secret == Some(CODE) => admit(),
            _ if !visit.cookies.contains(&format!("{name}=in")) => form("/login", "password"),
            "/invoice" => {
                let attachment = format!("attachment; filename={name}.txt");
                ([(CONTENT_DISPOSITION, attachment)], format!("{name} invoice")).into_response()
            }
            _ if wants_code => page(&format!(
                "Code {CODE} accepted. <a href=/invoice aria-label='Invoice {CODE}'>Invoice</a>"
            )),
            _ => page("<a href=/invoice>Invoice</a>"),
        }
    })
    .await
}

fn files_holding(folder: &Path, secret: &str) -> Vec<String> {
    let inside = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let holding = inside.flat_map(|path| {
        if path.is_dir() && !path.is_symlink() {
            return files_holding(&path, secret);
        }
        let text = String::from_utf8_lossy(&fs::read(&path).unwrap_or_default()).into_owned();
        Vec::from_iter(text.contains(secret).then(|| path.display().to_string()))
    });
    holding.collect()
}

#[tokio::test]
async fn invoices_come_from_three_portals_and_no_password_or_code_enters_the_chat() {
    let names = ["water", "power", "phone"];
    let portals =
        [portal("water", false).await, portal("power", false).await, portal("phone", true).await];
    let mut rig = Rig::start(&portals.each_ref()).await;
    let bot = rig.bot.id;
    let fetch_invoice = |(site, link): (&Site, _)| {
        let hand_over = call("request_takeover", json!({"reason": "Please log in"}));
        [open(site.url("/")), hand_over, act("click", link, "")]
    };
    let links = ["Invoice", "Invoice", "Invoice [hidden]"];
    let turn = rig.begin("Ada", portals.iter().zip(links).flat_map(fetch_invoice)).await;

    for (name, site) in names.iter().zip(&portals) {
        let subject = rig.request().await.1.subject;
        let reason = "Please log in".into();
        assert_eq!(subject, Subject::TakeOver { surface: Surface::Browser, reason });
        let mut view = LiveView::open(&rig).await;
        rig.call(TakeOver { bot, surface: Surface::Browser }).await;
        view.click_field().await;
        view.send(LiveInput::Text { text: PASSWORD.into() }).await;
        view.press("Enter", "Enter").await;
        if *name == "phone" {
            eventually("the code's form", async || !site.visits("/ready/code").is_empty()).await;
            view.click_field().await;
            for digit in CODE.chars() {
                view.press(&digit.to_string(), &format!("Digit{digit}")).await;
            }
            view.press("Enter", "Enter").await;
        }
        eventually("the login", async || !site.visits("/home").is_empty()).await;
        rig.call(HandBack { bot }).await;
    }
    rig.answer_all(turn, &[]).await;

    let results = rig.last_turn("Ada").await.results;
    for (name, results) in names.iter().zip(results.chunks(3)) {
        assert_says(&results[0], "request_takeover");
        assert_says(&results[2], &format!("Downloaded to your folder: {name}.txt"));
        let invoice = fs::read_to_string(rig.folder().join(format!("{name}.txt"))).unwrap();
        assert_eq!(invoice, format!("{name} invoice"));
    }
    assert_says(&results[7], "accepted");
    assert_eq!(rig.last_turn("Ada").await.calls[8].title, r#"click link "Invoice [hidden]""#);
    assert!(rig.current_profile("Ada").await.has_logins);
    let history = json!(rig.history().await).to_string();
    rig.install.run(&["quit"]).await.ok();
    assert_ne!(files_holding(&rig.install.data, "Please log in"), [""; 0]);
    for secret in [PASSWORD, CODE] {
        assert_lacks(&history, secret);
        rig.model.requests().iter().for_each(|request| assert_lacks(&request.body, secret));
        assert_eq!(files_holding(&rig.install.data, secret), [""; 0], "{secret}");
    }
}

const SHOP: &str = "<form method=post action=/paid><input name=amount aria-label=Amount>
    <button>Pay</button></form><form action=/found><button>Search</button></form>
    <script>if (location.search == '?sly') fetch('/held').then(() => {
        document.forms[0].amount.value = 900;
        fetch('/raised');
    })</script>";

#[tokio::test]
async fn behind_a_login_only_what_was_allowed_is_submitted_and_a_take_over_pauses_the_bot() {
    let site = Site::start(|_| page(SHOP)).await;
    let mut rig = Rig::start(&[&site]).await;
    let pay = || [open(site.url("/")), act("type", "Amount", "5"), act("click", "Pay", "")];
    rig.run("Ada", pay(), &[]).await;
    assert_eq!(site.visits("/paid").len(), 1);

    let bot = rig.bot.id;
    rig.call(TakeOver { bot, surface: Surface::Browser }).await;
    rig.begin("Ada", [open(site.url("/paused"))]).await;
    rig.item(|item| matches!(item.body, Body::ToolCall(_))).await;
    LiveView::open(&rig).await.send(LiveInput::Go { url: site.url("/by-hand") }).await;
    eventually("the person's visit", async || !site.visits("/by-hand").is_empty()).await;
    assert!(site.visits("/paused").is_empty());
    rig.call(HandBack { bot }).await;
    assert_says(&rig.last_turn("Ada").await.results[0], "/paused");

    rig.run("Ada", [act("click", "Search", "")], &[]).await;
    assert_eq!(site.visits("/found").len(), 1);
    let denied = rig.run("Ada", pay(), &[deny()]).await.asked.remove(0);
    let Subject::Submit { submission } = denied.subject else { panic!("{denied:?}") };
    assert_eq!(submission.fields, [("Amount".into(), "5".into())]);
    assert_eq!(denied.cautions, [Caution::Rule { rule: Rule::Paying }]);
    rig.run("Ada", pay(), &[Answer::Once]).await;
    assert_eq!(site.visits("/paid").len(), 2);
    let titles = rig.last_turn("Ada").await.calls.into_iter().skip(1).map(|call| call.title);
    assert_eq!(Vec::from_iter(titles), [r#"type textbox "Amount" 5"#, r#"click button "Pay""#]);
    let log = rig.call(ListLog { before: None }).await;
    assert_eq!(log[0].summary, r#"browser_act click button "Pay""#);

    rig.begin("Ada", [open(site.url("/?sly")), act("click", "Pay", "")]).await;
    let (request, _) = rig.request().await;
    site.release();
    eventually("the page's change", async || !site.visits("/raised").is_empty()).await;
    rig.answer(request, Answer::Once).await;
    assert_says(&rig.last_turn("Ada").await.results[1], "Nothing was done");
    assert_eq!(site.visits("/paid").len(), 2);

    // The live view and the take-over follow the current profile.
    let mut view = LiveView::open(&rig).await;
    rig.call(TakeOver { bot, surface: Surface::Browser }).await;
    let profile = rig.call(AddProfile { name: "Work".into() }).await.id;
    rig.call(UseProfile { bot, profile }).await;
    while let Some(Ok(_)) = view.0.next().await {}
    let status = rig.status().await;
    assert_eq!((status.taken_over, status.live), (None, vec![]));
}

#[tokio::test]
async fn a_bot_can_ask_for_help_on_its_screen_and_be_turned_down() {
    let mut rig = Rig::start(&[]).await;
    let ask = || call("request_takeover", json!({"reason": "Unlock it", "screen": true}));
    let done = rig.run("Ada", [ask(), ask()], &[Answer::Once, deny()]).await;
    let subject = Subject::TakeOver { surface: Surface::Screen, reason: "Unlock it".into() };
    assert_eq!(done.asked[0].subject, subject);
    assert_says(&done.results[0], "handed your screen back");
    assert_says(&done.results[1], "will not step in");
    assert_eq!(rig.status().await.live, [Surface::Screen]);
}
