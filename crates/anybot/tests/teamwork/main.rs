//! Bots that wake each other, helpers, and the end of background commands, through the real engine.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod background;
mod budget;
mod helpers;
mod messages;
mod rights;

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::{Reply, Said, Seen};
use anybot_testkit::{App, assert_says, deny, eventually, put};
use serde_json::json;

/// Ada, who is the one spoken to, and Bo.
async fn start() -> (App, Bot) {
    let mut app = App::start(env!("CARGO_BIN_EXE_anybot")).await;
    let bo = app.add_bot("Bo").await;
    (app, bo)
}

fn message(bot: &str, text: &str) -> Reply {
    Reply::call("message_bot", json!({"bot": bot, "message": text}))
}

fn shell(command: &str) -> Reply {
    Reply::call("shell", json!({"command": command}))
}

/// The name of the bot that made a request.
fn speaker(request: &Seen) -> &str {
    request.system.strip_prefix("You are ").unwrap().split(',').next().unwrap()
}

/// The result that a request answers, unless it answers a message.
fn result(request: &Seen) -> Option<&str> {
    if let Some(Said::Result { text }) = request.messages.last() { Some(text) } else { None }
}

fn last_request(app: &App) -> Seen {
    app.model.requests().pop().unwrap()
}

async fn turns(app: &mut App, bot: &Bot) -> Vec<Settlement> {
    app.call(ListTurns { bot: bot.id, after: None }).await
}

async fn chat(app: &mut App, bot: &Bot) -> Vec<Item> {
    app.call(History { bot: bot.id, before: None, after: None, limit: PAGE_LIMIT }).await.items
}

async fn change(app: &mut App, bot: &Bot, change: impl FnOnce(&mut BotSettings)) {
    let mut settings = bot.settings.clone();
    change(&mut settings);
    app.call(UpdateBot { bot: bot.id, settings, from: None }).await;
}

async fn tell(app: &mut App, bot: &Bot, text: &str) -> TurnId {
    app.call(SendMessage { bot: bot.id, text: text.into(), attachments: Vec::new() }).await.turn_id
}

const UNTIL_GO: &str = "until [ -e go ]; do sleep 0.05; done";
