//! Requests, permissions, routines, computers and undo, through the real program's command line.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod changes;
mod computers;
mod manual;
mod profiles;
mod prompt;
mod requests;
mod restart;
mod routines;
mod settings;
mod teamwork;
mod terminal;
mod update;

use std::path::PathBuf;

use anybot_protocol::{AskState, Body};
use anybot_testkit::scripted::Reply;
use anybot_testkit::{App, Ran};
use serde_json::json;

const PROGRAM: &str = env!("CARGO_BIN_EXE_anybot");

/// Runs a command whose arguments hold no spaces.
async fn run(app: &App, line: &str) -> Ran {
    app.install.run(&Vec::from_iter(line.split(' '))).await
}

/// An engine whose bots may work on `host`, and a folder of the person's there.
async fn start_with_project() -> (App, PathBuf) {
    let app = App::start(PROGRAM).await;
    run(&app, "set local-execution true").await.ok();
    let project = app.install.person_home.join("project");
    std::fs::create_dir(&project).unwrap();
    (app, project)
}

fn on_host(command: &str) -> Reply {
    Reply::call("shell", json!({ "command": command, "computer": "host", "cwd": "project" }))
}

/// Waits for a request to open, and returns its id.
async fn opened(app: &mut App) -> String {
    let is_open = |body: &Body| matches!(body, Body::Request(ask) if ask.state == AskState::Open);
    app.item(|item| is_open(&item.body)).await.id.to_string()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no “{part}” in:\n{text}");
    }
}
