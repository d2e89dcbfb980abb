//! Speaks HTTP to those who deliver webhooks: one request on each connection, and nothing else.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anybot_engine::{Engine, Headers, Receipt, WEBHOOK_PATH};
use anybot_protocol::RoutineId;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Incoming};
use hyper::header::{ALLOW, CONTENT_TYPE, HeaderValue, RETRY_AFTER};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::task::JoinHandle;
use tokio::time::timeout;

const BODY_BYTES: usize = 1 << 20;
const HEAD_BYTES: usize = 32 << 10;
const MOST_CONNECTIONS: usize = 64;
/// For the whole exchange. GitHub gives up after this long too.
const PATIENCE: Duration = Duration::from_secs(10);
/// Closing on unread bytes resets the connection, and the sender would never see why.
const LINGER: Duration = Duration::from_secs(1);

struct Connection {
    task: JoinHandle<()>,
    /// Its delivery is genuine, and its sender is owed an answer.
    is_proven: Arc<AtomicBool>,
}

pub async fn serve(engine: Arc<Engine>) {
    let mut open = VecDeque::<Connection>::new();
    loop {
        let stream = engine.webhook_connection().await;
        open.retain(|connection| !connection.task.is_finished());
        if open.len() >= MOST_CONNECTIONS {
            // The slowest makes way, so that idle connections cannot shut a real sender out.
            let slowest = open.iter().position(|connection| !connection.is_proven.load(Relaxed));
            let Some(slowest) = slowest.and_then(|place| open.remove(place)) else { continue };
            slowest.task.abort();
        }
        let is_proven = Arc::new(AtomicBool::new(false));
        let task = tokio::spawn(converse(engine.clone(), stream, is_proven.clone()));
        open.push_back(Connection { task, is_proven });
    }
}

async fn converse(engine: Arc<Engine>, mut stream: TcpStream, is_proven: Arc<AtomicBool>) {
    let service = service_fn(|request| {
        let (engine, is_proven) = (engine.clone(), is_proven.clone());
        async move { Ok::<_, Infallible>(answer(&engine, request, &is_proven).await) }
    });
    let exchange = http1::Builder::new()
        .keep_alive(false)
        .half_close(true)
        .max_buf_size(HEAD_BYTES)
        .serve_connection(TokioIo::new(&mut stream), service);
    if timeout(PATIENCE, exchange).await.is_ok() {
        is_proven.store(false, Relaxed);
        let _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
    }
}

async fn answer(
    engine: &Arc<Engine>,
    request: Request<Incoming>,
    is_proven: &AtomicBool,
) -> Response<String> {
    let (head, body) = request.into_parts();
    let id = head.uri.path().strip_prefix(WEBHOOK_PATH).map(|id| id.trim_end_matches('/'));
    let Some(routine) = id.and_then(|id| id.parse().ok()).map(RoutineId) else {
        return worded(Receipt::Unknown);
    };
    if head.method != Method::POST {
        let mut response = plain(StatusCode::METHOD_NOT_ALLOWED, "only POST");
        response.headers_mut().insert(ALLOW, HeaderValue::from_static("POST"));
        return response;
    }
    let too_large = || plain(StatusCode::PAYLOAD_TOO_LARGE, "larger than 1 MiB");
    if body.size_hint().lower() > BODY_BYTES as u64 {
        return too_large();
    }
    let headers = head.headers.iter().filter_map(|(name, value)| {
        Some((name.as_str().to_owned(), str::from_utf8(value.as_bytes()).ok()?.to_owned()))
    });
    let caller = match engine.admit_webhook(routine, Headers(headers.collect())).await {
        Ok(caller) => caller,
        Err(receipt) => return worded(receipt),
    };
    // Copied piece by piece, since each tiny piece would keep a whole read buffer alive.
    let (mut pieces, mut body) = (Limited::new(body, BODY_BYTES), Vec::new());
    while let Some(piece) = pieces.frame().await {
        match piece {
            Ok(piece) => body.extend_from_slice(piece.data_ref().map_or(&[], |data| data)),
            Err(error) if error.is::<LengthLimitError>() => return too_large(),
            Err(_) => return plain(StatusCode::BAD_REQUEST, "the body is broken"),
        }
    }
    let Some(genuine) = caller.prove(body) else { return worded(Receipt::NotGenuine) };
    is_proven.store(true, Relaxed);
    worded(engine.deliver(genuine).await)
}

/// A sender shows these words in its list of deliveries.
fn worded(receipt: Receipt) -> Response<String> {
    match receipt {
        Receipt::Stored => plain(StatusCode::ACCEPTED, "accepted"),
        Receipt::Repeated => plain(StatusCode::OK, "ignored: delivered before"),
        Receipt::Unwanted => plain(StatusCode::OK, "ignored: not a kind of event that is wanted"),
        Receipt::Paused => plain(StatusCode::OK, "ignored: the routine is paused"),
        Receipt::Unknown => plain(StatusCode::NOT_FOUND, "no such webhook"),
        Receipt::NotGenuine => plain(StatusCode::UNAUTHORIZED, "wrong signature or secret"),
        Receipt::Unavailable => plain(StatusCode::SERVICE_UNAVAILABLE, "cannot take it now"),
        Receipt::TooMany { wait } => {
            let mut response = plain(StatusCode::TOO_MANY_REQUESTS, "too many deliveries");
            response.headers_mut().insert(RETRY_AFTER, (wait.as_secs() + 1).into());
            response
        }
    }
}

fn plain(status: StatusCode, words: &str) -> Response<String> {
    let mut response = Response::new(format!("{words}\n"));
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/plain"));
    response
}
