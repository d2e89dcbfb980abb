//! The script of one reply.

use std::time::Duration;

use anybot_protocol::Usage;
use serde_json::Value;
use tokio::sync::watch;

/// Holds replies until a test lets them go on.
#[derive(Debug, Clone, Default)]
pub struct Latch(watch::Sender<bool>);

impl Latch {
    pub fn new() -> Self {
        Self::default()
    }

    /// Opens it for good.
    pub fn open(&self) {
        self.0.send_replace(true);
    }

    pub(super) async fn opened(&self) {
        self.0.subscribe().wait_for(|open| *open).await.unwrap();
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Voice {
    Text,
    Thinking,
}

#[derive(Debug, Clone)]
pub(super) enum Hold {
    Pause(Duration),
    Wait(Latch),
    Hang,
}

#[derive(Debug, Clone)]
pub(super) enum Beat {
    Say(Voice, String),
    Call { name: String, arguments: String },
    Hold(Hold),
    Cut,
}

#[derive(Debug, Clone, Default)]
pub struct Reply {
    /// A status and a body to send as they are, in place of a stream.
    pub(super) verbatim: Option<(u16, Vec<u8>)>,
    pub(super) headers: Vec<(String, String)>,
    pub(super) beats: Vec<Beat>,
    pub(super) truncated: bool,
    pub(super) usage: Option<Usage>,
}

impl Reply {
    /// A well-formed reply with nothing in it.
    pub fn empty() -> Self {
        Self::default()
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::empty().and_text(text)
    }

    pub fn call(name: impl Into<String>, arguments: Value) -> Self {
        Self::empty().and_call(name, arguments)
    }

    /// `body` is text or a JSON value.
    pub fn status(code: u16, body: impl ToString) -> Self {
        Self { verbatim: Some((code, body.to_string().into_bytes())), ..Self::default() }
            .header("content-type", "application/json")
    }

    /// These bytes under status 200.
    pub fn raw(content_type: &str, bytes: impl AsRef<[u8]>) -> Self {
        Self { verbatim: Some((200, bytes.as_ref().to_vec())), ..Self::default() }
            .header("content-type", content_type)
    }

    /// One more streamed piece.
    pub fn and_text(self, text: impl Into<String>) -> Self {
        self.and(Beat::Say(Voice::Text, text.into()))
    }

    /// Signed, in the formats that sign.
    pub fn and_thinking(self, text: impl Into<String>) -> Self {
        self.and(Beat::Say(Voice::Thinking, text.into()))
    }

    pub fn and_call(self, name: impl Into<String>, arguments: Value) -> Self {
        self.and_raw_call(name, &arguments.to_string())
    }

    /// A call whose arguments need not be JSON.
    pub fn and_raw_call(self, name: impl Into<String>, arguments: &str) -> Self {
        self.and(Beat::Call { name: name.into(), arguments: arguments.to_owned() })
    }

    pub fn and_pause(self, pause: Duration) -> Self {
        self.and(Beat::Hold(Hold::Pause(pause)))
    }

    pub fn and_wait(self, latch: &Latch) -> Self {
        self.and(Beat::Hold(Hold::Wait(latch.clone())))
    }

    /// Sends nothing more and keeps the connection open.
    pub fn and_hang(self) -> Self {
        self.and(Beat::Hold(Hold::Hang))
    }

    /// Ends the body with no finish marker.
    pub fn and_cut(self) -> Self {
        self.and(Beat::Cut)
    }

    /// Finishes at the model's output limit.
    pub fn truncated(self) -> Self {
        Self { truncated: true, ..self }
    }

    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    /// Reported in place of the counted usage, as far as the format can: Ollama has no cached
    /// tokens, and only Chat Completions has dollars.
    pub fn usage(self, usage: Usage) -> Self {
        Self { usage: Some(usage), ..self }
    }

    fn and(mut self, beat: Beat) -> Self {
        self.beats.push(beat);
        self
    }
}
