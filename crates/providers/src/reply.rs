//! What comes back from a model, in no provider's format.

use std::time::Duration;

use anybot_protocol::{Problem, Usage};

use crate::{Call, Native};

#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    Text(String),
    Thinking(String),
    /// No byte has come for long enough to tell the person. The request goes on.
    Quiet,
    /// Bytes are coming again after [`Piece::Quiet`].
    Alive,
    /// Always the last piece of a reply that did not fail.
    Done(Ending),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Ending {
    /// Whole calls, with ids that are not empty and differ from each other.
    pub calls: Vec<Call>,
    /// The model reached its output limit. Then there are no calls.
    pub truncated: bool,
    pub usage: Option<Usage>,
    pub native: Option<Native>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Failure {
    /// Its detail is bounded and never holds the key.
    pub problem: Problem,
    pub remedy: Remedy,
}

/// What could make a failed request succeed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Remedy {
    None,
    /// Send it again; `after` is the server's own delay.
    Retry {
        after: Option<Duration>,
    },
    /// Send less; `limit` is the context size, where the server named it.
    Shorten {
        limit: Option<u32>,
    },
    /// Send it without any [`Native`] replies, whose signatures were refused.
    DropReasoning,
    /// Send it without pictures.
    DropPictures,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self { problem, remedy: Remedy::None }
    }
}
