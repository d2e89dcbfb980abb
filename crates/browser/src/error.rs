use crate::cdp::CdpError;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("No browser is installed. Install Chrome, Brave, Edge or Chromium.")]
    Missing,
    #[error("Another browser is using this profile.")]
    InUse,
    #[error("The browser did not start: {0}")]
    Start(String),
    #[error("The browser has closed.")]
    Gone,
    /// English, for the model.
    #[error("{0}")]
    Advice(String),
}

impl From<CdpError> for Error {
    fn from(error: CdpError) -> Self {
        match error {
            CdpError::Gone => Self::Gone,
            CdpError::Failed(message) => Self::Advice(message),
        }
    }
}

impl Error {
    pub(crate) fn start(cause: impl ToString) -> Self {
        Self::Start(cause.to_string())
    }
}
