//! Anthropic's Messages API.

use std::mem::take;

use anybot_protocol::{Problem, Usage};
use serde_json::{Value, json};

use super::{Decoder, History, Json, append, parts};
use crate::draft::{Draft, Progress};
use crate::repair::{Content, Entry, Exchange, Step};
use crate::vendor::Vendor;
use crate::{Endpoint, Failure, Prompt};

/// For a model that reports no output limit, since the request must name one.
const OUTPUT_TOKENS: u32 = 32_000;

pub(super) fn encode(_: &Vendor, prompt: &Prompt, history: &History) -> Value {
    let model = &prompt.model;
    // Older models refuse a prompt and an output limit that together pass the context.
    let room = model.context_tokens.map_or(u32::MAX, |context| context.div_ceil(4));
    let mut body = json!({
        "model": model.id,
        "stream": true,
        "max_tokens": model.output_tokens.unwrap_or(OUTPUT_TOKENS).min(room),
        "cache_control": { "type": "ephemeral" },
    });
    if prompt.may_think() {
        body["thinking"] = json!({
            "type": "adaptive",
            "display": "summarized",
            // A summary or a pruned picture then costs the later thinking, not the request.
            "block_binding": { "prefix_mismatch_behavior": "drop_block" },
        });
    }
    if let Some(effort) = prompt.effort_word() {
        body["output_config"] = json!({ "effort": effort });
    }
    prompt.place_tools(&mut body);
    if let Some(system) = prompt.system_text() {
        // A mark of its own keeps the tools and instructions cached across summaries.
        body["system"] =
            json!([{ "type": "text", "text": system, "cache_control": { "type": "ephemeral" } }]);
    }
    let mut messages = Vec::new();
    for entry in history {
        match entry {
            Entry::User(content) => messages.push(message("user", blocks(content))),
            Entry::Assistant(step) => {
                messages.push(message("assistant", assistant(step)));
                if !step.exchanges.is_empty() {
                    messages.push(message("user", step.exchanges.iter().map(result).collect()));
                }
            }
        }
    }
    body["messages"] = messages.into();
    body
}

fn message(role: &str, content: Vec<Value>) -> Value {
    let mut message = json!({ "role": role });
    message["content"] = content.into();
    message
}

fn text_block(text: &str) -> Value {
    json!({ "type": "text", "text": text })
}

fn blocks(content: &Content) -> Vec<Value> {
    parts(content, text_block, |picture| {
        let source =
            json!({ "type": "base64", "media_type": picture.media_type, "data": picture.base64() });
        json!({ "type": "image", "source": source })
    })
}

fn assistant(step: &Step) -> Vec<Value> {
    let mut blocks = match step.native {
        Some(native) => native.items().to_vec(),
        None => {
            let calls = step.exchanges.iter().map(|_| json!({ "type": "tool_use" }));
            std::iter::once(text_block(step.text)).chain(calls).collect()
        }
    };
    // Claude writes blank text blocks and refuses to read them.
    blocks.retain(|block| block["type"] != "text" || !block["text"].text().trim().is_empty());
    let calls = blocks.iter_mut().filter(|block| block["type"] == "tool_use");
    for (block, call) in calls.zip(&step.exchanges) {
        block["id"] = json!(call.id);
        block["name"] = json!(call.name);
        block["input"] = call.input.clone();
    }
    blocks
}

fn result(call: &Exchange) -> Value {
    let mut block =
        json!({ "type": "tool_result", "tool_use_id": call.id, "is_error": call.is_error });
    block["content"] = blocks(&call.result).into();
    block
}

#[derive(Default)]
pub(super) struct Reader {
    blocks: Vec<Block>,
    /// Running totals: uncached input, cache writes, cache reads and output.
    tokens: [u64; 4],
}

struct Block {
    index: u64,
    json: Value,
    /// Its position among the calls, if it is one.
    call: Option<usize>,
}

const MAX_BLOCKS: usize = 1024;

impl Decoder for Reader {
    fn decode(
        &mut self,
        event: &Value,
        draft: &mut Draft,
        endpoint: &Endpoint,
    ) -> Result<(), Failure> {
        match event["type"].text() {
            "message_start" => self.count(&event["message"]["usage"], draft),
            "content_block_start" => self.open(event, draft)?,
            "content_block_delta" => self.extend(event, draft)?,
            "message_delta" => {
                self.count(&event["usage"], draft);
                stop(&event["delta"], draft, endpoint)?;
            }
            "message_stop" => draft.progress = Progress::Closed,
            _ => {}
        }
        Ok(())
    }

    fn native(&mut self) -> Option<Value> {
        let blocks: Vec<_> = take(&mut self.blocks).into_iter().map(|block| block.json).collect();
        let thought = blocks.iter().any(|block| block["type"].text().ends_with("thinking"));
        thought.then_some(Value::Array(blocks))
    }
}

impl Reader {
    fn open(&mut self, event: &Value, draft: &mut Draft) -> Result<(), Failure> {
        if self.blocks.len() == MAX_BLOCKS {
            return Err(Failure::bad_reply(format!("over {MAX_BLOCKS} blocks in one reply")));
        }
        let json = draft.keep(&event["content_block"])?;
        draft.thinking(json["thinking"].text())?;
        draft.text(json["text"].text())?;
        let mut call = None;
        if json["type"] == "tool_use" {
            // The input starts as `{}` and then streams, except from gateways that send it whole.
            let input = Some(&json["input"]).filter(|input| **input != json!({}));
            let input = input.unwrap_or(&Value::Null);
            call = Some(draft.call(json["id"].text(), json["name"].text(), input)?);
        }
        self.blocks.push(Block { index: event["index"].count(), json, call });
        Ok(())
    }

    fn extend(&mut self, event: &Value, draft: &mut Draft) -> Result<(), Failure> {
        let index = event["index"].count();
        let Some(block) = self.blocks.iter_mut().rfind(|block| block.index == index) else {
            return Err(Failure::bad_reply("a delta for a block that never started"));
        };
        let delta = &event["delta"];
        let field = delta["type"].text().trim_end_matches("_delta");
        let piece = delta[field].text();
        match (field, block.call) {
            ("text", _) => draft.text(piece)?,
            ("thinking", _) => draft.thinking(piece)?,
            ("signature", _) => draft.charge(piece.len())?,
            ("input_json", Some(call)) => return draft.arguments(call, &delta["partial_json"]),
            _ => return Ok(()),
        }
        append(&mut block.json, field, piece);
        Ok(())
    }

    fn count(&mut self, usage: &Value, draft: &mut Draft) {
        const FIELDS: [&str; 4] = [
            "input_tokens",
            "cache_creation_input_tokens",
            "cache_read_input_tokens",
            "output_tokens",
        ];
        if !usage.is_object() {
            return;
        }
        for (total, field) in self.tokens.iter_mut().zip(FIELDS) {
            if usage[field].is_u64() {
                *total = usage[field].count();
            }
        }
        let [uncached, written, cached_tokens, output_tokens] = self.tokens;
        let input_tokens = uncached + written + cached_tokens;
        draft.usage = Some(Usage { input_tokens, cached_tokens, output_tokens, dollars: None });
    }
}

fn stop(delta: &Value, draft: &mut Draft, endpoint: &Endpoint) -> Result<(), Failure> {
    match delta["stop_reason"].text() {
        "" => return Ok(()),
        "max_tokens" | "model_context_window_exceeded" => draft.truncated = true,
        reason @ "refusal" => {
            let words = delta["stop_details"]["explanation"].as_str().unwrap_or(reason);
            return Err(Failure::declined(endpoint.detail(words)));
        }
        reason @ "schema_enforcement_failed" => {
            return Err(Failure::retry(Problem::ServerError { detail: reason.into() }));
        }
        _ => {}
    }
    draft.progress = Progress::Finished;
    Ok(())
}
