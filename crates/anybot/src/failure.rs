//! Why a command failed.

use std::io;

use anybot_protocol::Problem;
use serde_json::{Value, json};

use crate::words::Words;

#[derive(Debug)]
pub enum Failure {
    Problem(Problem),
    /// A message of the catalogue, with its arguments.
    Message(&'static str, Value),
    /// The same, for a command that was called wrongly.
    Usage(&'static str, Value),
    /// What an engine that could not start had to say.
    Relayed(String),
    /// Whoever read standard output has gone, so there is nobody to tell.
    OutputClosed,
}

impl Failure {
    pub fn explain(&self, words: &Words) -> Option<String> {
        match self {
            Self::Problem(problem) => Some(words.problem(problem)),
            Self::Message(key, arguments) | Self::Usage(key, arguments) => {
                Some(words.with(key, arguments))
            }
            Self::Relayed(text) => Some(text.clone()),
            Self::OutputClosed => None,
        }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::Problem(error.into()),
        }
    }
}

impl From<anybot_client::Error> for Failure {
    fn from(error: anybot_client::Error) -> Self {
        match error {
            anybot_client::Error::Refused(problem) => Self::Problem(problem),
            anybot_client::Error::Lost(detail) => {
                Self::Message("cli-engine-lost", json!({ "detail": detail }))
            }
        }
    }
}
