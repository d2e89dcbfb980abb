//! One browser from its start to its end. A task of its own does both, so Stop cuts neither short.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use anybot_browser::{Browser, Download, Error, Launch, TIME_LIMIT, Ways};
use anybot_protocol::{Problem, ProfileId};
use parking_lot::Mutex;
use tokio::sync::SetOnce;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::seats::Claim;
use crate::Result;
use crate::services::Services;
use crate::worker::Worker;

const IDLE_LIMIT: Duration = Duration::from_secs(600);

pub(crate) struct Session {
    pub profile: ProfileId,
    /// Finished downloads on their way to the bot's folder.
    pub arrived: Mutex<Vec<Download>>,
    browser: SetOnce<Result<Arc<Browser>>>,
    closing: CancellationToken,
    ended: CancellationToken,
}

impl Session {
    pub fn start(services: Arc<Services>, claim: Claim) -> Arc<Self> {
        let session = Arc::new(Self {
            profile: claim.profile,
            arrived: Mutex::default(),
            browser: SetOnce::new(),
            closing: CancellationToken::new(),
            ended: CancellationToken::new(),
        });
        tokio::spawn(session.clone().live(services, claim));
        session
    }

    pub async fn started(&self) -> Result<Arc<Browser>> {
        self.browser.wait().await.clone()
    }

    /// `None` until it has started.
    pub fn browser(&self) -> Option<&Arc<Browser>> {
        self.browser.get()?.as_ref().ok()
    }

    pub fn is_running(&self) -> bool {
        self.browser().is_some() && !self.is_ending()
    }

    pub fn is_ending(&self) -> bool {
        self.closing.is_cancelled() || self.browser().is_some_and(|browser| !browser.is_running())
    }

    pub async fn close(&self) {
        self.closing.cancel();
        self.ended.cancelled().await;
    }

    async fn live(self: Arc<Self>, services: Arc<Services>, claim: Claim) {
        let _ended = self.ended.clone().drop_guard();
        let worker = claim.bot.map(|bot| services.engine()?.worker(bot)).transpose();
        let started = match &worker {
            Ok(worker) => launch(&services, self.profile, worker.as_deref()).await,
            Err(problem) => Err(problem.clone()),
        };
        let worker = worker.ok().flatten();
        let announce = || match &worker {
            Some(worker) => worker.announce_status(),
            None => services.announce_profiles(),
        };
        if started.is_err() {
            self.closing.cancel();
        }
        let _ = self.browser.set(started);
        if let Some(browser) = self.browser() {
            announce();
            tokio::select! {
                () = browser.closed() => {}
                () = self.closing.cancelled() => {}
                () = self.until_idle(&services) => {}
                () = until_offline(worker.as_deref()) => {}
            }
            self.closing.cancel();
            if let Some(worker) = &worker {
                if services.browsers.with_seat(&self, |seat| seat.is_taken) == Some(true) {
                    worker.end_take_over();
                }
                worker.bring_in(&self, None, Duration::ZERO).await.cut_short().tell(worker);
            }
            browser.close().await;
        }
        services.browsers.remove(&self);
        announce();
    }

    async fn until_idle(&self, services: &Services) {
        let mut due = Instant::now() + IDLE_LIMIT;
        loop {
            sleep_until(due).await;
            let Some(seat) = services.browsers.with_seat(self, |seat| *seat) else { return };
            // The page that a card is about must still be there when the person answers.
            let is_asking =
                seat.is_held && seat.bot.is_some_and(|it| services.requests.waits_for(it));
            let next = services.browsers.with_seat(self, |seat| {
                let since =
                    if is_asking || seat.is_busy() { Instant::now() } else { seat.last_used };
                seat.is_closing |= since.elapsed() >= IDLE_LIMIT;
                (!seat.is_closing).then_some(since + IDLE_LIMIT)
            });
            let Some(next) = next.flatten() else { return };
            due = next;
        }
    }
}

/// Returns when the bot's network is switched off.
async fn until_offline(worker: Option<&Worker>) {
    let Some(Worker { id, services, .. }) = worker else { return pending().await };
    let mut changes = services.rules_changed.subscribe();
    let mut was_online = false;
    loop {
        let bot = services.store.read(|tables| tables.bot(*id));
        let is_online = bot.is_ok_and(|bot| bot.settings.network);
        if was_online && !is_online {
            return;
        }
        was_online = is_online;
        _ = changes.changed().await;
    }
}

/// With no bot, in a window for the person.
async fn launch(
    services: &Arc<Services>,
    profile: ProfileId,
    worker: Option<&Worker>,
) -> Result<Arc<Browser>> {
    anybot_browser::find().ok_or(Problem::NoBrowser)?;
    let cookie_key = services.blocking(move |services| services.cookie_key(profile)).await?;
    let (visits, subresources) = match worker {
        Some(worker) => (worker.ways.for_visits(), worker.ways.for_subresources()),
        None => (services.window_connector(), services.window_connector()),
    };
    let settings = services.settings()?;
    let launch = Launch {
        profile: services.profile_folder(profile),
        ways: Ways { visits, subresources },
        language: settings.language,
        time_zone: settings.time_zone,
        cookie_key,
        time_limit: TIME_LIMIT,
    };
    let Some(worker) = worker else { return Browser::start_window(launch).await.map_err(problem) };
    let next_ref = worker.ref_counter()?;
    let browser = Browser::start(launch).await.map_err(problem)?;
    browser.count_refs_with(next_ref);
    Ok(browser)
}

pub fn problem(error: Error) -> Problem {
    match error {
        Error::Missing => Problem::NoBrowser,
        Error::InUse => Problem::ProfileInUse,
        Error::Start(detail) => Problem::BrowserFailed { detail },
        other => Problem::BrowserFailed { detail: other.to_string() },
    }
}
