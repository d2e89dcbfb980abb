//! The client's errors, as codes for the person and as words for a model.

use anybot_mcp::{Error, Flaw};
use anybot_protocol::Problem;
use anybot_tools::server::fenced;

use crate::english;

/// Why a server did not answer.
pub(crate) enum Setback {
    Server(Error),
    Engine(Problem),
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self::Server(error)
    }
}

impl From<Problem> for Setback {
    fn from(problem: Problem) -> Self {
        Self::Engine(problem)
    }
}

impl From<Setback> for Problem {
    fn from(setback: Setback) -> Self {
        setback.problem()
    }
}

impl Setback {
    /// A server's error may hold its own words.
    pub fn for_model(&self) -> String {
        match self {
            Self::Server(
                error @ (Error::Ended { .. }
                | Error::Refused { .. }
                | Error::Protocol { .. }
                | Error::SignIn { .. }),
            ) => fenced(&error.to_string()),
            Self::Server(error) => error.to_string(),
            Self::Engine(problem) => english::problem(problem),
        }
    }

    pub(super) fn problem(&self) -> Problem {
        let error = match self {
            Self::Engine(problem) => return problem.clone(),
            Self::Server(error) => error.clone(),
        };
        match error {
            Error::NoProgram { command } => Problem::ServerProgramMissing { command },
            Error::Ended { last_words } => Problem::ServerEnded { detail: last_words },
            Error::Unreachable { cause } => Problem::ServerUnreachable { detail: cause },
            Error::Status { status } => {
                Problem::ServerUnusable { detail: format!("HTTP {status}") }
            }
            Error::TimedOut => Problem::ServerTimedOut,
            Error::Flooded | Error::TooLarge => Problem::ServerSentTooMuch,
            Error::NeedsSignIn => Problem::ServerNeedsSignIn,
            Error::Refused { message: detail } | Error::Protocol { cause: detail } => {
                Problem::ServerUnusable { detail }
            }
            Error::SignIn { cause } => Problem::ServerSignInFailed { detail: cause },
            Error::Storage { cause } => Problem::Keychain { detail: cause },
        }
    }
}

pub(super) fn of_flaw(flaw: Flaw) -> Problem {
    match flaw {
        Flaw::Syntax { line, column } => {
            Problem::ServerJsonSyntax { line: line as u64, column: column as u64 }
        }
        Flaw::NoServers => Problem::ServerJsonEmpty,
        Flaw::TooLarge => Problem::ServerJsonTooLarge,
        Flaw::NotAnObject | Flaw::NoCommandOrUrl | Flaw::CommandAndUrl => {
            Problem::ServerEntryUnclear
        }
        Flaw::BadField { field } => Problem::ServerFieldInvalid { name: field },
        Flaw::Placeholder { field, placeholder } => {
            Problem::ServerPlaceholder { name: field, placeholder }
        }
        Flaw::UnknownTransport { name } => Problem::ServerUnknownTransport { name },
    }
}
