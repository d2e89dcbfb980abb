//! What a newcomer already has: keys in the environment, and model servers on this machine.

use std::time::Duration;

use anybot_protocol::request::Discovered;
use anybot_protocol::{Problem, Provider, ProviderKind, ProviderSettings, Secret};
use anybot_providers::Endpoint;
use futures_util::future::join_all;

use crate::{Engine, Result};

const ANSWER_WITHIN: Duration = Duration::from_secs(2);

/// Each with the variables that may hold its key, and the one that says where that key belongs.
const HOSTED: [(&str, ProviderKind, &[&str], &str); 5] = [
    ("xAI", ProviderKind::Xai, &["XAI_API_KEY"], "XAI_BASE_URL"),
    ("OpenAI", ProviderKind::Openai, &["OPENAI_API_KEY"], "OPENAI_BASE_URL"),
    ("Claude", ProviderKind::Anthropic, &["ANTHROPIC_API_KEY"], "ANTHROPIC_BASE_URL"),
    (
        "Gemini",
        ProviderKind::Gemini,
        &["GEMINI_API_KEY", "GOOGLE_API_KEY"],
        "GOOGLE_GEMINI_BASE_URL",
    ),
    ("OpenRouter", ProviderKind::Openrouter, &["OPENROUTER_API_KEY"], "OPENROUTER_BASE_URL"),
];

/// Each with the variable that moves it from its usual address or, when empty, stops the search.
const LOCAL: [(&str, ProviderKind, &str, &str); 2] = [
    ("Ollama", ProviderKind::Ollama, "OLLAMA_HOST", "http://127.0.0.1:11434"),
    ("LM Studio", ProviderKind::Compatible, "LM_STUDIO_HOST", "http://127.0.0.1:1234/v1"),
];

impl Engine {
    /// No key is sent anywhere until the person takes up its offer.
    pub async fn discover(&self) -> Vec<Discovered> {
        let hosted = HOSTED.iter().filter_map(|&(name, kind, keys, address)| {
            let key_variable = keys.iter().find(|key| variable(key).is_some())?.to_string();
            Some(Discovered {
                settings: settings(name, kind, variable(address)),
                key_variable: Some(key_variable),
            })
        });
        let local = LOCAL.iter().map(async |&(name, kind, moved_by, usual)| {
            let address = if std::env::var_os(moved_by).is_some() {
                variable(moved_by)?
            } else {
                usual.to_owned()
            };
            let settings = settings(name, kind, Some(address));
            let endpoint = Endpoint::new(&settings, None).ok()?;
            tokio::time::timeout(ANSWER_WITHIN, self.services.client.models(&endpoint))
                .await
                .ok()?
                .ok()?;
            Some(Discovered { settings, key_variable: None })
        });
        let local = join_all(local.collect::<Vec<_>>()).await;
        hosted.chain(local.into_iter().flatten()).collect()
    }

    pub async fn add_discovered(&self, name: String) -> Result<Provider> {
        let found = self.discover().await.into_iter().find(|found| found.settings.name == name);
        let Discovered { settings, key_variable } =
            found.ok_or(Problem::UnknownProvider { name })?;
        self.save_provider(
            None,
            settings,
            key_variable.and_then(|name| variable(&name)).map(Secret::new),
        )
        .await
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

fn settings(name: &str, kind: ProviderKind, base_url: Option<String>) -> ProviderSettings {
    ProviderSettings { name: name.to_owned(), kind, base_url, stall_seconds: None }
}
