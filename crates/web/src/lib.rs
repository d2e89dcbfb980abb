//! Pages and searches without a browser. It knows nothing of bots: a connector's guard decides
//! where a request may go.

mod address;
mod charset;
mod fetch;
mod helper;
mod html;
mod http;
mod search;

pub use address::address;
pub use fetch::{Page, fetch};
pub use helper::run_helper_if_asked;
pub use html::{View, is_selector};
pub use http::{check, destination};
pub use search::{Hit, search, search_address};

/// Of a page, after unpacking.
pub const MOST_BYTES: usize = 3_000_000;
/// For getting a page, and again for parsing it.
const SECONDS: u64 = 20;

/// In English, for a model.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The rules forbid it, and trying again will not help.
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Unreachable(String),
    #[error("The server did not finish answering within {SECONDS} seconds.")]
    TooSlow,
    #[error("That address holds a file ({0}), not a page or text.")]
    NotText(String),
    #[error("The page cannot be read. {0}")]
    Unreadable(String),
    #[error("That address holds a PDF that cannot be read: {0}.")]
    UnreadablePdf(String),
}
