//! A reply while it arrives, and the limits on its size.

use std::collections::{HashSet, VecDeque};
use std::mem::take;

use anybot_protocol::Usage;
use serde_json::Value;

use crate::repair::fresh_id;
use crate::{Call, Ending, Failure, Native, Piece};

/// Many times the longest reply that any model can write.
pub(crate) const MAX_REPLY_BYTES: usize = 8 << 20;
pub(crate) const MAX_CALLS: usize = 128;

#[derive(Debug, Default, PartialEq)]
pub(crate) enum Progress {
    #[default]
    Open,
    /// The model has finished, but its usage may follow.
    Finished,
    Closed,
    /// The rest of the reply must be asked for with this token.
    Interrupted(String),
}

#[derive(Default)]
pub(crate) struct Draft {
    pub pieces: VecDeque<Piece>,
    pub calls: Vec<Call>,
    pub usage: Option<Usage>,
    pub truncated: bool,
    pub progress: Progress,
    pub call_bytes: usize,
    has_text: bool,
    bytes: usize,
}

impl Draft {
    /// Counts bytes that somebody will hold until the reply ends.
    pub fn charge(&mut self, bytes: usize) -> Result<(), Failure> {
        self.bytes += bytes;
        if self.bytes > MAX_REPLY_BYTES {
            return Err(Failure::bad_reply(format!("a reply over {} MiB", MAX_REPLY_BYTES >> 20)));
        }
        Ok(())
    }

    /// A copy of `json` to hold until the reply ends.
    pub fn keep(&mut self, json: &Value) -> Result<Value, Failure> {
        self.charge(json.to_string().len() + size_of::<Value>())?;
        Ok(json.clone())
    }

    pub fn text(&mut self, text: &str) -> Result<(), Failure> {
        self.charge(text.len())?;
        if !text.is_empty() {
            self.has_text = true;
            self.pieces.push_back(Piece::Text(text.to_owned()));
        }
        Ok(())
    }

    pub fn thinking(&mut self, text: &str) -> Result<(), Failure> {
        self.charge(text.len())?;
        if !text.is_empty() {
            self.pieces.push_back(Piece::Thinking(text.to_owned()));
        }
        Ok(())
    }

    /// Opens a call and gives its position.
    pub fn call(&mut self, id: &str, name: &str, arguments: &Value) -> Result<usize, Failure> {
        if self.calls.len() == MAX_CALLS {
            return Err(Failure::bad_reply(format!("over {MAX_CALLS} tool calls in one reply")));
        }
        self.charge(id.len() + name.len())?;
        self.calls.push(Call { id: id.into(), name: name.into(), arguments: String::new() });
        let position = self.calls.len() - 1;
        self.arguments(position, arguments)?;
        Ok(position)
    }

    /// Adds to a call's arguments, which come as pieces of text or as one object.
    pub fn arguments(&mut self, position: usize, piece: &Value) -> Result<(), Failure> {
        let piece = match piece {
            Value::Null => return Ok(()),
            Value::String(text) => text,
            whole => &whole.to_string(),
        };
        self.charge(piece.len())?;
        self.call_bytes += piece.len();
        self.calls[position].arguments.push_str(piece);
        Ok(())
    }

    pub fn end(&mut self, tag: String, native: Option<Value>) -> Ending {
        let mut calls = if self.truncated { Vec::new() } else { take(&mut self.calls) };
        let mut taken = HashSet::new();
        for call in &mut calls {
            if call.id.is_empty() || !taken.insert(call.id.clone()) {
                call.id = fresh_id(&mut taken);
            }
            if call.arguments.trim().is_empty() {
                call.arguments = "{}".into();
            }
        }
        // Providers refuse reasoning that leads to nothing, or to half a call.
        let whole = !self.truncated && (self.has_text || !calls.is_empty());
        let native = native.filter(|_| whole).map(|reply| Native::new(tag, &calls, reply));
        Ending { calls, truncated: self.truncated, usage: self.usage, native }
    }
}
