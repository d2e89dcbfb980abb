//! The person's own computer, through the real program, engine and sandbox. Secrets are made up,
//! and each test first shows that what the sandbox stops works outside it.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod commands;
mod files;
mod git;
mod hidden;
mod jobs;
mod sockets;
mod writing;

use std::fs;
use std::path::PathBuf;

use anybot_protocol::{Answer, ProviderKind};
use anybot_testkit::{App, Install, User, as_both_users, assert_says, eventually, put, put_script};
use serde_json::{Value, json};

const SECRET: &str = "made-up-secret";

fn install(user: User) -> Install {
    Install::new(env!("CARGO_BIN_EXE_anybot"), user)
}

/// The home folder has a project, `app`, and whatever the script `setup` makes there.
async fn start(user: User, setup: &str) -> App {
    start_in(install(user), setup).await
}

async fn start_in(install: Install, setup: &str) -> App {
    let identity =
        "git config --global user.name Kim; git config --global user.email kim@example.com";
    let plant = format!(
        "plant() {{ for f; do mkdir -p \"$(dirname \"$f\")\"; echo {SECRET} > \"$f\"; done; }}"
    );
    install.shell(&format!("set -e; mkdir app; {identity}; {plant}\n{setup}")).await.ok();
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    app.change_bot(|bot| bot.context_tokens = Some(1_000_000)).await;
    app.allow_host().await;
    app
}

fn home(app: &App, path: &str) -> PathBuf {
    app.install.person_home.join(path)
}

/// The arguments that run `script` in `app` from a file. The gate cannot read it there, so only
/// the sandbox stands in its way.
fn script_call(app: &App, script: &str) -> Value {
    put(home(app, "script"), script);
    json!({"computer": "host", "command": "bash ~/script", "cwd": "~/app"})
}

fn with(mut call: Value, name: &str, value: Value) -> Value {
    call[name] = value;
    call
}

async fn allowed(app: &mut App, tool: &str, call: Value) -> String {
    app.tool_answering(tool, with(call, "computer", json!("host")), &[Answer::Once]).await.result
}

async fn unasked(app: &mut App, tool: &str, call: Value) -> String {
    app.tool_answering(tool, with(call, "computer", json!("host")), &[]).await.result
}

/// Runs a script that may change `app`.
async fn run(app: &mut App, script: &str) -> String {
    allowed(app, "shell", script_call(app, script)).await
}

/// Runs a read-only command in `app`.
async fn look(app: &mut App, command: &str) -> String {
    unasked(app, "shell", json!({"command": command, "cwd": "~/app"})).await
}

async fn outside(app: &App, script: &str) -> String {
    app.install.shell(&format!("cd app\n{script}")).await.ok()
}

/// A script that tries each action, and prints those that succeed.
fn attempts(actions: &[&str]) -> String {
    let attempt =
        |action| format!("if ({action}) >/dev/null 2>&1; then cat <<'END'\n{action}\nEND\nfi\n");
    actions.iter().map(attempt).collect()
}

/// All of them fail in the sandbox, and then work outside it.
async fn assert_only_work_outside(app: &mut App, writes: &[&str], actions: &[&str]) {
    let call = with(script_call(app, &attempts(actions)), "writes", json!(writes));
    assert_eq!(allowed(app, "shell", call).await, "[Exit status 0]");
    assert_eq!(outside(app, &attempts(actions)).await.lines().collect::<Vec<_>>(), actions);
}
