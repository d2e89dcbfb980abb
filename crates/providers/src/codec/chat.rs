//! Chat Completions: OpenRouter, DeepSeek, llama.cpp, vLLM, LM Studio and many more.

use anybot_protocol::{Problem, Usage};
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::{Decoder, History, Json, append, parts};
use crate::draft::{Draft, Progress};
use crate::repair::{Content, Entry, Step};
use crate::vendor::Vendor;
use crate::{Call, Endpoint, Failure, Prompt};

pub(super) fn encode(vendor: &Vendor, prompt: &Prompt, history: &History) -> Value {
    let model = &prompt.model.id;
    let mut body =
        json!({ "model": model, "stream": true, "stream_options": { "include_usage": true } });
    match prompt.effort_word() {
        Some(effort) if vendor.router_fields => body["reasoning"] = json!({ "effort": effort }),
        Some(effort) => body["reasoning_effort"] = effort,
        None => {}
    }
    if vendor.router_fields {
        body["session_id"] = json!(prompt.cache_key);
        if model.contains("anthropic/") {
            body["cache_control"] = json!({ "type": "ephemeral" });
        }
    }
    prompt.place_tools(&mut body);
    // DeepSeek wants the field on every earlier reply, also on those of other models.
    let always_reasoning = !vendor.router_fields && model.to_lowercase().contains("deepseek");
    let mut messages = Vec::from_iter(system(prompt));
    for entry in history {
        match entry {
            Entry::User(content) => messages.push(user(content)),
            Entry::Assistant(step) => {
                messages.push(assistant(step, always_reasoning));
                messages.extend(step.exchanges.iter().map(|call| {
                    json!({ "role": "tool", "tool_call_id": call.id, "content": call.result.text })
                }));
                messages.extend(step.pictures_of_results().as_ref().map(user));
            }
        }
    }
    body["messages"] = messages.into();
    body
}

pub(super) fn system(prompt: &Prompt) -> Option<Value> {
    prompt.system_text().map(|text| json!({ "role": "system", "content": text }))
}

fn user(content: &Content) -> Value {
    let mut message = json!({ "role": "user" });
    message["content"] = if content.pictures.is_empty() {
        json!(content.text)
    } else {
        Value::Array(parts(
            content,
            |text| json!({ "type": "text", "text": text }),
            |picture| json!({ "type": "image_url", "image_url": { "url": picture.data_url() } }),
        ))
    };
    message
}

fn assistant(step: &Step, always_reasoning: bool) -> Value {
    let mut message = json!({ "role": "assistant", "content": step.text });
    if always_reasoning {
        message["reasoning_content"] = "".into();
    }
    for (field, reasoning) in step.native.and_then(Value::as_object).into_iter().flatten() {
        message[field] = reasoning.clone();
    }
    if !step.exchanges.is_empty() {
        let calls = step.exchanges.iter().map(|call| {
            let function = json!({ "name": call.name, "arguments": call.arguments });
            json!({ "id": call.id, "type": "function", "function": function })
        });
        message["tool_calls"] = calls.collect();
    }
    message
}

#[derive(Default)]
pub(super) struct Reader {
    /// The `index` that each call was opened under.
    indexes: Vec<Option<u64>>,
    /// The field that reasoning came in, with all its text.
    reasoning: Option<(&'static str, String)>,
    details: Option<Vec<Value>>,
}

impl Decoder for Reader {
    fn decode(&mut self, event: &Value, draft: &mut Draft, _: &Endpoint) -> Result<(), Failure> {
        if event["usage"].is_object() {
            draft.usage = Some(usage(&event["usage"]));
        }
        let choice = &event["choices"][0];
        // A server that does not stream sends the whole message at once.
        let delta = choice.get("delta").unwrap_or(&choice["message"]);
        self.read_reasoning(delta, draft)?;
        draft.text(delta["content"].text())?;
        draft.text(delta["refusal"].text())?;
        for fragment in delta["tool_calls"].items() {
            self.read_call(fragment, draft)?;
        }
        let reason = choice["finish_reason"].text();
        let detail = || format!("finish_reason: {reason}");
        match reason {
            "" => return Ok(()),
            "length" => draft.truncated = true,
            "content_filter" => return Err(Failure::declined(detail())),
            "error" => return Err(Failure::retry(Problem::ServerError { detail: detail() })),
            "insufficient_system_resource" => {
                return Err(Failure::retry(Problem::Overloaded { detail: detail() }));
            }
            _ => {}
        }
        draft.progress = Progress::Finished;
        Ok(())
    }

    fn native(&mut self) -> Option<Value> {
        match self.details.take() {
            Some(details) => Some(json!({ "reasoning_details": details })),
            None => self.reasoning.take().map(|(field, text)| json!({ field: text })),
        }
    }
}

impl Reader {
    fn read_reasoning(&mut self, delta: &Value, draft: &mut Draft) -> Result<(), Failure> {
        // Some servers send the same text in both fields.
        let fields = ["reasoning_content", "reasoning"].map(|field| (field, delta[field].text()));
        let plain = fields.into_iter().find(|(_, text)| !text.is_empty());
        if let Some((field, text)) = plain {
            draft.thinking(text)?;
            self.reasoning.get_or_insert((field, String::new())).1.push_str(text);
        }
        let Some(pieces) = delta["reasoning_details"].as_array() else { return Ok(()) };
        let details = self.details.get_or_insert_default();
        for piece in pieces {
            let key = if piece["type"] == "reasoning.summary" { "summary" } else { "text" };
            if plain.is_none() {
                draft.thinking(piece[key].text())?;
            }
            match details.last_mut().filter(|last| continues(last, piece)) {
                Some(last) => {
                    draft.charge(piece[key].text().len())?;
                    append(last, key, piece[key].text());
                    for field in ["signature", "format", "id"] {
                        if !piece[field].text().is_empty() && last[field].text().is_empty() {
                            last[field] = draft.keep(&piece[field])?;
                        }
                    }
                }
                None => details.push(draft.keep(piece)?),
            }
        }
        Ok(())
    }

    fn read_call(&mut self, fragment: &Value, draft: &mut Draft) -> Result<(), Failure> {
        let (id, index) = (fragment["id"].text(), fragment["index"].as_u64());
        let (name, arguments) =
            (fragment["function"]["name"].text(), &fragment["function"]["arguments"]);
        let latest = draft.calls.len().checked_sub(1);
        let known = if id.is_empty() {
            let at_index = index.and(self.indexes.iter().rposition(|known| *known == index));
            at_index.or(latest.filter(|_| index.is_none() || name.is_empty()))
        } else {
            let mut calls = draft.calls.iter().zip(&self.indexes);
            calls.rposition(|(call, at)| call.id == id && (*at == index || name.is_empty()))
        };
        let known = known.filter(|at| !starts_another(&draft.calls[*at], name, arguments));
        let Some(position) = known else {
            self.indexes.push(index);
            return draft.call(id, name, arguments).map(drop);
        };
        if draft.calls[position].name.is_empty() {
            draft.charge(name.len())?;
            draft.calls[position].name = name.to_owned();
        }
        draft.arguments(position, arguments)
    }
}

/// Tells calls apart on servers that give them all one id and index, or none.
fn starts_another(call: &Call, name: &str, arguments: &Value) -> bool {
    let restarts = || {
        (arguments.is_object() || arguments.text().starts_with('{'))
            && call.arguments.ends_with('}')
            && serde_json::from_str::<IgnoredAny>(&call.arguments).is_ok()
    };
    !name.is_empty() && !call.name.is_empty() && (call.name != name || restarts())
}

/// Whether `piece` is more of the reasoning in `last`. A signature closes its block.
fn continues(last: &Value, piece: &Value) -> bool {
    matches!(piece["type"].text(), "reasoning.text" | "reasoning.summary")
        && last["type"] == piece["type"]
        && (last["signature"].text().is_empty() || piece["text"].text().is_empty())
}

fn usage(usage: &Value) -> Usage {
    let cached = &usage["prompt_tokens_details"]["cached_tokens"];
    Usage {
        input_tokens: usage["prompt_tokens"].count(),
        cached_tokens: cached.count().max(usage["prompt_cache_hit_tokens"].count()),
        output_tokens: usage["completion_tokens"].count(),
        dollars: usage["cost"].as_f64().filter(|cost| *cost >= 0.0),
    }
}
