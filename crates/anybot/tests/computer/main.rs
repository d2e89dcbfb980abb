//! The bot's computer and its tools, through the real program, engine and sandbox.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod direct;
mod documents;
#[cfg(target_os = "linux")]
mod doors;
mod files;
#[cfg(target_os = "linux")]
mod no_sandbox;
mod resting;
#[cfg(target_os = "linux")]
mod screen;
mod sealed;
mod search;
#[cfg(target_os = "linux")]
mod servers;
mod shell;
#[cfg(target_os = "linux")]
mod stopping;
mod text;
mod toolchains;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anybot_protocol::{Body, Item, ProviderKind, ToolCall};
use anybot_testkit::{App, Install, User, assert_says, number_after, put, put_script, terminal_id};
use serde_json::json;

fn install(user: User) -> Install {
    Install::new(env!("CARGO_BIN_EXE_anybot"), user)
}

async fn start() -> App {
    start_in(install(User::Current)).await
}

/// The bot has room for the longest results, so that none is summarised.
async fn start_in(install: Install) -> App {
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    app.change_bot(|bot| bot.context_tokens = Some(1_000_000)).await;
    app
}

async fn shell(app: &mut App, command: &str) -> String {
    app.tool("shell", json!({"command": command})).await
}

/// What a command printed, after checking that it succeeded.
async fn printed(app: &mut App, command: &str) -> String {
    let result = shell(app, command).await;
    let output = result.strip_suffix("[Exit status 0]");
    output.unwrap_or_else(|| panic!("{command}: {result}")).to_owned()
}

fn as_call(item: &Item) -> Option<&ToolCall> {
    if let Body::ToolCall(call) = &item.body { Some(call) } else { None }
}

/// The latest call as the view sees it.
async fn last_call(app: &mut App) -> ToolCall {
    app.history().await.iter().rev().find_map(as_call).unwrap().clone()
}
