//! The command that the app runs itself, whatever the model claims.

use crate::*;

async fn start_checked(check: &str) -> (App, RoutineId) {
    let mut app = start().await;
    let routine = add(&mut app, RoutineDraft { check: Some(check.into()), ..seldom("a") }).await;
    (app, routine)
}

#[tokio::test]
async fn work_that_fails_its_check_gets_one_chance() {
    let (mut app, routine) = start_checked("cat report.txt && rm report.txt").await;
    app.model.push(shell("touch report.txt"));
    assert_eq!(run_now(&mut app, routine).await.outcome, SUCCESS);
    assert_eq!(app.model.requests().len(), 2);

    app.model.push(Reply::text("All done"));
    app.model.push(shell("touch report.txt"));
    assert_eq!(run_now(&mut app, routine).await.outcome, SUCCESS);
    assert_says(last_request(&app).last_user().unwrap(), "report.txt: No such file");

    // A quiet ending is checked like any other.
    app.model.push(Reply::text("All done"));
    app.model.push(Reply::text(QUIET));
    let run = run_now(&mut app, routine).await;
    assert_eq!((run.outcome, run.quiet), (ERROR, false));
    let Some(Problem::CheckFailed { status: 1, detail }) = run.problem else { panic!("{run:?}") };
    assert_says(&detail, "No such file");
    assert_eq!(app.model.requests().len(), 7);
    let is_failure =
        |item: &&Item| matches!(item.body, Body::Notice { notice: Notice::CheckFailed { .. } });
    assert_eq!(app.history().await.iter().filter(is_failure).count(), 2);
}

#[tokio::test]
async fn a_check_is_sealed_in_and_needs_computer_tools() {
    let (mut app, routine) = start_checked("true").await;
    let diary = app.install.person_home.join("diary");
    put(&diary, "dear diary");
    let check = format!("touch ran; cat {}", diary.display());
    assert_eq!(app.install.shell(&check).await.ok(), "dear diary");
    let draft = RoutineDraft { check: Some(check), ..seldom("a") };
    app.call(UpdateRoutine { routine, bot: app.bot.id, draft }).await;

    app.change_bot(|bot| bot.computer_tools = false).await;
    assert_eq!(run_now(&mut app, routine).await.problem, Some(Problem::CommandNotAllowed));
    assert!(!app.folder().join("ran").exists());
    app.change_bot(|bot| bot.computer_tools = true).await;
    assert_eq!(run_now(&mut app, routine).await.outcome, ERROR);
    assert!(app.folder().join("ran").exists() && !last_request(&app).body.contains("dear diary"));
}

#[tokio::test]
async fn stop_and_the_time_limit_end_a_check() {
    let (mut app, mut clock) = start_with_timers(install("UTC")).await;
    let check = Some("flock lock sh -c 'echo >> began; sleep 600'".into());
    let routine = add(&mut app, RoutineDraft { check, ..seldom("a") }).await;
    let (began, lock) = (app.folder().join("began"), app.folder().join("lock"));
    let has_begun = async |times| {
        let count = || began.metadata().map_or(0, |file| file.len());
        eventually("the check", async || count() == times).await
    };
    let is_gone = format!("flock --wait 100 {} true", lock.display());

    app.call(RunRoutine { routine }).await;
    has_begun(1).await;
    app.stop().await;
    assert_eq!(ended(&mut app).await.outcome, Some(RunOutcome::Cancelled));
    app.install.shell(&is_gone).await.ok();

    app.call(RunRoutine { routine }).await;
    for times in [2, 3] {
        has_begun(times).await;
        clock.pass(1_801);
        app.status().await;
    }
    assert_eq!(ended(&mut app).await.problem, Some(Problem::CheckUnfinished { minutes: 30 }));
    app.install.shell(&is_gone).await.ok();
}

#[tokio::test]
async fn a_look_leaves_neither_its_children_nor_its_sandbox_running() {
    let mut app = start().await;
    let trigger = Some(json!({"type": "watch", "command": "sleep 600 & touch looked"}));
    let routine = add(&mut app, RoutineDraft { trigger, ..seldom("a") }).await;
    eventually("the look", async || app.folder().join("looked").exists()).await;
    let children = format!("pgrep --parent {}", app.client.hello.pid);
    eventually("the rest", async || app.install.shell(&children).await.status == Some(1)).await;
    assert_eq!(runs(&mut app, routine).await, []);
}
