//! Wakes a bot when new files have settled in a folder.

mod bell;
mod listing;
mod place;
mod round;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anybot_protocol::{Problem, RoutineId, Trigger};
use anybot_store::TriggerSubject;
use tokio::task::AbortHandle;
use tokio::time::sleep;

use super::subject;
use crate::services::Services;
use crate::{Engine, Result};
use round::Rounds;

/// A burst of events makes one look.
const GATHER: Duration = Duration::from_millis(300);
/// While files keep coming, it rests this many times as long as a look took.
const REST: u32 = 5;

/// Watches one folder until it is dropped.
pub(super) struct Vigil {
    subject: TriggerSubject,
    task: AbortHandle,
}

impl Drop for Vigil {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl Engine {
    pub(super) fn sync_folders(&self) -> Result<()> {
        let records = self.services.store.read(|tables| tables.routine_records())?;
        let wanted: HashMap<_, _> = (records.iter().filter(|record| !record.paused))
            .filter_map(|record| Some((record.id, subject(record)?)))
            .filter(|(_, (_, trigger))| matches!(trigger, Trigger::Folder { .. }))
            .collect();
        let mut vigils = self.triggers.folders.lock();
        vigils.retain(|routine, vigil| wanted.get(routine) == Some(&vigil.subject));
        for (routine, subject) in wanted {
            vigils.entry(routine).or_insert_with(|| {
                let watching = keep_vigil(self.services.clone(), routine);
                let closing = self.services.closing.clone();
                let task = tokio::spawn(closing.run_until_cancelled_owned(watching)).abort_handle();
                Vigil { subject, task }
            });
        }
        Ok(())
    }
}

async fn keep_vigil(services: Arc<Services>, routine: RoutineId) -> Result<()> {
    let mut rules = services.rules_changed.subscribe();
    let mut rounds = Rounds::new(routine);
    loop {
        let started = Instant::now();
        let round = services.blocking(|services| {
            let engine = services.engine()?;
            Ok((rounds.make(&engine), rounds))
        });
        let again;
        (again, rounds) = round.await?;
        let rest = GATHER.max(started.elapsed() * REST).min(Duration::from_secs(5));

        let place = rounds.place.clone();
        let is_ruled_otherwise = async {
            loop {
                rules.changed().await.map_err(|_| Problem::ShuttingDown)?;
                let now = services.blocking(move |services| {
                    place::find(services, &services.store.read(|it| it.routine_record(routine))?)
                });
                if now.await.ok() != place {
                    return Result::Ok(());
                }
            }
        };
        let mut has_moved = false;
        tokio::select! {
            biased;
            () = rounds.moved.notified() => has_moved = true,
            () = rounds.rings.notified() => {}
            () = sleep(again.unwrap_or_default()), if again.is_some() => {}
            ruled = is_ruled_otherwise => ruled?,
        }
        rounds.must_rehang |= has_moved;
        sleep(rest).await;
    }
}
