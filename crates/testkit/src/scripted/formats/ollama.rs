//! Ollama's own API.

use anybot_protocol::Usage;
use serde_json::{Value, json};

use super::{Finish, Writer, object_or_text};
use crate::scripted::reply::Voice;
use crate::scripted::request::{Call, PLAIN_MODEL, Request, Turn, list, text};

pub fn read(request: &mut Request, json: &Value) {
    let thinks = json["think"] == true || json["think"].is_string();
    request.require(!thinks || request.model != PLAIN_MODEL, "the model does not support thinking");
    for tool in list(&json["tools"]) {
        request.add_tool(&tool["function"], "parameters");
    }
    for message in list(&json["messages"]) {
        request.require(!message["content"].is_array(), "cannot unmarshal array into content");
        for picture in list(&message["images"]) {
            request.add_picture(text(picture));
        }
        let content = text(&message["content"]).to_owned();
        match text(&message["role"]) {
            "system" => request.system += &content,
            "user" => request.turns.push(Turn::User(content)),
            "assistant" => {
                let calls = list(&message["tool_calls"]).iter().map(|call| {
                    let function = &call["function"];
                    Call::new(&call["id"], &function["name"], function["arguments"].to_string())
                });
                let calls = calls.collect();
                request.turns.push(Turn::Assistant { text: content, calls, signed: false });
            }
            "tool" => {
                let id = text(&message["tool_call_id"]).into();
                request.turns.push(Turn::Result { id, text: content });
            }
            role => request.require(false, &format!("invalid role: {role}")),
        }
    }
}

pub struct Lines<'a> {
    pub request: &'a Request,
}

impl Lines<'_> {
    fn line(&self, field: &str, value: Value) -> Value {
        let mut message = json!({ "role": "assistant", "content": "" });
        message[field] = value;
        json!({ "model": self.request.model, "message": message, "done": false })
    }
}

impl Writer for Lines<'_> {
    fn start(&mut self, _: Usage) -> String {
        self.piece(Voice::Text, "")
    }

    fn piece(&mut self, voice: Voice, piece: &str) -> String {
        let field = if voice == Voice::Text { "content" } else { "thinking" };
        format!("{}\n", self.line(field, piece.into()))
    }

    fn call(&mut self, position: usize, id: &str, name: &str, arguments: &str) -> String {
        let function =
            json!({ "index": position, "name": name, "arguments": object_or_text(arguments) });
        format!("{}\n", self.line("tool_calls", json!([{ "id": id, "function": function }])))
    }

    fn finish(&mut self, finish: Finish, usage: Usage) -> String {
        let mut line = self.line("content", "".into());
        line["done"] = true.into();
        line["done_reason"] = if finish == Finish::Limit { "length" } else { "stop" }.into();
        line["prompt_eval_count"] = usage.input_tokens.into();
        line["eval_count"] = usage.output_tokens.into();
        format!("{line}\n")
    }
}
