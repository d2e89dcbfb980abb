//! A bot's own screen, as the person watches it and takes it over.

use std::sync::Arc;
use std::time::Duration;

use anybot_protocol::{LiveInput, Surface};
use anybot_screen::Screen;
use anybot_screen::live::Hands;
use futures_util::future::BoxFuture;
use futures_util::stream::{self, BoxStream, StreamExt};
use parking_lot::Mutex;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::Result;
use crate::live::{Sight, Stage};
use crate::worker::{REST_AFTER, Worker};

const BETWEEN_GLIMPSES: Duration = Duration::from_millis(200);
/// Quick enough to type by.
const BETWEEN_GLIMPSES_IN_A_TAKE_OVER: Duration = Duration::from_millis(60);

struct OwnStage {
    worker: Arc<Worker>,
    screen: Arc<dyn Screen>,
    hands: Mutex<Hands>,
    /// Dropping it lets the sandbox rest again.
    taken: Mutex<Option<DropGuard>>,
}

impl Worker {
    /// Takes no lock that is held while a status is announced.
    pub fn has_screen(&self) -> bool {
        self.workstation.has_screen()
    }

    /// From now on, tells clients when the screen starts or ends. Any command may start it.
    pub fn follow_screen(self: &Arc<Self>) {
        self.screen.followed.get_or_init(|| {
            let (worker, mut runs) = (Arc::downgrade(self), self.workstation.watch_screen());
            runs.mark_unchanged();
            tokio::spawn(async move {
                while runs.changed().await.is_ok()
                    && let Some(worker) = worker.upgrade()
                {
                    if !worker.has_screen() {
                        worker.close_screen().await;
                    }
                    worker.announce_status();
                }
            });
        });
    }

    /// For the live view. `None` if it is not running and is not to be started.
    pub async fn screen_stage(&self, start: bool) -> Result<Option<Arc<dyn Stage>>> {
        let worker = self.services.engine()?.worker(self.id)?;
        worker.follow_screen();
        Ok(self.workstation.screen(start).await?.map(|screen| {
            Arc::new(OwnStage { worker, screen, hands: Mutex::default(), taken: Mutex::default() })
                as _
        }))
    }

    /// Forgets the screen. Its programs end with the sandbox.
    pub async fn close_screen(&self) {
        self.screen.shots.forget_own();
        if self.taken_over() == Some(Surface::Screen) {
            self.end_take_over();
        }
    }

    async fn stay_awake_while_screen_runs(&self) {
        let _awake = self.workstation.stay_awake().await;
        _ = self.workstation.watch_screen().wait_for(|runs| !runs).await;
    }
}

impl Stage for OwnStage {
    fn sights(&self) -> BoxStream<'static, Sight> {
        let (worker, screen) = (self.worker.clone(), self.screen.clone());
        let pictures = stream::unfold(None, move |seen: Option<u64>| {
            let (worker, screen) = (worker.clone(), screen.clone());
            async move {
                loop {
                    if seen.is_some() {
                        let pause = match worker.taken_over() {
                            Some(Surface::Screen) => BETWEEN_GLIMPSES_IN_A_TAKE_OVER,
                            _ => BETWEEN_GLIMPSES,
                        };
                        tokio::time::sleep(pause).await;
                    }
                    if let Some(glimpse) = screen.glimpse(seen).await.ok()? {
                        return Some((Sight::Picture(glimpse.jpeg.into()), Some(glimpse.mark)));
                    }
                    // The sandbox's word is not trusted, and this must never spin.
                    seen?;
                }
            }
        });
        let worker = self.worker.clone();
        pictures.take_until(async move { worker.stay_awake_while_screen_runs().await }).boxed()
    }

    fn take_over(&self) -> BoxFuture<'_, Result<()>> {
        let (worker, handed_back) = (self.worker.clone(), CancellationToken::new());
        *self.taken.lock() = Some(handed_back.clone().drop_guard());
        tokio::spawn(async move {
            handed_back.run_until_cancelled(worker.stay_awake_while_screen_runs()).await;
            // Only the end of a turn arranges a rest, and there may have been none.
            loop {
                tokio::time::sleep(REST_AFTER).await;
                if worker.running().is_some() || worker.workstation.rest().await {
                    return;
                }
            }
        });
        Box::pin(async { Ok(()) })
    }

    fn input(&self, input: LiveInput) -> BoxFuture<'_, ()> {
        Box::pin(async move {
            let Ok(points) = self.screen.points().await else { return };
            let events = self.hands.lock().events(&input, points);
            // The person sees for themselves whether it arrived.
            _ = self.screen.play(events).await;
        })
    }

    fn hand_back(&self) -> BoxFuture<'_, ()> {
        *self.taken.lock() = None;
        self.screen.release()
    }
}
