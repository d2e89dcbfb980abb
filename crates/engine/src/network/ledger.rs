//! What was answered, logged and told about the network in one turn, or between two.

use std::collections::{HashMap, HashSet};
use std::mem::{Discriminant, discriminant};

use anybot_permissions::connect::Answers;
use anybot_protocol::{Answer, Coverage, Ruling, TurnId};

/// A command that tries thousands of addresses must flood neither the log nor the model.
const MOST_LOGGED: usize = 50;
const MOST_TOLD: usize = 10;

#[derive(Default)]
pub struct Ledger {
    turn: Option<TurnId>,
    /// Counts answers across turns, to tell which came after a connection did.
    clock: u64,
    answers: Vec<(u64, Coverage, Answer)>,
    logged: HashMap<Discriminant<Ruling>, HashSet<String>>,
    told: HashSet<String>,
}

impl Ledger {
    /// Starts afresh if this is another turn.
    pub fn of(&mut self, turn: Option<TurnId>) -> &mut Self {
        if self.turn != turn {
            *self = Self { turn, clock: self.clock, ..Self::default() };
        }
        self
    }

    pub fn now(&self) -> u64 {
        self.clock
    }

    pub fn note(&mut self, turn: TurnId, coverage: Coverage, answer: Answer) {
        if self.turn == Some(turn) {
            self.clock += 1;
            self.answers.push((self.clock, coverage, answer));
        }
    }

    /// The answers as they count for a connection that came at the time `arrived`.
    pub fn answers(&self, arrived: u64) -> Answers {
        let mut answers = Answers::default();
        for (given, coverage, answer) in &self.answers {
            match answer {
                Answer::Deny { .. } => answers.denied.push(coverage.clone()),
                _ if *given > arrived => {
                    answers.allowed.push(coverage.clone());
                    answers.allowed_now.push(coverage.clone());
                }
                // It lives on in its grant, which the person may have revoked since.
                Answer::Always => {}
                Answer::Once | Answer::DirectMode => answers.allowed.push(coverage.clone()),
            }
        }
        answers
    }

    /// Each kind of ruling has its own share, so that refusals cannot crowd out what was allowed.
    pub fn is_worth_logging(&mut self, summary: &str, ruling: &Ruling) -> bool {
        is_new(self.logged.entry(discriminant(ruling)).or_default(), summary, MOST_LOGGED)
    }

    pub fn is_worth_telling(&mut self, note: &str) -> bool {
        is_new(&mut self.told, note, MOST_TOLD)
    }
}

fn is_new(seen: &mut HashSet<String>, text: &str, most: usize) -> bool {
    seen.len() < most && seen.insert(text.to_owned())
}
