use std::io;

use anybot_protocol::Problem;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("the computer cannot start")]
    Unavailable(Problem),
    #[error("the computer stopped, and everything running on it ended")]
    Lost,
    #[error("the connection to the computer dropped; the next call reconnects")]
    Disconnected,
    #[error("cannot connect to the computer: {}", crate::remote::why_unreachable(.0))]
    Unreachable(Problem),
    #[error("there is no computer named {0}")]
    NoSuchComputer(String),
    #[error("{0} commands are still running, which is the limit")]
    TooManyCommands(usize),
    #[error(transparent)]
    Fault(#[from] Fault),
}

/// Why a working computer could not do one thing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Fault {
    #[error("it does not exist")]
    NotFound,
    #[error("it is a folder")]
    IsFolder,
    #[error("part of the path is not a folder")]
    NotFolder,
    #[error("it is a pipe, socket or device, not a regular file")]
    NotRegular,
    #[error("it is larger than {} MiB", crate::MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("that place is read-only")]
    ReadOnly,
    #[error("permission is denied")]
    Denied,
    #[error("the pattern is not a valid regular expression: {0}")]
    BadPattern(String),
    #[error("the glob is not valid: {0}")]
    BadGlob(String),
    #[error("{0}")]
    Other(String),
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Unavailable(problem)
    }
}

impl Fault {
    pub(crate) fn swapped() -> Self {
        Self::Other("a file or folder was replaced after this was allowed, so try again".into())
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::NotFound,
            io::ErrorKind::IsADirectory => Self::IsFolder,
            io::ErrorKind::NotADirectory => Self::NotFolder,
            io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            io::ErrorKind::PermissionDenied => Self::Denied,
            _ => Self::Other(error.to_string()),
        }
    }
}
