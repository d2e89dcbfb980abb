//! Speaks each provider's wire format. Knows nothing of bots or the store.

mod prompt;
mod reply;

pub use prompt::*;
pub use reply::*;
