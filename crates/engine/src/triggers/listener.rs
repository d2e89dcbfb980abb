//! The port on which webhooks arrive. It is open only while a routine has one.

use std::future::poll_fn;
use std::net::{Ipv4Addr, SocketAddr};
use std::task::Poll;
use std::time::Duration;

use anybot_protocol::Problem;
use parking_lot::Mutex;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;
use tokio::time::sleep;

use crate::{Engine, Result};

/// How often a port that is taken is tried again.
const RETRY: Duration = Duration::from_secs(5);
/// Accepting fails while the process has no descriptor to spare.
const BREATHER: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Listener {
    port: Mutex<Option<Port>>,
    changed: Notify,
}

struct Port {
    address: SocketAddr,
    socket: Result<TcpListener>,
}

impl Listener {
    /// Its address, and why it does not listen there. `None` while it is off.
    pub fn status(&self) -> Option<(SocketAddr, Option<Problem>)> {
        self.port.lock().as_ref().map(|port| (port.address, port.socket.as_ref().err().cloned()))
    }
}

impl Engine {
    /// The next connection of a sender. It is for one task to call, for as long as the engine runs.
    pub async fn webhook_connection(&self) -> TcpStream {
        let listener = &self.triggers.listener;
        loop {
            let accepted = poll_fn(|context| match &*listener.port.lock() {
                Some(Port { socket: Ok(socket), .. }) => socket.poll_accept(context),
                _ => Poll::Pending,
            });
            let is_failing = matches!(listener.status(), Some((_, Some(_))));
            tokio::select! {
                accepted = accepted => match accepted {
                    Ok((stream, _)) => return stream,
                    Err(_) => sleep(BREATHER).await,
                },
                () = listener.changed.notified() => {}
                () = sleep(RETRY), if is_failing => self.sync_triggers(),
            }
        }
    }

    /// Returns whether its status changed.
    pub(super) fn sync_listener(&self, is_needed: bool) -> Result<bool> {
        let (listener, store) = (&self.triggers.listener, &self.services.store);
        let before = listener.status();
        let wanted = is_needed.then(|| self.webhook_address()).transpose()?;
        if before == wanted.map(|address| (address, None)) {
            return Ok(false);
        }
        let mut port = listener.port.lock();
        // Closed first, since the new address may have the same port.
        *port = None;
        *port = wanted.map(listen);
        drop(port);
        listener.changed.notify_one();
        let after = listener.status();
        if let Some((given, None)) = after
            && wanted != Some(given)
        {
            store.write(|tables| tables.save_webhook_port(given.port()))?;
        }
        Ok(after != before)
    }

    /// Senders hold the address, so a kept port is never given up, even while it is taken.
    fn webhook_address(&self) -> Result<SocketAddr> {
        self.services.store.read(|tables| {
            let chosen = tables.settings()?.webhook_address.and_then(|text| text.parse().ok());
            let kept = tables.webhook_port()?.unwrap_or(0);
            Ok(chosen.unwrap_or((Ipv4Addr::LOCALHOST, kept).into()))
        })
    }
}

fn listen(address: SocketAddr) -> Port {
    let bound = std::net::TcpListener::bind(address).and_then(|socket| {
        socket.set_nonblocking(true)?;
        Ok((socket.local_addr()?, TcpListener::from_std(socket)?))
    });
    match bound {
        Ok((address, socket)) => Port { address, socket: Ok(socket) },
        Err(error) => {
            let (shown, detail) = (address.to_string(), error.to_string());
            Port { address, socket: Err(Problem::CannotListen { address: shown, detail }) }
        }
    }
}
