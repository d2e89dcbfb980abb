//! One running browser, as the engine sees it.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anybot_protocol::{Language, LiveInput, Submission};
use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use serde_json::Value;
use tokio_util::sync::DropGuard;
use url::Url;

use crate::fence::{Fence, ONLY_THE_WEB, Trouble, Ways, destination};
use crate::live::{Live, Sight};
use crate::page::{Act, Report, Tabs};
use crate::process::Mode;
use crate::running::Running;
use crate::{Downloads, Error};

/// The usual [`Launch::time_limit`].
pub const TIME_LIMIT: Duration = Duration::from_secs(20);
const ANNOUNCING_TIME: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Launch {
    /// An absolute path. It is made if need be.
    pub profile: PathBuf,
    pub ways: Ways,
    pub language: Option<Language>,
    pub time_zone: Option<String>,
    pub cookie_key: [u8; 32],
    /// For a page to load, or to answer.
    pub time_limit: Duration,
}

/// Dropping it closes the browser.
pub struct Browser {
    running: Arc<Running>,
    _closing: DropGuard,
}

/// If a step is stopped, nobody should be asked about its visits any more.
struct Step<'a>(Option<&'a Fence>);

impl Browser {
    /// Without a window, so that it never takes the focus.
    pub async fn start(launch: Launch) -> Result<Arc<Self>, Error> {
        Self::start_as(launch, Mode::Headless).await
    }

    /// For the person alone. It ends when they close it.
    pub async fn start_window(launch: Launch) -> Result<Arc<Self>, Error> {
        Self::start_as(launch, Mode::Window).await
    }

    async fn start_as(launch: Launch, mode: Mode) -> Result<Arc<Self>, Error> {
        let running = Running::start(launch, mode).await?;
        Ok(Arc::new(Self { _closing: running.closing.clone().drop_guard(), running }))
    }

    /// Returns once the logins are saved and the profile is free.
    pub async fn close(&self) {
        self.running.closing.cancel();
        self.closed().await;
    }

    pub async fn closed(&self) {
        self.running.closed.cancelled().await;
    }

    pub fn is_running(&self) -> bool {
        !self.running.closing.is_cancelled() && !self.running.cdp.is_gone()
    }

    /// `size` is the most characters of the page to return.
    pub async fn open(&self, url: &Url, size: usize) -> Result<Report, Error> {
        let tabs = self.tabs_for(url)?;
        let (fence, transfers) = (&self.running.fence, &self.running.transfers);
        let before = tabs.address();
        let opened = self.step(tabs.open(url, size)).await;
        let troubles = fence.take_troubles();
        let went_nowhere = opened.is_err() || tabs.address() == before;
        if let Some(trouble) = troubles.iter().find(|trouble| trouble.is_top && went_nowhere) {
            return Err(Error::Advice(self.blank_out(&trouble.reason)));
        }
        // The browser may give up on the page before it announces the download.
        let is_aborted = matches!(&opened, Err(Error::Advice(it)) if it.contains("ERR_ABORTED"));
        if is_aborted && transfers.has_downloads(ANNOUNCING_TIME).await && self.is_running() {
            let notes = vec!["That address is a download.".into()];
            return Ok(Report { notes, ..Report::default() });
        }
        self.explain(opened, troubles)
    }

    pub async fn read(&self, offset: usize, size: usize) -> Result<Report, Error> {
        let read = self.tabs()?.read(offset, size).await;
        self.explain(read, self.running.fence.take_troubles())
    }

    pub async fn act(&self, act: &Act, size: usize) -> Result<Report, Error> {
        let done = self.step(self.tabs()?.act(act, size)).await;
        self.explain(done, self.running.fence.take_troubles())
    }

    /// Evaluates the expression on the page, in a tab that leaves the bot's own alone.
    pub async fn glance(&self, url: &Url, expression: &str) -> Result<Value, Error> {
        let (tabs, fence) = (self.tabs_for(url)?, &self.running.fence);
        let glanced = self.step(tabs.glance(url, expression)).await;
        match (glanced, fence.take_troubles().into_iter().find(|trouble| trouble.is_top)) {
            (Ok(mut value), _) => {
                self.blank_out_all(&mut value);
                Ok(value)
            }
            (Err(_), Some(trouble)) => Err(Error::Advice(self.blank_out(&trouble.reason))),
            (Err(error), None) => Err(error),
        }
    }

    /// What the action would send off, if anything.
    pub async fn submission(&self, act: &Act) -> Result<Option<Submission>, Error> {
        self.tabs()?.submission(act).await
    }

    /// A PNG of the viewport.
    pub async fn screenshot(&self) -> Result<Vec<u8>, Error> {
        let png = self.tabs()?.screenshot().await?;
        self.live()?.censor(png).await
    }

    /// Of the current tab.
    pub fn address(&self) -> Option<Url> {
        let live = self.live().ok()?;
        Some(live.typed.lock().blank_out_address(live.tabs.address()?))
    }

    /// Hands over those that have ended, after waiting up to `wait` for the others.
    pub async fn downloads(&self, wait: Duration) -> Downloads {
        let mut downloads = self.running.transfers.downloads(wait).await;
        let finished = downloads.finished.iter_mut().map(|download| &mut download.name);
        for name in finished.chain(&mut downloads.running).chain(&mut downloads.failed) {
            *name = self.blank_out(name);
        }
        downloads
    }

    /// A private place for a copy that a page may read.
    pub fn upload_file(&self, name: &str) -> io::Result<PathBuf> {
        self.running.transfers.upload_file(name)
    }

    /// Begins with how things look now, and ends with the browser.
    pub fn sights(&self) -> BoxStream<'static, Sight> {
        let Ok(live) = self.live() else { return stream::empty().boxed() };
        live.sights().take_until(self.running.closing.clone().cancelled_owned()).boxed()
    }

    pub async fn take_over(&self) -> Result<(), Error> {
        self.live()?.take_over();
        self.running.fence.set_by_person(true);
        Ok(())
    }

    /// Ignored unless the person has taken over.
    pub async fn input(&self, input: LiveInput) {
        if let Ok(live) = self.live() {
            live.input(input).await;
        }
    }

    pub async fn hand_back(&self) {
        if let Ok(live) = self.live() {
            self.running.fence.set_by_person(false);
            live.hand_back().await;
            self.running.save_cookies().await;
        }
    }

    fn live(&self) -> Result<&Live, Error> {
        let live = self.running.live.as_deref().ok_or(Error::InUse)?;
        if self.is_running() { Ok(live) } else { Err(Error::Gone) }
    }

    pub(crate) fn tabs(&self) -> Result<&Tabs, Error> {
        let live = self.live()?;
        if self.running.fence.is_by_person() {
            return Err(Error::Advice("The person has taken over the browser.".into()));
        }
        Ok(&live.tabs)
    }

    /// What went wrong on the page before is of no more interest.
    fn tabs_for(&self, url: &Url) -> Result<&Tabs, Error> {
        destination(url).ok_or_else(|| Error::Advice(ONLY_THE_WEB.into()))?;
        self.running.fence.take_troubles();
        self.tabs()
    }

    async fn step<T>(&self, work: impl Future<Output = T>) -> T {
        let mut step = Step(Some(&self.running.fence));
        let done = work.await;
        step.0 = None;
        self.running.save_cookies().await;
        done
    }

    fn explain(
        &self,
        outcome: Result<Report, Error>,
        troubles: Vec<Trouble>,
    ) -> Result<Report, Error> {
        let notes = troubles.into_iter().map(|trouble| {
            let what = if trouble.is_top { "A page" } else { "Part of the page" };
            self.blank_out(&format!("{what} was not loaded: {}", trouble.reason))
        });
        match outcome {
            Ok(mut report) => {
                report.notes.extend(notes);
                Ok(report)
            }
            Err(Error::Advice(advice)) => {
                let lines: Vec<_> = [self.blank_out(&advice)].into_iter().chain(notes).collect();
                Err(Error::Advice(lines.join("\n")))
            }
            Err(error) => Err(error),
        }
    }

    fn blank_out(&self, text: &str) -> String {
        match &self.running.live {
            Some(live) => live.typed.lock().blank_out(text),
            None => text.to_owned(),
        }
    }

    fn blank_out_all(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.blank_out(text),
            Value::Array(items) => items.iter_mut().for_each(|it| self.blank_out_all(it)),
            Value::Object(fields) => fields.values_mut().for_each(|it| self.blank_out_all(it)),
            _ => {}
        }
    }
}

impl Drop for Step<'_> {
    fn drop(&mut self) {
        if let Some(fence) = self.0 {
            fence.abandon_visits();
        }
    }
}
