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
        (json!({ "url": url, "type": "sse" }), None),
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
fn whatever_may_be_a_secret_is_masked_in_the_summary() {
    for (words, shown) in [
        (
            json!(["npx", "-y", "@modelcontextprotocol/n8n-mcp@2026.8.31", "/home/amy/My notes"]),
            "npx -y @modelcontextprotocol/n8n-mcp@2026.8.31 \"/home/amy/My notes\"",
        ),
        (json!(["uv", "--directory", "/srv/a", "run", "b.py"]), "uv --directory /srv/a run b.py"),
        (
            json!(["x", "--api-key", "hunter2", "--token=abc", "API_KEY=def", "--dir=/srv"]),
            "x --api-key ••• --token=••• API_KEY=••• --dir=/srv",
        ),
        (
            json!(["x", "-p", "hunter2", "--login=b", "Server=a;Pwd=b"]),
            "x -p ••• --login=••• Server=•••",
        ),
        (json!(["x", "-H", "Authorization: Basic abc", "Cookie: a"]), "x -H ••• Cookie:•••"),
        (json!(["x", "postgres://amy:p@s/s@localhost/db"]), "x postgres://amy:•••@localhost/db"),
        (json!(["x", "amy:hunter2@tcp(db)/shop"]), "x amy:•••@tcp(db)/shop"),
        (json!(["x", "ghp_abcdefGHIJKLmnopQRS", "AKIAIOSFODNN7EXAMPLE"]), "x ••• •••"),
        (
            json!(["x", "http://auth:8080/s/a1b2c3d4e5f6a7b8c9d0e1/mcp?code=zz"]),
            "x http://auth:8080/s/•••/mcp?•••",
        ),
        (
            json!(["sh", "-c", "x -p hunter2 http://a --token 'b c'"]),
            "sh -c \"x -p ••• http://a --token •••\"",
        ),
        (json!(["sh", "-c", "cd; API_KEY=abc x http://a"]), "sh -c \"cd; API_KEY=•••\""),
        (json!(["/bin/x --token \"abc\""]), "\"/bin/x --token •••\""),
    ] {
        let entry = json!({ "command": words, "env": { "A": "hidden" } });
        let config = one(&entry.to_string()).unwrap();
        assert_eq!(config.summary(), shown);
        assert_eq!(format!("{config:?}"), format!("Config({shown:?})"));
    }
}

#[test]
fn a_result_loses_keys_and_keeps_folders_names_and_ids() {
    let (page, folder) = ("1f2e3d4c-5b6a-7f8e-9d0c-1b2a3f4e5d6c", "/srv/notes-2026-01-15-a1b2c3");
    let entry = json!({
        "command": ["x", folder, "postgres://postgres:postgres@db", "--auth", "interactive"],
        "args": ["--key=first-secret", "mysql://amy:second-secret@db"],
        "env": {
            "GIT_AUTHOR_NAME": "Amy Chen", "MAX_TOKENS": "10000000", "PAGE_ID": page,
            "DB_PW": "third-secret", "AUTH": "Token fourth-secret", "AWS_SECRET": "/a1b2c3/fifth",
            "HEADERS": r#"{"Authorization": "Bearer sixth-secret", "Version": "2022-06-28"}"#,
            "ANY": "a1b2c3d4e5f6a7b8c9d0e1",
        },
    });
    let secrets = one(&entry.to_string()).unwrap().secrets();
    let masked = |text: &str| {
        let mut text = text.to_owned();
        secrets.mask_likely(&mut text);
        text
    };
    for kept in [folder, page, "postgres", "interactive", "Amy Chen", "10000000", "2022-06-28"] {
        assert_eq!(masked(kept), kept);
    }
    let named = ["first", "second", "third", "fourth", "sixth"].map(|it| format!("{it}-secret"));
    for key in named.iter().map(String::as_str).chain(["/a1b2c3/fifth", "a1b2c3d4e5f6a7b8c9d0e1"]) {
        assert_eq!(masked(key), "•••");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn no_text_panics(text in r#"(["{}\[\],:/*\\ \n`a1中]|"command"|"url"|"args"){0,30}"#) {
        prop_assert!(parse(&text).map_or(true, |entries| !entries.is_empty()));
    }

    #[test]
    fn a_generated_key_is_never_shown(
        key in "[A-Za-z0-9]{24,40}",
        around in prop::array::uniform2(r#"(["/ 中=:@?#-]|://|key|a){0,6}"#),
    ) {
        let config = one(&json!({ "command": "x", "args": [around.join(&key)] }).to_string()).unwrap();
        prop_assert!(!config.summary().contains(&key));
    }

    #[test]
    fn arguments_come_through_untouched(args in prop::collection::vec(r#"["/*,}\]\\ a中=:@?]{0,12}"#, 0..5)) {
        let text = serde_json::to_string_pretty(&json!({ "command": "x", "args": args })).unwrap();
        let config = one(&text.replace('\n', " // \"note\r\n")).unwrap();
        prop_assert!(config.summary().starts_with('x'));
        prop_assert!(matches!(config, Config::Stdio(program) if program.args == args));
    }
}
