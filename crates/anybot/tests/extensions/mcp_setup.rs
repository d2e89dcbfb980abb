//! Adding servers, signing in, and where their keys are.

use std::path::{Path, PathBuf};

use anybot_testkit::Ran;
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::*;

/// The files under `folder` that hold `text`.
fn holding(folder: &Path, text: &str) -> Vec<PathBuf> {
    let search = |path: PathBuf| match path.is_dir() {
        true => holding(&path, text),
        false => {
            let bytes = std::fs::read(&path).unwrap_or_default();
            Vec::from_iter(String::from_utf8_lossy(&bytes).contains(text).then_some(path))
        }
    };
    std::fs::read_dir(folder).unwrap().flat_map(|entry| search(entry.unwrap().path())).collect()
}

#[track_caller]
fn assert_only_with_the_keys(app: &App, secret: &str, files: usize) {
    let found = holding(&app.install.data, secret);
    let is_key = |path: &PathBuf| path.starts_with(app.install.data.join("keys"));
    assert!(found.len() == files && found.iter().all(is_key), "{secret} is in {found:?}");
}

async fn mcp(app: &App, arguments: &[&str]) -> Ran {
    app.install.run(&[&["mcp"], arguments].concat()).await
}

#[tokio::test]
async fn keys_are_kept_only_with_the_keys_and_their_loss_is_explained() {
    let mut app = start().await;
    // The command line starts this engine, so it writes its log.
    app.call(Quit {}).await;
    app.wait_for_exit().await;
    let command = fixtures::unruly("stdio", "plain");
    let flags = ["add", "odd", "--bot", "ada", "--env", "API_KEY=secret-variable", "--"];
    let command = command.iter().map(String::as_str).chain(["--token", "secret-argument"]);
    let added = mcp(&app, &Vec::from_iter(flags.into_iter().chain(command))).await;
    assert_says(&added.stderr, "runs with your rights");
    assert_says(&added.ok(), "Added the MCP server “odd”.");
    let listed = mcp(&app, &["list"]).await.ok();
    assert!(
        listed.contains("Ada") && listed.contains("Ready") && listed.ends_with("--token •••\n")
    );
    assert_says(&mcp(&app, &["test", "odd"]).await.ok(), "Uses •••");
    app.install.run(&["quit"]).await.ok();
    // The library would log what servers say.
    assert_eq!(holding(&app.install.data, "rmcp"), [""; 0].map(PathBuf::from));
    app.revive().await;

    let env = allowed(&mut app, "odd__env", json!({})).await.result;
    assert!(env.contains(r#""API_KEY":"•••""#) && !env.contains("ANYBOT_HOME"), "{env}");
    assert_says(&allowed(&mut app, "odd__die", json!({})).await.result, "dying with •••");
    let server = settled(&mut app, "odd").await;
    assert_eq!(server.value_names, ["API_KEY"]);
    assert!(!json!(server).to_string().contains("secret-"));
    assert!(app.model.requests().iter().all(|request| !request.body.contains("secret-")));
    assert_only_with_the_keys(&app, "secret-", 1);

    // As after a restore on another computer.
    std::fs::remove_file(&holding(&app.install.data, "secret-")[0]).unwrap();
    app.call(Quit {}).await;
    app.revive().await;
    assert_says(&allowed(&mut app, "odd__pid", json!({})).await.result, "backups leave them out");
    let problem = Problem::ServerSetupMissing;
    assert_eq!(settled(&mut app, "odd").await.state, ServerState::Failed { problem });
    let line = format!("API_KEY=secret-anew {}", fixtures::unruly("stdio", "plain").join(" "));
    let target = Some(ServerTarget::Stdio { line: Secret::new(line), cwd: None });
    app.call(UpdateServer { server: server.id, name: None, target, values: None }).await;
    assert_eq!(settled(&mut app, "odd").await.state, ServerState::Ready);
    assert_only_with_the_keys(&app, "secret-", 1);

    // An import fills in a server that has no set-up, and never replaces one that has.
    let words = fixtures::unruly("stdio", "plain");
    let entry =
        json!({"command": words[0], "args": words[1..], "env": {"API_KEY": "secret-filled"}});
    let json = Secret::new(json!({"mcpServers": {"odd": entry}}).to_string());
    let import = || ImportServers { json: json.clone(), bots: vec![], preview: false };
    let taken = Problem::NameTaken { name: "odd".into() };
    assert_eq!(app.call(import()).await[0].problem, Some(taken));
    std::fs::remove_file(&holding(&app.install.data, "secret-")[0]).unwrap();
    app.call(Quit {}).await;
    app.revive().await;
    assert_eq!(app.call(import()).await[0].id, Some(server.id));
    let filled = settled(&mut app, "odd").await;
    assert_eq!((filled.state, filled.bots), (ServerState::Ready, vec![app.bot.id]));
    assert_only_with_the_keys(&app, "secret-filled", 1);

    mcp(&app, &["remove", "odd"]).await.ok();
    assert_only_with_the_keys(&app, "secret-", 0);
}

#[tokio::test]
async fn a_broken_entry_names_its_cause_and_a_header_keeps_to_its_origin() {
    let mut app = start().await;
    let listening = fixtures::Listening::start(&fixtures::unruly("http", "plain"));
    let servers = json!({"mcpServers": {
        "blank": {"args": []},
        "far": {"url": listening.url("/mcp"), "headers": {"X-Key": "secret-header"}},
        "resting": {"command": "no-such-program", "disabled": true},
        "unfilled": {"command": "x", "env": {"KEY": "${YOUR_KEY}"}},
    }});
    let text = format!("\u{feff} {servers:#}").replace('\n', "\r\n");
    let preview = ImportServers { json: Secret::new(&text), bots: vec![], preview: true };
    let sound = Vec::from_iter(app.call(preview).await.iter().map(|it| it.problem.is_none()));
    assert_eq!(sound, [false, true, true, false]);
    assert_eq!(app.call(ListServers {}).await, []);

    put(app.install.person_home.join("mcp.json"), &text);
    let imported = mcp(&app, &["import", "mcp.json", "--bot", "Ada"]).await;
    assert_says(&imported.stdout, "Skipped “blank”: A server needs either");
    assert_says(&imported.stdout, "Skipped “unfilled”: “env.KEY” still holds ${YOUR_KEY}");
    assert_says(&imported.failed(1), "mcp.json: 2 of its entries");
    let (far, resting) = (settled(&mut app, "far").await, settled(&mut app, "resting").await);
    assert_eq!((far.state, far.bots), (ServerState::Ready, vec![app.bot.id]));
    assert_eq!((resting.state, resting.bots), (ServerState::Idle, vec![]));
    put(app.install.person_home.join("bad.json"), "{\n  \"mcpServers\": oops");
    assert_says(
        &mcp(&app, &["import", "bad.json"]).await.failed(1),
        "bad.json: This is not valid JSON",
    );
    put(app.install.person_home.join("big5.json"), b"{\"a\": {\"command\": \"\xb5\xa7\"}}");
    assert_says(&mcp(&app, &["import", "big5.json"]).await.failed(1), "big5.json is not UTF-8");
    let taken = mcp(&app, &["add", "FAR", "--url", &listening.url("/mcp")]).await;
    assert_says(&taken.failed(1), "already in use");

    let elsewhere = listening.url("/mcp").replace("127.0.0.1", "localhost");
    let moved = mcp(&app, &["set", "far", "--url", &elsewhere]).await;
    assert_says(&moved.failed(1), "belongs to the old address");
    mcp(&app, &["set", "far", "--url", &listening.url("/json")]).await.ok();
    assert_only_with_the_keys(&app, "secret-header", 1);
    assert_says(&mcp(&app, &["set", "far", "--env", "KEY=k"]).await.failed(2), "takes --header");
    mcp(&app, &["set", "far", "--header", "x-key:"]).await.ok();
    assert_only_with_the_keys(&app, "secret-header", 0);
    mcp(&app, &["off", "far", "--bot", "Ada"]).await.ok();
    assert_eq!(settled(&mut app, "far").await.bots, []);
}

#[tokio::test]
async fn a_sign_in_to_the_python_sdk_outlasts_a_renewal_and_a_restart() {
    let mut app = start().await;
    let listening = fixtures::Listening::start(&fixtures::python("oauth"));
    let added = mcp(&app, &["add", "sdk", "--bot", "Ada", "--url", &listening.url("/mcp")]).await;
    assert_says(&added.stderr, "anybot mcp sign-in sdk");
    assert_says(&app.tool("find_tools", json!({"query": "add"})).await, "needs to sign in");

    let mut signing_in = app.install.command(&["mcp", "sign-in", "sdk"]).spawn().unwrap();
    let mut lines = BufReader::new(signing_in.stdout.take().unwrap()).lines();
    let invitation = lines.next_line().await.unwrap().unwrap();
    let visit = async |app: &App, url: &str| {
        let mut browser = app.install.command_for("curl");
        Ran::of(browser.args(["-fsSL", url]).spawn().unwrap()).await.ok()
    };
    assert_says(&visit(&app, invitation.rsplit(' ').next().unwrap()).await, "go back to AnyBot");
    assert_eq!(lines.next_line().await.unwrap().unwrap(), "Signed in.");
    Ran::of(signing_in).await.ok();
    let sum = || json!({"a": 1, "b": 2});
    assert_eq!(
        unfenced(&app.tool_answering("sdk__add", sum(), &[Answer::Always]).await.result),
        "3"
    );

    for _ in 0..2 {
        visit(&app, &listening.url("/control/expire")).await;
        app.kill().await;
        app.revive().await;
        assert_eq!(unfenced(&app.tool("sdk__add", sum()).await), "3");
    }
    assert_only_with_the_keys(&app, "\"refresh-", 1);

    mcp(&app, &["sign-out", "sdk"]).await.ok();
    assert_only_with_the_keys(&app, "\"refresh-", 0);
    assert_says(&app.tool("sdk__add", sum()).await, "needs to sign in");
    let server = settled(&mut app, "sdk").await;
    let problem = Problem::ServerNeedsSignIn;
    assert_eq!((server.signed_in, server.state), (false, ServerState::Failed { problem }));
}
