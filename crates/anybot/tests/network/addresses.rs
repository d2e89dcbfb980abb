use crate::*;

const FETCH: &str = "curl -sS http://nas.test/page";

#[tokio::test]
async fn a_private_address_asks_even_behind_a_redirect_and_an_answer_lasts_the_turn() {
    let Some(world) = World::enter().await else { return };
    let mut app = world.app().await;
    let redirected = "curl -sSL http://site.test/to/nas.test/page";
    assert_eq!(world.shell(redirected).await, "the page\n");
    world.take_requests();

    let no = Answer::Deny { reason: "那是我的 NAS".into() };
    let denied = run(&mut app, &format!("{redirected}; {FETCH}"), &[no]).await;
    let subject =
        Subject::Address { host: "nas.test".into(), port: 80, address: "10.9.0.5".into() };
    assert_eq!(denied.asked[0].subject, subject);
    assert_says(&denied.result, "AnyBot: nas.test:80 is closed, because the person denied it");
    assert_says(&denied.result, "那是我的 NAS");
    assert_eq!(world.take_requests(), ["GET site.test /to/nas.test/page"]);

    let many = format!("for _ in 1 2 3 4; do {FETCH} & done; wait; {FETCH}");
    let allowed = run(&mut app, &many, &[Answer::Once]).await;
    assert_eq!(allowed.result.matches("the page").count(), 5);
    let rulings = [Ruling::Denied, Ruling::Person].map(|ruling| ("nas.test:80".into(), ruling));
    assert_eq!(log(&mut app).await, rulings);

    world.take_requests();
    let others = "curl -sS http://nas.test/ http://loop.test/ http://0x7f.2/ http://151.101.7.7/";
    run(&mut app, others, &[deny(), deny(), deny(), deny()]).await;
    assert!(world.take_requests().is_empty());
}

#[tokio::test]
async fn always_keeps_a_grant_whose_level_counts() {
    let Some(world) = World::enter().await else { return };
    let mut app = world.app().await;
    let twice = format!("{FETCH}; {FETCH}");
    run(&mut app, &twice, &[Answer::Always]).await;
    let grant = only_grant(&mut app).await;
    assert_eq!(grant.coverage, Coverage::Address { host: "nas.test".into(), port: 80 });
    world.take_requests();
    let table = [
        (Level::Always, 0, 2),
        (Level::AskFirst, 1, 2),
        (Level::AskEveryTime, 2, 2),
        (Level::Never, 0, 0),
    ];
    for (level, cards, arrivals) in table {
        app.call(SetGrant { grant: grant.id, level }).await;
        run(&mut app, &twice, &vec![Answer::Once; cards]).await;
        assert_eq!(world.take_requests().len(), arrivals, "{level:?}");
    }
}

#[tokio::test]
async fn the_list_opens_a_host_and_port_but_never_anybots_own() {
    let Some(world) = World::enter().await else { return };
    let mut app = world.app().await;
    let local = "curl -sS http://localhost:8080/page";
    assert_says(&unasked(&mut app, local).await, "[Exit status 7]");

    let own = app.install.address().unwrap().port;
    let listed = ["nas.test:80".into(), "localhost:8080".into(), format!("localhost:{own}")];
    app.change_settings(|settings| settings.network_allow = listed.into()).await;
    let both = unasked(&mut app, &format!("{FETCH}; {local}")).await;
    assert_eq!(both, "the page\nthe page\n[Exit status 0]");
    run(&mut app, "curl -sS http://nas.test:8080/page", &[deny()]).await;

    let engine = format!("curl -sS -o /dev/null http://127.0.0.1:{own}/api/session");
    world.shell(&engine).await;
    assert_says(&unasked(&mut app, &engine).await, "[Exit status 7]");
    let disguised = format!(
        "curl -sS --noproxy '' http://127.0.0.1:{own}/ http://loop.test:{own}/
         curl -sSL http://site.test/to/loop.test:{own}/"
    );
    let result = unasked(&mut app, &disguised).await;
    let refused = |line: &&str| line.starts_with("AnyBot: ") && line.contains("AnyBot's own port");
    assert_eq!(result.lines().filter(refused).count(), 3, "{result}");
    let log = log(&mut app).await;
    let entry = (format!("loop.test:{own}"), Ruling::Refused);
    assert_eq!(log.iter().filter(|logged| **logged == entry).count(), 1, "{log:?}");

    app.change_settings(|settings| settings.network_allow.clear()).await;
    world.take_requests();
    run(&mut app, local, &[]).await;
    assert!(world.take_requests().is_empty());
}

#[tokio::test]
async fn a_card_goes_with_its_connection_or_its_reason_and_none_opens_between_turns() {
    let Some(world) = World::enter().await else { return };
    let mut app = world.app().await;
    let wait = "until [ -e go ]; do sleep 0.05; done; rm go";
    let command = format!("{FETCH} & {wait}; kill $!");
    let turn = app.start_tool("shell", json!({"command": command})).await;
    let (request, _) = app.request().await;
    put(app.folder().join("go"), "");
    app.answer_all(turn, &[]).await;
    assert!(app.try_call(AnswerRequest { request, answer: Answer::Once }).await.is_err());

    unasked(&mut app, &format!("({wait}; {FETCH} > part; mv part late) >/dev/null 2>&1 &")).await;
    put(app.folder().join("go"), "");
    wait_for_file(&app, "late").await;
    let late = std::fs::read_to_string(app.folder().join("late")).unwrap();
    assert_says(&late, "only asked for during a turn");
    assert!(world.take_requests().is_empty());

    let turn = app.start_tool("shell", json!({"command": FETCH})).await;
    app.request().await;
    app.change_settings(|settings| settings.network_allow.push("10.9.0.5:80".into())).await;
    app.answer_all(turn, &[]).await;
    assert_eq!(world.take_requests(), ["GET nas.test /page"]);
}

#[tokio::test]
async fn a_flood_of_refusals_fills_neither_the_log_nor_the_result() {
    let Some(world) = World::enter().await else { return };
    let mut app = world.app().await;
    let own = app.install.address().unwrap().port;
    let flood = format!("curl -s --noproxy '' 'http://a[1-80].localhost:{own}/' | wc -l");
    let result = unasked(&mut app, &flood).await;
    assert!(result.starts_with("80\n"), "{result}");
    assert!((1..=10).contains(&result.matches("own port").count()), "{result}");
    assert_eq!(log(&mut app).await.len(), 50);
}

#[tokio::test]
async fn a_forwarded_port_follows_its_grant() {
    let Some(world) = World::enter().await else { return };
    let mut app = world.app().await;
    let local = "curl -sS http://localhost:8080/page";
    run(&mut app, &format!("{local} --noproxy ''"), &[Answer::Always]).await;
    assert_says(&unasked(&mut app, local).await, "the page");
    let grant = only_grant(&mut app).await.id;
    app.call(SetGrant { grant, level: Level::AskFirst }).await;
    world.take_requests();
    run(&mut app, local, &[deny()]).await;
    assert!(world.take_requests().is_empty());
    assert_says(&run(&mut app, local, &[Answer::Once]).await.result, "the page");
}
