use anybot_client::{Address, Client};
use anybot_protocol::request::*;
use anybot_protocol::*;
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};

use crate::*;

const UPGRADE: &str = "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

/// Sends a request exactly as written, and returns the status and the first bytes of the answer.
pub async fn http(
    address: &Address,
    line: &str,
    host: &str,
    headers: &str,
    body: &str,
) -> (u16, String) {
    let mut stream = TcpStream::connect(("127.0.0.1", address.port)).await.unwrap();
    let request = format!(
        "{line} HTTP/1.1\r\nHost: {host}\r\n{headers}Content-Length: {}\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(request.as_bytes()).await.unwrap();
    let mut answer = Vec::with_capacity(1 << 16);
    stream.read_buf(&mut answer).await.unwrap();
    let answer = String::from_utf8_lossy(&answer).into_owned();
    (answer[9..12].parse().unwrap(), answer)
}

pub fn own_host(address: &Address) -> String {
    format!("127.0.0.1:{}", address.port)
}

async fn sign_in(address: &Address, url: &str) -> Option<String> {
    let body = json!({ "code": url.trim().split_once("/#code=").unwrap().1 }).to_string();
    let (status, answer) = http(
        address,
        "POST /api/session",
        &own_host(address),
        "Content-Type: application/json\r\n",
        &body,
    )
    .await;
    let answer: Value = serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1)
        .ok()
        .filter(|_| status == 200)?;
    Some(answer["token"].as_str()?.to_owned())
}

#[tokio::test]
async fn a_request_needs_the_token_our_host_and_our_origin() {
    let app = start().await;
    let address = app.install.address().unwrap();
    let (host, token) = (own_host(&address), address.token.reveal());
    let bearer = format!("Authorization: Bearer {token}\r\n");
    for (line, extra, allowed) in [
        ("GET /api/socket", UPGRADE, 101),
        ("GET /api/session", "", 204),
        ("GET /api/pictures/1", "", 404),
    ] {
        for (host, headers, expected) in [
            (host.clone(), bearer.clone(), allowed),
            (host.clone(), format!("{bearer}Origin: http://{host}\r\n"), allowed),
            (format!("localhost:{}", address.port), bearer.clone(), allowed),
            (host.clone(), String::new(), 401),
            (host.clone(), "Authorization: Bearer wrong\r\n".into(), 401),
            (host.clone(), format!("Cookie: token={token}\r\n"), 401),
            (format!("rebound.example:{}", address.port), bearer.clone(), 403),
            (format!("{host}.example"), bearer.clone(), 403),
            (host.clone(), format!("{bearer}Origin: https://other.example\r\n"), 403),
            (host.clone(), format!("{bearer}Origin: http://127.0.0.1:1\r\n"), 403),
            (host.clone(), format!("{bearer}Origin: null\r\n"), 403),
        ] {
            assert_eq!(
                http(&address, line, &host, &format!("{extra}{headers}"), "").await.0,
                expected,
                "{line} {host} {headers}"
            );
        }
    }
}

#[tokio::test]
async fn the_view_is_embedded_and_served_under_a_strict_policy() {
    let app = start().await;
    let address = app.install.address().unwrap();
    let (status, page) = http(&address, "GET /", &own_host(&address), "", "").await;
    assert_eq!(status, 200);
    assert!(
        page.contains("default-src 'none'; script-src 'self';")
            && page.contains("frame-ancestors 'none'")
            && page.contains("<script")
    );
    assert_eq!(http(&address, "GET /", "rebound.example", "", "").await.0, 403);
    assert_eq!(http(&address, "GET /../engine.json", &own_host(&address), "", "").await.0, 404);
}

#[tokio::test]
async fn a_view_trades_its_code_once_for_a_token_that_lasts_until_revoked() {
    let mut app = start().await;
    let first = app.install.address().unwrap();
    let url = app.install.run(&["url"]).await.ok();
    let token = sign_in(&first, &url).await.unwrap();
    assert_eq!(sign_in(&first, &url).await, None);

    app.kill().await;
    app.revive().await;
    assert_eq!(app.install.address().unwrap().port, first.port);
    assert!(
        Client::connect(&first).await.is_err(),
        "the command line's token is new at every start"
    );
    let view = Address { token: Secret::new(token), ..first };
    let mut open = Client::connect(&view).await.unwrap();
    assert_eq!(open.call(ListBots {}).await.unwrap().len(), 1);

    app.install.run(&["sign-out"]).await.ok();
    assert!(open.call(ListBots {}).await.is_err() && Client::connect(&view).await.is_err());
}

#[tokio::test]
async fn a_taken_port_is_given_up_together_with_the_tokens_kept_for_it() {
    let mut app = start().await;
    let first = app.install.address().unwrap();
    let token = sign_in(&first, &app.call(NewUrl {}).await).await.unwrap();
    app.kill().await;
    let _squatter = tokio::net::TcpListener::bind(("127.0.0.1", first.port)).await.unwrap();
    app.revive().await;
    let moved = app.install.address().unwrap();
    assert_ne!(moved.port, first.port);
    assert!(Client::connect(&Address { token: Secret::new(token), ..moved }).await.is_err());
}

#[tokio::test]
async fn a_malformed_request_is_refused_and_the_socket_goes_on() {
    let app = start().await;
    let address = app.install.address().unwrap();
    let request = ClientRequestBuilder::new(
        format!("ws://{}/api/socket", own_host(&address)).parse().unwrap(),
    )
    .with_sub_protocol("anybot")
    .with_sub_protocol(format!("bearer.{}", address.token.reveal()));
    let stream = TcpStream::connect(("127.0.0.1", address.port)).await.unwrap();
    let (mut socket, _) = tokio_tungstenite::client_async(request, stream).await.unwrap();
    socket.next().await;
    let mut ask = async |text: String| {
        socket.send(Message::text(text)).await.unwrap();
        serde_json::from_str::<Value>(socket.next().await.unwrap().unwrap().to_text().unwrap())
            .unwrap()
    };
    for (text, id) in [
        ("nonsense".into(), 0),
        ("[".repeat(100_000), 0),
        (json!({ "id": 7, "method": "fly", "params": {} }).to_string(), 7),
    ] {
        let refusal = &ask(text).await["refusal"];
        assert_eq!(
            (&refusal["id"], &refusal["problem"]["code"]),
            (&json!(id), &json!("bad-request"))
        );
    }
    let answer =
        ask(json!({ "id": 8, "method": "find-bot", "params": { "name": "ada" } }).to_string())
            .await;
    assert_eq!(answer["reply"]["value"]["settings"]["name"], "Ada");
}

#[tokio::test]
async fn a_picture_is_served_only_as_a_download() {
    let mut app = start().await;
    std::fs::write(app.folder().join("a.png"), png(1, 1)).unwrap();
    app.tool("read_file", json!({ "path": "a.png" })).await;
    let (address, call) = (app.install.address().unwrap(), app.history().await[1].id);
    let bearer = format!("Authorization: Bearer {}\r\n", address.token.reveal());
    let (status, answer) =
        http(&address, &format!("GET /api/pictures/{call}"), &own_host(&address), &bearer, "")
            .await;
    assert_eq!(status, 200);
    assert!(
        ["content-type: image/png", "content-disposition: attachment", "nosniff"]
            .iter()
            .all(|header| answer.contains(header))
    );
}

#[tokio::test]
async fn history_pages_in_both_directions() {
    let mut app = start().await;
    for text in ["a", "b"] {
        app.ask(text).await;
    }
    let (all, bot) = (app.history().await, app.bot.id);
    let page = |range: std::ops::Range<usize>, more| Page { items: all[range].to_vec(), more };
    assert_eq!(
        app.call(History { bot, before: None, after: None, limit: 3 }).await,
        page(1..4, true)
    );
    assert_eq!(
        app.call(History { bot, before: Some(all[1].id), after: None, limit: 3 }).await,
        page(0..1, false)
    );
    assert_eq!(
        app.call(History { bot, before: None, after: Some(all[0].id), limit: 2 }).await,
        page(1..3, true)
    );
}
