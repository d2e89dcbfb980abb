//! The browser's processes, fence, logins, downloads and live view, against a real Chromium.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

#[path = "../common/mod.rs"]
mod common;

mod fence;
mod lifetime;
mod live;
mod processes;
mod secure;
mod transfers;

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Stdio;
use std::{env, fs, thread};

use anybot_browser::page::{Act, Target};
use anybot_protocol::MouseButton;
use common::World;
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

/// A program to stand in for the browser.
fn script(world: &World, lines: &str) -> PathBuf {
    let program = world.folder.path().join("browser");
    fs::write(&program, format!("#!/bin/sh\n{lines}")).unwrap();
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    program
}

/// The profile's files that hold the text, in bytes or in UTF-16.
fn files_with(world: &World, text: &str) -> String {
    let pattern: String = text.bytes().map(|byte| format!(r"\x{byte:02x}\x00?")).collect();
    let mut search = std::process::Command::new("grep");
    search.env("LC_ALL", "C").args(["-rlaP", &pattern]).arg(world.profile());
    String::from_utf8(search.output().unwrap().stdout).unwrap()
}

async fn assert_passes(command: &mut Command) {
    let output = command.spawn().unwrap().wait_with_output().await.unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && printed.contains("1 passed"), "{printed}");
}
