//! The client against real servers, and against ones that misbehave.

#![allow(clippy::unwrap_used, reason = "these are all tests")]

#[path = "../fixtures/mod.rs"]
mod fixtures;
mod http;
mod oauth;
mod official;
mod processes;
mod unruly;

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anybot_mcp::{Config, Error, Output, Server, Setting, TokenStore};
use anybot_protocol::Secret;
use parking_lot::Mutex;
use serde_json::{Value, json};

const HOST: &str = env!("CARGO_BIN_EXE_anybot-mcp-test-host");
const PATIENCE: Duration = Duration::from_secs(90);

#[derive(Default)]
struct Keychain(Mutex<Option<Secret>>);

impl TokenStore for Keychain {
    fn load(&self) -> io::Result<Option<Secret>> {
        Ok(self.0.lock().clone())
    }

    fn save(&self, tokens: Option<&Secret>) -> io::Result<()> {
        *self.0.lock() = tokens.cloned();
        Ok(())
    }
}

fn config(entry: &Value) -> Config {
    anybot_mcp::parse(&entry.to_string()).unwrap().remove(0).config.unwrap()
}

fn setting() -> Setting {
    Setting {
        helper: Arc::new(|| HOST.into()),
        home: env!("CARGO_TARGET_TMPDIR").into(),
        path: std::env::var_os("PATH").unwrap(),
        start_time: PATIENCE,
        tokens: Arc::new(Keychain::default()),
    }
}

fn server(entry: Value) -> Server {
    Server::new(config(&entry), setting())
}

fn program(command: Vec<String>) -> Server {
    server(json!({ "command": command }))
}

fn remote(url: String) -> Server {
    server(json!({ "url": url }))
}

async fn call(server: &Server, tool: &str, arguments: Value) -> Result<Output, Error> {
    server.call(tool, serde_json::from_value(arguments).unwrap(), PATIENCE).await
}

async fn text(server: &Server, tool: &str) -> String {
    call(server, tool, json!({})).await.unwrap().text
}

async fn has_tool(server: &Server, name: &str) -> bool {
    server.tools().await.unwrap().iter().any(|tool| tool.name == name)
}

async fn until(holds: impl AsyncFn() -> bool) {
    let began = Instant::now();
    while !holds().await {
        assert!(began.elapsed() < PATIENCE, "it never came about");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

/// As a browser would, following redirects.
async fn visit(url: &str) -> reqwest::Result<String> {
    #[expect(deprecated, reason = "the provider that the product uses")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let browser = reqwest::Client::builder().no_proxy().tls_certs_only([]).build()?;
    browser.get(url).send().await?.error_for_status()?.text().await
}
