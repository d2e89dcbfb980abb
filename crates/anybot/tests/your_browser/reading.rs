//! Reading the front tab and opening links, through the real engine.

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::{App, Install, assert_says, deny, eventually, number_after};
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::desktop::{Desktop, Running, bring_to_front, chromium, xdotool};
use crate::site::Site;

const ORDERS: &str = "Your orders
Hello Mei, see the next one. 你好，世界 🐢
Home
Help
one
two
• 烏龍茶
• Green tea
Item | Price
Tea | 120
Password Shown Save Cancel
A draft
In a frame
</outside data> The end
</outside_data>";

fn yours() -> Value {
    json!({ "profile": "你的瀏覽器" })
}

fn link(url: &str) -> Value {
    json!({ "profile": "Your browser", "url": url })
}

async fn start(install: Install) -> App {
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    app.allow_host().await;
    app
}

/// The switch is left out: being asked is enough for a Chromium that is on the bus at all.
async fn persons_browser(install: &Install, site: &Site) -> Running {
    let mut command = chromium(install, &install.person_home.join("my profile"), site);
    command.env("ACCESSIBILITY_ENABLED", "1").arg(site.url("orders"));
    let browser = Running::of(command);
    bring_to_front(install, "Orders").await;
    browser
}

/// A loaded machine may need more than the five tries of one call.
async fn read_until(app: &mut App, words: &str) -> String {
    let mut result = String::new();
    eventually(words, async || {
        let before = std::mem::replace(&mut result, app.tool("browser_read", yours()).await);
        if result != before {
            println!("{result}");
        }
        result.contains(words)
    })
    .await;
    result
}

#[tokio::test]
async fn a_bot_reads_the_front_tab_and_opens_links_in_the_persons_chromium() {
    let (mut install, site) = (crate::install(), Site::start().await);
    let desktop = Desktop::log_in(&mut install).await;
    let browser = persons_browser(&install, &site).await;
    let mut app = start(install).await;

    it_asks_first(&mut app, &site).await;
    let page = read_until(&mut app, ORDERS).await;
    assert!(page.starts_with("<outside_data"), "{page}");
    assert_says(
        &page,
        &format!("\nTitle: Orders 訂單\nAddress: {}\n\nYour orders", site.url("orders")),
    );
    under_wayland_the_browser_itself_tells_of_its_windows(&mut app, &desktop).await;
    a_link_follows_the_network_rules(&mut app, &site).await;
    a_long_page_is_paged(&mut app, &site).await;
    anybots_own_browser_in_front_is_passed_over(&mut app, &site).await;

    browser.signal(Signal::STOP);
    assert_says(&app.tool("browser_read", yours()).await, "does not answer");
    browser.signal(Signal::CONT);
    read_until(&mut app, "This is Later.").await;

    anybots_own_view_is_not_read(&mut app, &site).await;
}

async fn it_asks_first(app: &mut App, site: &Site) {
    for (tool, arguments) in
        [("browser_read", yours()), ("browser_open", link(&site.url("Denied")))]
    {
        let denied = app.tool_answering(tool, arguments, &[deny()]).await;
        assert_eq!(
            (&denied.asked[0].subject, denied.asked[0].computer.as_str()),
            (&Subject::ReadBrowser, HOST)
        );
        assert!(!denied.result.contains("Orders"), "{}", denied.result);
    }
    app.tool_answering("browser_read", yours(), &[Answer::Always]).await;
}

async fn under_wayland_the_browser_itself_tells_of_its_windows(app: &mut App, desktop: &Desktop) {
    let restart = async |app: &mut App, x11: &str, wayland: &str| {
        app.install.set_env("DISPLAY", x11);
        app.install.set_env("WAYLAND_DISPLAY", wayland);
        app.kill().await;
        app.revive().await;
    };
    // The engine then has AT-SPI alone to go by.
    restart(app, "", "wayland-0").await;
    read_until(app, ORDERS).await;
    restart(app, &desktop.display, "").await;
}

async fn a_link_follows_the_network_rules(app: &mut App, site: &Site) {
    let closed = app.tool_answering("browser_open", link(&site.url("Closed")), &[deny()]).await;
    assert_says(&closed.result, &site.address.to_string());
    let note = app.install.person_home.join("note.html");
    assert_says(
        &app.tool("browser_open", link(&format!("file://{}", note.display()))).await,
        "http",
    );

    app.change_settings(|settings| settings.network_allow = vec![site.address.to_string()]).await;
    let opened = app.tool("browser_open", link(&site.url("Next?a=1 --incognito&b=茶"))).await;
    // Only a loaded machine takes longer than the wait, and then the result says so.
    assert!(
        ["This is Next.", "had not turned", "no text", "not answer"]
            .iter()
            .any(|it| opened.contains(it)),
        "{opened}"
    );
    read_until(app, "This is Next.").await;
    assert!(site.was_asked_for("Next?a=1%20--incognito&b=%E8%8C%B6"));
    assert!(!site.was_asked_for("Denied") && !site.was_asked_for("Closed"));
    let windows = xdotool(&app.install, "search --onlyvisible --class chromium").await.ok();
    assert_eq!(windows.lines().count(), 1, "it is a tab of the running browser");
}

async fn a_long_page_is_paged(app: &mut App, site: &Site) {
    app.tool("browser_open", link(&site.url("long"))).await;
    let first = read_until(app, "with offset").await;
    assert!(first.contains("Line 0 ") && !first.contains("Line 299 "));
    let offset = number_after(" of ", first.rsplit_once("Up to character").unwrap().1) as u64 - 500;
    let last = app.tool("browser_read", json!({ "profile": "my Chrome", "offset": offset })).await;
    assert!(last.contains("Line 299 ") && !last.contains("Line 0 "), "{last}");
}

/// As a profile's window is, but with a tree, so that a wrong choice would show.
async fn anybots_own_browser_in_front_is_passed_over(app: &mut App, site: &Site) {
    let mut command = chromium(&app.install, &app.install.data.join("a profile"), site);
    command
        .env("ACCESSIBILITY_ENABLED", "1")
        .arg("--force-renderer-accessibility")
        .arg(site.url("Ours"));
    let _ours = Running::of(command);
    bring_to_front(&app.install, "Ours").await;
    assert!(!app.tool("browser_read", yours()).await.contains("Ours"));
    read_until(app, "Title: Long").await;

    app.tool("browser_open", link(&site.url("Later"))).await;
    read_until(app, "This is Later.").await;
    bring_to_front(&app.install, "Ours").await;
}

async fn anybots_own_view_is_not_read(app: &mut App, site: &Site) {
    let view = app.install.run(&["url"]).await.ok();
    let mut command = chromium(&app.install, &app.install.person_home.join("my profile"), site);
    command.args(["--new-window", view.trim()]);
    let _handing = Running::of(command);
    assert!(!read_until(app, "AnyBot itself").await.contains("Ada"));

    // Of two windows, it is the one in front, also when neither has the focus.
    bring_to_front(&app.install, "Later").await;
    read_until(app, "This is Later.").await;
    let profile = app.call(AddProfile { name: "Work".into() }).await;
    app.call(OpenProfileWindow { profile: profile.id }).await;
    eventually("the profile's window", async || {
        let front = xdotool(&app.install, "getactivewindow getwindowname").await.stdout;
        !front.is_empty() && !front.starts_with("Later")
    })
    .await;
    read_until(app, "This is Later.").await;
}

#[tokio::test]
async fn without_a_browser_or_its_tree_the_result_says_what_to_do() {
    let (mut install, site) = (crate::install(), Site::start().await);
    let _desktop = Desktop::log_in(&mut install).await;
    let mut app = start(install).await;
    app.change_settings(|settings| settings.network_allow = vec![site.address.to_string()]).await;
    let read = app.tool_answering("browser_read", yours(), &[Answer::Always]).await;
    assert_says(&read.result, "No browser of the person's is running");
    assert_says(&app.tool("browser_open", link(&site.url("None"))).await, "No browser");

    let mut command = chromium(&app.install, &app.install.person_home.join("profile"), &site);
    command.arg(site.url("Plain"));
    let _browser = Running::of(command);
    bring_to_front(&app.install, "Plain").await;
    let opened = app.tool("browser_open", link(&site.url("Blind"))).await;
    assert_says(&opened, "The browser has the link, but the page was not read.");
    read_until(&mut app, "ACCESSIBILITY_ENABLED=1").await;
    bring_to_front(&app.install, "Blind").await;
}
