//! What a model sees of a page, and does to it.
//!
//! `script/` runs in each frame and knows the document. This side knows the tabs, joins the
//! frames, sends real input and keeps the time.

mod act;
mod asking;
mod chord;
mod events;
mod excerpt;
mod fields;
mod find;
mod markup;
mod navigate;
mod outline;
mod perform;
mod pointer;
mod refusal;
mod report;
mod screenshot;
mod settle;
mod state;
mod submission;
mod tracker;
mod unseen;
mod world;

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anybot_protocol::LivePage;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use serde_json::json;
use tokio::sync::watch;
use url::Url;

pub use act::{Act, Direction, Target};
pub use report::Report;

use crate::cdp::Cdp;
use crate::{Error, Patience};
use markup::Blank;
use report::View;
use settle::Stir;
use state::Loading;
use tracker::Tracker;

/// In CSS pixels.
pub const VIEWPORT: (u32, u32) = (1280, 800);

/// A `size` is the most of a page to return, with a character outside ASCII counted as four.
pub struct Tabs {
    cdp: Cdp,
    patience: Patience,
    /// For a whole call. Each wait within it is a share of this.
    limit: Duration,
    tracker: Arc<Tracker>,
    next_ref: OnceLock<Arc<AtomicU64>>,
    blank: Mutex<Arc<Blank>>,
    /// What the model last saw. Locked for the whole of each call.
    shown: tokio::sync::Mutex<Option<View>>,
}

fn advice(text: impl Into<String>) -> Error {
    Error::Advice(text.into())
}

impl Tabs {
    pub async fn attach(cdp: Cdp, patience: Patience, limit: Duration) -> Result<Self, Error> {
        let tracker = Tracker::start(&cdp);
        let mut pages = events::auto_attach();
        pages["filter"] = json!([{ "type": "page" }]);
        cdp.call(None, "Target.setAutoAttach", pages).await?;
        tracker.edit(|state| state.tabs.iter_mut().for_each(|tab| tab.loading = Loading::Idle));
        let blank: Mutex<Arc<Blank>> = Mutex::new(Arc::new(str::to_owned));
        let (next_ref, shown) = Default::default();
        Ok(Self { cdp, patience, limit, tracker, next_ref, blank, shown })
    }

    pub async fn open(&self, url: &Url, size: usize) -> Result<Report, Error> {
        let mut shown = self.shown.lock().await;
        let tab = self.working_tab().await?;
        let opening = async {
            let stir = Stir::now();
            self.navigate(&tab, url).await?;
            self.settle(stir).await;
            self.whole(shown.insert(self.view().await?), 0, size)
        };
        self.report(Duration::ZERO, Box::pin(opening)).await
    }

    /// `offset` counts characters.
    pub async fn read(&self, offset: usize, size: usize) -> Result<Report, Error> {
        let mut shown = self.shown.lock().await;
        let reading = async { self.whole(shown.insert(self.view().await?), offset, size) };
        self.report(Duration::ZERO, Box::pin(reading)).await
    }

    pub async fn act(&self, act: &Act, size: usize) -> Result<Report, Error> {
        let mut shown = self.shown.lock().await;
        let stir = Stir::now();
        match act {
            Act::SwitchTab { number } => {
                self.switch(*number).await?;
                *shown = None;
            }
            Act::CloseTab { number } => self.close_tab(*number).await?,
            Act::Dialog { accept, text } => self.answer_dialog(*accept, text.as_deref()).await?,
            Act::Wait { .. } => {}
            _ if self
                .tracker
                .look(|state| state.current().is_some_and(|tab| tab.dialog.is_some())) =>
            {
                self.tracker.edit(|state| state.tell("Nothing was done.".into()));
            }
            // Keys and positions would land on a page that the model has not seen.
            _ if shown.as_ref().is_some_and(|view| Some(&view.tab) != self.current().as_ref()) => {
                let news = "Nothing was done, because another tab has become the current one.";
                self.tracker.edit(|state| state.tell(news.into()));
                drop(shown);
                return self.read(0, size).await;
            }
            _ => {}
        }
        self.report(act.waiting_time(), Box::pin(self.step(act, &mut shown, stir, size))).await
    }

    async fn report(
        &self,
        extra: Duration,
        work: BoxFuture<'_, Result<Report, Error>>,
    ) -> Result<Report, Error> {
        let outcome = self.bounded(extra, work).await;
        let (mut notes, dialog) = self.tracker.edit(|state| {
            (std::mem::take(&mut state.news), state.current().and_then(|tab| tab.dialog.clone()))
        });
        let report = match (outcome, dialog) {
            (Err(Error::Advice(advice)), _) => {
                notes.push(advice);
                return Err(Error::Advice(notes.join(" ")));
            }
            (Ok(None), Some(dialog)) => self.dialog_report(&dialog),
            (outcome, _) => outcome?.unwrap_or_default(),
        };
        notes.extend(report.notes);
        Ok(Report { page: report.page, notes })
    }

    /// A page may go away while it is being read.
    async fn view(&self) -> Result<View, Error> {
        let mut tries = 0;
        loop {
            let tab = self.current_or_new().await?;
            match self.outline(&tab).await {
                Ok(outline) => {
                    let heading =
                        self.tracker.look(|state| self.heading(state, &tab, &outline.title));
                    return Ok(View { tab, heading, outline });
                }
                Err(Error::Advice(_)) if tries < 2 => tries += 1,
                Err(error) => return Err(error),
            }
            self.settle(Stir::now()).await;
        }
    }

    pub fn address(&self) -> Option<Url> {
        self.tracker.look(|state| state.current()?.url.parse().ok())
    }

    pub fn current_session(&self) -> Option<String> {
        Some(self.current()?.session)
    }

    pub fn watch(&self) -> watch::Receiver<LivePage> {
        self.tracker.live.subscribe()
    }

    /// From now on the focused field's value is not shown. Returns that value.
    pub async fn guard_typing(&self) -> Option<String> {
        let tab = self.tracker.look(|state| {
            Some(state.current().filter(|tab| tab.dialog.is_none())?.handle.clone())
        })?;
        let value = self.innermost(&tab, None).await.ok()?.call("guard", &[]).await.ok()?;
        value.as_str().map(str::to_owned)
    }

    /// All of a page's words pass through `blank` before they are returned.
    pub fn blank_out(&self, blank: impl Fn(&str) -> String + Send + Sync + 'static) {
        *self.blank.lock() = Arc::new(blank);
    }

    fn blank(&self) -> Arc<Blank> {
        self.blank.lock().clone()
    }
}
