//! A provider on loopback that plays scripted replies in all five wire formats, and refuses the
//! requests that the real providers refuse. It shares no code with the codecs that it checks.

mod formats;
mod lists;
mod play;
mod refusal;
mod reply;
mod request;
mod seen;
mod server;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anybot_protocol::ProviderKind;
use axum::Router;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

pub use reply::{Latch, Reply};
pub use seen::{Format, Said, Seen};

use server::Shared;

const PATIENCE: Duration = Duration::from_secs(60);

/// One kind for each wire format.
pub const FORMATS: [ProviderKind; 5] = [
    ProviderKind::Compatible,
    ProviderKind::Ollama,
    ProviderKind::Openai,
    ProviderKind::Anthropic,
    ProviderKind::Gemini,
];

/// Stops listening when dropped.
pub struct ScriptedModel {
    address: SocketAddr,
    shared: Arc<Shared>,
    server: JoinHandle<()>,
}

impl ScriptedModel {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let shared = Arc::new(Shared::default());
        let counter = shared.clone();
        let listener = listener.tap_io(move |socket| {
            // This fails only on a socket that its peer has closed already.
            let _ = socket.set_nodelay(true);
            counter.script.lock().connections += 1;
        });
        let app = Router::new().fallback(server::handle).with_state(shared.clone());
        let server = tokio::spawn(async { axum::serve(listener, app).await.unwrap() });
        Self { address, shared, server }
    }

    /// Each kind has an address of its own, at which the server has that vendor's habits.
    pub fn base_url(&self, kind: ProviderKind) -> String {
        let (_, path) = server::BASES.iter().find(|(known, _)| *known == kind).unwrap();
        format!("http://{}{path}", self.address)
    }

    /// Queues the reply to one request. A refused request takes nothing from the queue.
    pub fn push(&self, reply: Reply) {
        self.shared.script.lock().queue.push_back(reply);
    }

    /// Answers while the queue is empty. Without this, the answer is the text "ok".
    pub fn respond(&self, responder: impl Fn(&Seen) -> Reply + Send + Sync + 'static) {
        self.shared.script.lock().responder = Some(Arc::new(responder));
    }

    /// Every chat request so far, refused or not.
    pub fn requests(&self) -> Vec<Seen> {
        self.shared.seen.borrow().clone()
    }

    /// For a long run, whose requests would fill the memory. They are still checked.
    pub fn keep_no_requests(&self) {
        self.shared.script.lock().keeps_no_requests = true;
    }

    /// Panics if there are still fewer than `count` after a minute.
    pub async fn wait_for_requests(&self, count: usize) {
        let mut seen = self.shared.seen.subscribe();
        let enough = seen.wait_for(|seen| seen.len() >= count);
        let in_time = tokio::time::timeout(PATIENCE, enough).await.is_ok();
        assert!(in_time, "{} of {count} requests came", self.shared.seen.borrow().len());
    }

    /// Why it refused each request that it refused.
    pub fn rejections(&self) -> Vec<String> {
        self.shared.script.lock().rejections.clone()
    }

    /// How many connections it has accepted.
    pub fn connections(&self) -> usize {
        self.shared.script.lock().connections
    }

    /// Refuses longer prompts, and reports the size where the real vendor's model list does.
    pub fn set_context(&self, tokens: u32) {
        self.shared.script.lock().context = Some(tokens);
    }

    pub fn require_key(&self, key: &str) {
        self.shared.script.lock().key = Some(key.to_owned());
    }
}

impl Drop for ScriptedModel {
    fn drop(&mut self) {
        self.server.abort();
    }
}
