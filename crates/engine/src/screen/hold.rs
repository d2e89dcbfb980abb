//! Who has the person's mouse and keyboard. Input is sent only during a hold, and a hold never
//! overlaps an open request.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anybot_protocol::{BotId, Problem};
use anybot_screen::marker::{Marker, STOP_KEY};
use anybot_screen::{Screen, Timed};
use anybot_words::Words;
use futures_util::FutureExt;
use futures_util::future::join_all;
use serde_json::json;
use tokio::sync::{Mutex, SetOnce, watch};
use tokio_util::sync::CancellationToken;

use crate::Result;
use crate::services::Services;
use crate::worker::{Halt, Worker};

/// Time for a window or a terminal to act on the last input, while that is still refused.
const GRACE: Duration = Duration::from_secs(1);
/// A request waits this long for a gesture that is under way, since half of one could do anything.
const TIME_TO_FINISH: Duration = Duration::from_secs(6);
const PATIENCE: Duration = Duration::from_secs(600);
/// Nothing tells when one bot begins to wait for another.
const LOOK_AGAIN: Duration = Duration::from_millis(500);

/// The person's screen.
#[derive(Default)]
pub(crate) struct HostScreen(pub(super) watch::Sender<State>);

#[derive(Default)]
pub(super) struct State {
    /// Bots that have sent input in their running turns. Each lends the screen to the next.
    pub users: Vec<User>,
    pub hold: Option<Arc<Hold>>,
    /// Those that are open, or about to be.
    requests: usize,
    /// When the last hold ended.
    pub let_go: Option<Instant>,
}

#[derive(Clone)]
pub(super) struct User {
    bot: BotId,
    pub name: String,
    pub since: Instant,
}

pub(super) struct Hold {
    pub user: User,
    /// Set once the marker shows.
    screen: SetOnce<Result<Arc<dyn Screen>>>,
    playing: Mutex<()>,
    ending: CancellationToken,
}

pub(crate) enum Played {
    AtOnce,
    AfterWaiting,
    /// A request cut it short.
    Partly,
    /// It gave up, and sent nothing.
    Not(Obstacle),
}

pub(crate) enum Obstacle {
    Request,
    Bot { name: String },
}

/// No input is sent until this is dropped.
pub(crate) struct Pause<'a>(&'a HostScreen);

impl Drop for Pause<'_> {
    fn drop(&mut self) {
        self.0.0.send_modify(|state| state.requests -= 1);
    }
}

impl HostScreen {
    /// Takes no lock that is held while a status is announced.
    pub fn holder(&self) -> Option<BotId> {
        self.0.borrow().hold.as_ref().map(|hold| hold.user.bot)
    }

    /// Returns once nobody holds the screen.
    pub async fn pause(&self) -> Pause<'_> {
        self.0.send_modify(|state| state.requests += 1);
        let pause = Pause(self);
        self.end_hold(|_| true).await;
        pause
    }

    /// The bot's turn has ended, in whatever way. Returns once its input has drained.
    pub async fn release(&self, bot: BotId) {
        self.end_hold(|holder| holder == bot).await;
        self.0.send_modify(|state| state.users.retain(|user| user.bot != bot));
    }

    async fn end_hold(&self, is_meant: impl Fn(BotId) -> bool) {
        let mut changes = self.0.subscribe();
        let hold = changes.borrow().hold.clone();
        if let Some(hold) = hold.filter(|hold| is_meant(hold.user.bot)) {
            hold.ending.cancel();
            let is_over = |now: &State| now.hold.as_ref().is_none_or(|it| !Arc::ptr_eq(it, &hold));
            _ = changes.wait_for(is_over).await;
        }
    }
}

impl Worker {
    /// Takes the screen for the rest of the turn, waiting for it if need be.
    pub async fn play_on_host(&self, name: &str, events: Vec<Timed>) -> Result<Played> {
        let (started, mut played) = (Instant::now(), Played::AtOnce);
        let mut changes = self.services.screen.0.subscribe();
        loop {
            match self.take_screen(name)? {
                Ok(hold) => {
                    let screen = hold.screen.wait().await.clone()?;
                    let _playing = hold.playing.lock().await;
                    if !hold.ending.is_cancelled() {
                        self.services.leave_trace(name)?;
                        let overdue =
                            hold.ending.cancelled().then(|()| tokio::time::sleep(TIME_TO_FINISH));
                        return tokio::select! {
                            outcome = screen.play(events) => outcome.map(|()| played),
                            () = overdue => Ok(Played::Partly),
                        };
                    }
                }
                Err(obstacle) if started.elapsed() > PATIENCE => return Ok(Played::Not(obstacle)),
                Err(_) => {}
            }
            played = Played::AfterWaiting;
            _ = tokio::time::timeout(LOOK_AGAIN, changes.changed()).await;
        }
    }

    fn take_screen(&self, name: &str) -> Result<std::result::Result<Arc<Hold>, Obstacle>> {
        let Services { screen, waits, .. } = &*self.services;
        let worker = self.services.engine()?.worker(self.id)?;
        let held_by = |user: &User| Obstacle::Bot { name: user.name.clone() };
        let mut taken = Err(Obstacle::Request);
        let is_new = screen.0.send_if_modified(|state| {
            let is_in_the_way =
                |user: &&User| user.bot != self.id && !waits.is_waiting(user.bot, self.id);
            let holder = state.hold.iter().map(|hold| &hold.user);
            taken = match (state.users.iter().chain(holder).find(is_in_the_way), &state.hold) {
                _ if state.requests > 0 => return false,
                (Some(user), _) => Err(held_by(user)),
                (None, Some(hold)) if hold.user.bot == self.id => Ok(hold.clone()),
                // The lender's marker must make way for the borrower's.
                (None, Some(hold)) => {
                    hold.ending.cancel();
                    Err(held_by(&hold.user))
                }
                (None, None) => {
                    let hold = Arc::new(Hold {
                        user: User { bot: self.id, name: name.to_owned(), since: Instant::now() },
                        screen: SetOnce::new(),
                        playing: Mutex::default(),
                        ending: CancellationToken::new(),
                    });
                    (state.hold, taken) = (Some(hold.clone()), Ok(hold));
                    return true;
                }
            };
            false
        });
        if let (true, Ok(hold)) = (is_new, &taken) {
            tokio::spawn(worker.keep(hold.clone()));
        }
        Ok(taken)
    }

    /// A task of its own, so that a hold is wound up even if whatever ends it is dropped.
    async fn keep(self: Arc<Self>, hold: Arc<Hold>) {
        let state = &self.services.screen.0;
        self.announce_status();
        let outcome = async {
            let screen = self.services.host_screen().await?;
            let marker = self.show_marker(&hold.user.name).await?;
            state.send_modify(|state| {
                if state.users.iter().all(|user| user.bot != self.id) {
                    state.users.push(hold.user.clone());
                }
            });
            _ = hold.screen.set(Ok(screen.clone()));
            let wound_up = async {
                hold.ending.cancelled().await;
                drop(hold.playing.lock().await);
                screen.release().await;
                tokio::time::sleep(GRACE).await;
            };
            let stop_key = async {
                marker.stop_pressed().await;
                hold.ending.cancel();
                tokio::spawn(self.clone().stop_with_those_waiting());
                std::future::pending().await
            };
            tokio::select! {
                () = wound_up => Ok::<_, Problem>(()),
                never = stop_key => never,
            }
        };
        let outcome = outcome.await;
        if outcome.is_ok() {
            // Failing that, the last gesture's stands.
            _ = self.services.leave_trace(&hold.user.name);
        }
        state.send_modify(|state| {
            state.hold = None;
            state.let_go = outcome.is_ok().then(Instant::now).or(state.let_go);
        });
        if let Err(problem) = outcome {
            _ = hold.screen.set(Err(problem));
        }
        self.announce_status();
    }

    async fn show_marker(&self, name: &str) -> Result<Marker> {
        let words = Words::new(self.services.settings()?.language, |_| "");
        let text = words.with("screen-marker", &json!({ "bot": name, "key": STOP_KEY }));
        Marker::show(&self.services.site.helper_program(), &text).await
    }

    /// A bot that waits for this one would otherwise carry on, and take the screen itself.
    async fn stop_with_those_waiting(self: Arc<Self>) {
        let Ok(engine) = self.services.engine() else { return };
        let mut workers: Vec<_> = engine.workers.lock().values().cloned().collect();
        workers.retain(|it| it.id == self.id || self.services.waits.is_waiting(it.id, self.id));
        join_all(workers.iter().map(|worker| worker.halt(Halt::Stop))).await;
    }
}
