//! A command's output as the model reads it.

use std::time::Duration;

use anybot_computers::{Error, Excerpt, Fault, Gap, Terminal};
use anybot_protocol::ItemId;

use crate::Context;
use crate::failure::Failure;

const MAX_WAIT_SECONDS: u64 = 600;

pub const GARBLED: &str = "Some output is not UTF-8 and is shown as \u{fffd}. If it is text in \
    another encoding, pipe it through iconv, or use read_file with its encoding argument.";

pub fn wait_limit(seconds: u64) -> Duration {
    Duration::from_secs(seconds.min(MAX_WAIT_SECONDS))
}

/// Waits for the shell to exit, showing its output to the person meanwhile. The limit starts
/// again if the command was held up by a question about the network.
pub async fn watch(terminal: &Terminal, id: ItemId, limit: Duration, context: Context<'_>) {
    loop {
        terminal.wait(limit, |excerpt| (context.live)(&joined(excerpt, id))).await;
        if terminal.status().exit.is_some() || !context.computers.requests_closed().await {
            return;
        }
    }
}

pub fn worded(excerpt: Excerpt, id: ItemId) -> String {
    let garbled = excerpt.garbled;
    let mut text = joined(excerpt, id);
    if garbled {
        add_note(&mut text, GARBLED);
    }
    text
}

/// Puts the tool's own words on a line of their own, set off from what it quotes.
pub fn add_note(text: &mut String, note: &str) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    *text += &format!("[{note}]");
}

pub fn unkept(fault: Fault) -> Failure {
    Failure::advice(format!("The command ran, but its output could not be kept: {fault}."))
}

/// Why a command went down without an exit status.
pub fn lost(error: Option<&Error>) -> &'static str {
    match error {
        Some(Error::Disconnected) => {
            "The connection dropped. The command is being ended, but may have done part of its \
             work. The next call reconnects."
        }
        _ => {
            "The computer stopped, which ended this command. Your files are intact, and it starts \
             again on your next call."
        }
    }
}

/// Why a command that never ran did not.
pub fn unstarted(error: Error, cwd: Option<&str>) -> Failure {
    Failure::at("run the command in", cwd.unwrap_or("the home folder"), error)
}

fn joined(Excerpt { mut head, gap, .. }: Excerpt, id: ItemId) -> String {
    if let Some(Gap { left_out, tail }) = gap {
        let (count, offset) = (left_out.end - left_out.start, left_out.start);
        let note = format!(
            "{count} bytes left out. For them, call read_terminal with id {id} and offset {offset}."
        );
        add_note(&mut head, &note);
        head = format!("{head}\n{tail}");
    }
    head
}
