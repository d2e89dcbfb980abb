//! What the person has said about sites in one topic.

use std::collections::{HashMap, HashSet};

use anybot_protocol::{Answer, Ask, AskState, Body, Item, Subject, TurnId};

use super::naming::{hosts_in, with_parents};
use crate::address::Host;

/// Past this, further names ask like any other site.
const MOST_NAMED: usize = 10_000;

#[derive(Debug, Default)]
pub struct Sites {
    in_instructions: HashSet<Host>,
    named: HashSet<Host>,
    allowed: HashSet<Host>,
    /// With the turn of the denial.
    denied: HashMap<Host, Option<TurnId>>,
}

impl Sites {
    pub fn set_instructions(&mut self, instructions: &str) {
        self.in_instructions = hosts_in(instructions).take(MOST_NAMED).collect();
    }

    /// Takes in the topic's next item. Only the person's own words and answers count.
    pub fn read(&mut self, item: &Item) {
        let (subject, answer) = match &item.body {
            Body::User { .. } => return self.name(&item.text, item.turn_id),
            Body::Request(Ask { subject, state: AskState::Answered { answer }, .. }) => {
                (subject, answer)
            }
            _ => return,
        };
        match (subject, answer) {
            (Subject::Site { host }, Answer::Deny { .. }) => {
                self.denied.extend(Host::parse(host).map(|host| (host, item.turn_id)));
            }
            // "Always" lives in its grant, so that revoking the grant ends it.
            (Subject::Site { host }, Answer::Once | Answer::DirectMode) => {
                self.allowed.extend(Host::parse(host));
            }
            (
                Subject::Command { command, .. },
                Answer::Once | Answer::Always | Answer::DirectMode,
            ) => self.name(command, item.turn_id),
            _ => {}
        }
    }

    pub(super) fn is_denied(&self, host: &Host) -> bool {
        self.denied.keys().any(|denied| host.is_within(denied))
    }

    pub(super) fn is_open(&self, host: &Host) -> bool {
        let is_named = |host| self.named.contains(host) || self.in_instructions.contains(host);
        self.allowed.contains(host) || with_parents(host).iter().any(is_named)
    }

    fn name(&mut self, text: &str, turn: Option<TurnId>) {
        for host in hosts_in(text) {
            // In the denial's own turn, this may be "why example.com?", sent before the click.
            self.denied.retain(|denied, denied_in| {
                *denied_in == turn || !with_parents(denied).contains(&host)
            });
            if self.named.len() < MOST_NAMED {
                self.named.insert(host);
            }
        }
    }
}
