//! What the gate can answer.

use std::path::PathBuf;

use anybot_protocol::{Caution, Coverage, GrantId, Profile, Ruling, Submission};

use crate::Effect;

#[derive(Debug, PartialEq)]
pub enum Decision {
    Allow(Permit),
    Ask(Question),
    Refuse(Refusal),
    Find(Need),
}

/// A fact to add to the findings before asking again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Need {
    /// Whether a sandbox can start on this machine.
    Sandbox,
    /// Where these lead. Relative ones and `~` start at the computer's home.
    Places(Vec<String>),
    /// Whether undo can record all of these.
    Undo(Vec<Target>),
    Review,
    /// The browser profile that the effect means.
    Profile,
    Submission,
}

/// Something that an action may change.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    Folder(PathBuf),
    File(PathBuf),
}

#[derive(Debug, PartialEq)]
pub struct Question {
    pub topic: Topic,
    pub cautions: Vec<Caution>,
    /// The grants that "Always allow" would make. `None` where it is not offered.
    pub always: Option<Vec<Coverage>>,
    /// Grants set to "Ask first" that a yes confirms for the turn.
    pub confirms: Vec<GrantId>,
}

#[derive(Debug, PartialEq)]
pub enum Topic {
    ComputerTools,
    LocalExecution,
    /// A profile, the screen or the person's browser. A yes lasts for the turn.
    Right(Coverage),
    Submit(Submission),
    /// The action itself. It would be permitted with this reach.
    Action {
        reach: Reach,
        sandboxed: bool,
        /// For a write: leave to read that file, so that the card can show a diff.
        preview: Option<Box<Permit>>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Refusal {
    NoSuchComputer {
        asked: String,
        available: Vec<String>,
    },
    /// An administrator has turned local execution off.
    Locked,
    /// One of the commands that never run. `what` names it.
    Forbidden {
        what: String,
    },
    Hidden {
        path: String,
    },
    /// It can be read and never changed, such as a Git hook.
    Protected {
        path: String,
    },
    /// The home folder as a whole, or a folder that holds it.
    WholeHome,
    /// No sandbox keeps a file tool inside the bot's folder, and this path leads out.
    OutsideOwnFolder {
        path: String,
    },
    Never {
        coverage: Coverage,
    },
    /// An SSH computer has no screen, and neither has `bot` without a sandbox.
    NoScreen,
    /// The MCP server has been removed, or is not switched on for the bot.
    ServerOff,
    /// It is an address, and a bot behind the turn has no network.
    Offline,
}

/// How far a permitted action reaches. The sandbox and the card are both made from this.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reach {
    /// Whatever the bot's own sandbox lets it do, or something that reaches no file.
    Own,
    Read(PathBuf),
    Write(PathBuf),
    /// One profile of AnyBot's browser. Where it holds logins, only `submission` may be sent off.
    Profile {
        profile: Box<Profile>,
        submission: Option<Submission>,
    },
    /// A command that changes nothing and is offline. `named` are the paths among its words.
    Look {
        cwd: PathBuf,
        named: Vec<PathBuf>,
    },
    Run {
        cwd: PathBuf,
        named: Vec<PathBuf>,
        writes: Vec<PathBuf>,
    },
}

/// Proof that the gate allowed one effect. It cannot be copied, and only the gate makes one.
///
/// ```compile_fail
/// use anybot_permissions::{Action, Effect, Permit, Reach};
/// let effect = Effect { computer: "host".into(), action: Action::Watch };
/// Permit { effect, reach: Reach::Own, sandboxed: true, ruling: None };
/// ```
#[derive(Debug, PartialEq)]
pub struct Permit {
    pub(crate) effect: Effect,
    pub(crate) reach: Reach,
    pub(crate) sandboxed: bool,
    pub(crate) ruling: Option<Ruling>,
}

impl Permit {
    pub fn effect(&self) -> &Effect {
        &self.effect
    }

    pub fn reach(&self) -> &Reach {
        &self.reach
    }

    /// False over SSH, where no sandbox can start, and for a command let out of it.
    pub fn is_sandboxed(&self) -> bool {
        self.sandboxed
    }

    /// `None` for what needs no decision, on `bot`.
    pub fn ruling(&self) -> Option<&Ruling> {
        self.ruling.as_ref()
    }
}

impl Reach {
    /// What undo must record first. For [`Reach::Own`] that follows from the action instead.
    pub fn targets(&self) -> Vec<Target> {
        match self {
            Self::Write(path) => vec![Target::File(path.clone())],
            Self::Run { writes, .. } => writes.iter().cloned().map(Target::Folder).collect(),
            Self::Own | Self::Read(_) | Self::Look { .. } | Self::Profile { .. } => Vec::new(),
        }
    }
}
