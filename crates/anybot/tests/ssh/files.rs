//! The file tools over SSH.

use std::os::unix::fs::{PermissionsExt, symlink};

use anybot_protocol::Caution;

use super::*;

#[tokio::test]
async fn odd_names_stay_data_in_every_tool() {
    let (mut app, server) = connected().await;
    let folder = "-rf 'a' \"b\" $(touch made) `touch made` \\n * 資料\n";
    let path = format!("{folder}/-n: 龜!\n");
    allowed(&mut app, "write_file", json!({"path": path, "content": "one\r\n龜\r\n"})).await;
    allowed(&mut app, "edit_file", json!({"path": path, "old": "one", "new": "two"})).await;
    assert_eq!(fs::read_to_string(server.home.join(&path)).unwrap(), "two\r\n龜\r\n");
    assert_says(&unasked(&mut app, "read_file", json!({"path": path})).await, "龜");
    let found = unasked(&mut app, "search", json!({"path": folder, "pattern": "^龜$"})).await;
    assert_eq!(found, format!("{}:2:龜\n", path.replace('\n', "\\n")));
    let listed = allowed(&mut app, "shell", json!({"command": "printf %s *", "cwd": folder})).await;
    assert_eq!(listed, "-n: 龜!\n[Exit status 0]");
    assert_eq!(fs::read_dir(&server.home).unwrap().count(), 1);
}

#[tokio::test]
async fn a_write_goes_through_a_link_and_keeps_the_mode() {
    let (mut app, server) = connected().await;
    let real = server.home.join("real/run");
    put(&real, "old");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o750)).unwrap();
    symlink("real/run", server.home.join("link")).unwrap();
    allowed(&mut app, "write_file", json!({"path": "~/link", "content": "new"})).await;
    assert_eq!(fs::read_to_string(&real).unwrap(), "new");
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o750);
    assert!(server.home.join("link").is_symlink());

    assert!(Command::new("mkfifo").arg(server.home.join("pipe")).status().unwrap().success());
    for (path, words) in [("none", "not exist"), ("real", "a folder"), ("pipe", "not a regular")] {
        assert_says(&unasked(&mut app, "read_file", json!({"path": path})).await, words);
    }
}

#[tokio::test]
async fn reading_runs_unasked_and_the_rest_asks_with_no_undo() {
    let (mut app, server) = connected().await;
    put(server.home.join("notes"), "kept\n");
    for (name, arguments) in [
        ("read_file", json!({"path": "notes"})),
        ("search", json!({"pattern": "k.pt"})),
        ("shell", json!({"command": "cat notes | head -n 1"})),
    ] {
        assert_says(&unasked(&mut app, name, arguments).await, "kept");
    }
    for (name, arguments) in [
        ("write_file", json!({"path": "notes", "content": "lost"})),
        ("edit_file", json!({"path": "notes", "old": "kept", "new": "lost"})),
        ("shell", json!({"command": "echo lost > notes"})),
        ("shell", json!({"command": "sort -o notes"})),
    ] {
        let asked = call(&mut app, name, arguments, &[deny()]).await.asked;
        assert_eq!(asked[0].cautions, [Caution::NoUndo]);
    }
    assert_eq!(fs::read_to_string(server.home.join("notes")).unwrap(), "kept\n");
}

#[tokio::test]
async fn secrets_are_refused_also_through_a_link_and_in_search() {
    let (mut app, server) = connected().await;
    let secrets = ["app/.env", "app/tls.key", "app/.git/config", ".aws/credentials"];
    for secret in secrets {
        put(server.home.join(secret), "token=made-up\n");
    }
    put(server.home.join("app/open"), "token=public\n");
    symlink(".env", server.home.join("app/alias")).unwrap();
    symlink(".aws", server.home.join("cloud")).unwrap();

    for path in secrets.into_iter().chain(["app/alias", "cloud/credentials"]) {
        for (name, arguments) in [
            ("read_file", json!({"path": path})),
            ("search", json!({"path": path, "pattern": "token"})),
            ("write_file", json!({"path": path, "content": "lost"})),
        ] {
            let result = unasked(&mut app, name, arguments).await;
            assert!(!result.contains("made-up"), "{name} {path}: {result}");
        }
        assert_eq!(fs::read_to_string(server.home.join(path)).unwrap(), "token=made-up\n");
    }
    let found = unasked(&mut app, "search", json!({"pattern": "token"})).await;
    assert_eq!(found, "app/open:1:token=public\n");
    assert_eq!(unasked(&mut app, "search", json!({})).await, "app/alias\napp/open\ncloud\n");
}

#[tokio::test]
async fn search_answers_as_it_does_on_the_bots_computer() {
    let (mut app, server) = connected().await;
    let long = format!("{0}Needle{0}\n", "龜".repeat(500));
    for home in [&server.home, &app.folder()] {
        for (path, content) in [
            ("p/.gitignore", "build/\n*.log\n!kept.log\n".as_bytes()),
            ("p/build/out.txt", b"needle\n"),
            ("p/src/.gitignore", b"/made.rs\n"),
            ("p/src/made.rs", b"needle\n"),
            ("p/src/a.rs", b"fn needle_42() {}\r\nneedles\n\nlast needle"),
            ("p/src/lost.log", b"needle\n"),
            ("p/src/kept.log", b"needle \xff\n"),
            ("p/z.txt", long.as_bytes()),
            ("p/z.bin", b"\0needle\n"),
        ] {
            put(home.join(path), content);
        }
    }
    for arguments in [
        json!({"path": "p"}),
        json!({"path": "./p/", "pattern": "(?i)NEEDLE"}),
        json!({"path": "p/src", "pattern": r"\bneedle\b|_\d{2}\(\) \{\}$"}),
        json!({"path": "p", "pattern": "needle", "glob": "src/*.rs"}),
        json!({"path": "p/src/a.rs", "pattern": "^$"}),
        json!({"path": "p", "pattern": "("}),
    ] {
        let here = app.tool("search", arguments.clone()).await;
        assert_eq!(unasked(&mut app, "search", arguments.clone()).await, here, "{arguments}");
    }
}

#[tokio::test]
async fn a_document_is_read_here_and_leaves_no_copy() {
    let (mut app, server) = connected().await;
    put(
        server.home.join("帳目.xlsx"),
        include_bytes!("../computer/documents/samples/openpyxl.xlsx"),
    );
    let sheet = unasked(&mut app, "read_file", json!({"path": "帳目.xlsx", "page": 4})).await;
    assert_eq!(sheet, "[Sheet 4 of 4: Far]\nXFD1048576: corner\n");
    assert_says(&unasked(&mut app, "read_file", json!({"path": "none.pdf"})).await, "not exist");
    assert_says(&unasked(&mut app, "search", json!({"pattern": "x"})).await, "not searched: 1.");
    let copies = format!("find '{}' -name 'document-*'", app.install.root().display());
    assert_eq!(app.install.shell(&copies).await.ok(), "");
}
