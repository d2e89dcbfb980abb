//! The timer's decisions over a real store, with the time passed in.

mod edits;
mod year;

use std::time::{Duration, Instant};

use anybot_protocol::*;
use anybot_store::{RoutineRecord, Store};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::clock::{Reading, Round, Timekeeper};
use super::editing::{self, Edit};
use super::ledger;
use super::timetable::{Timetable, moment};

struct World {
    store: Store,
    keeper: Timekeeper,
    now: Reading,
    bot: BotId,
    folder: TempDir,
}

fn at(time: &str) -> Timestamp {
    time.parse().unwrap()
}

impl World {
    fn new(now: &str, zone: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("db")).unwrap();
        let (name, kind) = ("p".into(), ProviderKind::Openai);
        let provider = ProviderSettings { name, kind, base_url: None, stall_seconds: None };
        let bot = store.write(|tables| {
            let provider = tables.save_provider(None, &provider, None)?.id;
            tables.add_bot(&BotSettings::new("Ada", provider, "model"), "ada")
        });
        let now =
            Reading { wall: at(now), steady: Instant::now(), zone: TimeZone::get(zone).unwrap() };
        Self { store, keeper: Timekeeper::default(), now, bot: bot.unwrap().id, folder }
    }

    fn restart(self) -> Self {
        drop(self.store);
        let store = Store::open(&self.folder.path().join("db")).unwrap();
        Self { store, keeper: Timekeeper::default(), ..self }
    }

    fn edit(&self, name: &str, schedule: Value) -> Edit {
        let (name, prompt, schedule) = (name.into(), "Do it".into(), Some(schedule));
        let draft = RoutineDraft { name, prompt, schedule, ..RoutineDraft::default() };
        Edit { bot: self.bot, settings: editing::tidy(draft).unwrap(), by: None }
    }

    fn add(&self, name: &str, schedule: Value) -> RoutineId {
        let (edit, Reading { wall, zone, .. }) = (self.edit(name, schedule), &self.now);
        self.store.write(|tables| editing::add(tables, edit, *wall, zone)).unwrap()
    }

    fn record(&self, routine: RoutineId) -> RoutineRecord {
        self.store.read(|tables| tables.routine_record(routine)).unwrap()
    }

    fn round(&mut self) -> Round {
        let round = self.keeper.round(&self.store, &self.now).unwrap();
        assert!(round.outcomes.iter().all(|(_, outcome)| outcome.is_ok()));
        round
    }

    /// Has a bot do the run that waits, if one does, and returns when that was due.
    fn work(&self, routine: RoutineId) -> Option<Timestamp> {
        let now_ms = self.now.wall.as_millisecond();
        let done = self.store.write(|tables| {
            let Some(run) = tables.waiting_run(routine)? else { return Ok(None) };
            let run = Run { started_ms: Some(now_ms), ..run };
            let run = ledger::ended(run, RunOutcome::Success, None, now_ms);
            tables.update_run(&run).map(|()| Some(moment(run.due_ms)))
        });
        done.unwrap()
    }

    /// Oldest first.
    fn history(&self, routine: RoutineId) -> Vec<Run> {
        let mut runs = self.store.read(|tables| tables.runs(routine, None, u32::MAX)).unwrap();
        runs.reverse();
        runs
    }

    /// Stays on for as long as a clock that has gone back is doubted.
    fn settle(&mut self) -> Round {
        self.round();
        self.now.steady += Duration::from_secs(600);
        self.round()
    }
}
