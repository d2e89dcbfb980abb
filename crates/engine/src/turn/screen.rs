//! The `computer_use` tools, on the person's screen or the bot's own.

use anybot_permissions::Permit;
use anybot_protocol::{Body, CallDetail, CallState, HOST, Problem};
use anybot_screen::shot::{self, Shot};
use anybot_screen::{Point, Screen};
use anybot_store::Entry;
use anybot_tools::Output;
use anybot_tools::screen::{Input, Plan, SCREENSHOT, ScreenCall};

use super::Turn;
use crate::screen::{Obstacle, Played, Taken};
use crate::{Result, english};

const INSTEAD_OF_SEEING: &str =
    "Use shell or the browser's text, or ask the person to choose a model that accepts pictures.";

/// Why a step did not happen.
enum Hitch {
    Advice(String),
    Problem(Problem),
}

impl From<String> for Hitch {
    fn from(advice: String) -> Self {
        Self::Advice(advice)
    }
}

impl From<Problem> for Hitch {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

type Step<T> = std::result::Result<T, Hitch>;

impl Turn<'_> {
    /// What would fail the call anyway, so that the person need not be asked about it.
    pub(super) async fn screen_obstacle(
        &self,
        call: &ScreenCall,
        computer: &str,
    ) -> Result<Option<String>> {
        self.rehearse(call, computer).await.err().map(Hitch::worded).transpose()
    }

    pub(super) async fn run_on_screen(&self, call: ScreenCall, permit: Permit) -> Result<Output> {
        let step = self.step_on_screen(&call, &permit.effect().computer).await;
        step.or_else(|hitch| hitch.worded().map(Output::failure))
    }

    async fn rehearse(&self, call: &ScreenCall, computer: &str) -> Step<()> {
        if let Some(output) = self.blindness(INSTEAD_OF_SEEING).await? {
            return Err(output.text.into());
        }
        if computer == HOST {
            self.worker.services.host_screen().await?;
        }
        if let ScreenCall::Input(input) = call {
            self.plan(&**input, computer)?;
        }
        Ok(())
    }

    async fn step_on_screen(&self, call: &ScreenCall, computer: &str) -> Step<Output> {
        self.rehearse(call, computer).await?;
        let worker = self.worker;
        let (screen, _guards) = if computer == HOST {
            (worker.services.host_screen().await?, None)
        } else {
            let guards = (worker.floor(self.running).await, worker.workstation.stay_awake().await);
            (worker.workstation.screen(true).await?.ok_or(Problem::NoDisplay)?, Some(guards))
        };
        let ScreenCall::Input(input) = call else {
            return self.take_screenshot(&*screen, computer == HOST).await;
        };
        let (Plan { events, done }, aimed_by) = self.plan(&**input, computer)?;
        if let Some(taken) = aimed_by
            && screen.points().await? != taken.points
        {
            let advice = format!("The screen has changed its size. Call {SCREENSHOT} again first.");
            return Err(advice.into());
        }
        let played = match computer {
            HOST => worker.play_on_host(&self.bot.name, events).await?,
            _ => screen.play(events).await.map(|()| Played::AtOnce)?,
        };
        worker.screen.shots.note_input();
        Ok(report(played, done))
    }

    async fn take_screenshot(&self, screen: &dyn Screen, on_host: bool) -> Step<Output> {
        let shots = &self.worker.screen.shots;
        shots.until_drawn().await;
        let Shot { jpeg, size, points } = screen.shot().await?;
        shots.note(Taken { lane: self.lane, step: self.step, on_host, size, points });
        Ok(Output {
            picture: Some(jpeg),
            detail: Some(CallDetail::Screenshot { kept: !on_host }),
            ..Output::success(format!("The screenshot is {} by {} pixels.", size.0, size.1))
        })
    }

    /// Also the screenshot that its positions are in, if it has any.
    fn plan(&self, input: &dyn Input, computer: &str) -> Step<(Plan, Option<Taken>)> {
        let taken = if input.is_aimed() { self.newest_screenshot(computer)? } else { None };
        let aim = |x, y| -> std::result::Result<Point, String> {
            let Taken { size, points, .. } = taken.ok_or_else(|| {
                format!(
                    "You have no current screenshot of {computer}. Call {SCREENSHOT} first, and \
                     choose the position once you have seen it."
                )
            })?;
            shot::point(size, points, x, y)
        };
        Ok((input.plan(&aim)?, taken))
    }

    /// Only one that was in the request that this step answers.
    fn newest_screenshot(&self, computer: &str) -> Result<Option<Taken>> {
        let (bounds, entries) = self.worker.services.store.read(|tables| {
            let bounds = tables.bounds(self.lane)?;
            tables.entries(self.lane, &bounds).map(|entries| (bounds, entries))
        })?;
        let is_one = |entry: &&Entry| {
            matches!(&entry.item.body, Body::ToolCall(call) if call.tool == SCREENSHOT
                && call.state == CallState::Done
                && call.computer.as_deref() == Some(computer))
        };
        let was_sent = |entry: &&Entry| {
            let is_at_hand = entry.pictures > 0 || self.worker.unkept.get(entry.item.id).is_some();
            is_at_hand && Some(entry.item.id) > bounds.pictures_after
        };
        let newest = entries.iter().filter(|entry| entry.step < self.step).rfind(is_one);
        let step = newest.filter(was_sent).map(|entry| entry.step);
        Ok(step.and_then(|step| self.worker.screen.shots.find(self.lane, step, computer == HOST)))
    }
}

fn report(played: Played, done: String) -> Output {
    match played {
        Played::AtOnce => Output::success(done),
        Played::AfterWaiting => Output::success(format!(
            "{done} It had to wait for the screen, which may have changed meanwhile. Take a screenshot."
        )),
        Played::Partly => Output::failure(
            "This was cut short so that the person could answer a request. Take a screenshot to see \
             how far it got."
                .into(),
        ),
        Played::Not(Obstacle::Request) => Output::failure(
            "Nothing was sent: the mouse and keyboard are paused until the person has answered an \
             open request. Tell them so."
                .into(),
        ),
        Played::Not(Obstacle::Bot { name }) => Output::failure(format!(
            "Nothing was sent: {name} is still using the person's mouse and keyboard. Try later."
        )),
    }
}

impl Hitch {
    /// For the model, unless it is a reason to end the turn.
    fn worded(self) -> Result<String> {
        let problem = match self {
            Self::Advice(advice) => return Ok(advice),
            Self::Problem(problem) => problem,
        };
        let use_own = r#"Use your own screen instead, with computer "bot"."#;
        let said = english::problem(&problem);
        Ok(match problem {
            Problem::DiskFull | Problem::Storage { .. } => return Err(problem),
            Problem::NoDisplay if cfg!(target_os = "macos") => "There is no display.".into(),
            Problem::NoDisplay => format!("The person's computer has no display. {use_own}"),
            Problem::WaylandUnsupported => {
                format!("The person's desktop uses Wayland, which is not supported. {use_own}")
            }
            Problem::OwnScreenUnsupported => {
                format!(r#"{said} Use the person's, with computer "host"."#)
            }
            Problem::ScreenRecordingOff | Problem::AccessibilityOff => format!(
                "macOS has not allowed this, and its System Settings are now open. Tell the person: {said}"
            ),
            Problem::OwnScreenMissing => format!("Tell the person: {said}"),
            _ => said,
        })
    }
}
