//! The one timer for all routines.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anybot_protocol::{Problem, RoutineId};
use anybot_store::{Store, Tables};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::ledger::{self, Aftermath};
use crate::{Engine, Result};

/// A timer stands still while the computer sleeps, and misses a jump of the wall clock. So while
/// anything is to come, the wall clock is read this often.
pub(super) const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// A clock that goes back by less than this is waited for.
const SETBACK_MS: i64 = 3_600_000;
/// A clock is often far out just after a start, so a larger setback is believed only after this.
const DOUBT: Duration = Duration::from_secs(600);

/// What the clocks say.
pub(super) struct Reading {
    pub wall: Timestamp,
    pub steady: Instant,
    pub zone: TimeZone,
}

#[derive(Default)]
pub(super) struct Timekeeper {
    /// The person's zone when every routine's next time was last worked out.
    planned_in: Option<TimeZone>,
    behind_since: Option<Instant>,
}

pub(super) struct Round {
    pub outcomes: Vec<(RoutineId, Result<Aftermath>)>,
    /// `None` if nothing is to come.
    pub wait: Option<Duration>,
}

impl Timekeeper {
    /// Each routine has a transaction of its own. One that fails is still due in the next round.
    pub fn round(&mut self, store: &Store, now: &Reading) -> Result<Round> {
        let now_ms = now.wall.as_millisecond();
        let is_ahead = |cursor_ms: i64| cursor_ms > now_ms + SETBACK_MS;
        let is_behind = store.read(|tables| tables.routine_horizon())?.1.is_some_and(is_ahead);
        self.behind_since = is_behind.then(|| self.behind_since.unwrap_or(now.steady));
        let is_set_back = self.behind_since.is_some_and(|since| now.steady - since >= DOUBT);
        let is_rezoned = self.planned_in.as_ref().is_some_and(|zone| *zone != now.zone);
        let is_review = is_set_back || is_rezoned || self.planned_in.is_none();

        let advance = |tables: &Tables<'_>, routine| {
            let mut record = tables.routine_record(routine)?;
            if is_set_back && is_ahead(record.position.cursor_ms) {
                ledger::rewind(tables, &mut record, now.wall, &now.zone)?;
            }
            let aftermath = ledger::advance(tables, &mut record, now.wall, &now.zone)?;
            Ok(Aftermath { changed: aftermath.changed || is_rezoned, ..aftermath })
        };
        let chosen = store.read(|tables| match is_review {
            true => tables.routine_ids(),
            false => tables.routines_due(now_ms),
        })?;
        let outcomes: Vec<_> = (chosen.into_iter())
            .map(|routine| (routine, store.write(|tables| advance(tables, routine))))
            .filter(|(_, outcome)| !matches!(outcome, Err(Problem::UnknownRoutine { .. })))
            .collect();
        let has_failed = outcomes.iter().any(|(_, outcome)| outcome.is_err());
        self.planned_in = (!has_failed).then(|| now.zone.clone());

        let next_ms = store.read(|tables| tables.routine_horizon())?.0;
        let until_next = next_ms.and_then(|next_ms| u64::try_from(next_ms - now_ms).ok());
        let wait = until_next.map_or(LONGEST_WAIT, Duration::from_millis).min(LONGEST_WAIT);
        Ok(Round { outcomes, wait: (next_ms.is_some() || is_behind || has_failed).then_some(wait) })
    }
}

impl Engine {
    pub(super) async fn keep_time(self: Arc<Self>) {
        let (mut keeper, mut is_first) = (Timekeeper::default(), true);
        while !self.services.closing.is_cancelled() {
            let began = Instant::now();
            let wait = self.go_round(&mut keeper, began).unwrap_or_else(|problem| {
                tracing::error!(?problem, "cannot find the routines that are due");
                Some(LONGEST_WAIT)
            });
            // A watch may look at once, so only after the round has set its bounds.
            if std::mem::take(&mut is_first) {
                self.sync_triggers();
            }
            let changed = self.routines.changed.notified();
            match wait {
                Some(wait) => _ = tokio::time::timeout_at((began + wait).into(), changed).await,
                None => changed.await,
            }
        }
    }

    fn go_round(&self, keeper: &mut Timekeeper, steady: Instant) -> Result<Option<Duration>> {
        let now = Reading { wall: Timestamp::now(), steady, zone: self.services.time_zone()? };
        let Round { outcomes, wait } = keeper.round(&self.services.store, &now)?;
        for (routine, outcome) in outcomes {
            match outcome {
                Ok(aftermath) => self.follow_up(routine, aftermath),
                Err(problem) => self.note_trouble(routine, Some(problem)),
            }
        }
        Ok(wait)
    }

    pub(super) fn follow_up(&self, routine: RoutineId, aftermath: Aftermath) {
        aftermath.ended.into_iter().for_each(|run| self.announce_end(run));
        if aftermath.changed {
            self.note_trouble(routine, None);
            self.runs_queued(routine);
        }
        if let (Some(due_ms), Ok(engine)) = (aftermath.look, self.services.engine()) {
            tokio::spawn(async move { engine.look(routine, due_ms).await });
        }
    }
}
