//! All that a decision rests on.

use std::collections::HashMap;
use std::path::PathBuf;

use anybot_protocol::{
    BotId, Coverage, Grant, GrantId, Locks, Problem, Profile, Rule, Settings, Submission,
};

/// Read afresh for every decision, so that a change takes hold in a running turn.
#[derive(Debug, Clone, Default)]
pub struct Situation {
    /// The turn's own bot first, then each bot that it works for. It may do only what all may.
    pub rights: Vec<Rights>,
    /// The person started the turn.
    pub by_person: bool,
    /// With the locks applied.
    pub settings: Settings,
    pub locks: Locks,
    /// The names of the SSH computers.
    pub remotes: Vec<String>,
    pub answered: Answered,
    /// The MCP server that the effect is on, if there is one.
    pub server: Option<ServerTerms>,
}

/// What the person has set for an MCP server.
#[derive(Debug, Clone)]
pub struct ServerTerms {
    pub name: String,
    pub is_program: bool,
    pub trusts_read_only: bool,
    /// Those that it is switched on for.
    pub bots: Vec<BotId>,
}

/// What one bot holds.
#[derive(Debug, Clone, Default)]
pub struct Rights {
    pub bot: Option<BotId>,
    pub computer_tools: bool,
    pub network: bool,
    pub grants: Vec<Grant>,
}

/// The person's answers that last for the rest of a turn.
#[derive(Debug, Clone, Default)]
pub struct Answered {
    pub computer_tools: bool,
    pub local_execution: bool,
    /// Grants set to "Ask first" that have been asked about.
    pub confirmed: Vec<GrantId>,
    /// Computers on which an action was denied. Another route to it must not pass unasked.
    pub denied_on: Vec<String>,
    /// Profiles, the screen and the person's browser, where they were allowed once.
    pub allowed: Vec<Coverage>,
    /// Direct mode has let the bot take the mouse and keyboard for this request.
    pub screen_reviewed: bool,
}

/// What has been found out about one effect. Each field answers a [`Need`](crate::Need).
#[derive(Debug, Clone, Default)]
pub struct Findings {
    pub sandbox: Option<Result<(), Problem>>,
    pub places: Option<Places>,
    pub undoable: Option<bool>,
    pub verdict: Option<Verdict>,
    pub profile: Option<Profile>,
    /// What the step would submit, if anything.
    pub submission: Option<Option<Submission>>,
    /// The person has allowed this during this very call.
    pub allowed: Option<Coverage>,
    /// The person has allowed this very action.
    pub approved: bool,
}

/// Where things really are on the effect's computer: absolute, with every link followed.
#[derive(Debug, Clone, Default)]
pub struct Places {
    /// The bot's folder on `bot`, and the user's home elsewhere.
    pub home: PathBuf,
    /// AnyBot's data and all bots' folders. Only on `host`.
    pub own: Vec<PathBuf>,
    /// The `anybot` executable. Only on `host`.
    pub installation: Option<PathBuf>,
    /// Each path that was asked for. The end of one need not exist.
    pub resolved: HashMap<String, PathBuf>,
}

/// What the reviewing model made of an action.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    Allow(Rule),
    Ask(Rule),
    NoMatch,
    /// It was unsure, made no sense or failed.
    Doubt,
}
