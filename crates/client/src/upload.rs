use anybot_protocol::BotId;
use http_body_util::{BodyExt, Full};
use hyper::Request;
use hyper::body::Bytes;
use hyper_util::rt::TokioIo;
use serde::Deserialize;
use tokio::net::TcpStream;

use crate::{Client, Error, lost};

#[derive(Deserialize)]
struct Stored {
    path: String,
}

impl Client {
    /// Copies a file to a bot's computer, and returns the path to attach to a message.
    pub async fn upload(&self, bot: BotId, name: &str, bytes: Vec<u8>) -> Result<String, Error> {
        let host = format!("127.0.0.1:{}", self.address.port);
        let stream = TcpStream::connect(&host).await.map_err(lost)?;
        let (mut sender, connection) =
            hyper::client::conn::http1::handshake(TokioIo::new(stream)).await.map_err(lost)?;
        tokio::spawn(connection);
        let name: String = url::form_urlencoded::byte_serialize(name.as_bytes()).collect();
        let request = Request::post(format!("/api/bots/{bot}/files?name={name}"))
            .header("host", host)
            .header("authorization", format!("Bearer {}", self.address.token.reveal()))
            .body(Full::new(Bytes::from(bytes)));
        let (head, body) =
            sender.send_request(request.map_err(lost)?).await.map_err(lost)?.into_parts();
        let body = body.collect().await.map_err(lost)?.to_bytes();
        if !head.status.is_success() {
            return Err(
                serde_json::from_slice(&body).map_or_else(|_| lost(head.status), Error::Refused)
            );
        }
        serde_json::from_slice(&body).map(|Stored { path }| path).map_err(lost)
    }
}
