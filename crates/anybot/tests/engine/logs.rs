//! What the engine leaves on the disk as it runs: its log, and commands' output.

use std::fs;

use anybot_testkit::scripted::ScriptedModel;
use anybot_testkit::{assert_says, put};

use crate::*;

#[tokio::test]
async fn the_log_is_rotated_and_holds_no_key_or_message() {
    let (install, model) = (install(), ScriptedModel::start().await);
    let (log, older) = (install.data.join("engine.log"), install.data.join("engine.log.1"));
    let address = model.base_url(ProviderKind::Compatible);
    put(&older, "oldest");
    put(&log, vec![b'.'; (1 << 20) - 1]);
    let add =
        ["provider", "add", "p", "--kind", "compatible", "--base-url", &address, "--key-stdin"];
    install.run_with_input(&add, b"sk-marker-key").await.ok();
    install.run(&["bot", "add", "Ada", "--provider", "p", "--model", "scripted"]).await.ok();
    let echo = json!({ "error": { "message": "sk-marker-key may not say marker-message" } });
    for reply in [
        Reply::status(401, &echo),
        Reply::status(400, &echo),
        Reply::raw("text/html", "marker-page"),
        Reply::call("marker_tool", json!({ "marker": 1 })).and_text("marker-reply"),
    ] {
        model.push(reply);
        install.run(&["send", "Ada", "marker-message"]).await;
    }
    assert!(model.requests().len() >= 4);
    // Each of these is logged, since the key that it replaces has gone.
    for _ in 0..2 {
        fs::remove_dir_all(install.data.join("keys")).unwrap();
        install.run_with_input(&["provider", "set", "p", "--key-stdin"], b"sk-marker-2").await.ok();
    }
    install.run(&["quit"]).await.ok();

    let [log, older] = [log, older].map(|file| fs::read_to_string(file).unwrap());
    assert!(log.len() < 1000 && (1 << 20..(1 << 20) + 1000).contains(&older.len()));
    assert_says(&log, "cannot remove a key that is no longer used problem=Storage: No such file");
    assert!(!log.contains("marker") && !older.contains("marker"));
}

#[tokio::test]
async fn the_output_of_ended_commands_is_bounded_and_gone_after_a_restart() {
    let mut app = start().await;
    for command in ["head -c 17000000 /dev/zero"; 5].into_iter().chain(["true"]) {
        app.tool("shell", json!({ "command": command, "wait_seconds": 100 })).await;
    }
    let scratch = app.install.data.join("anybot-scratch");
    let kept = || {
        let is_output =
            |entry: &fs::DirEntry| entry.file_name().to_str().unwrap().starts_with("output-");
        let outputs = fs::read_dir(&scratch).unwrap().map(Result::unwrap).filter(is_output);
        outputs.filter_map(|entry| Some(entry.metadata().ok()?.len())).sum::<u64>()
    };
    assert_eq!(kept(), 64 << 20);
    app.kill().await;
    app.revive().await;
    anybot_testkit::eventually("the sweep", async || kept() == 0).await;
}
