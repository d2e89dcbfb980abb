//! The HTTP side: the view's files, signing in, and the ways to the socket and to files.

use std::sync::Arc;
use std::time::Instant;

use anybot_protocol::Problem;
use axum::extract::{DefaultBodyLimit, Request, State, WebSocketUpgrade};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::{Server, access, files, live, socket};

static VIEW: Dir<'_> = include_dir!("$OUT_DIR/view");

/// Room for the longest message, with every byte of it escaped.
const FRAME_LIMIT: usize = 16 << 20;

pub type Shared = State<Arc<Server>>;

pub fn router(server: Arc<Server>) -> Router {
    Router::new()
        .route("/api/session", get(StatusCode::NO_CONTENT))
        .route("/api/socket", get(open_socket))
        .route("/api/pictures/{item}", get(files::picture))
        .route("/api/bots/{bot}/files", get(files::download).post(files::upload))
        .route("/api/bots/{bot}/live", get(live::open))
        .route_layer(from_fn_with_state(server.clone(), require_token))
        .route("/api/session", post(sign_in).layer(DefaultBodyLimit::max(1024)))
        .fallback(get(view_file))
        .layer(from_fn_with_state(server.clone(), require_own_origin))
        .with_state(server)
}

async fn require_own_origin(State(server): Shared, request: Request, next: Next) -> Response {
    let Some(host) = server.access.own_host(request.headers()) else {
        return StatusCode::FORBIDDEN.into_response();
    };
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; font-src 'self'; \
         connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    );
    let headers = [
        ("content-security-policy", policy.as_str()),
        ("cross-origin-opener-policy", "same-origin"),
        ("cross-origin-resource-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
        // Any stricter, and browsers send "Origin: null" with the view's own POST.
        ("referrer-policy", "same-origin"),
        ("cache-control", "no-store"),
    ];
    (headers, next.run(request).await).into_response()
}

/// Who is calling.
#[derive(Clone)]
pub struct Client {
    /// Cancelled when it is signed out.
    pub lifetime: CancellationToken,
    /// It has the command line's token, and not a view's.
    pub is_terminal: bool,
}

async fn require_token(State(server): Shared, mut request: Request, next: Next) -> Response {
    let view = Client { lifetime: server.access.view_lifetime(), is_terminal: false };
    let client = match access::token(request.headers()) {
        Some(token) if server.access.is_owner(token) => {
            Client { lifetime: CancellationToken::new(), is_terminal: true }
        }
        Some(token) if server.engine.is_signed_in(token) == Ok(true) => view,
        _ => return StatusCode::UNAUTHORIZED.into_response(),
    };
    request.extensions_mut().insert(client);
    next.run(request).await
}

#[derive(Deserialize)]
struct SignIn {
    code: String,
}

async fn sign_in(State(server): Shared, Json(SignIn { code }): Json<SignIn>) -> Response {
    if !server.access.use_code(&code, Instant::now()) {
        return StatusCode::UNAUTHORIZED.into_response();
    }
    server
        .engine
        .sign_in_view()
        .map_or_else(failed, |token| Json(json!({ "token": token })).into_response())
}

async fn open_socket(
    State(server): Shared,
    Extension(Client { lifetime, is_terminal }): Extension<Client>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade =
        upgrade.protocols(["anybot"]).read_buffer_size(8 << 10).max_message_size(FRAME_LIMIT);
    upgrade.on_upgrade(move |socket| async move {
        lifetime.run_until_cancelled(socket::converse(server, socket, is_terminal)).await;
    })
}

async fn view_file(uri: Uri) -> Response {
    let name = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let Some(file) = VIEW.get_file(name) else { return StatusCode::NOT_FOUND.into_response() };
    let media_type = match file.path().extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    };
    ([(header::CONTENT_TYPE, HeaderValue::from_static(media_type))], file.contents())
        .into_response()
}

pub fn failed(problem: Problem) -> Response {
    let status = match problem {
        Problem::UnknownBot { .. } | Problem::FileUnavailable { .. } => StatusCode::NOT_FOUND,
        Problem::FileTooLarge { .. } => StatusCode::PAYLOAD_TOO_LARGE,
        _ => StatusCode::INTERNAL_SERVER_ERROR,
    };
    (status, Json(problem)).into_response()
}
