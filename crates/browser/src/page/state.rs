//! What is known of the tabs.

use std::collections::HashMap;
use std::sync::Arc;

use anybot_protocol::{LiveDialog, LivePage, LiveTab};
use serde_json::Value;
use tokio::time::Instant;

use super::world::World;

#[derive(Default)]
pub(super) struct State {
    pub tabs: Vec<Tab>,
    /// The numbers of the listed tabs, with the current one last.
    pub recent: Vec<u32>,
    pub last_number: u32,
    /// The next tab that no page opened is one for a glance.
    pub expects_glance: bool,
    /// For the next report.
    pub news: Vec<String>,
}

/// Names a tab while the state is not locked.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Handle {
    /// Zero for a tab that is not listed.
    pub number: u32,
    /// Also the id of its main frame.
    pub target: String,
    pub session: String,
}

#[derive(Default)]
pub(super) struct Tab {
    pub handle: Handle,
    pub url: String,
    pub title: String,
    /// The browser does not announce the title that a page gives itself.
    pub has_new_title: bool,
    pub loading: Loading,
    pub status: Option<u64>,
    /// The request for the page itself, and how many bytes of it have come.
    pub document: (String, u64),
    pub crashed: bool,
    pub dialog: Option<Dialog>,
    /// The sessions of the frames that are in other processes.
    pub frames: HashMap<String, String>,
    pub worlds: HashMap<String, Arc<World>>,
    pub fetches: HashMap<String, Fetch>,
    pub fetches_ended: u64,
    /// The session and the event with which an input asked for files.
    pub chooser: Option<(String, Value)>,
    /// What an HTML drag carries.
    pub dragged: Option<Value>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Loading {
    #[default]
    Idle,
    /// A new tab, which may be about to load something.
    Opened(Instant),
    /// Until the site answers, the old page takes no calls.
    Asked,
    Parsing,
    Parsed(Instant),
}

#[derive(Clone)]
pub(super) struct Dialog {
    pub kind: DialogKind,
    pub message: String,
    pub suggestion: String,
    /// Of the frame that opened it.
    pub url: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum DialogKind {
    Alert,
    Confirm,
    Prompt,
    Leave,
}

pub(super) struct Fetch {
    pub frame: String,
    pub started: Instant,
    pub answered: Option<Instant>,
}

impl State {
    pub fn current(&self) -> Option<&Tab> {
        self.numbered(*self.recent.last()?)
    }

    pub fn numbered(&self, number: u32) -> Option<&Tab> {
        self.listed().find(|tab| tab.handle.number == number)
    }

    pub fn listed(&self) -> impl Iterator<Item = &Tab> {
        self.tabs.iter().filter(|tab| tab.handle.number != 0)
    }

    pub fn tab(&self, handle: &Handle) -> Option<&Tab> {
        self.tabs.iter().find(|tab| tab.handle == *handle)
    }

    pub fn tab_mut(&mut self, handle: &Handle) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.handle == *handle)
    }

    pub fn make_current(&mut self, number: u32) {
        self.recent.retain(|other| *other != number);
        self.recent.push(number);
    }

    pub fn remove(&mut self, handle: &Handle) {
        self.tabs.retain(|tab| tab.handle != *handle);
        self.recent.retain(|number| *number != handle.number);
    }

    pub fn tell(&mut self, news: String) {
        if self.news.len() < 10 && !self.news.contains(&news) {
            self.news.push(news);
        }
    }

    pub fn live(&self) -> LivePage {
        let tabs = self.listed().map(|tab| LiveTab {
            number: tab.handle.number,
            title: tab.title.clone(),
            url: tab.url.clone(),
            current: self.recent.last() == Some(&tab.handle.number),
        });
        let dialog = self.current().and_then(|tab| tab.dialog.as_ref()).map(|dialog| LiveDialog {
            message: dialog.message.clone(),
            takes_text: dialog.kind == DialogKind::Prompt,
            can_cancel: dialog.kind != DialogKind::Alert,
        });
        LivePage { tabs: tabs.collect(), dialog }
    }
}

impl Tab {
    pub fn has_session(&self, session: &str) -> bool {
        self.handle.session == session || self.frames.values().any(|own| own == session)
    }
}
