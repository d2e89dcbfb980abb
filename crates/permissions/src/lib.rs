//! The gate: pure decisions on what a turn may do. A tool cannot run without its [`Permit`].

use anybot_protocol::Origin;

/// The name of a bot's own sealed computer.
pub const OWN_COMPUTER: &str = "bot";

/// What a tool call would do, declared before it does it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Effect {
    pub computer: String,
    pub action: Action,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Action {
    /// Reads a file, or searches under a folder.
    Read {
        path: String,
    },
    /// Looks at a command that was permitted earlier.
    Watch,
    Write {
        path: String,
    },
    Run {
        command: String,
        cwd: Option<String>,
    },
}

impl Effect {
    /// Calls that only read may run together.
    pub fn only_reads(&self) -> bool {
        matches!(self.action, Action::Read { .. } | Action::Watch)
    }
}

/// What a turn may do. Fixed when it starts, by who started it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rights {
    computers: Vec<String>,
}

impl Rights {
    pub fn of(origin: Origin) -> Self {
        match origin {
            Origin::Person => Self { computers: vec![OWN_COMPUTER.to_owned()] },
        }
    }
}

/// Proof that the gate allowed one effect. It cannot be copied, and only [`decide`] makes one.
///
/// ```compile_fail
/// use anybot_permissions::{Action, Effect, Permit};
/// Permit { effect: Effect { computer: "host".into(), action: Action::Watch } };
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct Permit {
    effect: Effect,
}

impl Permit {
    pub fn effect(&self) -> &Effect {
        &self.effect
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Decision {
    Allow(Permit),
    Refuse(Refusal),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    NoSuchComputer { asked: String, available: Vec<String> },
}

pub fn decide(effect: Effect, rights: &Rights) -> Decision {
    if !rights.computers.contains(&effect.computer) {
        let available = rights.computers.clone();
        return Decision::Refuse(Refusal::NoSuchComputer { asked: effect.computer, available });
    }
    Decision::Allow(Permit { effect })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run_on(computer: &str) -> Effect {
        Effect {
            computer: computer.into(),
            action: Action::Run { command: "ls".into(), cwd: None },
        }
    }

    #[test]
    fn a_permit_covers_exactly_the_effect_that_was_judged() {
        let decision = decide(run_on("bot"), &Rights::of(Origin::Person));
        assert_eq!(decision, Decision::Allow(Permit { effect: run_on("bot") }));
    }

    #[test]
    fn any_other_computer_is_refused() {
        for name in ["host", "Bot", "", "bot "] {
            let refusal =
                Refusal::NoSuchComputer { asked: name.into(), available: vec!["bot".into()] };
            assert_eq!(
                decide(run_on(name), &Rights::of(Origin::Person)),
                Decision::Refuse(refusal)
            );
        }
    }
}
