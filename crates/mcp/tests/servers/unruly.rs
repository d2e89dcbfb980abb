//! A server that misbehaves fails its own call, and the next one works.

use super::fixtures::{Listening, unruly};
use super::*;

async fn check_next_call(server: &Server, after: &str) {
    let echoed = call(server, "echo", json!({ "text": "well" })).await.map(|it| it.text);
    assert_eq!(echoed.as_deref(), Ok("well"), "after {after}");
}

async fn check_floods(server: &Server, are_events: bool) {
    let floods = [
        ("huge", Error::TooLarge),
        ("dense", Error::TooLarge),
        ("endless_line", Error::TooLarge),
        ("endless_notifications", if are_events { Error::Flooded } else { Error::TooLarge }),
        ("endless_requests", if are_events { Error::Flooded } else { Error::TooLarge }),
    ];
    for (tool, error) in floods {
        assert_eq!(call(server, tool, json!({})).await, Err(error), "{tool}");
        check_next_call(server, tool).await;
    }
    let malformed = call(server, "malformed", json!({})).await;
    assert!(
        matches!(malformed, Err(Error::Refused { .. } | Error::Protocol { .. })),
        "{malformed:?}"
    );
    check_next_call(server, "malformed").await;

    let long = text(server, "long").await;
    assert!(long.len() <= 1 << 20 && long.ends_with("長\n[The rest was cut off.]"));
    #[cfg(target_os = "linux")]
    {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
        println!("peak memory: {peak} KiB");
        assert!(peak.parse::<u32>().unwrap() < 256 << 10, "{peak} KiB");
    }
}

#[tokio::test]
async fn floods_over_stdio_are_cut_off() {
    check_floods(&program(unruly("stdio", "plain")), true).await;
}

#[tokio::test]
async fn floods_over_http_are_cut_off() {
    let listening = Listening::start(&unruly("http", "plain"));
    check_floods(&remote(listening.url("/mcp")), true).await;
    check_floods(&remote(listening.url("/json")), false).await;
}

#[tokio::test]
async fn requests_are_declined_changes_are_followed_and_dropped_calls_are_cancelled() {
    let listening = Listening::start(&unruly("http", "plain"));
    for server in [program(unruly("stdio", "plain")), remote(listening.url("/mcp"))] {
        let form =
            json!({ "message": "?", "requestedSchema": { "type": "object", "properties": {} } });
        for (method, params, answer) in [
            ("sampling/createMessage", json!({ "messages": [], "maxTokens": 9 }), "-32601"),
            ("elicitation/create", form, "-32602"),
            ("roots/list", json!({}), r#"{"roots":[]}"#),
        ] {
            let asked = call(&server, "ask", json!({ "method": method, "params": params })).await;
            assert_eq!(asked.unwrap().text, answer);
        }
        assert_eq!(text(&server, "rubbish").await, "after rubbish");
        let unknown = call(&server, "grown", json!({})).await;
        assert_eq!(unknown, Err(Error::Refused { message: "no such thing".into() }));

        assert!(!has_tool(&server, "grown").await);
        text(&server, "grow").await;
        assert!(has_tool(&server, "grown").await);

        tokio::select! {
            ended = call(&server, "hang", json!({})) => panic!("{ended:?}"),
            () = until(async || text(&server, "waiting").await == "1 hung, 0 cancelled") => {}
        }
        until(async || text(&server, "waiting").await == "1 hung, 1 cancelled").await;
    }
}

#[tokio::test]
async fn a_hang_restarts_the_server_but_not_under_another_call() {
    let server = program(unruly("stdio", "plain"));
    let first = text(&server, "pid").await;
    let impatient = async {
        until(async || text(&server, "waiting").await.starts_with('1')).await;
        let hung = server.call("hang", Default::default(), Duration::from_millis(50)).await;
        assert_eq!(hung, Err(Error::TimedOut));
        assert_eq!(text(&server, "pid").await, first);
    };
    tokio::select! {
        ended = call(&server, "hang", json!({})) => panic!("{ended:?}"),
        () = impatient => {}
    }
    assert_ne!(text(&server, "pid").await, first);
}

#[tokio::test]
async fn every_page_is_read_unless_they_never_end() {
    let server = program(unruly("stdio", "many"));
    let tools = server.tools().await.unwrap();
    assert_eq!(tools.iter().filter(|tool| tool.schema["anyOf"].is_array()).count(), 300);
    let best = anybot_mcp::rank("發票", tools.iter().map(|tool| ("shop", tool)))[0];
    let called = call(&server, &tools[best].name, json!({ "id": 1 })).await.unwrap();
    assert_eq!(called.text, r#"查詢訂單298 got {"id":1}"#);

    for (manner, words) in [("circle", "circle"), ("endless", "too long")] {
        let error = program(unruly("stdio", manner)).tools().await.unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[tokio::test]
async fn a_server_that_knows_only_the_handshake_is_reached() {
    check_next_call(&program(unruly("stdio", "brittle")), "starting").await;
}
