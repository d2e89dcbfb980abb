//! The one place where transcript items become messages for a model.

use std::collections::HashMap;

use anybot_protocol::{Attachment, Body, CallState, Item, ItemId, Notice, TextState};
use anybot_providers::{Call, Message, Native, Picture};
use anybot_store::Entry;

use super::tokens;

/// The results of one step share this part of the context, so that one step always fits.
const RESULTS_SHARE: u64 = 5;
const SMALLEST_RESULT: u64 = 100;
const UNSEEN: &str = "\n[The picture is not shown to you.]";
const GO_ON: &str = "Continue from where you stopped.";

pub(crate) struct Stored {
    /// In the model's order.
    pub entries: Vec<Entry>,
    pub native_replies: HashMap<i64, Native>,
    pub pictures: HashMap<ItemId, Vec<Picture>>,
}

/// The messages that one request delivered, the reply to it, and the results of its calls.
/// A context is only ever cut between steps.
#[derive(Debug, Default)]
pub(crate) struct Step {
    pub number: i64,
    pub messages: Vec<Message>,
    pub tokens: u64,
    pub from_person: bool,
    /// Its messages that belong to the request being worked on, and their size.
    pub request: Vec<ItemId>,
    pub request_tokens: u64,
}

/// The last step returned is always `current`, which has no reply yet.
pub(crate) fn steps(mut stored: Stored, current: i64, context_tokens: u32) -> Vec<Step> {
    let opens_turn = |entry: &&Entry| match &entry.item.body {
        Body::User { steering, .. } => !steering,
        body => is_wake(body),
    };
    let request_from = stored.entries.iter().rfind(opens_turn).map(|entry| entry.item.id);
    let mut groups: Vec<(i64, Vec<Entry>)> = Vec::new();
    for entry in std::mem::take(&mut stored.entries) {
        match groups.last_mut() {
            Some((number, entries)) if *number == entry.step => entries.push(entry),
            _ => groups.push((entry.step, vec![entry])),
        }
    }
    if groups.last().is_none_or(|(number, _)| *number != current) {
        groups.push((current, Vec::new()));
    }

    let mut steps: Vec<Step> = Vec::new();
    for (number, entries) in groups {
        let mut step = convert(number, entries, &mut stored, request_from, context_tokens);
        if step.messages.is_empty() && number != current {
            continue;
        }
        // After Continue the model spoke last, and would have nothing to answer.
        let previous = steps.last().and_then(|step| step.messages.last());
        let is_addressed = matches!(step.messages.first(), Some(Message::User { .. }));
        if !is_addressed && matches!(previous, Some(Message::Assistant { .. })) {
            step.messages.insert(0, Message::User { text: GO_ON.into(), pictures: Vec::new() });
        }
        step.tokens = step.messages.iter().map(tokens::of_message).sum();
        steps.push(step);
    }
    steps
}

/// A request that does not come from the person.
fn is_wake(body: &Body) -> bool {
    matches!(
        body,
        Body::SendMessage { .. }
            | Body::Notice { notice: Notice::RunStarted { .. } | Notice::HelperStarted }
    )
}

fn request(item: &Item, label: &str) -> String {
    let (heading, attachments) = match &item.body {
        Body::User { attachments, .. } => (label.to_owned(), &attachments[..]),
        Body::SendMessage { name, attachments, .. } => (
            format!("From the bot {name:?}, not from the person. Your final reply goes back to it"),
            &attachments[..],
        ),
        _ => ("From the app".to_owned(), &[][..]),
    };
    attachments
        .iter()
        .fold(format!("[{heading}]\n{}", item.text), |text, file| text + &attached(file))
}

pub(crate) fn attached(file: &Attachment) -> String {
    format!("\n[Attached on your computer: {:?}, {} bytes]", file.path, file.bytes)
}

/// The most tokens that a model is shown of each result, in a step with this many calls.
pub(crate) fn result_limit(context_tokens: u32, calls: usize) -> u64 {
    (u64::from(context_tokens) / RESULTS_SHARE / calls.max(1) as u64).max(SMALLEST_RESULT)
}

fn convert(
    number: i64,
    entries: Vec<Entry>,
    stored: &mut Stored,
    request_from: Option<ItemId>,
    context_tokens: u32,
) -> Step {
    let calls = entries.iter().filter(|entry| matches!(entry.item.body, Body::ToolCall(_))).count();
    let result_limit = result_limit(context_tokens, calls);
    let mut step = Step { number, ..Step::default() };
    let (mut said, mut calls, mut results) = (String::new(), Vec::new(), Vec::new());
    for Entry { item, label, pictures: stored_pictures, .. } in entries {
        let mut pictures = stored.pictures.remove(&item.id).unwrap_or_default();
        let unseen = if stored_pictures > 0 && pictures.is_empty() { UNSEEN } else { "" };
        match item.body {
            ref body if matches!(body, Body::User { .. }) || is_wake(body) => {
                let message = Message::User { text: request(&item, &label) + unseen, pictures };
                if Some(item.id) >= request_from {
                    step.request.push(item.id);
                    step.request_tokens += tokens::of_message(&message);
                }
                step.from_person = true;
                step.messages.push(message);
            }
            Body::AssistantText { state, .. } if state != TextState::Replaced => said += &item.text,
            Body::ToolCall(call) => {
                let (text, picture) =
                    (tokens::clip(item.text, result_limit) + unseen, pictures.pop());
                results.push(Message::Result {
                    call_id: label.clone(),
                    text,
                    is_error: call.state != CallState::Done,
                    picture,
                });
                calls.push(Call { id: label, name: call.tool, arguments: call.arguments });
            }
            // What the app has to say, such as that the person undid a turn.
            Body::Notice { .. } | Body::Changes(_) if !item.text.is_empty() => {
                let text = format!("[{}]", item.text);
                step.messages.push(Message::User { text, pictures: Vec::new() });
            }
            _ => {}
        }
    }
    if !said.is_empty() || !calls.is_empty() {
        step.messages.push(Message::Assistant {
            text: said,
            calls,
            native: stored.native_replies.remove(&number),
        });
        step.messages.append(&mut results);
    }
    step
}
