//! Settings as people type them. Nothing here connects.

use super::*;

fn usual(kind: ProviderKind) -> ProviderSettings {
    ProviderSettings { base_url: None, ..settings(kind, "") }
}

#[test]
fn presets_come_in_order_with_the_address_that_an_empty_field_gets() {
    let presets = presets();
    assert_eq!(presets.iter().map(|preset| preset.kind).collect::<Vec<_>>(), KINDS);
    assert_eq!(presets[0].model.as_deref(), Some("grok-4.5"));
    for preset in presets {
        let expected = preset.base_url.ok_or(Problem::Required { field: "base_url".into() });
        for settings in [usual(preset.kind), settings(preset.kind, " ")] {
            assert_eq!(Endpoint::new(&settings, None).map(|found| found.base_url), expected);
        }
    }
}

#[test]
fn addresses_are_tidied() {
    for (kind, typed, expected) in [
        (Compatible, "  https://Example.com:443/v1/ \n", "https://example.com/v1"),
        (Compatible, "example.com/openai/v1/chat/completions", "https://example.com/openai/v1"),
        (Compatible, "https://example.com/chat/completions", "https://example.com"),
        (Compatible, "example.com:8443", "https://example.com:8443/v1"),
        (Compatible, "localhost:1234", "http://localhost:1234/v1"),
        (Compatible, "192.168.1.5:8000/v1/models", "http://192.168.1.5:8000/v1"),
        (Compatible, "[::1]:8080", "http://[::1]:8080/v1"),
        (Compatible, "studio.local:443", "https://studio.local/v1"),
        (Ollama, "localhost:11434", "http://localhost:11434"),
        (Ollama, "gpu-box", "http://gpu-box:11434"),
        (Ollama, "http://127.0.0.1:11434/v1/", "http://127.0.0.1:11434"),
        (Ollama, "http://127.0.0.1:11434/v1/chat/completions", "http://127.0.0.1:11434"),
        (Ollama, "https://example.com/ollama/api/chat", "https://example.com/ollama"),
        (Openai, "https://example.com/v1/responses", "https://example.com/v1"),
        (Anthropic, "https://example.com", "https://example.com/v1"),
        (Openrouter, "example.com", "https://example.com/api/v1"),
        (Gemini, "example.com/v1beta/models/m:generateContent", "https://example.com/v1beta"),
    ] {
        assert_eq!(Endpoint::new(&settings(kind, typed), None).unwrap().base_url, expected);
    }
}

#[test]
fn bad_addresses_are_refused_without_repeating_their_secrets() {
    let refused = |typed| Endpoint::new(&settings(Compatible, typed), None).unwrap_err();
    let bad = |address: &str| Problem::BadAddress { address: address.into() };
    for typed in [
        "ftp://example.com",
        "file:///models",
        "http://",
        "/v1",
        "http:/example.com",
        "http//example.com",
        "my server",
        "localhost:99999",
        "https://example.com/#chat",
    ] {
        assert_eq!(refused(typed), bad(typed));
    }
    assert_eq!(refused("https://me:secret@example.com/v1"), bad("https://…@example.com/v1"));
    assert_eq!(refused("me:secret@example.com"), bad("…@example.com"));
    assert_eq!(refused("https://example.com/v1?key=secret"), bad("https://example.com/v1?…"));
}

#[test]
fn the_origin_is_scheme_host_and_port() {
    let origin = |typed| Endpoint::new(&settings(Ollama, typed), None).unwrap().origin();
    assert_eq!(origin("HTTPS://Example.com:443/a/b"), "https://example.com");
    assert_eq!(origin("localhost:11434"), "http://localhost:11434");
}

#[test]
fn xai_and_local_servers_may_be_silent_for_longer() {
    let limit = |settings| Endpoint::new(&settings, None).map(|found| found.stall_limit.as_secs());
    assert_eq!(limit(usual(Openai)), Ok(300));
    assert_eq!(limit(settings(Compatible, "example.com")), Ok(300));
    assert_eq!(limit(usual(Xai)), Ok(900));
    assert_eq!(limit(usual(Ollama)), Ok(900));
    assert_eq!(limit(settings(Compatible, "10.0.0.7:8000")), Ok(900));
    assert_eq!(limit(ProviderSettings { stall_seconds: Some(7), ..usual(Xai) }), Ok(7));
    assert_eq!(
        limit(ProviderSettings { stall_seconds: Some(0), ..usual(Xai) }),
        Err(Problem::OutOfRange { field: "stall_seconds".into(), min: 1, max: 86_400 })
    );
}

#[test]
fn keys_are_trimmed_and_checked() {
    let key = |typed| Endpoint::new(&usual(Xai), Some(Secret::new(typed))).map(|found| found.key);
    assert_eq!(key(" abc\n"), Ok(Some(Secret::new("abc"))));
    assert_eq!(key(" "), Ok(None));
    assert_eq!(key("a b"), Err(Problem::BadKey));
    assert_eq!(key("金鑰"), Err(Problem::BadKey));
}
