//! Restarting, and switching to a newer build that someone has installed. Nothing is downloaded.

mod away;
mod installed;
pub mod successor;

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use anybot_engine::Result;
use anybot_platform::{login, session};
use anybot_protocol::{Build, Problem};
use parking_lot::Mutex;

use self::away::{Checks, Facts};
use self::installed::{Holds, Installed};
use super::Server;

/// Watching instead would take a thread, and a watch on every folder that a link leads through.
const LOOK_EVERY: Duration = Duration::from_secs(4);

pub(super) struct Updates {
    installed: tokio::sync::Mutex<Installed>,
    ready: Mutex<Option<Build>>,
    is_restarting: AtomicBool,
}

impl Updates {
    pub fn new(program: std::path::PathBuf) -> Self {
        let installed = Installed::new(program).into();
        Self { installed, ready: Mutex::default(), is_restarting: AtomicBool::new(false) }
    }

    pub fn ready(&self) -> Option<Build> {
        self.ready.lock().clone()
    }
}

impl Server {
    pub(super) async fn watch_for_updates(self: Arc<Self>) {
        let mut checks = Checks::new(Instant::now());
        loop {
            tokio::time::sleep(LOOK_EVERY).await;
            let was_exposed = || self.engine.was_program_exposed();
            let update = match self.updates.installed.lock().await.look(was_exposed).await {
                Holds::Newer(build) => Some(build.clone()),
                _ => None,
            };
            if std::mem::replace(&mut *self.updates.ready.lock(), update.clone()) != update {
                self.engine.announce_update(update.clone());
            }
            let random = || RandomState::new().hash_one(()) as u32;
            if checks.take_due(Instant::now(), random)
                && update.is_some()
                && let Err(problem) = Box::pin(self.switch_if_away()).await
            {
                tracing::warn!(?problem, "cannot switch to the newer build");
            }
        }
    }

    /// A refusal leaves everything running.
    pub(super) async fn restart(&self) -> Result<()> {
        self.restart_if(|| true).await
    }

    /// The last thing that a process does. It returns unless a service manager awaits a restart.
    pub(super) fn hand_over_in_place(&self) -> std::io::Result<()> {
        match self.updates.is_restarting.load(SeqCst) && login::is_service() {
            true => Err(successor::take_place(&self.program, &self.folders)),
            false => Ok(()),
        }
    }

    async fn switch_if_away(&self) -> Result<()> {
        let is_wanted = self.engine.settings()?.auto_update;
        let screen = session::screen().await;
        let facts = || Facts { is_wanted, screen, has_work: self.engine.has_work() };
        if !away::may_switch(facts()) {
            return Ok(());
        }
        self.restart_if(|| away::may_switch(facts())).await
    }

    /// `is_time` is asked after all that is slow.
    async fn restart_if(&self, is_time: impl FnOnce() -> bool) -> Result<()> {
        let mut installed = self.updates.installed.lock().await;
        if self.updates.is_restarting.load(SeqCst) {
            return Ok(());
        }
        installed.vet(|| self.engine.was_program_exposed()).await?;
        let helper = (!login::is_service()).then(|| self.engine.helper_program());
        if self.quit_asked.is_cancelled() {
            return Err(Problem::ShuttingDown);
        }
        if !is_time() {
            return Ok(());
        }
        if let Some(helper) = helper {
            successor::appoint(&helper, &self.program, &self.folders)
                .map_err(|error| Problem::RestartFailed { detail: error.to_string() })?;
        }
        self.updates.is_restarting.store(true, SeqCst);
        self.engine.announce_restart();
        self.quit_asked.cancel();
        Ok(())
    }
}
