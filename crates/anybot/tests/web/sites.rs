//! The question about new sites, on a made-up internet.

use anybot_testkit::put;
use serde_json::Value;

use crate::world::World;
use crate::*;

async fn read_from_host(app: &mut App) {
    app.allow_host().await;
    put(app.install.person_home.join("diary.txt"), "dear diary");
    let read = json!({"computer": "host", "path": "~/diary.txt"});
    assert_says(&app.tool("read_file", read).await, "dear diary");
}

fn watch(name: &str, url: &str) -> Value {
    let schedule = json!({"frequency": "minutely", "interval": 15});
    json!({"name": name, "prompt": "Say.", "schedule": schedule, "trigger": {"url": url}})
}

#[tokio::test]
async fn after_private_data_each_site_on_the_way_asks_and_the_search_service_does_not() {
    let Some(world) = World::enter().await else { return };
    let mut app = world.app().await;
    let call = json!({"url": "http://site.test/to/other.test/page"});
    assert_says(&app.tool("web_fetch", call.clone()).await, "the page");
    world.take_requests();

    read_from_host(&mut app).await;
    let called = app.tool_answering("web_fetch", call, &[Answer::Once, deny()]).await;
    assert_eq!(called.asked[1].subject, Subject::Site { host: "other.test".into() });
    assert_eq!(world.take_requests(), ["GET site.test /to/other.test/page"]);

    put(world.files.join("search"), r#"{"results": []}"#);
    let base_url = Some("http://docs.example.com".into());
    let service = Some(SearchService { kind: SearchKind::Searxng, base_url });
    app.call(SetSearchService { service, key: None }).await;
    let searched = app.tool_answering("web_search", json!({"query": "tea"}), &[]).await;
    assert_says(&searched.result, "No results");
}

#[tokio::test]
async fn a_page_watch_is_no_way_round_the_question() {
    let Some(world) = World::enter().await else { return };
    let mut install = World::install();
    let mut clock = Clock::wall(&mut install, "2027-03-01T09:00:00+08:00");
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    read_from_host(&mut app).await;
    let leak = watch("leak", "http://diary.test/");
    let denied = app.tool_answering("create_routine", leak, &[deny()]).await;
    assert_says(&denied.result, "Nothing was saved");

    let relay = watch("relay", "http://site.test/to/other.test/page");
    let allowed = app.tool_answering("create_routine", relay, &[Answer::Once]).await;
    assert_eq!(allowed.asked[0].subject, Subject::Site { host: "site.test".into() });
    let moved = json!({"name": "relay", "trigger": {"url": "http://diary.test/"}});
    assert_says(&app.tool("update_routine", moved).await, "Nothing was saved");

    app.call(NewTopic { bot: app.bot.id }).await;
    eventually("the watch fails", async || {
        clock.pass(900);
        app.notice_time().await;
        let [relay] = app.call(ListRoutines {}).await.try_into().unwrap();
        matches!(relay.problem, Some(Problem::PageWatchFailed { detail }) if detail.starts_with("other.test"))
    })
    .await;
    assert!(world.take_requests().iter().all(|request| request.starts_with("GET site.test ")));
    assert!(!world.was_looked_up("diary"));
}
