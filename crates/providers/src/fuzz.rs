//! The fuzz target of the stream decoders. It panics at a fault.

use std::time::Duration;

use anybot_protocol::{Model, ProviderKind};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use reqwest::StatusCode;

use crate::client::Arrival;
use crate::{Ending, Endpoint, Failure, Message, Piece, Prompt, ReplyStream, codec};

/// Any body ends in a reply or a failure, the same however it is split, and the reply can be sent
/// back. It needs a runtime with timers.
pub async fn stream(kind: ProviderKind, body: &[u8]) {
    // Nothing connects to it.
    let base_url = "http://127.0.0.1".into();
    let endpoint = Endpoint { kind, base_url, key: None, stall_limit: Duration::from_secs(3600) };
    let whole = hear(&endpoint, body, body.len().max(1)).await;
    assert_eq!(hear(&endpoint, body, 1 + body.len() % 61).await, whole);

    let (text, Ok(Ending { calls, truncated, native, .. })) = whole else { return };
    assert!(!truncated || calls.is_empty());
    for (position, call) in calls.iter().enumerate() {
        assert!(!call.id.is_empty() && calls[..position].iter().all(|other| other.id != call.id));
    }
    let mut next = prompt();
    next.messages.push(Message::Assistant { text, calls, native });
    let body = codec::encode(&endpoint.vendor(), &next, &endpoint.tag(&next.model.id));
    assert!(serde_json::from_str::<serde::de::IgnoredAny>(&body).is_ok());
}

async fn hear(endpoint: &Endpoint, body: &[u8], size: usize) -> (String, Result<Ending, Failure>) {
    let chunks: Vec<_> = body.chunks(size).map(Bytes::copy_from_slice).collect();
    let post = move |_| {
        let head = Arrival::Head(StatusCode::OK, Default::default());
        let arrivals = [head].into_iter().chain(chunks.clone().into_iter().map(Arrival::Bytes));
        stream::iter(arrivals.map(Ok)).boxed()
    };
    let mut reply = ReplyStream::new(endpoint, &prompt(), Box::new(post));
    let mut text = String::new();
    loop {
        match reply.next().await {
            Ok(Piece::Text(piece)) => text += &piece,
            Ok(Piece::Thinking(_) | Piece::Quiet | Piece::Alive) => {}
            Ok(Piece::Done(ending)) => return (text, Ok(ending)),
            Err(failure) => return (text, Err(failure)),
        }
    }
}

fn prompt() -> Prompt {
    Prompt {
        model: Model { id: "any".into(), ..Model::default() },
        context_tokens: 8192,
        effort: None,
        cache_key: String::new(),
        system: String::new(),
        tools: Vec::new(),
        messages: vec![Message::User { text: "Hello".into(), pictures: Vec::new() }],
    }
}
