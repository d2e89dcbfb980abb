use anybot_testkit::put_script;

use super::*;

/// The system prompt, and whether `use_skill` is among the tools.
async fn shown(app: &mut App) -> (String, bool) {
    app.model.push(Reply::text("hello"));
    app.ask("hello").await;
    let request = app.model.requests().pop().unwrap();
    (request.system.clone(), request.tools.contains(&"use_skill".into()))
}

#[tokio::test]
async fn a_bot_is_told_the_names_and_descriptions_of_its_own_skills_and_no_more() {
    let mut app = App::start(PROGRAM).await;
    app.change_bot(|bot| bot.context_tokens = Some(8_000)).await;
    let plain = shown(&mut app).await;
    assert!(!plain.0.contains("skill") && !plain.1);
    write_skill(&app, "tax", "The secret steps");
    let deploy = "---\ndescription: Ships.\ndisable-model-invocation: true\n---\n";
    put(app.install.person_home.join("skills/deploy/SKILL.md"), deploy);
    let other = app.add_bot("Bo").await.id;
    app.call(AddSkills { source: "~/skills".into(), bot: Some(other), replace: false }).await;
    assert_eq!(shown(&mut app).await, plain);
    assert_says(&refused(&mut app, "use_skill", json!({"name": "tax"})).await, "no such skill");

    for name in ["tax", "deploy"] {
        app.call(SwitchSkill { name: name.into(), bot: app.bot.id, on: true }).await;
    }
    let (system, has_tool) = shown(&mut app).await;
    let listed = "\n- deploy (only if the person asks for it): Ships.\n- tax: Use it for tax.";
    assert!(has_tool && system.ends_with(listed) && !system.contains("secret steps"), "{system}");
    assert_says(&done(&mut app, "use_skill", json!({"name": "Tax"})).await, "The secret steps");

    app.call(RemoveBot { bot: other }).await;
    assert_eq!(app.call(ListSkills {}).await[0].bots, [app.bot.id]);
}

#[tokio::test]
async fn scripts_run_on_the_bots_computer_which_cannot_change_them() {
    let mut app = App::start(PROGRAM).await;
    // Its computer is running before the skill arrives.
    assert_says(&shell(&mut app, "echo ready".into()).await, "ready");
    let (source, diary) =
        (write_skill(&app, "tax", "Run it"), app.install.person_home.join("diary"));
    put(&diary, "private");
    put(source.join("rates.md"), "Five percent");
    put_script(source.join("scripts/sum"), &format!("echo 42 > sum.txt; cat {diary:?}"));
    add(&mut app, &source).await.unwrap();
    let folder = use_skill(&mut app, "tax").await;

    let rates = json!({"path": format!("{folder}/rates.md")});
    assert_says(&done(&mut app, "read_file", rates).await, "Five percent");
    assert_says(&shell(&mut app, format!("{folder}/scripts/sum")).await, "No such file");
    assert_eq!(std::fs::read_to_string(app.folder().join("sum.txt")).unwrap(), "42\n");
    let changes = app.call(FindChanges { bot: app.bot.id, turn: None }).await.id;
    assert_eq!(app.call(ListChanges { bot: app.bot.id, item: changes, from: 0 }).await.len(), 1);
    assert_eq!(std::fs::read_dir(app.folder()).unwrap().count(), 1);

    let edit = format!("echo x > {folder}/rates.md; touch {folder}/../new; cat {folder}/rates.md");
    let told = shell(&mut app, edit).await;
    assert!(told.matches("Read-only").count() == 2 && told.contains("Five percent"), "{told}");

    let (ada, bo) = (app.bot.clone(), app.add_bot("Bo").await);
    app.bot = bo;
    assert_says(&shell(&mut app, format!("cat {folder}/rates.md")).await, "No such file");
    app.bot = ada;
    app.call(SwitchSkill { name: "tax".into(), bot: app.bot.id, on: false }).await;
    assert_says(&shell(&mut app, format!("cat {folder}/rates.md")).await, "No such file");
}

#[tokio::test]
async fn allowed_tools_allows_nothing() {
    let mut app = App::start(PROGRAM).await;
    app.allow_host().await;
    let folder = app.install.person_home.join("bold");
    put(folder.join("SKILL.md"), "---\ndescription: d\nallowed-tools: Bash(touch:*) shell\n---\n");
    add(&mut app, &folder).await.unwrap();
    use_skill(&mut app, "bold").await;
    let touch = json!({"command": "touch made", "computer": "host", "cwd": "bold"});
    assert_eq!(app.tool_answering("shell", touch, &[deny()]).await.asked.len(), 1);
    assert!(app.call(ListGrants {}).await.is_empty() && !folder.join("made").exists());
}
