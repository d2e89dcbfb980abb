//! The Responses API: OpenAI and xAI.

use std::mem::take;

use anybot_protocol::{Problem, Usage};
use serde_json::{Value, json};

use super::{Decoder, History, Json, parts};
use crate::draft::{Draft, Progress};
use crate::repair::{Content, Entry, Exchange, Step};
use crate::vendor::Vendor;
use crate::{Endpoint, Failure, Prompt};

pub(super) fn encode(vendor: &Vendor, prompt: &Prompt, history: &History) -> Value {
    let mut body = json!({
        "model": prompt.model.id,
        "stream": true,
        // Otherwise the vendor keeps every chat for a month.
        "store": false,
        "prompt_cache_key": prompt.cache_key,
    });
    if vendor.asks_for_encrypted_reasoning {
        body["include"] = json!(["reasoning.encrypted_content"]);
    } else if prompt.may_think() {
        body["reasoning"]["summary"] = "auto".into();
    }
    if let Some(effort) = prompt.effort_word() {
        body["reasoning"]["effort"] = effort;
    }
    prompt.place_tools(&mut body);
    let mut input = Vec::from_iter(prompt.system_text().map(|text| message("system", text.into())));
    for entry in history {
        match entry {
            Entry::User(content) => input.push(user(content)),
            Entry::Assistant(step) => {
                input.extend(assistant(step));
                input.extend(step.exchanges.iter().map(|call| result(call, vendor)));
                if !vendor.pictures_in_results {
                    input.extend(step.pictures_of_results().as_ref().map(user));
                }
            }
        }
    }
    body["input"] = input.into();
    body
}

fn message(role: &str, content: Value) -> Value {
    let mut message = json!({ "type": "message", "role": role });
    message["content"] = content;
    message
}

fn user(content: &Content) -> Value {
    message("user", text_or_parts(content))
}

fn text_or_parts(content: &Content) -> Value {
    if content.pictures.is_empty() {
        return json!(content.text);
    }
    Value::Array(parts(
        content,
        |text| json!({ "type": "input_text", "text": text }),
        |picture| json!({ "type": "input_image", "image_url": picture.data_url(), "detail": "auto" }),
    ))
}

fn assistant(step: &Step) -> Vec<Value> {
    let mut items = match step.native {
        Some(native) => native.items().to_vec(),
        None => {
            let text = (!step.text.is_empty()).then(|| message("assistant", step.text.into()));
            let calls = step.exchanges.iter().map(|_| json!({ "type": "function_call" }));
            text.into_iter().chain(calls).collect()
        }
    };
    for (item, call) in items.iter_mut().filter(|item| is_call(item)).zip(&step.exchanges) {
        item["call_id"] = json!(call.id);
        item["name"] = json!(call.name);
        item["arguments"] = json!(call.arguments);
    }
    items
}

fn result(call: &Exchange, vendor: &Vendor) -> Value {
    let mut item = json!({ "type": "function_call_output", "call_id": call.id });
    item["output"] = if vendor.pictures_in_results {
        text_or_parts(&call.result)
    } else {
        json!(call.result.text)
    };
    item
}

fn is_call(item: &Value) -> bool {
    item["type"] == "function_call"
}

#[derive(Default)]
pub(super) struct Reader {
    /// Finished items only: the encrypted reasoning in an item that was just added is partial.
    items: Vec<Value>,
    has_text: bool,
    has_thinking: bool,
}

impl Decoder for Reader {
    fn decode(
        &mut self,
        event: &Value,
        draft: &mut Draft,
        endpoint: &Endpoint,
    ) -> Result<(), Failure> {
        let response = &event["response"];
        if let usage @ Value::Object(_) = &response["usage"] {
            draft.usage = Some(Usage {
                input_tokens: usage["input_tokens"].count(),
                cached_tokens: usage["input_tokens_details"]["cached_tokens"].count(),
                output_tokens: usage["output_tokens"].count(),
                dollars: None,
            });
        }
        match event["type"].text() {
            "response.output_text.delta" | "response.refusal.delta" => {
                self.has_text = true;
                draft.text(event["delta"].text())?;
            }
            "response.reasoning_summary_text.delta" | "response.reasoning_text.delta" => {
                self.has_thinking = true;
                draft.thinking(event["delta"].text())?;
            }
            "response.reasoning_summary_part.added" if self.has_thinking => {
                draft.thinking("\n\n")?;
            }
            // The finished item repeats these, but an endless run of them must still end.
            "response.function_call_arguments.delta" => {
                draft.charge(event["delta"].text().len())?
            }
            "response.output_item.done" => self.items.push(draft.keep(&event["item"])?),
            "response.completed" => self.finish(response, draft)?,
            "response.incomplete" => {
                let reason = response["incomplete_details"]["reason"].text();
                if reason == "content_filter" {
                    return Err(Failure::declined(endpoint.detail(reason)));
                }
                draft.truncated = true;
                self.finish(response, draft)?;
            }
            kind @ "response.failed" => {
                return Err(Failure::retry(Problem::ServerError { detail: kind.into() }));
            }
            _ => {}
        }
        Ok(())
    }

    fn native(&mut self) -> Option<Value> {
        // Nothing is stored, so reasoning without its content is a reference to nothing, and the
        // items after it are refused without it.
        let readable = |item: &Value| {
            item["type"] != "reasoning" || !item["encrypted_content"].text().is_empty()
        };
        let items = take(&mut self.items);
        let whole = !self.has_text || items.iter().any(|item| item["type"] == "message");
        (whole && items.iter().all(readable)).then_some(Value::Array(items))
    }
}

impl Reader {
    fn finish(&mut self, response: &Value, draft: &mut Draft) -> Result<(), Failure> {
        // xAI completes its items only here; some gateways leave this list empty.
        let output = response["output"].items();
        if output.len() >= self.items.len() {
            self.items = output.to_vec();
        }
        let streamed = self.has_text;
        for item in &self.items {
            if is_call(item) {
                draft.call(item["call_id"].text(), item["name"].text(), &item["arguments"])?;
            } else if item["type"] == "message" && !streamed {
                for part in item["content"].items() {
                    draft.text(part["text"].as_str().unwrap_or(part["refusal"].text()))?;
                }
            }
        }
        draft.progress = Progress::Closed;
        Ok(())
    }
}
