//! The bots' own browser.

pub mod cdp;
mod error;
mod patience;

pub use error::Error;
pub use patience::Patience;
