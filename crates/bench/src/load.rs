//! AnyBot alone, under load.

use std::collections::HashMap;
use std::path::Path;
use std::time::{Duration, Instant};

use anybot_client::Client;
use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_store::{Bounds, NewItem, Store};
use anybot_testkit::App;
use anybot_testkit::scripted::{Latch, Reply};
use serde_json::json;

use crate::Figure;
use crate::measure::{median, ms, peak_memory, percentile, step_gaps, timed};

const STREAMS: usize = 100;
const PIECES: usize = 250;
/// Timers round up, so this gives at least 50 pieces a second.
const PIECE_EVERY: Duration = Duration::from_millis(18);

pub async fn large_output(anybot: &Path) -> Figure {
    let mut app = App::start(anybot).await;
    app.tool("shell", json!({ "command": "echo warm" })).await;
    let before = peak_memory(app.client.hello.pid);
    let command = "yes 'a line of output, 一行輸出' | head -c 200000000; echo; echo the end";
    assert!(
        app.tool("shell", json!({ "command": command, "wait_seconds": 600 }))
            .await
            .contains("the end")
    );
    let growth = peak_memory(app.client.hello.pid) - before;
    let found = format!("The engine's peak grows by {growth:.1} MiB");
    Figure {
        measure: "A command prints 200 MB",
        found,
        target: "Under 20 MiB".into(),
        met: growth < 20.0,
    }
}

pub async fn many_streams(anybot: &Path) -> Vec<Figure> {
    let mut app = App::start(anybot).await;
    let all_asked = Latch::new();
    let piece = |reply: Reply, _| reply.and_text("word ").and_pause(PIECE_EVERY);
    let reply = (0..PIECES).fold(Reply::empty().and_wait(&all_asked), piece);
    app.model.respond(move |_| reply.clone());
    for number in 0..STREAMS {
        app.bot = app.add_bot(&number.to_string()).await;
        app.send(&format!("I am {}", app.bot.id)).await;
    }
    app.model.wait_for_requests(STREAMS).await;
    let mut watcher = Client::connect(&app.install.address().unwrap()).await.unwrap();
    watcher.call(Subscribe { bot: None }).await.unwrap();
    app.call(SubscribeOverview {}).await;
    all_asked.open();

    let mut arrivals: HashMap<BotId, Vec<Instant>> = HashMap::new();
    let mut settled = 0;
    while settled < STREAMS {
        match watcher.event().await.unwrap() {
            Event::Text { bot, .. }
            | Event::Item {
                bot,
                item: Item { body: Body::AssistantText { state: TextState::Streaming, .. }, .. },
            } => {
                arrivals.entry(bot).or_default().push(Instant::now());
            }
            Event::Settled { .. } => settled += 1,
            _ => {}
        }
    }
    let (mut delays, mut rates) = (Vec::new(), Vec::new());
    for request in app.model.requests() {
        let bot = BotId(request.last_user().unwrap().rsplit(' ').next().unwrap().parse().unwrap());
        // The last chunk is the finish marker.
        let sent = &request.sent[request.sent.len() - 1 - PIECES..][..PIECES];
        delays.extend(sent.iter().zip(&arrivals[&bot]).map(|(sent, arrived)| ms(*arrived - *sent)));
        rates.push((PIECES - 1) as f64 / (sent[PIECES - 1] - sent[0]).as_secs_f64());
    }
    let (lost, p99, peak) = (
        STREAMS * PIECES - delays.len(),
        percentile(delays, 99),
        peak_memory(app.client.hello.pid),
    );
    vec![Figure {
        measure: "100 bots stream at once",
        found: format!(
            "{:.0} pieces a second each; {lost} lost; p99 to the client {p99:.1} ms; peak {peak:.0} MiB",
            median(rates)
        ),
        target: "None lost; under 50 ms; under 150 MiB".into(),
        met: lost == 0 && p99 < 50.0 && peak < 150.0,
    }]
}

pub async fn long_chat(anybot: &Path) -> Vec<Figure> {
    let mut apps = [with_messages(anybot, 100).await, with_messages(anybot, 100_000).await];
    let call = Reply::call("shell", json!({ "command": "true" }));
    let (mut opening, mut step) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
    for _ in 0..10 {
        for (index, app) in apps.iter_mut().enumerate() {
            for _ in 0..10 {
                let open = async {
                    app.call(ListBots {}).await;
                    app.call(History { bot: app.bot.id, before: None, after: None, limit: 50 })
                        .await
                };
                opening[index].push(timed(open).await);
            }
            let turn = async { app.install.run(&["send", "Ada", "go"]).await.ok() };
            step[index].extend(step_gaps(&app.model, &call, 10, turn).await);
        }
    }
    let figure = |measure, samples: [Vec<f64>; 2]| {
        let [short, long] = samples.map(median);
        let found = format!("{long:.2} ms against {short:.2}: {:.2} times", long / short);
        Figure { measure, found, target: "At most 1.5 times".into(), met: long <= 1.5 * short }
    };
    vec![
        figure("Opening a chat of 100,000 messages, against one of 100", opening),
        figure("A step in that chat", step),
    ]
}

/// All but the newest hundred messages lie behind a summary, as they would in a chat so long.
async fn with_messages(anybot: &Path, count: i64) -> App {
    let mut app = App::start(anybot).await;
    app.call(Quit {}).await;
    app.wait_for_exit().await;
    let bot = app.bot.id;
    let store = Store::open(&app.install.data.join("anybot.db")).unwrap();
    let fill = |tables: &anybot_store::Tables<'_>| {
        for step in 1..=count / 2 {
            let turn = tables.add_turn(bot, Origin::Person, step)?;
            let reply =
                Body::AssistantText { state: TextState::Complete, model: "scripted".into() };
            for body in
                [Body::User { steering: false, delivered: true, attachments: Vec::new() }, reply]
            {
                let text = "some words ".repeat(20);
                tables.add_item(
                    bot,
                    NewItem {
                        turn_id: Some(turn),
                        at_ms: step,
                        step: Some(step),
                        label: None,
                        body,
                        text,
                    },
                )?;
            }
            tables.add_spending(bot, turn, step, Usage::default())?;
            tables.settle_turn(turn, Outcome::Success, step)?;
        }
        tables.save_bounds(
            bot,
            &Bounds {
                first_step: count / 2 - 49,
                summary: Some("Earlier.".into()),
                ..Bounds::default()
            },
        )
    };
    store.write(fill).unwrap();
    drop(store);
    app.revive().await;
    app
}
