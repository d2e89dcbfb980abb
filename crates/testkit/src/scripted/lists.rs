//! Each vendor's model list, with as much as the real one tells.

use anybot_protocol::ProviderKind::{self, *};
use serde_json::{Value, json};

use super::request::PLAIN_MODEL;

const MODELS: [&str; 3] = ["scripted", "scripted-mini", PLAIN_MODEL];
/// Short, so that a client that reads only the first page misses a model.
const PAGE: usize = 2;

pub fn models(kind: ProviderKind, query: &str, context: Option<u32>) -> Value {
    let entries = |ids: &[&str]| ids.iter().map(|id| entry(kind, id, context)).collect::<Value>();
    let is_first = !query.contains("after_id=scripted-mini") && !query.contains("pageToken=more");
    let page = if is_first { &MODELS[..PAGE] } else { &MODELS[PAGE..] };
    match kind {
        Anthropic => json!({
            "data": entries(page), "has_more": is_first, "first_id": page[0], "last_id": page.last(),
        }),
        Gemini if is_first => json!({ "models": entries(page), "nextPageToken": "more" }),
        Gemini => json!({ "models": entries(page) }),
        Ollama => json!({ "models": entries(&MODELS) }),
        _ => json!({ "object": "list", "data": entries(&MODELS) }),
    }
}

/// Ollama's `/api/show`.
pub fn show(id: &str, context: Option<u32>) -> Value {
    let info = json!({ "general.architecture": "llama", "llama.context_length": context });
    json!({ "model_info": info, "capabilities": capabilities(id) })
}

fn capabilities(id: &str) -> &'static [&'static str] {
    let all = &["completion", "tools", "vision", "thinking"];
    if id == PLAIN_MODEL { &all[..2] } else { all }
}

fn entry(kind: ProviderKind, id: &str, context: Option<u32>) -> Value {
    let able = id != PLAIN_MODEL;
    match kind {
        Openai | Xai => json!({ "id": id, "object": "model", "created": 0, "owned_by": "system" }),
        Compatible => json!({
            "id": id, "object": "model", "created": 0, "owned_by": "vllm", "max_model_len": context,
        }),
        Openrouter => json!({
            "id": id,
            "context_length": context,
            "pricing": { "prompt": "0.0005", "completion": "0.001" },
            "architecture": { "input_modalities": if able { vec!["text", "image"] } else { vec!["text"] } },
            "supported_parameters": if able { vec!["tools", "reasoning"] } else { vec!["tools"] },
        }),
        Anthropic => json!({
            "type": "model",
            "id": id,
            "display_name": id,
            "lifecycle": "active",
            "max_input_tokens": context,
            "max_tokens": 64_000,
            "capabilities": {
                "image_input": { "supported": able },
                "thinking": { "supported": able, "types": { "adaptive": { "supported": able } } },
            },
        }),
        Gemini => json!({
            "name": format!("models/{id}"),
            "inputTokenLimit": context,
            "outputTokenLimit": 65_536,
            "supportedGenerationMethods": ["generateContent"],
            "thinking": able,
        }),
        Ollama => json!({
            "name": id,
            "model": id,
            "details": { "context_length": context },
            "capabilities": capabilities(id),
        }),
    }
}
