//! The tools that run the app, through the real engine.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod asking;
mod bots;
mod export;
mod memory;
mod recall;
mod rights;
mod routines;
mod settings;
mod skills;
mod templates;
mod toolbox;

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::Reply;
use anybot_testkit::{App, Called, assert_says, deny, put};
use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_anybot");

/// A schedule that never comes due during a test.
fn far_off() -> Value {
    json!({"frequency": "once", "date": "2099-01-01", "time": "09:00"})
}

/// A call that asks nothing and works. Returns what the model was told.
async fn done(app: &mut App, tool: &str, arguments: Value) -> String {
    let Called { result, call, .. } = app.tool_answering(tool, arguments, &[]).await;
    assert_eq!(call.state, CallState::Done, "{result}");
    result
}

/// A call that asks nothing and fails.
async fn refused(app: &mut App, tool: &str, arguments: Value) -> String {
    let Called { result, call, .. } = app.tool_answering(tool, arguments, &[]).await;
    assert_eq!(call.state, CallState::Failed, "{result}");
    result
}

async fn find_bot(app: &mut App, name: &str) -> Bot {
    app.call(FindBot { name: name.into() }).await
}

async fn find_routine(app: &mut App, name: &str) -> Routine {
    app.call(FindRoutine { name: name.into() }).await
}

/// As the person does.
async fn add_routine(app: &mut App, bot: BotId, name: &str, cap: RunCap) -> Routine {
    let (name, prompt) = (name.into(), "The person's task".into());
    let draft = RoutineDraft { name, prompt, schedule: Some(far_off()), cap, ..Default::default() };
    app.call(AddRoutine { bot, draft }).await
}

/// Gives `answer` to every request until a run ends, and returns what was asked.
async fn until_run_ends(app: &mut App, answer: Answer) -> Vec<Ask> {
    let mut asked = Vec::new();
    loop {
        let next = app.event(|event| match event {
            Event::RunEnded { run, .. } => Some(Err(run)),
            Event::Item { item: Item { id, body: Body::Request(ask), .. }, .. } => {
                (ask.state == AskState::Open).then_some(Ok((id, ask)))
            }
            _ => None,
        });
        match next.await {
            Ok((request, ask)) => {
                app.answer(request, answer.clone()).await;
                asked.push(ask);
            }
            Err(run) => {
                assert_eq!(run.outcome, Some(RunOutcome::Success), "{run:?}");
                return asked;
            }
        }
    }
}
