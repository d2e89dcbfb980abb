//! Mixes everything that can happen to a chat. The scripted provider refuses any invalid request.

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::{Latch, Reply, Said};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};
use serde_json::json;

use crate::*;

#[derive(Debug, Clone, Copy)]
enum Happening {
    Chat,
    LongMessage,
    LargeResults,
    Mistakes,
    Steer,
    StopInReply,
    StopInCall,
    KillInCall,
    Overload,
    Rejection,
    CutStream,
    TakeOffer,
    NewProvider(usize),
}

fn happenings(seed: u8) -> Vec<Happening> {
    use Happening::*;
    let simple = [
        Chat,
        LongMessage,
        LargeResults,
        Mistakes,
        Steer,
        StopInReply,
        StopInCall,
        KillInCall,
        Overload,
        Rejection,
        CutStream,
    ];
    let one = prop_oneof![7 => prop::sample::select(simple.to_vec()), 1 => Just(TakeOffer), 2 => (0..FORMATS.len()).prop_map(NewProvider)];
    let mut runner = TestRunner::new_with_rng(
        Default::default(),
        TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]),
    );
    prop::collection::vec(one, 60).new_tree(&mut runner).unwrap().current()
}

/// What the next request that is not a summary gets.
#[derive(Clone, Default)]
struct Script(std::sync::Arc<parking_lot::Mutex<Vec<Reply>>>);

impl Script {
    fn next(&self, reply: Reply) {
        self.0.lock().insert(0, reply);
    }
}

async fn play(
    app: &mut App,
    script: &Script,
    providers: &[ProviderId],
    happening: Happening,
    mark: &str,
) {
    let thought = || Reply::empty().and_thinking("Hmm");
    let call = |command: &str| json!({ "command": command });
    match happening {
        Happening::Chat => script.next(thought().and_text("Fine")),
        Happening::LongMessage => drop(app.ask(&"龜".repeat(1500)).await),
        Happening::LargeResults => (0..3).for_each(|_| {
            script.next(
                thought().and_call("shell", call("seq 5000")).and_call("shell", call("seq 900")),
            )
        }),
        Happening::Mistakes => script.next(
            thought()
                .and_call("no such tool!", json!({}))
                .and_call("shell", json!({ "command": 1 })),
        ),
        Happening::Overload => (0..2).for_each(|_| script.next(overloaded())),
        Happening::Rejection => script.next(Reply::status(403, "no")),
        Happening::CutStream => {
            script.next(thought().and_text("Half").and_call("shell", call("true")).and_cut())
        }
        Happening::NewProvider(index) => {
            return app.change_bot(|bot| bot.provider = providers[index]).await;
        }
        Happening::TakeOffer => {
            if let Some(&offer) = app.status().await.offers.last() {
                assert_eq!(app.resume(offer).await.outcome, Outcome::Success);
            }
            return;
        }
        Happening::Steer => {
            let latch = Latch::new();
            script.next(thought().and_text(mark).and_wait(&latch).and_call("shell", call("true")));
            let turn = app.send(mark).await;
            app.item(|item| is_text(item) && item.text == mark).await;
            app.send(&format!("{mark} steer")).await;
            latch.open();
            return assert_eq!(app.ended(turn).await.outcome, Outcome::Success);
        }
        Happening::StopInReply => {
            script.next(thought().and_text(mark).and_hang());
            app.send(mark).await;
            app.item(|item| is_text(item) && item.text == mark).await;
            return app.stop().await;
        }
        Happening::StopInCall | Happening::KillInCall => {
            let command = format!("sleep 600 # {mark}");
            script
                .next(thought().and_call("shell", call(&command)).and_call("shell", call("true")));
            app.send(mark).await;
            app.item(|item| matches!(&item.body, Body::ToolCall(call) if call.title == command))
                .await;
            if matches!(happening, Happening::StopInCall) {
                return app.stop().await;
            }
            app.kill().await;
            return app.revive().await;
        }
    }
    let fails = matches!(happening, Happening::Rejection | Happening::CutStream);
    let ended = app.ask(mark).await;
    assert_eq!(
        ended.outcome,
        if fails { Outcome::Error } else { Outcome::Success },
        "{happening:?} {:?}",
        ended.problem()
    );
}

#[tokio::test]
async fn every_request_stays_valid_whatever_happens() {
    for seed in 0..4 {
        let mut app = start_with(ProviderKind::Xai).await;
        app.model.set_context(8192);
        app.change_bot(|bot| bot.context_tokens = Some(8192)).await;
        let mut providers = Vec::new();
        for kind in FORMATS {
            providers.push(app.add_provider(kind).await);
        }
        let script = Script::default();
        let queue = script.clone();
        app.model.respond(move |request| match is_summary_request(request) {
            true => Reply::text("summary"),
            false => queue.0.lock().pop().unwrap_or_else(|| Reply::text("ok")),
        });

        for (index, happening) in happenings(seed).into_iter().enumerate() {
            play(&mut app, &script, &providers, happening, &format!("<{index}>")).await;
            assert_eq!(app.model.rejections(), [""; 0], "seed {seed}, {happening:?} at {index}");
        }

        let history = app.history().await;
        assert!(outline(&history).contains(&"[summarised]".to_owned()));
        let turns = app.call(ListTurns { bot: app.bot.id, after: None }).await;
        assert!(
            history.iter().all(|item| turns.iter().any(|turn| Some(turn.turn_id) == item.turn_id))
        );
        let requests = app.model.requests();
        for message in history
            .iter()
            .filter(|item| matches!(item.body, Body::User { .. }) && item.text.starts_with('<'))
        {
            let is_it = |said: &&Said| matches!(said, Said::User(text) if text.ends_with(&format!("]\n{}", message.text)));
            let copies =
                requests.iter().map(|request| request.messages.iter().filter(is_it).count());
            assert_eq!(copies.max(), Some(1), "seed {seed}: {}", message.text);
        }
    }
}
