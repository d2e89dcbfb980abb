//! Calls of MCP servers' tools, and the tool that finds them. The engine carries them out.

use std::sync::LazyLock;

use anybot_permissions::{Action, AppAction};
use anybot_protocol::{OWN_COMPUTER, ServerId};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{Definition, Group, Prepared, Work, arguments, define, outside_from};

/// Only a bot with servers has it, so it is not among the other definitions.
pub static FINDER: LazyLock<Definition> = LazyLock::new(|| {
    define::<FindTools>("find_tools", Group::Loader, |arguments| {
        Ok(Work::Server(ServerCall::Find(serde_json::from_value(arguments)?)))
    })
});

pub enum ServerCall {
    Find(FindTools),
    Use(UseTool),
}

/// Search the tools of the services that the person has connected. You can then call those found.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FindTools {
    /// A few words for what the tool does, or its name
    pub query: String,
}

pub struct UseTool {
    pub server: ServerId,
    pub server_name: String,
    /// As the server calls it.
    pub tool: String,
    /// The server says so.
    pub read_only: bool,
    pub arguments: Map<String, Value>,
}

impl ServerCall {
    pub(crate) fn action(&self) -> Action {
        match self {
            Self::Find(_) => Action::App(AppAction::Look),
            Self::Use(UseTool { server, tool, read_only, .. }) => {
                Action::ServerTool { server: *server, tool: tool.clone(), read_only: *read_only }
            }
        }
    }

    pub(crate) fn title(&self) -> String {
        match self {
            Self::Find(call) => call.query.clone(),
            Self::Use(call) => format!("{}: {}", call.server_name, call.tool),
        }
    }
}

impl From<UseTool> for Prepared {
    fn from(call: UseTool) -> Self {
        Self {
            name: "mcp",
            computer: OWN_COMPUTER.to_owned(),
            arguments: call.arguments.clone(),
            work: Work::Server(ServerCall::Use(call)),
        }
    }
}

/// Whatever a server says, its errors too.
pub fn fenced(text: &str) -> String {
    outside_from("an MCP server", text)
}

pub fn prepare_search(arguments: &str) -> Result<Prepared, String> {
    arguments::parse(&FINDER, arguments, OWN_COMPUTER)
}

/// They are passed on as they are, since only the server can judge them.
pub fn read_arguments(text: &str) -> Result<Map<String, Value>, String> {
    serde_json::from_str(if text.trim().is_empty() { "{}" } else { text }).map_err(|error| {
        let fault = arguments::complaint(&error);
        format!("The arguments are not valid: {fault}. Call it again with a JSON object.")
    })
}
