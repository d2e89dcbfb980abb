//! Databases that released versions wrote. These files are never edited; a new format adds one.

use anybot_protocol::*;
use anybot_testkit::scripted::ScriptedModel;
use serde_json::json;

use crate::*;

#[tokio::test]
async fn format_1_opens_whole_and_its_chat_goes_on() {
    let (install, model) = (install(), ScriptedModel::start().await);
    std::fs::create_dir(&install.data).unwrap();
    std::fs::write(install.data.join("anybot.db"), include_bytes!("formats/1.db")).unwrap();
    let lines = async |command: &str| {
        install.run(&Vec::from_iter(command.split(' ').chain(["--json"]))).await.json()
    };

    let bot = lines("bot list").await.remove(0);
    let fields = ["name", "instructions", "daily_tokens", "effort", "pinned", "primary"]
        .map(|field| &bot[field]);
    assert_eq!(json!(fields), json!(["小安", "Be brief.", 2_000_000, "low", true, true]));
    assert_eq!(
        (&bot["price"]["output"], &bot["fallback"]["model"]),
        (&json!(15.0), &json!("spare"))
    );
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
}
