//! Takes a request, checks it and picks its reply.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::Instant;

use anybot_protocol::ProviderKind::{self, *};
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::watch;

use super::refusal::Refusal;
use super::reply::{Beat, Voice};
use super::request::{Request, Turn, text};
use super::{Format, Reply, Seen, formats, lists, play};

/// The first that a path starts with decides.
pub const BASES: [(ProviderKind, &str); 7] = [
    (Xai, "/xai/v1"),
    (Openai, "/openai/v1"),
    (Anthropic, "/anthropic/v1"),
    (Gemini, "/v1beta"),
    (Openrouter, "/api/v1"),
    (Compatible, "/v1"),
    (Ollama, ""),
];

const OLLAMA_DEFAULT_CONTEXT: u64 = 4096;

type Responder = Arc<dyn Fn(&Seen) -> Reply + Send + Sync>;

#[derive(Default)]
pub struct Shared {
    pub script: Mutex<Script>,
    pub seen: watch::Sender<Vec<Seen>>,
}

#[derive(Default)]
pub struct Script {
    pub queue: VecDeque<Reply>,
    pub responder: Option<Responder>,
    pub rejections: Vec<String>,
    pub context: Option<u32>,
    pub key: Option<String>,
    pub connections: usize,
    pub keeps_no_requests: bool,
    requests: usize,
    /// Marks of the calls whose reply had signed thinking, which must come back with them.
    signed_calls: HashSet<String>,
}

pub async fn handle(State(shared): State<Arc<Shared>>, http: axum::extract::Request) -> Response {
    let (head, body) = http.into_parts();
    let Ok(body) = axum::body::to_bytes(body, usize::MAX).await else {
        return axum::http::StatusCode::BAD_REQUEST.into_response();
    };
    let arrived = Instant::now();
    let (kind, path) = BASES
        .iter()
        .find_map(|(kind, base)| Some((*kind, head.uri.path().strip_prefix(base)?)))
        .unwrap();
    let body = String::from_utf8_lossy(&body).into_owned();
    let json: Value = serde_json::from_str(&body).unwrap_or_default();
    let key = key(&head.headers, kind);
    let Some((format, model)) = chat_route(kind, path, &json) else {
        let query = head.uri.query().unwrap_or_default();
        let reply = shared.script.lock().look_up(kind, path, query, &json, &key);
        return play::respond(&reply, play::verbatim(&reply), || {});
    };
    let mut request = Request::new(kind, format, model.to_owned(), key);
    formats::read(&mut request, &json, &head);
    shared.script.lock().check(&mut request, &json);
    let seen = Seen {
        format,
        model: request.model.clone(),
        body,
        json,
        key: request.key.clone(),
        arrived,
        sent: Vec::new(),
        system: request.system.clone(),
        tools: request.tools.clone(),
        messages: request.turns.iter().map(Turn::said).collect(),
        pictures: request.pictures,
    };
    let reply = shared.reply_to(&request, &seen);
    let number = shared.note(seen);
    shared.script.lock().remember(&request, &reply, number);
    let (cues, reply) = match reply.verbatim {
        Some(_) => (play::verbatim(&reply), reply),
        None => {
            let cues = play::streamed(&reply, &request, number);
            (cues, reply.header("content-type", formats::content_type(format)))
        }
    };
    play::respond(&reply, cues, move || {
        shared.seen.send_modify(|all| {
            if let Some(seen) = all.get_mut(number) {
                seen.sent.push(Instant::now());
            }
        });
    })
}

fn chat_route<'a>(kind: ProviderKind, path: &'a str, json: &'a Value) -> Option<(Format, &'a str)> {
    let format = match (kind, path) {
        (Openrouter | Compatible, "/chat/completions") => Format::Chat,
        (Openai | Xai | Compatible, "/responses") => Format::Responses,
        (Anthropic, "/messages") => Format::Messages,
        (Ollama, "/api/chat") => Format::Ollama,
        (Gemini, _) => {
            let model = path.strip_prefix("/models/")?.strip_suffix(":streamGenerateContent")?;
            return Some((Format::Gemini, model));
        }
        _ => return None,
    };
    Some((format, text(&json["model"])))
}

fn key(headers: &HeaderMap, kind: ProviderKind) -> Option<String> {
    let (name, lead) = match kind {
        Anthropic => ("x-api-key", ""),
        Gemini => ("x-goog-api-key", ""),
        _ => ("authorization", "Bearer "),
    };
    Some(headers.get(name)?.to_str().ok()?.strip_prefix(lead)?.to_owned())
}

impl Shared {
    /// Returns the request's number.
    fn note(&self, seen: Seen) -> usize {
        let mut script = self.script.lock();
        if !script.keeps_no_requests {
            self.seen.send_modify(|all| all.push(seen));
        }
        script.requests += 1;
        script.requests - 1
    }

    fn reply_to(&self, request: &Request, seen: &Seen) -> Reply {
        let mut script = self.script.lock();
        if let Some(refusal) = &request.refusal {
            return script.refuse(refusal, request.kind);
        }
        if let Some(reply) = script.queue.pop_front() {
            return reply;
        }
        // A responder may call back into the model.
        let responder = script.responder.clone();
        drop(script);
        responder.map_or_else(|| Reply::text("ok"), |responder| responder(seen))
    }
}

impl Script {
    fn refuse(&mut self, refusal: &Refusal, kind: ProviderKind) -> Reply {
        self.rejections.push(format!("{kind:?}: {refusal:?}"));
        refusal.reply(kind)
    }

    fn accepts(&self, key: &Option<String>) -> bool {
        self.key.is_none() || self.key == *key
    }

    fn look_up(
        &mut self,
        kind: ProviderKind,
        path: &str,
        query: &str,
        json: &Value,
        key: &Option<String>,
    ) -> Reply {
        let found = match (kind == Ollama, path) {
            _ if !self.accepts(key) => return self.refuse(&Refusal::WrongKey, kind),
            (false, "/models") | (true, "/api/tags") => lists::models(kind, query, self.context),
            (true, "/api/show") => lists::show(text(&json["model"]), self.context),
            _ => return self.refuse(&Refusal::NoSuchPath, kind),
        };
        Reply::status(200, found)
    }

    fn check(&self, request: &mut Request, json: &Value) {
        if !self.accepts(&request.key) {
            request.refusal = Some(Refusal::WrongKey);
        }
        request.require(!request.model.is_empty(), "model is required");
        request.check_pairs();
        let latest = request.turns.iter().rfind(|turn| !matches!(turn, Turn::Result { .. }));
        if let Some(Turn::Assistant { calls, signed: false, .. }) = latest
            && calls.iter().any(|call| self.signed_calls.contains(&request.sign(&call.id)))
        {
            request.refuse(Refusal::Signature);
        }
        let mut limit = self.context.map_or(u64::MAX, u64::from);
        if request.format == Format::Ollama {
            limit =
                limit.min(json["options"]["num_ctx"].as_u64().unwrap_or(OLLAMA_DEFAULT_CONTEXT));
            if json["truncate"] != false {
                return request.truncate(limit);
            }
        }
        let tokens = request.tokens();
        if tokens > limit {
            request.refuse(Refusal::TooLong { tokens, limit });
        }
    }

    fn remember(&mut self, request: &Request, reply: &Reply, number: usize) {
        // After a scripted 400 a client may rightly leave all reasoning out.
        if request.refusal.is_none() && matches!(reply.verbatim, Some((400, _))) {
            self.signed_calls.clear();
        }
        let thinks = reply.beats.iter().any(|beat| matches!(beat, Beat::Say(Voice::Thinking, _)));
        if thinks && matches!(request.kind, Anthropic | Openrouter) {
            self.signed_calls.insert(request.sign(&play::call_id(request, number, 0)));
        }
    }
}
