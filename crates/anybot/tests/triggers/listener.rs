//! When the webhooks' port is open, where, and to whom.

use std::collections::HashSet;
use std::fs;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;

use crate::sender::{Hook, SECRET, signed};
use crate::*;

/// How many TCP ports the engine listens on.
fn ports(app: &App) -> usize {
    let process = format!("/proc/{}", app.install.address().unwrap().pid);
    let descriptors = fs::read_dir(format!("{process}/fd")).unwrap().flatten();
    let held: HashSet<_> = descriptors.filter_map(|it| it.path().read_link().ok()).collect();
    let is_listening = |line: &&str| {
        let columns: Vec<_> = line.split_whitespace().collect();
        columns[3] == "0A"
            && held.contains(std::path::Path::new(&format!("socket:[{}]", columns[9])))
    };
    fs::read_to_string(format!("{process}/net/tcp")).unwrap().lines().filter(is_listening).count()
}

#[tokio::test]
async fn it_listens_only_while_a_webhook_exists_and_serves_nothing_else() {
    let mut app = App::start(PROGRAM).await;
    let folder = add(&mut app, "inbox", json!({"path": "."})).await;
    assert_eq!(ports(&app), 1);
    let (first, second) =
        (Hook::add(&mut app, "bearer", &[]).await, Hook::add(&mut app, "github", &[]).await);
    assert_eq!(ports(&app), 2);
    assert!(first.address.starts_with("127.0.0.1:") && first.address == second.address);

    let token = app.install.address().unwrap().token;
    let (own, other) = (format!("GET {}", first.path), format!("POST /hooks/{}", folder.id));
    let others = ["GET /", "GET /api/session", "GET /api/socket", "POST /hooks/99", &other];
    for (line, status) in others.map(|line| (line, 404)).into_iter().chain([(&*own, 405)]) {
        let request =
            format!("{line} HTTP/1.1\r\nAuthorization: Bearer {}\r\n\r\n", token.reveal());
        assert_eq!(first.send(&request).await, status, "{line}");
    }

    app.call(RemoveRoutine { routine: first.routine.id }).await;
    assert_eq!(ports(&app), 2);
    app.call(RemoveRoutine { routine: second.routine.id }).await;
    assert_eq!(ports(&app), 1);
    assert_eq!(Hook::add(&mut app, "sentry", &[]).await.address, first.address);
}

#[tokio::test]
async fn a_chosen_address_is_checked_and_a_taken_one_shows_until_it_is_free() {
    let mut app = App::start(PROGRAM).await;
    let kept = Hook::add(&mut app, "github", &[]).await;
    for wrong in ["example.com:80", "127.0.0.1", "127.0.0.1:0", "127.0.0.1:70000"] {
        let settings = Settings { webhook_address: Some(wrong.into()), ..Settings::default() };
        let problem = Problem::Invalid { field: "webhook_address".into(), value: wrong.into() };
        assert_eq!(app.try_call(SaveSettings { settings, from: None }).await, Err(problem));
    }

    let squatter = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = squatter.local_addr().unwrap();
    let typed = format!(" localhost:{} ", address.port());
    app.change_settings(|settings| settings.webhook_address = Some(typed)).await;
    let moved = Hook::of(reload(&mut app, &kept.routine).await);
    assert_eq!(moved.address, address.to_string());
    assert!(matches!(moved.routine.problem, Some(Problem::CannotListen { .. })));
    assert_eq!(ports(&app), 1);

    drop(squatter);
    until_problem(&mut app, &kept.routine, None).await;
    assert_eq!(moved.github("push", "1", &json!(1)).await, 202);
    app.change_settings(|settings| settings.webhook_address = Some(String::new())).await;
    assert_eq!(kept.github("push", "2", &json!(2)).await, 202);
}

#[tokio::test]
async fn slow_connections_cannot_shut_a_sender_out_and_are_closed() {
    let mut app = App::start(PROGRAM).await;
    let hook = Hook::add(&mut app, "github", &[]).await;
    let unfinished = hook.head(&signed("github", "guess", "push", "1", ""), "Content-Length: 9");
    let mut slow = Vec::new();
    for number in 0..100 {
        slow.push(hook.connect().await);
        slow[number]
            .write_all(&unfinished.as_bytes()[..[0, 20, unfinished.len()][number % 3]])
            .await
            .unwrap();
    }
    assert_eq!(hook.github("push", "1", &json!({})).await, 202);
    for mut stream in slow {
        let read = tokio::time::timeout(anybot_testkit::PATIENCE, stream.read_u8()).await;
        assert!(read.unwrap().is_err());
    }
    ended_runs(&mut app, &hook.routine, 1).await;
}

#[tokio::test]
async fn a_bot_cannot_deliver_unasked_even_with_the_secret() {
    let mut app = App::start(PROGRAM).await;
    let hook = Hook::add(&mut app, "bearer", &[]).await;
    let url = hook.routine.webhook_url.as_ref().unwrap();
    let command = format!("curl -sS -d go -H 'Authorization: Bearer {SECRET}' {url}");
    let inside = json!({"command": command});
    let direct = app.tool("shell", inside.clone()).await;
    let proxied = json!({"command": format!("{command} --noproxy ''")});
    let asked = app.tool_answering("shell", proxied, &[anybot_testkit::deny()]).await.result;
    assert!(!direct.contains("accepted") && !asked.contains("accepted"), "{direct} {asked}");
    assert_eq!(runs(&mut app, &hook.routine).await, []);

    assert_eq!(app.install.shell(&command).await.ok(), "accepted\n");
    ended_runs(&mut app, &hook.routine, 1).await;
}
