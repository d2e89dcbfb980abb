//! Screen control through the real engine, on X displays that the tests start.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod desk;
mod gestures;
mod hold;
mod mistakes;
mod own;
mod pictures;
mod recorder;
mod rights;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::{Latch, Reply};
use anybot_testkit::{App, Install, User, assert_says, deny, eventually, put};
use parking_lot::Mutex;
use serde_json::{Value, json};

use desk::Desk;
use recorder::Recorder;

/// A screen tool's name without its prefix, and its arguments.
type Step = (&'static str, Value);

fn install() -> Install {
    Install::new(env!("CARGO_BIN_EXE_anybot"), User::Current)
}

async fn start_at(desk: &Desk) -> App {
    let mut install = install();
    install.set_env("DISPLAY", &desk.display);
    App::start_in(install, ProviderKind::Compatible).await
}

/// Nothing on the screen asks.
async fn go_direct(app: &mut App) {
    app.change_settings(|it| (it.direct_mode, it.ask_rules) = (true, Vec::new())).await;
}

fn look() -> Step {
    ("screenshot", json!({}))
}

fn press(key: &str) -> Step {
    ("press_key", json!({ "key": key }))
}

/// One reply that makes all these calls.
fn on(computer: &str, steps: impl IntoIterator<Item = Step>) -> Reply {
    steps.into_iter().fold(Reply::empty(), |reply, (name, mut arguments)| {
        arguments["computer"] = computer.into();
        reply.and_call(format!("computer_use_{name}"), arguments)
    })
}

/// A whole turn. Returns each call's state and what the model was told of it.
async fn turn(app: &mut App, replies: impl IntoIterator<Item = Reply>) -> Vec<(CallState, String)> {
    replies.into_iter().for_each(|reply| app.model.push(reply));
    let ended = app.ask("go").await;
    assert_eq!(ended.outcome, Outcome::Success, "{ended:?}");
    results(ended.items)
}

fn results(items: Vec<Item>) -> Vec<(CallState, String)> {
    let result = |item: Item| match item.body {
        Body::ToolCall(call) => Some((call.state, item.text)),
        _ => None,
    };
    items.into_iter().filter_map(result).collect()
}

#[track_caller]
fn all_done(results: Vec<(CallState, String)>) -> Vec<String> {
    assert!(results.iter().all(|(state, _)| *state == CallState::Done), "{results:#?}");
    results.into_iter().map(|(_, text)| text).collect()
}

/// Ada and Bo, each with a script of her own.
struct Pair {
    bo: Bot,
    scripts: Arc<Mutex<HashMap<String, VecDeque<Reply>>>>,
}

impl Pair {
    async fn new(app: &mut App) -> Self {
        let settings = BotSettings::new("Bo", app.bot.settings.provider, "scripted-mini");
        let pair = Self { bo: app.call(AddBot { settings }).await, scripts: Arc::default() };
        let scripts = pair.scripts.clone();
        app.model.respond(move |seen| {
            let next = scripts.lock().get_mut(&seen.model).and_then(VecDeque::pop_front);
            next.unwrap_or_else(|| Reply::text("done"))
        });
        pair
    }

    fn script(&self, bot: &Bot, replies: impl IntoIterator<Item = Reply>) {
        self.scripts.lock().insert(bot.settings.model.clone(), replies.into_iter().collect());
    }

    async fn until_played(&self, bot: &Bot) {
        eventually("the last reply", async || self.scripts.lock()[&bot.settings.model].is_empty())
            .await;
    }

    async fn wake_bo(&self, app: &mut App, replies: impl IntoIterator<Item = Reply>) -> TurnId {
        self.script(&self.bo, replies);
        let message = SendMessage { bot: self.bo.id, text: "go".into(), attachments: Vec::new() };
        app.call(message).await.turn_id
    }
}

/// A last reply that keeps the turn running until the latch opens.
fn linger(latch: &Latch) -> Reply {
    Reply::empty().and_wait(latch).and_text("done")
}
