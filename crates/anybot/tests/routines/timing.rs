//! When runs happen.

use crate::*;

#[tokio::test]
async fn nine_in_new_york_comes_once_on_each_side_of_the_clock_change() {
    let (mut app, mut clock) = start_at("2027-03-12T18:00:00Z", "America/New_York").await;
    let routine = add(&mut app, draft("Plants", daily("09:00"))).await;
    let due = ["2027-03-13T14:00:00Z", "2027-03-14T13:00:00Z", "2027-03-15T13:00:00Z"].map(ms);
    assert_eq!(shown(&mut app, routine).await.next_ms, due);

    for (just_before, due_ms) in
        [("2027-03-13T13:59:59Z", due[0]), ("2027-03-14T12:59:59Z", due[1])]
    {
        jump(&mut app, &mut clock, just_before).await;
        let run = ended(&mut app).await;
        assert_eq!((run.due_ms, run.outcome, run.late), (due_ms, SUCCESS, false));
        assert!(run.started_ms.unwrap() >= due_ms);
    }
    // Neither 09:00 by yesterday's offset nor a clock that is put back brings it round again.
    for now in ["2027-03-14T14:00:00Z", "2027-03-14T12:59:59Z", "2027-03-14T13:00:01Z"] {
        jump(&mut app, &mut clock, now).await;
    }
    jump(&mut app, &mut clock, "2027-03-15T13:00:00Z").await;
    ended(&mut app).await;
    assert_eq!(Vec::from_iter(runs(&mut app, routine).await.iter().map(|run| run.due_ms)), due);
    assert_eq!(app.model.requests().len(), 3);
}

#[tokio::test]
async fn an_engine_frozen_over_the_time_runs_once_late_when_it_thaws() {
    let (mut app, mut clock) = start_at("2027-03-01T08:00:00Z", "UTC").await;
    let routine = add(&mut app, draft("Plants", daily("09:00"))).await;
    let pid = app.client.hello.pid;
    jump(&mut app, &mut clock, "2027-03-01T08:59:50Z").await;
    app.install.shell(&format!("kill -STOP {pid}")).await.ok();
    clock.set("2027-03-01T09:30:00Z");
    app.install.shell(&format!("kill -CONT {pid}")).await.ok();

    let run = ended(&mut app).await;
    assert_eq!((run.due_ms, run.outcome, run.late), (ms("2027-03-01T09:00:00Z"), SUCCESS, true));
    let [request] = app.model.requests().try_into().unwrap();
    assert_says(request.last_user().unwrap(), "It is late: it was due on Monday 2027-03-01 09:00");
    let routine = shown(&mut app, routine).await;
    assert_eq!((routine.paused, routine.next_ms[0]), (false, ms("2027-03-02T09:00:00Z")));
    assert_eq!(routine.last_run, Some(run));
}

#[tokio::test]
async fn an_engine_that_was_off_runs_the_last_occurrence_and_records_the_rest() {
    let (mut app, mut clock) = start_at("2027-03-01T08:00:00Z", "UTC").await;
    let routine = add(&mut app, draft("Plants", daily("09:00"))).await;
    app.kill().await;
    clock.set("2027-03-05T12:00:00Z");
    app.revive().await;
    eventually("the run", async || outcomes(&mut app, routine).await == [MISSED, SUCCESS]).await;
    let [missed, run] = runs(&mut app, routine).await.try_into().unwrap();
    let span = (ms("2027-03-01T09:00:00Z"), ms("2027-03-04T09:00:00Z"), 4);
    assert_eq!((missed.due_ms, missed.last_due_ms, missed.count), span);
    assert_eq!((run.due_ms, run.late), (ms("2027-03-05T09:00:00Z"), true));
}

#[tokio::test]
async fn a_run_waits_for_a_busy_bot_without_piling_up_and_outlasts_a_crash() {
    let (mut app, mut clock) = start_at("2027-03-01T08:00:00Z", "UTC").await;
    let routine = add(&mut app, draft("Plants", daily("09:00"))).await;
    let latch = occupy(&mut app).await;
    let mut wait_on = async |app: &mut App, day: u8| {
        jump(app, &mut clock, &format!("2027-03-0{day}T09:05:00Z")).await;
        let due_ms = ms(&format!("2027-03-0{day}T09:00:00Z"));
        let waits = |run: &Run| (run.due_ms, run.started_ms) == (due_ms, None);
        eventually("the wait", async || runs(app, routine).await.last().is_some_and(waits)).await;
    };
    wait_on(&mut app, 1).await;
    wait_on(&mut app, 2).await;
    let replaced = app.call(RunRoutine { routine }).await;
    wait_on(&mut app, 3).await;
    let [missed, waiting] = runs(&mut app, routine).await.try_into().unwrap();
    assert_eq!((missed.id, missed.outcome, missed.count), (replaced.id, MISSED, 2));
    assert_eq!(app.call(RunRoutine { routine }).await, waiting);
    assert_eq!(app.model.requests().len(), 1);
    latch.open();
    let run = ended(&mut app).await;
    assert_eq!((run.id, run.outcome, run.late), (waiting.id, SUCCESS, true));

    let _never = occupy(&mut app).await;
    wait_on(&mut app, 4).await;
    app.kill().await;
    app.revive().await;
    let all = [MISSED, SUCCESS, SUCCESS];
    eventually("the run", async || outcomes(&mut app, routine).await == all).await;
}

#[tokio::test]
async fn an_idle_engine_with_200_routines_asks_the_model_nothing() {
    let (mut app, mut clock) = start_at("2027-03-01T10:00:00Z", "UTC").await;
    for number in 0..200 {
        add(&mut app, draft(&format!("Routine {number}"), daily("09:00"))).await;
    }
    app.kill().await;
    app.revive().await;
    let once = json!({"frequency": "once", "date": "2027-03-02", "time": "08:00"});
    let reminder = add(&mut app, draft("Reminder", once)).await;
    jump(&mut app, &mut clock, "2027-03-02T08:00:00Z").await;
    assert_eq!(ended(&mut app).await.routine, reminder);
    assert_eq!(app.model.requests().len(), 1);
    assert!(shown(&mut app, reminder).await.next_ms.is_empty());
}
