//! Headers, redirects and sessions.

use super::fixtures::{Listening, unruly};
use super::*;

#[tokio::test]
async fn headers_stay_at_their_origin_and_sessions_are_renewed() {
    let [own, other] = [(); 2].map(|()| Listening::start(&unruly("http", "plain")));
    let keyed = |path: &str| server(json!({ "url": own.url(path), "headers": { "X-Key": "k" } }));

    let server = keyed("/to?/mcp");
    assert!(has_tool(&server, "echo").await);
    visit(&own.url("/forget")).await.unwrap();
    assert_eq!(call(&server, "echo", json!({ "text": "again" })).await.unwrap().text, "again");
    let seen: Vec<Value> = serde_json::from_str(&visit(&own.url("/seen")).await.unwrap()).unwrap();
    assert!(!seen.is_empty() && seen.iter().all(|key| key == "k"), "{seen:?}");

    let sent_away = keyed(&format!("/to?{}", other.url("/mcp"))).tools().await;
    assert_eq!(sent_away, Err(Error::Status { status: 307 }));
    let sent_away = keyed(&format!("/sse?{}", other.url("/mcp"))).tools().await;
    assert_eq!(sent_away, Err(Error::Protocol { cause: "it points to another site".into() }));
    assert_eq!(visit(&other.url("/seen")).await.unwrap(), "[]");

    assert_eq!(keyed("/sse").tools().await, Err(Error::Status { status: 405 }));
}

#[tokio::test]
async fn a_server_that_dies_fails_the_call_without_naming_its_address() {
    let listening = Listening::start(&unruly("http", "plain"));
    let server = remote(listening.url("/mcp?code=private"));
    let died = call(&server, "die", json!({})).await.unwrap_err();
    assert!(matches!(died, Error::Unreachable { .. }), "{died:?}");
    assert!(!died.to_string().contains("private"));
}
