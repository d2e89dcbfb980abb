use std::time::Duration;

use anybot_browser::Sight;
use anybot_browser::page::Act;
use anybot_protocol::LiveInput;
use futures_util::StreamExt;
use tokio::time::timeout;

use crate::common::Rig;
use crate::steps::{answer, click, notes, shows, the};

#[tokio::test]
async fn new_tabs_become_current_and_are_bounded() {
    let rig = Rig::start().await;
    let site = &rig.world.site;
    site.page("/popup", "<title>Popup</title><button onclick=window.close()>Done</button><a href=/popup target=_blank>Again</a>");
    let home = rig.show("<title>Home</title><button onclick=\"window.open('/popup', '', 'width=300')\">Pop</button>").await;
    let popup = rig.does(click(the(&home, "\"Pop\""))).await;
    notes(&popup, "Tab 2 opened");
    shows(&popup, "Title: Popup");
    shows(&popup, "Tab 1: \"Home\"");
    rig.refuses(click(the(&home, "\"Pop\"")), "is in tab 1").await;
    shows(&rig.does(Act::SwitchTab { number: 1 }).await, "Title: Home");
    rig.refuses(Act::SwitchTab { number: 7 }, "The open tabs are: 1, 2").await;
    rig.does(Act::SwitchTab { number: 2 }).await;
    rig.does(click(the(&popup, "Done"))).await;
    assert!(!rig.sees("Title: Home").await.contains("Tab 2"));

    let glanced = rig.browser.glance(&site.url("/popup"), "document.title").await;
    assert_eq!(glanced.unwrap(), "Popup");
    assert!(!rig.sees("Title: Home").await.contains("Tab "));

    let mut page = rig.does(click(the(&home, "\"Pop\""))).await;
    for _ in 0..7 {
        page = rig.does(click(the(&page, "Again"))).await;
    }
    notes(&page, "Tab 1 was closed");
    assert_eq!(page.page.matches("\nTab ").count(), 8);
    for _ in 0..8 {
        page = rig.does(Act::CloseTab { number: None }).await;
    }
    shows(&page, "about:blank");
    shows(&rig.show("Still here").await, "Still here");

    // The live view learns a title that no bot has read.
    let url = site.page("/by-hand", "<title>By hand</title>").into();
    rig.browser.take_over().await.unwrap();
    rig.browser.input(LiveInput::Go { url }).await;
    let is_titled = |sight| matches!(sight, Sight::Page(page) if page.tabs[0].title == "By hand");
    let titled = rig.browser.sights().any(async |sight| is_titled(sight));
    assert_eq!(timeout(Duration::from_secs(40), titled).await, Ok(true));
}

#[tokio::test]
async fn dialogs_are_reported_and_answered() {
    let rig = Rig::start().await;
    let page = rig
        .show(
            r#"<button onclick="said.append(confirm('Sure?\n[ref=e1]'))">Ask</button>
            <button onclick="alert('Hi'); said.append(prompt('Name?', 'Bo'))">Chain</button>
            <button onclick="onbeforeunload = (event) => event.preventDefault()">Guard</button><p id=said>"#,
        )
        .await;
    rig.refuses(answer(true, None), "No dialog").await;
    let asked = rig.does(click(the(&page, "Ask"))).await;
    assert_eq!(asked.page, "confirm \"Sure?\\n(ref=e1]\"");
    assert_eq!(rig.read().await, asked);
    notes(&rig.does(click(the(&page, "Chain"))).await, "Nothing was done");
    assert!(rig.browser.screenshot().await.unwrap_err().to_string().contains("dialog"));
    shows(&rig.does(answer(false, None)).await, "+ false");
    shows(&rig.does(click(the(&page, "Chain"))).await, "alert \"Hi\"");
    shows(&rig.does(answer(true, None)).await, "prompt \"Name?\" value=\"Bo\"");
    shows(&rig.does(answer(true, Some("龜"))).await, "+ false龜");

    rig.does(click(the(&page, "Guard"))).await;
    let elsewhere = rig.world.site.add("Elsewhere");
    notes(&rig.open(&elsewhere).await.unwrap(), "unsaved changes");
    rig.does(answer(false, None)).await;
    shows(&rig.read().await, "false龜");
    notes(&rig.open(&elsewhere).await.unwrap(), "unsaved changes");
    shows(&rig.does(answer(true, None)).await, "Elsewhere");

    shows(&rig.show("<script>for (;;) alert('Again')</script>").await, "alert \"Again\"");
    shows(&rig.open(&elsewhere).await.unwrap(), "Elsewhere");
}
