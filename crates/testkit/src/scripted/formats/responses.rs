//! The Responses API. Item and tool types that only other clients send are let through.

use anybot_protocol::Usage;
use serde_json::{Value, json};

use super::{Finish, Writer, halves, named_event};
use crate::scripted::refusal::Refusal;
use crate::scripted::reply::Voice;
use crate::scripted::request::{Call, Request, Turn, list, text};

pub fn read(request: &mut Request, json: &Value) {
    request.system += text(&json["instructions"]);
    for tool in list(&json["tools"]).iter().filter(|tool| tool["type"] == "function") {
        request.add_tool(tool, "parameters");
    }
    if let Some(input) = json["input"].as_str() {
        request.turns.push(Turn::User(input.into()));
    }
    for item in list(&json["input"]) {
        match (item["type"].as_str().unwrap_or("message"), text(&item["role"])) {
            ("message", "system" | "developer") => {
                let text = content(request, &item["content"], "input_text");
                request.system += &text;
            }
            ("message", "user") => {
                let text = content(request, &item["content"], "input_text");
                request.turns.push(Turn::User(text));
            }
            ("message", "assistant") => {
                let text = content(request, &item["content"], "output_text");
                extend_reply(request, &text, None);
            }
            ("message", role) => request.require(false, &format!("Invalid role: '{role}'.")),
            ("function_call", _) => {
                let call = Call::new(&item["call_id"], &item["name"], text(&item["arguments"]));
                extend_reply(request, "", Some(call));
            }
            ("function_call_output", _) => {
                let id = text(&item["call_id"]).into();
                let text = content(request, &item["output"], "input_text");
                request.turns.push(Turn::Result { id, text });
            }
            ("reasoning", _) => {
                let signature = request.sign(text(&item["summary"][0]["text"]));
                if item["encrypted_content"] != signature {
                    request.refuse(Refusal::Signature);
                }
            }
            _ => {}
        }
    }
}

/// The text and the calls of one reply are separate items.
fn extend_reply(request: &mut Request, more: &str, call: Option<Call>) {
    if let Some(Turn::Assistant { text, calls, .. }) = request.turns.last_mut() {
        text.push_str(more);
        calls.extend(call);
    } else {
        let calls = Vec::from_iter(call);
        request.turns.push(Turn::Assistant { text: more.into(), calls, signed: false });
    }
}

fn content(request: &mut Request, content: &Value, text_type: &str) -> String {
    request.require(content.is_string() || content.is_array(), "Missing required content.");
    let mut all = text(content).to_owned();
    for part in list(content) {
        match text(&part["type"]) {
            "input_image" => request.add_picture_url(text(&part["image_url"])),
            kind if kind == text_type => all += text(&part["text"]),
            kind => request.require(false, &format!("Invalid value: '{kind}'.")),
        }
    }
    all
}

pub struct Events<'a> {
    request: &'a Request,
    number: usize,
    sequence: usize,
    output: Vec<Value>,
}

impl<'a> Events<'a> {
    pub fn new(request: &'a Request, number: usize) -> Self {
        Self { request, number, sequence: 0, output: Vec::new() }
    }

    fn event(&mut self, kind: &str, mut fields: Value) -> String {
        fields["type"] = format!("response.{kind}").into();
        fields["sequence_number"] = self.sequence.into();
        self.sequence += 1;
        named_event(fields)
    }

    fn item_id(&self) -> String {
        format!("item_{}_{}", self.number, self.output.len())
    }

    fn delta(&mut self, kind: &str, mut fields: Value) -> String {
        fields["item_id"] = self.item_id().into();
        fields["output_index"] = self.output.len().into();
        self.event(&format!("{kind}.delta"), fields)
    }

    fn added(&mut self, mut item: Value) -> String {
        item["id"] = self.item_id().into();
        item["status"] = "in_progress".into();
        self.event("output_item.added", json!({ "output_index": self.output.len(), "item": item }))
    }

    fn done(&mut self, mut item: Value) -> String {
        item["id"] = self.item_id().into();
        item["status"] = "completed".into();
        let fields = json!({ "output_index": self.output.len(), "item": item });
        self.output.push(item);
        self.event("output_item.done", fields)
    }

    fn response(&self, status: &str) -> Value {
        json!({
            "id": format!("resp_{}", self.number),
            "object": "response",
            "created_at": 0,
            "model": self.request.model,
            "status": status,
            "error": null,
            "output": self.output,
            "parallel_tool_calls": true,
            "tool_choice": "auto",
            "tools": [],
        })
    }
}

impl Writer for Events<'_> {
    fn start(&mut self, _: Usage) -> String {
        self.event("created", json!({ "response": self.response("in_progress") }))
    }

    fn open(&mut self, voice: Voice) -> String {
        self.added(match voice {
            Voice::Text => json!({ "type": "message", "role": "assistant", "content": [] }),
            Voice::Thinking => {
                json!({ "type": "reasoning", "summary": [], "encrypted_content": "sign" })
            }
        })
    }

    fn piece(&mut self, voice: Voice, piece: &str) -> String {
        match voice {
            Voice::Text => {
                let fields = json!({ "delta": piece, "content_index": 0, "logprobs": [] });
                self.delta("output_text", fields)
            }
            Voice::Thinking => {
                self.delta("reasoning_summary_text", json!({ "delta": piece, "summary_index": 0 }))
            }
        }
    }

    fn close(&mut self, voice: Voice, whole: &str) -> String {
        self.done(match voice {
            Voice::Text => json!({
                "type": "message",
                "role": "assistant",
                "content": [{ "type": "output_text", "text": whole, "annotations": [] }],
            }),
            Voice::Thinking => json!({
                "type": "reasoning",
                "summary": [{ "type": "summary_text", "text": whole }],
                "encrypted_content": self.request.sign(whole),
            }),
        })
    }

    fn call(&mut self, _: usize, id: &str, name: &str, arguments: &str) -> String {
        let item = |arguments| json!({ "type": "function_call", "call_id": id, "name": name, "arguments": arguments });
        let mut out = self.added(item(""));
        for half in halves(arguments) {
            out += &self.delta("function_call_arguments", json!({ "delta": half }));
        }
        out + &self.done(item(arguments))
    }

    fn finish(&mut self, finish: Finish, usage: Usage) -> String {
        let status = if finish == Finish::Limit { "incomplete" } else { "completed" };
        let mut response = self.response(status);
        if finish == Finish::Limit {
            response["incomplete_details"] = json!({ "reason": "max_output_tokens" });
        }
        response["usage"] = json!({
            "input_tokens": usage.input_tokens,
            "input_tokens_details": { "cached_tokens": usage.cached_tokens, "cache_write_tokens": 0 },
            "output_tokens": usage.output_tokens,
            "output_tokens_details": { "reasoning_tokens": 0 },
            "total_tokens": usage.input_tokens + usage.output_tokens,
        });
        self.event(status, json!({ "response": response }))
    }
}
