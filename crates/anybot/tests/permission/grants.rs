//! What "Always allow" keeps.

use crate::*;

#[tokio::test]
async fn a_grant_survives_a_restart_and_covers_one_bot_one_folder_and_one_command() {
    let mut app = start_on_host().await;
    run(&mut app, "mkdir a", &[Answer::Always]).await;
    app.kill().await;
    app.revive().await;

    let folder = Some(work(&app).to_str().unwrap().to_owned());
    let coverage = Coverage::Command { prefix: vec!["mkdir".into()], folder };
    let again = run(&mut app, "mkdir b", &[]).await;
    assert_eq!(again.call.ruling, Some(Ruling::Grant { coverage: coverage.clone() }));
    assert!(work(&app).join("b").is_dir());
    let grants = app.call(ListGrants {}).await;
    let kept =
        Vec::from_iter(grants.iter().map(|it| (it.bot, it.computer.as_deref(), &it.coverage)));
    assert_eq!(kept, [(app.bot.id, Some("host"), &coverage)]);

    run(&mut app, "mkdir c && touch c/d", &[deny()]).await;
    let elsewhere =
        json!({"computer": "host", "cwd": "work", "writes": ["~/other"], "command": "mkdir c"});
    app.tool_answering("shell", elsewhere, &[deny()]).await;
    app.bot = app.add_bot("Bo").await;
    run(&mut app, "mkdir c", &[deny()]).await;
    assert!(!work(&app).join("c").exists() && !app.install.person_home.join("other").exists());
}

#[tokio::test]
async fn each_level_of_a_grant_takes_hold_and_a_revoked_one_asks_again() {
    let mut app = start_on_host().await;
    let write = || writing("work/a.txt", "text");
    app.tool_answering("write_file", write(), &[Answer::Always]).await;
    let grant = app.call(ListGrants {}).await.remove(0).id;

    for (level, questions) in [(Level::Always, 0), (Level::AskFirst, 1), (Level::AskEveryTime, 2)] {
        app.call(SetGrant { grant, level }).await;
        app.model.push(Reply::call("write_file", write()));
        let turn = app.start_tool("write_file", write()).await;
        app.answer_all(turn, &vec![Answer::Once; questions]).await;
    }
    app.call(SetGrant { grant, level: Level::Never }).await;
    let never = app.tool_answering("write_file", writing("work/b.txt", "text"), &[]).await;
    assert_says(&never.result, "never allows");

    app.call(RemoveGrant { grant }).await;
    let level = Level::Always;
    assert_eq!(app.try_call(SetGrant { grant, level }).await, Err(Problem::UnknownGrant));
    app.tool_answering("write_file", writing("work/b.txt", "text"), &[deny()]).await;
    assert!(!work(&app).join("b.txt").exists());
}

#[tokio::test]
async fn a_bare_interpreter_or_a_command_that_does_not_parse_is_never_remembered() {
    let mut app = start_on_host().await;
    for command in ["python3 -c 'print(1)'", "ls $(pwd)", "echo 'unclosed"] {
        let turn = app.start_tool("shell", in_work(command)).await;
        let (request, ask) = app.request().await;
        assert_eq!(ask.always, None, "{command}");
        let always = app.try_call(AnswerRequest { request, answer: Answer::Always }).await;
        assert_eq!(always, Err(Problem::CannotRemember));
        app.answer(request, deny()).await;
        app.ended(turn).await;
    }
    assert_eq!(app.call(ListGrants {}).await, []);
}
