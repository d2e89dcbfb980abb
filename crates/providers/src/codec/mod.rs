//! One file per wire format. Each writes a request and reads the events of a reply.

mod chat;
mod gemini;
mod messages;
mod ollama;
mod responses;

use std::fmt::Write;

use base64::Engine;
use serde_json::Value;

pub(crate) use gemini::continued;

use crate::draft::Draft;
use crate::repair::{Content, Entry, Step, repair};
use crate::vendor::{Format, Vendor};
use crate::{Endpoint, Failure, Picture, Prompt, tool};

const TOOLS: &str = "tools";

pub(crate) trait Decoder: Send {
    fn decode(
        &mut self,
        event: &Value,
        draft: &mut Draft,
        endpoint: &Endpoint,
    ) -> Result<(), Failure>;

    /// What must go back with this reply in later requests, beyond its text and calls.
    fn native(&mut self) -> Option<Value>;
}

impl Format {
    pub fn path(self, model: &str) -> String {
        match self {
            Self::Chat => "/chat/completions".into(),
            Self::Ollama => "/api/chat".into(),
            Self::Responses => "/responses".into(),
            Self::Messages => "/messages".into(),
            Self::Gemini => gemini::path(model),
        }
    }

    pub fn decoder(self) -> Box<dyn Decoder> {
        match self {
            Self::Chat => Box::<chat::Reader>::default(),
            Self::Ollama => Box::<ollama::Reader>::default(),
            Self::Responses => Box::<responses::Reader>::default(),
            Self::Messages => Box::<messages::Reader>::default(),
            Self::Gemini => Box::<gemini::Reader>::default(),
        }
    }
}

/// The request's body. Its history comes last, so that a longer one only adds to the end.
pub(crate) fn encode(vendor: &Vendor, prompt: &Prompt, tag: &str) -> String {
    let history = repair(&prompt.messages, tag, prompt.model.sees_pictures != Some(false));
    let encode = match vendor.format {
        Format::Chat => chat::encode,
        Format::Ollama => ollama::encode,
        Format::Responses => responses::encode,
        Format::Messages => messages::encode,
        Format::Gemini => gemini::encode,
    };
    let body = encode(vendor, prompt, &history);
    let mut text = String::from("{");
    for (key, value) in body.as_object().into_iter().flatten() {
        let comma = if text.len() > 1 { "," } else { "" };
        // The keys are the codecs' own plain words, and writing to a string cannot fail.
        let _ = match key.as_str() {
            TOOLS => {
                write!(text, "{comma}\"{key}\":{}", tool::declare(&prompt.tools, vendor.format))
            }
            _ => write!(text, "{comma}\"{key}\":{value}"),
        };
    }
    text + "}"
}

/// Reads JSON in which any field may be missing or null.
pub(crate) trait Json {
    fn text(&self) -> &str;
    fn items(&self) -> &[Value];
    fn count(&self) -> u64;
}

impl Json for Value {
    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    /// Bounded, so that sums of a server's figures cannot overflow.
    fn count(&self) -> u64 {
        self.as_u64().unwrap_or_default().min(u32::MAX.into())
    }
}

/// Adds `piece` to the text under `key`, in an object.
fn append(object: &mut Value, key: &str, piece: &str) {
    let Some(fields) = object.as_object_mut() else { return };
    match fields.entry(key).or_insert(Value::Null) {
        Value::String(text) => text.push_str(piece),
        other => *other = piece.into(),
    }
}

/// The part for `text`, unless that is empty, then one for each picture.
fn parts(
    content: &Content,
    text: impl Fn(&str) -> Value,
    picture: impl Fn(&Picture) -> Value,
) -> Vec<Value> {
    let text = (!content.text.is_empty()).then(|| text(&content.text));
    text.into_iter().chain(content.pictures.iter().copied().map(picture)).collect()
}

impl Prompt {
    /// Whether to ask for reasoning, which only a model known to lack it is spared.
    fn may_think(&self) -> bool {
        self.model.thinks != Some(false)
    }

    fn effort_word(&self) -> Option<Value> {
        self.effort.filter(|_| self.may_think()).map(|effort| serde_json::json!(effort))
    }

    fn system_text(&self) -> Option<&str> {
        Some(self.system.as_str()).filter(|system| !system.trim().is_empty())
    }

    /// Marks where [`encode`] writes the tools, if there are any: several servers refuse an empty list.
    fn place_tools(&self, body: &mut Value) {
        if !self.tools.is_empty() {
            body[TOOLS] = Value::Null;
        }
    }
}

impl<'a> Step<'a> {
    /// A user message with the results' pictures, for formats whose results hold only text.
    fn pictures_of_results(&self) -> Option<Content<'a>> {
        let pictures: Vec<_> =
            self.exchanges.iter().flat_map(|call| call.result.pictures.iter().copied()).collect();
        let text = "The pictures from the tool results above, in order:".into();
        (!pictures.is_empty()).then_some(Content { text, pictures })
    }
}

impl Picture {
    fn base64(&self) -> String {
        base64::prelude::BASE64_STANDARD.encode(&self.bytes)
    }

    fn data_url(&self) -> String {
        format!("data:{};base64,{}", self.media_type, self.base64())
    }
}

type History<'a> = [Entry<'a>];
