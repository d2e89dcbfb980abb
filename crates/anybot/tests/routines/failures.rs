//! Runs that go wrong are recorded with their cause, and the routine goes on.

use crate::*;

#[tokio::test]
async fn a_refusal_by_the_provider_is_the_runs_cause_and_the_person_is_told() {
    let (mut app, mut clock) = start_at("2027-03-01T08:00:00Z", "UTC").await;
    app.ask("hello").await;
    let routine = add(&mut app, draft("Plants", daily("09:00"))).await;
    app.model.push(Reply::status(403, json!({"error": {"message": "not in your plan"}})));
    jump(&mut app, &mut clock, "2027-03-01T09:00:00Z").await;
    let run = ended(&mut app).await;
    assert_eq!(run.outcome, ERROR);
    assert!(matches!(&run.problem, Some(Problem::Forbidden { detail }) if detail.contains("plan")));
    assert_eq!(runs(&mut app, routine).await, [run]);
    let status = app.status().await;
    assert_eq!((status.unread, status.offers), (true, Vec::new()));

    jump(&mut app, &mut clock, "2027-03-02T09:00:00Z").await;
    assert_eq!(ended(&mut app).await.outcome, SUCCESS);
}

#[tokio::test]
async fn a_run_cut_by_a_crash_or_a_quit_is_an_error_and_never_runs_again() {
    let mut app = start().await;
    let routine = add(&mut app, seldom("Plants")).await;
    for count in [1, 2] {
        app.model.push(shell("echo once >> log"));
        app.model.push(Reply::text("half").and_hang());
        app.call(RunRoutine { routine }).await;
        app.model.wait_for_requests(2 * count).await;
        if count == 1 {
            app.kill().await
        } else {
            app.call(Quit {}).await
        }
        app.revive().await;
        let run = runs(&mut app, routine).await.pop().unwrap();
        assert_eq!((run.outcome, run.problem), (ERROR, Some(Problem::RunInterrupted)));
        assert!(run.usage.input_tokens > 0);
        assert_eq!(app.status().await.offers, []);
    }
    app.ask("What happened?").await;
    assert_eq!(last_request(&app).body.matches("It failed").count(), 2);
    assert_eq!(std::fs::read_to_string(app.folder().join("log")).unwrap(), "once\nonce\n");
    assert_eq!(app.model.requests().len(), 5);
}

#[tokio::test]
async fn a_cap_holds_for_each_run_anew_and_its_cost_includes_the_bots_that_it_woke() {
    let mut app = start().await;
    app.add_bot("Bo").await;
    let cap = RunCap { tokens: Some(1_500), dollars: None };
    let routine = add(&mut app, RoutineDraft { cap, ..seldom("Plants") }).await;
    let usage = Usage { input_tokens: 900, output_tokens: 100, ..Usage::default() };
    for _ in 0..2 {
        let ask_bo = Reply::call("message_bot", json!({"bot": "Bo", "message": "Help"}));
        app.model.push(ask_bo.usage(usage));
        app.model.push(Reply::text("Done").usage(usage));
        let run = run_now(&mut app, routine).await;
        assert_eq!(
            (run.outcome, run.problem),
            (ERROR, Some(Problem::RunTokenCap { limit: 1_500 }))
        );
        assert_eq!((run.usage.input_tokens, run.usage.output_tokens), (1_800, 200));
    }
    assert_eq!(app.model.requests().len(), 4);
}

#[tokio::test]
async fn an_hour_without_an_answer_is_needs_you_and_the_next_routine_goes_on() {
    let (mut app, mut clock) = start_with_timers(install("UTC")).await;
    app.allow_host().await;
    let made = app.install.person_home.join("work/made");
    put(made.with_file_name("notes"), "");
    let (first, second) = (add(&mut app, seldom("a")).await, add(&mut app, seldom("b")).await);
    let call = json!({"computer": "host", "cwd": "work", "command": "mkdir made"});
    app.model.push(Reply::call("shell", call));
    app.call(RunRoutine { routine: first }).await;
    let (request, _) = app.request().await;
    app.call(RunRoutine { routine: second }).await;

    clock.pass(3_300);
    assert_eq!(outcomes(&mut app, first).await, [None]);
    clock.pass(400);
    eventually("the second run", async || outcomes(&mut app, second).await == [SUCCESS]).await;
    let [run] = runs(&mut app, first).await.try_into().unwrap();
    assert_eq!((run.outcome, run.problem), (Some(RunOutcome::NeedsYou), Some(Problem::Unanswered)));
    let too_late = app.try_call(AnswerRequest { request, answer: Answer::Once }).await;
    assert_eq!(too_late, Err(Problem::RequestClosed { id: request.0 }));
    assert!(!made.exists());
}

#[tokio::test]
async fn a_routine_outlives_its_bot_fails_visibly_and_can_be_given_to_another() {
    let (mut app, mut clock) = start_at("2027-03-01T08:00:00Z", "UTC").await;
    let routine = add(&mut app, draft("Plants", daily("09:00"))).await;
    let bo = app.add_bot("Bo").await;
    let _never = occupy(&mut app).await;
    app.call(RunRoutine { routine }).await;
    app.call(RemoveBot { bot: app.bot.id }).await;
    ended(&mut app).await;

    jump(&mut app, &mut clock, "2027-03-01T09:00:00Z").await;
    let gone = Some(Problem::RoutineWithoutBot);
    let run = ended(&mut app).await;
    assert_eq!((run.cause, run.outcome, &run.problem), (RunCause::Schedule, ERROR, &gone));
    let orphan = shown(&mut app, routine).await;
    assert_eq!((orphan.bot, &orphan.problem), (None, &gone));
    assert_eq!(app.try_call(RunRoutine { routine }).await.err(), gone);

    let draft = draft("Plants", daily("09:00"));
    assert_eq!(app.call(UpdateRoutine { routine, bot: bo.id, draft }).await.problem, None);
    jump(&mut app, &mut clock, "2027-03-02T09:00:00Z").await;
    assert_eq!(ended(&mut app).await.outcome, SUCCESS);
    assert_says(&last_request(&app).system, "You are Bo");
}

#[tokio::test]
async fn what_comes_due_while_nothing_can_be_stored_shows_and_then_runs() {
    let mut install = install("UTC");
    install.wrapper = vec!["env".into(), "--ignore-signal=XFSZ".into()];
    let (mut app, mut clock) = start_with_timers(install).await;
    let routine = add(&mut app, draft("Plants", json!({"frequency": "hourly"}))).await;
    let limit = format!("prlimit --pid {} --fsize", app.client.hello.pid);
    app.install.shell(&format!("{limit}=0:")).await.ok();
    clock.pass(2 * 3_600);
    eventually("the problem", async || shown(&mut app, routine).await.problem.is_some()).await;
    app.event(|event| matches!(event, Event::Trouble { .. }).then_some(())).await;
    assert_eq!(app.model.requests().len(), 0);

    app.install.shell(&format!("{limit}=unlimited:")).await.ok();
    clock.pass(31);
    eventually("the run", async || outcomes(&mut app, routine).await == [MISSED, SUCCESS]).await;
    assert_eq!(shown(&mut app, routine).await.problem, None);
}

#[tokio::test]
async fn a_runs_cap_in_dollars_needs_a_price_and_stops_it() {
    let mut app = start().await;
    let cap = RunCap { tokens: None, dollars: Some(1.5) };
    let routine = add(&mut app, RoutineDraft { cap, ..seldom("Plants") }).await;
    let unpriced = Problem::PriceUnknown { model: "scripted".into() };
    assert_eq!(run_now(&mut app, routine).await.problem, Some(unpriced));
    assert_eq!(app.model.requests().len(), 0);

    app.change_bot(|bot| bot.price = Some(Price { input: 1_000.0, cached: 0.0, output: 0.0 }))
        .await;
    for _ in 0..2 {
        app.model.push(shell("true").usage(Usage { input_tokens: 1_000, ..Usage::default() }));
    }
    let run = run_now(&mut app, routine).await;
    assert_eq!((run.outcome, run.problem), (ERROR, Some(Problem::RunMoneyCap { limit: 1.5 })));
    assert_eq!((run.usage.dollars, app.model.requests().len()), (Some(2.0), 2));
}

#[tokio::test]
async fn a_bot_pays_for_a_run_that_it_starts_and_not_for_one_that_the_person_does() {
    let mut app = start().await;
    let bo = app.add_bot("Bo").await;
    let routine = app.call(AddRoutine { bot: bo.id, draft: seldom("Plants") }).await.id;
    app.change_bot(|bot| bot.daily_tokens = Some(100_000)).await;
    let ada_is_done = Latch::new();
    let latch = ada_is_done.clone();
    app.model.respond(move |seen| {
        let costly = Usage { input_tokens: 100_000, ..Usage::default() };
        match (seen.system.contains("You are Bo"), seen.messages.last()) {
            (_, Some(Said::Result { .. })) => Reply::text("ok"),
            (true, _) => shell("true").and_wait(&latch).usage(costly),
            (false, _) => Reply::call("run_routine_now", json!({"name": "Plants"})),
        }
    });
    assert_eq!(app.ask("go").await.outcome, Outcome::Success);
    ada_is_done.open();
    assert_eq!(ended(&mut app).await.problem, Some(Problem::CallerCap { name: "Ada".into() }));
    assert_eq!(app.ask("go").await.problem(), Some(&Problem::TokenCap { limit: 100_000 }));
    assert_eq!(run_now(&mut app, routine).await.outcome, SUCCESS);
}
