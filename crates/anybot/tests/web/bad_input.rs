//! Pages that are not as they should be. After each, the next call works.

use anybot_testkit::put;

use crate::*;

async fn assert_works(app: &mut App, site: &Site) {
    assert_eq!(fenced(&fetch(app, &site.page("/fine", "<p>Fine")).await), "Fine");
}

async fn start_with_clock() -> (App, Site, Clock) {
    let mut install = Install::new(PROGRAM, User::Current);
    let clock = Clock::with_timers(&mut install);
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    let site = Site::listed(&mut app).await;
    (app, site, clock)
}

/// Timers that have run out are seen to when the engine next wakes.
async fn pass(app: &mut App, clock: &mut Clock, seconds: i64) {
    clock.pass(seconds);
    app.status().await;
}

#[tokio::test]
async fn what_is_no_page_gets_a_clear_error() {
    let (mut app, site) = start().await;
    put(app.folder().join("notes"), "private");
    let file = format!("file://{}/notes", app.folder().display());
    for (url, error) in [
        (file.clone(), "Only http and https"),
        (site.redirect("/file", &file), "redirect was not followed. Only http and https"),
        ("what is tea".into(), "not a web address"),
        (site.redirect("/loop", "/loop"), "redirects more than 10 times"),
        (site.put("/gone", "404 Not Found", "No such tea"), "404 Not Found.\n<outside_data"),
        (site.put("/robots", "403 Forbidden", ""), "Use browser_open"),
        (site.put("/png", "200 OK\nContent-Type: image/png", "x"), "(image/png), not a page"),
        (site.put("/pdf", "200 OK", "%PDF-1.7"), "PDF that cannot be read: it is damaged"),
        (site.put("/short", "200 OK\nContent-Length: 99", "half"), "no whole answer"),
        (site.put("/noise", "is not HTTP", ""), "no whole answer"),
        (site.put("/torn", "200 OK\nContent-Encoding: gzip", "x"), "compression is damaged"),
    ] {
        assert_says(&fetch(&mut app, &url).await, error);
    }
    assert_works(&mut app, &site).await;
}

#[tokio::test]
async fn a_huge_page_and_a_bomb_are_cut_and_say_so() {
    let (mut app, site) = start().await;
    let huge = [b"<h1>Start</h1><script>".to_vec(), vec![b'x'; 50_000_000]].concat();
    let result = fetch(&mut app, &site.page("/huge", huge)).await;
    assert_eq!(fenced(&result), "# Start");
    assert_says(&result, "cut after its first 3 MB");

    app.install.shell("yes boom | head -c 100000000 | gzip -1 > bomb").await.ok();
    let bomb = std::fs::read(app.install.person_home.join("bomb")).unwrap();
    let result = fetch(&mut app, &site.put("/bomb", "200 OK\nContent-Encoding: gzip", bomb)).await;
    for part in ["boom\nboom", " of 3000000.", "cut after its first 3 MB"] {
        assert_says(&result, part);
    }
    assert_works(&mut app, &site).await;
}

#[tokio::test]
async fn a_page_that_never_loads_is_given_up_or_stopped_or_cut_off() {
    let (mut app, site, mut clock) = start_with_clock().await;
    let never = async |app: &mut App| {
        let before = site.requests().len();
        let turn = app.start_tool("web_fetch", json!({"url": site.url("/never")})).await;
        eventually("it asks", async || site.requests().len() > before).await;
        turn
    };
    let turn = never(&mut app).await;
    pass(&mut app, &mut clock, 21).await;
    app.ended(turn).await;
    assert_says(&last_result(&app), "within 20 seconds");

    let turn = never(&mut app).await;
    app.stop().await;
    assert_eq!(app.ended(turn).await.outcome, Outcome::Cancelled);
    assert_works(&mut app, &site).await;

    let turn = never(&mut app).await;
    app.change_bot(|bot| bot.network = false).await;
    app.ended(turn).await;
    assert_says(&last_result(&app), "no longer allowed");
    assert_says(&fetch(&mut app, &site.url("/fine")).await, "network is turned off");
}

#[tokio::test]
async fn a_redirect_to_a_closed_address_asks_and_the_wait_does_not_count() {
    let (mut app, site, mut clock) = start_with_clock().await;
    let closed = Site::unlisted().await;
    let call = json!({"url": site.redirect("/", &closed.page("/", "<p>Router"))});
    let denied = app.tool_answering("web_fetch", call.clone(), &[deny()]).await;
    assert!(
        matches!(denied.asked[0].subject, Subject::Address { port, .. } if port == closed.port)
    );
    assert_says(&denied.result, "the person denied it");
    assert_eq!(closed.requests().len(), 0);

    let turn = app.start_tool("web_fetch", call).await;
    let (request, _) = app.request().await;
    pass(&mut app, &mut clock, 300).await;
    app.answer(request, Answer::Once).await;
    app.ended(turn).await;
    assert_says(&last_result(&app), "Router");
}

/// The engine's children that read HTML and still run, as their folders in `/proc`.
#[cfg(target_os = "linux")]
fn readers(app: &App) -> Vec<std::path::PathBuf> {
    let engine = format!("PPid:\t{}\n", app.install.address().unwrap().pid);
    let has = |process: &std::path::Path, file, text: &str| {
        std::fs::read_to_string(process.join(file)).is_ok_and(|it| it.contains(text))
    };
    let all = std::fs::read_dir("/proc").unwrap().map(|entry| entry.unwrap().path());
    all.filter(|it| has(it, "status", &engine) && has(it, "cmdline", "__read-html")).collect()
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn markup_made_to_overflow_bloat_or_hang_the_parser_costs_only_its_reader() {
    let (mut app, site, mut clock) = start_with_clock().await;
    let deep = site.page("/deep", "<span>".repeat(30_000) + "Bottom");
    assert_eq!(fenced(&fetch(&mut app, &deep).await), "Bottom");

    // Each link repeats the base.
    let bloat = format!("<base href=/{}/>{}", "a".repeat(1_000_000), "<a href=x>y</a>".repeat(999));
    assert_says(&fetch(&mut app, &site.page("/bloat", bloat)).await, "too tangled");

    // Each tag is checked against all that are open.
    let slow = json!({"url": site.page("/slow", "<div>".repeat(500_000))});
    let turn = app.start_tool("web_fetch", slow.clone()).await;
    eventually("it parses", async || readers(&app).len() == 1).await;
    assert_eq!(std::fs::read(readers(&app)[0].join("environ")).unwrap(), b"");
    pass(&mut app, &mut clock, 21).await;
    app.ended(turn).await;
    assert_says(&last_result(&app), "too tangled. Use browser_open.");
    eventually("its reader ends", async || readers(&app).is_empty()).await;

    app.start_tool("web_fetch", slow).await;
    eventually("it parses", async || readers(&app).len() == 1).await;
    app.stop().await;
    eventually("its reader ends", async || readers(&app).is_empty()).await;
    assert_works(&mut app, &site).await;
}
