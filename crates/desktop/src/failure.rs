//! What can go wrong, and how the person is told.

use std::io;

use crate::words::Words;

#[derive(Debug)]
pub enum Failure {
    DataFolder(io::Error),
    /// Another copy holds this data folder and does not answer.
    Unresponsive,
    ProgramMissing(io::Error),
    /// These three hold what `anybot` said.
    EngineStart(String),
    EngineRestart(String),
    EngineQuit(String),
    Window(String),
}

pub struct Alert {
    pub headline: String,
    pub detail: String,
    pub dismiss: String,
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
            Self::Window(cause) => ("failure-window", cause.clone()),
        };
        let headline = words.get(key);
        eprintln!("anybot-desktop: {headline}\n{detail}");
        Alert { headline, detail, dismiss: words.get("alert-dismiss") }
    }
}

impl From<tauri::Error> for Failure {
    fn from(error: tauri::Error) -> Self {
        Self::Window(error.to_string())
    }
}
