//! Bytes over HTTP. A bot may have made them, so they are only ever downloads, never pages.

use anybot_protocol::{BotId, ItemId};
use axum::Json;
use axum::body::{Body, HttpBody};
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::TryStreamExt;
use serde::Deserialize;
use serde_json::json;
use tokio::io::AsyncReadExt;
use tokio_util::io::ReaderStream;

use super::routes::{Shared, failed};

#[derive(Deserialize)]
pub struct Position {
    #[serde(default)]
    position: u32,
}

pub async fn picture(
    State(server): Shared,
    Path(item): Path<ItemId>,
    Query(Position { position }): Query<Position>,
) -> Response {
    match server.engine.picture(item, position) {
        Ok(Some(picture)) => as_download(&picture.media_type, picture.bytes),
        Ok(None) => StatusCode::NOT_FOUND.into_response(),
        Err(problem) => failed(problem),
    }
}

#[derive(Deserialize)]
pub struct FilePath {
    path: String,
}

pub async fn download(
    State(server): Shared,
    Path(bot): Path<BotId>,
    Query(FilePath { path }): Query<FilePath>,
) -> Response {
    let respond = |file: std::fs::File| {
        let length = file.metadata()?.len();
        let body = Body::from_stream(ReaderStream::with_capacity(
            tokio::fs::File::from_std(file).take(length),
            1 << 16,
        ));
        Ok(as_download("application/octet-stream", ([(header::CONTENT_LENGTH, length)], body)))
    };
    server.engine.read_file(bot, &path).and_then(respond).unwrap_or_else(failed)
}

#[derive(Deserialize)]
pub struct FileName {
    name: String,
}

pub async fn upload(
    State(server): Shared,
    Path(bot): Path<BotId>,
    Query(FileName { name }): Query<FileName>,
    body: Body,
) -> Response {
    let declared = body.size_hint().lower();
    let chunks = body.into_data_stream().map_err(std::io::Error::other);
    let stored = server.engine.attach(bot, &name, declared, chunks).await;
    stored.map_or_else(failed, |path| Json(json!({ "path": path })).into_response())
}

fn as_download(media_type: &str, body: impl IntoResponse) -> Response {
    ([(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, "attachment")], body)
        .into_response()
}
