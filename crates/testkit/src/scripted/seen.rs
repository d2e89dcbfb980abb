//! A request, as a test sees it.

use std::time::Instant;

use serde_json::Value;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    Chat,
    Ollama,
    Responses,
    Messages,
    Gemini,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Said {
    User(String),
    /// Each call is a name and its arguments.
    Assistant {
        text: String,
        calls: Vec<(String, String)>,
    },
    Result {
        text: String,
    },
}

#[derive(Debug, Clone)]
pub struct Seen {
    pub format: Format,
    pub model: String,
    pub body: String,
    pub json: Value,
    pub key: Option<String>,
    /// When its last byte had been read.
    pub arrived: Instant,
    /// When each chunk of the reply was handed to the socket. Every pause starts a new chunk.
    pub sent: Vec<Instant>,
    pub system: String,
    pub tools: Vec<String>,
    /// What the model got to read, so without what Ollama dropped.
    pub messages: Vec<Said>,
    pub pictures: usize,
}

impl Seen {
    /// The newest tool result, even if other messages follow it.
    pub fn last_result(&self) -> Option<&str> {
        self.messages.iter().rev().find_map(|said| match said {
            Said::Result { text } => Some(text.as_str()),
            _ => None,
        })
    }

    /// The newest user message, even if other messages follow it.
    pub fn last_user(&self) -> Option<&str> {
        self.messages.iter().rev().find_map(|said| match said {
            Said::User(text) => Some(text.as_str()),
            _ => None,
        })
    }
}
