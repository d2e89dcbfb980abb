use std::fs;

use anybot_client::Client;
use anybot_protocol::request::Restart;
use anybot_protocol::{Event, Outcome, ProviderKind};
use anybot_testkit::{Install, User, eventually};
use rustix::process::{Pid, getsid};

use super::*;

#[tokio::test]
async fn a_restart_cancels_turns_ends_commands_and_keeps_the_chat() {
    let mut app = App::start(PROGRAM).await;
    let old = app.install.address().unwrap();
    app.start_tool("shell", json!({"command": "flock lock sh -c 'touch began; sleep 600'"})).await;
    eventually("the command", async || app.folder().join("began").exists()).await;

    app.call(Restart {}).await;
    app.event(|event| (event == Event::Restarting).then_some(())).await;
    app.follow_restart(&old).await;
    app.wait_for_exit().await;
    let new = app.install.address().unwrap();
    assert!(new.pid != old.pid && new.port == old.port);
    assert_eq!(app.outcomes().await, [Outcome::Cancelled]);
    fs::File::open(app.folder().join("lock")).unwrap().try_lock().unwrap();
    assert_has(&app.tool("shell", json!({"command": "ls"})).await, &["began"]);
}

#[tokio::test]
async fn the_next_engine_is_detached_and_inherits_nothing_of_the_first_ones_command() {
    let install = Install::new(PROGRAM, User::Current);
    let variables = "ANYBOT_REQUEST_ID=1 ANYBOT_CONVERSATION_ID=2 ANYBOT_HOME=../data KEPT=3";
    install.shell(&format!("{variables} '{PROGRAM}' serve 7>inherited <&- >&- 2>&- &")).await.ok();
    eventually("the engine", async || install.address().is_some()).await;
    let old = install.address().unwrap();
    Client::connect(&old).await.unwrap().call(Restart {}).await.unwrap();
    eventually("the next", async || install.address().is_some_and(|it| it.pid != old.pid)).await;

    let pid = install.address().unwrap().pid;
    let leader = Pid::from_raw(pid.cast_signed());
    assert_eq!(getsid(leader).ok(), leader);
    let environment = fs::read_to_string(format!("/proc/{pid}/environ")).unwrap();
    assert!(environment.contains("KEPT=3") && !environment.contains("_ID="), "{environment}");
    let mut open = fs::read_dir(format!("/proc/{pid}/fd")).unwrap().flatten();
    assert!(!open.any(|it| it.path().read_link().is_ok_and(|file| file.ends_with("inherited"))));
}

#[tokio::test]
async fn a_service_restarts_as_the_process_that_its_manager_watches() {
    let mut install = Install::new(PROGRAM, User::Current);
    install.wrapper = ["sh", "-c", r#"SYSTEMD_EXEC_PID=$$ exec "$0" "$@""#].map(Into::into).into();
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    let old = app.install.address().unwrap();
    run(&app, "restart").await.ok();
    let new = app.install.address().unwrap();
    assert!(new.pid == old.pid && new.token != old.token);
    app.follow_restart(&old).await;
    assert!(app.client.hello.is_service);
    assert_has(&app.tool("shell", json!({"command": "echo $((6 * 7))"})).await, &["42"]);
}
