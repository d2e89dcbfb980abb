//! The person's screen, and each bot's own.

mod hold;
mod own;
mod shots;
mod trace;
mod vet;

use std::sync::{Arc, OnceLock};

use anybot_protocol::request::{Check, CheckSubject};
use anybot_screen::Screen;

use crate::services::Services;
use crate::{Engine, Result};
pub(crate) use hold::{HostScreen, Obstacle, Played};
pub(crate) use shots::{Shots, Taken};

/// What the engine keeps of one bot's screens.
#[derive(Default)]
pub(crate) struct OwnScreen {
    pub shots: Shots,
    followed: OnceLock<()>,
}

impl Services {
    pub async fn host_screen(self: &Arc<Self>) -> Result<Arc<dyn Screen>> {
        self.blocking(|_| anybot_screen::host()).await
    }
}

impl Engine {
    pub(crate) async fn check_screens(&self) -> Vec<Check> {
        let own = self.services.blocking(|_| anybot_computers::probe_screen());
        let host = self.services.blocking(|_| anybot_screen::check_host());
        let (own, host) = tokio::join!(own, host);
        vec![
            Check { subject: CheckSubject::OwnScreen, problem: own.err() },
            Check { subject: CheckSubject::HostScreen, problem: host.err() },
        ]
    }
}
