//! A scripted provider, and a harness around the real `anybot` program.

#![expect(clippy::unwrap_used, clippy::expect_used, reason = "a test fails by panicking")]

mod app;
mod asking;
mod builds;
mod clock;
mod files;
mod install;
mod results;
pub mod scripted;

use std::time::Duration;

pub use app::{App, Ended};
pub use asking::{Called, deny};
pub use clock::Clock;
pub use files::{put, put_script};
pub use install::{Install, Ran, User};
pub use results::{assert_says, number_after, terminal_id};

/// Far longer than anything takes, even on a loaded machine. It only turns a hang into a failure.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Polls until `condition` holds.
pub async fn eventually(what: &str, mut condition: impl AsyncFnMut() -> bool) {
    let poll = async {
        while !condition().await {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(PATIENCE, poll).await.unwrap_or_else(|_| panic!("never happened: {what}"));
}
