//! How a sandbox reaches the network. It has no route of its own: it only hands connections over.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use tokio::net::TcpStream;

pub trait WayOut: Send + Sync {
    /// Serves a connection that a command made to its HTTP proxy.
    fn proxy(&self, client: TcpStream) -> BoxFuture<'static, ()>;

    /// Ports on the person's loopback that commands may reach, as the same ports on their own.
    fn forwarded_ports(&self) -> Vec<u16>;

    /// Serves a connection to one of those ports. The rules are checked again.
    fn forward(&self, port: u16, client: TcpStream) -> BoxFuture<'static, ()>;
}

/// One bot's ways out. They differ because a command on `host` can read the person's files.
#[derive(Clone)]
pub struct Network {
    pub own: Arc<dyn WayOut>,
    pub host: Arc<dyn WayOut>,
}
