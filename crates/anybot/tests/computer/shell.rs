use anybot_protocol::{CallDetail, CallState};
use anybot_testkit::scripted::Reply;

use crate::*;

/// Holds a script until the test makes the file `go`.
const GATE: &str = "until [ -e go ]; do sleep 0.02; done";

#[tokio::test]
async fn a_command_gives_its_output_in_order_and_its_exit_status() {
    let mut app = start().await;
    let result = shell(&mut app, "echo one; echo two >&2; cat; printf three; exit 3").await;
    assert_eq!(result, "one\ntwo\nthree\n[Exit status 3]");
    let call = last_call(&mut app).await;
    let detail = Some(CallDetail::Command { exit_status: Some(3) });
    assert_eq!((call.state, call.detail), (CallState::Failed, detail));

    assert_eq!(shell(&mut app, "kill -TERM 0").await, "[Exit status 143]");
}

#[tokio::test]
async fn each_command_starts_in_the_bots_folder_unless_it_names_another() {
    let mut app = start().await;
    let folder = app.bot.folder.clone();
    assert_eq!(printed(&mut app, "mkdir sub; echo $HOME; cd sub").await, format!("{folder}\n"));
    let result = app.tool("shell", json!({"command": "pwd", "cwd": "~/sub"})).await;
    assert_eq!(result, format!("{folder}/sub\n[Exit status 0]"));
    assert_eq!(printed(&mut app, "pwd").await, format!("{folder}\n"));

    let result = app.tool("shell", json!({"command": "touch ran", "cwd": "nowhere"})).await;
    assert_says(&result, "Cannot run the command in nowhere: it does not exist.");
    assert!(!app.folder().join("ran").exists());
}

#[tokio::test]
async fn a_command_that_cannot_be_given_to_a_shell_says_what_to_do() {
    let mut app = start().await;
    assert_says(&shell(&mut app, " ").await, "The command is empty");
    assert_says(&shell(&mut app, "echo \0").await, "NUL");
    assert_says(&shell(&mut app, &"#".repeat(120_001)).await, "write_file");
    assert_eq!(printed(&mut app, &"#".repeat(120_000)).await, "");
}

#[tokio::test]
async fn a_slow_command_moves_to_the_background_and_is_followed_there() {
    let mut app = start().await;
    let command = format!("echo first; touch began; {GATE}; echo second; exit 7");
    let result = app.tool("shell", json!({"command": command, "wait_seconds": 0})).await;
    assert_says(&result, "Still running");
    assert_eq!(last_call(&mut app).await.detail, Some(CallDetail::Command { exit_status: None }));
    let id = terminal_id(&result);

    let mut seen = result;
    while !seen.contains("first\n") {
        seen = app.tool("read_terminal", json!({"id": id})).await;
    }
    let idle = app.tool("read_terminal", json!({"id": id})).await;
    assert_says(&idle, "[No new output]\n[Still running. ");

    put(app.folder().join("go"), "");
    let last = app.tool("read_terminal", json!({"id": id, "wait_seconds": 600})).await;
    assert!(last.starts_with("second\n[Exit status 7. Processes: 0. "), "{last}");
    assert_says(&app.tool("read_terminal", json!({"id": 0})).await, "no terminal with id 0");
}

#[tokio::test]
async fn a_shell_returns_while_its_child_holds_the_output() {
    let mut app = start().await;
    let command = format!("({GATE}; echo late; touch said) & echo early");
    let result = app.tool("shell", json!({"command": command, "wait_seconds": 600})).await;
    assert_says(&result, "early\n[Exit status 0. What it started is still running.");

    put(app.folder().join("go"), "");
    let follow = json!({"id": terminal_id(&result)});
    anybot_testkit::eventually("the child's output", async || {
        app.tool("read_terminal", follow.clone()).await.starts_with("late\n")
    })
    .await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn usage_covers_the_whole_tree_and_no_other_command() {
    let mut app = start().await;
    let burn = "python3 -c 'import time\nwhile time.process_time() < 0.4: pass'";
    let hold = "python3 -c 'import time; held = b\"x\" * 50_000_000; open(\"go\", \"w\"); time.sleep(600)'";
    printed(&mut app, burn).await;
    let idle = terminal_id(&shell(&mut app, "sleep 600 &").await);
    let busy = shell(&mut app, &format!("{burn}\nsetsid {hold} &\nsleep 600 &\n{GATE}")).await;

    let busy = app.tool("read_terminal", json!({"id": terminal_id(&busy)})).await;
    assert_eq!(number_after("Processes:", &busy), 2.0);
    assert!(
        number_after("CPU:", &busy) >= 0.4 && number_after("Resident:", &busy) >= 50.0,
        "{busy}"
    );
    let idle = app.tool("read_terminal", json!({"id": idle})).await;
    assert_eq!(number_after("Processes:", &idle), 1.0);
    assert!(number_after("CPU:", &idle) < 0.3, "{idle}");
}

#[tokio::test]
async fn output_is_shown_while_the_command_runs() {
    let mut app = start().await;
    let command = format!("echo working; {GATE}");
    app.model.push(Reply::call("shell", json!({"command": command, "wait_seconds": 600})));
    app.model.push(Reply::text("done"));
    let turn = app.send("go").await;
    let item = app.item(|item| item.text == "working\n").await;
    assert_eq!(as_call(&item).unwrap().state, CallState::Running);
    put(app.folder().join("go"), "");
    app.ended(turn).await;
}

#[tokio::test]
async fn long_output_is_cut_to_its_ends_and_the_rest_can_be_read() {
    let mut app = start().await;
    let all: String = (1..=9000).map(|number| format!("{number}\n")).collect();
    let result = printed(&mut app, "seq 9000").await;
    let id = terminal_id(&result);
    let (head, tail, left_out) = (&all[..6000], &all[all.len() - 6000..], all.len() - 12_000);
    let note = format!(
        "[{left_out} bytes left out. For them, call read_terminal with id {id} and offset 6000.]"
    );
    assert_eq!(result, format!("{head}\n{note}\n{tail}"));

    let page = app.tool("read_terminal", json!({"id": id, "offset": 6000})).await;
    assert!(page.starts_with(&all[6000..18_000]));
    assert_says(&page, "Read on with offset 18000.");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_flood_of_output_costs_the_engine_little_memory_and_bounded_disk() {
    let mut app = start().await;
    let status = format!("/proc/{}/status", app.install.address().unwrap().pid);
    let peak_kib = || number_after("VmHWM:", &fs::read_to_string(&status).unwrap());
    printed(&mut app, "seq 9000").await;
    let before = peak_kib();

    let flood = json!({"command": "yes | head -c 200000000; echo end", "wait_seconds": 600});
    let result = app.tool("shell", flood).await;
    assert_says(&result, "[199988004 bytes left out.");
    assert!(result.ends_with("y\nend\n[Exit status 0]"));
    assert!(peak_kib() - before < 10.0 * 1024.0, "from {before} KiB to {}", peak_kib());

    let page =
        app.tool("read_terminal", json!({"id": terminal_id(&result), "offset": 100_000_000})).await;
    assert_says(&page, "Only the first and last 8 MiB are kept.");
    let used = app.install.shell("du -sm \"$ANYBOT_HOME\" | cut -f1").await.ok();
    assert!(used.trim().parse::<u32>().unwrap() < 32, "{used} MiB");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_server_and_the_temporary_folder_last_between_commands() {
    let mut app = start().await;
    let serve = "echo kept > /tmp/page; python3 -m http.server 8000 -b 127.0.0.1 -d /tmp &";
    shell(&mut app, serve).await;
    let fetch = "until { exec 3<>/dev/tcp/localhost/8000; } 2>/dev/null; do sleep 0.05; done
        printf 'GET /page HTTP/1.0\\r\\n\\r\\n' >&3; tail -n 1 <&3";
    assert_eq!(printed(&mut app, fetch).await, "kept\n");
}

#[tokio::test]
async fn a_full_background_takes_no_more_but_can_be_cleared() {
    let mut app = start().await;
    let linger = json!({"command": "sleep 600 & echo $! >> pids"});
    app.model
        .push((0..32).fold(Reply::empty(), |reply, _| reply.and_call("shell", linger.clone())));
    app.model.push(Reply::text("done"));
    let ended = app.ask("go").await;
    assert_eq!(ended.items.iter().filter(|item| item.text.contains("still running")).count(), 32);

    assert_says(&shell(&mut app, "sleep 600 &").await, "Stopped, because 32 commands");
    printed(&mut app, "kill $(cat pids)").await;
    anybot_testkit::eventually("room in the background", async || {
        shell(&mut app, "sleep 600 &").await.contains("still running")
    })
    .await;
}
