//! The browser's tools, once the gate has let them through.

mod profiles;
mod search;
mod sending;
mod steps;

use anybot_permissions::{Action, Permit, Reach};
use anybot_protocol::{Problem, Profile, Submission, Surface};
use anybot_tools::browser::{BrowserCall, RequestTakeover};
use anybot_tools::{Output, Prepared, one_line};

use super::Turn;
use crate::{Result, english};
use steps::Step;

/// The error is for the model.
pub(super) type Found<T> = Result<std::result::Result<T, String>>;

type Tried<T> = std::result::Result<T, Setback>;

enum Setback {
    /// For the model.
    Advice(String),
    /// It ends the turn.
    Fatal(Problem),
}

impl From<String> for Setback {
    fn from(advice: String) -> Self {
        Self::Advice(advice)
    }
}

impl From<Problem> for Setback {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::DiskFull | Problem::Storage { .. } => Self::Fatal(problem),
            Problem::ProfileInUse => Self::Advice(
                "This profile cannot be used now: the person has it open in a window, or other \
                 bots have kept it or every browser busy. Tell the person, or try again later."
                    .into(),
            ),
            Problem::NoBrowser if cfg!(target_os = "macos") => Self::Advice(format!(
                "{} Until then, browser_open and browser_read with no profile use the person's Safari.",
                english::problem(&problem)
            )),
            Problem::BrowserFailed { detail } => anybot_browser::Error::Start(detail).into(),
            other => Self::Advice(english::problem(&other)),
        }
    }
}

impl From<anybot_browser::Error> for Setback {
    fn from(error: anybot_browser::Error) -> Self {
        Self::Advice(match error {
            anybot_browser::Error::Gone => {
                format!("{error} Its logins are kept. Open the page again with browser_open.")
            }
            _ => error.to_string(),
        })
    }
}

fn found<T>(tried: Tried<T>) -> Found<T> {
    match tried {
        Ok(value) => Ok(Ok(value)),
        Err(Setback::Advice(advice)) => Ok(Err(advice)),
        Err(Setback::Fatal(problem)) => Err(problem),
    }
}

fn told(tried: Tried<Output>) -> Result<Output> {
    Ok(found(tried)?.unwrap_or_else(Output::failure))
}

/// What the gate has allowed.
#[derive(Clone, Copy)]
struct Leave<'a> {
    profile: &'a Profile,
    submission: Option<&'a Submission>,
    may_submit: bool,
}

impl<'a> Leave<'a> {
    fn of(permit: &'a Permit) -> Tried<Self> {
        let Reach::Profile { profile, submission } = permit.reach() else {
            return Err(Setback::Advice("This call was not permitted, so it did not run.".into()));
        };
        let may_submit = matches!(permit.effect().action, Action::Browse { acts: true, .. });
        Ok(Self { profile, submission: submission.as_ref(), may_submit })
    }
}

impl Turn<'_> {
    pub(super) async fn run_in_browser(&self, call: BrowserCall, permit: Permit) -> Result<Output> {
        told(self.browse(call, &permit).await)
    }

    /// A step's title with the control's name in place of its ref, which means nothing to people.
    pub(super) async fn named_step(&self, call: &Prepared) -> Option<String> {
        let BrowserCall::Act(call) = call.in_browser()? else { return None };
        let name = Box::pin(self.worker.shown_browser()?.name_of(&call.place().ok()??)).await?;
        Some(one_line(&call.title(Some(&name))))
    }

    async fn browse(&self, call: BrowserCall, permit: &Permit) -> Tried<Output> {
        let is_the_persons = permit.effect().action == Action::ReadBrowser;
        let step = match call {
            BrowserCall::Open(call) if is_the_persons => {
                return Ok(self.read_your_browser(Some(call.address()?.as_str()), 0).await?);
            }
            BrowserCall::Read(call) if is_the_persons => {
                return Ok(self.read_your_browser(None, call.offset.unwrap_or(0)).await?);
            }
            BrowserCall::Open(call) => Step::Open(call.address()?),
            BrowserCall::Read(call) => Step::Read(call.offset.unwrap_or(0)),
            BrowserCall::Act(call) => Step::Act(call.act()?),
            BrowserCall::Screenshot { .. } => match self.blindness("Use browser_read.").await? {
                Some(refusal) => return Ok(refusal),
                None => Step::Screenshot,
            },
            BrowserCall::Profiles(call) => return self.manage_profiles(call.task()?, permit).await,
            BrowserCall::TakeOver(RequestTakeover { reason, screen: true }) => {
                return self.hand_over_screen(reason).await;
            }
            BrowserCall::TakeOver(RequestTakeover { reason, screen: false }) => {
                return self.hand_over_browser(reason, Leave::of(permit)?).await;
            }
        };
        self.step_in_browser(step, Leave::of(permit)?).await
    }

    async fn hand_over_browser(&self, reason: String, leave: Leave<'_>) -> Tried<Output> {
        let lease = self.worker.lease_browser(leave.profile.id).await?;
        if let Some(refusal) = self.ask_to_take_over(Surface::Browser, reason).await? {
            return Ok(refusal);
        }
        drop(lease);
        // The person has logged in for this very turn.
        let profile = &Profile { has_logins: true, ..leave.profile.clone() };
        let mut output =
            told(self.step_in_browser(Step::Read(0), Leave { profile, ..leave }).await)?;
        output.add_note("The person has handed the browser back. Go on from here.");
        Ok(output)
    }

    async fn hand_over_screen(&self, reason: String) -> Tried<Output> {
        self.worker.screen_stage(true).await?;
        let refusal = self.ask_to_take_over(Surface::Screen, reason).await?;
        Ok(refusal.unwrap_or_else(|| {
            Output::success("The person has handed your screen back. Take a screenshot.".into())
        }))
    }
}
