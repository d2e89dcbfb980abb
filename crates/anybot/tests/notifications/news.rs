//! What notifies, and in which words. No window is open.

use super::*;

#[tokio::test]
async fn a_reply_notifies_once_with_a_sound_unless_switched_off() {
    let (mut app, mut desktop) = start().await;
    reply(&mut app, "The report\nis ready.").await;
    assert_eq!(received(&mut app, &mut desktop).await, ["Ada | The report is ready."]);
    assert_eq!(recorded(&app.install, "canberra-gtk-play").await.0, "--id message-new-instant");

    app.change_settings(|settings| settings.notifications = false).await;
    reply(&mut app, "Again.").await;
    ask_permission(&mut app).await;
    assert_eq!(received(&mut app, &mut desktop).await, [""; 0]);
}

#[tokio::test]
async fn a_failed_turn_gives_its_cause_and_a_stopped_one_nothing() {
    let (mut app, mut desktop) = start().await;
    app.model.push(Reply::text("Working").and_hang());
    let turn = app.send("go").await;
    app.item(|item| matches!(item.body, Body::AssistantText { .. })).await;
    app.stop().await;
    app.ended(turn).await;
    assert_eq!(received(&mut app, &mut desktop).await, [""; 0]);

    app.model.push(Reply::status(401, "no such key"));
    assert_eq!(app.ask("go").await.outcome, Outcome::Error);
    let [one] = &received(&mut app, &mut desktop).await[..] else { panic!("not one") };
    assert!(one.starts_with("Ada could not finish | ") && one.contains("no such key"), "{one}");
}

#[tokio::test]
async fn a_request_notifies_and_is_withdrawn_once_answered() {
    let (mut app, mut desktop) = start().await;
    let (_, request) = ask_permission(&mut app).await;
    catch_up(&mut app).await;
    assert_eq!(desktop.on_screen().await, 1);

    app.model.push(Reply::text("Very well").and_hang());
    app.answer(request, deny()).await;
    catch_up(&mut app).await;
    assert_eq!(desktop.on_screen().await, 0);
    let [one] = &desktop.dismiss_all().await[..] else { panic!("not one") };
    assert!(one.starts_with("Ada needs your approval | ") && one.contains("notes.txt"), "{one}");
}

#[tokio::test]
async fn quitting_withdraws_a_request() {
    let (mut app, desktop) = start().await;
    ask_permission(&mut app).await;
    catch_up(&mut app).await;
    assert_eq!(desktop.on_screen().await, 1);
    app.install.run(&["quit"]).await.ok();
    assert_eq!(desktop.on_screen().await, 0);
}

#[tokio::test]
async fn each_bot_keeps_only_its_newest() {
    let (mut app, desktop) = start().await;
    for text in ["One", "Two"] {
        reply(&mut app, text).await;
        catch_up(&mut app).await;
        assert_eq!(desktop.on_screen().await, 1);
    }
    app.bot = app.add_bot("Bo").await;
    reply(&mut app, "Three").await;
    catch_up(&mut app).await;
    assert_eq!(desktop.on_screen().await, 2);
}

#[tokio::test]
async fn chinese_arrives_whole_and_markup_stays_text() {
    let (mut app, mut desktop) = start().await;
    app.change_settings(|settings| settings.language = Some(Language::TraditionalChinese)).await;
    app.change_bot(|bot| bot.name = "小幫手".into()).await;
    reply(&mut app, "<a href='x'>報告</a> &amp;\0$(id)").await;
    assert_eq!(
        received(&mut app, &mut desktop).await,
        ["小幫手 | &lt;a href='x'&gt;報告&lt;/a&gt; &amp;amp; $(id)"]
    );
    ask_permission(&mut app).await;
    assert_says(&received(&mut app, &mut desktop).await.concat(), "小幫手 需要你允許 | ");
}
