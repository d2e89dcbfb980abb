//! One file per wire format. Each reads and checks a request, and writes the events of a reply.

mod chat;
mod gemini;
mod messages;
mod ollama;
mod responses;

use anybot_protocol::Usage;
use axum::http::request::Parts;
use serde_json::Value;

use super::Format;
use super::reply::Voice;
use super::request::Request;

#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    Stop,
    Calls,
    Limit,
}

/// Each method gives the bytes to send.
pub trait Writer {
    fn start(&mut self, usage: Usage) -> String;

    fn open(&mut self, _: Voice) -> String {
        String::new()
    }

    fn piece(&mut self, voice: Voice, piece: &str) -> String;

    fn close(&mut self, _: Voice, _whole: &str) -> String {
        String::new()
    }

    fn call(&mut self, position: usize, id: &str, name: &str, arguments: &str) -> String;

    fn finish(&mut self, finish: Finish, usage: Usage) -> String;
}

pub fn read(request: &mut Request, json: &Value, head: &Parts) {
    let streams = match request.format {
        Format::Gemini => head.uri.query() == Some("alt=sse"),
        Format::Ollama => json["stream"] != false,
        _ => json["stream"] == true,
    };
    request.require(streams, "The scripted provider only streams.");
    match request.format {
        Format::Chat => chat::read(request, json),
        Format::Ollama => ollama::read(request, json),
        Format::Responses => responses::read(request, json),
        Format::Messages => messages::read(request, json, &head.headers),
        Format::Gemini => gemini::read(request, json),
    }
}

/// For the reply to request `number`.
pub fn writer(request: &Request, number: usize) -> Box<dyn Writer + '_> {
    match request.format {
        Format::Chat => Box::new(chat::Chunks { request }),
        Format::Ollama => Box::new(ollama::Lines { request }),
        Format::Responses => Box::new(responses::Events::new(request, number)),
        Format::Messages => Box::new(messages::Events { request, index: 0 }),
        Format::Gemini => Box::new(gemini::Chunks { request, has_thought: false }),
    }
}

pub fn content_type(format: Format) -> &'static str {
    if format == Format::Ollama { "application/x-ndjson" } else { "text/event-stream" }
}

fn data(json: Value) -> String {
    format!("data: {json}\n\n")
}

fn named_event(json: Value) -> String {
    format!("event: {}\n{}", super::request::text(&json["type"]), data(json.clone()))
}

/// Arguments stream in pieces that are not JSON by themselves.
fn halves(arguments: &str) -> [&str; 2] {
    arguments.split_at(arguments.floor_char_boundary(arguments.len() / 2)).into()
}

/// For formats whose arguments are an object, in which malformed ones can only be a string.
fn object_or_text(arguments: &str) -> Value {
    serde_json::from_str(arguments).unwrap_or_else(|_| arguments.into())
}
