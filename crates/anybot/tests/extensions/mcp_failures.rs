//! Servers that misbehave, and what is left of them afterwards.

use anybot_testkit::{Clock, put_script};

use crate::fixtures::is_locked;
use crate::*;

/// Starts a call that never ends, and waits until the server has it.
async fn hang(app: &mut App, watcher: BotId) -> TurnId {
    let turn = app.start_tool("odd__hang", json!({})).await;
    let (request, _) = app.request().await;
    app.answer(request, Answer::Once).await;
    until_waiting(app, watcher, "1 hung, 0 cancelled").await;
    turn
}

/// Another bot asks the same server.
async fn until_waiting(app: &mut App, bot: BotId, expected: &str) {
    eventually(expected, async || {
        app.model.push(Reply::call("odd__waiting", json!({})));
        let sent = app.call(SendMessage { bot, text: "go".into(), attachments: Vec::new() }).await;
        app.answer_all(sent.turn_id, &[Answer::Once]).await;
        unfenced(app.model.requests().pop().unwrap().last_result().unwrap()) == expected
    })
    .await;
}

#[tokio::test]
async fn a_hang_holds_up_no_other_call_and_ends_with_stop_or_in_time() {
    let mut install = Install::new(PROGRAM, User::Current);
    let mut clock = Clock::with_timers(&mut install);
    let mut app = start_in(install).await;
    let server = connect(&mut app, "odd", unruly()).await.id;
    let bo = app.add_bot("Bo").await.id;
    app.call(SwitchServer { server, bot: bo, on: true }).await;

    hang(&mut app, bo).await;
    app.stop().await;
    until_waiting(&mut app, bo, "1 hung, 1 cancelled").await;

    app.call(TestServer { server }).await;
    let turn = hang(&mut app, bo).await;
    clock.pass(121);
    app.notice_time().await;
    assert_eq!(app.ended(turn).await.outcome, Outcome::Success);
    assert_says(
        app.model.requests().pop().unwrap().last_result().unwrap(),
        "did not answer in time",
    );
    // It has been started again.
    until_waiting(&mut app, bo, "0 hung, 0 cancelled").await;
}

#[tokio::test]
async fn a_flood_rubbish_or_a_death_fails_only_its_own_call() {
    let mut app = start().await;
    connect(&mut app, "odd", unruly()).await;
    let rubbish = allowed(&mut app, "odd__rubbish", json!({})).await;
    assert_eq!(unfenced(&rubbish.result), "after rubbish");
    app.tool_answering("odd__echo", json!({"text": "x"}), &[Answer::Always]).await;
    for (tool, says) in [("odd__endless_requests", "flood"), ("odd__die", "Exit status 3")] {
        let failed = allowed(&mut app, tool, json!({})).await;
        assert_eq!(failed.call.state, CallState::Failed);
        assert_says(&failed.result, says);
        assert!(matches!(settled(&mut app, "odd").await.state, ServerState::Failed { .. }));
        assert_eq!(unfenced(&app.tool("odd__echo", json!({"text": "again"})).await), "again");
        assert_eq!(settled(&mut app, "odd").await.state, ServerState::Ready);
    }
}

#[tokio::test]
async fn a_server_that_never_starts_holds_up_no_turn_and_no_removal() {
    let mut app = start().await;
    let (target, bots) = (program(&["sleep".into(), "600".into()]), vec![app.bot.id]);
    let silent = app.call(AddServer { name: "silent".into(), target, values: vec![], bots }).await;
    assert_eq!(silent.state, ServerState::Starting);
    assert_eq!(app.ask("hello").await.outcome, Outcome::Success);
    app.call(RemoveServer { server: silent.id }).await;

    let missing = connect(&mut app, "missing", program(&["no-such-program".into()])).await;
    let problem = Problem::ServerProgramMissing { command: "no-such-program".into() };
    assert_eq!(missing.state, ServerState::Failed { problem });
    assert_says(&app.tool("find_tools", json!({"query": "x"})).await, "was not found");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn one_process_tree_runs_across_five_restarts_and_none_after_quitting() {
    let mut app = start().await;
    let (lock, starts) = (app.install.root().join("lock"), app.install.root().join("starts"));
    put(&lock, "");
    // Only the person's login shell knows where this program is.
    let home = &app.install.person_home;
    put(home.join(".profile"), "PATH=$HOME/tools:$PATH");
    put_script(home.join("tools/counted"), &format!("echo >>{starts:?}; exec \"$@\""));
    let command = [&["counted".into()][..], &fixtures::unruly("stdio", "plain")].concat();
    connect(&mut app, "odd", program(&command)).await;
    let count_starts = || std::fs::read_to_string(&starts).unwrap().len();

    for round in 0..6 {
        // Its tools are shown though it has not been started again.
        app.ask("hello").await;
        assert!(last_tools(&app).contains(&"odd__abandon".to_owned()));
        assert_eq!(count_starts(), round + 1);
        let called = allowed(&mut app, "odd__abandon", json!({"file": lock})).await;
        assert!(unfenced(&called.result) == "locked" && is_locked(&lock), "round {round}");
        if round == 2 {
            app.kill().await;
            eventually("the tree ends", async || !is_locked(&lock)).await;
        } else {
            app.call(Quit {}).await;
            app.wait_for_exit().await;
            assert!(!is_locked(&lock), "round {round}");
        }
        if round < 5 {
            app.revive().await;
        }
    }
}
