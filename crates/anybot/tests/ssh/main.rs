//! SSH computers, through the real program and engine, against a real sshd.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod adding;
mod commands;
mod connection;
mod files;
mod server;

use std::fs;
use std::process::Command;

use anybot_protocol::request::AddComputer;
use anybot_protocol::{Answer, ProviderKind, TurnId};
use anybot_testkit::*;
use serde_json::{Value, json};

use self::server::Server;

fn install() -> Install {
    Install::new(env!("CARGO_BIN_EXE_anybot"), User::Current)
}

async fn start_in(install: Install) -> App {
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    app.change_bot(|bot| bot.context_tokens = Some(1_000_000)).await;
    app
}

/// An engine with the computer `box`.
async fn connected() -> (App, Server) {
    let (mut app, server) = (start_in(install()).await, Server::start());
    add(&mut app, &server).await;
    (app, server)
}

async fn add(app: &mut App, server: &Server) {
    let accept_key = Some(server.fingerprint());
    app.call(AddComputer { computer: server.computer("box"), accept_key }).await;
}

/// A call on `box`, which must raise one request for each of `answers`.
async fn call(app: &mut App, tool: &str, mut arguments: Value, answers: &[Answer]) -> Called {
    arguments["computer"] = "box".into();
    app.tool_answering(tool, arguments, answers).await
}

async fn unasked(app: &mut App, tool: &str, arguments: Value) -> String {
    call(app, tool, arguments, &[]).await.result
}

async fn allowed(app: &mut App, tool: &str, arguments: Value) -> String {
    call(app, tool, arguments, &[Answer::Once]).await.result
}

async fn shell(app: &mut App, command: &str) -> String {
    allowed(app, "shell", json!({"command": command})).await
}

/// Runs a read-only command.
async fn look(app: &mut App, command: &str) -> String {
    unasked(app, "shell", json!({"command": command})).await
}

/// Starts a turn with a command that waits, beside children that hide in different ways. Returns
/// the turn and their ids.
async fn start_a_tree(app: &mut App, server: &Server) -> (TurnId, Vec<String>) {
    let command = "sleep 600 & echo $! > pids
        (env -i sleep 600 & echo $! >> pids)
        (setsid sleep 600 >/dev/null 2>&1 & echo $! >> pids)
        setsid env -i sleep 600 & echo $! >> pids
        trap '' TERM HUP; echo $$ >> pids; wait";
    let arguments = json!({"command": command, "wait_seconds": 600, "computer": "box"});
    let turn = app.start_tool("shell", arguments).await;
    let (request, _) = app.request().await;
    app.answer(request, Answer::Once).await;
    let pids = || fs::read_to_string(server.home.join("pids")).unwrap_or_default();
    eventually("the tree starts", async || pids().lines().count() == 5).await;
    let pids: Vec<_> = pids().lines().map(str::to_owned).collect();
    assert_eq!(alive(&pids), 5);
    (turn, pids)
}

fn alive(pids: &[String]) -> usize {
    let listed = Command::new("ps").args(["-o", "state=", "-p", &pids.join(",")]).output().unwrap();
    String::from_utf8(listed.stdout).unwrap().lines().filter(|state| !state.contains('Z')).count()
}
