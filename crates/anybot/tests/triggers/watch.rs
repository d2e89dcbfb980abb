//! Commands whose result is watched.

use std::fs;

use anybot_testkit::{put, put_script};

use crate::*;

/// Leaves a mark once `command` has run, so that looks can be counted.
fn counted(command: &str) -> Value {
    json!({"type": "watch", "command": format!("{command}; ended=$?; echo >> looks; exit $ended")})
}

fn looks(app: &App) -> usize {
    fs::read(app.folder().join("looks")).unwrap_or_default().len()
}

/// Returns once a look that began after this call has been dealt with. The first mark may be that
/// of an earlier look, and the third shows that the second is over.
async fn look(app: &mut App, clock: &mut Clock) {
    let before = looks(app);
    come_due_until(app, clock, async |app| looks(app) >= before + 3).await;
}

/// In one step, since a look may be running.
fn show(app: &App, script: &str) {
    put_script(app.folder().join("draft"), script);
    fs::rename(app.folder().join("draft"), app.folder().join("page")).unwrap();
}

#[tokio::test]
async fn only_a_change_of_output_or_status_wakes_the_bot() {
    let (mut app, mut clock) = start_on_monday().await;
    show(&app, "echo 價格 100");
    let routine = add(&mut app, "price", counted("./page")).await;
    look(&mut app, &mut clock).await;
    assert_eq!((runs(&mut app, &routine).await.len(), app.model.requests().len()), (0, 0));

    app.kill().await;
    show(&app, "echo 價格 90");
    app.revive().await;
    look(&mut app, &mut clock).await;
    let run = ended_runs(&mut app, &routine, 1).await.remove(0);
    assert_eq!((run.cause, run.outcome), (RunCause::Watch, Some(RunOutcome::Success)));
    assert_says(
        &opening(&app),
        "Before (exit status 0):\n價格 100\n\nAfter (exit status 0):\n價格 90",
    );

    show(&app, "echo 價格 90; exit 3");
    look(&mut app, &mut clock).await;
    ended_runs(&mut app, &routine, 2).await;
    assert_says(&opening(&app), "After (exit status 3)");

    // Another command's result is no change.
    let draft = draft("price", counted("echo other"));
    app.call(UpdateRoutine { routine: routine.id, bot: app.bot.id, draft }).await;
    look(&mut app, &mut clock).await;
    assert_eq!((runs(&mut app, &routine).await.len(), app.model.requests().len()), (2, 2));
}

#[tokio::test]
async fn looks_need_no_idle_bot_and_never_overlap() {
    let (mut app, mut clock) = start_on_monday().await;
    app.model.push(anybot_testkit::scripted::Reply::empty().and_hang());
    app.send("think").await;
    app.model.wait_for_requests(1).await;
    let slow = "echo >> looks; until [ -e go ]; do sleep 0.05; done";
    add(&mut app, "slow", json!({"type": "watch", "command": slow})).await;
    eventually("it looks", async || looks(&app) > 0).await;

    // The other routine shows that there was time for a second look.
    add(&mut app, "witness", json!({"type": "watch", "command": "echo >> seen"})).await;
    let seen = |app: &App| fs::read(app.folder().join("seen")).unwrap_or_default().len();
    come_due_until(&mut app, &mut clock, async |app| seen(app) >= 3).await;
    assert_eq!(looks(&app), 1);
    put(app.folder().join("go"), "");
    look(&mut app, &mut clock).await;
}

#[tokio::test]
async fn a_command_that_cannot_run_or_is_refused_fails_once_and_heals() {
    let (mut app, mut clock) = start_on_monday().await;
    let routine = add(&mut app, "price", counted("./page")).await;
    look(&mut app, &mut clock).await;
    let run = ended_runs(&mut app, &routine, 1).await.remove(0);
    assert!(
        matches!(&run.problem, Some(Problem::WatchFailed { detail }) if detail.contains("./page"))
    );
    assert_eq!(reload(&mut app, &routine).await.problem, run.problem);

    show(&app, "echo 100");
    look(&mut app, &mut clock).await;
    until_problem(&mut app, &routine, None).await;

    app.change_bot(|bot| bot.computer_tools = false).await;
    let refused = Some(Problem::CommandNotAllowed);
    come_due_until(&mut app, &mut clock, async |app| {
        reload(app, &routine).await.problem == refused
    })
    .await;
    let before = looks(&app);
    for _ in 0..3 {
        clock.pass(900);
        app.notice_time().await;
    }
    ended_runs(&mut app, &routine, 2).await;
    assert_eq!((looks(&app), app.model.requests().len()), (before, 0));
}

#[tokio::test]
async fn a_command_that_never_ends_is_given_up() {
    let mut install = Install::new(PROGRAM, User::Current);
    let mut clock = Clock::with_timers(&mut install);
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    let command = json!({"type": "watch", "command": "echo >> looks; sleep 9999"});
    let routine = add(&mut app, "stuck", command).await;
    eventually("it looks", async || looks(&app) > 0).await;
    let unfinished = Some(Problem::WatchUnfinished { seconds: 120 });
    come_due_until(&mut app, &mut clock, async |app| {
        reload(app, &routine).await.problem == unfinished
    })
    .await;
    assert_eq!(ended_runs(&mut app, &routine, 1).await[0].outcome, Some(RunOutcome::Error));
}

#[tokio::test]
async fn a_command_that_has_only_ever_failed_is_reported_and_still_watched() {
    let (mut app, mut clock) = start_on_monday().await;
    show(&app, "echo cannot connect; exit 7");
    let routine = add(&mut app, "price", counted("./page")).await;
    look(&mut app, &mut clock).await;
    let failed = Some(Problem::WatchFailed { detail: "cannot connect".into() });
    assert_eq!(ended_runs(&mut app, &routine, 1).await[0].problem, failed);
    assert_eq!((reload(&mut app, &routine).await.problem, app.model.requests().len()), (failed, 0));

    show(&app, "echo back");
    look(&mut app, &mut clock).await;
    assert_eq!(ended_runs(&mut app, &routine, 2).await[1].outcome, Some(RunOutcome::Success));
    until_problem(&mut app, &routine, None).await;
}

#[tokio::test]
async fn a_watch_on_a_file_that_is_not_there_says_so() {
    let (mut app, mut clock) = start_on_monday().await;
    let routine = add(&mut app, "price", counted("cat prices.txt")).await;
    look(&mut app, &mut clock).await;
    let problem = ended_runs(&mut app, &routine, 1).await.remove(0).problem;
    assert!(
        matches!(problem, Some(Problem::WatchFailed { detail }) if detail.contains("prices.txt"))
    );
}

#[tokio::test]
async fn a_change_before_it_is_first_due_is_not_missed() {
    let (mut app, mut clock) = start_on_monday().await;
    show(&app, "echo 100");
    let routine = add(&mut app, "price", counted("./page")).await;
    eventually("it looks", async || looks(&app) > 0).await;
    show(&app, "echo 90");
    look(&mut app, &mut clock).await;
    assert_eq!(ended_runs(&mut app, &routine, 1).await[0].outcome, Some(RunOutcome::Success));
}
