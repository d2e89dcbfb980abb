//! A command's environment, and its end.

use std::io::{ErrorKind, Read};

use anybot_protocol::TurnId;
use anybot_protocol::request::RestartBot;
use rustix::fs::{Mode, OFlags};

use crate::*;

/// Every process holds the pipe open. One leaves its session and its parent, and one ignores the
/// polite signals.
const TREE: &str = "exec 9<>pipe
    (setsid bash -c 'sleep 600; touch marker' &)
    (trap '' TERM HUP INT; sleep 600; touch marker) &
    touch began; sleep 600; touch marker";

fn is_alive(app: &App) -> bool {
    let pipe =
        rustix::fs::open(home(app, "app/pipe"), OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty());
    fs::File::from(pipe.unwrap())
        .read(&mut [0])
        .is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
}

async fn begin(app: &mut App, let_out: bool) -> TurnId {
    outside(app, "rm -f began").await;
    let call = with(script_call(app, TREE), "outside_sandbox", json!(let_out));
    let turn = app.start_tool("shell", with(call, "wait_seconds", json!(600))).await;
    let (request, _) = app.request().await;
    app.answer(request, Answer::Once).await;
    eventually("the script begins", async || home(app, "app/began").exists()).await;
    assert!(is_alive(app));
    turn
}

#[tokio::test]
async fn stop_ends_the_whole_tree_in_the_sandbox_and_out_of_it() {
    let mut app = start(User::Current, "mkfifo app/pipe").await;
    for let_out in [false, true] {
        let turn = begin(&mut app, let_out).await;
        app.stop().await;
        assert!(!is_alive(&app) && !home(&app, "app/marker").exists());
        app.ended(turn).await;
    }
}

#[tokio::test]
async fn nothing_survives_a_killed_engine() {
    for let_out in [false, true] {
        let mut app = start(User::Current, "mkfifo app/pipe").await;
        begin(&mut app, let_out).await;
        app.kill().await;
        eventually("the tree is gone", async || !is_alive(&app)).await;
        assert!(!home(&app, "app/marker").exists());
    }
}

#[tokio::test]
async fn only_a_command_that_was_let_out_gets_the_desktop_and_none_gets_a_key() {
    let mut install = install(User::Current);
    let agent = install.root().join("agent");
    install.set_env("SOME_API_TOKEN", SECRET);
    install.set_env("SSH_AUTH_SOCK", &agent);
    let mut app = start_in(install, "echo settings > .settings").await;
    let script =
        "echo $HOME; echo $SOME_API_TOKEN; echo $SSH_AUTH_SOCK; cat ~/.settings 2>&-; true";
    let person = app.install.person_home.clone();
    let (person, agent) = (person.display(), agent.display());
    assert_eq!(outside(&app, script).await, format!("{person}\n{SECRET}\n{agent}\nsettings\n"));

    assert_eq!(run(&mut app, script).await, format!("{person}\n\n\n[Exit status 0]"));
    let call = with(script_call(&app, script), "outside_sandbox", json!(true));
    assert_eq!(
        allowed(&mut app, "shell", call).await,
        format!("{person}\n\n{agent}\nsettings\n[Exit status 0]")
    );
}

#[tokio::test]
async fn the_path_is_the_login_shells_but_a_read_only_command_meets_no_look_alike() {
    let mut install = install(User::Current);
    install.set_env("SHELL", "/bin/bash");
    for (path, says) in
        [("bin/ls", "look-alike"), ("bin/mine", "mine"), (".local/bin/tool", "tool")]
    {
        put_script(install.person_home.join(path), &format!("echo {says}"));
    }
    let profile = "echo welcome; echo >> ~/logins; PATH=.:~/bin:~/.local/bin:$PATH";
    put(install.person_home.join(".profile"), profile);
    let mut app = start_in(install, "cp bin/ls app").await;
    assert!(!home(&app, "logins").exists());

    assert_eq!(run(&mut app, "mine; tool; ls").await, "mine\ntool\nlook-alike\n[Exit status 0]");
    let expected = format!("ls\n{}\n[Exit status 0]", home(&app, ".local/bin/tool").display());
    assert_eq!(look(&mut app, "ls; which tool").await, expected);
    assert_eq!(fs::read_to_string(home(&app, "logins")).unwrap(), "\n");
}

#[tokio::test]
async fn a_background_command_can_be_read_and_ends_when_the_bot_restarts() {
    let mut app = start(User::Current, "mkfifo app/pipe").await;
    let call = with(script_call(&app, TREE), "wait_seconds", json!(0));
    let id = anybot_testkit::terminal_id(&allowed(&mut app, "shell", call).await);
    eventually("the script begins", async || home(&app, "app/began").exists()).await;
    let state = unasked(&mut app, "read_terminal", json!({"id": id})).await;
    assert!(anybot_testkit::number_after("Still running. Processes: ", &state) >= 3.0);

    app.call(RestartBot { bot: app.bot.id }).await;
    assert!(!is_alive(&app) && !home(&app, "app/marker").exists());
}

#[tokio::test]
async fn a_command_that_describes_the_sandbox_is_not_taken_to_describe_the_machine() {
    let mut app = start(User::Current, "").await;
    assert_says(&look(&mut app, "date && df -h ~").await, "show the sandbox's sizes");
    let processes = json!({"computer": "host", "command": "ps ax | wc -l", "cwd": "~/app"});
    assert_says(&allowed(&mut app, "shell", processes).await, "only the sandbox's processes");
    assert_eq!(look(&mut app, "echo df ps").await, "df ps\n[Exit status 0]");
}
