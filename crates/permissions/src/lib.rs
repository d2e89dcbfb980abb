//! The gate: pure decisions on what a turn may do. A tool cannot run without its [`Permit`].
//!
//! [`decide`] does no I/O. Where it lacks a fact it returns a [`Need`]; the caller adds that to
//! the [`Findings`] and asks again. A person's answer goes the same way round.

pub mod address;
mod command;
pub mod connect;
mod decide;
mod decision;
mod effect;
#[cfg(feature = "fuzz")]
pub mod fuzz;
mod grants;
pub mod hidden;
mod locks;
mod modes;
mod paths;
mod plan;
mod shell;
mod situation;

pub use address::tidy_address;
pub use decide::decide;
pub use decision::{Decision, Need, Permit, Question, Reach, Refusal, Target, Topic};
pub use effect::{Action, AppAction, Effect};
pub use locks::pinned;
pub use shell::copies_files;
pub use situation::{Answered, Findings, Places, Rights, ServerTerms, Situation, Verdict};
