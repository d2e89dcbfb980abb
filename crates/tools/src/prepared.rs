use std::sync::Arc;

use anybot_computers::{Computer, Error};
use anybot_permissions::{Action, Effect, Permit};
use anybot_protocol::{HOST, ItemId, OWN_COMPUTER};
use serde_json::{Map, Value};

use crate::app::AppCall;
use crate::browser::BrowserCall;
use crate::failure::Failure;
use crate::screen::ScreenCall;
use crate::server::{ServerCall, UseTool};
use crate::web::WebCall;
use crate::{Computers, Context, Output, Place, Tool, one_line};

/// A well-formed call, which needs only a permit.
pub struct Prepared {
    pub(crate) name: &'static str,
    pub(crate) computer: String,
    /// Kept for an app tool, whose card shows them.
    pub(crate) arguments: Map<String, Value>,
    pub(crate) work: Work,
}

pub(crate) enum Work {
    OnComputer(Box<dyn Tool>),
    InApp(AppCall),
    Web(WebCall),
    Browser(BrowserCall),
    Screen(ScreenCall),
    Server(ServerCall),
}

impl Work {
    /// Finds what is wrong with a call before the person is asked about it.
    pub(crate) fn check(&self) -> Result<(), String> {
        match self {
            Self::OnComputer(tool) => tool.check().map_err(|failure| Output::from(failure).text),
            Self::InApp(call) => call.check(),
            Self::Web(call) => call.check(),
            Self::Browser(call) => call.check(),
            Self::Screen(call) => call.check(),
            Self::Server(_) => Ok(()),
        }
    }

    /// The person's own browser is on their computer, though its tools name none.
    pub(crate) fn is_always_on_host(&self) -> bool {
        matches!(self, Self::Browser(call) if call.is_on_host())
    }
}

/// What became of a permitted call.
pub enum Ran {
    Done(Output),
    /// The engine is to carry it out, here and below.
    InApp(AppCall),
    Web(WebCall),
    Browser(BrowserCall, Permit),
    Screen(ScreenCall, Permit),
    Server(ServerCall),
}

impl Prepared {
    pub fn name(&self) -> &'static str {
        self.name
    }

    pub fn effect(&self) -> Effect {
        let action = match &self.work {
            Work::OnComputer(tool) => tool.action(),
            Work::InApp(call) => Action::App(call.action()),
            Work::Web(call) => call.action(),
            Work::Browser(call) => call.action(),
            Work::Screen(call) => call.action(),
            Work::Server(call) => call.action(),
        };
        Effect { computer: self.computer.clone(), action }
    }

    /// False for the app's tools, the web and AnyBot's own browser.
    pub fn is_on_a_computer(&self) -> bool {
        matches!(self.work, Work::OnComputer(_) | Work::Screen(_)) || self.computer != OWN_COMPUTER
    }

    /// Helpers work at the same time, so they get nothing that a bot has only one of.
    pub fn suits_a_helper(&self) -> bool {
        matches!(self.work, Work::OnComputer(_) | Work::Web(_))
    }

    pub fn in_browser(&self) -> Option<&BrowserCall> {
        if let Work::Browser(call) = &self.work { Some(call) } else { None }
    }

    pub fn on_screen(&self) -> Option<&ScreenCall> {
        if let Work::Screen(call) = &self.work { Some(call) } else { None }
    }

    pub fn on_server(&self) -> Option<&UseTool> {
        if let Work::Server(ServerCall::Use(call)) = &self.work { Some(call) } else { None }
    }

    /// The command, path or pattern on one short line.
    pub fn title(&self) -> String {
        one_line(&match &self.work {
            Work::OnComputer(tool) => tool.title(),
            Work::InApp(call) => call.title(),
            Work::Web(call) => call.title(),
            Work::Browser(call) => call.title(),
            Work::Screen(call) => call.title(),
            Work::Server(call) => call.title(),
        })
    }

    /// What it does on one short line, for a request or the log.
    pub fn summary(&self) -> String {
        match self.effect().action {
            Action::Run { .. } | Action::Watch | Action::ServerTool { .. } => self.title(),
            Action::Read { path } | Action::Write { path } => {
                one_line(&format!("{} {path}", self.name))
            }
            _ => one_line(&format!("{} {}", self.name, self.title())),
        }
    }

    /// An app tool's arguments by name, each as text.
    pub fn arguments(&self) -> Vec<(String, String)> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        self.arguments.iter().map(|(name, value)| (name.clone(), text(value))).collect()
    }

    /// The terminal that it looks at.
    pub fn terminal(&self) -> Option<ItemId> {
        self.tool()?.terminal()
    }

    /// The diff that it would make. `permit` is for reading the file.
    pub async fn preview(
        &self,
        permit: &Permit,
        computers: &dyn Computers,
    ) -> Result<String, String> {
        let Some(tool) = self.tool() else { return Ok(String::new()) };
        let diff = async { tool.preview(&*reach(computers, permit)?).await };
        diff.await.map_err(|failure| Output::from(failure).text)
    }

    /// The future may be dropped at any point; `Workstation::stop_turn` then ends what it started.
    pub async fn run(self, permit: Permit, context: Context<'_>) -> Ran {
        if *permit.effect() != self.effect() {
            return Ran::Done(
                Failure::advice("This call was not permitted, so it did not run.").into(),
            );
        }
        let tool = match self.work {
            Work::OnComputer(tool) => tool,
            Work::InApp(call) => return Ran::InApp(call),
            Work::Web(call) => return Ran::Web(call),
            Work::Browser(call) => return Ran::Browser(call, permit),
            Work::Screen(call) => return Ran::Screen(call, permit),
            Work::Server(call) => return Ran::Server(call),
        };
        let _awake = context.computers.workstation().stay_awake().await;
        let run = async {
            let computer = reach(context.computers, &permit)?;
            tool.run(Place { name: &self.computer, computer: &*computer }, context).await
        };
        Ran::Done(run.await.unwrap_or_else(Output::from))
    }

    fn tool(&self) -> Option<&dyn Tool> {
        if let Work::OnComputer(tool) = &self.work { Some(&**tool) } else { None }
    }
}

fn reach(computers: &dyn Computers, permit: &Permit) -> Result<Arc<dyn Computer>, Error> {
    match permit.effect().computer.as_str() {
        OWN_COMPUTER | HOST => Ok(computers.workstation().computer(permit)),
        name => computers.remote(name),
    }
}
