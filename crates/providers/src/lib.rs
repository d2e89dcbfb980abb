//! Speaks each provider's wire format. Knows nothing of bots or the store.

mod catalogue;
mod client;
mod codec;
mod draft;
mod endpoint;
mod failure;
mod frames;
#[cfg(feature = "fuzz")]
pub mod fuzz;
mod prompt;
mod repair;
mod reply;
mod retry;
mod schema;
mod stream;
mod tool;
mod vendor;

pub use client::Client;
pub use prompt::*;
pub use reply::*;
pub use retry::{RETRIES, retry_delay};
pub use schema::portable as portable_schema;
pub use stream::ReplyStream;
pub use tool::Tool;
pub use vendor::presets;

#[cfg(test)]
mod tests;
