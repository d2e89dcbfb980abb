//! What a model sees of pages and does to them, in a real browser.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod acting;
#[path = "../common/mod.rs"]
mod common;
mod reading;
mod sending;
mod steps;
mod tabs;
mod trouble;
