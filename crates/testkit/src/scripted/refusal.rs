//! Each vendor's status and body for a request that it refuses.

use anybot_protocol::ProviderKind::{self, *};
use serde_json::json;

use super::Reply;

#[derive(Debug)]
pub enum Refusal {
    Invalid(String),
    /// Signed reasoning is missing, altered or somebody else's.
    Signature,
    TooLong {
        tokens: u64,
        limit: u64,
    },
    WrongKey,
    NoSuchPath,
}

impl Refusal {
    pub fn reply(&self, kind: ProviderKind) -> Reply {
        let (status, code, message) = self.parts(kind);
        let body = match kind {
            Xai => json!({ "code": "Client specified an invalid argument", "error": message }),
            Ollama => json!({ "error": message }),
            Openrouter => json!({ "error": { "code": status, "message": message } }),
            Gemini => {
                let name = if status == 404 { "NOT_FOUND" } else { "INVALID_ARGUMENT" };
                json!({ "error": { "code": status, "message": message, "status": name } })
            }
            Anthropic => {
                let error =
                    json!({ "type": code.unwrap_or("invalid_request_error"), "message": message });
                json!({ "type": "error", "error": error, "request_id": "req_scripted" })
            }
            Openai | Compatible => json!({
                "error": { "message": message, "type": "invalid_request_error", "param": null, "code": code },
            }),
        };
        Reply::status(status, body)
    }

    fn parts(&self, kind: ProviderKind) -> (u16, Option<&'static str>, String) {
        match self {
            Self::Invalid(message) => (400, None, message.clone()),
            Self::NoSuchPath => (404, Some("not_found_error"), "Not found".into()),
            Self::WrongKey => {
                let (status, code, message) = match kind {
                    Xai => (400, None, "Incorrect API key provided."),
                    Gemini => (400, None, "API key not valid. Please pass a valid API key."),
                    Anthropic => (401, Some("authentication_error"), "invalid x-api-key"),
                    Openrouter => (401, None, "User not found."),
                    Ollama => (401, None, "unauthorized"),
                    _ => (401, Some("invalid_api_key"), "Incorrect API key provided."),
                };
                (status, code, message.into())
            }
            Self::Signature => {
                let message = match kind {
                    Openai => "The encrypted content could not be verified.",
                    Xai => "Could not decrypt the provided encrypted_content.",
                    Gemini => "Function call is missing a thought_signature in functionCall parts.",
                    Anthropic | Openrouter => "Invalid `signature` in `thinking` block",
                    _ => {
                        "The `reasoning_content` in the thinking mode must be passed back to the API."
                    }
                };
                (400, (kind == Openai).then_some("invalid_encrypted_content"), message.into())
            }
            Self::TooLong { tokens, limit } => {
                let message = match kind {
                    Openai => "Your input exceeds the context window of this model.".into(),
                    Xai => format!(
                        "This model's maximum prompt length is {limit} but the request contains {tokens} tokens."
                    ),
                    Anthropic => format!("prompt is too long: {tokens} tokens > {limit} maximum"),
                    Gemini => format!(
                        "The input token count ({tokens}) exceeds the maximum number of tokens allowed ({limit})."
                    ),
                    Ollama => "the input length exceeds the context length".into(),
                    Openrouter | Compatible => format!(
                        "This model's maximum context length is {limit} tokens. However, you requested {tokens} tokens."
                    ),
                };
                (400, (kind == Openai).then_some("context_length_exceeded"), message)
            }
        }
    }
}
