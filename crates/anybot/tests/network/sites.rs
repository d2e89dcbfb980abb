use anybot_testkit::scripted::Reply;

use crate::*;

const FETCH: &str = "curl -sS http://site.test/page";

#[tokio::test]
async fn a_new_site_asks_after_a_host_read_and_not_before_nor_in_a_new_topic() {
    let Some(world) = World::enter().await else { return };
    let mut app = world.app().await;
    unasked(&mut app, &format!("{FETCH}; curl http://harmless.test/")).await;
    assert!(world.was_looked_up("harmless"));
    assert_eq!(world.take_requests().len(), 1);

    read_from_host(&mut app).await;
    let denied =
        run(&mut app, &format!("{FETCH}; curl http://diary.test/"), &[deny(), deny()]).await;
    assert_eq!(denied.asked[0].subject, Subject::Site { host: "site.test".into() });
    assert!(!world.was_looked_up("diary"));
    run(&mut app, "curl -sS http://other.test/page", &[Answer::Once]).await;

    app.kill().await;
    app.revive().await;
    let again = unasked(&mut app, &format!("{FETCH}; curl -sS http://other.test/page")).await;
    assert_says(&again, "the person denied it");
    assert_eq!(world.take_requests(), ["GET other.test /page"; 2]);

    app.call(NewTopic { bot: app.bot.id }).await;
    assert_says(&unasked(&mut app, FETCH).await, "the page");
    read_from_host(&mut app).await;
    run(&mut app, "curl -sS http://other.test/page", &[Answer::Always]).await;
    assert_eq!(only_grant(&mut app).await.coverage, Coverage::Site { host: "other.test".into() });
}

#[tokio::test]
async fn a_site_that_the_person_names_needs_no_card() {
    let Some(world) = World::enter().await else { return };
    let mut app = world.app().await;
    app.change_bot(|bot| bot.instructions = "Look things up at example.com.".into()).await;
    read_from_host(&mut app).await;
    assert_says(&unasked(&mut app, "curl -sS http://docs.example.com/page").await, "the page");

    run(&mut app, FETCH, &[deny()]).await;
    world.take_requests();
    app.model.push(Reply::call("shell", json!({"command": FETCH})));
    let turn = app.send("好，去 http://site.test 看看").await;
    app.answer_all(turn, &[]).await;
    assert_eq!(world.take_requests(), ["GET site.test /page"]);
}

#[tokio::test]
async fn on_host_only_the_sites_in_an_approved_command_are_open() {
    let Some(world) = World::enter().await else { return };
    let mut app = world.app().await;
    app.allow_host().await;
    let command = "curl -sSL http://site.test/to/other.test/page";
    let call = json!({"computer": "host", "command": command});
    let called = app.tool_answering("shell", call, &[Answer::Once, deny()]).await;
    assert_eq!(called.asked[1].subject, Subject::Site { host: "other.test".into() });
    assert_eq!(called.asked[1].computer, "host");
    assert_eq!(world.take_requests(), ["GET site.test /to/other.test/page"]);
}

#[tokio::test]
async fn a_sites_card_outlasts_the_command_and_stop_ends_it() {
    let Some(world) = World::enter().await else { return };
    let mut app = world.app().await;
    read_from_host(&mut app).await;
    app.start_tool("shell", json!({"command": FETCH})).await;
    let (request, _) = app.request().await;
    app.stop().await;
    assert!(app.try_call(AnswerRequest { request, answer: Answer::Once }).await.is_err());

    let command =
        format!("{FETCH} & until [ -e go ]; do sleep 0.05; done; kill $!; wait; touch gone");
    let turn = app.start_tool("shell", json!({"command": command})).await;
    let (request, _) = app.request().await;
    put(app.folder().join("go"), "");
    wait_for_file(&app, "gone").await;
    app.answer(request, Answer::Once).await;
    app.answer_all(turn, &[]).await;
    assert_says(&unasked(&mut app, FETCH).await, "the page");
}

#[tokio::test]
async fn a_connection_from_before_a_host_read_is_cut() {
    let Some(world) = World::enter().await else { return };
    let mut app = world.app().await;
    start_endless_download(&mut app).await;
    read_from_host(&mut app).await;
    wait_for_file(&app, "cut").await;
}
