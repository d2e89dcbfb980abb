//! The tools that a model can call.

use anybot_computers::Workstation;
use anybot_permissions::{Effect, Permit};
use anybot_protocol::{CallDetail, ItemId, Problem, TurnId};

pub struct Definition {
    pub name: &'static str,
    pub description: String,
    pub schema: serde_json::Value,
}

pub fn definitions() -> &'static [Definition] {
    &[]
}

pub fn prepare(name: &str, _arguments: &str) -> Result<Prepared, String> {
    Err(format!("There is no tool named {name}."))
}

pub struct Prepared(std::convert::Infallible);

impl Prepared {
    pub fn effect(&self) -> Effect {
        match self.0 {}
    }

    pub fn title(&self) -> String {
        match self.0 {}
    }

    pub async fn run(self, _permit: Permit, _context: Context<'_>) -> Output {
        match self.0 {}
    }
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub workstation: &'a Workstation,
    pub turn: TurnId,
    pub call: ItemId,
    pub live: &'a (dyn Fn(&str) + Send + Sync),
}

#[derive(Debug, Default, PartialEq)]
pub struct Output {
    pub text: String,
    pub failed: bool,
    pub picture: Option<Vec<u8>>,
    pub detail: Option<CallDetail>,
    pub fatal: Option<Problem>,
}
