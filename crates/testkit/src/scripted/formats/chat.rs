//! Chat Completions, as OpenRouter and local servers speak it.

use anybot_protocol::{ProviderKind, Usage};
use serde_json::{Value, json};

use super::{Finish, Writer, data, halves};
use crate::scripted::refusal::Refusal;
use crate::scripted::reply::Voice;
use crate::scripted::request::{Call, Request, Turn, list, text};

pub fn read(request: &mut Request, json: &Value) {
    request.require(json["tools"] != json!([]), "'tools' must not be an empty array.");
    for tool in list(&json["tools"]) {
        request.add_tool(&tool["function"], "parameters");
    }
    for message in list(&json["messages"]) {
        let body = &message["content"];
        match text(&message["role"]) {
            "system" | "developer" => request.system += text(body),
            "user" => {
                let text = user_content(request, body);
                request.turns.push(Turn::User(text));
            }
            "assistant" => assistant(request, message),
            "tool" => {
                request.require(body.is_string(), "A tool message can hold only text.");
                let id = text(&message["tool_call_id"]).into();
                request.turns.push(Turn::Result { id, text: text(body).into() });
            }
            role => request.require(false, &format!("Invalid role: '{role}'.")),
        }
    }
}

fn user_content(request: &mut Request, content: &Value) -> String {
    let mut all = text(content).to_owned();
    request.require(!all.is_empty() || !list(content).is_empty(), "content must not be empty.");
    for part in list(content) {
        match text(&part["type"]) {
            "text" => all += text(&part["text"]),
            "image_url" => request.add_picture_url(text(&part["image_url"]["url"])),
            kind => request.require(false, &format!("Invalid content type: '{kind}'.")),
        }
    }
    all
}

fn assistant(request: &mut Request, message: &Value) {
    let calls: Vec<_> = list(&message["tool_calls"])
        .iter()
        .map(|call| {
            let function = &call["function"];
            Call::new(&call["id"], &function["name"], text(&function["arguments"]))
        })
        .collect();
    let content = text(&message["content"]);
    request.require(message["tool_calls"] != json!([]), "'tool_calls' must not be an empty array.");
    request.require(
        !content.is_empty() || !calls.is_empty(),
        "An assistant message must have content or tool_calls.",
    );
    let details = list(&message["reasoning_details"]);
    let altered = details.iter().any(|it| it["signature"] != request.sign(text(&it["text"])));
    let is_deepseek =
        request.kind == ProviderKind::Compatible && request.model.contains("deepseek");
    let owed =
        is_deepseek && !request.tools.is_empty() && !message["reasoning_content"].is_string();
    if altered || owed {
        request.refuse(Refusal::Signature);
    }
    request.turns.push(Turn::Assistant {
        text: content.into(),
        calls,
        signed: !details.is_empty(),
    });
}

pub struct Chunks<'a> {
    pub request: &'a Request,
}

impl Chunks<'_> {
    fn chunk(&self, choices: Value, usage: Value) -> String {
        data(json!({
            "id": "chatcmpl-scripted",
            "object": "chat.completion.chunk",
            "created": 0,
            "model": self.request.model,
            "choices": choices,
            "usage": usage,
        }))
    }

    fn delta(&self, delta: Value) -> String {
        self.chunk(json!([{ "index": 0, "delta": delta, "finish_reason": null }]), Value::Null)
    }

    fn signs(&self) -> bool {
        self.request.kind == ProviderKind::Openrouter
    }
}

impl Writer for Chunks<'_> {
    fn start(&mut self, _: Usage) -> String {
        self.delta(json!({ "role": "assistant", "content": "" }))
    }

    fn piece(&mut self, voice: Voice, piece: &str) -> String {
        self.delta(match voice {
            Voice::Text => json!({ "content": piece }),
            Voice::Thinking if self.signs() => json!({
                "reasoning": piece,
                "reasoning_details": [{ "type": "reasoning.text", "text": piece, "index": 0 }],
            }),
            Voice::Thinking => json!({ "reasoning_content": piece }),
        })
    }

    fn close(&mut self, voice: Voice, whole: &str) -> String {
        if voice == Voice::Text || !self.signs() {
            return String::new();
        }
        let signature = self.request.sign(whole);
        let detail = json!({ "type": "reasoning.text", "signature": signature, "index": 0 });
        self.delta(json!({ "reasoning_details": [detail] }))
    }

    fn call(&mut self, position: usize, id: &str, name: &str, arguments: &str) -> String {
        let [head, tail] = halves(arguments);
        let function = json!({ "name": name, "arguments": head });
        [
            json!({ "index": position, "id": id, "type": "function", "function": function }),
            json!({ "index": position, "function": { "arguments": tail } }),
        ]
        .map(|fragment| self.delta(json!({ "tool_calls": [fragment] })))
        .concat()
    }

    fn finish(&mut self, finish: Finish, usage: Usage) -> String {
        let reason = match finish {
            Finish::Stop => "stop",
            Finish::Calls => "tool_calls",
            Finish::Limit => "length",
        };
        let usage = json!({
            "prompt_tokens": usage.input_tokens,
            "completion_tokens": usage.output_tokens,
            "total_tokens": usage.input_tokens + usage.output_tokens,
            "prompt_tokens_details": { "cached_tokens": usage.cached_tokens },
            "cost": usage.dollars,
        });
        self.chunk(json!([{ "index": 0, "delta": {}, "finish_reason": reason }]), Value::Null)
            + &self.chunk(json!([]), usage)
            + "data: [DONE]\n\n"
    }
}
