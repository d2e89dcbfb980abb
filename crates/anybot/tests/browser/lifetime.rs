use anybot_testkit::Clock;
use rustix::process::{Pid, Signal, kill_process};

use crate::*;

fn engine_id(rig: &Rig) -> i32 {
    rig.install.address().unwrap().pid.cast_signed()
}

fn click_ref(reference: &str) -> rig::Move {
    call("browser_act", json!({"action": "click", "ref": reference}))
}

#[tokio::test]
async fn as_an_ordinary_user_a_login_outlasts_every_end_of_the_engine_and_no_process_does() {
    let site = Site::of_cookies().await;
    let mut rig = Rig::start_in(install(User::Ordinary), &[&site]).await;
    assert!(processes::all(&rig.install).is_empty() && !rig.has_browser("Ada").await);
    assert_says(&rig.one("Ada", open(site.url("/set?login=1"))).await, "[ref=e1]");
    assert!(rig.has_browser("Ada").await);
    assert!(processes::listens(engine_id(&rig)));
    for (process, line) in processes::all(&rig.install) {
        assert!(!processes::listens(process), "{line}");
        assert_lacks(&line, "--no-sandbox");
    }

    rig.install.run(&["quit"]).await.ok();
    assert_eq!(processes::leaders(&rig.install), [0; 0]);
    processes::until_none(&rig.install).await;
    rig.revive().await;
    let done = rig.run("Ada", [open(site.url("/set?more=2")), click_ref("e1")], &[]).await;
    assert_says(&done.results[0], "(login=1)");
    assert_says(&done.results[1], "e1 is stale");

    // Neither gets to tidy up after the other.
    kill_process(Pid::from_raw(engine_id(&rig)).unwrap(), Signal::STOP).unwrap();
    processes::signal(&rig.install, Signal::KILL);
    rig.kill().await;
    processes::until_none(&rig.install).await;
    rig.revive().await;
    let profile = rig.current_profile("Ada").await.id;
    assert!(rig.install.data.join(format!("browser/{profile}/SingletonLock")).is_symlink());
    let shown = rig.one("Ada", open(site.url("/"))).await;
    assert_says(&shown, "login=1");
    assert_says(&shown, "more=2");

    rig.kill().await;
    processes::until_none(&rig.install).await;
}

#[tokio::test]
async fn stop_a_crash_the_network_switch_and_ten_idle_minutes_each_leave_it_usable() {
    let (site, mut install) = (Site::of_cookies().await, install(User::Current));
    let mut clock = Clock::with_timers(&mut install);
    let mut rig = Rig::start_in(install, &[&site]).await;
    rig.begin("Ada", [open(site.url("/set?login=1")), open(site.url("/held"))]).await;
    eventually("the visit", async || !site.visits("/held").is_empty()).await;
    let first = processes::leaders(&rig.install);
    rig.stop().await;
    assert_says(&rig.one("Ada", open(site.url("/next"))).await, "At /next");
    assert_eq!(processes::leaders(&rig.install), first);

    // Stop withdraws the request, but the person keeps the browser until they hand it back.
    let (bot, hand_over) = (rig.bot.id, || call("request_takeover", json!({"reason": "Log in"})));
    rig.begin("Ada", [hand_over()]).await;
    rig.request().await;
    rig.call(TakeOver { bot, surface: Surface::Browser }).await;
    rig.stop().await;
    rig.last_turn("Ada").await;
    assert_eq!(rig.status().await.taken_over, Some(Surface::Browser));
    rig.call(HandBack { bot }).await;

    rig.begin("Ada", [hand_over(), open(site.url("/")), click_ref("e1")]).await;
    let (request, _) = rig.request().await;
    rig.call(TakeOver { bot, surface: Surface::Browser }).await;
    processes::signal(&rig.install, Signal::KILL);
    eventually("the take-over's end", async || rig.status().await.taken_over.is_none()).await;
    rig.answer(request, Answer::Once).await;
    let again = rig.last_turn("Ada").await.results;
    assert_says(&again[0], "Call browser_open");
    assert_says(&again[1], "(login=1)");
    assert_says(&again[2], "e1 is stale");

    rig.change_bot(|bot| bot.network = false).await;
    processes::until_none(&rig.install).await;
    assert_says(&rig.one("Ada", open(site.url("/offline"))).await, "network is turned off");
    assert!(site.visits("/offline").is_empty());

    rig.change_bot(|bot| bot.network = true).await;
    rig.one("Ada", open(site.url("/kept"))).await;
    for _ in 0..2 {
        clock.pass(400);
        assert_says(&rig.one("Ada", read()).await, "At /kept");
    }
    clock.pass(601);
    eventually("the idle end", async || !rig.has_browser("Ada").await).await;
    processes::until_none(&rig.install).await;
}

#[tokio::test]
async fn with_no_browser_the_result_says_what_to_install() {
    let (site, mut install) = (Site::of_cookies().await, install(User::Current));
    install.set_env("ANYBOT_BROWSER", install.root().join("missing"));
    let mut rig = Rig::start_in(install, &[&site]).await;
    let take_over = call("request_takeover", json!({"reason": "Log in"}));
    for result in rig.run("Ada", [open(site.url("/")), read(), take_over], &[]).await.results {
        assert_says(&result, "Install Google Chrome, Brave, Microsoft Edge or Chromium");
    }
    let bot = rig.bot.id;
    let refused = rig.try_call(TakeOver { bot, surface: Surface::Browser }).await;
    assert_eq!(refused, Err(Problem::NoBrowser));
    assert!(!rig.install.data.join("browser").exists());
}
