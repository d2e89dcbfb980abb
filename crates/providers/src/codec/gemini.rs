//! Gemini's `generateContent` API.

use std::mem::take;

use anybot_protocol::{Effort, Problem, Usage};
use serde_json::{Value, json};
use url::form_urlencoded::byte_serialize;

use super::{Decoder, History, Json, append, parts};
use crate::draft::{Draft, Progress};
use crate::repair::{Content, Entry, Exchange, Step};
use crate::vendor::Vendor;
use crate::{Endpoint, Failure, Picture, Prompt, Remedy};

/// Google's stand-in for the signature of a call that another model made.
const UNSIGNED: &str = "skip_thought_signature_validator";

pub(super) fn path(model: &str) -> String {
    let model: String = byte_serialize(model.trim_start_matches("models/").as_bytes()).collect();
    format!("/models/{model}:streamGenerateContent?alt=sse")
}

pub(super) fn encode(vendor: &Vendor, prompt: &Prompt, history: &History) -> Value {
    // Gemini 2 counts thinking in tokens and has no pictures in results.
    let is_old = prompt.model.id.contains("gemini-2");
    let pictures_in_results = vendor.pictures_in_results && !is_old;
    let mut body = json!({});
    if prompt.may_think() {
        let mut thinking = json!({ "includeThoughts": true });
        if let Some(effort) = prompt.effort {
            let (level, budget) = match effort {
                Effort::Low => ("LOW", 1024),
                Effort::Medium => ("MEDIUM", 8192),
                Effort::High => ("HIGH", 24_576),
            };
            if is_old {
                thinking["thinkingBudget"] = budget.into();
            } else {
                thinking["thinkingLevel"] = level.into();
            }
        }
        body["generationConfig"] = json!({ "thinkingConfig": thinking });
    }
    prompt.place_tools(&mut body);
    if let Some(system) = prompt.system_text() {
        body["systemInstruction"] = json!({ "parts": [text_part(system)] });
    }
    let mut contents = Vec::new();
    for entry in history {
        match entry {
            Entry::User(content) => contents.push(user(content)),
            Entry::Assistant(step) => {
                let parts = assistant(step);
                let calls = parts.iter().filter_map(|part| part.get("functionCall"));
                let results: Vec<_> = calls
                    .zip(&step.exchanges)
                    .map(|(sent, call)| result(sent, call, pictures_in_results))
                    .collect();
                contents.push(turn("model", parts));
                if !results.is_empty() {
                    contents.push(turn("user", results));
                }
                if !pictures_in_results {
                    contents.extend(step.pictures_of_results().as_ref().map(user));
                }
            }
        }
    }
    body["contents"] = contents.into();
    body
}

/// The same request, asking for the rest of its reply.
pub(crate) fn continued(request: &[u8], token: String) -> serde_json::Result<Value> {
    let mut body: Value = serde_json::from_slice(request)?;
    body["continuationToken"] = token.into();
    Ok(body)
}

fn turn(role: &str, parts: Vec<Value>) -> Value {
    let mut turn = json!({ "role": role });
    turn["parts"] = parts.into();
    turn
}

fn text_part(text: &str) -> Value {
    json!({ "text": text })
}

fn picture_part(picture: &Picture) -> Value {
    json!({ "inlineData": { "mimeType": picture.media_type, "data": picture.base64() } })
}

fn user(content: &Content) -> Value {
    turn("user", parts(content, text_part, picture_part))
}

fn assistant(step: &Step) -> Vec<Value> {
    let mut parts = match step.native {
        Some(native) => native.items().to_vec(),
        None => {
            let text = (!step.text.is_empty()).then(|| text_part(step.text));
            let calls = step.exchanges.iter().map(|_| json!({ "functionCall": {} }));
            text.into_iter().chain(calls).collect()
        }
    };
    let calls = parts.iter_mut().filter(|part| part["functionCall"].is_object());
    for (position, (part, call)) in calls.zip(&step.exchanges).enumerate() {
        if position == 0 && !is_signed(part) {
            part["thoughtSignature"] = UNSIGNED.into();
        }
        let sent = &mut part["functionCall"];
        sent["name"] = json!(call.name);
        sent["args"] = call.input.clone();
        // Results pair with calls by order, and by id only where Gemini gave one.
        if let Some(id) = sent.get_mut("id") {
            *id = json!(call.id);
        }
    }
    parts
}

fn result(sent: &Value, call: &Exchange, with_pictures: bool) -> Value {
    let key = if call.is_error { "error" } else { "output" };
    let mut part =
        json!({ "functionResponse": { "name": call.name, "response": { key: call.result.text } } });
    let response = &mut part["functionResponse"];
    if let Some(id) = sent.get("id") {
        response["id"] = id.clone();
    }
    if with_pictures && !call.result.pictures.is_empty() {
        response["parts"] = call.result.pictures.iter().copied().map(picture_part).collect();
    }
    part
}

fn is_signed(part: &Value) -> bool {
    !part["thoughtSignature"].text().is_empty()
}

fn is_plain_text(part: &Value) -> bool {
    part["text"].is_string() && part["thought"] != true && !is_signed(part)
}

#[derive(Default)]
pub(super) struct Reader {
    parts: Vec<Value>,
    token: String,
    /// Each request of a continued reply is counted, and billed, by itself.
    earlier: Usage,
}

impl Decoder for Reader {
    fn decode(
        &mut self,
        event: &Value,
        draft: &mut Draft,
        endpoint: &Endpoint,
    ) -> Result<(), Failure> {
        let usage = &event["usageMetadata"];
        let counted = usage["promptTokenCount"].is_u64();
        if counted {
            let output =
                usage["candidatesTokenCount"].count() + usage["thoughtsTokenCount"].count();
            draft.usage = Some(Usage {
                input_tokens: self.earlier.input_tokens + usage["promptTokenCount"].count(),
                cached_tokens: self.earlier.cached_tokens
                    + usage["cachedContentTokenCount"].count(),
                output_tokens: self.earlier.output_tokens + output,
                dollars: None,
            });
        }
        if let Some(reason) = event["promptFeedback"]["blockReason"].as_str() {
            return Err(Failure::declined(endpoint.detail(reason)));
        }
        let candidate = &event["candidates"][0];
        for part in candidate["content"]["parts"].items() {
            self.read_part(part, draft)?;
        }
        if let Some(token) = candidate["continuationToken"].as_str() {
            token.clone_into(&mut self.token);
        }
        let reason = candidate["finishReason"].text();
        let detail = || endpoint.detail(&format!("{reason} {}", candidate["finishMessage"].text()));
        match reason {
            "" | "FINISH_REASON_UNSPECIFIED" => return Ok(()),
            "CONTINUATION" if !self.token.is_empty() => {
                self.earlier = draft.usage.unwrap_or_default();
                draft.progress = Progress::Interrupted(take(&mut self.token));
                return Ok(());
            }
            "MAX_TOKENS" | "CONTINUATION" => draft.truncated = true,
            "SAFETY" | "RECITATION" | "LANGUAGE" | "BLOCKLIST" | "PROHIBITED_CONTENT" | "SPII" => {
                return Err(Failure::declined(detail()));
            }
            "MALFORMED_FUNCTION_CALL" | "MALFORMED_RESPONSE" | "UNEXPECTED_TOOL_CALL" => {
                return Err(Failure::retry(Problem::ServerError { detail: detail() }));
            }
            "MISSING_THOUGHT_SIGNATURE" => {
                let problem = Problem::Rejected { detail: detail() };
                return Err(Failure { problem, remedy: Remedy::DropReasoning });
            }
            _ => {}
        }
        draft.progress = if counted { Progress::Closed } else { Progress::Finished };
        Ok(())
    }

    fn native(&mut self) -> Option<Value> {
        self.parts.iter().any(is_signed).then(|| take(&mut self.parts).into())
    }
}

impl Reader {
    fn read_part(&mut self, part: &Value, draft: &mut Draft) -> Result<(), Failure> {
        let (text, call) = (part["text"].text(), &part["functionCall"]);
        if call.is_object() {
            draft.call(call["id"].text(), call["name"].text(), &call["args"])?;
        } else if part["thought"] == true {
            draft.thinking(text)?;
        } else {
            draft.text(text)?;
        }
        // A signature must stay on the very part that bore it, so only unsigned text is joined.
        match self.parts.last_mut() {
            Some(last) if is_plain_text(last) && is_plain_text(part) => append(last, "text", text),
            _ if call.is_object() || is_signed(part) || is_plain_text(part) && !text.is_empty() => {
                self.parts.push(draft.keep(part)?);
            }
            _ => {}
        }
        Ok(())
    }
}
