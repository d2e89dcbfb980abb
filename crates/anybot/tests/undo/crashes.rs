use anybot_client::Client;

use super::*;

#[tokio::test]
async fn an_undo_cut_by_kill_9_is_finished_by_the_next_start() {
    let mut app = start().await;
    let folder = app.folder();
    shell(&mut app, "true").await;
    fill(&folder);
    let before = picture(&folder);
    shell(&mut app, REARRANGE).await;
    let request = Undo { bot: app.bot.id, item: latest(&mut app).await.0.id, redo: false };
    let mut client = Client::connect(&app.install.address().unwrap()).await.unwrap();
    let undoing = tokio::spawn(async move { client.call(request).await });
    // The first folder to come back, with some 2,700 names still to go.
    while !folder.join("d0").exists() {
        assert!(!undoing.is_finished(), "{:?}", undoing.await);
        tokio::time::sleep(std::time::Duration::from_millis(1)).await;
    }
    app.kill().await;
    assert!(undoing.await.unwrap().is_err());
    assert!(picture(&folder) != before);

    app.revive().await;
    eventually("it is undone", async || latest(&mut app).await.1.state == ChangesState::Undone)
        .await;
    assert_looks_like(&folder, &before);
    let is_undone = |item: &&Item| matches!(&item.body, Body::Notice { notice: Notice::Undone { restored } } if restored.left_alone == 0);
    assert_eq!(app.history().await.iter().filter(is_undone).count(), 1);
}

#[tokio::test]
async fn a_turn_cut_by_kill_9_gets_its_list_after_the_next_start() {
    let mut app = start().await;
    let (bot, folder) = (app.bot.id, app.folder());
    shell(&mut app, "true").await;
    put(folder.join("precious"), "text");
    let turn = app.start_tool("shell", json!({"command": "mv precious moved; sleep 600"})).await;
    eventually("the file moves", async || folder.join("moved").exists()).await;
    app.kill().await;
    app.revive().await;
    let find = || FindChanges { bot, turn: Some(turn) };
    eventually("the list comes", async || app.try_call(find()).await.is_ok()).await;
    assert_eq!(listed(&mut app, &folder).await, "+moved -precious");
    undo(&mut app, false).await;
    assert_eq!(read(folder.join("precious")), "text");
}
