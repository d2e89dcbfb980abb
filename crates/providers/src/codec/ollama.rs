//! Ollama's own API, the only one of its APIs that can set the context size.

use std::mem::take;

use anybot_protocol::Usage;
use serde_json::{Value, json};

use super::{Decoder, History, Json, chat};
use crate::draft::{Draft, Progress};
use crate::repair::{Content, Entry, Step};
use crate::vendor::Vendor;
use crate::{Endpoint, Failure, Prompt};

pub(super) fn encode(_: &Vendor, prompt: &Prompt, history: &History) -> Value {
    let mut body = json!({
        "model": prompt.model.id,
        "stream": true,
        "options": { "num_ctx": prompt.context_tokens },
        // Left to itself, Ollama drops the oldest messages and reports success.
        "truncate": false,
        "shift": false,
    });
    if prompt.model.thinks == Some(true) {
        body["think"] = prompt.effort_word().unwrap_or(true.into());
    }
    prompt.place_tools(&mut body);
    let mut messages = Vec::from_iter(chat::system(prompt));
    for entry in history {
        match entry {
            Entry::User(content) => messages.push(user(content)),
            Entry::Assistant(step) => {
                messages.push(assistant(step));
                messages.extend(step.exchanges.iter().map(|call| {
                    json!({
                        "role": "tool",
                        "tool_name": call.name,
                        "tool_call_id": call.id,
                        "content": call.result.text,
                    })
                }));
                messages.extend(step.pictures_of_results().as_ref().map(user));
            }
        }
    }
    body["messages"] = messages.into();
    body
}

fn user(content: &Content) -> Value {
    let mut message = json!({ "role": "user", "content": content.text });
    if !content.pictures.is_empty() {
        message["images"] = content.pictures.iter().map(|picture| picture.base64()).collect();
    }
    message
}

fn assistant(step: &Step) -> Value {
    let mut message = json!({ "role": "assistant", "content": step.text });
    if let Some(native) = step.native {
        message["thinking"] = native["thinking"].clone();
    }
    if !step.exchanges.is_empty() {
        let calls = step.exchanges.iter().map(|call| {
            json!({ "id": call.id, "function": { "name": call.name, "arguments": call.input } })
        });
        message["tool_calls"] = calls.collect();
    }
    message
}

#[derive(Default)]
pub(super) struct Reader {
    thinking: String,
}

impl Decoder for Reader {
    fn decode(&mut self, event: &Value, draft: &mut Draft, _: &Endpoint) -> Result<(), Failure> {
        let message = &event["message"];
        draft.thinking(message["thinking"].text())?;
        self.thinking.push_str(message["thinking"].text());
        draft.text(message["content"].text())?;
        for call in message["tool_calls"].items() {
            let function = &call["function"];
            draft.call(call["id"].text(), function["name"].text(), &function["arguments"])?;
        }
        if event["done"] == true {
            draft.usage = event.get("eval_count").map(|output| Usage {
                input_tokens: event["prompt_eval_count"].count(),
                output_tokens: output.count(),
                ..Usage::default()
            });
            draft.truncated = event["done_reason"] == "length";
            draft.progress = Progress::Closed;
        }
        Ok(())
    }

    fn native(&mut self) -> Option<Value> {
        (!self.thinking.is_empty()).then(|| json!({ "thinking": take(&mut self.thinking) }))
    }
}
