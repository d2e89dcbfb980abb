//! `start_helper`.

use anybot_testkit::scripted::Latch;

use crate::*;

fn helpers(tasks: impl IntoIterator<Item = String>) -> Reply {
    let add = |reply: Reply, task| reply.and_call("start_helper", json!({"task": task}));
    tasks.into_iter().fold(Reply::empty(), add)
}

fn task(request: &Seen) -> Option<&str> {
    request.last_user()?.split_once("The task:\n").map(|(_, task)| task)
}

#[tokio::test]
async fn four_helpers_work_at_once_each_in_a_fresh_context_on_the_same_computer() {
    let (mut app, _) = start().await;
    let latch = Latch::new();
    let waiting = latch.clone();
    app.model.push(helpers((1..=5).map(|number| format!("part-{number}"))));
    app.model.respond(move |request| match (task(request), result(request)) {
        (Some(task), None) => {
            let write = json!({"path": task, "content": task});
            Reply::text(format!("on {task}")).and_wait(&waiting).and_call("write_file", write)
        }
        (Some(task), Some(_)) => Reply::text(format!("{task} is done")),
        (None, _) => Reply::text("all done"),
    });
    let turn = app.send("a long chat that helpers never see").await;
    app.model.wait_for_requests(5).await;
    eventually("four streams", async || {
        app.history().await.iter().filter(|item| item.text.starts_with("on part")).count() == 4
    })
    .await;
    assert_eq!((app.model.requests().len(), app.status().await.turn), (5, Some(turn)));
    assert_eq!(app.send("and hurry").await, turn);
    latch.open();
    let ended = app.ended(turn).await;

    let (last, others) = (last_request(&app), app.model.requests());
    for request in others.iter().filter(|request| task(request).is_some()) {
        assert!(!request.body.contains("never see") && !request.body.contains("hurry"));
        assert!(!request.tools.contains(&"start_helper".to_owned()));
    }
    let results = (1..=5).map(|number| Said::Result { text: format!("part-{number} is done") });
    assert_eq!(last.messages[2..7], Vec::from_iter(results));
    assert!(last.last_user().unwrap().ends_with("and hurry") && !last.body.contains("on part"));
    assert_eq!(ended.items.iter().filter(|item| item.helper.is_some()).count(), 5 * 4);
    assert_eq!(app.status().await.last_line, "all done");
    let Body::Changes(changes) = &ended.items.last().unwrap().body else { panic!("{ended:?}") };
    assert_eq!(changes.added, 5);
    assert_eq!(app.model.rejections(), Vec::<String>::new());
}

#[tokio::test]
async fn a_helper_has_no_app_tools_and_its_failure_is_only_a_failed_call() {
    let (mut app, bo) = start().await;
    app.model.push(helpers(["look".to_owned()]));
    app.model.push(message("Bo", "hi"));
    app.model.push(Reply::text("half a th").and_cut());
    let ended = app.ask("go").await;

    assert_eq!((ended.outcome, chat(&mut app, &bo).await), (Outcome::Success, vec![]));
    assert_says(result(&last_request(&app)).unwrap(), "The helper did not finish");
    let half = ended.items.iter().find(|item| item.text == "half a th").unwrap();
    assert!(matches!(half.body, Body::AssistantText { state: TextState::CutShort, .. }));
}

#[tokio::test]
async fn stop_and_a_crash_close_what_helpers_left_open() {
    let (mut app, _) = start().await;
    for crash in [false, true] {
        let before = app.model.requests().len();
        app.model.push(helpers(["a".to_owned(), "b".to_owned()]));
        app.model.push(shell("sleep 100"));
        app.model.push(Reply::text("thinking it ov").and_hang());
        app.send("go").await;
        app.model.wait_for_requests(before + 3).await;
        app.item(|item| item.text == "thinking it ov").await;
        if crash {
            app.kill().await;
            app.revive().await;
        } else {
            app.stop().await;
        }
        let is_open = |item: &Item| match &item.body {
            Body::ToolCall(call) => matches!(call.state, CallState::Queued | CallState::Running),
            Body::AssistantText { state, .. } => *state == TextState::Streaming,
            _ => false,
        };
        assert!(!app.history().await.iter().any(is_open));
        assert_eq!(
            app.tool("shell", json!({"command": "pgrep -xc sleep"})).await,
            "0\n[Exit status 1]"
        );
    }
    assert_eq!(app.model.rejections(), Vec::<String>::new());
}

#[tokio::test]
async fn helpers_that_edit_one_file_lose_no_edit_and_a_later_read_sees_them() {
    let (mut app, _) = start().await;
    put(app.folder().join("list"), "a b c d");
    app.model.push(
        helpers(["a", "b", "c", "d"].map(String::from))
            .and_call("read_file", json!({"path": "list"})),
    );
    app.model.respond(|request| match (task(request), result(request)) {
        (Some(old), None) => {
            Reply::call("edit_file", json!({"path": "list", "old": old, "new": old.to_uppercase()}))
        }
        _ => Reply::text("done"),
    });
    app.ask("go").await;
    assert_eq!(result(&last_request(&app)), Some("A B C D"));
}

#[tokio::test]
async fn all_helpers_together_take_four_times_the_step_limit() {
    let (mut app, _) = start().await;
    app.change_bot(|bot| bot.step_limit = Some(2)).await;
    app.model.push(helpers((0..12).map(|number| number.to_string())));
    assert_eq!(app.ask("go").await.outcome, Outcome::Success);
    assert_eq!(app.model.requests().iter().filter(|request| task(request).is_some()).count(), 8);
}
