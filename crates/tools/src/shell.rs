use std::time::Duration;

use anybot_computers::{Caller, Exit, MAX_BACKGROUND_COMMANDS, Status};
use anybot_permissions::Action;
use anybot_protocol::{CallDetail, HOST};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::failure::Failure;
use crate::printout::{self, add_note};
use crate::{Context, Output, Place, Running, Tool, sandbox_notes};

const USUAL_WAIT_SECONDS: u64 = 30;
/// Linux takes no single argument longer than 128 KiB.
const MAX_COMMAND_BYTES: usize = 120_000;
const MAX_WRITES: usize = 16;

/// Run a bash command and get its output. Each call is a new shell in the home folder, with no
/// input. A command that outlasts the wait goes on in the background.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Shell {
    command: String,
    /// Folder to run in
    cwd: Option<String>,
    /// Default 30, at most 600
    wait_seconds: Option<u64>,
    /// Wake me when it ends, if it goes on in the background
    wake: Option<bool>,
    /// On host: the folders that it may change. Default: cwd
    writes: Option<Vec<String>>,
    /// On host: ask the person to run it with no sandbox. A last resort
    outside_sandbox: Option<bool>,
}

impl Shell {
    fn wait(&self) -> Duration {
        printout::wait_limit(self.wait_seconds.unwrap_or(USUAL_WAIT_SECONDS))
    }
}

impl Tool for Shell {
    fn action(&self) -> Action {
        Action::Run {
            command: self.command.clone(),
            cwd: self.cwd.clone(),
            writes: self.writes.clone(),
            outside_sandbox: self.outside_sandbox.unwrap_or(false),
        }
    }

    fn check(&self) -> Result<(), Failure> {
        if self.writes.as_ref().is_some_and(|folders| folders.len() > MAX_WRITES) {
            let advice =
                format!("`writes` takes up to {MAX_WRITES} folders. Name one that holds them.");
            return Err(Failure::advice(advice));
        }
        check(&self.command)
    }

    fn title(&self) -> String {
        self.command.clone()
    }

    fn run<'a>(self: Box<Self>, place: Place<'a>, context: Context<'a>) -> Running<'a> {
        Box::pin(run(*self, place, context))
    }
}

async fn run(call: Shell, place: Place<'_>, context: Context<'_>) -> Result<Output, Failure> {
    let wait = call.wait();
    let (workstation, id) = (context.computers.workstation(), context.call);
    let caller = Caller { turn: context.turn, computer: place.name.to_owned() };
    let terminal =
        workstation.start(place.computer, caller, id, call.command.clone(), call.cwd.clone())?;
    printout::watch(&terminal, id, wait, context).await;

    let status = terminal.status();
    if let Status { started: false, end: Some(Err(error)), .. } = status {
        terminal.dismiss();
        return Err(printout::unstarted(error, call.cwd.as_deref()));
    }
    let excerpt = terminal.take_unread().map_err(printout::unkept)?;
    if excerpt.gap.is_none() && status.exit.is_some_and(|exit| !exit.left_children) {
        terminal.dismiss();
    }

    let mut text = printout::worded(excerpt, id);
    if status.is_running() && !workstation.move_to_background(&terminal).await {
        let note = format!(
            "Stopped, because {MAX_BACKGROUND_COMMANDS} commands are in the background already. \
             End some of them with kill or pkill, then run it again."
        );
        add_note(&mut text, &note);
        return Ok(Output { text, failed: true, ..Output::default() });
    }
    if place.name == HOST && call.outside_sandbox != Some(true) {
        let notes = Vec::from_iter(sandbox_notes::on_host(&call.command, &text));
        notes.into_iter().for_each(|note| add_note(&mut text, note));
    }
    let awaits_end = call.wake == Some(true) && status.exit.is_none() && !status.has_ended();
    let follow = format!("To follow, call read_terminal with id {id}.");
    let note = match status.exit {
        Some(Exit { status, left_children: false }) => format!("Exit status {status}"),
        Some(Exit { status, left_children: true }) => {
            format!("Exit status {status}. What it started is still running. {follow}")
        }
        None if let Some(end) = &status.end => printout::lost(end.as_ref().err()).to_owned(),
        None if awaits_end => format!(
            "Still running, now in the background with id {id}. You will be woken when it ends, so you can end your turn."
        ),
        None => format!("Still running, now in the background. {follow}"),
    };
    add_note(&mut text, &note);

    let exit_status = status.exit.map(|exit| exit.status);
    let lost = exit_status.is_none() && status.has_ended();
    Ok(Output {
        text,
        failed: lost || exit_status.is_some_and(|status| status != 0),
        detail: (!lost).then_some(CallDetail::Command { exit_status }),
        awaits_end,
        ..Output::default()
    })
}

fn check(command: &str) -> Result<(), Failure> {
    let advice = if command.trim().is_empty() {
        "The command is empty. Give the text to run, such as: ls -l"
    } else if command.contains('\0') {
        "A command cannot hold a NUL character. To print one, use: printf '\\0'"
    } else if command.len() > MAX_COMMAND_BYTES {
        "The command is too long. Save it with write_file, then run that file."
    } else {
        return Ok(());
    };
    Err(Failure::advice(advice))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_is_thirty_seconds_and_at_most_ten_minutes() {
        let wait = |arguments| serde_json::from_str::<Shell>(arguments).unwrap().wait();
        assert_eq!(wait(r#"{"command": "x"}"#), Duration::from_secs(30));
        assert_eq!(wait(r#"{"command": "x", "wait_seconds": 45}"#), Duration::from_secs(45));
        assert_eq!(wait(r#"{"command": "x", "wait_seconds": 601}"#), Duration::from_secs(600));
    }
}
