//! Requests, grants, review and locks, through the real program, engine and sandbox.
//!
//! Commands that are always refused are tested in `anybot-permissions`, on the decision alone.

mod grants;
mod locks;
mod modes;
mod requests;

use std::path::PathBuf;

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::Reply;
use anybot_testkit::{App, Called, assert_says, deny, put};
use serde_json::{Value, json};

async fn start() -> App {
    let app = App::start(env!("CARGO_BIN_EXE_anybot")).await;
    put(work(&app).join("notes.txt"), "one\n");
    app
}

async fn start_on_host() -> App {
    let mut app = start().await;
    app.allow_host().await;
    app
}

/// A folder of the person's.
fn work(app: &App) -> PathBuf {
    app.install.person_home.join("work")
}

fn in_work(command: &str) -> Value {
    json!({"computer": "host", "cwd": "work", "command": command})
}

fn on_host(path: &str) -> Value {
    json!({"computer": "host", "path": path})
}

fn writing(path: &str, content: &str) -> Value {
    json!({"computer": "host", "path": path, "content": content})
}

async fn run(app: &mut App, command: &str, answers: &[Answer]) -> Called {
    app.tool_answering("shell", in_work(command), answers).await
}

/// The log, oldest first.
async fn rulings(app: &mut App) -> Vec<Ruling> {
    app.call(ListLog { before: None }).await.into_iter().rev().map(|entry| entry.ruling).collect()
}

async fn card_states(app: &mut App) -> Vec<AskState> {
    let state =
        |item: Item| if let Body::Request(ask) = item.body { Some(ask.state) } else { None };
    app.history().await.into_iter().filter_map(state).collect()
}
