//! When the database is copied. It follows a turn or a request, so nothing runs while AnyBot is idle.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::services::Services;
use crate::{Engine, Result};

const LOOK_EVERY: Duration = Duration::from_secs(10 * 60);

/// When it was last asked whether a copy is due.
#[derive(Default)]
pub(crate) struct LastLook(Mutex<Option<Instant>>);

impl Engine {
    /// Returns the path of a consistent copy, which the caller must remove.
    pub async fn copy_database(&self) -> Result<String> {
        let copy = |services: &Services| {
            let mut file = tempfile::NamedTempFile::new_in(services.folders.scratch())?;
            services.store.copy_to(file.as_file_mut())?;
            let (_, path) = file.keep().map_err(|failure| failure.error)?;
            Ok(path.to_string_lossy().into_owned())
        };
        self.services.blocking(copy).await
    }
}

impl Services {
    pub fn keep_copy_if_due(self: &Arc<Self>) {
        let mut last = self.last_look_at_copies.0.lock();
        if last.is_some_and(|last| last.elapsed() < LOOK_EVERY) {
            return;
        }
        *last = Some(Instant::now());
        let services = self.clone();
        tokio::task::spawn_blocking(move || logged(services.store.keep_copy_if_due()));
    }

    pub fn keep_last_copy(&self) {
        logged(self.store.keep_copy_if_quick());
    }
}

fn logged(kept: Result<()>) {
    if let Err(problem) = kept {
        tracing::warn!(?problem, "cannot keep a copy of the database");
    }
}
