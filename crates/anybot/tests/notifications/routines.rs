use super::*;

fn report() -> RoutineDraft {
    RoutineDraft {
        name: "Report".into(),
        prompt: "Write it".into(),
        schedule: Some(json!({"frequency": "hourly"})),
        ..RoutineDraft::default()
    }
}

async fn run_report(app: &mut App) {
    let routine = match app.call(ListRoutines {}).await.pop() {
        Some(routine) => routine,
        None => app.call(AddRoutine { bot: app.bot.id, draft: report() }).await,
    };
    app.call(RunRoutine { routine: routine.id }).await;
}

async fn run_ended(app: &mut App) {
    app.event(|event| matches!(event, Event::RunEnded { .. }).then_some(())).await;
}

#[tokio::test]
async fn a_failed_run_notifies_once_with_its_reason_and_a_later_success_leaves_it() {
    let (mut app, mut desktop) = start().await;
    app.model.push(Reply::status(401, "no such key"));
    run_report(&mut app).await;
    run_ended(&mut app).await;
    app.model.push(Reply::text("All is well."));
    run_report(&mut app).await;
    run_ended(&mut app).await;

    catch_up(&mut app).await;
    assert_eq!(desktop.on_screen().await, 2);
    let [failed, finished] = &desktop.dismiss_all().await[..] else { panic!("not two") };
    assert!(failed.starts_with("Ada: “Report” failed | "), "{failed}");
    assert_says(failed, "no such key");
    assert_eq!(finished, "Ada: Report | All is well.");
}

#[tokio::test]
async fn a_run_that_a_crash_cut_notifies_at_the_next_start() {
    let (mut app, mut desktop) = start().await;
    app.model.push(Reply::text("Working").and_hang());
    run_report(&mut app).await;
    app.item(|item| matches!(item.body, Body::AssistantText { .. })).await;
    app.kill().await;
    app.revive().await;
    desktop.wait_for_notification().await;
    let [one] = &received(&mut app, &mut desktop).await[..] else { panic!("not one") };
    assert_says(one, "Ada: “Report” failed");
}

#[tokio::test]
async fn a_routine_that_a_full_disk_holds_up_notifies() {
    let mut clock = None;
    let (mut app, mut desktop) = start_with(|install| {
        install.wrapper = vec!["env".into(), "--ignore-signal=XFSZ".into()];
        clock = Some(anybot_testkit::Clock::with_timers(install));
    })
    .await;
    app.call(AddRoutine { bot: app.bot.id, draft: report() }).await;
    app.install.shell(&format!("prlimit --pid {} --fsize=0:", app.client.hello.pid)).await.ok();
    clock.as_mut().unwrap().pass(3_700);
    app.event(|event| matches!(event, Event::Trouble { .. }).then_some(())).await;
    let [one] = &received(&mut app, &mut desktop).await[..] else { panic!("not one") };
    assert_says(one, "Ada has run into trouble | ");
}
