//! A web site on loopback.

use std::sync::Arc;

use axum::Router;
use axum::body::to_bytes;
use axum::extract::Request;
use axum::http::header::{CONTENT_TYPE, COOKIE, SET_COOKIE};
use axum::response::{IntoResponse, Response};
use parking_lot::Mutex;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

#[derive(Debug, Clone)]
pub struct Visit {
    pub path: String,
    pub query: String,
    pub cookies: String,
    pub body: String,
}

#[derive(Clone)]
pub struct Site {
    pub address: String,
    visits: Arc<Mutex<Vec<Visit>>>,
    released: CancellationToken,
}

pub fn page(body: &str) -> Response {
    let html = format!("<!doctype html><title>Test</title><link rel=icon href=data:,>{body}");
    ([(CONTENT_TYPE, "text/html; charset=utf-8")], html).into_response()
}

impl Site {
    /// `/held` answers only once it is released.
    pub async fn start(
        answer: impl Fn(&Visit) -> Response + Clone + Send + Sync + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let site = Self { address, visits: Arc::default(), released: CancellationToken::new() };
        let Self { visits, released, .. } = site.clone();
        let handle = move |request: Request| async move {
            let (head, body) = request.into_parts();
            let visit = Visit {
                path: head.uri.path().into(),
                query: head.uri.query().unwrap_or_default().into(),
                cookies: head.headers.get(COOKIE).map_or("", |it| it.to_str().unwrap()).into(),
                body: String::from_utf8_lossy(&to_bytes(body, 1 << 20).await.unwrap()).into(),
            };
            visits.lock().push(visit.clone());
            if visit.path == "/held" {
                released.cancelled().await;
            }
            answer(&visit)
        };
        tokio::spawn(async { axum::serve(listener, Router::new().fallback(handle)).await });
        site
    }

    /// `/set?COOKIE` sets a cookie. Every page shows its path and the cookies that came with it.
    pub async fn of_cookies() -> Self {
        Self::start(|visit| {
            let shown = page(&format!(
                "<p>At {} with ({})<p><a href=/on>On</a>",
                visit.path, visit.cookies
            ));
            match &*visit.path {
                "/set" => ([(SET_COOKIE, visit.query.clone())], shown).into_response(),
                _ => shown,
            }
        })
        .await
    }

    pub fn release(&self) {
        self.released.cancel();
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    pub fn visits(&self, path: &str) -> Vec<Visit> {
        self.visits.lock().iter().filter(|visit| visit.path == path).cloned().collect()
    }
}
