// PLACEHOLDER(profiles)
#![allow(unused)]

use anybot_permissions::Permit;
use anybot_protocol::{Profile, Submission};
use anybot_tools::Output;
use anybot_tools::browser::BrowserCall;

use super::Turn;
use crate::Result;

/// The error is for the model.
pub(super) type Found<T> = Result<std::result::Result<T, String>>;

impl Turn<'_> {
    /// The named profile, or else the bot's current one.
    pub(super) fn profile(&self, name: Option<&str>) -> Found<Profile> {
        Ok(Err(String::new()))
    }

    /// What this step would submit, if anything. It does nothing to the page.
    pub(super) async fn submission(&self, call: &BrowserCall, profile: &Profile) -> Found<Option<Submission>> {
        Ok(Ok(None))
    }

    pub(super) async fn run_in_browser(&self, call: BrowserCall, permit: Permit) -> Result<Output> {
        match call {}
    }

    /// `web_search`, where the person has set up no service.
    pub(super) async fn search_in_browser(&self, query: &str) -> Result<Output> {
        Ok(Output::default())
    }
}
