use crate::*;

#[tokio::test]
async fn a_profile_is_added_chosen_and_removed_with_its_grant() {
    let app = App::start(PROGRAM).await;
    assert_has(&run(&app, "profile add 網銀").await.ok(), &["“網銀”"]);
    assert_has(&run(&app, "profile add a/b").await.failed(1), &["1 to 30 characters"]);
    run(&app, "profile use 網銀 --bot ada").await.ok();
    let listed = run(&app, "profile list --json").await.json();
    let named = listed.iter().find(|profile| profile["name"] == "網銀").unwrap();
    assert_eq!(named["used_by"], json!([app.bot.id]));
    assert_has(&run(&app, "profile list").await.ok(), &["Default", "網銀"]);
    assert_has(&run(&app, "grant list").await.ok(), &["the browser profile “網銀”"]);

    assert_has(&run(&app, "profile open default").await.failed(1), &["--bot"]);
    assert_has(&run(&app, "profile open 預設 --bot Ada").await.failed(1), &["no display"]);
    run(&app, "profile remove 網銀").await.ok();
    assert_eq!(run(&app, "grant list --json").await.ok(), "");
    assert_has(&run(&app, "profile remove 網銀").await.failed(1), &["no browser profile"]);

    // Lower case alone would keep these apart.
    run(&app, "profile add Straße").await.ok();
    run(&app, "profile remove STRASSE").await.ok();
}
