use std::collections::HashSet;
use std::net::Ipv4Addr;
use std::sync::Arc;

use anybot_network::{Connector, Failure, Guard, Lookup, Pass, System};
use anybot_permissions::address::Destination;
use anybot_permissions::connect::{Route, Upstream};
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::sync::RwLock;

/// Admits only the listed ports of this machine, looks nothing up, and records what it is asked.
#[derive(Default)]
pub struct Rules {
    ports: Mutex<HashSet<u16>>,
    asked: Mutex<Vec<Destination>>,
    /// While this is locked for writing, the person has not answered yet.
    pub person: RwLock<()>,
}

impl Rules {
    pub fn connector(self: &Arc<Self>) -> Connector {
        Connector { guard: self.clone(), surroundings: Arc::new(System), own_servers: None }
    }

    pub fn admit(&self, port: u16) {
        self.ports.lock().insert(port);
    }

    pub fn shut(&self, port: u16) {
        self.ports.lock().remove(&port);
    }

    pub fn asked(&self) -> Vec<Destination> {
        self.asked.lock().clone()
    }

    pub fn was_asked(&self, port: u16) -> bool {
        self.asked.lock().iter().any(|asked| asked.port == port)
    }
}

impl Guard for Rules {
    fn admit<'a>(
        &'a self,
        to: &'a Destination,
        _: Lookup<'a>,
    ) -> BoxFuture<'a, Result<Pass, Failure>> {
        Box::pin(async move {
            self.asked.lock().push(to.clone());
            drop(self.person.read().await);
            if to.host.fixed_addresses().is_none() || !self.ports.lock().contains(&to.port) {
                return Err(Failure::Refused(format!("{to} is closed.")));
            }
            let route =
                Route { addresses: vec![Ipv4Addr::LOCALHOST.into()], upstream: Upstream::Bypass };
            Ok(Pass { route, revoked: Box::pin(std::future::pending()) })
        })
    }
}
