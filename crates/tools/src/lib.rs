//! The tools that a model can call. Each has one file, in which its input struct supplies the
//! parser, the schema and, through doc comments, the words that the model reads.

pub mod app;
mod arguments;
pub mod browser;
mod change;
mod document;
mod edit_file;
mod failure;
mod outside;
mod prepared;
mod printout;
mod read_file;
mod read_terminal;
mod replace;
mod sandbox_notes;
mod schema;
pub mod screen;
mod search;
pub mod server;
mod shell;
mod text;
pub mod web;
mod write_file;

use std::pin::Pin;
use std::sync::{Arc, LazyLock};

use anybot_computers::{Computer, Error, Workstation, clip};
use anybot_permissions::Action;
use anybot_protocol::{CallDetail, HOST, ItemId, Problem, TurnId};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::failure::Failure;
pub use crate::outside::{outside, outside_from};
use crate::prepared::Work;
pub use crate::prepared::{Prepared, Ran};

const MAX_TITLE_CHARACTERS: usize = 200;

/// A tool as the model is told of it.
#[derive(Debug)]
pub struct Definition {
    pub name: &'static str,
    pub group: Group,
    pub description: String,
    pub schema: Value,
    parameters: Vec<schema::Parameter>,
    parse: Parse,
}

type Parse = fn(Value) -> serde_json::Result<Work>;

/// Tools are shown to a model by the group.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Computer,
    Web,
    Browser,
    Screen,
    Routines,
    Bots,
    Settings,
    Memory,
    Skills,
    /// Shown to a bot that has skills, and to no other.
    OwnSkills,
    /// The one tool that loads the others.
    Loader,
}

impl Group {
    pub const LOADABLE: [Self; 8] = [
        Self::Web,
        Self::Browser,
        Self::Screen,
        Self::Routines,
        Self::Bots,
        Self::Settings,
        Self::Memory,
        Self::Skills,
    ];

    /// Its tools take a `computer`.
    fn is_on_a_computer(self) -> bool {
        matches!(self, Self::Computer | Self::Screen)
    }

    /// Where a call that names no computer goes. On macOS a bot has no screen of its own.
    fn computer_or(self, default: &str) -> &str {
        if self == Self::Screen && cfg!(target_os = "macos") { HOST } else { default }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Computer => "computer",
            Self::Web => "web",
            Self::Browser => "browser",
            Self::Screen => "screen",
            Self::Routines => "routines",
            Self::Bots => "bots",
            Self::Settings => "settings",
            Self::Memory => "memory",
            Self::Skills => "skills",
            Self::OwnSkills => "own skills",
            Self::Loader => "loader",
        }
    }
}

pub fn definitions() -> &'static [Definition] {
    static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
        let on_computers = [
            on_computer::<shell::Shell>("shell"),
            on_computer::<read_terminal::ReadTerminal>("read_terminal"),
            on_computer::<read_file::ReadFile>("read_file"),
            on_computer::<write_file::WriteFile>("write_file"),
            on_computer::<edit_file::EditFile>("edit_file"),
            on_computer::<search::Search>("search"),
        ];
        let others =
            [web::definitions(), browser::definitions(), screen::definitions(), app::definitions()];
        on_computers.into_iter().chain(others.into_iter().flatten()).collect()
    });
    &DEFINITIONS
}

fn on_computer<T: Tool + JsonSchema + DeserializeOwned>(name: &'static str) -> Definition {
    define::<T>(name, Group::Computer, |arguments| {
        Ok(Work::OnComputer(Box::new(serde_json::from_value::<T>(arguments)?)))
    })
}

fn define<T: JsonSchema>(name: &'static str, group: Group, parse: Parse) -> Definition {
    let (description, schema, parameters) = schema::describe::<T>(group.is_on_a_computer());
    Definition { name, group, description, schema, parameters, parse }
}

/// Checks a call without running it. The error is for the model, and says what to do instead.
pub fn prepare(name: &str, arguments: &str, default_computer: &str) -> Result<Prepared, String> {
    let Some(definition) = definitions().iter().find(|definition| definition.name == name) else {
        let names: Vec<_> = definitions().iter().map(|definition| definition.name).collect();
        let (name, names) = (one_line(name), names.join(", "));
        return Err(format!("There is no tool named \"{name}\". Use one of: {names}."));
    };
    arguments::parse(definition, arguments, default_computer)
}

/// A computer's error, as the model is told of it.
pub fn worded(error: Error) -> String {
    Output::from(Failure::from(error)).text
}

/// One bot's computers.
pub trait Computers: Send + Sync {
    fn workstation(&self) -> &Workstation;

    fn remote(&self, name: &str) -> Result<Arc<dyn Computer>, Error>;

    /// Returns once no command of the bot waits for the person, and whether one did.
    fn requests_closed(&self) -> Pin<Box<dyn Future<Output = bool> + Send + '_>>;
}

/// The computer that a call runs on.
#[derive(Clone, Copy)]
struct Place<'a> {
    name: &'a str,
    computer: &'a dyn Computer,
}

/// How much of a result the model will be shown.
pub trait Room: Sync {
    /// Takes some finding out, so it is only for a tool that can page.
    fn tokens(&self) -> Pin<Box<dyn Future<Output = u64> + Send + '_>>;
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// `None` where there is no limit.
    pub room: Option<&'a dyn Room>,
    pub computers: &'a dyn Computers,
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
    /// Its command goes on in the background, and the bot wants to hear when that ends.
    pub awaits_end: bool,
}

impl Output {
    pub fn success(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn failure(text: String) -> Self {
        Self { text, failed: true, ..Self::default() }
    }

    pub fn add_note(&mut self, note: &str) {
        printout::add_note(&mut self.text, note);
    }
}

type Running<'a, T = Output> = Pin<Box<dyn Future<Output = Result<T, Failure>> + Send + 'a>>;

trait Tool: Send + Sync + 'static {
    fn action(&self) -> Action;

    /// Finds what is wrong with a call before the person is asked about it.
    fn check(&self) -> Result<(), Failure> {
        Ok(())
    }

    fn title(&self) -> String;

    fn terminal(&self) -> Option<ItemId> {
        None
    }

    /// For a tool that writes a file, the diff that it would make.
    fn preview<'a>(&'a self, _: &'a dyn Computer) -> Running<'a, String> {
        Box::pin(async { Ok(String::new()) })
    }

    fn run<'a>(self: Box<Self>, place: Place<'a>, context: Context<'a>) -> Running<'a>;
}

/// Keeps work on megabytes of text off the threads that stream other bots' replies.
async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.map_err(|error| Failure::advice(format!("The tool broke down: {error}")))?
}

pub fn one_line(text: &str) -> String {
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
    use anybot_permissions::{Decision, Findings, Rights, Situation, decide};
    use serde_json::json;

    use super::*;

    #[test]
    fn the_definitions_are_plain_and_small() {
        let all: Vec<_> = (definitions().iter())
            .map(|tool| json!({"name": tool.name, "description": tool.description, "parameters": tool.schema}))
            .collect();
        let all = json!(all).to_string();
        assert!(all.len() < 19_000, "{} bytes: {all}", all.len());
        for noise in ["$schema", "$ref", "\"title\"", "\"format\"", "\"null\"", "\\n"] {
            assert!(!all.contains(noise), "{noise} in {all}");
        }
    }

    #[test]
    fn a_title_is_one_short_line_of_whole_characters() {
        let title = |command: &str| {
            prepare("shell", &json!({"command": command}).to_string(), "bot").unwrap().title()
        };
        assert_eq!(title("cd x &&\n\tls \u{1b}[2J"), "cd x && ls [2J");
        assert_eq!(title(&"🐢".repeat(5000)), "🐢".repeat(199) + "…");
    }

    struct Untouchable;

    impl Computers for Untouchable {
        fn workstation(&self) -> &Workstation {
            panic!("the call reached for a computer")
        }

        fn remote(&self, _: &str) -> Result<Arc<dyn Computer>, Error> {
            panic!("the call reached for a computer")
        }

        fn requests_closed(&self) -> Pin<Box<dyn Future<Output = bool> + Send + '_>> {
            panic!("the call ran")
        }
    }

    #[tokio::test]
    async fn a_permit_for_one_call_does_not_run_another() {
        let shell =
            |command| prepare("shell", &json!({"command": command}).to_string(), "bot").unwrap();
        let rights = vec![Rights { computer_tools: true, ..Rights::default() }];
        let situation = Situation { rights, ..Situation::default() };
        let findings = Findings { sandbox: Some(Ok(())), ..Findings::default() };
        let Decision::Allow(permit) = decide(&shell("ls").effect(), &situation, &findings) else {
            panic!("the gate refused the bot its own computer")
        };

        let context = Context {
            room: None,
            computers: &Untouchable,
            turn: TurnId(1),
            call: ItemId(1),
            live: &|_| {},
        };
        let Ran::Done(output) = shell("pwd").run(permit, context).await else { panic!() };
        assert_eq!(output.text, "This call was not permitted, so it did not run.");
        assert!(output.failed);
    }
}
