//! A command as the engine keeps it: its status, its output, and how much of that has been read.

mod excerpt;
mod spool;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{mpsc, watch};
use tokio::time::{sleep, timeout};

pub use self::excerpt::{Excerpt, Gap, Page, clip};
pub use self::spool::KEPT_BYTES_AT_EACH_END;
use self::spool::Spool;
use crate::{Error, Event, Exit, Fault, Tree, Usage};

const LIVE_INTERVAL: Duration = Duration::from_millis(250);
const START_TIME: Duration = Duration::from_secs(30);

pub struct Terminal {
    tree: Box<dyn Tree>,
    spool: Arc<Mutex<Spool>>,
    status: watch::Receiver<Status>,
    read_up_to: AtomicU64,
    stopped: AtomicBool,
    dismissed: AtomicBool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Status {
    pub started: bool,
    pub exit: Option<Exit>,
    /// Set once the whole tree is gone, to the CPU time that it used.
    pub end: Option<Result<Duration, Error>>,
}

impl Status {
    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    /// The shell, or something that it left behind.
    pub fn is_running(&self) -> bool {
        !self.has_ended() && self.exit.is_none_or(|exit| exit.left_children)
    }
}

impl Terminal {
    pub(crate) fn attach(
        tree: Box<dyn Tree>,
        events: mpsc::Receiver<Event>,
        scratch: PathBuf,
    ) -> Arc<Self> {
        let spool = Arc::new(Mutex::new(Spool::new(scratch)));
        let (publish, status) = watch::channel(Status::default());
        tokio::spawn(record(events, spool.clone(), publish));
        Arc::new(Self {
            tree,
            spool,
            status,
            read_up_to: AtomicU64::new(0),
            stopped: AtomicBool::new(false),
            dismissed: AtomicBool::new(false),
        })
    }

    pub fn status(&self) -> Status {
        self.status.borrow().clone()
    }

    /// Waits for the shell to exit, for at most `limit` from its start. Meanwhile `live` is shown
    /// the unread output whenever that has changed.
    pub async fn wait(&self, limit: Duration, live: impl Fn(Excerpt)) {
        let exited = async {
            self.wait_until(START_TIME, |status| status.started).await;
            self.wait_until(limit, |status| status.exit.is_some()).await;
        };
        let show = async {
            let mut shown = Excerpt::default();
            loop {
                sleep(LIVE_INTERVAL).await;
                if let Ok((excerpt, _)) = self.unread()
                    && excerpt != shown
                {
                    shown = excerpt.clone();
                    live(excerpt);
                }
            }
        };
        tokio::select! {
            biased;
            () = exited => {}
            () = show => {}
        }
    }

    /// Returns once the shell has exited or been lost, however long that takes.
    pub async fn exited(&self) {
        let _ = self.status.clone().wait_for(|now| now.exit.is_some() || now.has_ended()).await;
    }

    /// The output since the last time this was called.
    pub fn take_unread(&self) -> Result<Excerpt, Fault> {
        let (excerpt, end) = self.unread()?;
        self.read_up_to.store(end, Relaxed);
        Ok(excerpt)
    }

    /// The kept output from a byte offset on.
    pub fn page(&self, offset: u64) -> Result<Page, Fault> {
        let growing = self.status.borrow().is_running();
        Ok(excerpt::page(&self.spool.lock(), offset, growing)?)
    }

    pub async fn usage(&self) -> Result<Usage, Error> {
        let running = match self.status().end {
            None => self.tree.usage().await?,
            Some(_) => Usage::default(),
        };
        // The tree may also have ended while it was being measured.
        match self.status().end {
            None => Ok(running),
            Some(end) => end.map(|cpu| Usage { cpu, ..Usage::default() }),
        }
    }

    pub fn was_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Says that nobody will ask for this terminal again, so it need not be kept once it ends.
    pub fn dismiss(&self) {
        self.dismissed.store(true, Relaxed);
    }

    pub(crate) fn kept_bytes(&self) -> u64 {
        self.spool.lock().length().min(2 * KEPT_BYTES_AT_EACH_END)
    }

    pub(crate) fn is_dismissed(&self) -> bool {
        self.dismissed.load(Relaxed)
    }

    pub(crate) async fn stop(&self) {
        if !self.status.borrow().has_ended() {
            self.stopped.store(true, Relaxed);
            self.tree.stop().await;
        }
    }

    fn unread(&self) -> Result<(Excerpt, u64), Fault> {
        let growing = self.status.borrow().is_running();
        Ok(excerpt::excerpt(&self.spool.lock(), self.read_up_to.load(Relaxed), growing)?)
    }

    async fn wait_until(&self, limit: Duration, reached: impl Fn(&Status) -> bool) {
        let mut status = self.status.clone();
        let _ = timeout(limit, status.wait_for(|now| reached(now) || now.has_ended())).await;
    }
}

async fn record(
    mut events: mpsc::Receiver<Event>,
    spool: Arc<Mutex<Spool>>,
    status: watch::Sender<Status>,
) {
    let end = loop {
        match events.recv().await {
            Some(Event::Started) => status.send_modify(|status| status.started = true),
            Some(Event::Output(bytes)) => spool.lock().append(&bytes),
            Some(Event::Exited(exit)) => status.send_modify(|status| status.exit = Some(exit)),
            Some(Event::Gone { cpu }) => break Ok(cpu),
            Some(Event::Failed(error)) => break Err(error),
            None => break Err(Error::Lost),
        }
    };
    status.send_modify(|status| status.end = Some(end));
}
