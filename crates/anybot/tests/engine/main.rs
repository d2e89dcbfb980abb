//! The real program, engine, SQLite and sandbox, with only the model scripted.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod api;
mod backup;
mod bots;
mod chaos;
mod cli;
mod context;
mod crashes;
mod damage;
mod discovery;
mod failures;
mod files;
mod formats;
mod keys;
mod logs;
mod sidebar;
mod spending;
mod turns;

use anybot_protocol::{Body, CallState, Item, ProviderKind, TextState};
use anybot_testkit::scripted::{FORMATS, Reply, Said, Seen};
use anybot_testkit::{App, Install, User};
use serde_json::json;

const PROGRAM: &str = env!("CARGO_BIN_EXE_anybot");

async fn start() -> App {
    App::start(PROGRAM).await
}

async fn start_with(kind: ProviderKind) -> App {
    App::start_in(install(), kind).await
}

fn install() -> Install {
    Install::new(PROGRAM, User::Current)
}

fn shell(command: &str) -> Reply {
    Reply::call("shell", json!({ "command": command }))
}

/// A failure that may be retried at once.
fn overloaded() -> Reply {
    Reply::status(503, json!({ "error": { "message": "overloaded" } }))
        .header("retry-after-ms", "1")
}

fn last_request(app: &App) -> Seen {
    app.model.requests().pop().unwrap()
}

/// One line for each item but the lists of changed files, so that a test can compare a whole chat.
fn outline(items: &[Item]) -> Vec<String> {
    let line = |item: &Item| match &item.body {
        Body::User { delivered: true, .. } => format!("person: {}", item.text),
        Body::User { .. } => format!("person (waiting): {}", item.text),
        Body::Thinking { .. } => format!("thinking: {}", item.text),
        Body::AssistantText { state: TextState::Complete, .. } => format!("bot: {}", item.text),
        Body::AssistantText { state, .. } => format!("bot ({state:?}): {}", item.text),
        Body::ToolCall(call) if call.state == CallState::Done => call.tool.clone(),
        Body::ToolCall(call) => format!("{} ({:?})", call.tool, call.state),
        Body::Notice { notice } => format!("[{}]", json!(notice)["code"].as_str().unwrap()),
        other => format!("[{}]", json!(other)["kind"].as_str().unwrap()),
    };
    items.iter().filter(|item| !matches!(item.body, Body::Changes(_))).map(line).collect()
}

/// The same for what the model was sent, without the time on each message.
fn sent(request: &Seen) -> Vec<String> {
    let line = |said: &Said| match said {
        Said::User(text) => {
            format!("person: {}", text.split_once("]\n").map_or(text.as_str(), |(_, text)| text))
        }
        Said::Assistant { text, calls } => {
            calls.iter().fold(format!("bot: {text}"), |line, (name, _)| format!("{line}<{name}>"))
        }
        Said::Result { .. } => "result".to_owned(),
    };
    request.messages.iter().map(line).collect()
}

fn is_text(item: &Item) -> bool {
    matches!(item.body, Body::AssistantText { .. })
}

fn is_summary_request(request: &Seen) -> bool {
    request.tools.is_empty()
}

/// A transparent picture.
fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(width, height, image::Rgba([0; 4]))
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}
