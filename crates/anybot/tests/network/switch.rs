use crate::*;

#[tokio::test]
async fn turning_the_network_off_cuts_and_refuses_all_but_the_model() {
    let Some(world) = World::enter().await else { return };
    let mut app = world.app().await;
    let listed = vec!["nas.test:80".into(), "localhost:8080".into()];
    app.change_settings(|settings| settings.network_allow = listed).await;
    let fetch = "curl -sS http://site.test/page http://nas.test/page http://localhost:8080/page
                 curl -sSk https://site.test/page";
    start_endless_download(&mut app).await;
    app.change_bot(|bot| bot.instructions = "An unrelated change.".into()).await;
    assert_eq!(unasked(&mut app, fetch).await.matches("the page").count(), 4);
    assert!(!app.folder().join("cut").exists());
    world.take_requests();

    app.change_bot(|bot| bot.network = false).await;
    wait_for_file(&app, "cut").await;
    assert_says(&unasked(&mut app, fetch).await, "The network is turned off for this bot");
    assert!(world.take_requests().is_empty());
}
