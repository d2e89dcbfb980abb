//! The browsers that are running. It costs nothing until one is.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use anybot_browser::Browser;
use anybot_protocol::{BotId, Problem, ProfileId};
use futures_util::future::join_all;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::{Instant, timeout};

use super::seats::{Claim, Move, Seat, next_move};
use super::session::Session;
use crate::Result;
use crate::services::Services;
use crate::worker::Worker;

const LONGEST_WAIT: Duration = Duration::from_secs(900);
/// Nothing announces that one bot has begun to wait for another.
const LOOK_AGAIN: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct Browsers {
    entries: Mutex<Vec<(Seat, Arc<Session>)>>,
    /// A browser has become free, or a bot has another current profile.
    pub(super) changed: Notify,
    /// Each is shared by the running browsers of one bot.
    next_refs: Mutex<HashMap<BotId, Weak<AtomicU64>>>,
}

/// A running browser, which is not closed for another's sake while this lasts.
pub(crate) struct Lease {
    pub browser: Arc<Browser>,
    using: Using,
}

struct Using(Arc<Services>, Arc<Session>);

impl Drop for Using {
    fn drop(&mut self) {
        self.0.browsers.change(&self.1, |seat| seat.leases -= 1);
    }
}

impl Lease {
    pub(super) fn session(&self) -> &Arc<Session> {
        &self.using.1
    }
}

impl Browsers {
    pub async fn shut_down(&self) {
        self.close(|_| true).await;
    }

    pub(super) fn chosen(&self, is_chosen: impl Fn(&Seat) -> bool) -> Vec<Arc<Session>> {
        let entries = self.entries.lock();
        entries.iter().filter(|(seat, _)| is_chosen(seat)).map(|(_, it)| it.clone()).collect()
    }

    /// Returns once they have ended.
    pub(super) async fn close(&self, is_chosen: impl Fn(&Seat) -> bool) {
        join_all(self.chosen(is_chosen).iter().map(|session| session.close())).await;
    }

    /// Counts as a use of it.
    pub(super) fn change(&self, session: &Session, change: impl FnOnce(&mut Seat)) {
        self.with_seat(session, |seat| {
            change(seat);
            seat.last_used = Instant::now();
        });
        self.changed.notify_waiters();
    }

    /// No claim is decided meanwhile. `None` once the session has ended.
    pub(super) fn with_seat<T>(
        &self,
        session: &Session,
        work: impl FnOnce(&mut Seat) -> T,
    ) -> Option<T> {
        let mut entries = self.entries.lock();
        entries.iter_mut().find(|(_, it)| std::ptr::eq(&**it, session)).map(|(seat, _)| work(seat))
    }

    pub(super) fn remove(&self, session: &Session) {
        self.entries.lock().retain(|(_, it)| !std::ptr::eq(&**it, session));
        self.changed.notify_waiters();
    }

    pub(super) fn release(&self, bot: BotId) {
        let mut entries = self.entries.lock();
        for (seat, _) in entries.iter_mut().filter(|(it, _)| it.bot == Some(bot) && it.is_held) {
            seat.is_held = false;
            self.changed.notify_waiters();
        }
    }
}

impl Worker {
    /// For a step of its turn, which then holds the profile.
    pub async fn lease_browser(&self, profile: ProfileId) -> Result<Lease> {
        self.services.lease(Claim { profile, bot: Some(self.id), by_person: false }).await
    }

    /// Whether it has a browser with pages in it for this profile.
    pub fn is_browsing(&self, profile: ProfileId) -> bool {
        self.session_of(profile).is_some()
    }

    /// Numbers a new browser's refs after all that the model can still see, from whatever browser.
    pub(super) fn ref_counter(&self) -> Result<Arc<AtomicU64>> {
        let lane = self.running().map_or(self.id.into(), |running| running.lane);
        let last = self
            .services
            .store
            .read(|tables| Ok(tables.last_ref(lane)?.max(tables.last_ref(self.id.into())?)))?;
        let mut counters = self.services.browsers.next_refs.lock();
        let counter = counters.get(&self.id).and_then(Weak::upgrade).unwrap_or_default();
        counter.fetch_max(u64::from(last) + 1, Ordering::Relaxed);
        counters.insert(self.id, Arc::downgrade(&counter));
        Ok(counter)
    }

    /// Starts nothing and waits for nobody.
    pub fn shown_browser(&self) -> Option<Arc<Browser>> {
        self.shown_session()?.browser().cloned()
    }

    pub(super) fn session_of(&self, profile: ProfileId) -> Option<Arc<Session>> {
        let is_its = |seat: &Seat| seat.profile == profile && seat.bot == Some(self.id);
        self.services.browsers.chosen(is_its).pop().filter(|session| session.is_running())
    }
}

impl Services {
    /// Starts the browser if need be. Safe to cancel.
    pub(super) async fn lease(self: &Arc<Self>, claim: Claim) -> Result<Lease> {
        let seated = timeout(LONGEST_WAIT, self.take_seat(claim)).await;
        let using = seated.map_err(|_| Problem::ProfileInUse)??;
        Ok(Lease { browser: using.1.started().await?, using })
    }

    async fn take_seat(self: &Arc<Self>, claim: Claim) -> Result<Using> {
        let gives_way =
            |bot| claim.bot.is_some_and(|it| it == bot || self.waits.is_waiting(bot, it));
        loop {
            let changed = self.browsers.changed.notified();
            let in_the_way = {
                let mut entries = self.browsers.entries.lock();
                if self.closing.is_cancelled() {
                    return Err(Problem::ShuttingDown);
                }
                let seats = entries.iter().map(|(seat, session)| Seat {
                    is_closing: seat.is_closing || session.is_ending(),
                    ..*seat
                });
                let next = next_move(&Vec::from_iter(seats), claim, gives_way);
                if next == Move::Start {
                    entries.push((empty_seat(claim), Session::start(self.clone(), claim)));
                }
                let profile = if let Move::Close(other) = next { other } else { claim.profile };
                match (next, entries.iter_mut().find(|(seat, _)| seat.profile == profile)) {
                    (Move::Start | Move::Use, Some((seat, session))) => {
                        seat.leases += 1;
                        seat.is_in_turn |= !claim.by_person;
                        seat.is_held |= !claim.by_person;
                        return Ok(Using(self.clone(), session.clone()));
                    }
                    (Move::Close(_), Some((seat, session))) => {
                        seat.is_closing = true;
                        Some(session.clone())
                    }
                    (Move::Wait, _) => None,
                    _ => return Err(Problem::ProfileInUse),
                }
            };
            match in_the_way {
                Some(session) => session.close().await,
                None => {
                    // A bot that waits holds nothing, so no two can wait for each other.
                    claim.bot.into_iter().for_each(|bot| self.browsers.release(bot));
                    _ = timeout(LOOK_AGAIN, changed).await;
                }
            }
        }
    }
}

fn empty_seat(Claim { profile, bot, .. }: Claim) -> Seat {
    Seat {
        profile,
        bot,
        leases: 0,
        is_in_turn: false,
        is_held: false,
        is_taken: false,
        is_closing: false,
        last_used: Instant::now(),
    }
}
