use anybot_computers::{Error, KEPT_BYTES_AT_EACH_END, Page, Status, Terminal, Usage};
use anybot_permissions::Action;
use anybot_protocol::{CallDetail, ItemId};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::failure::Failure;
use crate::printout::{self, add_note};
use crate::{Context, Output, Place, Running, Tool};

/// Get a background command's new output, exit status, and use of CPU and memory.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadTerminal {
    /// From shell's result
    id: i64,
    /// Wait for it to exit first. Default 0, at most 600
    wait_seconds: Option<u64>,
    /// Read earlier output instead, from this byte
    offset: Option<u64>,
}

impl Tool for ReadTerminal {
    fn action(&self) -> Action {
        Action::Watch
    }

    fn title(&self) -> String {
        format!("#{}", self.id)
    }

    fn terminal(&self) -> Option<ItemId> {
        Some(ItemId(self.id))
    }

    fn run<'a>(self: Box<Self>, _: Place<'a>, context: Context<'a>) -> Running<'a> {
        Box::pin(run(*self, context))
    }
}

async fn run(call: ReadTerminal, context: Context<'_>) -> Result<Output, Failure> {
    let id = ItemId(call.id);
    let terminal = context.computers.workstation().terminal(id).ok_or_else(|| {
        Failure::advice(format!(
            "There is no terminal with id {id}. Use an id that shell gave you. Old terminals are \
             dropped, and a restart ends all of them; run the command again if you need it."
        ))
    })?;
    let wait = printout::wait_limit(call.wait_seconds.unwrap_or(0));
    printout::watch(&terminal, id, wait, context).await;

    let usage = terminal.usage().await;
    // Before the output, so that an exit is never reported ahead of what was printed.
    let status = terminal.status();
    let mut text = match call.offset {
        Some(offset) => paged(terminal.page(offset).map_err(printout::unkept)?, offset),
        None => printout::worded(terminal.take_unread().map_err(printout::unkept)?, id),
    };
    if text.is_empty() {
        add_note(&mut text, "No new output");
    }
    add_note(&mut text, &state(&terminal, &status, &usage));

    let exit_status = status.exit.map(|exit| exit.status);
    let went_wrong = exit_status.map_or(usage.is_err(), |status| status != 0);
    Ok(Output {
        text,
        // Reading back through a failed command's output is not itself a failure.
        failed: went_wrong && call.offset.is_none(),
        detail: (exit_status.is_some() || usage.is_ok())
            .then_some(CallDetail::Command { exit_status }),
        ..Output::default()
    })
}

fn paged(Page { mut text, bytes, total_bytes, garbled }: Page, offset: u64) -> String {
    if garbled {
        add_note(&mut text, printout::GARBLED);
    }
    let mut note = format!("Bytes {} to {} of {total_bytes}.", bytes.start, bytes.end);
    if bytes.start > offset.saturating_add(char::MAX.len_utf8() as u64) {
        note += &format!(" Only the first and last {} MiB are kept.", KEPT_BYTES_AT_EACH_END >> 20);
    }
    if bytes.end < total_bytes {
        note += &format!(" Read on with offset {}.", bytes.end);
    }
    add_note(&mut text, &note);
    text
}

fn state(terminal: &Terminal, status: &Status, usage: &Result<Usage, Error>) -> String {
    let Usage { processes, cpu, resident_bytes } = match usage {
        Ok(usage) => usage,
        Err(error @ (Error::Lost | Error::Disconnected)) => {
            return printout::lost(Some(error)).to_owned();
        }
        Err(error) => return format!("It did not run: {}.", crate::one_line(&error.to_string())),
    };
    let state = match status.exit {
        Some(exit) => format!("Exit status {}", exit.status),
        None => "Still running".to_owned(),
    };
    let stopped = if terminal.was_stopped() { "It was stopped. " } else { "" };
    let (cpu, megabytes) = (cpu.as_secs_f64(), *resident_bytes as f64 / 1e6);
    format!(
        "{stopped}{state}. Processes: {processes}. CPU: {cpu:.1} s. Resident: {megabytes:.0} MB."
    )
}
