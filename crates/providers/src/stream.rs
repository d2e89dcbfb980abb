//! Follows one reply from the request to its end, and watches for silence.

use std::mem::{replace, take};
use std::time::Duration;

use anybot_protocol::{Problem, ProviderKind, Usage};
use bytes::Bytes;
use futures_util::StreamExt;
use reqwest::StatusCode;
use reqwest::header::HeaderMap;
use tokio::time::{Instant, timeout, timeout_at};

use crate::client::{Arrival, Wire};
use crate::codec::{self, Decoder};
use crate::draft::{Draft, Progress};
use crate::failure::{foreign, refusal, reported, unreachable};
use crate::frames::{Frame, Frames, MAX_EVENT_BYTES};
use crate::{Endpoint, Failure, Piece, Prompt};

const QUIET_AT_START: Duration = Duration::from_secs(120);
const QUIET_INSIDE: Duration = Duration::from_secs(35);
/// How long the tail of a settled response gets: late usage, an error's body, the body's end.
const TAIL_LIMIT: Duration = Duration::from_secs(3);
const MAX_ERROR_BYTES: usize = 64 << 10;
/// Ends a flood of events that hold nothing. The longest real reply, framing included, is a quarter of it.
const MAX_STREAM_BYTES: usize = 256 << 20;
pub(crate) const MAX_CONTINUATIONS: usize = 16;

/// Posts a request body.
pub(crate) type Post = Box<dyn Fn(Bytes) -> Wire + Send>;

enum Phase {
    Asking,
    /// A success whose body has not begun.
    Accepted,
    Replying,
    Refused(StatusCode, HeaderMap, Vec<u8>),
}

pub struct ReplyStream {
    endpoint: Endpoint,
    tag: String,
    post: Post,
    request: Bytes,
    continuations: usize,
    wire: Wire,
    phase: Phase,
    received: usize,
    unread: Bytes,
    frames: Frames,
    decoder: Box<dyn Decoder>,
    draft: Draft,
    last_byte: Instant,
    /// Set once the outcome is known and only its tail is awaited.
    tail_deadline: Option<Instant>,
    quiet: bool,
    outcome: Option<Result<Piece, Failure>>,
}

impl ReplyStream {
    pub(crate) fn new(endpoint: &Endpoint, prompt: &Prompt, post: Post) -> Self {
        let tag = endpoint.tag(&prompt.model.id);
        let vendor = endpoint.vendor();
        let request = Bytes::from(codec::encode(&vendor, prompt, &tag));
        Self {
            endpoint: endpoint.clone(),
            tag,
            wire: post(request.clone()),
            post,
            request,
            continuations: 0,
            phase: Phase::Asking,
            received: 0,
            unread: Bytes::new(),
            frames: Frames::default(),
            decoder: vendor.format.decoder(),
            draft: Draft::default(),
            last_byte: Instant::now(),
            tail_deadline: None,
            quiet: false,
            outcome: None,
        }
    }

    /// The next piece. After [`Piece::Done`] or a failure, that same outcome again.
    ///
    /// Cancel-safe: all state, the deadlines included, lives in `self`.
    pub async fn next(&mut self) -> Result<Piece, Failure> {
        loop {
            if let Some(piece) = self.draft.pieces.pop_front() {
                return Ok(piece);
            }
            if let Some(outcome) = &self.outcome {
                return outcome.clone();
            }
            let step = match self.frames.next(&mut self.unread) {
                Some(frame) => self.read(frame),
                None => match timeout_at(self.deadline(), self.wire.next()).await {
                    Ok(Some(Ok(arrival))) => self.receive(arrival),
                    Ok(Some(Err(words))) => self.end_of_body(Some(&words)),
                    Ok(None) => self.end_of_body(None),
                    Err(_) => self.silence(),
                },
            };
            if let Err(failure) = step {
                // Closing the connection tells the server to stop writing.
                drop(self.take_wire());
                self.outcome = Some(Err(failure));
            }
        }
    }

    /// The usage reported so far, for a reply that failed or was stopped.
    pub fn usage(&self) -> Option<Usage> {
        self.draft.usage
    }

    /// The size of the calls written so far. They are billed even if they never arrive whole.
    pub fn call_bytes(&self) -> usize {
        self.draft.call_bytes
    }

    fn deadline(&self) -> Instant {
        let mark = match self.phase {
            _ if self.quiet => self.endpoint.stall_limit,
            Phase::Replying => QUIET_INSIDE,
            _ => QUIET_AT_START,
        };
        self.tail_deadline.unwrap_or(self.last_byte + mark.min(self.endpoint.stall_limit))
    }

    fn silence(&mut self) -> Result<(), Failure> {
        if self.tail_deadline.is_some() {
            return self.end_of_body(None);
        }
        let limit = self.endpoint.stall_limit;
        if self.last_byte.elapsed() >= limit {
            return Err(Failure::retry(Problem::Stalled { seconds: limit.as_secs() }));
        }
        self.quiet = true;
        self.draft.pieces.push_back(Piece::Quiet);
        Ok(())
    }

    fn receive(&mut self, arrival: Arrival) -> Result<(), Failure> {
        self.last_byte = Instant::now();
        if take(&mut self.quiet) {
            self.draft.pieces.push_back(Piece::Alive);
        }
        match (arrival, &mut self.phase) {
            (Arrival::Head(status, _), phase) if status.is_success() => *phase = Phase::Accepted,
            (Arrival::Head(status, headers), phase) => {
                *phase = Phase::Refused(status, headers, Vec::new());
                self.tail_deadline = Some(self.last_byte + TAIL_LIMIT);
            }
            (Arrival::Bytes(bytes), Phase::Refused(_, _, body)) => {
                body.extend(bytes.iter().take(MAX_ERROR_BYTES - body.len()));
                if body.len() == MAX_ERROR_BYTES {
                    return self.end_of_body(None);
                }
            }
            (Arrival::Bytes(bytes), phase) => {
                *phase = Phase::Replying;
                self.received += bytes.len();
                if self.received > MAX_STREAM_BYTES {
                    return Err(Failure::bad_reply(format!(
                        "a stream over {} MiB",
                        MAX_STREAM_BYTES >> 20
                    )));
                }
                self.unread = bytes;
            }
        }
        Ok(())
    }

    fn read(&mut self, frame: Frame) -> Result<(), Failure> {
        match frame {
            Frame::Event(event) => {
                // An event that reports an error can still hold text and usage.
                let decoded = self.decoder.decode(&event, &mut self.draft, &self.endpoint);
                reported(&self.endpoint, &event).map_or(decoded, Err)?;
            }
            Frame::Done => self.draft.progress = Progress::Closed,
            Frame::Foreign(text) => return Err(foreign(&self.endpoint, &text)),
            Frame::Oversized => {
                let limit = MAX_EVENT_BYTES >> 20;
                return Err(Failure::bad_reply(format!("an event over {limit} MiB")));
            }
        }
        match &self.draft.progress {
            Progress::Open => {}
            Progress::Finished => {
                // Events that keep coming after the finish do not buy more time.
                if *self.tail_deadline.get_or_insert(self.last_byte + TAIL_LIMIT) < self.last_byte {
                    self.close();
                }
            }
            Progress::Closed => self.close(),
            Progress::Interrupted(token) => return self.resume(token.clone()),
        }
        Ok(())
    }

    /// `broken` has the system's words if the connection failed.
    fn end_of_body(&mut self, broken: Option<&str>) -> Result<(), Failure> {
        let words = broken.unwrap_or_default();
        let cut = Failure::retry(Problem::ReplyCut { detail: self.endpoint.detail(words) });
        match &self.phase {
            Phase::Asking => return Err(unreachable(&self.endpoint, words)),
            Phase::Refused(status, headers, body) => {
                return Err(refusal(&self.endpoint, *status, headers, body));
            }
            // LM Studio answers a prompt that is too long with an empty body.
            Phase::Accepted
                if broken.is_none() && self.endpoint.kind == ProviderKind::Compatible =>
            {
                self.draft.progress = Progress::Finished;
            }
            Phase::Accepted | Phase::Replying => {}
        }
        if let Some(frame) = take(&mut self.frames).finish() {
            // What this leaves open is settled when the ended body is polled again.
            return self.read(frame);
        }
        if self.draft.progress != Progress::Finished {
            return Err(cut);
        }
        self.close();
        Ok(())
    }

    fn close(&mut self) {
        let ending = self.draft.end(take(&mut self.tag), self.decoder.native());
        self.outcome = Some(Ok(Piece::Done(ending)));
        // A connection can serve the next request only once its body has been read to the end.
        let mut wire = self.take_wire();
        tokio::spawn(timeout(
            TAIL_LIMIT,
            async move { while let Some(Ok(_)) = wire.next().await {} },
        ));
    }

    fn resume(&mut self, token: String) -> Result<(), Failure> {
        if self.continuations == MAX_CONTINUATIONS {
            self.draft.truncated = true;
            self.close();
            return Ok(());
        }
        self.continuations += 1;
        let request = codec::continued(&self.request, token)
            .map_err(|error| Failure::bad_reply(error.to_string()))?;
        self.wire = (self.post)(request.to_string().into());
        self.phase = Phase::Asking;
        self.unread.clear();
        self.frames = Frames::default();
        self.draft.progress = Progress::Open;
        self.tail_deadline = None;
        Ok(())
    }

    fn take_wire(&mut self) -> Wire {
        replace(&mut self.wire, futures_util::stream::empty().boxed())
    }
}
