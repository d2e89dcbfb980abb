//! The live view's socket: pictures out, and during a take-over the person's input in.

use anybot_engine::{Sight, Watching};
use anybot_protocol::{BotId, Surface};
use axum::Extension;
use axum::extract::ws::{Message, WebSocket};
use axum::extract::{Path, Query, State, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::json;

use super::routes::{Client, Shared, failed};

/// Room for a long paste.
const INPUT_LIMIT: usize = 1 << 20;

#[derive(Deserialize)]
pub struct Choice {
    surface: Surface,
}

pub async fn open(
    State(server): Shared,
    Path(bot): Path<BotId>,
    Query(Choice { surface }): Query<Choice>,
    Extension(Client { lifetime, .. }): Extension<Client>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let watching = match server.engine.watch(bot, surface).await {
        Ok(Some(watching)) => watching,
        Ok(None) => return StatusCode::NOT_FOUND.into_response(),
        Err(problem) => return failed(problem),
    };
    upgrade.protocols(["anybot"]).max_message_size(INPUT_LIMIT).on_upgrade(|socket| async move {
        lifetime.run_until_cancelled(show(watching, socket)).await;
    })
}

async fn show(watching: Watching, socket: WebSocket) {
    let (mut to_client, mut from_client) = socket.split();
    let showing = async {
        let mut sights = watching.sights();
        while let Some(sight) = sights.next().await {
            let message = match sight {
                Sight::Picture(jpeg) => Message::Binary(jpeg),
                Sight::Page(page) => Message::text(json!(page).to_string()),
            };
            to_client.send(message).await?;
        }
        to_client.close().await
    };
    let listening = async {
        while let Some(Ok(message)) = from_client.next().await {
            // An error would quote what was typed, so there is none.
            if let Ok(input) = serde_json::from_slice(&message.into_data()) {
                watching.input(input).await;
            }
        }
    };
    tokio::select! {
        _ = showing => {}
        () = listening => {}
    }
}
