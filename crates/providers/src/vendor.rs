//! What differs between vendors, as data.

use anybot_protocol::{Preset, ProviderKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Chat,
    Ollama,
    Responses,
    Messages,
    Gemini,
}

pub(crate) struct Vendor {
    pub format: Format,
    pub origin: Option<&'static str>,
    /// Where the API lives on a host whose address names no path.
    pub path: &'static str,
    /// The header that carries the key, and what goes before the key in it.
    pub key_header: (&'static str, &'static str),
    pub headers: &'static [(&'static str, &'static str)],
    pub needs_key: bool,
    pub model: Option<&'static str>,
    /// Healthy replies can be silent for more than five minutes.
    pub long_silences: bool,
    /// Reasoning comes back encrypted only on request, and is summarised unasked.
    pub asks_for_encrypted_reasoning: bool,
    /// A tool's result can hold a picture. Otherwise it follows in a user message.
    pub pictures_in_results: bool,
    /// Takes OpenRouter's `reasoning`, `session_id` and `cache_control`.
    pub router_fields: bool,
}

const COMPATIBLE: Vendor = Vendor {
    format: Format::Chat,
    origin: None,
    path: "/v1",
    key_header: ("authorization", "Bearer "),
    headers: &[],
    needs_key: false,
    model: None,
    long_silences: false,
    asks_for_encrypted_reasoning: false,
    pictures_in_results: false,
    router_fields: false,
};

impl Vendor {
    pub fn of(kind: ProviderKind) -> Self {
        match kind {
            ProviderKind::Xai => Self {
                format: Format::Responses,
                origin: Some("https://api.x.ai"),
                needs_key: true,
                model: Some("grok-4.5"),
                long_silences: true,
                asks_for_encrypted_reasoning: true,
                ..COMPATIBLE
            },
            ProviderKind::Openai => Self {
                format: Format::Responses,
                origin: Some("https://api.openai.com"),
                needs_key: true,
                pictures_in_results: true,
                ..COMPATIBLE
            },
            ProviderKind::Anthropic => Self {
                format: Format::Messages,
                origin: Some("https://api.anthropic.com"),
                key_header: ("x-api-key", ""),
                headers: &[
                    ("anthropic-version", "2026-10-21"),
                    ("anthropic-beta", "thinking-binding-controls-2026-08-01"),
                ],
                needs_key: true,
                pictures_in_results: true,
                ..COMPATIBLE
            },
            ProviderKind::Gemini => Self {
                format: Format::Gemini,
                origin: Some("https://generativelanguage.googleapis.com"),
                path: "/v1beta",
                key_header: ("x-goog-api-key", ""),
                needs_key: true,
                pictures_in_results: true,
                ..COMPATIBLE
            },
            ProviderKind::Openrouter => Self {
                origin: Some("https://openrouter.ai"),
                path: "/api/v1",
                needs_key: true,
                router_fields: true,
                ..COMPATIBLE
            },
            ProviderKind::Ollama => Self {
                format: Format::Ollama,
                origin: Some("http://127.0.0.1:11434"),
                path: "",
                long_silences: true,
                ..COMPATIBLE
            },
            ProviderKind::Compatible => COMPATIBLE,
        }
    }

    pub fn base_url(&self) -> Option<String> {
        self.origin.map(|origin| format!("{origin}{}", self.path))
    }
}

/// Every kind of provider, in the order that a form lists them.
pub fn presets() -> Vec<Preset> {
    use ProviderKind::*;
    [Xai, Openai, Anthropic, Gemini, Openrouter, Ollama, Compatible]
        .into_iter()
        .map(|kind| {
            let vendor = Vendor::of(kind);
            Preset {
                kind,
                base_url: vendor.base_url(),
                needs_key: vendor.needs_key,
                model: vendor.model.map(str::to_owned),
            }
        })
        .collect()
}
