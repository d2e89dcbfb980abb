//! Databases and backups that released versions wrote. These files are never edited; a new format adds one,
//! named for its last migration or for the number in its manifest.

use anybot_protocol::*;
use anybot_testkit::scripted::ScriptedModel;
use anybot_testkit::{Install, put};
use serde_json::{Value, json};

use crate::*;

fn with_database(bytes: &[u8]) -> Install {
    let install = install();
    put(install.data.join("anybot.db"), bytes);
    install
}

async fn lines(install: &Install, command: &str) -> Vec<Value> {
    install.run(&Vec::from_iter(command.split(' ').chain(["--json"]))).await.json()
}

#[tokio::test]
async fn format_1_opens_whole_and_its_chat_goes_on() {
    let (install, model) =
        (with_database(include_bytes!("formats/1.db")), ScriptedModel::start().await);
    let lines = async |command: &str| lines(&install, command).await;

    let bot = lines("bot list").await.remove(0);
    let fields = ["name", "instructions", "daily_tokens", "effort", "pinned", "primary"]
        .map(|field| &bot[field]);
    assert_eq!(json!(fields), json!(["小安", "Be brief.", 2_000_000, "low", true, true]));
    assert_eq!(
        (&bot["price"]["output"], &bot["fallback"]["model"]),
        (&json!(15.0), &json!("spare"))
    );
    assert_eq!(json!([bot["computer_tools"], bot["network"]]), json!([true, true]));
    assert_eq!(lines("get local-execution").await, [json!({ "value": false })]);
    assert_eq!(lines("get time-zone").await, [json!({ "value": "Asia/Taipei" })]);
    assert_eq!(lines("provider list").await[0]["stall_seconds"], 60);

    let items: Vec<Item> = serde_json::from_value(json!(lines("history 小安").await)).unwrap();
    let chat = [
        "person: 你好",
        "bot: 舊的話題",
        "[new-topic]",
        "person: Keep a note",
        "[retrying]",
        "thinking: Plan.",
        "write_file",
        "shell",
        "bot (Replaced): Saved.",
        "bot: It says 台北.",
        "person: Refused",
        "[failed]",
        "person: Go",
        "bot (Interrupted): Half",
        "[interrupted]",
    ];
    assert_eq!(outline(&items), chat);
    let turns = lines("turns 小安").await;
    assert_eq!(
        Vec::from_iter(turns.iter().map(|turn| &turn["outcome"])),
        ["success", "success", "success", "error", "cancelled"]
    );
    assert_eq!(turns[1]["usage"]["input_tokens"], 3000);
    assert_eq!(lines("search 話題").await[0]["text"], "舊的話題");

    lines(&format!("provider set local --base-url {}", model.base_url(ProviderKind::Compatible)))
        .await;
    lines("send 小安 Again").await;
    let request = model.requests().remove(0);
    let context = [
        "bot: <write_file>",
        "result",
        "bot: <shell>",
        "result",
        "bot: It says 台北.",
        "person: Refused",
        "person: Go",
        "bot: Half",
        "person: Again",
    ];
    assert_eq!((&sent(&request)[1..], request.pictures), (&context.map(String::from)[..], 1));

    for (query, found) in [("舊", "舊的話題"), ("台北", "It says 台北.")] {
        model.push(anybot_testkit::scripted::Reply::call(
            "search_history",
            json!({ "query": query }),
        ));
        lines("send 小安 Recall").await;
        anybot_testkit::assert_says(model.requests().pop().unwrap().last_result().unwrap(), found);
    }
}

#[tokio::test]
async fn format_6_opens_whole_and_its_routine_runs_again() {
    let (install, model) =
        (with_database(include_bytes!("formats/6.db")), ScriptedModel::start().await);
    let lines = async |command: &str| lines(&install, command).await;

    let items: Vec<Item> = serde_json::from_value(json!(lines("history Ada").await)).unwrap();
    let chat = [
        "person: go",
        "shell",
        "[request]",
        "bot: ok",
        "[undone]",
        "person: Ask around",
        "message_bot",
        "[send-message]",
        "[send-message]",
        "start_helper",
        "[helper-started]",
        "bot: Seven.",
        "bot: ok",
        "[run-started]",
        "bot: All is well.",
        "[run-ended]",
    ];
    assert_eq!(outline(&items), chat);
    assert!(matches!(&items[4].body, Body::Changes(Changes { added: 2, .. })));
    assert_eq!(lines("turns Bo").await[0]["origin"], json!({ "by": "bot", "bot": 1 }));
    assert_eq!(lines("grant list").await[0]["coverage"]["prefix"], json!(["mkdir"]));
    assert_eq!(lines("log").await[0]["summary"], "mkdir a");
    let profiles = lines("profile list").await;
    assert_eq!(json!(Vec::from_iter(profiles.iter().map(|it| &it["used_by"]))), json!([[1], [2]]));
    assert!(json!(lines("rule list").await).to_string().contains("跑測試"));
    let routines = json!(lines("routine list").await).to_string();
    for kept in [r#""weekdayOfMonth":{"week":-1,"day":"FR"}"#, "90000", r#""path":"inbox""#] {
        assert!(routines.contains(kept), "{kept} in {routines}");
    }

    lines(&format!(
        "provider set compatible --base-url {}",
        model.base_url(ProviderKind::Compatible)
    ))
    .await;
    lines("routine run 月報").await;
    assert!(model.requests()[0].last_user().unwrap().contains("All is well."));
    let runs = lines("routine runs 月報").await;
    assert_eq!(Vec::from_iter(runs.iter().map(|run| &run["outcome"])), ["success", "success"]);
}

#[tokio::test]
async fn format_7_opens_whole_with_its_profiles_and_its_screenshot() {
    let (install, model) =
        (with_database(include_bytes!("formats/7.db")), ScriptedModel::start().await);
    let lines = async |command: &str| lines(&install, command).await;

    let items: Vec<Item> = serde_json::from_value(json!(lines("history Ada").await)).unwrap();
    let chat = [
        "person: go",
        "browser_open",
        "[request]",
        "request_takeover",
        "[request]",
        "browser_act",
        "browser_screenshot",
        "browser_act (Failed)",
        "[request]",
        "bot: done",
    ];
    assert_eq!(outline(&items), chat);
    let items = json!(items);
    assert_eq!(items[4]["subject"]["reason"], "請登入");
    assert_eq!(items[5]["detail"]["files"][0]["path"], "bill.txt");
    assert_eq!(items[8]["subject"]["submission"]["fields"], json!([["Amount", "5"]]));
    let shared = lines("profile list").await.remove(1);
    let fields = ["name", "has_logins", "used_by"].map(|field| &shared[field]);
    assert_eq!(json!(fields), json!(["公司", true, [1]]));
    assert_eq!(lines("grant list").await[0]["coverage"]["profile"], shared["id"]);
    assert_eq!(lines("web-search show").await[0]["service"]["kind"], "searxng");
    assert!(json!(lines("routine list").await).to_string().contains(r##""selector":"#price""##));

    let address = model.base_url(ProviderKind::Compatible);
    let set = ["provider", "set", "compatible", "--base-url", &address, "--key-stdin"];
    install.run_with_input(&set, b"sk-made-up").await.ok();
    lines("send Ada Again").await;
    assert_eq!(model.requests()[0].pictures, 1);
}

async fn holds_what_format_10_did(install: &Install) {
    let lines = async |command: &str| lines(install, command).await;
    let items: Vec<Item> = serde_json::from_value(json!(lines("history Ada").await)).unwrap();
    let chat = [
        "person: go",
        "remember",
        "[remembered]",
        "tools__echo",
        "[request]",
        "write_file",
        "bot: done",
    ];
    assert_eq!(outline(&items), chat);
    assert_eq!(json!(items)[4]["subject"]["arguments"], json!([["text", "hi"]]));
    assert_eq!(lines("search done").await.len(), 1);
    let notes = lines("memory list Ada").await;
    let notes = Vec::from_iter(notes.iter().map(|note| [&note["text"], &note["by_person"]]));
    assert_eq!(json!(notes), json!([["喜歡喝茶", true], ["We chose SQLite.", false]]));
    let skill = lines("skill list").await.remove(0);
    let fields = ["name", "description", "bots"].map(|field| &skill[field]);
    assert_eq!(json!(fields), json!(["tidy", "整理資料夾", [1]]));
    let server = lines("mcp list").await.remove(0);
    let fields = ["name", "value_names", "bots", "tool_count"].map(|field| &server[field]);
    assert_eq!(json!(fields), json!(["tools", ["TOKEN"], [1], 1]));
    assert_eq!(lines("grant list").await[0]["coverage"]["tool"], "echo");
    assert_eq!(lines("get auto-update").await, [json!({ "value": false })]);
    assert!(json!(lines("routine list").await).to_string().contains("月報"));

    let model = ScriptedModel::start().await;
    let address = model.base_url(ProviderKind::Compatible);
    let set = ["provider", "set", "compatible", "--base-url", &address, "--key-stdin"];
    install.run_with_input(&set, b"sk-made-up").await.ok();
    lines("send Ada Again").await;
    assert!(model.requests()[0].body.contains("喜歡喝茶"));
}

#[tokio::test]
async fn format_10_opens_whole_with_its_notes_its_skill_and_its_server() {
    holds_what_format_10_did(&with_database(include_bytes!("formats/10.db"))).await;
}

#[tokio::test]
async fn backup_format_1_is_restored_whole() {
    let install = install();
    put(install.person_home.join("backup"), include_bytes!("formats/backup-1.tar.gz"));
    let restored = lines(&install, "restore backup").await.remove(0);
    assert_eq!(restored["enter_again"][1], json!({ "kind": "server", "name": "tools" }));
    let files = install.shell("cd ../data/bots/bot-1; readlink link; cat link; stat -c %a run");
    assert_eq!(files.await.ok(), "筆記.txt\n台北\n750\n");
    assert!(json!(lines(&install, "skill show tidy").await).to_string().contains("Sweep."));
    holds_what_format_10_did(&install).await;
}
