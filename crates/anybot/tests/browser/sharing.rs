use crate::*;

fn message(bot: &str) -> rig::Move {
    call("message_bot", json!({"bot": bot, "message": "Have a look"}))
}

#[tokio::test]
async fn bots_browse_at_once_each_with_its_own_cookie_and_a_fourth_waits_for_a_browser() {
    let site = Site::of_cookies().await;
    let mut rig = Rig::start(&[&site]).await;
    let (names, latches) = (["Ada", "Bo", "Cy"], [Latch::new(), Latch::new(), Latch::new()]);
    for name in ["Bo", "Cy", "Di"] {
        rig.add_bot(name).await;
    }
    for (name, latch) in names.iter().zip(&latches) {
        let moves =
            [format!("/set?{name}=1"), format!("/{name}")].map(|path| open(site.url(&path)));
        rig.begin(name, moves.into_iter().chain([read(), pause(latch)])).await;
    }
    for name in names {
        rig.until_last_move(name).await;
    }

    rig.begin("Di", [open(site.url("/Di"))]).await;
    rig.until_last_move("Di").await;
    assert!(!rig.has_browser("Di").await);
    latches[1].open();
    assert_says(&rig.last_turn("Di").await.results[0], "At /Di with ()");
    assert_eq!(processes::leaders(&rig.install).len(), 3);
    for (name, latch) in names.iter().zip(&latches) {
        assert_eq!(rig.has_browser(name).await, *name != "Bo");
        latch.open();
        assert_says(&rig.last_turn(name).await.results[2], &format!("At /{name} with ({name}=1)"));
    }
}

#[tokio::test]
async fn a_shared_profile_passes_on_its_logins_but_not_its_tabs_or_network_rights() {
    let (site, adas) = (Site::of_cookies().await, Site::of_cookies().await);
    let mut rig = Rig::start(&[&site]).await;
    let bo = rig.add_bot("Bo").await.id;
    let profile = rig.call(AddProfile { name: "Work".into() }).await.id;
    rig.call(UseProfile { bot: bo, profile }).await;
    let moves = [open_in("work", site.url("/set?login=1")), open(adas.url("/private"))];
    let asked = rig.run("Ada", moves, &[Answer::Always, Answer::Always]).await.asked;
    assert_eq!(asked[0].subject, Subject::Profile { name: Some("Work".into()) });

    let latch = Latch::new();
    rig.begin("Ada", [read(), pause(&latch)]).await;
    rig.until_last_move("Ada").await;
    let refused = rig.try_call(TakeOver { bot: bo, surface: Surface::Browser }).await;
    assert_eq!(refused, Err(Problem::ProfileInUse));
    let turn = rig.begin("Bo", [read(), open(site.url("/bo"))]).await;
    rig.until_last_move("Bo").await;
    assert!(rig.has_browser("Ada").await && site.visits("/bo").is_empty());
    latch.open();
    rig.answer_all(turn, &[]).await;
    let results = rig.last_turn("Bo").await.results;
    assert_says(&results[0], "No page is open");
    assert_says(&results[1], "At /bo with (login=1)");
    assert_lacks(&results[1], "/private");
    rig.run("Bo", [open(adas.url("/bo"))], &[deny()]).await;
    assert!(adas.visits("/bo").is_empty());

    // Bo holds the profile and waits for Ada, who must not wait for Bo.
    rig.plan("Ada", [open(site.url("/for-bo"))]);
    rig.run("Bo", [read(), message("Ada")], &[]).await;
    assert_says(&rig.last_turn("Ada").await.results[0], "At /for-bo with (login=1)");
    assert_eq!(processes::leaders(&rig.install), [0; 0]);
}

#[tokio::test]
async fn a_bot_cannot_borrow_anothers_logins_unasked() {
    let site = Site::of_cookies().await;
    let mut rig = Rig::start(&[&site]).await;
    rig.add_bot("Bo").await;
    rig.one("Ada", open(site.url("/set?login=1"))).await;
    rig.take_over_and_hand_back().await;

    rig.plan("Ada", [open(site.url("/inbox"))]);
    let asked = rig.run("Bo", [message("Ada")], &[deny()]).await.asked.remove(0);
    assert_eq!(asked.subject, Subject::Profile { name: None });
    assert_eq!(asked.cautions, [Caution::ForBot { name: "Bo".into() }]);
    assert!(site.visits("/inbox").is_empty());

    rig.plan("Ada", [open(site.url("/inbox")), read()]);
    rig.run("Bo", [message("Ada")], &[Answer::Once]).await;
    assert_eq!(site.visits("/inbox")[0].cookies, "login=1");
}
