use anybot_undo::{Control, Key, Record, Spot, Vault};

use super::*;

#[tokio::test]
async fn a_script_over_2000_files_is_undone_and_a_later_edit_survives() {
    let mut app = start().await;
    let folder = app.folder();
    shell(&mut app, "true").await;
    fill(&folder);
    let before = picture(&folder);
    shell(&mut app, REARRANGE).await;
    check_undo_of_rearranging(&mut app, &folder, Path::new(""), before).await;
}

#[tokio::test]
async fn undo_and_redo_alternate_and_the_model_hears_of_them() {
    let mut app = start().await;
    let (bot, file) = (app.bot.id, app.folder().join("note"));
    assert_eq!(app.try_call(FindChanges { bot, turn: None }).await, Err(Problem::NothingToUndo));
    app.tool("write_file", json!({"path": "note", "content": "text"})).await;
    let item = latest(&mut app).await.0.id;
    for _ in 0..2 {
        assert_eq!(app.try_call(Undo { bot, item, redo: true }).await, Err(Problem::NotUndone));
        undo(&mut app, false).await;
        assert!(!file.exists() && latest(&mut app).await.1.state == ChangesState::Undone);
        assert_eq!(
            app.try_call(Undo { bot, item, redo: false }).await,
            Err(Problem::AlreadyUndone)
        );
        undo(&mut app, true).await;
        assert_eq!(read(&file), "text");
    }
    let other = app.add_bot("Bo").await.id;
    let theirs = app.try_call(Undo { bot: other, item, redo: false }).await;
    assert_eq!(theirs, Err(Problem::NothingToUndo));

    app.ask("and now?").await;
    let request = app.model.requests().pop().unwrap();
    assert_says(&request.body, "The person undid the file changes");
    assert_says(&request.body, "The person made the undone file changes");
    assert_eq!(app.model.rejections(), [""; 0]);
}

#[tokio::test]
async fn a_stopped_turn_lists_its_changes_and_a_busy_bot_is_not_undone() {
    let mut app = start().await;
    let (bot, folder) = (app.bot.id, app.folder());
    shell(&mut app, "touch earlier").await;
    let item = latest(&mut app).await.0.id;
    app.start_tool("shell", json!({"command": "touch begun; sleep 600"})).await;
    eventually("the command begins", async || folder.join("begun").exists()).await;
    let refused = app.try_call(Undo { bot, item, redo: false }).await;
    assert!(matches!(refused, Err(Problem::Busy { .. })));
    app.stop().await;
    assert_eq!(listed(&mut app, &folder).await, "+begun");
}

#[tokio::test]
async fn an_attachment_added_during_a_turn_is_not_the_bots() {
    let mut app = start().await;
    let (folder, latch) = (app.folder(), Latch::new());
    put(app.install.person_home.join("given.txt"), "mine");
    app.model.push(Reply::call("shell", json!({"command": "touch made"})));
    app.model.push(Reply::empty().and_wait(&latch).and_text("done"));
    let turn = app.send("go").await;
    eventually("the command runs", async || folder.join("made").exists()).await;
    let sender = app.install.command(&["send", "Ada", "look", "--attach", "given.txt"]).spawn();
    app.item(|item| matches!(item.body, Body::User { steering: true, .. })).await;
    latch.open();
    app.ended(turn).await;
    sender.unwrap().wait().await.unwrap();
    assert_eq!(listed(&mut app, &folder).await, "+made");
    undo(&mut app, false).await;
    assert_eq!(read(folder.join("attachments/given.txt")), "mine");
}

#[tokio::test]
async fn recovery_returns_the_whole_folder_ends_commands_and_can_be_undone() {
    let mut app = start().await;
    let (bot, folder) = (app.bot.id, app.folder());
    shell(&mut app, "mkdir d; echo 1 > d/f").await;
    let then = picture(&folder);
    app.model.push(Reply::call("write_file", json!({"path": "d/f", "content": "2"})));
    let second = app.send("the\nsecond").await;
    app.ended(second).await;
    let writer = "rm -r d; while sleep 0.02; do touch alive; done";
    app.tool("shell", json!({"command": writer, "wait_seconds": 1, "wake": true})).await;
    eventually("the command runs", async || folder.join("alive").exists()).await;

    let points = app.call(ListRecoveryPoints { bot }).await;
    assert_eq!((points.len(), points[1].turn_id, &*points[1].opening), (3, second, "the second"));
    let unknown = app.try_call(RecoverComputer { bot, turn: TurnId(99) }).await;
    assert_eq!(unknown, Err(Problem::NothingToUndo));
    assert_eq!(app.call(RecoverComputer { bot, turn: second }).await.left_alone, 0);
    shell(&mut app, "sleep 0.2").await;
    assert_looks_like(&folder, &then);
    assert_eq!(app.outcomes().await.len(), 4, "the command's end wakes nobody");
    assert_eq!(latest(&mut app).await.0.turn_id, None);
    undo(&mut app, false).await;
    assert!(folder.join("alive").exists() && !folder.join("d").exists());
}

#[tokio::test]
async fn a_link_out_of_the_folder_is_neither_read_nor_written_through() {
    let mut app = start().await;
    let (folder, outside) = (app.folder(), app.install.person_home.join("private"));
    put(outside.join("f"), "new\n");
    put(outside.join("secret"), "hunter2");
    put(folder.join("d/f"), "old\n");
    let untouched = picture(&outside);
    shell(&mut app, "echo new > d/f").await;
    let (bot, item) = (app.bot.id, latest(&mut app).await.0.id);
    shell(&mut app, &format!("rm -r d; ln -s {} d", outside.display())).await;
    assert_eq!(read(folder.join("d/secret")), "hunter2");
    assert_eq!(listed(&mut app, &folder).await, "~d -d/f");

    assert_eq!(app.call(Undo { bot, item, redo: false }).await.left_alone_paths, ["d/f"]);
    undo(&mut app, false).await;
    assert_eq!(read(folder.join("d/f")), "new\n");
    assert_looks_like(&outside, &untouched);
    let stored = picture(&app.install.data.join("undo"));
    assert!(stored.values().all(|(_, bytes, _)| bytes != b"hunter2"));
}

#[tokio::test]
async fn a_turn_past_the_limit_is_undone_and_the_next_is_marked() {
    let mut app = start().await;
    let folder = app.folder();
    put(folder.join("precious"), "text");
    shell(&mut app, "rm precious; truncate -s 3G huge").await;
    assert_eq!(undo(&mut app, false).await.left_alone_paths, ["huge"]);
    assert_eq!(read(folder.join("precious")), "text");

    let called = app.tool_answering("shell", json!({"command": "touch made"}), &[]).await;
    assert!(called.call.no_undo && folder.join("made").exists());
    let bot = app.bot.id;
    let turn = app.call(ListRecoveryPoints { bot }).await[0].turn_id;
    assert_eq!(app.try_call(RecoverComputer { bot, turn }).await, Err(Problem::TooLargeToRecover));
}

/// Root is not bound by modes.
#[tokio::test]
async fn locked_folders_are_restored_and_unreadable_files_are_spared() {
    let install = Install::new(env!("CARGO_BIN_EXE_anybot"), User::Ordinary);
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    let folder = app.folder();
    shell(&mut app, "mkdir -p ro/in shut; echo 1 | tee ro/in/f > shut/f; chmod -R a-w ro").await;
    let before = picture(&folder);
    let script = "chmod -R u+w ro; mv ro/in ro/out; chmod -R a-w ro; chmod 0 shut
        echo 2 > dark; chmod 0 dark";
    shell(&mut app, script).await;
    assert_eq!(undo(&mut app, false).await.left_alone_paths, ["dark"]);
    fs::remove_file(folder.join("dark")).unwrap();
    assert_looks_like(&folder, &before);

    shell(&mut app, "echo 3 > dark; chmod 0 dark").await;
    shell(&mut app, "chmod 600 dark; mv dark light; mkdir sorted; mv shut/f sorted/").await;
    assert_eq!(undo(&mut app, false).await.left_alone_paths, ["dark", "light"]);
    assert!(folder.join("shut/f").exists() && !folder.join("sorted").exists());
    shell(&mut app, "chmod -R u+w ro").await;
}

#[tokio::test]
async fn records_are_private_and_go_with_their_bot() {
    let mut app = start().await;
    let vault = app.install.data.join("undo");
    shell(&mut app, "echo text > f").await;
    let objects = picture(&vault.join("objects"));
    assert!(!objects.is_empty() && objects.values().all(|(mode, ..)| mode & 0o77 == 0));
    assert_eq!(vault.metadata().unwrap().mode() & 0o77, 0);
    eventually("the first expiry ends", async || vault.join("expired").exists()).await;
    app.call(RemoveBot { bot: app.bot.id }).await;
    let is_empty = |name| fs::read_dir(vault.join(name)).unwrap().next().is_none();
    eventually("the records go", async || is_empty("records") && is_empty("objects")).await;
}

#[tokio::test]
async fn changes_whose_record_has_gone_are_marked_expired() {
    let mut app = start().await;
    shell(&mut app, "touch f").await;
    let (bot, (item, _)) = (app.bot.id, latest(&mut app).await);
    let record = format!("undo/records/{bot}.turn.{}", item.turn_id.unwrap());
    fs::remove_file(app.install.data.join(record)).unwrap();
    let refused = app.try_call(Undo { bot, item: item.id, redo: false }).await;
    assert_eq!(refused, Err(Problem::UndoExpired));
    assert_eq!(latest(&mut app).await.1.state, ChangesState::Expired);
}

#[tokio::test]
async fn a_first_record_shows_progress_and_stop_ends_it_before_the_command_runs() {
    let mut app = start().await;
    let folder = app.folder();
    shell(&mut app, "true").await;
    // One file is recorded by one thread, so this takes seconds on any machine.
    fs::File::create(folder.join("sparse")).unwrap().set_len(2_000 << 20).unwrap();
    app.start_tool("shell", json!({"command": "touch ran"})).await;
    let progress = |item: &Item| match &item.body {
        Body::ToolCall(call) => call.recording,
        _ => None,
    };
    let shown = app.item(|item| progress(item).is_some()).await;
    assert_eq!(progress(&shown).unwrap().of, 1);
    app.stop().await;
    assert!(app.history().await.iter().all(|item| progress(item).is_none()));
    assert_eq!(picture(&app.install.data.join("undo/incoming")), Picture::new());
    assert!(!folder.join("ran").exists());
}

#[tokio::test]
async fn an_old_record_expires_after_a_turn_and_its_card_says_so() {
    let mut app = start().await;
    let (bot, vault) = (app.bot.id, app.install.data.join("undo"));
    shell(&mut app, "echo 1 > f").await;
    let (old, _) = latest(&mut app).await;
    eventually("the first expiry ends", async || vault.join("expired").exists()).await;
    let turn = old.turn_id.unwrap().0;
    // Its record is replaced with one from 1970.
    let mut aged = Record::new(Key::Turn(turn), 0);
    let (folder, records) = (app.folder(), Vault::new(vault.clone(), Vec::new()));
    let shelf = records.shelf(bot, &folder);
    shelf.watch(&mut aged, &Spot::BOT_FOLDER, &Control::NONE).unwrap();
    shelf.close(aged.key).unwrap();
    fs::remove_file(vault.join("expired")).unwrap();

    shell(&mut app, "echo 2 > f").await;
    eventually("the card changes", async || {
        let card = app.call(FindChanges { bot, turn: old.turn_id }).await.body;
        matches!(card, Body::Changes(Changes { state: ChangesState::Expired, .. }))
    })
    .await;
    undo(&mut app, false).await;
    assert_eq!(read(folder.join("f")), "1\n");
}
