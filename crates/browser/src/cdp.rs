//! The DevTools protocol over a pair of pipes: JSON messages, each ended by a NUL.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

const MOST_MESSAGE_BYTES: usize = 64 << 20;
const MOST_QUEUED: usize = 8192;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum CdpError {
    #[error("The browser has closed.")]
    Gone,
    /// The browser's own message.
    #[error("{0}")]
    Failed(String),
}

#[derive(Debug, Clone)]
pub struct Event {
    pub session: Option<String>,
    pub method: String,
    pub params: Value,
}

/// Calls have no time limit of their own, and may be dropped.
#[derive(Clone)]
pub struct Cdp(Arc<Shared>);

struct Shared {
    outgoing: mpsc::Sender<Vec<u8>>,
    state: Mutex<State>,
    gone: CancellationToken,
}

#[derive(Default)]
struct State {
    last_id: u64,
    calls: HashMap<u64, Call>,
    listeners: Vec<Listener>,
}

struct Call {
    session: Option<String>,
    answer: oneshot::Sender<Result<Value, CdpError>>,
}

struct Listener {
    wants: Box<dyn Fn(&Event) -> bool + Send>,
    events: mpsc::Sender<Event>,
}

#[derive(Deserialize)]
struct Message {
    id: Option<u64>,
    #[serde(rename = "sessionId")]
    session: Option<String>,
    method: Option<String>,
    #[serde(default, alias = "result")]
    params: Value,
    error: Option<Value>,
}

impl Cdp {
    pub fn new(
        from: impl AsyncRead + Send + Unpin + 'static,
        mut to: impl AsyncWrite + Send + Unpin + 'static,
    ) -> Self {
        let (outgoing, mut queued) = mpsc::channel::<Vec<u8>>(MOST_QUEUED);
        let gone = CancellationToken::new();
        let cdp = Self(Arc::new(Shared { outgoing, state: Mutex::default(), gone }));
        let shared = cdp.0.clone();
        tokio::spawn(async move {
            let writing = async {
                while let Some(message) = queued.recv().await
                    && to.write_all(&message).await.is_ok()
                {}
            };
            tokio::select! {
                () = writing => {}
                () = shared.read(BufReader::with_capacity(64 << 10, from)) => {}
                () = shared.gone.cancelled() => {}
            }
            shared.gone.cancel();
            *shared.state.lock() = State::default();
        });
        cdp
    }

    /// Sent at once, so calls keep their order however they are awaited. A call to a session
    /// fails when that is detached.
    pub fn call(
        &self,
        session: Option<&str>,
        method: &str,
        params: Value,
    ) -> impl Future<Output = Result<Value, CdpError>> + Send + use<> {
        let (answer, answered) = oneshot::channel();
        let mut state = self.0.state.lock();
        state.calls.retain(|_, call| !call.answer.is_closed());
        match self.0.post(&mut state, session, method, params) {
            Ok(id) => {
                state.calls.insert(id, Call { session: session.map(str::to_owned), answer });
            }
            Err(error) => drop(answer.send(Err(error))),
        }
        async { answered.await.unwrap_or(Err(CdpError::Gone)) }
    }

    /// A call whose outcome does not matter.
    pub fn send(&self, session: Option<&str>, method: &str, params: Value) {
        let _ = self.0.post(&mut self.0.state.lock(), session, method, params);
    }

    /// Ends with the browser. An event is queued before any later answer is given. A reader that
    /// falls far behind loses events. `wants` must not use this connection.
    pub fn events(&self, wants: impl Fn(&Event) -> bool + Send + 'static) -> mpsc::Receiver<Event> {
        let (events, receiver) = mpsc::channel(MOST_QUEUED);
        let mut state = self.0.state.lock();
        if !self.is_gone() {
            state.listeners.push(Listener { wants: Box::new(wants), events });
        }
        receiver
    }

    pub fn is_gone(&self) -> bool {
        self.0.gone.is_cancelled()
    }

    pub async fn gone(&self) {
        self.0.gone.cancelled().await;
    }

    pub fn hang_up(&self) {
        self.0.gone.cancel();
    }
}

impl Shared {
    fn post(
        &self,
        state: &mut State,
        session: Option<&str>,
        method: &str,
        params: Value,
    ) -> Result<u64, CdpError> {
        if self.gone.is_cancelled() {
            return Err(CdpError::Gone);
        }
        state.last_id += 1;
        let mut message = json!({ "id": state.last_id, "method": method });
        if !params.is_null() {
            message["params"] = params;
        }
        if let Some(session) = session {
            message["sessionId"] = session.into();
        }
        let mut bytes = message.to_string().into_bytes();
        bytes.push(0);
        let stuck = |_| CdpError::Failed("The browser is not responding.".into());
        self.outgoing.try_send(bytes).map_err(stuck)?;
        Ok(state.last_id)
    }

    async fn read(&self, mut from: impl AsyncBufRead + Unpin) {
        while let Some(mut bytes) = next_message(&mut from, MOST_MESSAGE_BYTES).await {
            if bytes.len() == MOST_MESSAGE_BYTES && !leave_out_body(&mut bytes) {
                self.give_up_on(&bytes);
                continue;
            }
            let parsed = serde_json::from_slice(&bytes).or_else(|_| {
                mend_surrogates(&mut bytes);
                serde_json::from_str(&String::from_utf8_lossy(&bytes))
            });
            match parsed {
                Ok(message) => self.deliver(message),
                Err(_) => self.give_up_on(&bytes),
            }
        }
    }

    fn deliver(&self, Message { id, session, method, params, error }: Message) {
        let mut state = self.state.lock();
        if let Some(call) = id.and_then(|id| state.calls.remove(&id)) {
            let failure = error.map(|error| error["message"].as_str().unwrap_or("").to_owned());
            let _ = call.answer.send(failure.map_or(Ok(params), |it| Err(CdpError::Failed(it))));
            return;
        }
        let Some(method) = method else { return };
        let event = Event { session, method, params };
        state.listeners.retain(|listener| !listener.events.is_closed());
        for listener in state.listeners.iter().filter(|listener| (listener.wants)(&event)) {
            let _ = listener.events.try_send(event.clone());
        }
        if event.method == "Target.detachedFromTarget"
            && let Some(ended) = event.params["sessionId"].as_str()
        {
            for (_, call) in state.calls.extract_if(|_, it| it.session.as_deref() == Some(ended)) {
                let _ = call.answer.send(Err(CdpError::Failed("The tab has closed.".into())));
            }
        }
    }

    /// An answer begins with its id, so even one that was cut short reaches its caller.
    fn give_up_on(&self, bytes: &[u8]) {
        let id = bytes.strip_prefix(b"{\"id\":").and_then(|rest| {
            str::from_utf8(rest.split(|byte| *byte == b',').next()?).ok()?.parse().ok()
        });
        if let Some(call) = id.and_then(|id| self.state.lock().calls.remove(&id)) {
            let _ = call.answer.send(Err(CdpError::Failed("The answer is too large.".into())));
        }
    }
}

/// Keeps only the first `limit` bytes of it.
async fn next_message(from: &mut (impl AsyncBufRead + Unpin), limit: usize) -> Option<Vec<u8>> {
    let mut message = Vec::new();
    loop {
        let chunk = from.fill_buf().await.ok().filter(|chunk| !chunk.is_empty())?;
        let end = memchr::memchr(0, chunk);
        let length = end.unwrap_or(chunk.len());
        message.extend_from_slice(&chunk[..length.min(limit - message.len())]);
        from.consume(length + usize::from(end.is_some()));
        if end.is_some() {
            return Some(message);
        }
    }
}

/// A paused request quotes its body, and would wait for ever if its message were lost. What follows
/// the body is lost with it.
fn leave_out_body(message: &mut Vec<u8>) -> bool {
    let starts = [r#"},"postData":"#, r#"},"hasPostData":"#];
    let start = starts.iter().find_map(|it| memchr::memmem::find(message, it.as_bytes()));
    let Some(start) = start.filter(|_| message.starts_with(br#"{"method":"Fetch."#)) else {
        return false;
    };
    message.truncate(start);
    message.extend_from_slice(b"}}}}");
    true
}

/// A page's strings may hold half of a surrogate pair, which Rust's cannot.
fn mend_surrogates(json: &mut [u8]) {
    let unit = |json: &[u8], at: usize| {
        let digits = json.get(at..at + 6)?.strip_prefix(b"\\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut at = 0;
    while at < json.len() {
        at += match (unit(json, at), unit(json, at + 6)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => 12,
            (Some(0xD800..0xE000), _) => {
                json[at..at + 6].copy_from_slice(b"\\ufffd");
                6
            }
            _ if json[at] == b'\\' => 2,
            _ => 1,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_long_message_is_cut_and_the_next_is_whole() {
        let mut from = BufReader::with_capacity(3, &b"0123456789\0ab\0unfinished"[..]);
        assert_eq!(next_message(&mut from, 4).await.unwrap(), b"0123");
        assert_eq!(next_message(&mut from, 4).await.unwrap(), b"ab");
        assert_eq!(next_message(&mut from, 4).await, None);
    }

    #[test]
    fn a_request_that_was_cut_short_keeps_what_precedes_its_body() {
        let head = r#"{"method":"Fetch.requestPaused","params":{"requestId":"7","request":{"headers":{"a":"},\"postData\":"}"#;
        for body in [r#","postData":"aa"#, r#","hasPostData":true,"postDataEntries":[{"bytes":"YW"#]
        {
            let mut message = format!("{head}{body}").into_bytes();
            assert!(leave_out_body(&mut message));
            let Message { params, .. } = serde_json::from_slice(&message).unwrap();
            let request = json!({ "headers": { "a": "},\"postData\":" } });
            assert_eq!(params, json!({ "requestId": "7", "request": request }));
        }
        assert!(!leave_out_body(&mut br#"{"id":1,"result":{"a":{},"postData":"aa"#.to_vec()));
    }

    #[test]
    fn only_lone_surrogates_are_replaced() {
        let mut json = br#""\ud83d \ud83d\ude00 \\ud83d \ude00""#.to_vec();
        mend_surrogates(&mut json);
        assert_eq!(
            serde_json::from_slice::<String>(&json).unwrap(),
            "\u{fffd} 😀 \\ud83d \u{fffd}"
        );
    }
}
