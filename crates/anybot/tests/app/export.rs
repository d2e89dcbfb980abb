//! A chat as Markdown.

use std::fs;

use crate::memory::{new_topic, remember};
use crate::recall::with_past;
use crate::*;

#[tokio::test]
async fn it_holds_the_messages_and_steps_and_nothing_that_was_folded_away() {
    let mut app =
        with_past([("2026-02-28T16:05:00Z", "你好\r\nthere".into(), "**Hi**".into())]).await;
    put(app.folder().join("keys.txt"), "a result's secret");
    app.model.push(
        Reply::empty().and_thinking("A thought").and_call("read_file", json!({"path": "keys.txt"})),
    );
    app.model.push(Reply::call("shell", json!({"command": "TOKEN=secret true"})));
    app.model.push(Reply::text("<img src=a.png>\n```\nleft open"));
    app.ask("Read it").await;
    new_topic(&mut app).await;
    remember(&mut app, "Likes `code`").await;

    let markdown = app.install.run(&["export", "ada"]).await.ok();
    let start = "# Chat with Ada\n\n## You · 2026-03-01 00:05\n\n你好\nthere\n\n## Ada · 2026-03-01 00:05\n\n**Hi**\n\n";
    assert!(markdown.starts_with(start), "{markdown}");
    assert_says(&markdown, "✓ `read_file keys.txt`\n\n✓ `shell`");
    assert_says(&markdown, "````text\n<img src=a.png>\n```\nleft open\n````\n\n---\n\n*New topic*");
    assert_says(&markdown, "*Saved to memory* `` Likes `code` ``");
    assert!(["secret", "A thought", App::KEY].iter().all(|hidden| !markdown.contains(hidden)));

    app.change_settings(|settings| settings.language = Some(Language::TraditionalChinese)).await;
    assert_says(&app.install.run(&["export", "Ada"]).await.ok(), "# 與 Ada 的對話\n\n## 你 · ");
}

#[tokio::test]
async fn a_long_chat_is_saved_whole_and_replaces_no_file_unasked() {
    let exchange = |number| ("2026-03-01T00:00:00Z", format!("lap {number}"), "ok".into());
    let mut app = with_past((0..600).map(exchange)).await;
    app.change_bot(|bot| bot.name = "../A/B".into()).await;
    let bot = app.bot.id;
    assert!(app.call(ExportChat { bot, after: None }).await.next.is_some());

    let saved = [app.call(SaveChat { bot }).await, app.call(SaveChat { bot }).await];
    let folder = app.install.data.join("Downloads");
    assert_eq!(
        saved,
        ["_A_B.md", "_A_B (2).md"].map(|name| folder.join(name).display().to_string())
    );
    let markdown = fs::read_to_string(&saved[0]).unwrap();
    let laps = markdown.lines().filter_map(|line| line.strip_prefix("lap ")?.parse::<i32>().ok());
    assert!(laps.eq(0..600));
    assert_eq!(markdown.matches("# Chat with").count(), 1);
    let path = folder.join("../anybot.db").display().to_string();
    assert_eq!(
        app.try_call(ShowExport { path: path.clone() }).await,
        Err(Problem::ExportGone { path })
    );

    let file = app.install.root().join("chat.md");
    put(&file, "mine");
    let export = ["export", "../A/B", file.to_str().unwrap(), "--force"];
    assert_says(&app.install.run(&export[..3]).await.failed(1), "exists already");
    assert_eq!(fs::read_to_string(&file).unwrap(), "mine");
    app.install.run(&export).await.ok();
    assert_eq!(fs::read_to_string(&file).unwrap(), markdown);
}
