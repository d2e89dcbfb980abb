//! Caps cover the bots that a turn wakes.

use crate::*;

fn costing(reply: Reply, input_tokens: u64) -> Reply {
    reply.usage(Usage { input_tokens, ..Usage::default() })
}

/// Three bots compare four vendors each, and a fourth checks them. Every request costs 100,000, so
/// that the estimates which stand for requests under way cannot tip a cap.
async fn compare_vendors(budget: u64) -> (App, anybot_testkit::Ended) {
    let (mut app, _) = start().await;
    for name in ["Cy", "Di", "Ed"] {
        app.add_bot(name).await;
    }
    app.change_bot(|bot| bot.daily_tokens = Some(budget)).await;
    let all_three_at_work = anybot_testkit::scripted::Latch::new();
    let latch = all_three_at_work.clone();
    app.model.respond(move |request| {
        let results = request.messages.iter().filter_map(|said| match said {
            Said::Result { text } => Some(text.as_str()),
            _ => None,
        });
        let results = Vec::from_iter(results);
        let task =
            |bot, first: u32| json!({"bot": bot, "message": format!("{first} {}", first + 3)});
        let reply = match (speaker(request), &results[..]) {
            ("Ada", []) => Reply::call("message_bot", task("Bo", 1))
                .and_call("message_bot", task("Cy", 5))
                .and_call("message_bot", task("Di", 9)),
            ("Ada", [_, _, _]) => message("Ed", &results.join("\n")),
            ("Ada", _) => Reply::text(results[3]),
            ("Ed", _) => Reply::text(format!(
                "{} checked",
                request.last_user().unwrap().matches("vendor-").count()
            )),
            (_, []) => {
                let range = request.last_user().unwrap().lines().last().unwrap();
                let command = json!({"command": format!("seq -f vendor-%g {range}")});
                Reply::empty().and_wait(&latch).and_call("shell", command)
            }
            (_, found) => Reply::text(found[0]),
        };
        reply.usage(Usage { input_tokens: 1000, output_tokens: 99_000, ..Usage::default() })
    });
    let turn = app.send("compare twelve vendors").await;
    app.model.wait_for_requests(4).await;
    all_three_at_work.open();
    let ended = app.ended(turn).await;
    (app, ended)
}

#[tokio::test]
async fn three_bots_compare_twelve_vendors_and_a_fourth_checks_them_within_the_budget() {
    let (app, ended) = compare_vendors(2_000_000).await;
    assert_eq!(ended.items.last().unwrap().text, "Ed answers:\n12 checked");
    assert_eq!(app.model.requests().len(), 10);
}

#[tokio::test]
async fn the_whole_team_stops_at_the_first_bots_cap() {
    let (app, ended) = compare_vendors(800_000).await;
    assert_eq!(ended.problem(), Some(&Problem::TokenCap { limit: 800_000 }));
    assert!(app.model.requests().iter().all(|request| speaker(request) != "Ed"));
}

#[tokio::test]
async fn a_woken_bot_stops_at_its_callers_cap_and_needs_a_price_under_one_in_dollars() {
    let (mut app, bo) = start().await;
    app.change_bot(|bot| bot.daily_tokens = Some(5000)).await;
    app.model.push(costing(message("Bo", "work"), 1000));
    app.model.push(costing(shell("true"), 4000));
    app.ask("go").await;
    let failed = |problem| Body::Notice { notice: Notice::Failed { problem } };
    assert_eq!(
        chat(&mut app, &bo).await.pop().unwrap().body,
        failed(Problem::CallerCap { name: "Ada".into() })
    );

    let price = Some(Price { input: 1.0, cached: 1.0, output: 1.0 });
    app.change_bot(|bot| {
        (bot.daily_tokens, bot.daily_dollars, bot.price) = (None, Some(1.0), price)
    })
    .await;
    app.tool("message_bot", json!({"bot": "Bo", "message": "work"})).await;
    assert_eq!(
        chat(&mut app, &bo).await.pop().unwrap().body,
        failed(Problem::PriceUnknown { model: "scripted".into() })
    );
}

#[tokio::test]
async fn work_that_no_person_started_stops_at_two_million_tokens_unless_the_bot_has_a_cap() {
    let (mut app, bo) = start().await;
    let ask_bo = || json!({"bot": "Bo", "message": "work"});
    app.model.push(Reply::call("message_bot", ask_bo()));
    app.model.push(Reply::text("long").usage(Usage {
        input_tokens: 10,
        output_tokens: 2_000_000,
        ..Usage::default()
    }));
    assert_eq!(app.ask("go").await.outcome, Outcome::Success);
    assert_says(&app.tool("message_bot", ask_bo()).await, "Bo did not finish");
    let problem = Problem::UnattendedCap { limit: 2_000_000 };
    assert_eq!(
        chat(&mut app, &bo).await.pop().unwrap().body,
        Body::Notice { notice: Notice::Failed { problem } }
    );

    let turn = tell(&mut app, &bo, "for me").await;
    assert_eq!(app.ended(turn).await.outcome, Outcome::Success);
    change(&mut app, &bo, |bot| bot.daily_tokens = Some(3_000_000)).await;
    assert_eq!(app.tool("message_bot", ask_bo()).await, "Bo answers:\ndone");
}
