//! The browser of a bot's current profile, as the person watches it and takes it over.

use std::sync::Arc;

use anybot_browser::Browser;
use anybot_protocol::{BotId, LiveInput};
use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use futures_util::stream::BoxStream;

use super::Lease;
use super::seats::Claim;
use super::session::{Session, problem};
use crate::Result;
use crate::live::{Sight, Stage};
use crate::services::Services;
use crate::worker::Worker;

#[derive(Clone)]
struct BrowserStage {
    services: Arc<Services>,
    bot: BotId,
    session: Arc<Session>,
    browser: Arc<Browser>,
    /// For a take-over. Watching alone does not keep a browser running.
    _lease: Option<Arc<Lease>>,
}

impl Worker {
    /// Takes no lock that is held while a status is announced.
    pub fn has_browser(&self) -> bool {
        self.shown_session().is_some()
    }

    /// For the live view. `None` if it is not running and is not to be started.
    pub async fn browser_stage(&self, start: bool) -> Result<Option<Arc<dyn Stage>>> {
        let (services, bot) = (self.services.clone(), self.id);
        let lease = match start {
            true => {
                let profile = services.store.read(|tables| tables.current_profile(bot))?.id;
                Some(Arc::new(
                    services.lease(Claim { profile, bot: Some(bot), by_person: true }).await?,
                ))
            }
            false => None,
        };
        let leased = lease.as_ref().map(|lease| lease.session().clone());
        let Some(session) = leased.or_else(|| self.shown_session()) else { return Ok(None) };
        let browser = session.started().await?;
        Ok(Some(Arc::new(BrowserStage { services, bot, session, browser, _lease: lease })))
    }

    pub(super) fn shown_session(&self) -> Option<Arc<Session>> {
        self.services.browsers.chosen(|seat| seat.bot == Some(self.id)).first()?;
        let current = self.services.store.read(|tables| tables.current_profile(self.id));
        self.session_of(current.ok()?.id)
    }
}

impl BrowserStage {
    async fn until_replaced(self) {
        loop {
            let changed = self.services.browsers.changed.notified();
            match self.services.store.read(|tables| tables.current_profile(self.bot)) {
                Ok(current) if current.id == self.session.profile => changed.await,
                _ => return,
            }
        }
    }
}

impl Stage for BrowserStage {
    fn sights(&self) -> BoxStream<'static, Sight> {
        let sights = self.browser.sights().map(|sight| match sight {
            anybot_browser::Sight::Picture(jpeg) => Sight::Picture(jpeg),
            anybot_browser::Sight::Page(page) => Sight::Page(page),
        });
        sights.take_until(self.clone().until_replaced()).boxed()
    }

    fn take_over(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(async {
            self.services.mark_logins(self.session.profile).await?;
            self.browser.take_over().await.map_err(problem)?;
            self.services.browsers.change(&self.session, |seat| seat.is_taken = true);
            Ok(())
        })
    }

    fn input(&self, input: LiveInput) -> BoxFuture<'_, ()> {
        Box::pin(async {
            // A view may still show a profile other than the one that was taken over.
            if self.services.browsers.with_seat(&self.session, |seat| seat.is_taken) == Some(true) {
                self.browser.input(input).await;
            }
        })
    }

    fn hand_back(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {
            self.browser.hand_back().await;
            self.services.browsers.change(&self.session, |seat| seat.is_taken = false);
        })
    }
}
