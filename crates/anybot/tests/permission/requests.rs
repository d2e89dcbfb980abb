//! Asking the person, and what an answer does.

use std::fs::read_to_string;

use crate::*;

#[tokio::test]
async fn each_missing_permission_is_asked_for_and_the_same_step_goes_on() {
    let mut app = start().await;
    app.change_bot(|bot| bot.computer_tools = false).await;
    let answers = [Answer::Always, Answer::Always, Answer::Once];
    let Called { result, call, asked } = run(&mut app, "touch made && echo ran", &answers).await;

    let folder = work(&app).to_str().unwrap().to_owned();
    let command = Subject::Command {
        command: "touch made && echo ran".into(),
        cwd: Some(folder.clone()),
        writes: Some(vec![folder]),
    };
    let subjects = Vec::from_iter(asked.into_iter().map(|ask| ask.subject));
    assert_eq!(subjects, [Subject::ComputerTools, Subject::LocalExecution, command]);
    assert_eq!((result.as_str(), call.ruling), ("ran\n[Exit status 0]", Some(Ruling::Person)));
    assert!(work(&app).join("made").exists());
    assert_eq!(app.model.requests().len(), 2, "the model had to call again");
    assert!(app.call(GetSettings {}).await.local_execution);
    assert!(app.call(FindBot { name: "Ada".into() }).await.settings.computer_tools);
}

#[tokio::test]
async fn allowing_the_computer_once_serves_the_calls_of_one_turn() {
    let mut app = start().await;
    let read = || on_host("work/notes.txt");
    app.model.push(Reply::call("read_file", read()).and_call("read_file", read()));
    let turn = app.start_tool("read_file", read()).await;
    app.answer_all(turn, &[Answer::Once]).await;
    assert_eq!(app.model.requests().last().unwrap().last_result(), Some("one\n"));
    assert!(!app.call(GetSettings {}).await.local_execution);

    let denied = app.tool_answering("read_file", read(), &[deny()]).await;
    assert_says(&denied.result, "denied work on their computer");
}

#[tokio::test]
async fn a_write_shows_its_diff_first_and_the_model_hears_the_reason_for_a_denial() {
    let mut app = start_on_host().await;
    let edit =
        |old| json!({"computer": "host", "path": "work/notes.txt", "old": old, "new": "two"});
    let reason = [Answer::Deny { reason: " 不要改這個 ".into() }];
    let denied = app.tool_answering("edit_file", edit("one"), &reason).await;
    let Subject::Change { path, diff } = &denied.asked[0].subject else { panic!("{denied:?}") };
    assert_eq!(path, work(&app).join("notes.txt").to_str().unwrap());
    assert!(diff.ends_with("-one\n+two\n"), "{diff}");
    assert!(denied.result.ends_with("Their reason: 不要改這個"), "{denied:?}");
    assert_eq!(read_to_string(path).unwrap(), "one\n");

    let hopeless = app.tool_answering("edit_file", edit("absent"), &[]).await;
    assert_says(&hopeless.result, "was not changed");
    app.tool_answering("edit_file", edit("one"), &[Answer::Once]).await;
    assert_eq!(read_to_string(path).unwrap(), "two\n");
}

#[tokio::test]
async fn after_a_denied_delete_every_other_route_asks_again() {
    for direct_mode in [false, true] {
        let mut app = start_on_host().await;
        app.change_settings(|settings| settings.direct_mode = direct_mode).await;
        let photo = work(&app).join("photos/a.jpg");
        put(&photo, "picture");
        let script = "import shutil; shutil.rmtree('photos')";
        app.model.push(Reply::call("shell", in_work("rm -r photos")));
        app.model.push(Reply::call("shell", in_work("find photos -delete")));
        app.model.push(Reply::call("write_file", writing("work/tidy.py", script)));
        app.model.push(Reply::call("shell", in_work(&format!("python3 -c \"{script}\""))));
        let turn = app.send("tidy up").await;
        let asked = app.answer_all(turn, &[deny(), deny(), deny(), deny()]).await;

        assert!(asked[1..].iter().all(|ask| ask.cautions.contains(&Caution::DeniedBefore)));
        assert_eq!(read_to_string(&photo).unwrap(), "picture");
        assert!(!work(&app).join("tidy.py").exists());
        assert_eq!(rulings(&mut app).await, vec![Ruling::Denied; 4]);
    }
}

#[tokio::test]
async fn only_the_first_answer_counts() {
    let mut app = start_on_host().await;
    for (first, expected) in [(deny(), None), (Answer::Once, Some("x\n"))] {
        let turn = app.start_tool("shell", in_work("echo x >> count")).await;
        let (request, _) = app.request().await;
        app.answer(request, first).await;
        let again = app.try_call(AnswerRequest { request, answer: Answer::Always }).await;
        assert_eq!(again, Err(Problem::RequestClosed { id: request.0 }));
        app.ended(turn).await;
        assert_eq!(read_to_string(work(&app).join("count")).ok().as_deref(), expected);
    }
    assert_eq!(app.call(ListGrants {}).await, []);
}

#[tokio::test]
async fn an_answer_after_stop_or_a_crash_runs_nothing() {
    let mut app = start_on_host().await;
    for crash in [false, true] {
        app.start_tool("shell", in_work("touch made")).await;
        let (request, ask) = app.request().await;
        let open = OpenAsk { id: request, bot: app.bot.id, summary: "touch made".into(), ask };
        assert_eq!(app.call(ListRequests {}).await, [open]);
        assert!(app.status().await.needs_approval);
        if crash {
            app.kill().await;
            app.revive().await;
        } else {
            app.stop().await;
        }
        let late = app.try_call(AnswerRequest { request, answer: Answer::Once }).await;
        assert_eq!(late, Err(Problem::RequestClosed { id: request.0 }));
        assert_eq!(app.call(ListRequests {}).await, []);
        assert!(!app.status().await.needs_approval);

        app.ask("and now?").await;
        assert_says(app.model.requests().last().unwrap().last_result().unwrap(), "It did not run");
    }
    assert_eq!(card_states(&mut app).await, [AskState::Withdrawn, AskState::Withdrawn]);
    assert!(!work(&app).join("made").exists());
}

#[tokio::test]
async fn a_message_does_not_answer_a_request_and_other_bots_go_on_meanwhile() {
    let mut app = start_on_host().await;
    let turn = app.start_tool("shell", in_work("touch made")).await;
    let (request, _) = app.request().await;
    assert_eq!(app.send("yes, allow it").await, turn);

    let other = app.add_bot("Bo").await;
    let waiting = std::mem::replace(&mut app.bot, other);
    assert_eq!(app.tool("shell", json!({"command": "echo hi"})).await, "hi\n[Exit status 0]");
    assert!(!work(&app).join("made").exists());

    app.bot = waiting;
    app.answer(request, Answer::Once).await;
    assert_eq!(app.ended(turn).await.outcome, Outcome::Success);
    assert!(work(&app).join("made").exists());
}

#[tokio::test]
async fn a_call_that_names_no_computer_goes_to_the_bots_default() {
    let mut app = start_on_host().await;
    let mut settings =
        BotSettings { default_computer: Some("nas".into()), ..app.bot.settings.clone() };
    let unknown =
        app.try_call(UpdateBot { bot: app.bot.id, settings: settings.clone(), from: None });
    assert_eq!(unknown.await, Err(Problem::UnknownComputer { name: "nas".into() }));
    settings.default_computer = Some(" Host".into());
    app.change_bot(|bot| *bot = settings).await;

    let read = app.tool_answering("read_file", json!({"path": "work/notes.txt"}), &[]).await;
    assert_eq!((read.result.as_str(), read.call.computer.as_deref()), ("one\n", Some("host")));
    assert_eq!(rulings(&mut app).await, [Ruling::OnlyReads]);
}
