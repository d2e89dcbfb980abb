//! Commands over SSH.

use anybot_protocol::request::RestartBot;

use super::*;

#[tokio::test]
async fn a_command_runs_in_bash_with_its_variables_and_no_input() {
    let (mut app, server) = connected().await;
    let command =
        "echo ${BASH_VERSION:+bash} $PWD $ANYBOT_CONVERSATION_ID ${ANYBOT_REQUEST_ID:+call}
        cat; echo error >&2; printf 'a\\036'; exit 7";
    let (home, bot) = (server.home.display(), app.bot.id);
    let result = shell(&mut app, command).await;
    assert!(result.starts_with(&format!("bash {home} {bot} call\nerror\na")), "{result}");
    assert!(result.ends_with("[Exit status 7]"), "{result}");

    assert_says(&shell(&mut app, "kill 0").await, "[Exit status 143]");
    let long = format!("printf %s '{}' | wc -c", "龜\\".repeat(25_000));
    assert_says(&shell(&mut app, &long).await, "100000\n");
    let astray = allowed(&mut app, "shell", json!({"command": "touch x", "cwd": "none"})).await;
    assert_says(&astray, "it does not exist");
}

#[tokio::test]
async fn a_noisy_login_shell_that_is_not_posix_changes_nothing() {
    let (mut app, server) = (start_in(install()).await, Server::start());
    put(server.path("banner"), "Welcome\n");
    put(server.home.join(".cshrc"), "touch ~/started; echo -n noise; sh -c 'echo more >&2'\n");
    server.configure_server(&format!(
        "Banner {}\nForceCommand exec tcsh -c \"$SSH_ORIGINAL_COMMAND\"",
        server.path("banner").display()
    ));
    add(&mut app, &server).await;
    allowed(&mut app, "write_file", json!({"path": "a!b", "content": "it's!\n"})).await;
    assert_eq!(look(&mut app, "cat 'a!b'").await, "it's!\n[Exit status 0]");
    assert!(server.home.join("started").exists());
}

#[tokio::test]
async fn a_background_command_can_be_followed_and_measured() {
    let (mut app, server) = connected().await;
    let command = "(until [ -e go ]; do sleep 0.05; done; echo second) &
        for i in {1..100000}; do :; done; echo first";
    let result = shell(&mut app, command).await;
    assert_says(&result, "first\n[Exit status 0. What it started is still running.");
    let id = terminal_id(&result);
    let state = app.tool("read_terminal", json!({"id": id})).await;
    for measure in ["Processes: ", "CPU: ", "Resident: "] {
        assert!(number_after(measure, &state) > 0.0, "{state}");
    }

    put(server.home.join("go"), "");
    let mut printed = String::new();
    eventually("the child ends", async || {
        printed += &app.tool("read_terminal", json!({"id": id})).await;
        printed.contains("Processes: 0")
    })
    .await;
    assert_says(&printed, "second\n");

    let command = "until [ -e end ]; do sleep 0.05; done; echo third; exit 4";
    let result = allowed(&mut app, "shell", json!({"command": command, "wait_seconds": 0})).await;
    assert_says(&result, "Still running");
    put(server.home.join("end"), "");
    let id = terminal_id(&result);
    let state = app.tool("read_terminal", json!({"id": id, "wait_seconds": 100})).await;
    assert_says(&state, "third\n[Exit status 4.");
}

#[tokio::test]
async fn stop_ends_the_whole_tree_and_only_that() {
    let (mut app, server) = connected().await;
    let earlier = shell(&mut app, "sleep 600 & echo $!").await;
    let earlier = [earlier.lines().next().unwrap().to_owned()];
    let (_, pids) = start_a_tree(&mut app, &server).await;
    app.stop().await;
    assert_eq!((alive(&pids), alive(&earlier)), (0, 1));

    app.call(RestartBot { bot: app.bot.id }).await;
    eventually("a restart ends the rest", async || alive(&earlier) == 0).await;
}
