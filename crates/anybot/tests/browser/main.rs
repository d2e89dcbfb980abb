//! The bots' browser, through the real engine and Chromium, on pages that the tests serve.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod lifetime;
mod logins;
mod pages;
mod processes;
mod profiles;
mod rig;
mod sharing;
mod site;
mod sites;
#[expect(dead_code, reason = "the network's tests use the rest")]
#[path = "../network/world.rs"]
mod world;

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::Latch;
use anybot_testkit::{Install, User, assert_says, deny, eventually, put};
use rig::{Rig, act, call, open, open_in, pause, read};
use serde_json::json;
use site::{Site, page};

fn install(user: User) -> Install {
    Install::new(env!("CARGO_BIN_EXE_anybot"), user)
}

#[track_caller]
fn assert_lacks(text: &str, words: &str) {
    assert!(!text.contains(words), "{words:?} in: {text}");
}
