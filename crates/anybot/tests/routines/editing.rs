//! Making and changing routines.

use crate::*;

#[tokio::test]
async fn a_wrong_routine_is_refused_with_its_field_and_changes_nothing() {
    let mut app = start().await;
    add(&mut app, seldom("Taken")).await;
    let routine = add(&mut app, seldom("Mine")).await;
    let before = app.call(ListRoutines {}).await;

    let (good, name) = (seldom("New"), str::to_owned);
    let with = |change: &dyn Fn(&mut RoutineDraft)| {
        let mut draft = good.clone();
        change(&mut draft);
        draft
    };
    let no_schedule = Problem::Required { field: name("schedule") };
    let watch = json!({"type": "watch", "command": "date"});
    let webhook = json!({"type": "webhook", "source": "github"});
    let on_mars = json!({"frequency": "daily", "time": "9:00", "timezone": "Mars"});
    let cases = [
        (seldom(" TAKEN "), Problem::NameTaken { name: name("TAKEN") }),
        (seldom(""), Problem::Required { field: name("name") }),
        (with(&|it| it.prompt = " ".into()), Problem::Required { field: name("prompt") }),
        (
            with(&|it| it.prompt = "龜".repeat(7_000)),
            Problem::TooLong { field: name("prompt"), limit: 20_000 },
        ),
        (
            with(&|it| it.cap.dollars = Some(-1.0)),
            Problem::OutOfRange { field: name("run_dollars"), min: 0, max: 1_000_000 },
        ),
        (with(&|it| it.schedule = None), no_schedule.clone()),
        (with(&|it| (it.schedule, it.trigger) = (None, Some(watch.clone()))), no_schedule),
        (with(&|it| it.trigger = Some(webhook.clone())), Problem::TriggerTakesNoSchedule),
        (
            draft("New", json!({"frequency": "once", "date": "2020-01-01", "time": "9:00"})),
            Problem::ScheduleNeverRuns { name: name("date") },
        ),
        (
            draft("New", on_mars),
            Problem::ScheduleInvalid { name: name("timezone"), value: name("\"Mars\"") },
        ),
    ];
    let bot = app.bot.id;
    for (draft, problem) in cases {
        let added = app.try_call(AddRoutine { bot, draft: draft.clone() }).await;
        assert_eq!(added, Err(problem.clone()));
        assert_eq!(app.try_call(UpdateRoutine { routine, bot, draft }).await, Err(problem));
    }
    let nobody = app.try_call(AddRoutine { bot: BotId(9), draft: good }).await;
    assert_eq!(nobody, Err(Problem::UnknownBot { name: name("#9") }));
    assert_eq!(app.call(ListRoutines {}).await, before);
}

#[tokio::test]
async fn a_paused_routine_runs_only_by_hand_and_every_change_is_announced() {
    let (mut app, mut clock) = start_at("2027-03-01T08:00:00Z", "UTC").await;
    let routine = add(&mut app, draft("Plants", daily("09:00"))).await;
    let paused = app.call(PauseRoutine { routine, paused: true }).await;
    assert!(paused.next_ms.is_empty());
    let announced = Event::Routine { routine: Box::new(paused) };
    app.event(|event| (event == announced).then_some(())).await;
    jump(&mut app, &mut clock, "2027-03-05T12:00:00Z").await;
    assert_eq!(run_now(&mut app, routine).await.cause, RunCause::Asked);

    let resumed = app.call(PauseRoutine { routine, paused: false }).await;
    assert_eq!(resumed.next_ms[0], ms("2027-03-06T09:00:00Z"));
    app.change_settings(|settings| settings.time_zone = Some("Asia/Taipei".into())).await;
    let moved = Some(ms("2027-03-06T09:00:00+08:00"));
    let is_moved = |it: &Routine| it.next_ms.first().copied() == moved;
    app.event(|event| {
        matches!(event, Event::Routine { routine } if is_moved(&routine)).then_some(())
    })
    .await;
    assert_eq!(outcomes(&mut app, routine).await, [SUCCESS]);

    app.call(RemoveRoutine { routine }).await;
    app.event(|event| (event == Event::RoutineRemoved { routine }).then_some(())).await;
    let gone = app.try_call(ListRuns { routine, before: None }).await;
    assert!(matches!(gone, Err(Problem::UnknownRoutine { .. })));
}

#[tokio::test]
async fn a_waiting_run_follows_its_routine_to_another_bot() {
    let mut app = start().await;
    let (routine, bo) = (add(&mut app, seldom("Plants")).await, app.add_bot("Bo").await);
    let _never = occupy(&mut app).await;
    let waiting = app.call(RunRoutine { routine }).await;
    app.call(UpdateRoutine { routine, bot: bo.id, draft: seldom("Plants") }).await;
    assert_eq!(ended(&mut app).await.id, waiting.id);
    assert_says(&last_request(&app).system, "You are Bo");
}
