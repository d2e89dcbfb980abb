//! A carrier, shared by the sessions that use it, and closed when none has for a while.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{OwnedRwLockReadGuard, RwLock, watch};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::Carrier;

const IDLE_TIME: Duration = Duration::from_secs(5 * 60);
/// Longer than a command is given to stop.
const CLOSING_TIME: Duration = Duration::from_secs(6);

pub struct Line {
    pub carrier: Box<dyn Carrier>,
    users: Arc<RwLock<()>>,
    released: watch::Sender<()>,
    closing: Mutex<CancellationToken>,
}

/// Keeps the line open.
pub struct Lease {
    /// Tells its holder to finish.
    pub closing: CancellationToken,
    released: watch::Sender<()>,
    _using: OwnedRwLockReadGuard<()>,
}

impl Line {
    pub fn new(carrier: Box<dyn Carrier>) -> Arc<Self> {
        let (released, mut releases) = watch::channel(());
        let line =
            Arc::new(Self { carrier, users: Arc::default(), released, closing: Mutex::default() });
        let watched = Arc::downgrade(&line);
        tokio::spawn(async move {
            while releases.changed().await.is_ok() {
                while let Ok(Ok(())) = timeout(IDLE_TIME, releases.changed()).await {}
                if let Some(line) = watched.upgrade() {
                    line.rest().await;
                }
            }
        });
        line
    }

    pub async fn lease(&self) -> Lease {
        let closing = self.closing.lock().clone();
        let using = self.users.clone().read_owned().await;
        Lease { closing, released: self.released.clone(), _using: using }
    }

    /// Closes the carrier unless it is in use. Returns whether it did.
    pub async fn rest(&self) -> bool {
        let Ok(_unused) = self.users.try_write() else { return false };
        self.carrier.close().await;
        true
    }

    pub async fn shut_down(&self) {
        std::mem::take(&mut *self.closing.lock()).cancel();
        let _unused = timeout(CLOSING_TIME, self.users.write()).await;
        self.carrier.close().await;
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.released.send_replace(());
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use anybot_protocol::Problem;
    use futures_util::future::BoxFuture;
    use tokio::process::Command;
    use tokio::time::sleep;

    use super::*;

    struct CountsClosings(Arc<AtomicUsize>);

    impl Carrier for CountsClosings {
        fn shell(&self, _: &'static str) -> BoxFuture<'_, Result<Command, Problem>> {
            unreachable!()
        }

        fn diagnose(&self, _: String) -> Problem {
            unreachable!()
        }

        fn close(&self) -> BoxFuture<'_, ()> {
            Box::pin(async { _ = self.0.fetch_add(1, Relaxed) })
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_line_closes_when_idle_and_never_while_in_use() {
        let closings = Arc::new(AtomicUsize::new(0));
        let line = Line::new(Box::new(CountsClosings(closings.clone())));
        let long = line.lease().await;
        drop(line.lease().await);
        sleep(IDLE_TIME * 3).await;
        drop(long);
        sleep(IDLE_TIME / 2).await;
        assert_eq!(closings.load(Relaxed), 0);
        sleep(IDLE_TIME * 3).await;
        assert_eq!(closings.load(Relaxed), 1);
    }
}
