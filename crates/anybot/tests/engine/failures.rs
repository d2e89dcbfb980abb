use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::Reply;
use serde_json::json;

use crate::*;

fn code(problem: Option<&Problem>) -> String {
    json!(problem)["code"].as_str().unwrap().to_owned()
}

#[tokio::test]
async fn a_wrong_key_ends_the_turn_with_its_cause_and_keeps_the_message() {
    for kind in FORMATS {
        let mut app = start_with(kind).await;
        app.model.require_key("another");
        let ended = app.ask("keep me").await;
        assert_eq!(outline(&ended.items), ["person: keep me", "[failed]"]);
        assert_eq!((ended.outcome, code(ended.problem())), (Outcome::Error, "wrong-key".into()));

        let Provider { id: provider, settings, .. } = app.call(ListProviders {}).await.remove(0);
        app.call(UpdateProvider { provider, settings, key: Some(Secret::new("another")) }).await;
        assert_eq!(app.resume(Offer::Resend).await.outcome, Outcome::Success);
        assert_eq!(sent(&last_request(&app)), ["person: keep me"]);
    }
}

#[tokio::test]
async fn a_refused_connection_counts_down_one_two_and_four_seconds_then_names_the_address() {
    let mut app = start().await;
    // Bound but not listening, so the port is ours and refuses.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let base_url = format!("http://{}/v1", socket.local_addr().unwrap());
    let settings = ProviderSettings {
        name: "gone".into(),
        kind: ProviderKind::Compatible,
        base_url: Some(base_url.clone()),
        stall_seconds: None,
    };
    let provider = app.call(AddProvider { settings, key: None }).await.id;
    app.change_bot(|bot| bot.provider = provider).await;

    let ended = app.ask("keep me").await;
    let countdown = ended.items.iter().filter_map(|item| match item.body {
        Body::Notice { notice: Notice::Retrying { attempt, of, at_ms, .. } } => {
            Some((attempt, of, (at_ms - item.at_ms + 999) / 1000))
        }
        _ => None,
    });
    assert_eq!(Vec::from_iter(countdown), [(1, 3, 1), (2, 3, 2), (3, 3, 4)]);
    assert!(
        matches!(ended.problem(), Some(Problem::Unreachable { address, .. }) if base_url.starts_with(address))
    );
    assert_eq!(ended.items[0].text, "keep me");
    assert_eq!(ended.usage.input_tokens, 0);
}

#[tokio::test]
async fn passing_failures_are_retried_and_each_says_what_it_was() {
    let mut app = start().await;
    app.model.push(Reply::status(429, "slow down").header("retry-after", "0"));
    app.model.push(Reply::status(529, "").header("retry-after", "0.01"));
    app.model.push(
        Reply::status(502, "<html><body>Bad gateway</body></html>").header("retry-after-ms", "5"),
    );
    let ended = app.ask("hi").await;
    let causes = ended.notices().into_iter().map(|notice| json!(notice)["cause"]["code"].clone());
    assert_eq!(Vec::from_iter(causes), ["rate-limited", "overloaded", "server-error"]);
    assert_eq!(ended.outcome, Outcome::Success);
    assert!(app.model.requests().windows(2).all(|pair| pair[0].body == pair[1].body));
}

#[tokio::test]
async fn a_rejection_is_not_retried_and_the_next_turn_works() {
    let mut app = start().await;
    let error = |status, kind| {
        Reply::status(status, json!({ "error": { "type": kind, "message": "their words" } }))
    };
    for (reply, expected) in [
        (error(403, "x"), "forbidden"),
        (error(404, "x"), "not-found"),
        (error(400, "x"), "rejected"),
        (error(429, "insufficient_quota"), "out-of-credit"),
        (Reply::raw("text/html", "<html><title>Sign in to Wi-Fi</title></html>"), "bad-reply"),
        (Reply::raw("text/event-stream", "data: {not json\n\n"), "bad-reply"),
        (Reply::empty(), "empty-reply"),
    ] {
        app.model.push(reply);
        let ended = app.ask("hi").await;
        assert_eq!((ended.items.len(), code(ended.problem())), (2, expected.into()));
        assert_eq!(app.ask("again").await.outcome, Outcome::Success);
    }
}

#[tokio::test]
async fn a_failure_after_text_is_never_retried_and_its_calls_never_run() {
    for kind in FORMATS {
        let mut app = start_with(kind).await;
        app.model.push(
            Reply::text("Let me").and_call("shell", json!({ "command": "touch never" })).and_cut(),
        );
        let ended = app.ask("go").await;
        assert_eq!(
            outline(&ended.items),
            ["person: go", "bot (CutShort): Let me", "[failed]"],
            "{kind:?}"
        );
        assert_eq!(
            (app.model.requests().len(), app.status().await.offers[0]),
            (1, Offer::Regenerate)
        );
        assert_eq!(app.ask("again").await.outcome, Outcome::Success);
        assert!(!app.folder().join("never").exists());
    }
}

#[tokio::test]
async fn a_reply_at_the_output_limit_is_marked_and_can_be_continued() {
    let mut app = start().await;
    app.model.push(Reply::text("Chapter one").truncated());
    let ended = app.ask("a novel").await;
    assert_eq!(
        (outline(&ended.items)[1].as_str(), ended.problem()),
        ("bot (CutShort): Chapter one", Some(&Problem::OutputLimit))
    );
    assert_eq!(app.resume(Offer::Continue).await.outcome, Outcome::Success);
}

#[tokio::test]
async fn silence_after_finished_calls_is_a_success() {
    let mut app = start().await;
    app.model.push(shell("true"));
    app.model.push(Reply::empty());
    assert_eq!(app.ask("go").await.outcome, Outcome::Success);
}

#[tokio::test]
async fn a_stall_before_text_is_retried_and_one_after_text_ends_the_turn() {
    let mut app = start().await;
    let Provider { id: provider, settings, .. } = app.call(ListProviders {}).await.remove(0);
    app.call(UpdateProvider {
        provider,
        settings: ProviderSettings { stall_seconds: Some(2), ..settings },
        key: None,
    })
    .await;
    app.model.push(Reply::empty().and_thinking("Hmm").and_hang());
    app.model.push(Reply::text("Well").and_hang());
    let ended = app.ask("hi").await;
    assert_eq!(
        outline(&ended.items),
        ["person: hi", "thinking: Hmm", "[retrying]", "bot (CutShort): Well", "[failed]"]
    );
    assert_eq!(ended.problem(), Some(&Problem::Stalled { seconds: 2 }));
}

/// Takes the real 35 seconds, idle, beside the other tests.
#[tokio::test]
async fn a_long_silence_shows_as_a_stall_and_retry_asks_again() {
    let mut app = start().await;
    app.model.push(Reply::text("Well").and_hang());
    let turn = app.send("hi").await;
    assert_eq!(app.try_call(RetryNow { bot: app.bot.id }).await, Err(Problem::NothingToResume));
    app.event(|event| {
        matches!(event, Event::Status { status, .. } if status.stalled).then_some(())
    })
    .await;
    app.call(RetryNow { bot: app.bot.id }).await;
    assert_eq!(
        outline(&app.ended(turn).await.items),
        ["person: hi", "bot (Replaced): Well", "bot: ok"]
    );
    assert_eq!(sent(&last_request(&app)), ["person: hi"]);
    assert!(!app.status().await.stalled);
}

#[tokio::test]
async fn stop_ends_a_countdown() {
    let mut app = start().await;
    app.model.push(Reply::status(429, "").header("retry-after", "600"));
    let turn = app.send("hi").await;
    app.item(|item| matches!(item.body, Body::Notice { .. })).await;
    app.stop().await;
    assert_eq!(outline(&app.ended(turn).await.items), ["person: hi", "[retrying]", "[stopped]"]);
}

#[tokio::test]
async fn the_fallback_takes_over_for_the_rest_of_the_turn_only() {
    let mut app = start().await;
    let provider = app.add_provider(ProviderKind::Anthropic).await;
    app.change_bot(|bot| bot.fallback = Some(ModelChoice { provider, model: "spare".into() }))
        .await;
    app.model.push(shell("true"));
    (0..4).for_each(|_| app.model.push(overloaded()));
    app.model.push(shell("true"));
    let ended = app.ask("go").await;
    let retry = "[retrying]";
    assert_eq!(
        outline(&ended.items),
        ["person: go", "shell", retry, retry, retry, "[fallback]", "shell", "bot: ok"]
    );
    app.ask("next").await;
    let models = Vec::from_iter(app.model.requests().into_iter().map(|request| request.model));
    assert_eq!(models[4..], ["scripted", "spare", "spare", "scripted"]);
}

#[tokio::test]
async fn a_fallback_that_fails_too_ends_the_turn() {
    let mut app = start().await;
    app.change_bot(|bot| {
        bot.fallback = Some(ModelChoice { provider: bot.provider, model: "spare".into() })
    })
    .await;
    app.model.respond(|_| overloaded());
    assert_eq!(code(app.ask("go").await.problem()), "overloaded");
    assert_eq!(app.model.requests().len(), 8);
}

#[tokio::test]
async fn refused_reasoning_is_dropped_for_good() {
    let mut app = start_with(ProviderKind::Openai).await;
    app.model.push(Reply::empty().and_thinking("Hmm").and_text("One"));
    app.ask("first").await;
    let has_reasoning = |body: &str| body.contains("\"encrypted_content\":");
    app.model.respond(move |request| match has_reasoning(&request.body) {
        true => Reply::status(
            400,
            json!({ "error": { "code": "invalid_encrypted_content", "message": "no" } }),
        ),
        false => Reply::text("ok"),
    });
    for _ in 0..2 {
        assert_eq!(app.ask("more").await.outcome, Outcome::Success);
        app.kill().await;
        app.revive().await;
    }
    assert_eq!(
        Vec::from_iter(app.model.requests().iter().map(|request| has_reasoning(&request.body))),
        [false, true, false, false]
    );
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_provider_behind_tls_works_only_with_a_trusted_certificate() {
    use tokio::io::{AsyncBufReadExt, BufReader};

    let mut app = start().await;
    let certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=test \
        -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE -keyout key.pem -out cert.pem";
    app.install.shell(certify).await.ok();
    let plain = app.model.base_url(ProviderKind::Compatible);
    let front = r#"
import asyncio, ssl, sys
async def copy(reader, writer):
    while data := await reader.read(65536):
        writer.write(data)
async def relay(reader, writer):
    back_reader, back_writer = await asyncio.open_connection(*sys.argv[1].split("/")[2].split(":"))
    await asyncio.gather(copy(reader, back_writer), copy(back_reader, writer))
async def main():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    server = await asyncio.start_server(relay, "127.0.0.1", 0, ssl=context)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()
asyncio.run(main())"#;
    let mut front = app.install.command_for("python3").args(["-c", front, &plain]).spawn().unwrap();
    let port =
        BufReader::new(front.stdout.take().unwrap()).lines().next_line().await.unwrap().unwrap();
    let address = format!("https://127.0.0.1:{port}/v1");
    app.install
        .run_with_input(
            &["provider", "set", "compatible", "--base-url", &address, "--key-stdin"],
            b"sk-tls",
        )
        .await
        .ok();
    assert!(
        app.install
            .run(&["provider", "models", "compatible"])
            .await
            .failed(1)
            .contains("certificate")
    );

    app.install.set_env("SSL_CERT_FILE", app.install.person_home.join("cert.pem"));
    app.kill().await;
    app.revive().await;
    assert_eq!(outline(&app.ask("hi").await.items), ["person: hi", "bot: ok"]);
    assert_eq!(last_request(&app).key.as_deref(), Some("sk-tls"));
}

#[tokio::test]
async fn a_finished_reply_settles_although_its_server_keeps_talking() {
    let mut app = start().await;
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("http://{}/v1", listener.local_addr().unwrap());
    tokio::spawn(async move {
        use tokio::io::{AsyncReadExt, AsyncWriteExt};
        loop {
            let (mut stream, _) = listener.accept().await.unwrap();
            if stream.read_u8().await.unwrap() == b'G' {
                continue;
            }
            let mut event = "HTTP/1.1 200 OK\r\n\r\ndata: {\"choices\":[{\"delta\":{\"content\":\"hi\"},\"finish_reason\":\"stop\"}]}\n\n";
            while stream.write_all(event.as_bytes()).await.is_ok() {
                event = "data: {\"choices\":[]}\n\n";
                tokio::time::sleep(std::time::Duration::from_millis(50)).await;
            }
        }
    });
    app.install
        .run(&["provider", "set", "compatible", "--base-url", &address, "--no-key"])
        .await
        .ok();
    assert_eq!(outline(&app.ask("go").await.items), ["person: go", "bot: hi"]);
}
