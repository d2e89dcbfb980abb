//! Why a server could not be used.

use crate::config::Secrets;

const MAX_DETAIL_BYTES: usize = 2_000;

/// Its text is for a model. The details may be the server's own words, with secrets masked.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("The server's program, {command}, was not found.")]
    NoProgram { command: String },
    #[error("{}", format!("The server ended. It starts again on next use.\n{last_words}").trim_end())]
    Ended { last_words: String },
    #[error("The server could not be reached: {cause}")]
    Unreachable { cause: String },
    #[error("The server answered with HTTP status {status}.")]
    Status { status: u16 },
    #[error("The server did not answer in time. What was asked of it may still have happened.")]
    TimedOut,
    #[error("The server sent a flood of messages and was cut off. It starts again on next use.")]
    Flooded,
    #[error("The server's answer was too large. Ask for less at a time.")]
    TooLarge,
    #[error("The person needs to sign in to this server.")]
    NeedsSignIn,
    #[error("The server refused: {message}")]
    Refused { message: String },
    #[error("The server's answer could not be used: {cause}")]
    Protocol { cause: String },
    #[error("Signing in failed: {cause}")]
    SignIn { cause: String },
    #[error("The sign-in could not be read or saved: {cause}")]
    Storage { cause: String },
}

impl Error {
    pub(crate) fn ended() -> Self {
        Self::Ended { last_words: String::new() }
    }

    pub(crate) fn protocol(cause: impl ToString) -> Self {
        Self::Protocol { cause: cause.to_string() }
    }

    pub(crate) fn sign_in(cause: impl ToString) -> Self {
        Self::SignIn { cause: cause.to_string() }
    }

    /// The outer errors only say that a request failed, and the address may hold a secret.
    pub(crate) fn unreachable(error: reqwest::Error) -> Self {
        Self::Unreachable { cause: root_cause(&error.without_url()) }
    }

    /// Fit to be shown and stored.
    pub(crate) fn masked(mut self, secrets: &Secrets) -> Self {
        if let Self::Ended { last_words: detail }
        | Self::Refused { message: detail }
        | Self::Unreachable { cause: detail }
        | Self::Protocol { cause: detail }
        | Self::SignIn { cause: detail } = &mut self
        {
            secrets.mask_all(detail);
            detail.truncate(detail.floor_char_boundary(MAX_DETAIL_BYTES));
        }
        self
    }
}

pub(crate) fn root_cause(mut error: &dyn std::error::Error) -> String {
    while let Some(source) = error.source() {
        error = source;
    }
    error.to_string()
}
