//! Anthropic's Messages API.

use anybot_protocol::Usage;
use axum::http::HeaderMap;
use serde_json::{Value, json};

use super::{Finish, Writer, halves, named_event};
use crate::scripted::refusal::Refusal;
use crate::scripted::reply::Voice;
use crate::scripted::request::{Call, PLAIN_MODEL, Request, Turn, digest, list, text};

pub fn read(request: &mut Request, json: &Value, headers: &HeaderMap) {
    let thinking = &json["thinking"];
    let beta = headers.get("anthropic-beta").and_then(|beta| beta.to_str().ok());
    let has_controls = beta.is_some_and(|beta| beta.contains("thinking-binding-controls-"));
    let drops_unbound = thinking["block_binding"]["prefix_mismatch_behavior"] == "drop_block";
    request.require(headers.contains_key("anthropic-version"), "anthropic-version is required");
    request.require(json["max_tokens"].as_u64() > Some(0), "max_tokens: Field required");
    request.require(
        has_controls || thinking["block_binding"].is_null(),
        "thinking.block_binding: Extra inputs are not permitted",
    );
    request.require(
        thinking.is_null() || request.model != PLAIN_MODEL,
        "adaptive thinking is not supported on this model",
    );
    for tool in list(&json["tools"]) {
        request.add_tool(tool, "input_schema");
    }
    request.system = content(request, &json["system"]);
    request.binding = digest((&request.system, json["tools"].to_string()));
    for message in list(&json["messages"]) {
        let body = &message["content"];
        let is_empty = text(body).is_empty() && list(body).is_empty();
        request.require(!is_empty, "all messages must have non-empty content");
        match text(&message["role"]) {
            "user" => user(request, body),
            "assistant" => assistant(request, body, drops_unbound),
            role => request.require(false, &format!("Unexpected role \"{role}\"")),
        }
        request.binding = digest((request.binding, message.to_string()));
    }
    request.require(
        list(&json["messages"]).last().is_some_and(|last| last["role"] == "user"),
        "This model does not support prefill. The conversation must end with a user message.",
    );
}

/// The text of a string or of blocks, whose pictures are counted.
fn content(request: &mut Request, content: &Value) -> String {
    let mut all = text(content).to_owned();
    for block in list(content) {
        if block["type"] == "text" {
            let is_blank = text(&block["text"]).trim().is_empty();
            request.require(!is_blank, "text content blocks must contain non-whitespace text");
            all += text(&block["text"]);
        } else if block["type"] == "image" {
            request.add_picture(text(&block["source"]["data"]));
        }
    }
    all
}

fn user(request: &mut Request, body: &Value) {
    let is_result = |block: &&Value| block["type"] == "tool_result";
    let results = list(body).iter().take_while(is_result).count();
    request.require(
        !list(body)[results..].iter().any(|block| is_result(&block)),
        "`tool_result` blocks must come first in their message",
    );
    for block in &list(body)[..results] {
        let id = text(&block["tool_use_id"]).into();
        let text = content(request, &block["content"]);
        request.turns.push(Turn::Result { id, text });
    }
    if results == 0 || results < list(body).len() {
        let text = content(request, body);
        request.turns.push(Turn::User(text));
    }
}

fn assistant(request: &mut Request, body: &Value, drops_unbound: bool) {
    let (mut calls, mut signed) = (Vec::new(), false);
    for block in list(body) {
        if block["type"] == "tool_use" {
            calls.push(Call::new(&block["id"], &block["name"], block["input"].to_string()));
        } else if block["type"] == "thinking" {
            signed = true;
            let own = request.sign(text(&block["thinking"]));
            match text(&block["signature"]).strip_prefix(&own) {
                None => request.refuse(Refusal::Signature),
                Some(binding) => request.require(
                    drops_unbound || binding == request.binding.to_string(),
                    "The `thinking` block is bound to a different conversation.",
                ),
            }
        }
    }
    let text = content(request, body);
    request.turns.push(Turn::Assistant { text, calls, signed });
}

pub struct Events<'a> {
    pub request: &'a Request,
    pub index: usize,
}

impl Events<'_> {
    fn begin(&self, block: Value) -> String {
        named_event(
            json!({ "type": "content_block_start", "index": self.index, "content_block": block }),
        )
    }

    fn delta(&self, delta: Value) -> String {
        named_event(json!({ "type": "content_block_delta", "index": self.index, "delta": delta }))
    }

    fn end(&mut self) -> String {
        self.index += 1;
        named_event(json!({ "type": "content_block_stop", "index": self.index - 1 }))
    }
}

impl Writer for Events<'_> {
    fn start(&mut self, usage: Usage) -> String {
        let message = json!({
            "id": "msg_scripted",
            "type": "message",
            "role": "assistant",
            "model": self.request.model,
            "content": [],
            "usage": {
                "input_tokens": usage.input_tokens - usage.cached_tokens,
                "cache_creation_input_tokens": 0,
                "cache_read_input_tokens": usage.cached_tokens,
                "output_tokens": 0,
            },
        });
        named_event(json!({ "type": "message_start", "message": message }))
            + &named_event(json!({ "type": "ping" }))
    }

    fn open(&mut self, voice: Voice) -> String {
        self.begin(match voice {
            Voice::Text => json!({ "type": "text", "text": "" }),
            Voice::Thinking => json!({ "type": "thinking", "thinking": "", "signature": "" }),
        })
    }

    fn piece(&mut self, voice: Voice, piece: &str) -> String {
        self.delta(match voice {
            Voice::Text => json!({ "type": "text_delta", "text": piece }),
            Voice::Thinking => json!({ "type": "thinking_delta", "thinking": piece }),
        })
    }

    fn close(&mut self, voice: Voice, whole: &str) -> String {
        if voice == Voice::Text {
            return self.end();
        }
        let signature = format!("{}{}", self.request.sign(whole), self.request.binding);
        self.delta(json!({ "type": "signature_delta", "signature": signature })) + &self.end()
    }

    fn call(&mut self, _: usize, id: &str, name: &str, arguments: &str) -> String {
        let mut out =
            self.begin(json!({ "type": "tool_use", "id": id, "name": name, "input": {} }));
        for half in halves(arguments) {
            out += &self.delta(json!({ "type": "input_json_delta", "partial_json": half }));
        }
        out + &self.end()
    }

    fn finish(&mut self, finish: Finish, usage: Usage) -> String {
        let reason = match finish {
            Finish::Stop => "end_turn",
            Finish::Calls => "tool_use",
            Finish::Limit => "max_tokens",
        };
        named_event(json!({
            "type": "message_delta",
            "delta": { "stop_reason": reason },
            "usage": { "output_tokens": usage.output_tokens },
        })) + &named_event(json!({ "type": "message_stop" }))
    }
}
