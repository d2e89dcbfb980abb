//! What a restart needs to know of the bots.

use std::path::PathBuf;

use anybot_protocol::{Build, Event};
use anybot_store::Tables;

use crate::services::now_ms;
use crate::{Engine, Result};

/// A routine that is due this soon could fall into a restart.
const SOON_MS: i64 = 30_000;

impl Engine {
    /// Whether a restart now would cut anything short, or hold it up.
    pub fn has_work(&self) -> bool {
        self.has_busy_bot() || self.services.store.read(is_routine_near).unwrap_or(true)
    }

    /// Whether a bot's command could have changed the installed program since the last call.
    pub fn was_program_exposed(&self) -> bool {
        let running = &self.services.site.running;
        let was_exposed = running.take_exposure();
        if was_exposed && self.has_busy_bot() {
            running.expose();
        }
        was_exposed
    }

    /// The engine's own build, whatever is installed by now.
    pub fn helper_program(&self) -> PathBuf {
        self.services.site.helper_program()
    }

    pub fn announce_update(&self, update: Option<Build>) {
        self.services.hub.publish(Event::Update { update });
    }

    pub fn announce_restart(&self) {
        self.services.hub.publish(Event::Restarting);
    }

    fn has_busy_bot(&self) -> bool {
        let workers: Vec<_> = self.workers.lock().values().cloned().collect();
        workers.iter().any(|worker| worker.has_work())
    }
}

fn is_routine_near(tables: &Tables<'_>) -> Result<bool> {
    for routine in tables.routines_with_open_runs()? {
        // A paused routine's run may wait for ever.
        if !tables.routine_record(routine)?.paused {
            return Ok(true);
        }
    }
    Ok(tables.routine_horizon()?.0.is_some_and(|next_ms| next_ms <= now_ms() + SOON_MS))
}
