//! The computers that bots work on.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anybot_protocol::{BotId, Problem, TurnId};

/// Where this copy of AnyBot lives.
#[derive(Debug, Clone)]
pub struct Site {
    pub program: PathBuf,
    pub person_home: PathBuf,
    pub hidden: Vec<PathBuf>,
    pub scratch: PathBuf,
}

pub fn run_helper_if_asked() -> Option<ExitCode> {
    None
}

pub async fn probe(_site: &Site) -> Result<(), Problem> {
    Err(Problem::SandboxMissing)
}

/// All computers and terminals of one bot.
pub struct Workstation;

impl Workstation {
    pub fn new(_site: Arc<Site>, _bot: BotId, _folder: PathBuf) -> Self {
        Self
    }

    pub async fn stop_turn(&self, _turn: TurnId) {}

    pub async fn shut_down(&self) {}

    pub async fn rest(&self) -> bool {
        true
    }
}
