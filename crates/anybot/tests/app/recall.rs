//! `search_history`

use anybot_store::{Bounds, NewItem, Store, Tables};
use jiff::Timestamp;

use crate::memory::{for_another_bot, new_topic, read_from_host, remember, run};
use crate::*;

/// A chat in Taipei that lies behind a summary. Each exchange is a time, a message and its reply.
pub async fn with_past(exchanges: impl IntoIterator<Item = (&str, String, String)>) -> App {
    let mut app = App::start(PROGRAM).await;
    app.change_settings(|settings| settings.time_zone = Some("Asia/Taipei".into())).await;
    app.kill().await;
    let bot = app.bot.id;
    let fill = |tables: &Tables<'_>| {
        for ((time, message, reply), step) in exchanges.into_iter().zip(1..) {
            let at_ms = time.parse::<Timestamp>().unwrap().as_millisecond();
            let turn = tables.add_turn(bot, Origin::Person, at_ms)?;
            for (body, text) in [
                (Body::User { steering: false, delivered: true, attachments: Vec::new() }, message),
                (Body::AssistantText { state: TextState::Complete, model: "old".into() }, reply),
            ] {
                let (turn_id, step) = (Some(turn), Some(step));
                tables.add_item(bot, NewItem { turn_id, at_ms, step, label: None, body, text })?;
            }
            tables.settle_turn(turn, Outcome::Success, at_ms)?;
        }
        let (first_step, summary) = (tables.next_step(bot)?, Some("Earlier.".into()));
        tables.save_bounds(bot, &Bounds { first_step, summary, ..Bounds::default() })
    };
    Store::open(&app.install.data.join("anybot.db")).unwrap().write(fill).unwrap();
    app.revive().await;
    app
}

async fn search(app: &mut App, arguments: Value) -> String {
    app.tool("search_history", arguments).await
}

#[tokio::test]
async fn it_finds_what_was_decided_in_march_in_either_language() {
    let padding = "Here is more to weigh. ".repeat(2_000);
    let past = [
        ("2026-02-28T15:59:00Z", "Which venue?", "We decided on nothing yet.".to_owned()),
        (
            "2026-02-28T16:00:00Z",
            "Venue: barn or hall?",
            format!("{padding}We decided on the barn. {padding}"),
        ),
        ("2026-03-20T02:00:00Z", "預算怎麼辦？", "我們決定把預算訂在三十萬，茶點另計。".to_owned()),
        ("2026-03-31T16:00:00Z", "And the band?", "We decided on a quartet.".to_owned()),
    ];
    let mut app = with_past(past.map(|(time, message, reply)| (time, message.into(), reply))).await;

    let found =
        search(&mut app, json!({"query": "DECIDE", "from": "2026-03", "to": "2026-03"})).await;
    assert_says(&found, "[Sun 2026-03-01 00:00] Person: \"Venue: barn or hall?\"\n");
    assert_says(&found, "We decided on the barn.");
    assert!(!found.contains("quartet") && !found.contains("nothing yet") && found.len() < 10_000);

    for query in ["茶", "預算", "決定 預算", "三月的預算決定", "ｔｅａ \"茶點\" OR *"]
    {
        assert_says(&search(&mut app, json!({"query": query})).await, "訂在三十萬");
    }
    assert_says(&search(&mut app, json!({"query": "請了quartet嗎"})).await, "on a quartet");
    let unneeded = json!({"query": "茶", "from": "", "to": " ", "before": 0});
    assert_says(&search(&mut app, unneeded).await, "訂在三十萬");
    let loose = search(&mut app, json!({"query": "what about the quartet"})).await;
    assert!(loose.starts_with("No message has all") && loose.contains("And the band?"), "{loose}");
    let listed = search(&mut app, json!({"from": "2026-03-20", "to": "2026-03-20"})).await;
    assert!(listed.contains("預算怎麼辦") && !listed.contains("barn"), "{listed}");
    assert_says(&search(&mut app, json!({"query": "算預"})).await, "No earlier message");
    assert_says(&search(&mut app, json!({"query": "a", "from": "March"})).await, "real dates");
}

#[tokio::test]
async fn it_covers_topics_and_runs_but_no_other_bot_and_not_the_question_itself() {
    let mut app = App::start(PROGRAM).await;
    app.ask("The kiln is blue").await;
    new_topic(&mut app).await;
    run(&mut app, [Reply::text("The kiln is hot")]).await;
    let bo = app.add_bot("Bo").await;
    let ada = std::mem::replace(&mut app.bot, bo);
    app.ask("The kiln is Bo's").await;
    app.bot = ada;

    app.model.push(Reply::call("search_history", json!({"query": "kiln"})));
    app.ask("What of the kiln?").await;
    let found = app.model.requests().pop().unwrap().last_result().unwrap().to_owned();
    assert_says(&found, "Person: \"The kiln is blue\"");
    assert_says(&found, "You, in a routine's run: \"The kiln is hot\"");
    assert_eq!(found.matches("kiln").count(), 2, "{found}");
}

#[tokio::test]
async fn a_private_reply_marks_the_context_that_recalls_it_and_is_kept_from_another_bot() {
    let mut app = App::start(PROGRAM).await;
    app.ask("About pottery").await;
    app.ask("Enough").await;
    read_from_host(&mut app).await;
    app.model.push(Reply::text("Your diary mentions Lisbon"));
    app.ask("And?").await;

    new_topic(&mut app).await;
    let request = for_another_bot(&mut app, "search_history", json!({"query": "Lisbon"})).await;
    assert_says(request.last_result().unwrap(), "No earlier message");

    new_topic(&mut app).await;
    assert_says(&search(&mut app, json!({"query": "pottery"})).await, "About pottery");
    let note = remember(&mut app, "Likes pottery").await;
    assert_eq!((note.private, note.sources), (false, vec![NoteSource::Recalled]));
    assert_says(&search(&mut app, json!({"query": "Lisbon"})).await, "Your diary");
    assert!(remember(&mut app, "Went to Lisbon").await.private);
}

#[tokio::test]
async fn many_matches_come_a_page_at_a_time() {
    let exchange = |number| ("2026-03-01T00:00:00Z", format!("lap {number}."), "ok".into());
    let mut app = with_past((1..=1_200).map(exchange)).await;
    let first = search(&mut app, json!({"query": "lap"})).await;
    assert!(
        first.contains("lap 1200.") && first.contains("lap 1193.") && !first.contains("lap 1192.")
    );
    let before = anybot_testkit::number_after("`before` ", &first);
    let second = search(&mut app, json!({"query": "lap", "before": before})).await;
    assert!(second.contains("lap 1192.") && !second.contains("lap 1194."), "{second}");
    // The searches lie at the far end of a long topic.
    assert_eq!(remember(&mut app, "Runs laps").await.sources, [NoteSource::Recalled]);
}
