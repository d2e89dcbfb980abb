//! Waits for a page, but never for long.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use serde_json::json;
use tokio::time::{Instant, timeout};

use super::state::{Handle, Loading, State, Tab};
use super::world::{World, value};
use super::{Tabs, advice};
use crate::Error;

/// A page that keeps fetching or changing never settles.
const ROUNDS: usize = 6;
const LONGEST_ANIMATION_MS: u64 = 1200;
/// For a new tab to start loading.
const OPENING: Duration = Duration::from_secs(1);
/// A body that nobody reads never ends.
const BODY: Duration = Duration::from_millis(700);

/// The step that is being waited out.
#[derive(Clone)]
pub(super) struct Stir {
    pub since: Instant,
    /// For pages that react only after a pause.
    pub linger: Duration,
    /// The frame where it happened.
    pub world: Option<Arc<World>>,
}

impl Stir {
    pub fn now() -> Self {
        Self { since: Instant::now(), linger: Duration::ZERO, world: None }
    }

    fn is_fetching(&self, tab: &Tab) -> bool {
        let mut fetches = tab.fetches.values().filter(|fetch| fetch.started >= self.since);
        fetches.any(|fetch| fetch.answered.is_none_or(|at| at.elapsed() < BODY))
    }
}

impl Tabs {
    /// Follows the current tab, also if that changes.
    pub(super) async fn settle(&self, stir: Stir) {
        let tab = |state: &State| state.current().map(|tab| tab.handle.clone());
        self.settle_on(stir, &tab).await;
    }

    pub(super) async fn settle_on(
        &self,
        stir: Stir,
        which: &(dyn Fn(&State) -> Option<Handle> + Sync),
    ) {
        let limit = (self.limit * 3 / 5).saturating_sub(stir.since.elapsed().min(self.limit / 10));
        self.patience.within(limit, self.follow(stir, which)).await;
        let unanswered = self.tracker.look(|state| {
            let tab = state.tab(&which(state)?)?;
            (tab.loading == Loading::Asked).then(|| tab.handle.clone())
        });
        if let Some(tab) = unanswered {
            self.stop_loading(&tab).await;
            let news = "The site did not answer in time, so this is still the earlier page.";
            self.tracker.edit(|state| state.tell(news.into()));
        }
    }

    async fn follow(
        &self,
        mut stir: Stir,
        which: &(dyn Fn(&State) -> Option<Handle> + Sync),
    ) -> Option<()> {
        let is_usable = |tab: &Tab| match tab.loading {
            Loading::Idle => true,
            Loading::Opened(at) => at.elapsed() > OPENING,
            Loading::Asked | Loading::Parsing => false,
            Loading::Parsed(at) => at.elapsed() > self.limit / 10,
        };
        // `None` once there is no tab to wait for.
        let progress = |state: &State| {
            let tab = state.tab(&which(state)?)?;
            Some((tab.handle.clone(), is_usable(tab), tab.fetches_ended))
        };
        let mut fetch_time = self.limit / 5;
        for _ in 0..ROUNDS {
            let before = self
                .tracker
                .until(|state| Some(progress(state)).filter(|it| it.as_ref().is_none_or(|it| it.1)))
                .await?;
            let tab = &before.0;
            let was_quiet = self.quiet(tab, &mut stir).await.is_ok();
            let is_done = |state: &State| state.tab(tab).is_none_or(|tab| !stir.is_fetching(tab));
            if self.tracker.look(|state| {
                was_quiet && is_done(state) && progress(state).as_ref() == Some(&before)
            }) {
                break;
            }
            let started = Instant::now();
            let fetched = self.tracker.until(|state| is_done(state).then_some(()));
            if self.patience.within(fetch_time, fetched).await.is_none() {
                let news =
                    "The page is still fetching something. If it looks unfinished, use wait.";
                self.tracker.edit(|state| state.tell(news.into()));
                break;
            }
            fetch_time = fetch_time.saturating_sub(started.elapsed());
        }
        Some(())
    }

    async fn quiet(&self, tab: &Handle, stir: &mut Stir) -> Result<(), Error> {
        let world = match stir.world.take() {
            Some(world) => world,
            None => self.main_world(tab).await?,
        };
        let linger = std::mem::take(&mut stir.linger).as_secs_f64() * 1e3;
        world.call("quiet", &[value(linger), value(LONGEST_ANIMATION_MS)]).await.map(drop)
    }

    pub(super) async fn stop_loading(&self, tab: &Handle) {
        let stopped = self.cdp.call(Some(&tab.session), "Page.stopLoading", json!({}));
        let _ = timeout(self.limit / 20, stopped).await;
        self.tracker.edit(|state| state.tab_mut(tab).map(|tab| tab.loading = Loading::Idle));
    }

    /// `None` if a dialog came up, which freezes the page. `extra` is on top of the usual limit.
    pub(super) async fn bounded<T>(
        &self,
        extra: Duration,
        work: BoxFuture<'_, Result<T, Error>>,
    ) -> Result<Option<T>, Error> {
        let interrupted = self.tracker.until(|state| {
            let tab = state.current()?;
            if tab.crashed {
                return Some(Err(advice(
                    "The tab crashed. Open the address again with browser_open.",
                )));
            }
            tab.dialog.as_ref().map(|_| Ok(None))
        });
        tokio::select! {
            biased;
            () = self.cdp.gone() => Err(Error::Gone),
            interruption = interrupted => interruption,
            done = self.patience.within(self.limit * 17 / 20 + extra, work) => match done {
                Some(done) => done.map(Some),
                None => Err(self.revive().await),
            },
        }
    }

    pub(super) async fn answers(&self, tab: &Handle, within: Duration) -> bool {
        let asked =
            self.cdp.call(Some(&tab.session), "Runtime.evaluate", json!({ "expression": "0" }));
        timeout(within, asked).await.is_ok()
    }

    async fn revive(&self) -> Error {
        let Some(tab) = self.current() else { return advice("The tab has closed.") };
        let was_asking = self
            .tracker
            .look(|state| state.tab(&tab).is_some_and(|tab| tab.loading == Loading::Asked));
        if was_asking {
            self.stop_loading(&tab).await;
            return advice("The site did not answer in time. Try again later.");
        }
        let frames = self.tracker.look(|state| Some(state.tab(&tab)?.frames.clone()));
        for session in frames.iter().flatten().map(|(_, session)| session).chain([&tab.session]) {
            self.cdp.send(Some(session), "Runtime.terminateExecution", json!({}));
        }
        advice(match self.answers(&tab, self.limit / 10).await {
            true => {
                "The page stopped responding, so its script was ended. Read it again to see how far it got."
            }
            false => "The page is not responding. Open it again, or another, with browser_open.",
        })
    }
}
