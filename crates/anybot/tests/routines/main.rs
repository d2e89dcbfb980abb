//! Routines and their runs, through the real engine. Its clock is moved from outside.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod chat;
mod checks;
mod editing;
mod failures;
mod news;
mod rights;
mod timing;

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::{Latch, Reply, Said, Seen};
use anybot_testkit::{App, Clock, Install, User, assert_says, deny, eventually, put};
use serde_json::{Value, json};

const QUIET: &str = "NOTHING_TO_REPORT";

fn install(zone: &str) -> Install {
    let mut install = Install::new(env!("CARGO_BIN_EXE_anybot"), User::Current);
    install.set_env("TZ", zone);
    install
}

async fn start() -> App {
    App::start_in(install("UTC"), ProviderKind::Compatible).await
}

async fn start_at(now: &str, zone: &str) -> (App, Clock) {
    let mut install = install(zone);
    let clock = Clock::wall(&mut install, now);
    (App::start_in(install, ProviderKind::Compatible).await, clock)
}

/// For time that the engine's timers must see pass.
async fn start_with_timers(mut install: Install) -> (App, Clock) {
    let clock = Clock::with_timers(&mut install);
    (App::start_in(install, ProviderKind::Compatible).await, clock)
}

async fn jump(app: &mut App, clock: &mut Clock, now: &str) {
    clock.set(now);
    app.notice_time().await;
}

fn ms(time: &str) -> i64 {
    time.parse::<jiff::Timestamp>().unwrap().as_millisecond()
}

fn daily(time: &str) -> Value {
    json!({"frequency": "daily", "time": time})
}

fn draft(name: &str, schedule: Value) -> RoutineDraft {
    let (name, prompt) = (name.into(), "Water the plants".into());
    RoutineDraft { name, prompt, schedule: Some(schedule), ..RoutineDraft::default() }
}

/// For a routine that the test starts by hand.
fn seldom(name: &str) -> RoutineDraft {
    draft(name, json!({"frequency": "hourly", "interval": 100}))
}

async fn add(app: &mut App, draft: RoutineDraft) -> RoutineId {
    app.call(AddRoutine { bot: app.bot.id, draft }).await.id
}

async fn shown(app: &mut App, routine: RoutineId) -> Routine {
    app.call(ListRoutines {}).await.into_iter().find(|it| it.id == routine).unwrap()
}

/// Waits to be told that a run has ended.
async fn ended(app: &mut App) -> Run {
    app.event(|event| if let Event::RunEnded { run, .. } = event { Some(*run) } else { None }).await
}

async fn run_now(app: &mut App, routine: RoutineId) -> Run {
    let asked = app.call(RunRoutine { routine }).await;
    let run = ended(app).await;
    assert_eq!(run.id, asked.id);
    run
}

/// Oldest first.
async fn runs(app: &mut App, routine: RoutineId) -> Vec<Run> {
    app.call(ListRuns { routine, before: None }).await.into_iter().rev().collect()
}

async fn outcomes(app: &mut App, routine: RoutineId) -> Vec<Option<RunOutcome>> {
    runs(app, routine).await.iter().map(|run| run.outcome).collect()
}

/// Keeps the bot in a turn of the person's until the latch is opened.
async fn occupy(app: &mut App) -> Latch {
    let (latch, before) = (Latch::new(), app.model.requests().len());
    app.model.push(Reply::text("busy").and_wait(&latch));
    app.send("think").await;
    app.model.wait_for_requests(before + 1).await;
    latch
}

fn shell(command: &str) -> Reply {
    Reply::call("shell", json!({"command": command}))
}

fn last_request(app: &App) -> Seen {
    app.model.requests().pop().unwrap()
}

const SUCCESS: Option<RunOutcome> = Some(RunOutcome::Success);
const ERROR: Option<RunOutcome> = Some(RunOutcome::Error);
const MISSED: Option<RunOutcome> = Some(RunOutcome::Missed);
