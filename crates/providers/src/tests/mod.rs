//! Streams are played from memory, so that their chunks and their timing are exact. Requests go to
//! the scripted provider, which refuses what the real ones refuse.

mod addresses;
mod errors;
mod histories;
mod http;
mod limits;
mod models;
mod requests;
mod schemas;
mod silence;
mod streams;
mod strictness;

use std::path::PathBuf;

use anybot_protocol::{Model, Problem, ProviderKind, ProviderSettings, Secret, Usage};
use anybot_testkit::scripted::ScriptedModel;
use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use proptest::test_runner::{Config, RngSeed};
use reqwest::StatusCode;
use serde_json::{Value, json};

use crate::client::Arrival;
use crate::*;

use ProviderKind::*;

const KINDS: [ProviderKind; 7] = [Xai, Openai, Anthropic, Gemini, Openrouter, Ollama, Compatible];
const KEY: &str = "sk-test-key";
const RETRY: Remedy = Remedy::Retry { after: None };

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn settings(kind: ProviderKind, address: &str) -> ProviderSettings {
    ProviderSettings { name: "p".into(), kind, base_url: Some(address.into()), stall_seconds: None }
}

/// For streams played from memory. Nothing connects to it.
fn endpoint(kind: ProviderKind) -> Endpoint {
    Endpoint::new(&settings(kind, "https://provider.invalid"), Some(Secret::new(KEY))).unwrap()
}

fn at(server: &ScriptedModel, kind: ProviderKind) -> Endpoint {
    Endpoint::new(&settings(kind, &server.base_url(kind)), Some(Secret::new(KEY))).unwrap()
}

fn prompt(messages: Vec<Message>) -> Prompt {
    let schema = json!({ "type": "object", "properties": { "path": { "type": "string" } } });
    Prompt {
        model: Model { id: "scripted".into(), ..Model::default() },
        context_tokens: 8192,
        effort: None,
        cache_key: "chat-1".into(),
        system: "Be brief.".into(),
        tools: vec![ToolSpec { name: "read".into(), description: "Reads.".into(), schema }.into()],
        messages,
    }
}

fn hello() -> Prompt {
    prompt(vec![user("Hello")])
}

fn user(text: &str) -> Message {
    Message::User { text: text.into(), pictures: vec![] }
}

fn assistant(text: &str, calls: &[Call]) -> Message {
    Message::Assistant { text: text.into(), calls: calls.into(), native: None }
}

fn call(id: &str, name: &str, arguments: &str) -> Call {
    Call { id: id.into(), name: name.into(), arguments: arguments.into() }
}

fn read(id: &str, path: &str) -> Call {
    call(id, "read", &json!({ "path": path }).to_string())
}

fn result(id: &str, text: &str) -> Message {
    Message::Result { call_id: id.into(), text: text.into(), is_error: false, picture: None }
}

fn picture() -> Picture {
    Picture { media_type: "image/png".into(), bytes: b"PNG".into() }
}

fn usage(input_tokens: u64, cached_tokens: u64, output_tokens: u64) -> Usage {
    Usage { input_tokens, cached_tokens, output_tokens, dollars: None }
}

fn request(kind: ProviderKind, prompt: &Prompt) -> Value {
    let endpoint = endpoint(kind);
    let body = codec::encode(&endpoint.vendor(), prompt, &endpoint.tag(&prompt.model.id));
    serde_json::from_str(&body).unwrap()
}

fn history(request: &Value) -> &[Value] {
    ["messages", "input", "contents"].iter().find_map(|key| request[key].as_array()).unwrap()
}

/// All that a stream gave.
#[derive(Debug, PartialEq)]
struct Heard {
    text: String,
    thinking: String,
    outcome: Result<Ending, Failure>,
    usage: Option<Usage>,
}

impl Heard {
    async fn from(mut stream: ReplyStream) -> Self {
        let (mut text, mut thinking) = (String::new(), String::new());
        let outcome = loop {
            match stream.next().await {
                Ok(Piece::Text(piece)) => text += &piece,
                Ok(Piece::Thinking(piece)) => thinking += &piece,
                Ok(Piece::Quiet | Piece::Alive) => {}
                Ok(Piece::Done(ending)) => break Ok(ending),
                Err(failure) => break Err(failure),
            }
        };
        Self { text, thinking, outcome, usage: stream.usage() }
    }

    #[track_caller]
    fn ending(&self) -> &Ending {
        self.outcome.as_ref().unwrap()
    }

    #[track_caller]
    fn failure(&self) -> (Problem, Remedy) {
        let Failure { problem, remedy } = self.outcome.clone().unwrap_err();
        (problem, remedy)
    }

    /// The reply as history, by way of the text that a store would keep, with a result per call.
    fn answered(&self) -> Vec<Message> {
        let Ending { calls, native, .. } = self.ending();
        let native = serde_json::from_str(&serde_json::to_string(native).unwrap()).unwrap();
        let reply = Message::Assistant { text: self.text.clone(), calls: calls.clone(), native };
        [reply].into_iter().chain(calls.iter().map(|call| result(&call.id, "done"))).collect()
    }
}

async fn ask(endpoint: &Endpoint, prompt: &Prompt) -> Heard {
    Heard::from(Client::new().stream(endpoint, prompt)).await
}

fn head(status: u16) -> Arrival {
    Arrival::Head(StatusCode::from_u16(status).unwrap(), Default::default())
}

fn bytes(bytes: impl Into<Bytes>) -> Arrival {
    Arrival::Bytes(bytes.into())
}

fn play(kind: ProviderKind, wire: impl Stream<Item = Arrival> + Send + 'static) -> ReplyStream {
    let wire = std::cell::Cell::new(Some(wire.map(Ok).fuse().boxed()));
    ReplyStream::new(&endpoint(kind), &hello(), Box::new(move |_| wire.take().unwrap()))
}

async fn hear(kind: ProviderKind, status: u16, body: impl Into<Bytes>) -> Heard {
    Heard::from(play(kind, stream::iter([head(status), bytes(body)]))).await
}

fn fixtures() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("src/tests/fixtures")
}

/// A fixture's name begins with the kind of provider that sends it.
fn fixture(name: &str) -> (ProviderKind, Bytes) {
    let kind = serde_json::from_value(name.split('-').next().into()).unwrap();
    (kind, std::fs::read(fixtures().join(name)).unwrap().into())
}

async fn hear_fixture(name: &str) -> Heard {
    let (kind, body) = fixture(name);
    hear(kind, 200, body).await
}
