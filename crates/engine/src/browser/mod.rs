// PLACEHOLDER(profiles)
#![allow(unused)]

use std::sync::Arc;

use anybot_protocol::request::Check;
use anybot_protocol::{BotId, Problem, Profile, ProfileId};

use crate::live::Stage;
use crate::worker::Worker;
use crate::{Engine, Result};

/// The browsers that are running. Costs nothing until one is.
#[derive(Default)]
pub(crate) struct Browsers {}

impl Browsers {
    pub async fn shut_down(&self) {}
}

impl Worker {
    /// Takes no lock that is held while a status is announced.
    pub fn has_browser(&self) -> bool {
        false
    }

    /// For the live view. `None` if it is not running and is not to be started.
    pub async fn browser_stage(&self, start: bool) -> Result<Option<Arc<dyn Stage>>> {
        Ok(None)
    }

    /// Its turn has ended, in whatever way, so another bot may have its profile.
    pub async fn leave_browser(&self) {}

    pub async fn close_browser(&self) {}
}

impl Engine {
    pub fn profiles(&self) -> Result<Vec<Profile>> {
        Ok(Vec::new())
    }

    pub async fn add_profile(&self, name: String) -> Result<Profile> {
        Err(Problem::NoBrowser)
    }

    pub async fn use_profile(&self, bot: BotId, profile: ProfileId) -> Result<()> {
        Err(Problem::NoBrowser)
    }

    pub async fn open_profile_window(&self, profile: ProfileId) -> Result<()> {
        Err(Problem::NoBrowser)
    }

    pub async fn remove_profile(&self, profile: ProfileId) -> Result<()> {
        Err(Problem::NoBrowser)
    }

    /// The bot has been removed.
    pub(crate) async fn forget_profiles_of(&self, bot: BotId) -> Result<()> {
        Ok(())
    }

    pub(crate) async fn check_browser(&self) -> Check {
        Check { subject: anybot_protocol::request::CheckSubject::Browser { path: None }, problem: None }
    }
}
