//! MCP servers, through the real engine.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

#[path = "../../../mcp/tests/fixtures/mod.rs"]
mod fixtures;
mod mcp_failures;
mod mcp_rights;
mod mcp_setup;
mod mcp_tools;

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::Reply;
use anybot_testkit::{App, Called, Install, User, assert_says, deny, eventually, put};
use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_anybot");

async fn start() -> App {
    start_in(Install::new(PROGRAM, User::Current)).await
}

async fn start_in(mut install: Install) -> App {
    // Node.js may be anywhere, and a plain shell starts fastest.
    install.set_env("PATH", std::env::var_os("PATH").unwrap());
    install.set_env("SHELL", "/bin/sh");
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    app.change_bot(|bot| bot.context_tokens = Some(128_000)).await;
    app
}

fn program(words: &[String]) -> ServerTarget {
    let line = Vec::from_iter(words.iter().map(|word| format!("'{word}'"))).join(" ");
    ServerTarget::Stdio { line: Secret::new(line), cwd: None }
}

fn address(url: String) -> ServerTarget {
    ServerTarget::Http { url: Secret::new(url), client_id: None, client_secret: None }
}

fn unruly() -> ServerTarget {
    program(&fixtures::unruly("stdio", "plain"))
}

/// Adds it for Ada, and waits until it has been tried.
async fn connect(app: &mut App, name: &str, target: ServerTarget) -> Server {
    app.call(AddServer { name: name.into(), target, values: Vec::new(), bots: vec![app.bot.id] })
        .await;
    settled(app, name).await
}

async fn settled(app: &mut App, name: &str) -> Server {
    let find = || FindServer { name: name.into() };
    eventually("the server settles", async || {
        !matches!(app.call(find()).await.state, ServerState::Starting | ServerState::SigningIn)
    })
    .await;
    app.call(find()).await
}

/// A call that asks, and is allowed once.
async fn allowed(app: &mut App, tool: &str, arguments: Value) -> Called {
    app.tool_answering(tool, arguments, &[Answer::Once]).await
}

/// What stands inside the fence.
#[track_caller]
fn unfenced(result: &str) -> &str {
    let inside = result.strip_prefix(r#"<outside_data note="from an MCP server;"#);
    let inside = inside.and_then(|rest| rest.split_once('\n'));
    let inside = inside.and_then(|(_, rest)| rest.strip_suffix("\n</outside_data>"));
    inside.unwrap_or_else(|| panic!("not fenced: {result}"))
}

fn last_tools(app: &App) -> Vec<String> {
    app.model.requests().pop().unwrap().tools
}
