//! Replies over real connections.

use std::time::Duration;

use anybot_testkit::scripted::{Latch, Reply};
use tokio::net::TcpSocket;

use super::*;

#[tokio::test]
async fn pieces_arrive_before_the_reply_ends() {
    let server = ScriptedModel::start().await;
    for kind in KINDS {
        let latch = Latch::new();
        server.push(Reply::text("One").and_wait(&latch).and_text("two"));
        let mut stream = Client::new().stream(&at(&server, kind), &hello());
        assert_eq!(stream.next().await, Ok(Piece::Text("One".into())));
        assert_eq!(server.requests().pop().unwrap().sent.len(), 1);
        latch.open();
        // A task of its own, as the engine gives it.
        assert_eq!(tokio::spawn(Heard::from(stream)).await.unwrap().text, "two");
        assert_eq!(server.requests().pop().unwrap().sent.len(), 2);
    }
}

#[tokio::test]
async fn empty_truncated_and_cut_replies_end_alike_in_every_format() {
    let server = ScriptedModel::start().await;
    for kind in KINDS {
        let endpoint = at(&server, kind);
        let begun =
            || Reply::empty().and_thinking("Hmm").and_text("So").and_call("read", json!({}));
        for (reply, truncated) in
            [(Reply::empty().and_thinking("Hmm"), false), (begun().truncated(), true)]
        {
            server.push(reply.usage(usage(3, 0, 1)));
            let usage = Some(usage(3, 0, 1));
            let expected = Ending { calls: vec![], truncated, usage, native: None };
            assert_eq!(ask(&endpoint, &hello()).await.ending(), &expected, "{kind:?}");
        }
        server.push(begun().and_cut());
        let heard = ask(&endpoint, &hello()).await;
        assert!(matches!(heard.failure(), (Problem::ReplyCut { .. }, RETRY)), "{kind:?}");
        assert_eq!(heard.text, "So");
    }
    assert_eq!(server.requests().len(), KINDS.len() * 3);
}

#[tokio::test]
async fn every_vendors_wrong_key_and_overflow_are_recognised() {
    let server = ScriptedModel::start().await;
    server.require_key(KEY);
    server.set_context(100);
    for kind in KINDS {
        let wrong = Endpoint { key: Some(Secret::new("wrong")), ..at(&server, kind) };
        let failure = ask(&wrong, &hello()).await.failure();
        assert!(matches!(failure, (Problem::WrongKey { .. }, Remedy::None)), "{kind:?}");
        let (_, remedy) =
            ask(&at(&server, kind), &prompt(vec![user(&"x".repeat(400))])).await.failure();
        assert_eq!(
            remedy,
            Remedy::Shorten { limit: (kind != Openai && kind != Ollama).then_some(100) }
        );
    }
    assert_eq!(server.rejections().len(), KINDS.len() * 2);
}

#[tokio::test]
async fn the_servers_delay_reaches_the_caller_and_nothing_is_resent() {
    let server = ScriptedModel::start().await;
    server.push(Reply::status(429, "").header("retry-after", "7"));
    let (_, remedy) = ask(&at(&server, Openai), &hello()).await.failure();
    assert_eq!(remedy, Remedy::Retry { after: Some(Duration::from_secs(7)) });
    assert_eq!(server.requests().len(), 1);
}

#[tokio::test]
async fn a_redirect_is_reported_and_not_followed() {
    let (server, elsewhere) = (ScriptedModel::start().await, ScriptedModel::start().await);
    let target = elsewhere.base_url(Anthropic) + "/messages";
    server.push(Reply::status(307, "").header("location", &target));
    let (address, detail) =
        (server.base_url(Anthropic), format!("HTTP 307 Temporary Redirect: {target}"));
    let failure = ask(&at(&server, Anthropic), &hello()).await.failure();
    assert_eq!(failure, (Problem::NotFound { address, detail }, Remedy::None));
    assert_eq!(elsewhere.connections(), 0);
}

#[tokio::test]
async fn a_refused_connection_is_worth_a_retry() {
    // Bound, so that the port is ours, but not listening.
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let address = socket.local_addr().unwrap().to_string();
    let endpoint = Endpoint::new(&settings(Ollama, &address), None).unwrap();
    let (Problem::Unreachable { address, detail }, RETRY) =
        ask(&endpoint, &hello()).await.failure()
    else {
        panic!("the server was reached");
    };
    assert_eq!(address, endpoint.base_url);
    assert!(detail.contains("refused"), "{detail}");
}

#[tokio::test]
async fn https_to_a_plain_server_fails_before_the_key_is_sent() {
    let server = ScriptedModel::start().await;
    let base_url = server.base_url(Openai).replace("http:", "https:");
    let failure = ask(&Endpoint { base_url, ..at(&server, Openai) }, &hello()).await.failure();
    assert!(matches!(failure.0, Problem::Unreachable { .. }), "{failure:?}");
    assert_eq!(server.requests().len(), 0);
}

#[tokio::test]
async fn steps_share_a_connection() {
    for kind in KINDS {
        let (server, client) = (ScriptedModel::start().await, Client::new());
        for _ in 0..20 {
            assert_eq!(Heard::from(client.stream(&at(&server, kind), &hello())).await.text, "ok");
        }
        // A step that follows at once can start before the last body has been drained.
        assert!(server.connections() <= 3, "{kind:?}: {}", server.connections());
    }
}
