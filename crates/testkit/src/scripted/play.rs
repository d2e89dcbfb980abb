//! Turns a script into the bytes of a response, with its pauses.

use std::convert::Infallible;

use anybot_protocol::{ProviderKind, Usage};
use axum::body::Body;
use axum::response::Response;
use futures_util::{StreamExt, stream};

use super::formats::{self, Finish};
use super::reply::{Beat, Hold, Voice};
use super::request::{Request, quarters};
use super::{Format, Reply};

pub enum Cue {
    Send(Vec<u8>),
    Hold(Hold),
}

pub fn verbatim(reply: &Reply) -> Vec<Cue> {
    let body = reply.verbatim.iter().map(|(_, body)| Cue::Send(body.clone()));
    let holds = reply.beats.iter().filter_map(|beat| match beat {
        Beat::Hold(hold) => Some(Cue::Hold(hold.clone())),
        _ => None,
    });
    body.chain(holds).collect()
}

/// The id of a call in the reply to request `number`. Local servers count from zero every time.
pub fn call_id(request: &Request, number: usize, position: usize) -> String {
    match (request.kind, request.format) {
        (ProviderKind::Compatible, Format::Chat) => format!("call_{position}"),
        (_, Format::Messages) => format!("toolu_{number}_{position}"),
        _ => format!("call_{number}_{position}"),
    }
}

pub fn streamed(reply: &Reply, request: &Request, number: usize) -> Vec<Cue> {
    let mut usage = reply.usage.unwrap_or_else(|| counted(reply, request));
    usage.cached_tokens = usage.cached_tokens.min(usage.input_tokens);
    let mut writer = formats::writer(request, number);
    let mut cues = Vec::new();
    let mut out = writer.start(usage);
    // Neighbouring pieces in one voice make one block.
    let mut block: Option<(Voice, String)> = None;
    let mut calls = 0;
    let mut cut = false;
    for beat in &reply.beats {
        match beat {
            Beat::Say(voice, piece) => {
                if let Some((voice, whole)) = block.take_if(|(open, _)| open != voice) {
                    out += &writer.close(voice, &whole);
                }
                let (_, whole) = block.get_or_insert_with(|| {
                    out += &writer.open(*voice);
                    (*voice, String::new())
                });
                whole.push_str(piece);
                out += &writer.piece(*voice, piece);
            }
            Beat::Call { name, arguments } => {
                out.extend(block.take().map(|(voice, whole)| writer.close(voice, &whole)));
                out += &writer.call(calls, &call_id(request, number, calls), name, arguments);
                calls += 1;
            }
            Beat::Hold(hold) => {
                cues.extend([Cue::Send(std::mem::take(&mut out).into()), Cue::Hold(hold.clone())]);
            }
            Beat::Cut => {
                cut = true;
                break;
            }
        }
    }
    if !cut {
        out.extend(block.map(|(voice, whole)| writer.close(voice, &whole)));
        let finish = match calls {
            _ if reply.truncated => Finish::Limit,
            0 => Finish::Stop,
            _ => Finish::Calls,
        };
        out += &writer.finish(finish, usage);
    }
    cues.push(Cue::Send(out.into()));
    cues
}

fn counted(reply: &Reply, request: &Request) -> Usage {
    let output = reply.beats.iter().map(|beat| match beat {
        Beat::Say(_, piece) => quarters(piece),
        Beat::Call { name, arguments } => quarters(name) + quarters(arguments),
        Beat::Hold(_) | Beat::Cut => 0,
    });
    let output_tokens = output.sum::<u64>().div_ceil(4);
    Usage { input_tokens: request.tokens(), output_tokens, ..Usage::default() }
}

/// Calls `sent` as each chunk of bytes is handed over.
pub fn respond(reply: &Reply, cues: Vec<Cue>, sent: impl Fn() + Send + 'static) -> Response {
    let chunks = stream::iter(cues).then(perform).map(move |chunk| {
        if !chunk.is_empty() {
            sent();
        }
        Ok::<_, Infallible>(chunk)
    });
    let status = reply.verbatim.as_ref().map_or(200, |(status, _)| *status);
    let mut response = Response::builder().status(status).body(Body::from_stream(chunks)).unwrap();
    for (name, value) in &reply.headers {
        let name: axum::http::HeaderName = name.parse().unwrap();
        response.headers_mut().insert(name, value.parse().unwrap());
    }
    response
}

async fn perform(cue: Cue) -> Vec<u8> {
    match cue {
        Cue::Send(bytes) => return bytes,
        Cue::Hold(Hold::Pause(pause)) => tokio::time::sleep(pause).await,
        Cue::Hold(Hold::Wait(latch)) => latch.opened().await,
        Cue::Hold(Hold::Hang) => std::future::pending().await,
    }
    Vec::new()
}
