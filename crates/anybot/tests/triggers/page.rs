//! Pages whose text is watched.

use anybot_testkit::scripted::Reply;

use crate::site::Site;
use crate::*;

/// Returns once a look that began after this call has been dealt with.
async fn look(app: &mut App, clock: &mut Clock, site: &Site) {
    let before = site.requests().len();
    come_due_until(app, clock, async |_| site.requests().len() >= before + 2).await;
}

async fn until_failing(app: &mut App, clock: &mut Clock, routine: &Routine, why: &str) {
    come_due_until(app, clock, async |app| {
        let problem = reload(app, routine).await.problem;
        matches!(problem, Some(Problem::PageWatchFailed { detail }) if detail.contains(why))
    })
    .await;
}

fn shop(price: u32, visitors: u32) -> String {
    format!(
        "<nav>{visitors} visitors</nav><main><h1>水壺</h1><p id=price>NT${price}</p>
         <a href='/buy?session={visitors}'>Buy</a></main>"
    )
}

#[tokio::test]
async fn a_price_on_a_page_is_watched_until_friday_for_free() {
    let (mut app, mut clock) = start_on_monday().await;
    app.change_settings(|settings| settings.time_zone = Some("Asia/Taipei".into())).await;
    let site = Site::listed(&mut app).await;
    let url = site.page("/kettle", shop(1_200, 0));
    let watch = json!({
        "name": "price",
        "prompt": "Tell me the new price.",
        "schedule": {"frequency": "minutely", "interval": 15, "until": "2027-03-05"},
        "trigger": {"type": "watch", "url": url},
    });
    app.model.push(Reply::call("create_routine", watch));
    app.ask("Watch the kettle's price every 15 minutes until Friday.").await;
    let [watch] = app.call(ListRoutines {}).await.try_into().unwrap();
    let asked = app.model.requests().len();
    for visitors in 1..3 {
        look(&mut app, &mut clock, &site).await;
        site.page("/kettle", shop(1_200, visitors));
    }
    look(&mut app, &mut clock, &site).await;
    assert_eq!((runs(&mut app, &watch).await.len(), app.model.requests().len()), (0, asked));

    app.kill().await;
    site.page("/kettle", shop(990, 3));
    clock.set("2027-03-05T12:00:00+08:00");
    app.revive().await;
    look(&mut app, &mut clock, &site).await;
    assert_eq!(ended_runs(&mut app, &watch, 1).await[0].cause, RunCause::Watch);
    let (before, after) = ("水壺\n\nNT$1200\n\nBuy", "水壺\n\nNT$990\n\nBuy");
    assert_says(
        &opening(&app),
        &format!("{url} has changed.\n\nBefore:\n{before}\n\nAfter:\n{after}"),
    );

    clock.set("2027-03-06T00:30:00+08:00");
    app.notice_time().await;
    assert_eq!(reload(&mut app, &watch).await.next_ms, [0; 0]);
    assert_eq!(app.model.requests().len(), asked + 1);
}

#[tokio::test]
async fn a_site_that_is_down_wakes_no_bot_and_keeps_its_baseline() {
    let (mut app, mut clock) = start_on_monday().await;
    let site = Site::listed(&mut app).await;
    let url = site.page("/", shop(1_200, 0));
    let routine =
        add(&mut app, "price", json!({"type": "page", "url": url, "selector": "#price"})).await;
    let began_ms = clock.now().as_millisecond();
    look(&mut app, &mut clock, &site).await;

    site.put("/", "503 Service Unavailable", "Back soon");
    until_failing(&mut app, &mut clock, &routine, "503").await;
    let failed = ended_runs(&mut app, &routine, 1).await.remove(0);
    assert_eq!(failed.outcome, Some(RunOutcome::Error));
    assert!(failed.ended_ms.unwrap() - began_ms >= 3_600_000, "a short outage is no news");
    site.page("/", shop(1_200, 0).replace("水壺", "Sale"));
    look(&mut app, &mut clock, &site).await;
    until_problem(&mut app, &routine, None).await;
    assert_eq!(app.model.requests().len(), 0);

    site.page("/", shop(990, 0));
    look(&mut app, &mut clock, &site).await;
    ended_runs(&mut app, &routine, 2).await;
    assert_says(&opening(&app), "Before:\nNT$1200\n\nAfter:\nNT$990\n");
}

#[tokio::test]
async fn a_selector_that_has_never_matched_is_reported_and_still_watched() {
    let (mut app, mut clock) = start_on_monday().await;
    let site = Site::listed(&mut app).await;
    let url = site.page("/", "<p>Sold out");
    let routine =
        add(&mut app, "stock", json!({"type": "page", "url": url, "selector": "#price"})).await;
    until_failing(&mut app, &mut clock, &routine, "matches nothing").await;
    site.page("/", shop(990, 0));
    look(&mut app, &mut clock, &site).await;
    assert_eq!(ended_runs(&mut app, &routine, 2).await[1].outcome, Some(RunOutcome::Success));
    until_problem(&mut app, &routine, None).await;
}

#[tokio::test]
async fn a_look_asks_nobody_and_reaches_no_further_than_its_author() {
    let (mut app, mut clock) = start_on_monday().await;
    let (site, closed) = (Site::listed(&mut app).await, Site::unlisted().await);
    // A turn is running, in which a fetch would ask.
    app.model.push(Reply::empty().and_hang());
    app.send("think").await;
    let url = site.redirect("/", &closed.page("/", "<p>Router"));
    let routine = add(&mut app, "router", json!({"type": "page", "url": url})).await;
    until_failing(&mut app, &mut clock, &routine, "private address").await;
    assert!(!app.history().await.iter().any(|item| matches!(item.body, Body::Request(_))));
    app.stop().await;

    app.add_bot("Bo").await;
    app.change_bot(|bot| bot.network = false).await;
    let watch = json!({
        "name": "borrowed",
        "prompt": "Say.",
        "bot": "Bo",
        "schedule": {"frequency": "minutely", "interval": 15},
        "trigger": {"type": "watch", "url": site.page("/borrowed", "<p>News")},
    });
    assert_says(&app.tool("create_routine", watch).await, "Created");
    let borrowed = app.call(FindRoutine { name: "borrowed".into() }).await;
    until_failing(&mut app, &mut clock, &borrowed, "network is turned off").await;
    assert!(closed.requests().is_empty() && !site.requests().concat().contains("/borrowed"));
}
