//! Clients that stop reading.

use anybot_client::Client;

use crate::*;

#[tokio::test]
async fn clients_that_stop_reading_hold_up_neither_a_bot_nor_quitting_and_can_catch_up() {
    let mut app = App::start_in(install(), ProviderKind::Compatible).await;
    app.model.keep_no_requests();
    app.change_bot(|bot| bot.context_tokens = Some(20_000_000)).await;
    let (bot, address) = (app.bot.id, app.install.address().unwrap());
    let mut stuck = Vec::new();
    for interest in [None, Some(bot)] {
        let mut client = Client::connect(&address).await.unwrap();
        client.call(Subscribe { bot: interest }).await.unwrap();
        stuck.push(client);
    }
    app.model.respond(|_| Reply::text("x".repeat(1_000_000)));
    // Each reply goes out twice, as text and as an item. The kernel holds 4 MiB and the engine 8.
    let megabytes = 8 + 2 * rounds();
    for _ in 0..megabytes {
        app.call(NewTopic { bot }).await;
        let turn = app.send("more").await;
        app.event(|event| {
            matches!(event, Event::Settled { settlement } if settlement.turn_id == turn)
                .then_some(())
        })
        .await;
    }
    let peak = processes::status(address.pid, "VmHWM") >> 10;

    let catch_up = async { while stuck[0].event().await.unwrap() != Event::Resync {} };
    let was_told = tokio::time::timeout(PATIENCE, catch_up).await.is_ok();
    assert!(was_told, "the engine kept every event");
    let page = stuck[0].call(History { bot, before: None, after: None, limit: 100 }).await.unwrap();
    assert!(
        page.more && page.items.len() < 20 && page.items.last().unwrap().text.len() == 1_000_000
    );
    app.install.run(&["quit"]).await.ok();
    app.wait_for_exit().await;
    report(format!("two stuck clients: {megabytes} MB of replies, peak memory {peak} MiB"));
}
