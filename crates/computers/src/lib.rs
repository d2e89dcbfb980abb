//! The computers that bots work on.
//!
//! A [`Computer`] offers a few primitives. A bot's [`Workstation`] holds its computers and the
//! [`Terminal`] of each command. `bot` is one lasting sandbox, and `host` a fresh one for each
//! action. Inside is a supervisor, this same program started again: see [`run_helper_if_asked`].

mod computer;
#[cfg(target_os = "linux")]
mod descriptors;
mod desk;
mod error;
mod exact;
mod folder;
mod hiding;
mod host;
mod matching;
mod places;
mod program;
pub mod remote;
mod sandbox;
mod screen;
mod sealed;
mod supervisor;
mod terminal;
mod way_out;
mod wire;
mod workstation;

use std::path::PathBuf;

pub use computer::{
    Command, Computer, Event, Exit, Found, MAX_FILE_BYTES, MAX_SEARCH_LINES, Reading, SEARCH_TIME,
    Search, SearchEnd, Tree, Usage,
};
pub use desk::Desk;
pub use error::{Error, Fault};
pub use folder::{Folder, NewFile};
pub use host::login_path::find as login_path;
pub use places::resolve;
pub use program::RunningProgram;
pub use sandbox::discard_scratch;
#[cfg(feature = "fuzz")]
pub use sandbox::fuzz_channel;
pub use screen::setup::probe_screen;
pub use sealed::probe;
pub use supervisor::{kill_descendants, run_helper_if_asked};
pub use terminal::{Excerpt, Gap, KEPT_BYTES_AT_EACH_END, Page, Status, Terminal, clip};
pub use way_out::{Network, WayOut};
pub use workstation::{Caller, MAX_BACKGROUND_COMMANDS, Workstation};

/// Where this copy of AnyBot lives.
#[derive(Debug, Clone)]
pub struct Site {
    /// Where `anybot` is installed. To start it, use [`Site::helper_program`].
    pub program: PathBuf,
    pub running: RunningProgram,
    pub person_home: PathBuf,
    /// AnyBot's data, and the parent of all bots' folders.
    pub hidden: Vec<PathBuf>,
    /// A private folder on disk, whose contents need not outlive the engine.
    pub scratch: PathBuf,
    /// A lasting folder in AnyBot's data, for each bot's package caches on `host`.
    pub caches: PathBuf,
    /// Holds a folder for each bot, by its id, which its own computer can read and not change.
    pub lent: PathBuf,
}

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases: 128,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
