//! A bot's ways out to the network: the proxy, guarded by the bot's rights and the person's answers.

mod card;
mod guard;
mod ledger;
mod reasons;
mod topic;

use std::sync::{Arc, Weak};

use anybot_computers::{Network, WayOut};
use anybot_network::{Connector, Proxy, System};
use anybot_permissions::connect::forwarded_ports;
use anybot_protocol::{HOST, OWN_COMPUTER};
use futures_util::future::BoxFuture;
use tokio::net::TcpStream;

use crate::worker::Worker;
use guard::BotGuard;

pub(crate) fn ways_out(worker: Weak<Worker>) -> Network {
    let shared = Arc::default();
    let way_out = |computer| {
        let guard = BotGuard { worker: worker.clone(), computer, shared: Arc::clone(&shared) };
        let connector = Connector { guard: Arc::new(guard), surroundings: Arc::new(System) };
        Arc::new(Way { worker: worker.clone(), proxy: Arc::new(Proxy::new(connector)) })
    };
    Network { own: way_out(OWN_COMPUTER), host: way_out(HOST) }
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
