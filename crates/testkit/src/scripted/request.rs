//! A request read out of its format, and the rules that all formats share.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use anybot_protocol::ProviderKind;
use serde_json::Value;

use super::refusal::Refusal;
use super::{Format, Said};

/// The listed model that neither thinks nor sees pictures.
pub const PLAIN_MODEL: &str = "scripted-plain";

pub struct Request {
    pub kind: ProviderKind,
    pub format: Format,
    pub model: String,
    pub key: Option<String>,
    pub system: String,
    pub tools: Vec<String>,
    pub turns: Vec<Turn>,
    pub pictures: usize,
    /// A digest of all that was sent, to which Claude binds its thinking.
    pub binding: u64,
    /// The first thing wrong with it.
    pub refusal: Option<Refusal>,
    tool_quarters: u64,
}

pub enum Turn {
    User(String),
    Assistant { text: String, calls: Vec<Call>, signed: bool },
    Result { id: String, text: String },
}

pub struct Call {
    pub id: String,
    pub name: String,
    pub arguments: String,
}

impl Request {
    pub fn new(kind: ProviderKind, format: Format, model: String, key: Option<String>) -> Self {
        Self {
            kind,
            format,
            model,
            key,
            system: String::new(),
            tools: Vec::new(),
            turns: Vec::new(),
            pictures: 0,
            binding: 0,
            refusal: None,
            tool_quarters: 0,
        }
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        self.refusal.get_or_insert(refusal);
    }

    pub fn require(&mut self, holds: bool, message: &str) {
        if !holds {
            self.refuse(Refusal::Invalid(message.to_owned()));
        }
    }

    /// Only this model, under this key, makes or accepts this signature.
    pub fn sign(&self, text: &str) -> String {
        format!("sign{:016x}", digest((self.kind, &self.model, &self.key, text)))
    }

    pub fn add_tool(&mut self, tool: &Value, schema_key: &str) {
        let (name, schema) = (text(&tool["name"]), &tool[schema_key]);
        self.require(is_name(name), &format!("Invalid tool name: '{name}'."));
        self.require(!self.tools.iter().any(|known| known == name), "Tool names must be unique.");
        let combines = ["oneOf", "anyOf", "allOf"].iter().any(|key| schema.get(key).is_some());
        self.require(
            schema["type"] == "object" && !combines,
            &format!(
                "{schema_key} must be an object without oneOf, allOf, or anyOf at the top level"
            ),
        );
        self.tool_quarters +=
            quarters(name) + quarters(text(&tool["description"])) + quarters(&schema.to_string());
        self.tools.push(name.to_owned());
    }

    /// Takes a picture's bytes in base64.
    pub fn add_picture(&mut self, data: &str) {
        let is_base64 = data.bytes().all(|b| b.is_ascii_alphanumeric() || b"+/=".contains(&b));
        self.require(is_base64 && !data.is_empty(), "Invalid base64 data.");
        self.require(self.model != PLAIN_MODEL, "This model does not support image input.");
        self.pictures += 1;
    }

    pub fn add_picture_url(&mut self, url: &str) {
        let data = url.strip_prefix("data:image/").and_then(|rest| rest.split_once(";base64,"));
        self.add_picture(data.map_or("", |(_, data)| data));
    }

    /// Every call is answered once, straight after its reply, and no id comes twice.
    pub fn check_pairs(&mut self) {
        if let Err(message) = check_pairs(&self.turns) {
            self.refuse(Refusal::Invalid(message));
        }
    }

    pub fn tokens(&self) -> u64 {
        let turns: u64 = self.turns.iter().map(Turn::quarters).sum();
        (quarters(&self.system) + self.tool_quarters + turns).div_ceil(4)
    }

    /// Forgets the oldest messages until the rest fit, but never the newest.
    pub fn truncate(&mut self, limit: u64) {
        let mut excess = self.tokens().saturating_sub(limit) * 4;
        let older = &self.turns[..self.turns.len().saturating_sub(1)];
        let dropped = older.iter().take_while(|turn| {
            let more = excess > 0;
            excess = excess.saturating_sub(turn.quarters());
            more
        });
        self.turns.drain(..dropped.count());
    }
}

fn check_pairs(turns: &[Turn]) -> Result<(), String> {
    let mut ids = HashSet::new();
    let mut waiting: Vec<&str> = Vec::new();
    let settled = |waiting: &[&str]| match waiting.first() {
        Some(id) => Err(format!("No tool output found for function call {id}.")),
        None => Ok(()),
    };
    for turn in turns {
        match turn {
            Turn::User(_) => settled(&waiting)?,
            Turn::Assistant { calls, .. } => {
                settled(&waiting)?;
                for Call { id, name, arguments } in calls {
                    let id_is_valid = (1..=40).contains(&id.len()) && id.chars().all(is_plain);
                    if !id_is_valid || !is_name(name) {
                        return Err(format!("Call '{id}' to '{name}' does not match the pattern."));
                    }
                    if !ids.insert(id) {
                        return Err(format!("Tool call ids must be unique: {id}."));
                    }
                    if !serde_json::from_str(arguments).is_ok_and(|json: Value| json.is_object()) {
                        return Err(format!("The arguments of {id} are not a JSON object."));
                    }
                    waiting.push(id);
                }
            }
            Turn::Result { id, .. } => {
                let found = waiting.iter().position(|waiting| waiting == id);
                waiting.remove(found.ok_or(format!("No tool call found for the output {id}."))?);
            }
        }
    }
    settled(&waiting)?;
    if turns.is_empty() { Err("At least one message is required.".into()) } else { Ok(()) }
}

impl Turn {
    fn quarters(&self) -> u64 {
        match self {
            Self::User(text) | Self::Result { text, .. } => quarters(text),
            Self::Assistant { text, calls, .. } => {
                let calls =
                    calls.iter().map(|call| quarters(&call.name) + quarters(&call.arguments));
                quarters(text) + calls.sum::<u64>()
            }
        }
    }

    pub fn said(&self) -> Said {
        match self {
            Self::User(text) => Said::User(text.clone()),
            Self::Result { text, .. } => Said::Result { text: text.clone() },
            Self::Assistant { text, calls, .. } => Said::Assistant {
                text: text.clone(),
                calls: calls
                    .iter()
                    .map(|call| (call.name.clone(), call.arguments.clone()))
                    .collect(),
            },
        }
    }
}

impl Call {
    pub fn new(id: &Value, name: &Value, arguments: impl Into<String>) -> Self {
        Self { id: text(id).into(), name: text(name).into(), arguments: arguments.into() }
    }
}

/// Quarters of a token: one for a Latin character and four for a CJK one.
pub fn quarters(text: &str) -> u64 {
    if text.is_ascii() {
        return text.len() as u64;
    }
    text.chars().map(|c| if c >= '\u{2e80}' { 4 } else { 1 }).sum()
}

pub fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn is_name(name: &str) -> bool {
    name.len() <= 64
        && name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(is_plain)
}

fn is_plain(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}
