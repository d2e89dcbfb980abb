//! A bot's ways out to the network: the proxy, guarded by the bot's rights and the person's answers.

mod card;
mod guard;
mod ledger;
pub(crate) mod reasons;
mod topic;
mod window;

use std::sync::{Arc, Weak};

use anybot_computers::{Network, WayOut};
use anybot_network::{Connector, OwnServers, Proxy, System};
use anybot_permissions::connect::forwarded_ports;
use anybot_protocol::{HOST, OWN_COMPUTER};
use futures_util::future::BoxFuture;
use tokio::net::TcpStream;

use crate::worker::Worker;
use guard::{BotGuard, Purpose, Shared};

/// All of one bot's connections share what the person has answered.
pub(crate) struct Ways {
    worker: Weak<Worker>,
    shared: Arc<Shared>,
}

impl Ways {
    pub fn new(worker: Weak<Worker>) -> Self {
        Self { worker, shared: Arc::default() }
    }

    pub fn for_commands(&self) -> Network {
        let way_out = |computer| {
            let proxy = Arc::new(Proxy::new(self.connector(computer, Purpose::Command)));
            Arc::new(Way { worker: self.worker.clone(), proxy })
        };
        Network { own: way_out(OWN_COMPUTER), host: way_out(HOST) }
    }

    /// For an address that the bot chose, or that a page sends it to. It may ask the person.
    pub fn for_visits(&self) -> Connector {
        self.with_own_servers(Purpose::Visit)
    }

    /// For what a page loads by itself, and where the person goes during a take-over. It never asks.
    pub fn for_subresources(&self) -> Connector {
        self.with_own_servers(Purpose::Subresource)
    }

    /// For a link that is handed to the person's own browser, where `localhost` is their machine.
    pub fn for_links(&self) -> Connector {
        self.connector(OWN_COMPUTER, Purpose::Visit)
    }

    fn with_own_servers(&self, purpose: Purpose) -> Connector {
        let own_servers = Arc::new(Servers(self.worker.clone()));
        Connector { own_servers: Some(own_servers), ..self.connector(OWN_COMPUTER, purpose) }
    }

    fn connector(&self, computer: &'static str, purpose: Purpose) -> Connector {
        let (worker, shared) = (self.worker.clone(), self.shared.clone());
        let guard = Arc::new(BotGuard { worker, computer, purpose, shared });
        Connector { guard, surroundings: Arc::new(System), own_servers: None }
    }
}

struct Servers(Weak<Worker>);

impl OwnServers for Servers {
    fn connect(&self, port: u16) -> BoxFuture<'_, Option<TcpStream>> {
        Box::pin(async move { self.0.upgrade()?.workstation.own_server(port).await })
    }
}

struct Way {
    worker: Weak<Worker>,
    proxy: Arc<Proxy>,
}

impl WayOut for Way {
    fn proxy(&self, client: TcpStream) -> BoxFuture<'static, ()> {
        let proxy = self.proxy.clone();
        Box::pin(async move { proxy.serve(client).await })
    }

    fn forwarded_ports(&self) -> Vec<u16> {
        let ports = self.worker.upgrade().and_then(|worker| {
            Some(forwarded_ports(&worker.situation().ok()?, worker.services.port.get().copied()))
        });
        ports.unwrap_or_default()
    }

    fn forward(&self, port: u16, client: TcpStream) -> BoxFuture<'static, ()> {
        let proxy = self.proxy.clone();
        Box::pin(async move { proxy.forward(port, client).await })
    }
}
