//! One client's WebSocket: requests in, replies and events out.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use anybot_engine::{Interest, Subscription};
use anybot_protocol::request::{FILE_LIMIT, FILES_LIMIT, Subscribe};
use anybot_protocol::{Build, ClientFrame, Event, Hello, Problem, Request, ServerFrame};
use axum::extract::ws::{Message, WebSocket};
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, SinkExt, StreamExt};
use serde_json::Value;
use tokio::task::JoinHandle;

use super::presence::Window;
use super::{Server, dispatch};

/// Past this, the socket is not read until a request finishes.
const MOST_OPEN_REQUESTS: usize = 64;

struct Conversation {
    server: Arc<Server>,
    subscription: Option<Subscription>,
    window: Window,
    /// When it connected, if it is the command line.
    terminal_since: Option<Instant>,
    /// Tasks of their own, so that a client who leaves never cuts a change in half.
    open: FuturesUnordered<JoinHandle<ServerFrame>>,
}

pub async fn converse(
    server: Arc<Server>,
    mut socket: WebSocket,
    is_terminal: bool,
) -> Result<(), axum::Error> {
    let mut finished = server.finished.subscribe();
    let settings = server.engine.settings().unwrap_or_default();
    let Build { version, built_ms } = crate::version::own();
    let hello = Hello {
        pid: server.address.pid,
        version,
        built_ms,
        is_service: anybot_platform::login::is_service(),
        settings,
        file_limit: FILE_LIMIT,
        files_limit: FILES_LIMIT as u64,
    };
    let window = server.presence.window();
    let terminal_since = is_terminal.then(Instant::now);
    let mut talk = Conversation {
        server,
        subscription: None,
        window,
        terminal_since,
        open: FuturesUnordered::new(),
    };
    let mut frames = vec![ServerFrame::Hello(hello)];
    loop {
        for frame in frames.drain(..) {
            socket
                .feed(Message::text(serde_json::to_string(&frame).map_err(axum::Error::new)?))
                .await?;
        }
        socket.flush().await?;
        tokio::select! {
            biased;
            Some(reply) = talk.open.next() => frames.push(reply.map_err(axum::Error::new)?),
            message = socket.recv(), if talk.open.len() < MOST_OPEN_REQUESTS => match message.transpose()? {
                Some(Message::Text(text)) => frames.extend(talk.take(&text)),
                Some(_) => {}
                None => return Ok(()),
            },
            events = next_events(talk.subscription.as_ref()) => {
                frames.extend(events.into_iter().map(|event| ServerFrame::Event(Arc::unwrap_or_clone(event))));
            }
            () = finished.wait_for(|finished| *finished).map(drop) => return socket.close().await,
        }
    }
}

async fn next_events(subscription: Option<&Subscription>) -> VecDeque<Arc<Event>> {
    match subscription {
        Some(subscription) => subscription.next().await,
        None => std::future::pending().await,
    }
}

impl Conversation {
    /// Starts a request, and returns the answer if it is ready at once.
    fn take(&mut self, text: &str) -> Option<ServerFrame> {
        let ClientFrame { id, request } = match serde_json::from_str(text) {
            Ok(frame) => frame,
            Err(error) => {
                let id = serde_json::from_str::<Value>(text)
                    .ok()
                    .and_then(|frame| frame["id"].as_u64())
                    .unwrap_or(0);
                // The error's text would quote the frame, which may hold a key.
                let detail = format!("{:?} error at column {}", error.classify(), error.column());
                return Some(ServerFrame::Refusal { id, problem: Problem::BadRequest { detail } });
            }
        };
        if let Some(since) = self.terminal_since
            && let Err(problem) = self.server.engine.vet_terminal(&request, since)
        {
            return Some(ServerFrame::Refusal { id, problem });
        }
        self.window.observe(&request);
        let interest = match request {
            Request::Subscribe(Subscribe { bot }) => {
                Some(bot.map_or(Interest::Everything, Interest::Chat))
            }
            Request::SubscribeOverview(_) => Some(Interest::Overview),
            _ => None,
        };
        if let Some(interest) = interest {
            self.subscription = Some(self.server.engine.subscribe(interest));
        }
        let server = self.server.clone();
        let mut answer = Box::pin(async move {
            match dispatch::answer(&server, request).await {
                Ok(value) => ServerFrame::Reply { id, value },
                Err(problem) => ServerFrame::Refusal { id, problem },
            }
        });
        // Starting it here keeps a client's requests in the order sent.
        let ready = answer.as_mut().now_or_never();
        if ready.is_none() {
            self.open.push(tokio::spawn(answer));
        }
        ready
    }
}
