use proptest::prelude::*;
use serde_json::json;

use super::*;

const ENTRY: &str = r#"{"command": "npx", "args": ["-y", "a//b,]"], "env": {"PORT": 80}}"#;

fn one(text: &str) -> Result<Config, Flaw> {
    parse(text)?.remove(0).config
}

#[test]
fn every_usual_shape_gives_the_same_server() {
    let config = Ok(Config::Stdio(Program {
        command: "npx".into(),
        args: vec!["-y".into(), "a//b,]".into()],
        env: [("PORT".into(), Secret::new("80"))].into(),
        cwd: None,
    }));
    let expected = Entry { name: Some("files".into()), enabled: true, config: config.clone() };
    for shape in [
        r#"{"mcpServers": {"files": @}, "preferences": {}}"#,
        r#"{"inputs": [], "servers": {"files": @}}"#,
        r#"{"mcp": {"servers": {"files": @}}}"#,
        r#"{"context_servers": {"files": @}}"#,
        r#"{"files": @}"#,
        r#""files": @,"#,
        r#""mcpServers": {" files ": @}"#,
        "\u{feff}{\r\n\u{a0}// mine\r\n\"mcpServers\": /* \" */ {\"files\": @, // last\r\n},\u{3000}}",
        "```json\n{\"files\": @}\n```",
        r#"{"files": {"command": " npx -y ", "args": ["a//b,]",], "env": {" PORT": "80 "}}}"#,
        r#"{"mcp": {"files": {"type": "local", "command": ["npx", "-y", "a//b,]"], "environment": {"PORT": 80}}}}"#,
    ] {
        assert_eq!(parse(&shape.replace('@', ENTRY)), Ok(vec![expected.clone()]), "{shape}");
    }
    assert_eq!(parse(ENTRY), Ok(vec![Entry { name: None, enabled: true, config }]));
    assert_eq!(parse(&format!("\"mcp\": {ENTRY}")).unwrap()[0].name.as_deref(), Some("mcp"));
}

#[test]
fn a_broken_entry_is_named_and_the_others_load() {
    let url = "http://127.0.0.1/mcp";
    let cases = [
        (json!({ "url": url, "type": "streamable-http", "disabled": true }), None),
        (json!({ "command": "x", "args": ["${KEY}"], "env": { "KEY": "k" } }), None),
        (json!("npx"), Some(Flaw::NotAnObject)),
        (json!({ "args": [] }), Some(Flaw::NoCommandOrUrl)),
        (json!({ "command": "x", "url": url }), Some(Flaw::CommandAndUrl)),
        (json!({ "command": "x", "args": "-y" }), Some(bad("args"))),
        (json!({ "command": "x", "env": { "A": [] } }), Some(bad("env.A"))),
        (json!({ "url": "file:///x" }), Some(bad("url"))),
        (json!({ "url": url, "headers": { "A": "b\nc" } }), Some(bad("headers.a"))),
        (json!({ "url": url, "type": "sse" }), Some(Flaw::OldSse)),
        (json!({ "url": url, "type": "ws" }), Some(Flaw::UnknownTransport { name: "ws".into() })),
        (json!({ "command": "x", "args": ["${cwd}/a"] }), Some(unexpanded("args", "cwd"))),
        (
            json!({ "command": "x", "env": { "K": "${input:k}" } }),
            Some(unexpanded("env.K", "input:k")),
        ),
    ];
    let servers: serde_json::Map<_, _> =
        cases.iter().enumerate().map(|(n, case)| (n.to_string(), case.0.clone())).collect();
    let entries = parse(&json!({ "mcpServers": servers }).to_string()).unwrap();
    assert_eq!(entries.len(), cases.len());
    for (n, (entry, (_, flaw))) in entries.into_iter().zip(cases).enumerate() {
        assert_eq!(
            (entry.name, entry.enabled, entry.config.err()),
            (Some(n.to_string()), n > 0, flaw)
        );
    }
}

#[test]
fn unreadable_text_says_where() {
    assert_eq!(one("/* a\nb */ {\n  \"a\" 1}"), Err(Flaw::Syntax { line: 3, column: 7 }));
    for empty in ["", " // nothing", "{}", "[1]", r#"{"mcpServers": {}}"#] {
        assert_eq!(one(empty), Err(Flaw::NoServers), "{empty}");
    }
}

#[test]
fn secrets_in_arguments_and_addresses_are_masked() {
    for (arguments, shown) in [
        (
            json!(["-y", "@scope/server-files@2026.8.31", "/home/amy/My notes"]),
            "-y @scope/server-files@2026.8.31 \"/home/amy/My notes\"",
        ),
        (
            json!(["--api-key", "hunter2", "--token=abc", "API_KEY=def"]),
            "--api-key ••• --token=••• API_KEY=•••",
        ),
        (
            json!(["--header", "Authorization: Bearer abc"]),
            "--header \"Authorization: Bearer •••\"",
        ),
        (json!(["postgres://amy:p@s/s@localhost/db"]), "postgres://amy:•••@localhost/db"),
        (
            json!(["http://localhost/s/a1b2c3d4e5f6a7b8c9d0e1/mcp?v=2&apiKey=zz"]),
            "http://localhost/s/•••/mcp?v=2&apiKey=•••",
        ),
    ] {
        let entry = json!({ "command": "npx", "args": arguments, "env": { "A": "hidden" } });
        let config = one(&entry.to_string()).unwrap();
        assert_eq!(config.summary(), format!("npx {shown}"));
        assert_eq!(format!("{config:?}"), format!("Config({:?})", config.summary()));
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn no_text_panics(text in r#"(["{}\[\],:/*\\ \n`a1中]|"command"|"url"|"args"){0,30}"#) {
        prop_assert!(parse(&text).map_or(true, |entries| !entries.is_empty()));
    }

    #[test]
    fn arguments_come_through_untouched(args in prop::collection::vec(r#"["/*,}\]\\ a中=:@?]{0,12}"#, 0..5)) {
        let text = serde_json::to_string_pretty(&json!({ "command": "x", "args": args })).unwrap();
        let config = one(&text.replace('\n', " // \"note\r\n")).unwrap();
        prop_assert!(config.summary().starts_with('x'));
        prop_assert!(matches!(config, Config::Stdio(program) if program.args == args));
    }
}
