//! Whether a sandbox can start. A success is remembered; a failure is tried again each time, so
//! that installing bubblewrap takes hold at once.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anybot_computers::Site;
use tokio::sync::Mutex;

use crate::Result;

#[derive(Default)]
pub(crate) struct SandboxState {
    works: AtomicBool,
    probing: Mutex<()>,
}

impl SandboxState {
    pub fn is_known_to_work(&self) -> bool {
        self.works.load(Relaxed)
    }

    pub fn forget(&self) {
        self.works.store(false, Relaxed);
    }

    pub async fn check(&self, site: &Site) -> Result<()> {
        let _probing = self.probing.lock().await;
        if !self.is_known_to_work() {
            anybot_computers::probe(site).await?;
            self.works.store(true, Relaxed);
        }
        Ok(())
    }
}
