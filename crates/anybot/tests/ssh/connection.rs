//! The life of the shared connection.

use anybot_protocol::request::Quit;
use anybot_protocol::{Body, CallState, Item};

use super::*;

#[tokio::test]
async fn all_calls_share_one_connection_however_long_the_data_folder() {
    let mut install = install();
    install.data = install.data.join(format!("a \"b\" %h ${{c}} {}", "長".repeat(50)));
    install.set_env("ANYBOT_HOME", install.data.clone());
    let (mut app, server) = (start_in(install).await, Server::start());
    add(&mut app, &server).await;
    let before = server.connections_ever();
    shell(&mut app, "sleep 600 &").await;
    for round in 0..4 {
        allowed(&mut app, "write_file", json!({"path": "a", "content": round.to_string()})).await;
        assert_eq!(look(&mut app, "cat a").await, format!("{round}\n[Exit status 0]"));
    }
    assert_eq!(server.connections_ever(), before + 1);
}

#[tokio::test]
async fn background_commands_past_the_servers_session_limit_still_run() {
    let (mut app, server) = connected().await;
    server.configure_server("MaxSessions 2");
    let mut pids = Vec::new();
    for _ in 0..3 {
        pids.push(shell(&mut app, "sleep 600 & echo $!").await.lines().next().unwrap().to_owned());
    }
    assert_eq!(look(&mut app, "echo more").await, "more\n[Exit status 0]");
    assert_eq!(alive(&pids), 3);
    app.kill().await;
    eventually("all ends", async || alive(&pids) + server.clients() == 0).await;
}

#[tokio::test]
async fn nothing_is_forwarded_whatever_the_config_says() {
    let (mut install, server) = (install(), Server::start());
    let agent = server.path("agent");
    let _agent = install.command_for("ssh-agent").args(["-D", "-a"]).arg(&agent).spawn().unwrap();
    eventually("the agent starts", async || agent.exists()).await;
    install.set_env("SSH_AUTH_SOCK", agent);
    let folder = server.folder.display();
    // From here on, only the agent has the key.
    install.shell(&format!("ssh-add {folder}/user && rm {folder}/user")).await.ok();
    server.make_known();
    server.configure_server("StreamLocalBindUnlink yes");
    server.configure_client(&format!(
        "ForwardAgent yes\nRequestTTY force\nRemoteForward {folder}/home/port {folder}/agent"
    ));
    let probe = r#"[ -S "$SSH_AUTH_SOCK" ] && echo agent; [ -t 1 ] && echo tty; [ -S ~/port ] && echo port; :"#;
    // Only root's sshd is sure to be able to make a terminal.
    let plain = install.shell(&format!("ssh -T -F {folder}/config far '{probe}'")).await.ok();
    assert_eq!(plain, "agent\nport\n");
    fs::remove_file(server.home.join("port")).unwrap();

    let mut app = start_in(install).await;
    add(&mut app, &server).await;
    assert_eq!(shell(&mut app, probe).await, "[Exit status 0]");
}

#[tokio::test]
async fn a_dropped_link_is_a_tool_error_and_the_next_call_reconnects() {
    let (mut app, server) = connected().await;
    let id = terminal_id(&shell(&mut app, "sleep 600 &").await);
    let (turn, pids) = start_a_tree(&mut app, &server).await;
    server.cut();
    app.answer_all(turn, &[]).await;
    let failed =
        |item: &Item| matches!(&item.body, Body::ToolCall(call) if call.state == CallState::Failed);
    assert!(app.history().await.iter().any(failed));
    eventually("the far side ends the tree", async || alive(&pids) == 0).await;
    assert_eq!(look(&mut app, "echo back").await, "back\n[Exit status 0]");
    assert_says(&app.tool("read_terminal", json!({"id": id})).await, "dropped");
}

#[tokio::test]
async fn nothing_is_left_after_quit() {
    let (mut app, server) = connected().await;
    let (_, pids) = start_a_tree(&mut app, &server).await;
    assert!(server.clients() > 0);
    app.call(Quit {}).await;
    app.wait_for_exit().await;
    assert_eq!(alive(&pids), 0);
    eventually("ssh ends", async || server.clients() + server.connections_now() == 0).await;
    assert_eq!(fs::read_dir(app.install.data.join("ssh")).unwrap().count(), 1);
}

#[tokio::test]
async fn nothing_is_left_after_the_engine_is_killed() {
    let (mut app, server) = connected().await;
    let (_, pids) = start_a_tree(&mut app, &server).await;
    app.kill().await;
    let left = || alive(&pids) + server.clients() + server.connections_now();
    eventually("all ends", async || left() == 0).await;
    app.revive().await;
    assert_eq!(look(&mut app, "echo back").await, "back\n[Exit status 0]");
}
