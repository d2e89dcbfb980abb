//! What is sent to a model, in no provider's format.

use std::time::Duration;

use anybot_protocol::{Effort, Model, ProviderKind, Secret};
use serde::{Deserialize, Serialize};

use crate::Tool;

#[derive(Debug, Clone, PartialEq)]
pub struct Endpoint {
    pub kind: ProviderKind,
    /// Without a trailing slash.
    pub base_url: String,
    pub key: Option<Secret>,
    /// How long a reply may go without a byte.
    pub stall_limit: Duration,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Prompt {
    /// The model's id, with what the provider reported about it.
    pub model: Model,
    /// The context size that the bot works with; Ollama is told to load this much.
    pub context_tokens: u32,
    pub effort: Option<Effort>,
    /// The same for every request of one chat.
    pub cache_key: String,
    pub system: String,
    pub tools: Vec<Tool>,
    pub messages: Vec<Message>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ToolSpec {
    pub name: String,
    pub description: String,
    pub schema: serde_json::Value,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Message {
    User {
        text: String,
        pictures: Vec<Picture>,
    },
    Assistant {
        text: String,
        calls: Vec<Call>,
        native: Option<Native>,
    },
    /// Answers a call of the nearest assistant message before it.
    Result {
        call_id: String,
        text: String,
        is_error: bool,
        picture: Option<Picture>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call {
    pub id: String,
    pub name: String,
    /// As the model wrote them, so possibly not valid JSON.
    pub arguments: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    pub media_type: String,
    pub bytes: Vec<u8>,
}

/// A reply in the provider's own JSON, which carries its reasoning and signatures.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Native {
    /// Identifies the format, address, model and key. The JSON goes back only where it matches.
    pub tag: String,
    pub json: serde_json::Value,
}
