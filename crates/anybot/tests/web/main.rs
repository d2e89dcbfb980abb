//! `web_fetch` and `web_search`, through the real engine, against servers on loopback.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod bad_input;
mod pages;
mod search;
mod site;
#[cfg(target_os = "linux")]
mod sites;
#[cfg(target_os = "linux")]
#[path = "../network/world.rs"]
#[expect(dead_code, reason = "the network's tests use the rest")]
mod world;

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::Reply;
use anybot_testkit::{App, Clock, Install, User, assert_says, deny, eventually};
use serde_json::json;
use site::Site;

const PROGRAM: &str = env!("CARGO_BIN_EXE_anybot");

async fn start() -> (App, Site) {
    let mut app = App::start(PROGRAM).await;
    let site = Site::listed(&mut app).await;
    (app, site)
}

/// What the model is told.
async fn fetch(app: &mut App, url: &str) -> String {
    app.tool("web_fetch", json!({"url": url})).await
}

fn last_result(app: &App) -> String {
    app.model.requests().last().unwrap().last_result().unwrap().to_owned()
}

/// What lies inside the fence.
fn fenced(result: &str) -> &str {
    let (_, text) = result.split_once("<outside_data").unwrap().1.split_once('\n').unwrap();
    text.split_once("\n</outside_data>").unwrap().0
}
