use crate::{Price, ProviderId, wire};

wire! {
    #[derive(Copy, Eq, Hash)]
    #[serde(rename_all = "lowercase")]
    pub enum ProviderKind {
        Xai,
        Openai,
        Anthropic,
        Gemini,
        Openrouter,
        Ollama,
        Compatible,
    }

    pub struct ProviderSettings {
        pub name: String,
        pub kind: ProviderKind,
        /// Left out: the kind's usual address.
        pub base_url: Option<String>,
        /// How long a reply may stay silent. Left out: the kind's usual limit.
        pub stall_seconds: Option<u32>,
    }

    pub struct Provider {
        pub id: ProviderId,
        #[serde(flatten)]
        pub settings: ProviderSettings,
        /// The key itself never leaves the engine.
        pub has_key: bool,
    }

    /// What a form shows for a kind before the person types anything.
    pub struct Preset {
        pub kind: ProviderKind,
        pub base_url: Option<String>,
        pub needs_key: bool,
        /// The model that a new bot starts on.
        pub model: Option<String>,
    }

    /// What a provider reports about a model. `null` means that it does not say.
    #[derive(Default)]
    pub struct Model {
        pub id: String,
        pub context_tokens: Option<u32>,
        pub output_tokens: Option<u32>,
        pub sees_pictures: Option<bool>,
        pub thinks: Option<bool>,
        pub price: Option<Price>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum Effort {
        Low,
        Medium,
        High,
    }
}

/// An API key. It prints as dots, so it cannot slip into a log.
#[derive(Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Secret(String);

impl Secret {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl std::fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Secret(…)")
    }
}
