use super::*;

async fn start_with_project() -> (App, PathBuf) {
    let mut app = start().await;
    app.allow_host().await;
    let project = app.install.person_home.join("project");
    fs::create_dir(&project).unwrap();
    (app, project)
}

fn in_project(command: &str) -> serde_json::Value {
    json!({"computer": "host", "cwd": "~/project", "command": command, "wait_seconds": 100})
}

#[tokio::test]
async fn a_script_over_2000_files_is_undone_and_a_later_edit_survives() {
    let (mut app, project) = start_with_project().await;
    fill(&project);
    let before = picture(&project);
    let called = app.tool_answering("shell", in_project(REARRANGE), &[Answer::Once]).await;
    assert!(!called.call.no_undo && !called.asked[0].cautions.contains(&Caution::NoUndo));
    check_undo_of_rearranging(&mut app, &project, &project, before).await;
}

#[tokio::test]
async fn what_the_person_does_while_a_card_waits_is_not_the_bots() {
    let (mut app, project) = start_with_project().await;
    put(project.join("notes"), "old");
    app.model.push(Reply::call("shell", in_project("touch first")));
    let turn = app.start_tool("shell", in_project("touch second")).await;
    let (first, _) = app.request().await;
    app.answer(first, Answer::Once).await;
    let (second, _) = app.request().await;
    put(project.join("notes"), "the person's");
    app.answer(second, Answer::Once).await;
    app.ended(turn).await;
    assert_eq!(listed(&mut app, &project).await, "+first +second");
    undo(&mut app, false).await;
    assert_eq!(read(project.join("notes")), "the person's");
}

#[tokio::test]
async fn past_the_limit_the_card_says_so_but_a_file_tool_is_still_undone() {
    let (mut app, project) = start_with_project().await;
    put_huge(project.join("huge"));
    let called = app.tool_answering("shell", in_project("touch made"), &[Answer::Once]).await;
    assert!(called.asked[0].cautions.contains(&Caution::NoUndo) && called.call.no_undo);
    assert!(project.join("made").exists());

    let write = json!({"computer": "host", "path": "~/project/a/b/new", "content": "text"});
    let called = app.tool_answering("write_file", write, &[Answer::Once]).await;
    assert!(!called.asked[0].cautions.contains(&Caution::NoUndo) && !called.call.no_undo);
    assert_eq!(listed(&mut app, &project).await, "+a +a/b +a/b/new");
    undo(&mut app, false).await;
    assert!(!project.join("a").exists());
}

#[tokio::test]
async fn an_action_does_not_run_if_the_record_that_its_card_implied_fails() {
    let (mut app, project) = start_with_project().await;
    let turn = app.start_tool("shell", in_project("touch made")).await;
    let (request, ask) = app.request().await;
    assert!(!ask.cautions.contains(&Caution::NoUndo));
    put_huge(project.join("huge"));
    app.answer(request, Answer::Once).await;
    app.ended(turn).await;
    assert_says(app.model.requests().last().unwrap().last_result().unwrap(), "did not run");
    assert!(!project.join("made").exists());
}

#[tokio::test]
async fn a_recorded_folder_swapped_for_a_link_leads_undo_nowhere_else() {
    let (mut app, project) = start_with_project().await;
    put(project.join("sub/gone"), "old");
    app.tool_answering("shell", in_project("rm sub/gone; echo new > sub/new"), &[Answer::Once])
        .await;
    app.install.shell("mv project elsewhere && ln -s elsewhere project").await.ok();
    let elsewhere = app.install.person_home.join("elsewhere");
    let untouched = picture(&elsewhere);
    assert_eq!(undo(&mut app, false).await.left_alone, 1);
    assert_looks_like(&elsewhere, &untouched);
}

#[tokio::test]
async fn what_a_background_command_does_later_in_the_turn_is_listed() {
    let (mut app, project) = start_with_project().await;
    let (signal, latch) = (project.join("go"), Latch::new());
    let waiter = "(until rm go 2>/dev/null; do sleep 0.02; done; touch late) &";
    app.model.push(Reply::call("shell", in_project(waiter)));
    app.model.push(Reply::empty().and_wait(&latch).and_text("done"));
    let turn = app.send("go").await;
    let (request, _) = app.request().await;
    app.answer(request, Answer::Once).await;
    app.model.wait_for_requests(2).await;
    put(signal, "");
    eventually("the command goes on", async || project.join("late").exists()).await;
    latch.open();
    app.ended(turn).await;
    assert_eq!(listed(&mut app, &project).await, "+late");
}

#[tokio::test]
async fn what_the_person_does_after_a_background_command_ends_is_not_the_bots() {
    let (mut app, project) = start_with_project().await;
    let (objects, latch) = (app.install.data.join("undo/objects"), Latch::new());
    let waiter = "(until rm go 2>/dev/null; do sleep 0.02; done; echo ended > late) &";
    app.model.push(Reply::call("shell", in_project(waiter)));
    app.model.push(Reply::empty().and_wait(&latch).and_text("done"));
    let turn = app.send("go").await;
    let (request, _) = app.request().await;
    app.answer(request, Answer::Once).await;
    app.model.wait_for_requests(2).await;
    put(project.join("go"), "");
    eventually("the folder is compared", async || {
        picture(&objects).values().any(|(_, bytes, _)| bytes == b"ended\n")
    })
    .await;
    put(project.join("mine"), "the person's");
    latch.open();
    app.ended(turn).await;
    assert_eq!(listed(&mut app, &project).await, "+late");
}

#[tokio::test]
async fn all_that_four_helpers_overwrite_at_once_is_undone() {
    const EACH: usize = 4;
    let (mut app, project) = start_with_project().await;
    let write = |name: String| json!({"computer": "host", "path": format!("~/project/{name}"), "content": "new"});
    app.tool_answering("write_file", write("granted".into()), &[Answer::Always]).await;
    let mut start = Reply::empty();
    for helper in ["a", "b", "c", "d"] {
        (0..EACH).for_each(|number| put(project.join(format!("{helper}{number}")), "old"));
        start = start.and_call("start_helper", json!({"task": helper}));
    }
    let before = picture(&project);
    app.model.push(start);
    app.model.respond(move |request| {
        match request.last_user().unwrap().split_once("The task:\n") {
            Some((_, helper)) if request.last_result().is_none() => (0..EACH)
                .fold(Reply::empty(), |reply, number| {
                    reply.and_call("write_file", write(format!("{helper}{number}")))
                }),
            _ => Reply::text("done"),
        }
    });
    app.ask("go").await;
    assert!(picture(&project).values().all(|(_, bytes, _)| bytes == b"new"));
    undo(&mut app, false).await;
    assert_looks_like(&project, &before);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_folder_that_the_disk_has_no_room_for_is_marked_and_not_copied() {
    let mut install = Install::new(env!("CARGO_BIN_EXE_anybot"), User::Current);
    fs::create_dir_all(install.data.join("undo")).unwrap();
    let mount = r#"mount -t tmpfs -o size=1m tmpfs "$ANYBOT_HOME/undo" && exec "$@""#;
    install.wrapper =
        ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, "sh"].map(Into::into).into();
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    app.allow_host().await;
    let file = app.install.person_home.join("project/file");
    // The first would fit, but not leave a twentieth free.
    for (bytes, marked) in [(1_020_000, true), (900_000, false)] {
        put(&file, vec![1; bytes]);
        let called = app.tool_answering("shell", in_project("rm file"), &[Answer::Once]).await;
        assert_eq!(called.asked[0].cautions.contains(&Caution::NoUndo), marked);
        assert_eq!(called.call.no_undo, marked);
    }
    undo(&mut app, false).await;
    assert_eq!(file.metadata().unwrap().len(), 900_000);
}
