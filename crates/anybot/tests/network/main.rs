//! The network, through the real engine, sandbox and programs. Each test runs in a network
//! namespace of its own, where it plays the internet, so nothing can leave this machine.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod addresses;
mod programs;
mod sites;
mod switch;
mod world;

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::{App, Called, assert_says, deny, eventually, put};
use serde_json::json;
use world::World;

async fn run(app: &mut App, command: &str, answers: &[Answer]) -> Called {
    app.tool_answering("shell", json!({"command": command}), answers).await
}

/// Runs a command that must ask nothing, and returns what the model is told.
async fn unasked(app: &mut App, command: &str) -> String {
    run(app, command, &[]).await.result
}

/// Oldest first.
async fn log(app: &mut App) -> Vec<(String, Ruling)> {
    let entries = app.call(ListLog { before: None }).await;
    entries.into_iter().rev().map(|entry| (entry.summary, entry.ruling)).collect()
}

async fn only_grant(app: &mut App) -> Grant {
    let [grant] = app.call(ListGrants {}).await.try_into().unwrap();
    grant
}

/// Makes the topic private.
async fn read_from_host(app: &mut App) {
    app.allow_host().await;
    put(app.install.person_home.join("diary.txt"), "dear diary");
    let read = json!({"computer": "host", "path": "~/diary.txt"});
    assert_says(&app.tool_answering("read_file", read, &[]).await.result, "dear diary");
}

/// Leaves a download from `site.test` running, which touches `cut` when it ends.
async fn start_endless_download(app: &mut App) {
    let start =
        "rm -f got cut; (curl -sNp -o got http://site.test/endless; touch cut) >/dev/null 2>&1 &
                 until [ -s got ]; do sleep 0.05; done";
    unasked(app, start).await;
    assert!(!app.folder().join("cut").exists());
}

async fn wait_for_file(app: &App, name: &str) {
    eventually(name, async || app.folder().join(name).exists()).await;
}
