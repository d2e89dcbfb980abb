//! What a model sees of a page, and does to it.

mod act;

use std::time::Duration;

use anybot_protocol::{LivePage, Submission};
use tokio::sync::watch;
use url::Url;

pub use act::{Act, Direction, Target};

use crate::Error;
use crate::cdp::Cdp;

/// In CSS pixels.
pub const VIEWPORT: (u32, u32) = (1280, 800);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// Written by the page, so to be fenced. May be empty.
    pub page: String,
    /// AnyBot's own words, with nothing of the page's in them.
    pub notes: Vec<String>,
}

// PLACEHOLDER(page)
pub struct Tabs(watch::Sender<LivePage>);

#[allow(unused)]
impl Tabs {
    pub async fn attach(cdp: Cdp, patience: Duration) -> Result<Self, Error> { Ok(Self(watch::Sender::default())) }
    pub async fn open(&self, url: &Url, size: usize) -> Result<Report, Error> { Err(Error::Gone) }
    pub async fn read(&self, offset: usize, size: usize) -> Result<Report, Error> { Err(Error::Gone) }
    pub async fn act(&self, act: &Act, size: usize) -> Result<Report, Error> { Err(Error::Gone) }
    pub async fn submission(&self, act: &Act) -> Result<Option<Submission>, Error> { Err(Error::Gone) }
    pub async fn screenshot(&self) -> Result<Vec<u8>, Error> { Err(Error::Gone) }
    pub fn address(&self) -> Option<Url> { None }
    pub fn current_session(&self) -> Option<String> { None }
    pub fn watch(&self) -> watch::Receiver<LivePage> { self.0.subscribe() }
    pub async fn switch(&self, number: u32) -> Result<(), Error> { Err(Error::Gone) }
    pub async fn answer_dialog(&self, accept: bool, text: Option<&str>) -> Result<(), Error> { Err(Error::Gone) }
    pub async fn guard_typing(&self) {}
    pub fn blank_out(&self, blank: impl Fn(&str) -> String + Send + Sync + 'static) {}
}
