//! Plays the services that deliver webhooks, against the engine under test.

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::{App, PATIENCE};
use ring::hmac;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::add;

pub const SECRET: &str = "a-secret-made-up-for-tests";

pub type Headers = Vec<(&'static str, String)>;

pub struct Hook {
    pub routine: Routine,
    pub address: String,
    pub path: String,
}

impl Hook {
    /// A webhook with [`SECRET`], named after its source.
    pub async fn add(app: &mut App, source: &str, events: &[&str]) -> Self {
        let trigger = json!({"type": "webhook", "source": source, "events": events});
        let routine = add(app, source, trigger).await;
        let secret = Some(Secret::new(SECRET));
        assert!(app.call(SetWebhookSecret { routine: routine.id, secret }).await.is_none());
        Self::of(routine)
    }

    pub fn of(routine: Routine) -> Self {
        let url = routine.webhook_url.clone().unwrap();
        let rest = url.strip_prefix("http://").unwrap();
        let (address, path) = rest.split_at(rest.find('/').unwrap());
        Self { routine, address: address.into(), path: path.into() }
    }

    pub fn head(&self, headers: &Headers, framing: &str) -> String {
        let lines: String =
            headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        format!("POST {} HTTP/1.1\r\nHost: hooks.example\r\n{lines}{framing}\r\n\r\n", self.path)
    }

    pub async fn post(&self, headers: &Headers, body: &str) -> u16 {
        let head = self.head(headers, &format!("Content-Length: {}", body.len()));
        self.send(&format!("{head}{body}")).await
    }

    /// Returns the status of the answer.
    pub async fn send(&self, request: &str) -> u16 {
        let mut stream = self.connect().await;
        // The engine may refuse it before reading all of it.
        let _ = stream.write_all(request.as_bytes()).await;
        let mut start = [0; "HTTP/1.1 200".len()];
        tokio::time::timeout(PATIENCE, stream.read_exact(&mut start)).await.unwrap().unwrap();
        str::from_utf8(&start[9..]).unwrap().parse().unwrap()
    }

    pub async fn connect(&self) -> TcpStream {
        TcpStream::connect(&self.address).await.unwrap()
    }

    pub async fn github(&self, event: &str, id: &str, body: &Value) -> u16 {
        let body = body.to_string();
        self.post(&signed("github", SECRET, event, id, &body), &body).await
    }
}

/// The headers that `source` sends. PagerDuty has the event and the id in the body.
pub fn signed(source: &str, secret: &str, event: &str, id: &str, body: &str) -> Headers {
    let tag = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes()), body.as_bytes());
    let hex: String = tag.as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
    let (event, id) = (event.to_owned(), id.to_owned());
    match source {
        "github" => vec![
            ("X-Hub-Signature-256", format!("sha256={hex}")),
            ("X-GitHub-Event", event),
            ("X-GitHub-Delivery", id),
        ],
        "sentry" => vec![
            ("Sentry-Hook-Signature", hex),
            ("Sentry-Hook-Resource", event),
            ("Request-ID", id),
        ],
        "pagerduty" => vec![("X-PagerDuty-Signature", format!("v1={},v1={hex}", "0".repeat(64)))],
        _ => vec![
            ("Authorization", format!("Bearer {secret}")),
            ("X-Event-Type", event),
            ("Idempotency-Key", id),
        ],
    }
}
