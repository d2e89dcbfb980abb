//! The ports at which commands reach a [`WayOut`].
//!
//! On Linux they are on a sandbox's own loopback: its supervisor binds them and hands them over,
//! so nothing relays inside. Without a private network, the proxy is on this machine's loopback.

use std::collections::HashMap;
use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::dials::Dials;
use super::environment::Environment;
#[cfg(target_os = "linux")]
use super::shared_network::SharedNetwork;
use crate::WayOut;

/// No common server's port, and below those that the system hands out.
const PRIVATE_PROXY_PORT: u16 = 29_417;
/// More wait their turn.
const MAX_CONNECTIONS: usize = 128;
const MAX_FORWARDED_PORTS: usize = 64;
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// Dropping this ends every connection.
pub struct Doors {
    way_out: Arc<dyn WayOut>,
    proxy_port: u16,
    is_private: bool,
    /// The wanted ports. Those that are being served have a guard.
    ports: Mutex<HashMap<u16, Option<DropGuard>>>,
    room: Arc<Semaphore>,
    pub(super) dials: Dials,
    #[cfg(target_os = "linux")]
    shared_network: Option<SharedNetwork>,
}

impl Doors {
    /// For one sandbox.
    pub fn of_sandbox(way_out: Arc<dyn WayOut>) -> io::Result<Self> {
        match cfg!(target_os = "linux") {
            true => Ok(Self::new(way_out, PRIVATE_PROXY_PORT, true)),
            false => Self::on_this_machine(way_out),
        }
    }

    /// For sandboxes that can reach each other.
    #[cfg(target_os = "linux")]
    pub async fn shared(
        way_out: Arc<dyn WayOut>,
        site: &crate::Site,
    ) -> Result<Self, crate::Error> {
        let shared_network = Some(SharedNetwork::make(&site.helper_program()).await?);
        Ok(Self { shared_network, ..Self::new(way_out, PRIVATE_PROXY_PORT, true) })
    }

    #[cfg(not(target_os = "linux"))]
    pub async fn shared(way_out: Arc<dyn WayOut>, _: &crate::Site) -> Result<Self, crate::Error> {
        Ok(Self::on_this_machine(way_out).map_err(super::failed)?)
    }

    pub fn on_this_machine(way_out: Arc<dyn WayOut>) -> io::Result<Self> {
        let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let doors = Self::new(way_out, listener.local_addr()?.port(), false);
        doors.admit(listener)?;
        Ok(doors)
    }

    fn new(way_out: Arc<dyn WayOut>, proxy_port: u16, is_private: bool) -> Self {
        Self {
            way_out,
            proxy_port,
            is_private,
            ports: Mutex::new(HashMap::from([(proxy_port, None)])),
            room: Arc::new(Semaphore::new(MAX_CONNECTIONS)),
            dials: Dials::default(),
            #[cfg(target_os = "linux")]
            shared_network: None,
        }
    }

    pub(super) fn variables(&self) -> Environment {
        let proxy = format!("http://127.0.0.1:{}", self.proxy_port);
        let through =
            ["http_proxy", "https_proxy", "all_proxy", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"];
        (through.map(|name| (name, proxy.as_str())).into_iter())
            .chain(["no_proxy", "NO_PROXY"].map(|name| (name, "localhost,127.0.0.1,::1")))
            .chain([("NODE_USE_ENV_PROXY", "1")])
            .map(|(name, value)| (name, value.into()))
            .collect()
    }

    /// All that commands may reach now.
    pub(super) fn ports(&self) -> Vec<u16> {
        let forwarded = self.way_out.forwarded_ports().into_iter().filter(|port| *port != 0);
        forwarded.take(MAX_FORWARDED_PORTS).chain([self.proxy_port]).collect()
    }

    /// Whether a server at this port would be one of the sandbox's own.
    pub(super) fn leads_inside(&self, port: u16) -> bool {
        self.is_private && !self.ports.lock().contains_key(&port)
    }

    /// Closes the ports that are no longer allowed, and returns those that a supervisor must bind.
    pub(super) fn review(&self) -> Vec<u16> {
        if !self.is_private {
            return Vec::new();
        }
        let mut wanted = self.ports();
        let mut ports = self.ports.lock();
        ports.retain(|port, _| wanted.contains(port));
        wanted.retain(|port| ports.entry(*port).or_default().is_none());
        wanted
    }

    /// Serves a listener if its port is wanted, and otherwise closes it.
    fn admit(&self, listener: std::net::TcpListener) -> io::Result<()> {
        let port = listener.local_addr()?.port();
        if let Some(guard @ None) = self.ports.lock().get_mut(&port) {
            listener.set_nonblocking(true)?;
            let forwarded = (port != self.proxy_port).then_some(port);
            let closing = CancellationToken::new();
            let (way_out, room) = (self.way_out.clone(), self.room.clone());
            let listener = TcpListener::from_std(listener)?;
            let serving = serve(listener, forwarded, way_out, room, closing.clone());
            tokio::spawn(closing.clone().run_until_cancelled_owned(serving));
            *guard = Some(closing.drop_guard());
        }
        Ok(())
    }
}

#[cfg(target_os = "linux")]
impl Doors {
    pub(super) fn shared_network(&self) -> Option<&SharedNetwork> {
        self.shared_network.as_ref()
    }

    /// Takes listeners and dialled connections from a supervisor until it ends, or sends anything else.
    pub(super) async fn admit_all(
        doors: std::sync::Weak<Self>,
        supervisor: tokio::net::unix::OwnedReadHalf,
    ) {
        use rustix::net::{ipproto, sockopt};

        while let Ok((socket, ticket)) = crate::descriptors::wait_for(supervisor.as_ref()).await
            && sockopt::socket_protocol(&socket) == Ok(Some(ipproto::TCP))
            && let Some(doors) = doors.upgrade()
        {
            if sockopt::socket_acceptconn(&socket) != Ok(true) {
                doors.dials.deliver(ticket, socket.into());
            } else if doors.admit(socket.into()).is_err() {
                return;
            }
        }
    }
}

async fn serve(
    listener: TcpListener,
    forwarded: Option<u16>,
    way_out: Arc<dyn WayOut>,
    room: Arc<Semaphore>,
    closing: CancellationToken,
) {
    loop {
        let Ok((client, _)) = listener.accept().await else {
            tokio::time::sleep(PAUSE_AFTER_ERROR).await;
            continue;
        };
        let Ok(place) = room.clone().acquire_owned().await else { return };
        let connection = match forwarded {
            Some(port) => way_out.forward(port, client),
            None => way_out.proxy(client),
        };
        tokio::spawn(closing.clone().run_until_cancelled_owned(async move {
            connection.await;
            drop(place);
        }));
    }
}
