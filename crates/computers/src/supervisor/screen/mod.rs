//! The bot's own screen: Xvfb and a window manager, started by the first program or question that
//! needs them.

mod door;
mod service;
mod session;

use std::sync::Arc;

use anybot_protocol::Problem;
use anybot_screen::{PATIENCE, Player, Screen, failed};
use parking_lot::Mutex;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use self::session::Session;
use super::commands::Commands;
use crate::screen::setup;
use crate::wire::{Picture, ScreenAnswer, ScreenQuestion};
use crate::{Fault, MAX_FILE_BYTES};

/// Not one that a bot's own `Xvfb` or `xvfb-run` is likely to take.
const DISPLAY: &str = ":20";
const SOCKET: &str = "/tmp/.X11-unix/X20";

const VARIABLES: [(&str, &str); 2] = [
    ("DISPLAY", DISPLAY),
    // Otherwise a script that saves a chart would start the screen, and wait there in `show()`.
    ("MPLBACKEND", "agg"),
];

pub struct Desktop {
    commands: Arc<Commands>,
    size: (u32, u32),
    /// Tells the engine whether the screen is running.
    announce: Box<dyn Fn(bool) + Send + Sync>,
    has_door: Mutex<bool>,
    /// Locked for as long as a start takes.
    session: Mutex<Option<Session>>,
    /// The session's, while its server runs.
    player: Mutex<Option<Arc<Player>>>,
}

impl Desktop {
    pub fn new(
        commands: Arc<Commands>,
        size: (u32, u32),
        announce: impl Fn(bool) + Send + Sync + 'static,
    ) -> Arc<Self> {
        let (has_door, session, player) = Default::default();
        Arc::new(Self { commands, size, announce: Box::new(announce), has_door, session, player })
    }

    /// For a command that is about to start. There are none unless a screen could start.
    pub fn variables(self: &Arc<Self>) -> impl Iterator<Item = (String, String)> + use<> {
        let mut has_door = self.has_door.lock();
        *has_door = *has_door || (setup::programs().is_ok() && door::open(self.clone()).is_ok());
        let variables = has_door.then_some(VARIABLES).into_iter().flatten();
        variables.map(|(name, value)| (name.to_owned(), value.to_owned()))
    }

    pub fn answer(
        self: &Arc<Self>,
        question: ScreenQuestion,
        cancelled: &CancellationToken,
    ) -> Result<ScreenAnswer, Fault> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
        let answer = runtime.block_on(cancelled.run_until_cancelled(self.serve(question)));
        runtime.shutdown_background();
        match answer.unwrap_or(Ok(ScreenAnswer::Done)) {
            Ok(ScreenAnswer::Picture(it)) if it.jpeg.len() > MAX_FILE_BYTES => Err(Fault::TooLarge),
            Ok(answer) => Ok(answer),
            Err(Problem::ScreenFailed { detail }) => Err(Fault::Other(detail)),
            Err(_) => Ok(ScreenAnswer::NotRunning),
        }
    }

    async fn serve(self: &Arc<Self>, question: ScreenQuestion) -> Result<ScreenAnswer, Problem> {
        let mut player = self.player.lock().clone();
        if question.starts_screen() {
            let broken = match player {
                Some(player) if player.points().await.is_err() => Some(player),
                _ => None,
            };
            let desktop = self.clone();
            let starting = tokio::task::spawn_blocking(move || desktop.start(broken));
            let started = timeout(PATIENCE, starting).await;
            player = Some(started.map_err(|_| session::too_slow())?.map_err(failed)??);
        }
        let player = player.ok_or(Problem::NoDisplay)?;
        let whole = |(width, height): (f64, f64)| (width as u32, height as u32);
        let picture = |jpeg: Vec<u8>, points, mark| {
            ScreenAnswer::Picture(Picture { jpeg: jpeg.into(), screen: whole(points), mark })
        };
        Ok(match question {
            ScreenQuestion::Start => ScreenAnswer::Done,
            ScreenQuestion::Size => ScreenAnswer::Size(whole(player.points().await?)),
            ScreenQuestion::Shot => player.shot().await.map(|it| picture(it.jpeg, it.points, 0))?,
            ScreenQuestion::Glimpse { seen } => (player.glimpse(seen).await?)
                .map_or(ScreenAnswer::Done, |it| picture(it.jpeg, it.points, it.mark)),
            ScreenQuestion::Play(events) => {
                player.play(events).await.map(|()| ScreenAnswer::Done)?
            }
            ScreenQuestion::Release => {
                timeout(PATIENCE, player.release()).await.map_err(failed)?;
                ScreenAnswer::Done
            }
        })
    }

    /// Starts whatever is not running. A server whose player is `broken` is replaced.
    fn start(self: &Arc<Self>, broken: Option<Arc<Player>>) -> Result<Arc<Player>, Problem> {
        let mut latest = self.session.lock();
        latest.take_if(|session| {
            !session.is_running() || broken.is_some_and(|it| Arc::ptr_eq(&it, &session.player))
        });
        let session = match &mut *latest {
            Some(session) => session,
            None => {
                let desktop = self.clone();
                let ended = move || desktop.publish(|| None);
                latest.insert(Session::start(&self.commands, self.size, ended)?)
            }
        };
        session.manage(&self.commands)?;
        self.publish(|| session.is_running().then(|| session.player.clone()));
        Ok(session.player.clone())
    }

    /// `now` is asked under the lock, so that a server's end cannot be overtaken by its start.
    fn publish(&self, now: impl FnOnce() -> Option<Arc<Player>>) {
        let mut player = self.player.lock();
        let before = std::mem::replace(&mut *player, now());
        if before.is_some() != player.is_some() {
            (self.announce)(player.is_some());
        }
    }
}
