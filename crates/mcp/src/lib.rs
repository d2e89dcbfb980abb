//! A client for MCP servers. It knows nothing of bots or the store.
//!
//! [`parse`] reads a [`Config`]. A [`Server`] starts it on first use, and again after it has
//! failed. [`safe_name`] and [`rank`] prepare its tools for a model.

mod config;
mod error;
mod http;
mod names;
mod oauth;
mod output;
mod rank;
mod server;
mod session;
mod stdio;
mod watch;

pub use config::{Config, Entry, Flaw, OAuthClient, Program, Remote, parse};
pub use error::Error;
pub use names::{safe_key, safe_name};
pub use oauth::{SignIn, TokenStore};
pub use output::{Output, Tool};
pub use rank::rank;
pub use server::{Server, Setting};
pub use stdio::run_helper_if_asked;

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases: 256,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
