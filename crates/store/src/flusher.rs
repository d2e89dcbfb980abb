//! Syncs SQLite's log outside the connection's lock, so that no bot waits for the disk.

use std::fs::File;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Duration;

/// Gathers the commits of this long into one sync.
pub const DELAY: Duration = Duration::from_millis(300);

pub struct Flusher {
    log: Arc<File>,
    wake: SyncSender<()>,
}

impl Flusher {
    pub fn start(log: File) -> io::Result<Self> {
        let log = Arc::new(log);
        let (wake, wakes) = sync_channel(1);
        let file = log.clone();
        std::thread::Builder::new().name("flusher".into()).spawn(move || {
            for () in wakes {
                std::thread::sleep(DELAY);
                if let Err(error) = file.sync_data() {
                    tracing::error!(%error, "cannot sync the database log");
                }
            }
        })?;
        Ok(Self { log, wake })
    }

    pub fn sync_soon(&self) {
        // A full channel means that a sync is already due.
        let _ = self.wake.try_send(());
    }

    pub fn sync_now(&self) -> io::Result<()> {
        self.log.sync_data()
    }
}
