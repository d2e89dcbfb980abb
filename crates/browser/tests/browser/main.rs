//! The browser's processes, fence, logins, downloads and live view, against a real Chromium.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

#[path = "../common/mod.rs"]
mod common;

mod fence;
mod lifetime;
mod live;
mod processes;
mod transfers;

use std::process::Stdio;
use std::{env, thread};

use anybot_browser::page::{Act, Target};
use anybot_protocol::MouseButton;
use tokio::process::Command;

/// Fills the top left of the viewport, where [`click`] lands.
const CORNER: &str = "style='position:fixed;left:0;top:0;width:200px;height:100px'";

fn click() -> Act {
    Act::Click { target: Target::At { x: 40.0, y: 40.0 }, button: MouseButton::Left, count: 1 }
}

/// The calling test once more, in a process whose [`part`] is this.
fn again(part: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]);
    command.env("ANYBOT_TEST_PART", part).stdout(Stdio::piped()).kill_on_drop(true);
    command
}

fn part() -> Option<String> {
    env::var("ANYBOT_TEST_PART").ok()
}

async fn assert_passes(command: &mut Command) {
    let output = command.spawn().unwrap().wait_with_output().await.unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && printed.contains("1 passed"), "{printed}");
}
