//! A scripted provider, and a harness around the real `anybot` program.

#![expect(clippy::unwrap_used, clippy::expect_used, reason = "a test fails by panicking")]

pub mod scripted;
