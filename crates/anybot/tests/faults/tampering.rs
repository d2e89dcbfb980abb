//! The audit itself: a real record, with one promise broken at a time, must fail it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::audit::{Promises, Record, is_interruption, is_start_of_run};
use crate::jobs::mark_in;
use crate::*;

fn first(record: &mut Record, wanted: impl Fn(&Body) -> bool) -> &mut Item {
    record.items.values_mut().find(|item| wanted(&item.body)).unwrap()
}

fn repeat(record: &mut Record, wanted: impl Fn(&Body) -> bool) {
    let again = Item { id: ItemId(i64::MAX), ..first(record, wanted).clone() };
    record.items.insert(again.id, again);
}

fn is_message(body: &Body) -> bool {
    matches!(body, Body::User { .. })
}

/// The last is the one that the kill cut.
fn last_call(record: &mut Record) -> &mut ToolCall {
    let mut calls = record.items.values_mut().filter_map(|item| match &mut item.body {
        Body::ToolCall(call) => Some(call),
        _ => None,
    });
    calls.next_back().unwrap()
}

type Tampering = fn(&mut Record, &mut Promises);

const FAULTS: [(&str, Tampering); 14] = [
    ("a message was lost", |record, _| record.items.retain(|_, item| !is_message(&item.body))),
    ("a message was stored twice", |record, _| repeat(record, is_message)),
    ("an answer was lost", |record, _| {
        record.items.retain(|_, item| !matches!(item.body, Body::Request(_)));
    }),
    ("left open", |record, _| last_call(record).state = CallState::Running),
    ("left open", |record, _| _ = record.turns.pop_last()),
    ("a turn was closed twice", |record, _| repeat(record, is_interruption)),
    ("a command ran twice", |record, _| record.ran.push(record.ran[0].clone())),
    ("it never ran", |record, _| _ = record.ran.pop()),
    ("it did run", |record, _| {
        let mark = mark_in(&last_call(record).arguments).unwrap().to_owned();
        record.ran.push(mark);
    }),
    ("no chat shows them", |record, _| record.ran.push("9999999".into())),
    ("it ran without an answer", |_, promises| promises.allowed.clear()),
    ("was lost", |record, _| record.runs.clear()),
    ("a run began twice", |record, _| repeat(record, is_start_of_run)),
    ("a run was left open", |record, _| record.runs[0].outcome = None),
];

#[tokio::test]
async fn the_audit_notices_each_broken_promise() {
    let mut team = Team::start(install(), &mut seeded()).await;
    team.work(0, Job::Request).await;
    team.finish_a_run().await;
    team.give(0, Job::Request).await.unwrap();
    team.app.item(|item| matches!(&item.body, Body::Request(_))).await;
    team.app.kill().await;
    // The notice of the interruption is the next engine's work.
    team.app.revive().await;
    team.app.kill().await;
    let newest = team.examine().await;
    team.app.revive().await;
    team.audit(newest).await;

    for (complaint, tamper) in FAULTS {
        let (mut record, mut promises) = (team.record.clone(), team.promises.clone());
        tamper(&mut record, &mut promises);
        let panic = catch_unwind(AssertUnwindSafe(|| record.check(&promises))).err();
        let said = panic.and_then(|panic| panic.downcast::<String>().ok());
        assert!(
            said.as_ref().is_some_and(|said| said.contains(complaint)),
            "{complaint}: {said:?}"
        );
    }
}
