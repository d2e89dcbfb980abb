//! Holds what the engine acknowledged, and what really ran, against what it shows after a restart.

use std::collections::{BTreeMap, BTreeSet};

use crate::database::Newest;
use crate::jobs::mark_in;
use crate::*;

#[derive(Default, Clone)]
pub struct Promises {
    pub messages: BTreeMap<ItemId, String>,
    pub answers: BTreeSet<ItemId>,
    pub runs: BTreeSet<RunId>,
    /// The marks of the commands that the person allowed, or was about to.
    pub allowed: BTreeSet<String>,
}

/// What the engines that have ended did.
#[derive(Default, Clone)]
pub struct Record {
    pub items: BTreeMap<ItemId, Item>,
    pub turns: BTreeMap<TurnId, Outcome>,
    pub runs: Vec<Run>,
    /// The lines of all ledgers.
    pub ran: Vec<String>,
}

impl Record {
    /// Adds what is new, up to `newest`. Anything later is the running engine's.
    pub async fn read(&mut self, app: &mut App, bots: &[Bot], routine: RoutineId, newest: Newest) {
        let known_item = self.items.keys().last().copied().unwrap_or(ItemId(0));
        let known_turn = self.turns.keys().last().copied();
        for bot in bots.iter().map(|bot| bot.id) {
            let mut after = Some(known_item);
            while after.is_some() {
                let page = app.call(History { bot, before: None, after, limit: PAGE_LIMIT }).await;
                after = page.items.last().map(|item| item.id).filter(|_| page.more);
                let old = page.items.into_iter().filter(|item| item.id <= newest.item);
                self.items.extend(old.map(|item| (item.id, item)));
            }
            let mut after = known_turn;
            while let page @ [.., last] = &app.call(ListTurns { bot, after }).await[..] {
                after = Some(last.turn_id);
                let old = page.iter().filter(|turn| turn.turn_id <= newest.turn);
                self.turns.extend(old.map(|turn| (turn.turn_id, turn.outcome)));
            }
        }
        self.runs.clear();
        let mut before = None;
        while let page @ [.., last] = &app.call(ListRuns { routine, before }).await[..] {
            before = Some(last.id);
            self.runs.extend_from_slice(page);
        }
    }

    pub fn check(&self, promises: &Promises) {
        self.check_messages(promises);
        self.check_closed();
        self.check_commands(promises);
        self.check_runs(promises);
    }

    pub fn count(&self, wanted: impl Fn(&Body) -> bool) -> usize {
        self.items.values().filter(|item| wanted(&item.body)).count()
    }

    /// Where only the engine's end disturbs the work, nothing else may go wrong.
    pub fn check_nothing_failed(&self) {
        for item in self.items.values() {
            let has_failed = match &item.body {
                Body::ToolCall(call) => call.state == CallState::Failed,
                body => matches!(body, Body::Notice { notice: Notice::Failed { .. } }),
            };
            assert!(!has_failed, "{item:?}");
        }
    }

    fn check_messages(&self, promises: &Promises) {
        for (id, text) in &promises.messages {
            assert_eq!(self.items.get(id).map(|item| &item.text), Some(text), "a message was lost");
        }
        let messages = self.items.values().filter(|item| matches!(item.body, Body::User { .. }));
        distinct(messages.map(|item| &item.text), "a message was stored twice");
        for id in &promises.answers {
            let body = self.items.get(id).map(|item| &item.body);
            let is_kept =
                matches!(body, Some(Body::Request(Ask { state: AskState::Answered { .. }, .. })));
            assert!(is_kept, "an answer was lost: {body:?}");
        }
    }

    fn check_closed(&self) {
        for item in self.items.values() {
            let is_open = match &item.body {
                Body::Thinking { state } | Body::AssistantText { state, .. } => {
                    *state == TextState::Streaming
                }
                Body::ToolCall(call) => {
                    matches!(call.state, CallState::Queued | CallState::Running)
                }
                Body::Request(ask) => ask.state == AskState::Open,
                _ => false,
            };
            let has_settled = item.turn_id.is_none_or(|turn| self.turns.contains_key(&turn));
            assert!(!is_open && has_settled, "left open: {item:?}");
        }
        let cut = self.items.values().filter(|item| is_interruption(&item.body));
        for turn in distinct(cut.filter_map(|item| item.turn_id), "a turn was closed twice") {
            assert_ne!(self.turns[&turn], Outcome::Success);
        }
    }

    fn check_commands(&self, promises: &Promises) {
        let mut ran = distinct(self.ran.iter().map(String::as_str), "a command ran twice");
        for item in self.items.values() {
            let Body::ToolCall(call) = &item.body else { continue };
            let Some(mark) = mark_in(&call.arguments) else { continue };
            if ran.remove(mark) {
                assert!(!item.text.contains("It did not run"), "it did run: {item:?}");
                let is_allowed =
                    call.computer.as_deref() != Some(HOST) || promises.allowed.contains(mark);
                assert!(is_allowed, "it ran without an answer: {item:?}");
            } else {
                let has_succeeded = call.detail
                    == Some(CallDetail::Command { exit_status: Some(0) })
                    && !call.arguments.contains(';');
                assert!(!has_succeeded, "it never ran: {item:?}");
            }
        }
        assert!(ran.is_empty(), "these ran, and no chat shows them: {ran:?}");
    }

    fn check_runs(&self, promises: &Promises) {
        for id in &promises.runs {
            assert!(self.runs.iter().any(|run| run.id == *id), "run {id} was lost");
        }
        let scheduled = self.runs.iter().filter(|run| run.cause == RunCause::Schedule);
        distinct(scheduled.map(|run| run.due_ms), "an occurrence was recorded twice");
        // A run names its one beginning, so one that began twice would leave a beginning over.
        for item in self.items.values().filter(|item| is_start_of_run(&item.body)) {
            let run = self.runs.iter().find(|run| run.item == Some(item.id));
            assert!(run.is_some(), "a run began twice: {item:?}");
            assert!(run.unwrap().outcome.is_some(), "a run was left open: {run:?}");
        }
    }
}

pub fn is_interruption(body: &Body) -> bool {
    matches!(body, Body::Notice { notice: Notice::Interrupted })
}

pub fn is_start_of_run(body: &Body) -> bool {
    matches!(body, Body::Notice { notice: Notice::RunStarted { .. } })
}

fn distinct<T: Ord + std::fmt::Debug>(all: impl Iterator<Item = T>, fault: &str) -> BTreeSet<T> {
    let mut seen = BTreeSet::new();
    for one in all {
        assert!(!seen.contains(&one), "{fault}: {one:?}");
        seen.insert(one);
    }
    seen
}
