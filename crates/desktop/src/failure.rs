//! What can go wrong, and how the person is told.

use std::io;

use crate::engine;
use crate::words::Words;

#[derive(Debug)]
pub enum Failure {
    DataFolder(io::Error),
    /// Another copy holds this data folder and does not answer.
    Unresponsive,
    ProgramMissing(io::Error),
    /// These four hold what `anybot` said.
    EngineStart(String),
    EngineRestart(String),
    EngineQuit(String),
    Restore(String),
    Window(String),
}

pub struct Alert {
    pub headline: String,
    pub detail: String,
    pub dismiss: String,
    /// The label of a second button, which goes back to the last copy of the database.
    pub remedy: Option<String>,
}

impl Alert {
    pub fn new(words: &Words, key: &str, detail: String) -> Self {
        Self { headline: words.get(key), detail, dismiss: words.get("alert-dismiss"), remedy: None }
    }
}

impl Failure {
    /// Writes to standard error, and returns the same for a person who has no terminal.
    pub fn report(&self, words: &Words) -> Alert {
        let (key, detail) = match self {
            Self::DataFolder(error) => ("failure-data-folder", error.to_string()),
            Self::Unresponsive => ("failure-unresponsive", words.get("advice-unresponsive")),
            Self::ProgramMissing(error) => (
                "failure-program-missing",
                format!("{}\n{error}", words.get("advice-program-missing")),
            ),
            Self::EngineStart(said) => ("failure-engine-start", said.clone()),
            Self::EngineRestart(said) => ("failure-engine-restart", said.clone()),
            Self::EngineQuit(said) => ("failure-engine-quit", said.clone()),
            Self::Restore(said) => ("failure-restore", said.clone()),
            Self::Window(cause) => ("failure-window", cause.clone()),
        };
        let alert = Alert::new(words, key, detail);
        eprintln!("anybot-desktop: {}\n{}", alert.headline, alert.detail);
        let has_copy = matches!(self, Self::EngineStart(said) if engine::advises_last_copy(said));
        Alert { remedy: has_copy.then(|| words.get("alert-restore")), ..alert }
    }
}

impl From<tauri::Error> for Failure {
    fn from(error: tauri::Error) -> Self {
        Self::Window(error.to_string())
    }
}
