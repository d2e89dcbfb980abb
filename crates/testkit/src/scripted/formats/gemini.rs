//! Gemini's `generateContent` API.

use anybot_protocol::Usage;
use serde_json::{Value, json};

use super::{Finish, Writer, object_or_text};
use crate::scripted::refusal::Refusal;
use crate::scripted::reply::Voice;
use crate::scripted::request::{Call, Request, Turn, list, text};

pub fn read(request: &mut Request, json: &Value) {
    for tool in list(&json["tools"]).iter().flat_map(|tools| list(&tools["functionDeclarations"])) {
        request.add_tool(tool, "parametersJsonSchema");
    }
    request.system = content(request, list(&json["systemInstruction"]["parts"]));
    let contents = list(&json["contents"]);
    for (position, turn) in contents.iter().enumerate() {
        let parts = list(&turn["parts"]);
        request.require(!parts.is_empty(), "contents.parts must not be empty.");
        match text(&turn["role"]) {
            "user" => user(request, parts, position.wrapping_sub(1)),
            "model" => model(request, parts, position),
            _ => request.require(false, "Please use a valid role: user, model."),
        }
    }
    request.require(
        contents.last().is_some_and(|last| last["role"] == "user"),
        "Please ensure that the request ends with a user role.",
    );
    let mut current = request.turns.iter().rev().take_while(|turn| !matches!(turn, Turn::User(_)));
    if current.any(|turn| matches!(turn, Turn::Assistant { signed: false, .. })) {
        request.refuse(Refusal::Signature);
    }
}

fn content(request: &mut Request, parts: &[Value]) -> String {
    let mut all = String::new();
    for part in parts {
        if let Some(picture) = part.get("inlineData") {
            request.add_picture(text(&picture["data"]));
        }
        let is_empty = part["text"] == "" && part.get("thoughtSignature").is_none();
        request
            .require(!is_empty, "Unable to submit request because it has an empty text parameter.");
        if part["thought"] != true {
            all += text(&part["text"]);
        }
    }
    all
}

/// Calls without an id pair with results by their place and name.
fn pairing_id(function: &Value, turn: usize, place: usize) -> String {
    let by_place = || format!("{turn}-{place}-{:.16}", text(&function["name"]));
    function["id"].as_str().map_or_else(by_place, str::to_owned)
}

fn user(request: &mut Request, parts: &[Value], previous: usize) {
    let results: Vec<_> = parts.iter().filter_map(|part| part.get("functionResponse")).collect();
    for (place, result) in results.iter().enumerate() {
        let response = &result["response"];
        request.require(response.is_object(), "function_response.response must be an object.");
        content(request, list(&result["parts"]));
        let text = text(response.get("output").unwrap_or(&response["error"])).into();
        request.turns.push(Turn::Result { id: pairing_id(result, previous, place), text });
    }
    if results.len() < parts.len() {
        let text = content(request, parts);
        request.turns.push(Turn::User(text));
    }
}

fn model(request: &mut Request, parts: &[Value], position: usize) {
    let (mut calls, mut signed) = (Vec::new(), false);
    for part in parts {
        let call = &part["functionCall"];
        if let Some(signature) = part["thoughtSignature"].as_str()
            && signature != "skip_thought_signature_validator"
            && signature != request.sign(if call.is_object() { "a call" } else { "text" })
        {
            request.refuse(Refusal::Signature);
        }
        if call.is_object() {
            signed |= calls.is_empty() && part["thoughtSignature"].is_string();
            let id = pairing_id(call, position, calls.len()).into();
            calls.push(Call::new(&id, &call["name"], call["args"].to_string()));
        }
    }
    request.require(
        calls.is_empty() || matches!(request.turns.last(), Some(Turn::User(_) | Turn::Result { .. })),
        "Please ensure that function call turn comes immediately after a user turn or after a function response turn.",
    );
    let text = content(request, parts);
    request.turns.push(Turn::Assistant { text, calls, signed });
}

pub struct Chunks<'a> {
    pub request: &'a Request,
    /// Without a call to carry it, the signature of thinking comes on a last, empty part.
    pub has_thought: bool,
}

fn chunk(candidate: Value, usage: Option<Usage>) -> String {
    let mut chunk = json!({ "candidates": [candidate] });
    if let Some(usage) = usage {
        chunk["usageMetadata"] = json!({
            "promptTokenCount": usage.input_tokens,
            "cachedContentTokenCount": usage.cached_tokens,
            "candidatesTokenCount": usage.output_tokens,
        });
    }
    format!("data: {chunk}\r\n\r\n")
}

fn candidate(part: Value) -> Value {
    json!({ "content": { "role": "model", "parts": [part] }, "index": 0 })
}

impl Writer for Chunks<'_> {
    fn start(&mut self, usage: Usage) -> String {
        chunk(candidate(json!({ "text": "" })), Some(Usage { output_tokens: 0, ..usage }))
    }

    fn piece(&mut self, voice: Voice, piece: &str) -> String {
        let mut part = json!({ "text": piece });
        if voice == Voice::Thinking {
            part["thought"] = true.into();
            self.has_thought = true;
        }
        chunk(candidate(part), None)
    }

    fn call(&mut self, position: usize, _: &str, name: &str, arguments: &str) -> String {
        let mut part =
            json!({ "functionCall": { "name": name, "args": object_or_text(arguments) } });
        if position == 0 {
            part["thoughtSignature"] = self.request.sign("a call").into();
        }
        chunk(candidate(part), None)
    }

    fn finish(&mut self, finish: Finish, usage: Usage) -> String {
        let mut part = json!({ "text": "" });
        if self.has_thought && finish != Finish::Calls {
            part["thoughtSignature"] = self.request.sign("text").into();
        }
        let mut last = candidate(part);
        last["finishReason"] = if finish == Finish::Limit { "MAX_TOKENS" } else { "STOP" }.into();
        chunk(last, Some(usage))
    }
}
