use crate::*;

#[tokio::test]
async fn without_a_terminal_send_waits_and_another_command_answers() {
    let (mut app, project) = start_with_project().await;
    assert_eq!(run(&app, "requests --json").await.ok(), "");
    app.model.push(on_host("touch made"));
    let sending = app.install.command(&["send", "Ada", "go"]).spawn().unwrap();
    let id = opened(&mut app).await;

    let listed = run(&app, "requests --json").await.json();
    assert_eq!(
        json!(["id", "bot", "computer", "summary"].map(|field| &listed[0][field])),
        json!([id.parse::<i64>().unwrap(), "Ada", "host", "touch made"])
    );
    let card = [
        &format!("Request {id}: Allow Ada to run this command on your computer?\n  │ touch made\n"),
        &format!("May change: {}\n", project.display()),
        "“Always” allows: commands that start with “touch",
        &format!("anybot allow {id} --always"),
    ];
    assert_has(&run(&app, "requests").await.ok(), &card);
    assert_has(&run(&app, "bot list").await.ok(), &["needs approval"]);
    assert!(!project.join("made").exists());

    assert_eq!(run(&app, &format!("allow {id}")).await.ok(), "Allowed once\n");
    let sent = Ran::of(sending).await;
    assert_has(&sent.stderr, &card);
    assert_has(&sent.stderr, &["› [host] shell touch made"]);
    assert_eq!(sent.ok(), "ok\n");
    assert!(project.join("made").exists());
    assert_has(&run(&app, &format!("deny {id}")).await.failed(1), &["is not open"]);
    assert_has(&run(&app, "history Ada").await.ok(), &["? Allow Ada", "  Allowed once"]);
    assert_eq!(run(&app, "grant list --json").await.ok(), "");
}

#[tokio::test]
async fn a_card_hides_nothing_of_a_command_or_a_diff_and_speaks_chinese() {
    let (mut app, project) = start_with_project().await;
    run(&app, "set language zh-TW").await.ok();
    app.model.push(on_host("touch a\r\u{1b}[2K\u{202e}b\u{200b}\ntouch c"));
    let file =
        json!({ "path": "project/報告\n.txt", "content": "新\u{1b}[8m\n", "computer": "host" });
    app.model.push(Reply::call("write_file", file));
    let sending = app.install.command(&["send", "Ada", "go"]).spawn().unwrap();
    let mut printed = String::new();
    for shown in [
        [
            "允許 Ada 在你的電腦上執行這個指令嗎？",
            "  │ touch a␍␛[2K⟨U+202E⟩b⟨U+200B⟩\n  │ touch c\n",
        ],
        ["  │ +新␛[8m\n", "project/報告␊.txt\n"],
    ] {
        let id = opened(&mut app).await;
        printed += &run(&app, "requests").await.ok();
        assert_has(&printed, &shown);
        run(&app, &format!("deny {id} --reason 不要")).await.ok();
    }
    printed += &Ran::of(sending).await.stderr;
    printed += &(run(&app, "history Ada").await.ok() + &run(&app, "log").await.ok());
    assert_has(&printed, &["已拒絕 (不要)", "由你拒絕"]);
    assert!(!printed.contains(['\u{1b}', '\r', '\u{202e}', '\u{200b}']));
    assert_eq!(std::fs::read_dir(project).unwrap().count(), 0);
}

#[tokio::test]
async fn a_grant_is_listed_changed_and_revoked_and_the_log_says_who_decided() {
    let (mut app, project) = start_with_project().await;
    app.model.push(on_host("touch first"));
    let turn = app.send("go").await;
    let id = opened(&mut app).await;
    run(&app, &format!("allow {id} --always")).await.ok();
    app.ended(turn).await;
    let grant = run(&app, "grant list --json").await.json().remove(0);
    assert_eq!((&grant["bot"], &grant["level"]), (&json!("Ada"), &json!("always")));

    run(&app, &format!("grant set {} never", grant["id"])).await.ok();
    assert_has(&run(&app, "grant list").await.ok(), &["Never", project.to_str().unwrap()]);
    app.model.push(on_host("touch first second"));
    assert_has(&run(&app, "send Ada go").await.stderr, &["Refused by a grant set to Never"]);
    let remove = format!("grant remove {}", grant["id"]);
    run(&app, &remove).await.ok();
    assert_has(&run(&app, &remove).await.failed(1), &["There is no grant"]);

    run(&app, "set direct-mode true").await.ok();
    // With no rule to match, no model reviews the action.
    for rule in ["paying", "posting"] {
        run(&app, &format!("rule remove ask {rule}")).await.ok();
    }
    run(&app, "rule remove ask deleting").await.ok();
    app.model.push(on_host("touch third"));
    assert_has(&run(&app, "send Ada go").await.stderr, &["Direct mode: allowed automatically"]);
    assert_eq!(["second", "third"].map(|name| project.join(name).exists()), [false, true]);
    let log = run(&app, "log --json").await.json();
    let rulings = Vec::from_iter(log.iter().map(|entry| &entry["ruling"]["type"]));
    assert_eq!(rulings, ["direct-mode", "never", "person"]);
    assert_eq!(run(&app, "log --limit 1 --json").await.json(), log[..1]);
}
