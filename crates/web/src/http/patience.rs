//! The time limit. Its clock stops while a guard waits for the person.

use std::sync::Arc;
use std::time::Duration;

use anybot_network::{Connector, Failure, Guard, Lookup, Pass};
use anybot_permissions::address::Destination;
use futures_util::future::BoxFuture;
use tokio::sync::watch;
use tokio::time::{Instant, timeout};

use crate::{Error, SECONDS};

/// `work` is given the connector to use.
pub(crate) async fn in_time<T, F: Future<Output = Result<T, Error>>>(
    connector: &Connector,
    work: impl FnOnce(Connector) -> F,
) -> Result<T, Error> {
    let (is_ticking, clock) = watch::channel(true);
    let guard = Arc::new(Timed { guard: connector.guard.clone(), is_ticking });
    tokio::select! {
        biased;
        done = work(Connector { guard: guard.clone(), ..connector.clone() }) => done,
        () = run_out(clock) => Err(Error::TooSlow),
    }
}

async fn run_out(mut clock: watch::Receiver<bool>) {
    let mut left = Duration::from_secs(SECONDS);
    while clock.wait_for(|is_ticking| *is_ticking).await.is_ok() {
        let since = Instant::now();
        if timeout(left, clock.wait_for(|is_ticking| !is_ticking)).await.is_err() {
            return;
        }
        left = left.saturating_sub(since.elapsed());
    }
}

struct Timed {
    guard: Arc<dyn Guard>,
    is_ticking: watch::Sender<bool>,
}

impl Timed {
    async fn ticking<T>(&self, is_ticking: bool, work: impl Future<Output = T>) -> T {
        let before = self.is_ticking.send_replace(is_ticking);
        let done = work.await;
        self.is_ticking.send_replace(before);
        done
    }
}

impl Guard for Timed {
    fn admit<'a>(
        &'a self,
        destination: &'a Destination,
        lookup: Lookup<'a>,
    ) -> BoxFuture<'a, Result<Pass, Failure>> {
        let lookup = Box::pin(self.ticking(true, lookup));
        Box::pin(self.ticking(false, self.guard.admit(destination, lookup)))
    }
}
