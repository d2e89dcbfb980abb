//! What starts a routine other than the clock: webhooks, watches and folders.

mod folder;
mod listener;
mod page;
mod secrets;
mod watch;
mod webhook;

use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

use anybot_protocol::{Problem, RoutineId, RunCause, Trigger};
use anybot_store::{RoutineRecord, Tables, TriggerSubject};
use parking_lot::Mutex;

use crate::{Engine, Result};
pub(crate) use anybot_triggers::parse;
pub use webhook::{Caller, Genuine, Receipt, WEBHOOK_PATH};

#[derive(Default)]
pub(crate) struct Triggers {
    listener: listener::Listener,
    secrets: secrets::Secrets,
    traffic: Mutex<HashMap<RoutineId, webhook::Traffic>>,
    /// Watches that are being looked at.
    looking: Mutex<HashSet<RoutineId>>,
    pages: page::Pages,
    folders: Mutex<HashMap<RoutineId, folder::Vigil>>,
    /// Held from reading the routines to acting on them, so the last to act is never the stale one.
    syncing: Mutex<()>,
}

impl Engine {
    /// Makes the listener and the watched folders match the routines and the settings.
    pub(crate) fn sync_triggers(&self) {
        if let Err(problem) = self.try_to_sync_triggers() {
            tracing::error!(?problem, "cannot set up the triggers");
        }
    }

    fn try_to_sync_triggers(&self) -> Result<()> {
        let syncing = self.triggers.syncing.lock();
        let records = self.services.store.read(|tables| tables.routine_records())?;
        let webhooks: Vec<_> =
            records.iter().filter(|it| it.settings.is_webhook()).map(|it| it.id).collect();
        let listener_changed = self.sync_listener(!webhooks.is_empty())?;
        let fresh = self.reset_changed_triggers(&records)?;
        drop(syncing);
        if listener_changed {
            webhooks.iter().for_each(|routine| self.announce_routine(*routine));
        }
        // At once, so that a file that is added right after the reply counts as new. The system
        // may ask the person about the folder first, so no lock is held.
        for routine in fresh {
            tokio::spawn(self.services.engine()?.look_ahead(routine));
            if let Err(problem) = self.take_stock(routine) {
                tracing::warn!(%routine, ?problem, "cannot note what a folder holds");
            }
        }
        let _syncing = self.triggers.syncing.lock();
        self.sync_folders()
    }

    /// Returns the routines that start afresh.
    fn reset_changed_triggers(&self, records: &[RoutineRecord]) -> Result<Vec<RoutineId>> {
        let store = &self.services.store;
        let stored: HashMap<_, _> =
            store.read(|tables| tables.trigger_subjects())?.into_iter().collect();
        let changed = records.iter().filter(|it| subject(it).as_ref() != stored.get(&it.id));
        let reset = |record: &RoutineRecord| {
            store.write(|tables| tables.reset_trigger(record.id, subject(record).as_ref()))?;
            Ok(record.id)
        };
        changed.map(reset).collect()
    }

    /// Where its deliveries go, and why its trigger cannot work.
    pub(crate) fn trigger_status(&self, routine: RoutineId) -> (Option<String>, Option<Problem>) {
        let store = &self.services.store;
        let status = store.read(|tables| tables.routine_record(routine)).and_then(|record| {
            match record.settings.trigger {
                None => Ok((None, None)),
                Some(Trigger::Webhook { .. }) => self.webhook_status(routine),
                Some(_) => Ok((None, store.read(|tables| tables.trigger_problem(routine))?)),
            }
        });
        status.unwrap_or_else(|problem| (None, Some(problem)))
    }

    /// For a routine that is removed, or whose trigger has become another.
    pub(crate) async fn forget_trigger(&self, routine: RoutineId) {
        self.triggers.traffic.lock().remove(&routine);
        self.triggers.pages.last_read_ms.lock().remove(&routine);
        if let Err(problem) = self.replace_secret(routine, None).await {
            tracing::warn!(?problem, "cannot remove a webhook's secret");
        }
    }

    /// Shows the problem on the routine, or clears it. One of a new kind is also a failed run.
    fn report(
        &self,
        record: &RoutineRecord,
        cause: RunCause,
        due_ms: i64,
        problem: Option<Problem>,
    ) -> Result<()> {
        let store = &self.services.store;
        let shown = store.read(|tables| tables.trigger_problem(record.id))?;
        let is_same = shown.as_ref().map(discriminant) == problem.as_ref().map(discriminant);
        if is_same || !store.read(|tables| still_stands(tables, record))? {
            return Ok(());
        }
        if let Some(problem) = &problem {
            self.record_failed_run(record.id, cause, due_ms, problem.clone());
        }
        store.write(|tables| tables.save_trigger_problem(record.id, problem.as_ref()))?;
        self.announce_routine(record.id);
        Ok(())
    }
}

/// `None` for a routine that keeps no baseline.
fn subject(record: &RoutineRecord) -> Option<TriggerSubject> {
    record.bot.zip(record.settings.trigger.clone()).filter(|_| !record.settings.is_webhook())
}

/// Whether what was seen on behalf of `record` still counts. It may have changed meanwhile.
fn still_stands(tables: &Tables<'_>, record: &RoutineRecord) -> Result<bool> {
    match tables.routine_record(record.id) {
        Ok(now) => Ok(now.paused == record.paused && subject(&now) == subject(record)),
        Err(Problem::UnknownRoutine { .. }) => Ok(false),
        Err(problem) => Err(problem),
    }
}
