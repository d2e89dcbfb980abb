//! Watching a bot's browser or screen, and taking it over.

use std::sync::Arc;

use anybot_protocol::{Answer, BotId, LiveInput, LivePage, Problem, Subject, Surface};
use bytes::Bytes;
use futures_util::future::BoxFuture;
use futures_util::stream::BoxStream;
use tokio::sync::{Mutex, MutexGuard, watch};

use crate::permission::PATIENCE_IN_A_RUN;
use crate::worker::{Running, Worker};
use crate::{Engine, Result};

pub enum Sight {
    /// A JPEG.
    Picture(Bytes),
    Page(LivePage),
}

/// A running browser or screen.
pub(crate) trait Stage: Send + Sync {
    /// Starts with what shows now, skips pictures for a slow reader, and ends when the stage does.
    /// Nothing is captured while nobody reads.
    fn sights(&self) -> BoxStream<'static, Sight>;

    /// Until it is handed back it is not idle.
    fn take_over(&self) -> BoxFuture<'_, Result<()>>;

    fn input(&self, input: LiveInput) -> BoxFuture<'_, ()>;

    /// Releases whatever the person still holds down.
    fn hand_back(&self) -> BoxFuture<'_, ()>;
}

#[derive(Default)]
pub(crate) struct TakeOver {
    taken: watch::Sender<Option<(Surface, Arc<dyn Stage>)>>,
    /// Held for each of the bot's steps, so that its input and the person's never mix.
    floor: Mutex<()>,
}

impl Worker {
    pub fn taken_over(&self) -> Option<Surface> {
        self.take_over.taken.borrow().as_ref().map(|(surface, _)| *surface)
    }

    /// Waits until the person has handed back. They cannot take over while the result is held, so
    /// hold it for one bounded step. A routine's run gives up after an hour.
    pub async fn floor(&self, running: &Running) -> MutexGuard<'_, ()> {
        let mut taken = self.take_over.taken.subscribe();
        let waiting = async {
            loop {
                _ = taken.wait_for(Option::is_none).await.map(drop);
                let floor = self.take_over.floor.lock().await;
                if self.taken_over().is_none() {
                    return floor;
                }
            }
        };
        let Some(unanswered) = &running.mandate.unanswered else { return waiting.await };
        match tokio::time::timeout(PATIENCE_IN_A_RUN, waiting).await {
            Ok(floor) => floor,
            Err(_) => {
                unanswered.cancel();
                std::future::pending().await
            }
        }
    }

    /// For a stage that is closing.
    pub fn end_take_over(&self) {
        if self.take_over.taken.send_replace(None).is_some() {
            self.announce_status();
        }
    }

    pub async fn hand_back(&self) {
        let _floor = self.take_over.floor.lock().await;
        let taken = self.take_over.taken.borrow().clone();
        if let Some((_, stage)) = taken {
            stage.hand_back().await;
            self.end_take_over();
        }
    }

    async fn stage(&self, surface: Surface, start: bool) -> Result<Option<Arc<dyn Stage>>> {
        match surface {
            Surface::Browser => self.browser_stage(start).await,
            Surface::Screen => self.screen_stage(start).await,
        }
    }
}

/// One client's live view.
pub struct Watching {
    worker: Arc<Worker>,
    surface: Surface,
    stage: Arc<dyn Stage>,
}

impl Watching {
    pub fn sights(&self) -> BoxStream<'static, Sight> {
        self.stage.sights()
    }

    /// Counts only during a take-over, and never while a bot could be the one at the keyboard.
    pub async fn input(&self, input: LiveInput) {
        let Self { worker, surface, stage } = self;
        if worker.taken_over() == Some(*surface) && worker.services.screen.holder().is_none() {
            stage.input(input).await;
        }
    }
}

impl Engine {
    /// `None` if it is not running.
    pub async fn watch(&self, bot: BotId, surface: Surface) -> Result<Option<Watching>> {
        let worker = self.worker(bot)?;
        let stage = worker.stage(surface, false).await?;
        Ok(stage.map(|stage| Watching { worker, surface, stage }))
    }

    pub async fn take_over(&self, bot: BotId, surface: Surface) -> Result<()> {
        let worker = self.worker(bot)?;
        if worker.taken_over() == Some(surface) {
            return Ok(());
        }
        worker.hand_back().await;
        let _floor = worker.take_over.floor.lock().await;
        let stage = worker.stage(surface, true).await?.ok_or(Problem::ShuttingDown)?;
        stage.take_over().await?;
        worker.take_over.taken.send_replace(Some((surface, stage)));
        worker.announce_status();
        Ok(())
    }

    pub async fn hand_back(&self, bot: BotId) -> Result<()> {
        self.worker(bot)?.hand_back().await;
        for open in self.requests() {
            if open.bot == bot && matches!(open.ask.subject, Subject::TakeOver { .. }) {
                self.answer_request(open.id, Answer::Once).await?;
            }
        }
        Ok(())
    }
}
