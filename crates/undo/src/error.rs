use std::io;

use anybot_protocol::Problem;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the folder is larger than undo records")]
    TooLarge,
    #[error("the disk has no room for a record")]
    NoRoom,
    #[error("it was stopped")]
    Stopped,
    #[error("a newer AnyBot wrote the records")]
    Newer,
    #[error("a record is damaged")]
    Damaged,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<rustix::io::Errno> for Error {
    fn from(error: rustix::io::Errno) -> Self {
        Self::Io(error.into())
    }
}

impl From<postcard::Error> for Error {
    fn from(_: postcard::Error) -> Self {
        Self::Damaged
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::TooLarge => Self::TooLargeToRecover,
            Error::NoRoom => Self::DiskFull,
            Error::Newer => Self::NewerData,
            Error::Io(error) => error.into(),
            Error::Stopped | Error::Damaged => Self::Storage { detail: error.to_string() },
        }
    }
}
