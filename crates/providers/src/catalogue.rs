//! Which models a provider has, and what it reports about them.

use std::collections::HashSet;
use std::time::Duration;

use anybot_protocol::{Model, Price, Problem, ProviderKind};
use futures_util::StreamExt;
use serde_json::{Value, json};
use tokio::time::timeout;
use url::form_urlencoded::byte_serialize;

use crate::client::Arrival;
use crate::codec::Json;
use crate::failure::{foreign, refusal, reported, unreachable};
use crate::vendor::Format;
use crate::{Client, Endpoint, Failure};

const LIST_LIMIT: Duration = Duration::from_secs(30);
/// A turn waits for this look-up.
const LOOKUP_LIMIT: Duration = Duration::from_secs(5);
const MAX_PAGE_BYTES: usize = 16 << 20;
const MAX_PAGES: usize = 20;
const MAX_MODELS: usize = 10_000;
const MAX_ID_BYTES: usize = 512;

impl Client {
    /// The models that can chat, in the provider's order.
    pub async fn models(&self, endpoint: &Endpoint) -> Result<Vec<Model>, Failure> {
        within(LIST_LIMIT, endpoint, self.list(endpoint)).await
    }

    /// What the provider reports about one model: only its id, if it is not listed.
    pub async fn model(&self, endpoint: &Endpoint, id: &str) -> Result<Model, Failure> {
        let found = match within(LOOKUP_LIMIT, endpoint, self.look_up(endpoint, id)).await {
            Err(Failure { problem: Problem::NotFound { .. }, .. }) => Model::default(),
            found => found?,
        };
        Ok(Model { id: id.to_owned(), ..found })
    }

    async fn look_up(&self, endpoint: &Endpoint, id: &str) -> Result<Model, Failure> {
        if endpoint.kind == ProviderKind::Ollama {
            let shown = self.fetch(endpoint, "/api/show", Some(json!({ "model": id }))).await?;
            return Ok(describe(&shown));
        }
        let mut listed = None;
        let mut is_llama_cpp = false;
        self.each_entry(endpoint, |entry| {
            is_llama_cpp |= entry["owned_by"] == "llamacpp";
            if id_of(entry) == id.trim_start_matches("models/") {
                listed = Some(describe(entry));
            }
        })
        .await?;
        if is_llama_cpp {
            // It answers to any id, and only this tells the size that it was started with.
            let base_url = endpoint.base_url.trim_end_matches("/v1").to_owned();
            let path = format!("/props?model={}", escape(id));
            let root = Endpoint { base_url, ..endpoint.clone() };
            return Ok(describe(&self.fetch(&root, &path, None).await?));
        }
        Ok(listed.unwrap_or_default())
    }

    async fn list(&self, endpoint: &Endpoint) -> Result<Vec<Model>, Failure> {
        let (mut models, mut seen) = (Vec::new(), HashSet::new());
        self.each_entry(endpoint, |entry| {
            let id = id_of(entry);
            if (1..=MAX_ID_BYTES).contains(&id.len())
                && models.len() < MAX_MODELS
                && can_chat(entry)
                && seen.insert(id.to_owned())
            {
                models.push(Model { id: id.to_owned(), ..describe(entry) });
            }
        })
        .await?;
        Ok(models)
    }

    async fn each_entry(
        &self,
        endpoint: &Endpoint,
        mut visit: impl FnMut(&Value),
    ) -> Result<(), Failure> {
        let first = match endpoint.vendor().format {
            Format::Chat | Format::Responses => "/models",
            Format::Ollama => "/api/tags",
            Format::Messages => "/models?limit=1000",
            Format::Gemini => "/models?pageSize=1000",
        };
        let mut path = first.to_owned();
        for _ in 0..MAX_PAGES {
            let page = self.fetch(endpoint, &path, None).await?;
            let entries = page.get("data").or(page.get("models")).unwrap_or(&page);
            if !entries.is_array() && !entries.is_null() {
                return Err(foreign(endpoint, page.to_string().as_bytes()));
            }
            entries.items().iter().for_each(&mut visit);
            let (name, cursor) = match endpoint.vendor().format {
                Format::Messages if page["has_more"] == true => ("after_id", &page["last_id"]),
                Format::Gemini => ("pageToken", &page["nextPageToken"]),
                _ => break,
            };
            if cursor.text().is_empty() {
                break;
            }
            path = format!("{first}&{name}={}", escape(cursor.text()));
        }
        Ok(())
    }

    async fn fetch(
        &self,
        endpoint: &Endpoint,
        path: &str,
        body: Option<Value>,
    ) -> Result<Value, Failure> {
        let mut wire = self.send(endpoint, path, body.map(|body| body.to_string().into()));
        let (mut refused, mut body) = (None, Vec::new());
        while body.len() <= MAX_PAGE_BYTES
            && let Some(arrival) = wire.next().await
        {
            match arrival.map_err(|words| unreachable(endpoint, &words))? {
                Arrival::Head(status, _) if status.is_success() => {}
                Arrival::Head(status, headers) => refused = Some((status, headers)),
                Arrival::Bytes(bytes) => body.extend_from_slice(&bytes),
            }
        }
        if let Some((status, headers)) = refused {
            return Err(refusal(endpoint, status, &headers, &body));
        }
        let json = serde_json::from_slice(&body).map_err(|_| foreign(endpoint, &body))?;
        reported(endpoint, &json).map_or(Ok(json), Err)
    }
}

async fn within<T>(
    limit: Duration,
    endpoint: &Endpoint,
    work: impl Future<Output = Result<T, Failure>>,
) -> Result<T, Failure> {
    let late = |_| unreachable(endpoint, &format!("no answer in {} s", limit.as_secs()));
    timeout(limit, work).await.map_err(late)?
}

fn escape(text: &str) -> String {
    byte_serialize(text.as_bytes()).collect()
}

fn id_of(entry: &Value) -> &str {
    entry["id"].as_str().unwrap_or(entry["name"].text().trim_start_matches("models/"))
}

/// Whether the list at `pointer` has `word`; `None` without such a list.
fn lists(entry: &Value, pointer: &str, word: &str) -> Option<bool> {
    Some(entry.pointer(pointer)?.as_array()?.iter().any(|item| item == word))
}

fn can_chat(entry: &Value) -> bool {
    entry["lifecycle"] != "retired"
        && lists(entry, "/supportedGenerationMethods", "generateContent") != Some(false)
        && lists(entry, "/capabilities", "completion") != Some(false)
}

/// Vendors name the same facts differently, and no two of their names clash.
fn describe(entry: &Value) -> Model {
    let size = |value: &Value| u32::try_from(value.as_u64()?).ok().filter(|size| *size > 0);
    let first = |pointers: &[&str]| pointers.iter().find_map(|at| size(entry.pointer(at)?));
    let flag = |pointer| entry.pointer(pointer)?.as_bool();
    let architecture = entry["model_info"]["general.architecture"].text();
    Model {
        id: String::new(),
        context_tokens: first(&[
            "/default_generation_settings/n_ctx",
            "/max_input_tokens",
            "/inputTokenLimit",
            "/context_length",
            "/context_window",
            "/max_model_len",
            "/max_context_length",
            "/max_prompt_length",
            "/details/context_length",
            &format!("/model_info/{architecture}.context_length"),
        ]),
        output_tokens: first(&[
            "/max_tokens",
            "/outputTokenLimit",
            "/top_provider/max_completion_tokens",
        ]),
        sees_pictures: flag("/capabilities/image_input/supported")
            .or(flag("/modalities/vision"))
            .or(lists(entry, "/architecture/input_modalities", "image"))
            .or(lists(entry, "/input_modalities", "image"))
            .or(lists(entry, "/capabilities", "vision")),
        // Claude is only ever asked for adaptive thinking.
        thinks: flag("/capabilities/thinking/types/adaptive/supported")
            .or(flag("/thinking"))
            .or(lists(entry, "/supported_parameters", "reasoning"))
            .or(lists(entry, "/capabilities", "thinking")),
        price: price(&entry["pricing"]),
    }
}

/// OpenRouter lists dollars a token, as text, and -1 for a router whose price varies.
fn price(pricing: &Value) -> Option<Price> {
    let per_million = |field| {
        let dollars: f64 = pricing[field].as_str()?.parse().ok()?;
        (0.0..1.0).contains(&dollars).then_some(dollars * 1e6)
    };
    let input = per_million("prompt")?;
    Some(Price {
        input,
        cached: per_million("input_cache_read").unwrap_or(input),
        output: per_million("completion")?,
    })
}
