//! Bots that follow a plan, and find their controls in what the tools have shown them.

use std::collections::{HashMap, VecDeque};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use anybot_testkit::App;
use anybot_testkit::scripted::{Reply, Said, Seen};
use parking_lot::Mutex;
use serde_json::Value;

use crate::*;

pub type Move = Box<dyn FnOnce(&Seen) -> Reply + Send>;

pub struct Rig {
    app: App,
    plans: Arc<Mutex<HashMap<String, VecDeque<Move>>>>,
}

/// A settled turn.
pub struct Done {
    /// One for each call.
    pub results: Vec<String>,
    pub calls: Vec<ToolCall>,
    pub asked: Vec<Ask>,
}

pub fn call(name: &'static str, arguments: Value) -> Move {
    Box::new(move |_| Reply::call(name, arguments))
}

pub fn open(url: impl AsRef<str>) -> Move {
    call("browser_open", json!({"url": url.as_ref()}))
}

pub fn open_in(profile: &str, url: impl AsRef<str>) -> Move {
    call("browser_open", json!({"url": url.as_ref(), "profile": profile}))
}

pub fn read() -> Move {
    call("browser_read", json!({}))
}

/// On the control that was last shown with this label.
pub fn act(action: &'static str, label: &'static str, text: &'static str) -> Move {
    Box::new(move |request| {
        let results = request.messages.iter().rev().filter_map(|said| match said {
            Said::Result { text } => Some(text),
            _ => None,
        });
        let reference = results.flat_map(|text| text.lines()).find_map(|line| {
            line.split_once(&format!("\"{label}\""))?.1.split_once("[ref=")?.1.split(']').next()
        });
        let reference = reference.unwrap_or("not shown");
        Reply::call("browser_act", json!({"action": action, "ref": reference, "text": text}))
    })
}

/// Keeps the turn running until the latch opens, and then ends it.
pub fn pause(latch: &Latch) -> Move {
    let reply = Reply::empty().and_wait(latch).and_text("done");
    Box::new(|_| reply)
}

impl Rig {
    pub async fn start(sites: &[&Site]) -> Self {
        Self::start_in(install(User::Current), sites).await
    }

    pub async fn start_in(install: Install, sites: &[&Site]) -> Self {
        let mut app = App::start_in(install, ProviderKind::Compatible).await;
        let addresses = sites.iter().map(|site| site.address.clone()).collect();
        app.change_settings(|settings| settings.network_allow = addresses).await;
        let rig = Self { app, plans: Arc::default() };
        let plans = rig.plans.clone();
        rig.model.respond(move |request| match request.system.strip_prefix("You are ") {
            Some(rest) => {
                let name = rest.split(',').next().unwrap();
                let next = plans.lock().get_mut(name).and_then(VecDeque::pop_front);
                next.map_or_else(|| Reply::text("done"), |next| next(request))
            }
            None => review(request),
        });
        rig
    }

    pub fn plan(&self, bot: &str, moves: impl IntoIterator<Item = Move>) {
        self.plans.lock().insert(bot.to_owned(), moves.into_iter().collect());
    }

    pub async fn until_last_move(&self, bot: &str) {
        eventually("the last move", async || self.plans.lock()[bot].is_empty()).await;
    }

    pub async fn begin(&mut self, bot: &str, moves: impl IntoIterator<Item = Move>) -> TurnId {
        self.plan(bot, moves);
        let bot = self.id(bot).await;
        self.call(SendMessage { bot, text: "go".into(), attachments: Vec::new() }).await.turn_id
    }

    /// A whole turn, which must raise exactly one request for each of `answers`.
    pub async fn run(
        &mut self,
        bot: &str,
        moves: impl IntoIterator<Item = Move>,
        answers: &[Answer],
    ) -> Done {
        let turn = self.begin(bot, moves).await;
        let asked = self.answer_all(turn, answers).await;
        Done { asked, ..self.last_turn(bot).await }
    }

    /// A turn of one call that asks nothing.
    pub async fn one(&mut self, bot: &str, only: Move) -> String {
        self.run(bot, [only], &[]).await.results.remove(0)
    }

    /// Waits until it has settled.
    pub async fn last_turn(&mut self, bot: &str) -> Done {
        eventually("the turn's end", async || self.status_of(bot).await.turn.is_none()).await;
        let bot = self.id(bot).await;
        let items =
            self.call(History { bot, before: None, after: None, limit: PAGE_LIMIT }).await.items;
        let turn = items.last().unwrap().turn_id;
        let calls = items.into_iter().filter_map(|item| match item.body {
            Body::ToolCall(call) if item.turn_id == turn => Some((item.text, call)),
            _ => None,
        });
        let (results, calls) = calls.unzip();
        Done { results, calls, asked: Vec::new() }
    }

    pub async fn id(&mut self, bot: &str) -> BotId {
        self.call(FindBot { name: bot.into() }).await.id
    }

    pub async fn status_of(&mut self, bot: &str) -> BotStatus {
        self.call(FindBot { name: bot.into() }).await.status
    }

    pub async fn has_browser(&mut self, bot: &str) -> bool {
        self.status_of(bot).await.live.contains(&Surface::Browser)
    }

    pub async fn current_profile(&mut self, bot: &str) -> Profile {
        let (bot, profiles) = (self.id(bot).await, self.call(ListProfiles {}).await);
        profiles.into_iter().find(|profile| profile.used_by.contains(&bot)).unwrap()
    }

    /// Marks Ada's current profile as holding logins.
    pub async fn take_over_and_hand_back(&mut self) {
        let bot = self.bot.id;
        self.call(TakeOver { bot, surface: Surface::Browser }).await;
        self.call(HandBack { bot }).await;
    }
}

/// A button labelled Pay matches the second rule, which is about paying.
fn review(request: &Seen) -> Reply {
    let case: Value = serde_json::from_str(request.last_user().unwrap()).unwrap();
    let matches = case["action"].to_string().contains(r#""control":"Pay""#).then_some(2);
    Reply::text(json!({"always_ask": matches.as_slice(), "allow": [], "sure": true}).to_string())
}

impl Deref for Rig {
    type Target = App;

    fn deref(&self) -> &App {
        &self.app
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut App {
        &mut self.app
    }
}
