use anybot_testkit::{Install, User};

use crate::*;

#[tokio::test]
async fn switches_addresses_rules_and_bot_flags_round_trip() {
    let app = App::start(PROGRAM).await;
    let get = async |key: &str| run(&app, &format!("get {key}")).await.ok();
    assert_eq!(get("local-execution").await, "false\n");
    run(&app, "set direct-mode TRUE").await.ok();
    assert_eq!(get("local-execution").await + &get("auto-review").await, "true\ntrue\n");
    assert_has(&run(&app, "set direct-mode maybe").await.failed(2), &["true, false"]);

    app.install.run(&["set", "network-allow", "nas.test:80, nas.test:443,"]).await.ok();
    assert_has(&run(&app, "set network-allow nas.test").await.failed(1), &["host:port"]);
    assert_eq!(get("network-allow").await, "nas.test:80,nas.test:443\n");
    app.install.run(&["set", "network-allow", ""]).await.ok();
    assert_eq!(get("network-allow").await, "\n");

    for change in [
        "add allow 執行測試",
        "add allow 執行測試",
        "remove ask paying",
        "remove ask deleting",
        "add ask paying",
    ] {
        run(&app, &format!("rule {change}")).await.ok();
    }
    assert_has(&run(&app, "rule remove ask 執行測試").await.failed(1), &["no rule “執行測試”"]);
    let rules = run(&app, "rule list --json").await.json();
    assert_eq!(
        json!(Vec::from_iter(rules.iter().map(|rule| [&rule["list"], &rule["rule"]]))),
        json!([["allow", "執行測試"], ["ask", "posting"], ["ask", "new-site"], ["ask", "paying"]])
    );

    let set = async |flags: &str| {
        let bot = run(&app, &format!("bot set Ada --json {flags}")).await.json().remove(0);
        json!(["computer_tools", "network", "default_computer"].map(|field| &bot[field]))
    };
    assert_eq!(set("--network false --default-computer host").await, json!([true, false, "host"]));
    assert_eq!(
        set("--computer-tools false --default-computer bot").await,
        json!([false, false, null])
    );
    assert_has(
        &run(&app, "bot set Ada --default-computer pi").await.failed(1),
        &["no computer named “pi”"],
    );
}

#[tokio::test]
async fn a_locked_switch_is_refused() {
    let install = Install::new(PROGRAM, User::Current);
    let folder = install.person_home.join(".anybot");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("policy.json"), r#"{"AllowLocalExecution": false}"#).unwrap();
    let refusal = install.run(&["set", "local-execution", "true"]).await.failed(1);
    assert_has(&refusal, &["set by your administrator"]);
    assert_eq!(install.run(&["get", "local-execution"]).await.ok(), "false\n");
}

#[tokio::test]
async fn the_settings_for_unattended_work_round_trip() {
    let app = App::start(PROGRAM).await;
    let get = async |key: &str| run(&app, &format!("get {key}")).await.ok();
    for (key, usual, other) in
        [("notifications", "true", "false"), ("webhook-address", "auto", "127.0.0.1:8123")]
    {
        assert_eq!(get(key).await.trim(), usual);
        for value in [other, usual] {
            run(&app, &format!("set {key} {value}")).await.ok();
            assert_eq!(get(key).await.trim(), value);
        }
    }
    assert_has(&run(&app, "set webhook-address nowhere").await.failed(1), &["“nowhere”"]);
    run(&app, "set start-at-login maybe").await.failed(2);
    run(&app, "set start-at-login false").await.ok();
    assert_eq!(get("start-at-login").await, "false\n");
}
