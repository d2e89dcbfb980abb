//! Words the items of a chat.

use anybot_protocol::{
    Body, CallState, Direction, Item, Notice, OWN_COMPUTER, Ruling, TextState, ToolCall,
};
use serde_json::json;

use super::output::Output;
use super::{card, changes, memory, runs, visible};
use crate::words::Words;

/// An item as `anybot history` prints it. `None` for what it leaves out.
pub fn entry(item: &Item, bot: &str, output: &Output) -> Option<String> {
    let words = &output.words;
    let speech = |name: &str, state: TextState| {
        let heading = words.with("cli-speaker", &json!({ "name": name, "state": state }));
        vec![heading, item.text.trim_end().to_owned()]
    };
    let lines = match &item.body {
        Body::SendMessage { direction, name, attachments, .. } => {
            let (from, to) = match direction {
                Direction::Sent => (bot, name.as_str()),
                Direction::Received => (name.as_str(), bot),
            };
            let names = json!({ "from": visible::line(from), "to": visible::line(to) });
            let mut lines = vec![words.with("cli-message", &names), visible::block(&item.text)];
            lines.extend(attachments.iter().map(|file| format!("  {}", visible::line(&file.path))));
            lines
        }
        Body::User { attachments, .. } => {
            let mut lines = speech(&words.get("cli-you"), TextState::Complete);
            lines.extend(attachments.iter().map(|file| file.path.clone()));
            lines
        }
        Body::AssistantText { state, .. } if item.helper.is_some() => {
            speech(&words.get("cli-helper"), *state)
        }
        Body::AssistantText { state, .. } => speech(bot, *state),
        Body::Thinking { .. } => return None,
        Body::ToolCall(call) => [vec![call_line(call)], call_notes(call, output)].concat(),
        Body::Notice { notice } => {
            let rest = match notice {
                Notice::Undone { restored } | Notice::Redone { restored } => {
                    changes::left_alone(restored, words)
                }
                _ => String::new(),
            };
            vec![format!(
                "[{}]{}{rest}",
                headline(notice, item.at_ms, words),
                evidence(notice, words)
            )]
        }
        Body::Request(ask) => vec![
            format!("? {}", card::question(ask, bot, words)),
            visible::block(&item.text),
            format!("  {}", card::outcome(ask, words)),
        ],
        Body::Changes(it) => vec![changes::summary(it, bot, item.turn_id, words)],
    };
    Some(set_in(item, lines.join("\n")))
}

/// A helper's lines stand apart from its bot's.
pub fn set_in(item: &Item, text: String) -> String {
    if item.helper.is_some() { format!("  ┆ {}", text.replace('\n', "\n  ┆ ")) } else { text }
}

pub fn notice(notice: &Notice, at_ms: i64, words: &Words) -> String {
    headline(notice, at_ms, words) + &evidence(notice, words)
}

fn headline(notice: &Notice, at_ms: i64, words: &Words) -> String {
    let text = words.notice(notice, at_ms);
    match notice {
        Notice::RunStarted { late: true, .. } => words.with("cli-late", &json!({ "text": text })),
        Notice::RunEnded { outcome, quiet, .. } => {
            let outcome = runs::ending(*outcome, *quiet, 1, words);
            words.with("cli-with-outcome", &json!({ "text": text, "outcome": outcome }))
        }
        Notice::CommandEnded { exit_status: Some(status), .. } => {
            words.with("cli-with-status", &json!({ "text": text, "status": status }))
        }
        _ => text,
    }
}

fn evidence(notice: &Notice, words: &Words) -> String {
    match notice {
        Notice::Remembered { note } | Notice::Forgot { note } => {
            format!("\n{}\n  {}", visible::block(&note.text), memory::origin(note, words))
        }
        Notice::CheckFailed { command, output } => {
            format!("\n{}", visible::block(&format!("$ {command}\n{output}")))
        }
        _ => String::new(),
    }
}

/// Words what has no text of its own, so that a script finds text in every item.
pub fn with_text(mut item: Item, words: &Words) -> Item {
    match (&item.body, item.text.as_str()) {
        (Body::Notice { notice }, "") => item.text = headline(notice, item.at_ms, words),
        (Body::Changes(it), "") => item.text = changes::headline(it, words),
        _ => {}
    }
    item
}

pub fn call_line(call: &ToolCall) -> String {
    let mark = match call.state {
        CallState::Queued | CallState::Running => '›',
        CallState::Done => '✓',
        CallState::Failed => '✗',
        CallState::Stopped | CallState::Interrupted => '■',
    };
    let elsewhere = call.computer.as_deref().filter(|&computer| computer != OWN_COMPUTER);
    let computer = elsewhere.map(|computer| format!("[{computer}] ")).unwrap_or_default();
    visible::line(format!("{mark} {computer}{} {}", call.tool, call.title).trim_end())
}

/// The lines under a call. The person's own answer shows with its request instead.
pub fn call_notes(call: &ToolCall, output: &Output) -> Vec<String> {
    let ruling = call
        .ruling
        .as_ref()
        .filter(|ruling| !matches!(ruling, Ruling::OnlyReads | Ruling::Person | Ruling::Denied));
    let notes = [
        ruling.map(|ruling| card::ruling(ruling, &output.words)),
        call.recording.map(|_| output.words.get("cli-recording")),
        call.no_undo.then(|| output.words.get("cli-caution-no-undo")),
    ];
    notes.into_iter().flatten().map(|note| format!("  {note}")).collect()
}
