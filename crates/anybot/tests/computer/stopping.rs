use std::io::{ErrorKind, Read};

use anybot_protocol::{Outcome, TurnId};
use anybot_testkit::eventually;
use anybot_testkit::scripted::Reply;
use rustix::fs::{Mode, OFlags};

use crate::*;

/// A script of which every process holds the pipe `name` open. One leaves its session and its
/// parent, and one ignores the polite signals.
fn tree(name: &str) -> String {
    format!(
        "mkfifo {name}; exec 9<>{name}
        (setsid bash -c 'sleep 600; touch marker' &)
        (trap '' TERM HUP INT; sleep 600; touch marker) &
        touch {name}.began\n"
    )
}

/// Whether any process of that tree exists, as seen from outside the sandbox.
fn is_alive(app: &App, name: &str) -> bool {
    let pipe = rustix::fs::open(
        app.folder().join(name),
        OFlags::NONBLOCK | OFlags::CLOEXEC,
        Mode::empty(),
    );
    fs::File::from(pipe.unwrap())
        .read(&mut [0])
        .is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
}

/// Starts a turn whose last call is the tree `front`, which waits and then writes a marker.
async fn begin(app: &mut App) -> TurnId {
    let command = tree("front") + "sleep 20; touch marker";
    app.model.push(Reply::call("shell", json!({"command": command})));
    let turn = app.send("go").await;
    eventually("the script begins", async || app.folder().join("front.began").exists()).await;
    assert!(is_alive(app, "front"));
    turn
}

#[track_caller]
fn assert_ended(app: &App, names: &[&str]) {
    assert_eq!(names.iter().find(|name| is_alive(app, name)), None);
    assert!(!app.folder().join("marker").exists());
}

#[tokio::test]
async fn stop_ends_all_that_the_turn_started_and_nothing_older() {
    let mut app = start().await;
    shell(&mut app, &tree("older")).await;
    app.model.push(Reply::call("shell", json!({"command": tree("left")})));
    let turn = begin(&mut app).await;
    assert!(is_alive(&app, "left"));

    app.stop().await;
    assert_ended(&app, &["front", "left"]);
    assert!(is_alive(&app, "older"));
    let ended = app.ended(turn).await;
    assert_eq!(ended.outcome, Outcome::Cancelled);

    let id = ended.items.iter().rfind(|item| as_call(item).is_some()).unwrap().id;
    let result = app.tool("read_terminal", json!({"id": id})).await;
    assert_says(&result, "It was stopped. Exit status 137. Processes: 0.");
}

#[tokio::test]
async fn the_stop_command_ends_a_script_before_its_marker() {
    let mut app = start().await;
    begin(&mut app).await;
    app.install.run(&["stop", "Ada"]).await.ok();
    assert_ended(&app, &["front"]);
}

#[tokio::test]
async fn stop_catches_a_large_tree_that_is_still_growing() {
    let mut app = start().await;
    shell(&mut app, &tree("older")).await;
    let grow = "for n in $(seq 1000); do (setsid sleep 600 &); [ $n = 200 ] && touch many; done; sleep 600";
    app.model
        .push(Reply::call("shell", json!({"command": tree("front") + grow, "wait_seconds": 600})));
    app.send("go").await;
    eventually("the tree grows", async || app.folder().join("many").exists()).await;
    app.stop().await;
    assert_ended(&app, &["front"]);
    assert!(is_alive(&app, "older"));
}

#[tokio::test]
async fn stop_finds_a_command_whose_sandbox_is_still_starting() {
    let mut install = install(User::Current);
    let (tools, real) = (install.root().join("tools"), which::which("bwrap").unwrap());
    let (held, go) = (tools.join("held"), tools.join("go"));
    let hold = format!(
        ": > {held:?}; until [ -e {go:?} ]; do /bin/sleep 0.02; done; exec {real:?} \"$@\""
    );
    put_script(tools.join("bwrap"), &hold);
    install.set_env("PATH", &tools);
    let mut app = start_in(install).await;

    app.model.push(Reply::call("shell", json!({"command": "sleep 20; touch marker"})));
    app.send("go").await;
    eventually("the sandbox is starting", async || held.exists()).await;
    tokio::join!(app.stop(), async { put(&go, "") });
    assert_eq!(printed(&mut app, "cat /proc/[0-9]*/comm | grep -c sleep; ls").await, "0\n");
}

#[tokio::test]
async fn restarting_the_bot_ends_everything_and_leaves_it_usable() {
    let mut app = start().await;
    shell(&mut app, &(tree("older") + "touch /tmp/old")).await;
    begin(&mut app).await;
    app.install.run(&["bot", "restart", "Ada"]).await.ok();
    assert_ended(&app, &["front", "older"]);
    assert_eq!(printed(&mut app, "[ ! -e /tmp/old ] && ls older").await, "older\n");
}

#[tokio::test]
async fn quitting_ends_everything_and_clears_the_temporary_folder() {
    let mut app = start_in(install(User::Ordinary)).await;
    shell(&mut app, "mkdir -p /tmp/locked/in; touch /tmp/locked/in/needle; chmod 0 /tmp/locked")
        .await;
    let leftovers = "find \"$ANYBOT_HOME\" -name locked -prune | wc -l";
    assert_eq!(app.install.shell(leftovers).await.ok(), "1\n");
    shell(&mut app, &tree("older")).await;
    begin(&mut app).await;

    app.install.run(&["quit"]).await.ok();
    assert_ended(&app, &["front", "older"]);
    assert_eq!(app.install.shell(leftovers).await.ok(), "0\n");
}

#[tokio::test]
async fn nothing_survives_the_engine_being_killed() {
    for user in [User::Root, User::Ordinary] {
        let mut app = start_in(install(user)).await;
        shell(&mut app, &tree("older")).await;
        begin(&mut app).await;
        app.kill().await;
        eventually("all is gone", async || !is_alive(&app, "front") && !is_alive(&app, "older"))
            .await;
        assert_ended(&app, &["front", "older"]);
    }
}

#[tokio::test]
async fn a_command_that_kills_its_parent_takes_only_its_own_tree_down() {
    let mut app = start().await;
    shell(&mut app, &tree("older")).await;
    let result =
        shell(&mut app, &(tree("front") + "kill -KILL $PPID; sleep 20; touch marker")).await;
    assert_eq!(result, "[Exit status 137]");
    assert_ended(&app, &["front"]);
    assert!(is_alive(&app, "older"));
    assert_eq!(printed(&mut app, "echo fine").await, "fine\n");
}

#[tokio::test]
async fn a_sandbox_that_dies_is_a_tool_error_and_starts_again() {
    let mut install = install(User::Current);
    let (tools, real) = (install.root().join("tools"), which::which("bwrap").unwrap());
    let pid_file = tools.join("pid");
    put_script(tools.join("bwrap"), &format!("echo $$ > {pid_file:?}; exec {real:?} \"$@\""));
    install.set_env("PATH", &tools);
    let mut app = start_in(install).await;

    let turn = begin(&mut app).await;
    app.model.push(Reply::call("shell", json!({"command": "ls front.began"})));
    app.model.push(Reply::text("done"));
    let pid = fs::read_to_string(pid_file).unwrap().trim().parse().unwrap();
    let pid = rustix::process::Pid::from_raw(pid).unwrap();
    rustix::process::kill_process(pid, rustix::process::Signal::KILL).unwrap();

    let ended = app.ended(turn).await;
    assert_eq!(ended.outcome, Outcome::Success);
    let results: Vec<_> = ended.items.iter().filter(|item| as_call(item).is_some()).collect();
    assert_says(&results[0].text, "The computer stopped");
    assert_eq!(results[1].text, "front.began\n[Exit status 0]");
}
