//! Presence, notifications and start at login, through the real engine.
//!
//! Each test has a screen, a session bus and a notification daemon of its own: Xvfb, dbus-daemon
//! and dunst.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod clicks;
mod desktop;
mod login;
mod news;
mod presence;
mod routines;
mod service;
mod update;

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::Reply;
use anybot_testkit::{App, Install, User, assert_says, deny, eventually, put_script};
use serde_json::json;

use desktop::Desktop;

fn install() -> Install {
    Install::new(env!("CARGO_BIN_EXE_anybot"), User::Current)
}

async fn start() -> (App, Desktop) {
    start_with(|_| {}).await
}

async fn start_with(prepare: impl FnOnce(&mut Install)) -> (App, Desktop) {
    let mut install = install();
    let mut desktop = Desktop::log_in(&mut install).await;
    desktop.start_daemon().await;
    prepare(&mut install);
    (App::start_in(install, ProviderKind::Compatible).await, desktop)
}

async fn reply(app: &mut App, text: &str) {
    app.model.push(Reply::text(text));
    assert_eq!(app.ask("go").await.outcome, Outcome::Success);
}

/// Starts a turn that asks for permission.
async fn ask_permission(app: &mut App) -> (TurnId, ItemId) {
    app.allow_host().await;
    let call = json!({"computer": "host", "path": "notes.txt", "content": "x"});
    let turn = app.start_tool("write_file", call).await;
    let opened = |event| match event {
        Event::Requests { requests } => requests.first().map(|open| open.id),
        _ => None,
    };
    (turn, app.event(opened).await)
}

/// The engine answers this only after it has dealt with every earlier event.
async fn catch_up(app: &mut App) {
    app.call(CheckNotifications {}).await;
}

/// The titles and bodies that have come since the last call.
async fn received(app: &mut App, desktop: &mut Desktop) -> Vec<String> {
    catch_up(app).await;
    desktop.dismiss_all().await
}

/// Puts a program on the path that writes down its arguments and environment.
fn put_recorder(install: &Install, name: &str) {
    let script = "{ echo \"$*\"; env; } > \"$0.part\" && mv \"$0.part\" \"$0.called\"";
    put_script(install.root().join("bin").join(name), script);
}

/// Its arguments, and its environment.
async fn recorded(install: &Install, name: &str) -> (String, String) {
    let record = install.root().join(format!("bin/{name}.called"));
    eventually(name, async || record.exists()).await;
    let text = std::fs::read_to_string(record).unwrap();
    let (arguments, environment) = text.split_once('\n').unwrap();
    (arguments.to_owned(), environment.to_owned())
}
