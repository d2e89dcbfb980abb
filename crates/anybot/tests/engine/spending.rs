use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::eventually;
use anybot_testkit::scripted::{Latch, Reply};
use serde_json::json;

use crate::*;

const STEP: Usage =
    Usage { input_tokens: 1000, cached_tokens: 600, output_tokens: 100, dollars: None };
const PRICE: Price = Price { input: 500.0, cached: 0.0, output: 500.0 };

#[tokio::test]
async fn each_turn_records_its_tokens_and_an_unknown_price_stays_unknown() {
    let mut app = start().await;
    app.model.push(shell("true").usage(STEP));
    app.model.respond(|_| Reply::text("ok").usage(STEP));
    assert_eq!(
        app.ask("go").await.usage,
        Usage { input_tokens: 2000, cached_tokens: 1200, output_tokens: 200, dollars: None }
    );
    assert!(app.install.run(&["usage"]).await.ok().contains("unknown"));

    app.change_bot(|bot| bot.price = Some(PRICE)).await;
    assert_eq!(app.ask("go").await.usage, Usage { dollars: Some(0.25), ..STEP });
    let days = app.install.run(&["usage", "ada", "--json"]).await.json();
    assert_eq!(days.iter().map(|day| day["input_tokens"].as_u64().unwrap()).sum::<u64>(), 3000);
    assert_eq!((&days[0]["bot"], &days[0]["dollars"]), (&json!("Ada"), &json!(null)));
}

#[tokio::test]
async fn a_token_cap_ends_the_turn_with_its_work_and_holds_across_a_restart() {
    let mut app = start().await;
    app.change_bot(|bot| bot.daily_tokens = Some(1200)).await;
    app.model.respond(|_| shell("true").usage(STEP));
    let ended = app.ask("forever").await;
    assert_eq!(outline(&ended.items), ["person: forever", "shell", "shell", "shell", "[failed]"]);
    assert_eq!(ended.problem(), Some(&Problem::TokenCap { limit: 1200 }));

    app.kill().await;
    app.revive().await;
    assert_eq!(app.ask("more").await.problem(), Some(&Problem::TokenCap { limit: 1200 }));
    assert_eq!(app.model.requests().len(), 3);

    app.model.push(Reply::text("ok"));
    app.bot = app.add_bot("Bob").await;
    assert_eq!(app.ask("your own budget").await.outcome, Outcome::Success);
}

#[tokio::test]
async fn a_money_cap_needs_a_price_and_then_holds() {
    let mut app = start().await;
    app.model.respond(|_| shell("true").usage(STEP));
    app.change_bot(|bot| bot.daily_dollars = Some(0.5)).await;
    assert_eq!(
        app.ask("go").await.problem(),
        Some(&Problem::PriceUnknown { model: "scripted".into() })
    );
    app.change_bot(|bot| bot.price = Some(PRICE)).await;
    assert_eq!(app.resume(Offer::Resend).await.problem(), Some(&Problem::MoneyCap { limit: 0.5 }));
    assert_eq!(app.model.requests().len(), 2);
}

#[tokio::test]
async fn a_cost_that_the_provider_reports_counts_without_a_price() {
    let mut app = start_with(ProviderKind::Openrouter).await;
    app.model.respond(|_| shell("true").usage(Usage { dollars: Some(0.75), ..STEP }));
    app.change_bot(|bot| bot.daily_dollars = Some(1.0)).await;
    let ended = app.ask("go").await;
    assert_eq!(
        (ended.usage.dollars, ended.problem()),
        (Some(1.5), Some(&Problem::MoneyCap { limit: 1.0 }))
    );
}

#[tokio::test]
async fn a_cap_set_during_a_turn_stops_it() {
    let mut app = start().await;
    app.change_bot(|bot| bot.step_limit = Some(10_000)).await;
    app.model.respond(|_| shell("sleep 0.05"));
    let turn = app.send("forever").await;
    app.model.wait_for_requests(2).await;
    app.change_bot(|bot| bot.daily_tokens = Some(1)).await;
    assert_eq!(app.ended(turn).await.problem(), Some(&Problem::TokenCap { limit: 1 }));
}

#[tokio::test]
async fn a_summary_is_counted_and_capped() {
    let mut app = start().await;
    app.change_bot(|bot| (bot.context_tokens, bot.daily_tokens) = (Some(4096), Some(1_000_000)))
        .await;
    let costly = Usage { output_tokens: 1_000_000, ..STEP };
    app.model.respond(move |request| {
        if is_summary_request(request) {
            Reply::text("summary").usage(costly)
        } else {
            Reply::text("ok")
        }
    });
    let problem = loop {
        if let Some(problem) = app.ask(&"abc ".repeat(300)).await.problem() {
            break problem.clone();
        }
    };
    assert_eq!(problem, Problem::TokenCap { limit: 1_000_000 });
    let made = app.model.requests().len();
    assert!(is_summary_request(&last_request(&app)));
    app.ask(&"abc ".repeat(2000)).await;
    assert_eq!(app.model.requests().len(), made);
}

#[tokio::test]
async fn a_request_that_never_reports_its_usage_counts_by_estimate() {
    let mut app = start().await;
    app.model.push(Reply::text("龜".repeat(50)).usage(Usage::default()));
    let unreported = app.ask("zeros").await.usage;
    assert!(unreported.input_tokens > 500 && unreported.output_tokens == 50, "{unreported:?}");

    app.model.respond(|_| Reply::text("龜".repeat(70)).and_hang());
    let turn = app.send("stopped").await;
    app.item(is_text).await;
    app.stop().await;
    assert_eq!(app.ended(turn).await.usage.output_tokens, 70);

    app.send("killed").await;
    app.model.wait_for_requests(3).await;
    app.kill().await;
    app.revive().await;
    assert!(
        app.call(ListTurns { bot: app.bot.id, after: Some(turn) }).await[0].usage.input_tokens
            > 500
    );
}

#[tokio::test]
async fn calls_that_never_arrive_whole_and_a_killed_reply_count_as_output() {
    let mut app = start().await;
    app.model.push(Reply::call("write_file", json!({ "content": "x".repeat(40_000) })).and_cut());
    assert!(app.ask("cut").await.usage.output_tokens > 10_000);

    app.model.push(Reply::text("a").and_text("龜".repeat(5000)).and_hang());
    let turn = app.send("killed").await;
    let today = async |app: &mut App| {
        app.call(ListUsage { bot: None, days: 2 })
            .await
            .iter()
            .map(|day| day.usage.output_tokens)
            .sum::<u64>()
    };
    eventually("the running count", async || today(&mut app).await > 13_000).await;
    app.kill().await;
    app.revive().await;
    assert!(
        app.call(ListTurns { bot: app.bot.id, after: Some(TurnId(turn.0 - 1)) }).await[0]
            .usage
            .output_tokens
            > 3000
    );
}

#[tokio::test]
async fn a_stopped_request_on_openrouter_costs_its_listed_price() {
    let mut app = start_with(ProviderKind::Openrouter).await;
    app.change_bot(|bot| bot.daily_dollars = Some(0.1)).await;
    app.model.push(Reply::text("Well").and_hang());
    app.send("go").await;
    app.item(is_text).await;
    app.stop().await;
    assert_eq!(app.ask("more").await.problem(), Some(&Problem::MoneyCap { limit: 0.1 }));
}

#[tokio::test]
async fn a_price_belongs_to_its_model_and_can_be_entered_during_a_turn() {
    let mut app = start().await;
    let latch = Latch::new();
    app.model.push(shell("true").and_wait(&latch));
    let turn = app.send("go").await;
    app.model.wait_for_requests(1).await;
    app.change_bot(|bot| (bot.daily_dollars, bot.price) = (Some(5.0), Some(PRICE))).await;
    latch.open();
    assert_eq!(app.ended(turn).await.outcome, Outcome::Success);

    let set = async |flags: &str| {
        app.install.run(&Vec::from_iter(format!("bot set Ada --json {flags}").split(' '))).await
    };
    assert_eq!(set("--model same-price --price 500/500/0").await.json()[0]["price"], json!(PRICE));
    assert_eq!(set("--model dearer").await.json()[0]["price"], json!(null));
    assert!(set("--fallback-model spare").await.failed(1).contains("cannot cover this fallback"));
}

#[tokio::test]
async fn an_edit_from_an_older_copy_does_not_erase_a_cap() {
    let mut app = start().await;
    let older = app.bot.settings.clone();
    app.change_bot(|bot| bot.daily_tokens = Some(5000)).await;
    let settings = BotSettings { description: "edited".into(), ..older.clone() };
    let saved =
        app.call(UpdateBot { bot: app.bot.id, settings, from: Some(older.into()) }).await.settings;
    assert_eq!((saved.daily_tokens, saved.description.as_str()), (Some(5000), "edited"));
}
