//! The way out for a profile's window, in which the person logs in. No bot is behind it.

use std::sync::Arc;

use anybot_network::Connector;
use anybot_permissions::{Rights, Situation};

use crate::services::Services;
use crate::web::{Terms, unasked};

impl Services {
    /// Reaches public addresses and those that the person has listed.
    pub fn window_connector(self: &Arc<Self>) -> Connector {
        let services = self.clone();
        unasked(self, move || {
            let rights = vec![Rights { network: true, ..Rights::default() }];
            let situation =
                Situation { rights, settings: services.settings()?, ..Situation::default() };
            Ok(Terms { situation, sites: None })
        })
    }
}
