//! Finds a running engine and speaks its API. The command line, the tests and the benchmark use it.

mod engine_file;
mod upload;

use std::collections::VecDeque;

use anybot_protocol::{Call, ClientFrame, Event, Hello, Problem, ServerFrame};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};

pub use engine_file::{Address, EngineLock};

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("the engine refused: {0:?}")]
    Refused(Problem),
    #[error("the connection to the engine ended: {0}")]
    Lost(String),
}

fn lost(cause: impl ToString) -> Error {
    Error::Lost(cause.to_string())
}

pub struct Client {
    pub hello: Hello,
    address: Address,
    socket: WebSocketStream<TcpStream>,
    last_id: u64,
    /// Events that arrived while a call waited for its reply.
    events: VecDeque<Event>,
}

impl Client {
    pub async fn connect(address: &Address) -> Result<Self, Error> {
        let stream = TcpStream::connect(("127.0.0.1", address.port)).await.map_err(lost)?;
        stream.set_nodelay(true).map_err(lost)?;
        let uri = format!("ws://127.0.0.1:{}/api/socket", address.port).parse().map_err(lost)?;
        let request = ClientRequestBuilder::new(uri)
            .with_header("Authorization", format!("Bearer {}", address.token.reveal()));
        let (mut socket, _) =
            tokio_tungstenite::client_async(request, stream).await.map_err(lost)?;
        match receive(&mut socket).await? {
            ServerFrame::Hello(hello) => Ok(Self {
                hello,
                address: address.clone(),
                socket,
                last_id: 0,
                events: VecDeque::new(),
            }),
            _ => Err(lost("no greeting")),
        }
    }

    pub async fn call<C: Call>(&mut self, call: C) -> Result<C::Reply, Error> {
        self.last_id += 1;
        let frame = serde_json::to_string(&ClientFrame { id: self.last_id, request: call.into() })
            .map_err(lost)?;
        self.socket.send(Message::text(frame)).await.map_err(lost)?;
        loop {
            match receive(&mut self.socket).await? {
                ServerFrame::Reply { id, value } if id == self.last_id => {
                    return serde_json::from_value(value).map_err(lost);
                }
                ServerFrame::Refusal { id, problem } if id == self.last_id => {
                    return Err(Error::Refused(problem));
                }
                ServerFrame::Event(event) => self.events.push_back(event),
                _ => {}
            }
        }
    }

    /// Safe to cancel.
    pub async fn event(&mut self) -> Result<Event, Error> {
        if let Some(event) = self.events.pop_front() {
            return Ok(event);
        }
        loop {
            if let ServerFrame::Event(event) = receive(&mut self.socket).await? {
                return Ok(event);
            }
        }
    }
}

async fn receive(socket: &mut WebSocketStream<TcpStream>) -> Result<ServerFrame, Error> {
    loop {
        if let Message::Text(text) =
            socket.next().await.ok_or_else(|| lost("closed"))?.map_err(lost)?
        {
            return serde_json::from_str(&text).map_err(lost);
        }
    }
}
