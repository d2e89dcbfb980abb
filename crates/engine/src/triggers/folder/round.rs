//! One look at a watched folder, and what follows from it. All of this blocks.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anybot_permissions::hidden::is_secret_path;
use anybot_protocol::{HOST, Problem, RoutineId, Ruling, RunCause, Trigger};
use anybot_store::{RoutineRecord, Tables};
use anybot_triggers::{Arrivals, Listed, Progress};
use serde_json::Value;
use tokio::sync::Notify;

use super::bell::Bell;
use super::listing::{MOST_ENTRIES, Place};
use super::place;
use crate::routines::queue_run;
use crate::services::now_ms;
use crate::triggers::still_stands;
use crate::{Engine, Result};

/// No event tells of a drive that is mounted, or of a policy that is lifted.
const RETRY: Duration = Duration::from_secs(30);
/// Runs in a row that may be woken by nothing but what appeared during a run.
const MOST_ECHOES: u32 = 3;
/// Files are stamped by a coarser clock than runs are.
const CLOCK_SLACK_MS: i64 = 20;
const LIST_BYTES: usize = 12_000;

pub(super) struct Rounds {
    routine: RoutineId,
    /// Where the gate last let it look.
    pub place: Option<Place>,
    bell: Option<Bell>,
    pub must_rehang: bool,
    /// Something in the folder has changed.
    pub rings: Arc<Notify>,
    /// The folder itself has, or one above it.
    pub moved: Arc<Notify>,
    arrivals: Arrivals,
    since: Instant,
    echoes: u32,
}

impl Rounds {
    pub fn new(routine: RoutineId) -> Self {
        Self {
            routine,
            place: None,
            bell: None,
            must_rehang: false,
            rings: Arc::default(),
            moved: Arc::default(),
            arrivals: Arrivals::default(),
            since: Instant::now(),
            echoes: 0,
        }
    }

    /// Returns how soon to look again, if no event comes first.
    pub fn make(&mut self, engine: &Engine) -> Option<Duration> {
        let record = engine.services.store.read(|tables| tables.routine_record(self.routine));
        let Ok(record) = record else { return Some(RETRY) };
        let looked = self.look(engine, &record);
        let problem = looked.as_ref().err().cloned();
        if let Err(problem) = engine.report(&record, RunCause::Folder, now_ms(), problem) {
            tracing::error!(?problem, "cannot record the state of a watched folder");
        }
        let is_deaf = !self.bell.as_ref().is_some_and(|bell| bell.is_on_folder);
        match looked {
            Ok(again) => again.or(is_deaf.then_some(Arrivals::QUIET)),
            Err(Problem::FolderLoop { .. }) if !is_deaf => None,
            Err(_) => {
                self.must_rehang = true;
                Some(RETRY)
            }
        }
    }

    fn look(&mut self, engine: &Engine, record: &RoutineRecord) -> Result<Option<Duration>> {
        let store = &engine.services.store;
        let found = place::find(&engine.services, record);
        // Before the listing, so that nothing can slip in between the two.
        self.listen(found.as_ref().ok());
        let files = list(record, &found?)?;
        let Some(baseline) = store.read(|tables| tables.baseline(record.id))? else {
            return store
                .write(|tables| begin_with(tables, record, &files))
                .map(|()| Some(Duration::ZERO));
        };
        let marks = baseline.as_chunks().0.iter().map(|mark| u64::from_le_bytes(*mark));
        let known: HashSet<u64> = marks.collect();
        let (old, new): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|it| known.contains(&it.mark));

        let new_count = new.len();
        let (settled, again) = match self.arrivals.observe(new, self.since.elapsed()) {
            Progress::NothingNew => (Vec::new(), None),
            Progress::Settling(wait) => (Vec::new(), Some(wait)),
            // The last run may yet move these away, or they may be its own.
            Progress::Settled(_)
                if store.read(|tables| tables.routines_with_open_runs())?.contains(&record.id) =>
            {
                (Vec::new(), Some(Arrivals::QUIET))
            }
            // Others may still be growing.
            Progress::Settled(files) => (files, Some(Duration::ZERO)),
        };
        let is_echo =
            !settled.is_empty() && store.read(|tables| came_during_runs(tables, &settled))?;
        if is_echo && self.echoes >= MOST_ECHOES {
            // They stay new, so the next run is told of them.
            return match settled.len() < new_count {
                true => Ok(Some(Arrivals::QUIET)),
                false => Err(Problem::FolderLoop { limit: MOST_ECHOES }),
            };
        }
        if settled.is_empty() && old.len() == known.len() {
            return Ok(again);
        }
        let has_woken = store.write(|tables| {
            if !still_stands(tables, record)? || tables.baseline(record.id)? != Some(baseline) {
                return Ok(false);
            }
            tables.save_baseline(record.id, &packed(old.iter().chain(&settled)))?;
            if !settled.is_empty() {
                wake(tables, record, &settled, is_echo)?;
            }
            Ok(!settled.is_empty())
        })?;
        if has_woken {
            self.echoes = if is_echo { self.echoes + 1 } else { 0 };
            engine.runs_queued(record.id);
        }
        Ok(again)
    }

    fn listen(&mut self, place: Option<&Place>) {
        if std::mem::take(&mut self.must_rehang) || self.place.as_ref() != place {
            let hang = |place: &Place| {
                Bell::hang(&place.path(), &place.home, self.rings.clone(), self.moved.clone())
            };
            self.bell = place.and_then(hang);
            self.place = place.cloned();
        }
    }
}

impl Engine {
    /// Notes what is in a routine's folder already, if it has one.
    pub(in crate::triggers) fn take_stock(&self, routine: RoutineId) -> Result<()> {
        let store = &self.services.store;
        let record = store.read(|tables| tables.routine_record(routine))?;
        if !matches!(record.settings.trigger, Some(Trigger::Folder { .. })) || record.bot.is_none()
        {
            return Ok(());
        }
        let (listed, is_missing) =
            tokio::task::block_in_place(|| match place::find(&self.services, &record) {
                Ok(place) => {
                    let error = place.path().symlink_metadata().err();
                    (
                        list(&record, &place),
                        error.is_some_and(|it| it.kind() == ErrorKind::NotFound),
                    )
                }
                Err(problem) => (Err(problem), false),
            });
        store.write(|tables| {
            // Whatever comes with a folder that is yet to be made is new.
            if listed.is_ok() || is_missing {
                begin_with(tables, &record, listed.as_deref().unwrap_or_default())?;
            }
            // Whoever set it up sees this in the reply, so it is no failed run.
            tables.save_trigger_problem(routine, listed.as_ref().err())
        })?;
        self.announce_routine(routine);
        Ok(())
    }
}

fn begin_with(tables: &Tables<'_>, record: &RoutineRecord, files: &[Listed]) -> Result<()> {
    if still_stands(tables, record)? && tables.baseline(record.id)?.is_none() {
        tables.save_baseline(record.id, &packed(files))?;
    }
    Ok(())
}

fn packed<'a>(files: impl IntoIterator<Item = &'a Listed>) -> Vec<u8> {
    files.into_iter().flat_map(|file| file.mark.to_le_bytes()).collect()
}

fn list(record: &RoutineRecord, place: &Place) -> Result<Vec<Listed>> {
    let (_, computer, path) = place::of(record)?;
    let listed = place.list(|file| computer == HOST && is_secret_path(file));
    let files = listed.map_err(|error| place::unavailable(path, &error))?;
    files
        .ok_or_else(|| Problem::FolderTooFull { path: path.to_owned(), limit: MOST_ENTRIES as u64 })
}

/// Runs of any folder count, since two routines can feed each other.
fn came_during_runs(tables: &Tables<'_>, files: &[Listed]) -> Result<bool> {
    let spans = tables.recent_folder_runs()?;
    Ok(files.iter().all(|file| {
        spans.iter().any(|&(started, ended)| {
            (started - CLOCK_SLACK_MS..=ended.unwrap_or(i64::MAX)).contains(&file.changed_ms)
        })
    }))
}

fn wake(
    tables: &Tables<'_>,
    record: &RoutineRecord,
    files: &[Listed],
    is_echo: bool,
) -> Result<()> {
    let (bot, computer, path) = place::of(record)?;
    let mut text = format!("New files in {} on the computer \"{computer}\":", Value::from(path));
    for (listed, file) in files.iter().enumerate() {
        if text.len() > LIST_BYTES {
            text +=
                &format!("\nThere are {} more. List the folder to see them.", files.len() - listed);
            break;
        }
        text += &format!("\n{} ({} bytes)", Value::from(file.name.as_str()), file.bytes);
    }
    if is_echo {
        text += "\nThese appeared during an earlier run, and may be its own output.";
    }
    if computer == HOST {
        tables.add_ruling(bot, now_ms(), HOST, path, &Ruling::OnlyReads)?;
    }
    queue_run(tables, record.id, RunCause::Folder, now_ms(), text, computer == HOST).map(drop)
}
