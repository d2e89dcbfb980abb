//! What a bot's latest screenshots were of, so that a position in one can be found again.

use std::collections::VecDeque;
use std::time::Duration;

use anybot_store::Lane;
use parking_lot::Mutex;
use tokio::time::Instant;

/// More than a model is ever sent at once.
const MOST_KNOWN: usize = 32;
/// How long programs get to draw what input has changed.
const TIME_TO_DRAW: Duration = Duration::from_millis(400);

#[derive(Clone, Copy)]
pub(crate) struct Taken {
    pub lane: Lane,
    pub step: i64,
    pub on_host: bool,
    /// Of the picture.
    pub size: (u32, u32),
    /// Of the screen.
    pub points: (f64, f64),
}

#[derive(Default)]
pub(crate) struct Shots {
    known: Mutex<VecDeque<Taken>>,
    last_input: Mutex<Option<Instant>>,
}

impl Shots {
    pub fn note(&self, taken: Taken) {
        let mut known = self.known.lock();
        known.truncate(MOST_KNOWN - 1);
        known.push_front(taken);
    }

    /// The last one of that step.
    pub fn find(&self, lane: Lane, step: i64, on_host: bool) -> Option<Taken> {
        let known = self.known.lock();
        known.iter().find(|it| (it.lane, it.step, it.on_host) == (lane, step, on_host)).copied()
    }

    /// The windows in them are gone.
    pub(super) fn forget_own(&self) {
        self.known.lock().retain(|taken| taken.on_host);
    }

    pub fn note_input(&self) {
        *self.last_input.lock() = Some(Instant::now());
    }

    pub async fn until_drawn(&self) {
        let last_input = self.last_input.lock().take();
        if let Some(at) = last_input {
            tokio::time::sleep_until(at + TIME_TO_DRAW).await;
        }
    }
}
