//! A wake when a background command ends.

use anybot_testkit::terminal_id;

use crate::*;

fn awaited() -> serde_json::Value {
    json!({"command": format!("{UNTIL_GO}; echo built; exit 3"), "wait_seconds": 0, "wake": true})
}

#[tokio::test]
async fn the_end_of_a_command_starts_a_turn_of_its_own() {
    let (mut app, _) = start().await;
    let id = terminal_id(&app.tool("shell", awaited()).await);
    assert_eq!(app.status().await.turn, None);
    app.model.push(Reply::call("read_terminal", json!({"id": id})));
    put(app.folder().join("go"), "");

    let woken = app
        .event(
            |event| if let Event::Settled { settlement } = event { Some(settlement) } else { None },
        )
        .await;
    assert_eq!((woken.origin, woken.outcome), (Origin::Command, Outcome::Success));
    let request = last_request(&app);
    assert_says(request.last_user().unwrap(), "has ended with exit status 3");
    assert_says(result(&request).unwrap(), "built");
}

#[tokio::test]
async fn an_end_that_the_bot_has_read_or_the_person_has_caused_wakes_nobody() {
    let (mut app, _) = start().await;
    app.model.push(Reply::call("shell", awaited()));
    app.model.push(Reply::empty().and_hang());
    app.send("go").await;
    app.model.wait_for_requests(2).await;
    app.stop().await;

    app.tool("shell", awaited()).await;
    app.call(RestartBot { bot: app.bot.id }).await;

    let id = terminal_id(&app.tool("shell", awaited()).await);
    app.model.push(shell("touch go"));
    app.tool("read_terminal", json!({"id": id, "wait_seconds": 60})).await;

    app.ask("anything else?").await;
    let ada = app.bot.clone();
    assert_eq!(
        Vec::from_iter(turns(&mut app, &ada).await.iter().map(|turn| turn.origin)),
        [Origin::Person; 5]
    );
}

#[tokio::test]
async fn a_bot_that_works_for_another_answers_only_once_its_command_has_ended() {
    let (mut app, bo) = start().await;
    app.model.push(message("Bo", "run the tests"));
    app.model.push(Reply::call("shell", awaited()));
    app.model.push(Reply::text("waiting"));
    let turn = app.send("go").await;
    app.item(|item| matches!(item.body, Body::AssistantText { state: TextState::Complete, .. }))
        .await;

    app.model.push(Reply::text("still waiting"));
    tell(&mut app, &bo, "how is it going?").await;
    app.item(|item| item.text == "still waiting").await;
    app.model.push(Reply::text("three failed"));
    put(std::path::Path::new(&bo.folder).join("go"), "");
    app.ended(turn).await;
    assert_eq!(result(&last_request(&app)), Some("Bo answers:\nthree failed"));
    assert_eq!(turns(&mut app, &bo).await.len(), 1);
}

#[tokio::test]
async fn on_host_an_awaited_command_is_undone_whole_and_any_other_that_goes_on_is_marked() {
    let (mut app, _) = start().await;
    app.allow_host().await;
    let work = app.install.person_home.join("work");
    let job = |wake| {
        let command = format!("{UNTIL_GO}; echo late > late");
        json!({"computer": "host", "cwd": "work", "command": command, "wait_seconds": 0, "wake": wake})
    };
    let turn = app.start_tool("shell", job(true)).await;
    let (request, _) = app.request().await;
    app.answer(request, Answer::Once).await;
    app.item(|item| item.text == "ok").await;
    put(work.join("go"), "");
    let item = app.ended(turn).await.items.last().unwrap().id;
    assert!(work.join("late").exists());
    app.call(Undo { bot: app.bot.id, item, redo: false }).await;
    assert!(!work.join("late").exists() && !work.join("go").exists());

    assert!(app.tool_answering("shell", job(false), &[Answer::Once]).await.call.no_undo);
}
