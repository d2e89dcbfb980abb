//! Time limits that stand still while the person is being asked whether a page may be opened.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep};

#[derive(Clone, Default)]
pub struct Patience(Arc<watch::Sender<usize>>);

/// The clocks stand still while one of these lives.
pub(crate) struct Pause(Patience);

impl Patience {
    /// `None` if the work took longer than `limit`.
    pub async fn within<T>(&self, limit: Duration, work: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            biased;
            done = work => Some(done),
            () = self.sleep(limit) => None,
        }
    }

    pub async fn sleep(&self, mut left: Duration) {
        let mut pauses = self.0.subscribe();
        loop {
            let _ = pauses.wait_for(|pauses| *pauses == 0).await;
            let started = Instant::now();
            tokio::select! {
                () = sleep(left) => return,
                _ = pauses.changed() => left = left.saturating_sub(started.elapsed()),
            }
        }
    }

    pub(crate) fn pause(&self) -> Pause {
        self.0.send_modify(|pauses| *pauses += 1);
        Pause(self.clone())
    }
}

impl Drop for Pause {
    fn drop(&mut self) {
        self.0.0.send_modify(|pauses| *pauses -= 1);
    }
}
