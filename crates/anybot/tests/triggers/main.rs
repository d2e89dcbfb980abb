//! Webhooks, watches and folders, through the real engine.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod folder;
mod jobs;
mod listener;
mod page;
mod sender;
#[path = "../web/site.rs"]
mod site;
mod watch;
mod webhook;

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::{App, Clock, Install, User, assert_says, eventually};
use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_anybot");

fn draft(name: &str, trigger: Value) -> RoutineDraft {
    let is_watch = trigger["type"] == "watch" || trigger["type"] == "page";
    RoutineDraft {
        name: name.into(),
        prompt: "Deal with it.".into(),
        schedule: is_watch.then(|| json!({"frequency": "minutely", "interval": 15})),
        trigger: Some(trigger),
        ..RoutineDraft::default()
    }
}

async fn add(app: &mut App, name: &str, trigger: Value) -> Routine {
    app.call(AddRoutine { bot: app.bot.id, draft: draft(name, trigger) }).await
}

async fn reload(app: &mut App, routine: &Routine) -> Routine {
    app.call(FindRoutine { name: routine.settings.name.clone() }).await
}

/// Oldest first.
async fn runs(app: &mut App, routine: &Routine) -> Vec<Run> {
    let mut runs = app.call(ListRuns { routine: routine.id, before: None }).await;
    runs.reverse();
    runs
}

/// Waits until exactly this many runs are on record, and all have ended.
async fn ended_runs(app: &mut App, routine: &Routine, count: usize) -> Vec<Run> {
    eventually("the runs end", async || {
        let runs = runs(app, routine).await;
        assert!(runs.len() <= count, "{runs:?}");
        runs.len() == count && runs.iter().all(|run| run.outcome.is_some())
    })
    .await;
    runs(app, routine).await
}

/// Waits for the routine to show the problem with this code, or none.
async fn until_problem(app: &mut App, routine: &Routine, code: Option<&str>) {
    eventually(&format!("the problem is {code:?}"), async || {
        json!(reload(app, routine).await.problem)["code"].as_str() == code
    })
    .await;
}

/// What the latest run was woken with.
fn opening(app: &App) -> String {
    app.model.requests().last().unwrap().last_user().unwrap().to_owned()
}

/// At 09:00 in Taipei.
async fn start_on_monday() -> (App, Clock) {
    let mut install = Install::new(PROGRAM, User::Current);
    let clock = Clock::wall(&mut install, "2027-03-01T09:00:00+08:00");
    (App::start_in(install, ProviderKind::Compatible).await, clock)
}

/// Lets a quarter of an hour pass, and another whenever that has not been enough for a while.
async fn come_due_until(app: &mut App, clock: &mut Clock, is_done: impl AsyncFn(&mut App) -> bool) {
    let mut polls = 0;
    eventually("the watch looks", async || {
        if is_done(app).await {
            return true;
        }
        if polls % 15 == 0 {
            clock.pass(900);
            app.notice_time().await;
        }
        polls += 1;
        false
    })
    .await;
}
