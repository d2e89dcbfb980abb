//! The tools that a model can call. Each has one file, in which its input struct supplies the
//! parser, the schema and, through doc comments, the words that the model reads.

mod arguments;
mod change;
mod edit_file;
mod failure;
mod printout;
mod read_file;
mod read_terminal;
mod replace;
mod search;
mod shell;
mod text;
mod write_file;

use std::pin::Pin;
use std::sync::LazyLock;

use anybot_computers::{Computer, Error, Workstation, clip};
use anybot_permissions::{Action, Effect, OWN_COMPUTER, Permit};
use anybot_protocol::{CallDetail, ItemId, Problem, TurnId};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::failure::Failure;

const MAX_TITLE_CHARACTERS: usize = 200;

/// A tool as the model is told of it.
#[derive(Debug)]
pub struct Definition {
    pub name: &'static str,
    pub description: String,
    pub schema: Value,
    parse: fn(Value) -> serde_json::Result<Box<dyn Tool>>,
}

pub fn definitions() -> &'static [Definition] {
    static DEFINITIONS: LazyLock<[Definition; 6]> = LazyLock::new(|| {
        [
            define::<shell::Shell>("shell"),
            define::<read_terminal::ReadTerminal>("read_terminal"),
            define::<read_file::ReadFile>("read_file"),
            define::<write_file::WriteFile>("write_file"),
            define::<edit_file::EditFile>("edit_file"),
            define::<search::Search>("search"),
        ]
    });
    &*DEFINITIONS
}

fn define<T: Tool + JsonSchema + DeserializeOwned>(name: &'static str) -> Definition {
    let (description, schema) = arguments::describe::<T>();
    let parse = |arguments| Ok(Box::new(serde_json::from_value::<T>(arguments)?) as Box<dyn Tool>);
    Definition { name, description, schema, parse }
}

/// Checks a call without running it. The error is for the model, and says what to do instead.
pub fn prepare(name: &str, arguments: &str) -> Result<Prepared, String> {
    let Some(definition) = definitions().iter().find(|definition| definition.name == name) else {
        let names: Vec<_> = definitions().iter().map(|definition| definition.name).collect();
        let (name, names) = (one_line(name), names.join(", "));
        return Err(format!("There is no tool named \"{name}\". Use one of: {names}."));
    };
    let (computer, tool) = arguments::parse(definition, arguments)?;
    Ok(Prepared { computer: computer.unwrap_or_else(|| OWN_COMPUTER.to_owned()), tool })
}

/// A well-formed call, which needs only a permit.
pub struct Prepared {
    computer: String,
    tool: Box<dyn Tool>,
}

impl Prepared {
    pub fn effect(&self) -> Effect {
        Effect { computer: self.computer.clone(), action: self.tool.action() }
    }

    /// The command, path or pattern on one short line.
    pub fn title(&self) -> String {
        one_line(&self.tool.title())
    }

    /// The future may be dropped at any point; `Workstation::stop_turn` then ends what it started.
    pub async fn run(self, permit: Permit, context: Context<'_>) -> Output {
        if *permit.effect() != self.effect() {
            return Failure::advice("This call was not permitted, so it did not run.").into();
        }
        let computer = match permit.effect().computer.as_str() {
            OWN_COMPUTER => context.workstation.own_computer(),
            other => return Failure::from(Error::NoSuchComputer(other.to_owned())).into(),
        };
        let _awake = context.workstation.stay_awake().await;
        self.tool.run(computer, context).await.unwrap_or_else(Output::from)
    }
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub workstation: &'a Workstation,
    pub turn: TurnId,
    pub call: ItemId,
    /// Given the whole current excerpt of a running command's output, up to four times a second.
    pub live: &'a (dyn Fn(&str) + Send + Sync),
}

#[derive(Debug, Default, PartialEq)]
pub struct Output {
    /// For the model.
    pub text: String,
    pub failed: bool,
    /// Its media type is in `detail`.
    pub picture: Option<Vec<u8>>,
    pub detail: Option<CallDetail>,
    /// No sandbox can start, so the turn cannot go on.
    pub fatal: Option<Problem>,
}

type Running<'a> = Pin<Box<dyn Future<Output = Result<Output, Failure>> + Send + 'a>>;

trait Tool: Send + Sync + 'static {
    fn action(&self) -> Action;

    fn title(&self) -> String;

    fn run<'a>(self: Box<Self>, computer: &'a dyn Computer, context: Context<'a>) -> Running<'a>;
}

/// Keeps work on megabytes of text off the threads that stream other bots' replies.
async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.map_err(|error| Failure::advice(format!("The tool broke down: {error}")))?
}

fn one_line(text: &str) -> String {
    let words = text.split(|character: char| character.is_whitespace() || character.is_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).take(MAX_TITLE_CHARACTERS).collect();
    shorten(&words.join(" "), MAX_TITLE_CHARACTERS)
}

/// At most `characters` characters, of which the last is an ellipsis if any were cut.
fn shorten(text: &str, characters: usize) -> String {
    match clip(text, characters).len() == text.len() {
        true => text.to_owned(),
        false => format!("{}…", clip(text, characters - 1)),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use anybot_computers::Site;
    use anybot_permissions::{Decision, Rights, decide};
    use anybot_protocol::{BotId, Origin};
    use serde_json::json;

    use super::*;

    #[test]
    fn the_definitions_are_flat_and_small() {
        let all: Vec<_> = (definitions().iter())
            .map(|tool| json!({"name": tool.name, "description": tool.description, "parameters": tool.schema}))
            .collect();
        let all = json!(all).to_string();
        assert!(all.len() < 4200, "{} bytes: {all}", all.len());
        for noise in ["$schema", "$ref", "\"title\"", "\"format\"", "\"null\"", "\\n", "writes\""] {
            assert!(!all.contains(noise), "{noise} in {all}");
        }
    }

    #[test]
    fn a_title_is_one_short_line_of_whole_characters() {
        let title = |command: &str| {
            prepare("shell", &json!({"command": command}).to_string()).unwrap().title()
        };
        assert_eq!(title("cd x &&\n\tls \u{1b}[2J"), "cd x && ls [2J");
        assert_eq!(title(&"🐢".repeat(5000)), "🐢".repeat(199) + "…");
    }

    #[tokio::test]
    async fn a_permit_for_one_call_does_not_run_another() {
        let root = std::env::temp_dir().join("anybot-never-created");
        let site = Site {
            program: root.join("anybot"),
            person_home: root.clone(),
            hidden: Vec::new(),
            scratch: root.clone(),
        };
        let workstation = Workstation::new(Arc::new(site), BotId(1), root.clone());
        let context =
            Context { workstation: &workstation, turn: TurnId(1), call: ItemId(1), live: &|_| {} };
        let judged = prepare("shell", r#"{"command": "ls"}"#).unwrap().effect();
        let Decision::Allow(permit) = decide(judged, &Rights::of(Origin::Person)) else {
            panic!("the gate refused the bot its own computer")
        };

        let output = prepare("shell", r#"{"command": "pwd"}"#).unwrap().run(permit, context).await;
        assert_eq!(output.text, "This call was not permitted, so it did not run.");
        assert!(output.failed && !root.exists());
    }
}
