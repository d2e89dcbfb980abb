//! Turns a bot's choice of model into all that a request needs.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anybot_protocol::{Model, ModelChoice, Price, ProviderId, ProviderKind, Secret};
use anybot_providers::{Endpoint, Failure, Remedy};
use parking_lot::Mutex;

use crate::Result;
use crate::services::Services;

const UNREPORTED_CONTEXT: u32 = 128_000;
/// Ollama sets aside memory for the whole context, and many models report more than a laptop has.
const OLLAMA_CONTEXT: u32 = 65_536;
const SMALLEST_CONTEXT: u32 = 2_048;
const ASK_AGAIN_AFTER: Duration = Duration::from_secs(300);

/// What would be slow to ask again at every step. It lasts until a provider or bot is changed.
#[derive(Default)]
pub(crate) struct Known {
    keys: Mutex<HashMap<String, Secret>>,
    models: Mutex<HashMap<(ProviderId, String), KnownModel>>,
}

#[derive(Clone)]
struct KnownModel {
    reported: Model,
    /// The context size that the provider named when it refused a request.
    enforced_context: Option<u32>,
    /// The provider's count of tokens over our estimate.
    token_ratio: f64,
    /// Set while the provider has yet to describe the model.
    ask_again_at: Option<Instant>,
}

/// What a bot asks for.
#[derive(Clone)]
pub(crate) struct Wanted {
    pub choice: ModelChoice,
    pub context_tokens: Option<u32>,
    pub price: Option<Price>,
}

pub(crate) struct Chosen {
    pub endpoint: Endpoint,
    pub model: Model,
    pub context_tokens: u32,
    pub token_ratio: f64,
}

impl Known {
    pub fn forget(&self) {
        self.keys.lock().clear();
        self.models.lock().clear();
    }

    pub fn note_context_limit(&self, choice: &ModelChoice, limit: u32) {
        self.amend(choice, |known| known.enforced_context = Some(limit));
    }

    pub fn note_token_count(&self, choice: &ModelChoice, estimated: u64, counted: u64) {
        // Some servers count only what they had not cached, so a low ratio is not believed.
        let ratio = (counted as f64 / estimated.max(1) as f64).clamp(0.7, 4.0);
        self.amend(choice, |known| known.token_ratio = ratio);
    }

    fn amend(&self, choice: &ModelChoice, change: impl FnOnce(&mut KnownModel)) {
        self.models.lock().entry((choice.provider, choice.model.clone())).and_modify(change);
    }
}

impl Services {
    pub async fn endpoint(self: &Arc<Self>, provider: ProviderId) -> Result<Endpoint> {
        let provider = self.store.read(|tables| tables.provider(provider))?;
        let Some(handle) = provider.key_handle else {
            return Endpoint::new(&provider.settings, None);
        };
        let cached = self.known.keys.lock().get(&handle).cloned();
        let key = match cached {
            Some(key) => key,
            None => {
                let load = move |services: &Self| {
                    let key = services.keys.load(&handle)?;
                    services.known.keys.lock().insert(handle, key.clone());
                    Ok(key)
                };
                self.blocking(load).await?
            }
        };
        Endpoint::new(&provider.settings, Some(key))
    }

    pub async fn choose(self: &Arc<Self>, wanted: &Wanted) -> Result<Chosen> {
        let endpoint = self.endpoint(wanted.choice.provider).await?;
        let known = self.known_model(&endpoint, &wanted.choice).await;
        let context_tokens = context_size(endpoint.kind, wanted.context_tokens, &known);
        Ok(Chosen {
            endpoint,
            model: known.reported,
            context_tokens,
            token_ratio: known.token_ratio,
        })
    }

    /// A provider that will not describe its model may still chat, so this cannot fail.
    async fn known_model(&self, endpoint: &Endpoint, choice: &ModelChoice) -> KnownModel {
        let key = (choice.provider, choice.model.clone());
        let earlier = self.known.models.lock().get(&key).cloned();
        if let Some(known) =
            earlier.clone().filter(|known| known.ask_again_at.is_none_or(|at| Instant::now() < at))
        {
            return known;
        }
        let answer = self.client.model(endpoint, &choice.model).await;
        let wait = match &answer {
            // Ollama knows the size of every model that it has, and must not be told a wrong one.
            _ if endpoint.kind == ProviderKind::Ollama => {
                (!answer.as_ref().is_ok_and(|model| model.context_tokens.is_some()))
                    .then_some(Duration::ZERO)
            }
            // A first failure is often a server that is still starting.
            Err(Failure { remedy: Remedy::Retry { .. }, .. }) => {
                Some(if earlier.is_some() { ASK_AGAIN_AFTER } else { Duration::ZERO })
            }
            _ => None,
        };
        let known = KnownModel {
            reported: answer
                .unwrap_or_else(|_| Model { id: choice.model.clone(), ..Model::default() }),
            enforced_context: earlier.as_ref().and_then(|known| known.enforced_context),
            token_ratio: earlier.map_or(1.0, |known| known.token_ratio),
            ask_again_at: wait.map(|wait| Instant::now() + wait),
        };
        self.known.models.lock().insert(key, known.clone());
        known
    }
}

fn context_size(kind: ProviderKind, set_by_person: Option<u32>, known: &KnownModel) -> u32 {
    let reported = known.reported.context_tokens.unwrap_or(UNREPORTED_CONTEXT);
    let usual = if kind == ProviderKind::Ollama { reported.min(OLLAMA_CONTEXT) } else { reported };
    set_by_person
        .unwrap_or(usual)
        .min(known.enforced_context.unwrap_or(u32::MAX))
        .max(SMALLEST_CONTEXT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_context_size_is_the_persons_then_the_providers_then_the_usual() {
        use ProviderKind::{Compatible, Ollama};
        for (kind, set, reported, enforced, expected) in [
            (Compatible, None, None, None, 128_000),
            (Compatible, None, Some(1_000_000), None, 1_000_000),
            (Compatible, Some(16_000), Some(1_000_000), None, 16_000),
            (Compatible, Some(16_000), None, Some(8_192), 8_192),
            (Compatible, None, Some(0), None, 2_048),
            (Ollama, None, Some(8_192), None, 8_192),
            (Ollama, None, Some(262_144), None, 65_536),
            (Ollama, Some(200_000), Some(262_144), None, 200_000),
        ] {
            let reported = Model { context_tokens: reported, ..Model::default() };
            let known = KnownModel {
                reported,
                enforced_context: enforced,
                token_ratio: 1.0,
                ask_again_at: None,
            };
            assert_eq!(context_size(kind, set, &known), expected);
        }
    }
}
