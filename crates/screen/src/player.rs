//! A [`Screen`] made of any [`Backend`]. Each call has a thread for as long as it lasts.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use anybot_protocol::Problem;
use futures_util::future::BoxFuture;
use parking_lot::{Condvar, Mutex};
use tokio::sync::{Mutex as Queue, oneshot};
use tokio::time::timeout;

use crate::held::Held;
use crate::shot::{self, Glimpse, Shot};
use crate::{Backend, Event, Screen, Timed, failed};

/// How long a screen may take over anything, beyond a gesture's own length.
pub const PATIENCE: Duration = Duration::from_secs(30);
/// On X11, a character that the layout lacks may have to wait for a key.
const TIME_PER_CHARACTER: Duration = Duration::from_millis(150);

type Open = dyn Fn() -> Result<Box<dyn Backend>, Problem> + Send + Sync;

pub struct Player {
    open: Arc<Open>,
    /// Apart from the hands, so that the live view goes on during a gesture.
    eyes: Arc<Queue<Option<Box<dyn Backend>>>>,
    hands: Arc<Queue<Option<Held>>>,
    gestures: Mutex<Vec<Weak<Brake>>>,
}

/// How long [`Screen::play`] takes at most.
pub fn time_allowed(events: &[Timed]) -> Duration {
    let typing = |event: &Event| match event {
        Event::Text { chunk, down: true } => TIME_PER_CHARACTER * chunk.chars().count() as u32,
        _ => Duration::ZERO,
    };
    events.iter().map(|timed| timed.then + typing(&timed.event)).sum::<Duration>() + PATIENCE
}

impl Player {
    /// A back end is opened when one is needed, and again after an error or a release.
    pub fn new<B: Backend + 'static>(
        open: impl Fn() -> Result<B, Problem> + Send + Sync + 'static,
    ) -> Self {
        Self {
            open: Arc::new(move || Ok(Box::new(open()?))),
            eyes: Arc::default(),
            hands: Arc::default(),
            gestures: Mutex::default(),
        }
    }

    async fn look<S: 'static, T: Send + 'static>(
        &self,
        see: fn(&mut dyn Backend) -> Result<S, Problem>,
        develop: impl FnOnce(S) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let (mut eyes, open) = (self.eyes.clone().lock_owned().await, self.open.clone());
        on_a_thread(move || {
            let mut backend = eyes.take().map_or_else(&*open, Ok)?;
            let seen = see(&mut *backend)?;
            *eyes = Some(backend);
            drop(eyes);
            develop(seen)
        })
        .await
    }

    async fn perform(&self, events: Vec<Timed>, pulled: PulledOnDrop) -> Result<(), Problem> {
        let (mut hands, open) = (self.hands.clone().lock_owned().await, self.open.clone());
        let brake = pulled.0.clone();
        on_a_thread(move || {
            // Every early return drops this, which lifts everything.
            let mut held = hands.take().map_or_else(|| open().map(Held::new), Ok)?;
            brake.pause(Duration::ZERO)?;
            for Timed { event, then } in &events {
                held.post(event)?;
                brake.pause(*then)?;
            }
            *hands = Some(held);
            Ok(())
        })
        .await
    }

    fn let_go(&self) -> impl Future<Output = Result<(), Problem>> + use<> {
        for brake in self.gestures.lock().drain(..).filter_map(|brake| brake.upgrade()) {
            brake.pull();
        }
        let hands = self.hands.clone();
        on_a_thread(move || {
            *hands.blocking_lock() = None;
            Ok(())
        })
    }
}

impl Screen for Player {
    fn shot(&self) -> BoxFuture<'_, Result<Shot, Problem>> {
        Box::pin(within(PATIENCE, self.look(|eyes| eyes.capture(), shot::of)))
    }

    fn points(&self) -> BoxFuture<'_, Result<(f64, f64), Problem>> {
        Box::pin(within(PATIENCE, self.look(|eyes| eyes.points(), Ok)))
    }

    fn glimpse(&self, seen: Option<u64>) -> BoxFuture<'_, Result<Option<Glimpse>, Problem>> {
        let develop = move |frame| shot::glimpse(&frame, seen);
        Box::pin(within(PATIENCE, self.look(|eyes| eyes.capture(), develop)))
    }

    fn play(&self, events: Vec<Timed>) -> BoxFuture<'_, Result<(), Problem>> {
        let brake = Arc::new(Brake::default());
        let mut gestures = self.gestures.lock();
        gestures.retain(|other| other.strong_count() > 0);
        gestures.push(Arc::downgrade(&brake));
        Box::pin(within(time_allowed(&events), self.perform(events, PulledOnDrop(brake))))
    }

    fn release(&self) -> BoxFuture<'_, ()> {
        let released = self.let_go();
        Box::pin(async { _ = released.await })
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        // Draining can take a while, which the dropping thread may not have.
        if !self.hands.try_lock().is_ok_and(|hands| hands.is_none()) {
            drop(self.let_go());
        }
    }
}

#[derive(Default)]
struct Brake {
    is_pulled: Mutex<bool>,
    pulled: Condvar,
}

impl Brake {
    fn pull(&self) {
        *self.is_pulled.lock() = true;
        self.pulled.notify_all();
    }

    fn pause(&self, time: Duration) -> Result<(), Problem> {
        let mut is_pulled = self.is_pulled.lock();
        if !time.is_zero() {
            self.pulled.wait_while_until(&mut is_pulled, |pulled| !*pulled, Instant::now() + time);
        }
        if *is_pulled { Err(failed("the gesture was stopped")) } else { Ok(()) }
    }
}

struct PulledOnDrop(Arc<Brake>);

impl Drop for PulledOnDrop {
    fn drop(&mut self) {
        self.0.pull();
    }
}

/// The work starts at once, and goes on if the future is dropped.
fn on_a_thread<T: Send + 'static, W: FnOnce() -> Result<T, Problem> + Send + 'static>(
    work: W,
) -> impl Future<Output = Result<T, Problem>> + use<T, W> {
    let (sender, outcome) = oneshot::channel();
    let thread = std::thread::Builder::new().name("screen".into());
    let started = thread.spawn(move || _ = sender.send(work()));
    async {
        started.map_err(failed)?;
        outcome.await.map_err(failed)?
    }
}

async fn within<T>(
    time: Duration,
    work: impl Future<Output = Result<T, Problem>>,
) -> Result<T, Problem> {
    timeout(time, work).await.map_err(|_| failed("the screen did not answer in time"))?
}
