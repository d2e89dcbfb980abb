//! What the engine keeps for the window: search, unread marks and drafts.

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::Reply;

use crate::*;

async fn found(app: &mut App, query: &str) -> Vec<String> {
    let hits = app.call(Search { query: query.into() }).await;
    hits.into_iter().map(|hit| format!("{}[{}]{}", hit.before, hit.matched, hit.after)).collect()
}

#[tokio::test]
async fn search_finds_words_in_every_chat_and_chinese_words_of_any_length() {
    let mut app = start().await;
    app.model.push(Reply::text("好，").and_text("明天去台北車站。"));
    app.ask("Plan the Café trip").await;
    let ada = app.bot.id;
    app.bot = app.add_bot("Bob").await;
    app.ask("北部的ＧＰＵ預算").await;

    assert_eq!(found(&mut app, "北").await, ["[北]部的ＧＰＵ預算", "好，明天去台[北]車站。"]);
    assert_eq!(found(&mut app, "台北").await, ["好，明天去[台北]車站。"]);
    assert_eq!(found(&mut app, "TRI cafe").await, ["…the Café [tri]p"]);
    assert_eq!(found(&mut app, "gpu預算").await.len(), 1);
    for nothing in ["北台", "trip 台北", "", " \" * ", "plan\" OR \"北", "text: NEAR(", "\u{345}"]
    {
        assert_eq!(found(&mut app, nothing).await, [""; 0], "{nothing}");
    }
    let hit = app.call(Search { query: "車站".into() }).await.remove(0);
    assert_eq!((hit.bot, hit.from_person), (ada, false));
    assert_eq!(app.install.run(&["search", "預算", "--json"]).await.json()[0]["bot"], "Bob");

    app.call(RemoveBot { bot: ada }).await;
    assert_eq!(found(&mut app, "北").await.len(), 1);
}

#[tokio::test]
async fn search_finds_a_stopped_reply_and_a_replaced_one_once() {
    let mut app = start().await;
    app.model.push(Reply::text("walrus").and_hang());
    app.send("go").await;
    app.item(is_text).await;
    app.stop().await;
    assert_eq!(found(&mut app, "walrus").await, ["[walrus]"]);
    app.resume(Offer::Regenerate).await;
    assert_eq!(found(&mut app, "walrus").await, ["[walrus]"]);
}

#[tokio::test]
async fn a_settled_turn_is_unread_until_somebody_has_seen_it() {
    let mut app = start().await;
    assert!(!app.status().await.unread);
    app.ask("hi").await;
    app.kill().await;
    app.revive().await;
    assert!(app.status().await.unread);
    app.call(MarkRead { bot: app.bot.id }).await;
    app.event(|event| {
        matches!(event, Event::Status { status, .. } if !status.unread).then_some(())
    })
    .await;
    app.install.run(&["send", "Ada", "seen in the terminal"]).await.ok();
    assert!(!app.status().await.unread);
}

#[tokio::test]
async fn each_bot_keeps_its_draft_through_a_crash() {
    let mut app = start().await;
    let (ada, bob) = (app.bot.id, app.add_bot("Bob").await.id);
    app.call(SaveDraft { bot: ada, text: "還沒寫完\n".into() }).await;
    app.kill().await;
    app.revive().await;
    assert_eq!(app.call(GetDraft { bot: ada }).await, "還沒寫完\n");
    assert_eq!(app.call(GetDraft { bot: bob }).await, "");
}
