//! What a run is told, and what it leaves in the chat.

use crate::*;

#[tokio::test]
async fn a_run_starts_fresh_with_its_last_report_and_can_be_asked_about() {
    let mut app = start().await;
    app.change_bot(|bot| bot.instructions = "Be brief".into()).await;
    let routine = add(&mut app, seldom("Plants")).await;
    app.ask("My hovercraft is full of eels").await;
    app.model.push(shell("echo step-by-step"));
    app.model.push(Reply::text("The fern is dry"));
    let run = run_now(&mut app, routine).await;
    let opening = app.history().await.into_iter().find(|item| Some(item.id) == run.item).unwrap();
    assert!(matches!(opening.body, Body::Notice { notice: Notice::RunStarted { .. } }));

    run_now(&mut app, routine).await;
    let request = last_request(&app);
    let [Said::User(briefing)] = &request.messages[..] else { panic!("{:?}", request.messages) };
    assert_says(briefing, "Water the plants");
    assert_says(briefing, "The fern is dry");
    assert_says(&request.system, "Be brief");

    app.ask("Which plant was it?").await;
    let sent = last_request(&app).body;
    assert!(sent.contains("eels") && sent.contains("The fern is dry"), "{sent}");
    assert!(!sent.contains("step-by-step"));
}

#[tokio::test]
async fn a_quiet_run_leaves_nothing_to_read_and_keeps_the_last_report() {
    let mut app = start().await;
    let routine = add(&mut app, seldom("Plants")).await;
    app.model.push(Reply::text("The fern is dry"));
    assert!(!run_now(&mut app, routine).await.quiet);
    assert!(app.status().await.unread);
    app.call(MarkRead { bot: app.bot.id }).await;

    for _ in 0..2 {
        app.model.push(Reply::text("Let me look").and_call("search", json!({})));
        app.model.push(Reply::text(QUIET));
        let run = run_now(&mut app, routine).await;
        assert_eq!((run.outcome, run.quiet), (SUCCESS, true));
        assert_says(last_request(&app).last_user().unwrap(), "The fern is dry");
    }
    let status = app.status().await;
    assert_eq!((status.unread, status.last_line.as_str()), (false, "The fern is dry"));
    assert_eq!(app.call(Search { query: QUIET.into() }).await, []);
    app.ask("Well?").await;
    assert_eq!(last_request(&app).messages.len(), 2);
}

#[tokio::test]
async fn the_chat_keeps_only_the_latest_unsent_digests_and_never_changes_a_sent_one() {
    let mut app = start().await;
    let (often, rare) = (add(&mut app, seldom("a")).await, add(&mut app, seldom("b")).await);
    let report = async |app: &mut App, routine, number: u32| {
        app.model.push(Reply::text(format!("report #{number}.")));
        run_now(app, routine).await;
    };
    report(&mut app, often, 0).await;
    app.ask("First").await;
    let first = last_request(&app).messages;

    report(&mut app, rare, 1).await;
    for number in 2..8 {
        report(&mut app, often, number).await;
    }
    app.ask("Second").await;
    let second = last_request(&app);
    assert!(second.messages.starts_with(&first));
    let kept = (0..8).filter(|number| second.body.contains(&format!("report #{number}.")));
    assert_eq!(Vec::from_iter(kept), [0, 1, 5, 6, 7]);
    assert_eq!(app.model.rejections(), Vec::<String>::new());
}

#[tokio::test]
async fn a_message_during_a_run_steers_it_and_a_removed_routine_finishes_its_run() {
    let mut app = start().await;
    let routine = add(&mut app, seldom("Plants")).await;
    let latch = Latch::new();
    app.model.push(Reply::text("Watering").and_wait(&latch));
    app.model.push(Reply::text("The cactus is spared"));
    app.call(RunRoutine { routine }).await;
    app.model.wait_for_requests(1).await;
    let turn = app.send("Not the cactus").await;
    app.call(RunRoutine { routine }).await;
    app.call(RemoveRoutine { routine }).await;
    latch.open();
    assert_eq!(app.ended(turn).await.outcome, Outcome::Success);

    app.ask("Thanks").await;
    let sent = last_request(&app).body;
    assert!(sent.contains("Not the cactus") && sent.contains("The cactus is spared"), "{sent}");
    assert_eq!(app.model.requests().len(), 3);
}
