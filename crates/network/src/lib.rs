//! The one way out to the network. It knows nothing of bots: a [`Guard`] decides.

mod connect;
mod failure;
mod pipe;
mod proxy;
mod relay;
mod system;
mod upstream;

pub use connect::{Connector, Guard, Link, Lookup, OwnServers, Pass, Scheme};
pub use failure::Failure;
pub use proxy::{Dialer, Proxy};
pub use system::{Surroundings, System, interfaces};
