//! Connections into a sandbox. Its supervisor makes them, and hands them over.

use std::collections::HashMap;
use std::net::TcpStream;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio::time::timeout;

/// A connection is sent before the answer that speaks of it, but by another channel.
const ARRIVAL_TIME: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Dials {
    next_ticket: AtomicU64,
    awaited: Mutex<HashMap<u64, oneshot::Sender<TcpStream>>>,
}

pub struct Dial {
    pub ticket: u64,
    arrival: oneshot::Receiver<TcpStream>,
}

impl Dials {
    pub fn begin(&self) -> Dial {
        let (sender, arrival) = oneshot::channel();
        let ticket = self.next_ticket.fetch_add(1, Relaxed);
        let mut awaited = self.awaited.lock();
        awaited.retain(|_, sender| !sender.is_closed());
        awaited.insert(ticket, sender);
        Dial { ticket, arrival }
    }

    /// One that nobody awaits is closed.
    #[cfg(any(target_os = "linux", test))]
    pub fn deliver(&self, ticket: u64, connection: TcpStream) {
        if let Some(sender) = self.awaited.lock().remove(&ticket) {
            let _ = sender.send(connection);
        }
    }
}

impl Dial {
    /// `None` unless it leads to this port of a loopback.
    pub async fn connection(self, port: u16) -> Option<tokio::net::TcpStream> {
        let connection = timeout(ARRIVAL_TIME, self.arrival).await.ok()?.ok()?;
        connection.peer_addr().ok().filter(|to| to.ip().is_loopback() && to.port() == port)?;
        connection.set_nonblocking(true).ok()?;
        tokio::net::TcpStream::from_std(connection).ok()
    }
}

#[tokio::test]
async fn a_connection_to_another_port_is_refused() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, dials) = (server.local_addr().unwrap(), Dials::default());
    let (right, wrong) = (dials.begin(), dials.begin());
    for ticket in [wrong.ticket, 99, right.ticket] {
        dials.deliver(ticket, TcpStream::connect(address).unwrap());
    }
    assert!(right.connection(address.port()).await.is_some());
    assert!(wrong.connection(address.port() - 1).await.is_none());
}
