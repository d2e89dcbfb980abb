//! Makes any history one that every provider accepts.
//!
//! Each message is repaired from the messages before it alone, so a longer history repairs to a
//! longer request with the same beginning, and the provider's cache stays warm.

use std::borrow::Cow;
use std::collections::HashSet;

use serde_json::{Value, json};

use crate::codec::Json;
use crate::{Call, Message, Native, Picture};

const MAX_ID_LENGTH: usize = 40;
const MAX_NAME_LENGTH: usize = 64;
const PICTURE_TYPES: [&str; 4] = ["image/png", "image/jpeg", "image/webp", "image/gif"];

pub(crate) const NO_RESULT: &str = "The call was interrupted and gave no result.";
pub(crate) const NO_OUTPUT: &str = "(no output)";
pub(crate) const NO_PICTURE: &str = "[A picture was here, which this model cannot be shown.]";
pub(crate) const GO_ON: &str = "(continue)";

#[derive(Debug, PartialEq)]
pub(crate) enum Entry<'a> {
    User(Content<'a>),
    Assistant(Step<'a>),
}

/// Text, pictures or both.
#[derive(Debug, PartialEq)]
pub(crate) struct Content<'a> {
    pub text: Cow<'a, str>,
    pub pictures: Vec<&'a Picture>,
}

/// A reply with text, calls or both.
#[derive(Debug, PartialEq)]
pub(crate) struct Step<'a> {
    pub text: &'a str,
    pub exchanges: Vec<Exchange<'a>>,
    /// What the codec kept of this reply, if it is going back to where it came from.
    pub native: Option<&'a Value>,
}

/// A call with its one result.
#[derive(Debug, PartialEq)]
pub(crate) struct Exchange<'a> {
    pub id: String,
    pub name: String,
    /// An object, as text and parsed.
    pub arguments: Cow<'a, str>,
    pub input: Value,
    pub result: Content<'a>,
    pub is_error: bool,
}

impl Native {
    pub(crate) fn new(tag: String, calls: &[Call], reply: Value) -> Self {
        let ids: Vec<_> = calls.iter().map(|call| &call.id).collect();
        let mut json = json!({ "calls": ids });
        json["reply"] = reply;
        Self { tag, json }
    }

    /// The reply, if the reader is its writer and the message still has all its calls.
    fn reply(&self, tag: &str, calls: &[Call]) -> Option<&Value> {
        let ids = self.json["calls"].items().iter().map(Json::text);
        self.json.get("reply").filter(|_| self.tag == tag && ids.eq(calls.iter().map(|c| &c.id)))
    }
}

/// The entries begin with the user, never hold two replies with nothing between them, and end
/// with something for the model to answer.
pub(crate) fn repair<'a>(
    messages: &'a [Message],
    tag: &str,
    sees_pictures: bool,
) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    let mut taken = HashSet::new();
    // The latest reply's calls that lack a result, by position and original id.
    let mut waiting: Vec<(usize, &str)> = Vec::new();
    for message in messages {
        match message {
            Message::User { text, pictures } => {
                let content = Content::new(text, pictures, sees_pictures);
                if !content.text.is_empty() || !content.pictures.is_empty() {
                    entries.push(Entry::User(content));
                }
            }
            Message::Assistant { text, calls, native } => {
                let text = unless_blank(text);
                if text.is_empty() && calls.is_empty() {
                    continue;
                }
                let native = native.as_ref().and_then(|native| native.reply(tag, calls));
                let exchanges =
                    calls.iter().map(|call| unanswered(call, native.is_some(), &mut taken));
                waiting = calls.iter().map(|call| call.id.as_str()).enumerate().collect();
                give_the_floor(&mut entries);
                entries.push(Entry::Assistant(Step {
                    text,
                    exchanges: exchanges.collect(),
                    native,
                }));
            }
            Message::Result { call_id, text, is_error, picture } => {
                if let Some(Entry::Assistant(step)) = entries.last_mut()
                    && let Some(found) = waiting.iter().position(|(_, id)| id == call_id)
                {
                    let exchange = &mut step.exchanges[waiting.remove(found).0];
                    exchange.is_error = *is_error;
                    exchange.result = Content::new(text, picture.as_slice(), sees_pictures);
                    if exchange.result.text.is_empty() {
                        exchange.result.text = NO_OUTPUT.into();
                    }
                }
            }
        }
    }
    give_the_floor(&mut entries);
    entries
}

/// Makes it the model's turn to speak, if it is not.
fn give_the_floor(entries: &mut Vec<Entry>) {
    match entries.last() {
        Some(Entry::User(_)) => {}
        Some(Entry::Assistant(step)) if !step.exchanges.is_empty() => {}
        _ => entries.push(Entry::User(Content::new(GO_ON, &[], false))),
    }
}

impl<'a> Content<'a> {
    fn new(text: &'a str, all: &'a [Picture], sees_pictures: bool) -> Self {
        let sendable = |picture: &&Picture| {
            sees_pictures
                && !picture.bytes.is_empty()
                && PICTURE_TYPES.contains(&picture.media_type.as_str())
        };
        let pictures: Vec<_> = all.iter().filter(sendable).collect();
        let mut text = Cow::from(unless_blank(text));
        for _ in pictures.len()..all.len() {
            let separator = if text.is_empty() { "" } else { "\n" };
            text.to_mut().extend([separator, NO_PICTURE]);
        }
        Self { text, pictures }
    }
}

fn unanswered<'a>(call: &'a Call, is_native: bool, taken: &mut HashSet<String>) -> Exchange<'a> {
    // A provider accepts its own ids whatever they look like, and its signatures may name them.
    let portable = (1..=MAX_ID_LENGTH).contains(&call.id.len()) && call.id.chars().all(is_plain);
    let usable = (is_native || portable) && taken.insert(call.id.clone());
    let id = if usable { call.id.clone() } else { fresh_id(taken) };
    let (arguments, input) = match serde_json::from_str(&call.arguments) {
        Ok(input @ Value::Object(_)) => (Cow::from(&call.arguments), input),
        _ => {
            let input = match unless_blank(&call.arguments) {
                "" => json!({}),
                malformed => json!({ "invalid_json": malformed }),
            };
            (input.to_string().into(), input)
        }
    };
    let result = Content::new(NO_RESULT, &[], false);
    Exchange { id, name: valid_name(&call.name), arguments, input, result, is_error: true }
}

/// Nine letters and digits, which even the strictest chat template accepts.
pub(crate) fn fresh_id(taken: &mut HashSet<String>) -> String {
    let mut number = taken.len();
    loop {
        let id = format!("call{number:05}");
        if taken.insert(id.clone()) {
            return id;
        }
        number += 1;
    }
}

/// A model can invent a name that its own provider then refuses to read back.
fn valid_name(name: &str) -> String {
    let lead = (!name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')).then_some('_');
    let rest = name.chars().map(|c| if is_plain(c) { c } else { '_' });
    lead.into_iter().chain(rest).take(MAX_NAME_LENGTH).collect()
}

fn is_plain(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-')
}

fn unless_blank(text: &str) -> &str {
    if text.trim().is_empty() { "" } else { text }
}
