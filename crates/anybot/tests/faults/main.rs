//! The real engine under kills, a full disk, a failing provider, stuck clients and rivals, and over
//! a long run. Short and seeded here; `scripts/faults` sets the variables that make it long.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod audit;
mod clients;
mod database;
mod disk;
mod fuzzing;
mod jobs;
mod kills;
mod processes;
mod provider;
mod rivals;
mod soak;
mod tampering;
mod team;

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::{FORMATS, Reply};
use anybot_testkit::{App, Install, PATIENCE, Ran, User, eventually};
use fastrand::Rng;
use serde_json::json;

use jobs::Job;
use team::Team;

fn install() -> Install {
    let program = std::env::var_os("FAULTS_PROGRAM");
    Install::new(program.unwrap_or(env!("CARGO_BIN_EXE_anybot").into()), User::Current)
}

fn setting(variable: &str, usual: usize) -> usize {
    std::env::var(variable).map_or(usual, |value| value.parse().unwrap())
}

fn seeded() -> Rng {
    Rng::with_seed(setting("FAULTS_SEED", 1) as u64)
}

/// How many times over the tests other than the kills and the soak do their work.
fn rounds() -> usize {
    setting("FAULTS_ROUNDS", 1)
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// A line for the summary of `scripts/faults`.
fn report(figure: String) {
    println!("\nfigure: {figure}");
}
