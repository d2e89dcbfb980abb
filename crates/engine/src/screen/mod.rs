// PLACEHOLDER(hold)
#![allow(unused)]

use std::sync::Arc;

use anybot_protocol::BotId;
use anybot_protocol::request::Check;

use crate::live::Stage;
use crate::worker::Worker;
use crate::{Engine, Result};

/// The person's screen, and who holds it.
#[derive(Default)]
pub(crate) struct HostScreen {}

/// What the engine keeps of one bot's screens.
#[derive(Default)]
pub(crate) struct OwnScreen {}

impl HostScreen {
    /// Takes no lock that is held while a status is announced.
    pub fn holder(&self) -> Option<BotId> {
        None
    }

    /// The bot's turn has ended, in whatever way. Returns once its input has drained.
    pub async fn release(&self, bot: BotId) {}
}

impl Worker {
    /// Takes no lock that is held while a status is announced.
    pub fn has_screen(&self) -> bool {
        false
    }

    /// For the live view. `None` if it is not running and is not to be started.
    pub async fn screen_stage(&self, start: bool) -> Result<Option<Arc<dyn Stage>>> {
        Ok(None)
    }

    pub async fn close_screen(&self) {}
}

impl Engine {
    /// Refuses a client's request that a bot at the keyboard could have made.
    pub fn vet(&self, request: &anybot_protocol::Request) -> Result<()> {
        Ok(())
    }

    pub(crate) async fn check_screens(&self) -> Vec<Check> {
        Vec::new()
    }
}
