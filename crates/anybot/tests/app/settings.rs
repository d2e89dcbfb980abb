use crate::*;

#[tokio::test]
async fn the_look_and_the_zone_change_and_nothing_else() {
    let mut app = App::start(PROGRAM).await;
    let before = app.change_settings(|settings| settings.auto_review = true).await;
    let change = json!({"theme": "Dark", "accent": "bot", "time_zone": "asia/taipei"});
    assert_says(&done(&mut app, "update_settings", change).await, "Asia/Taipei");
    let changed = Settings { theme: Theme::Dark, accent: Accent::Bot, ..before };
    let in_taipei = Settings { time_zone: Some("Asia/Taipei".into()), ..changed.clone() };
    assert_eq!(app.call(GetSettings {}).await, in_taipei);
    done(&mut app, "update_settings", json!({"time_zone": "system"})).await;
    assert_eq!(app.call(GetSettings {}).await, changed);
}

/// Goes through every field there is, so that a new one is the person's until it is listed here.
#[tokio::test]
async fn no_tool_reaches_the_persons_own_switches() {
    let mut app = App::start(PROGRAM).await;
    let (settings, bot) = (app.call(GetSettings {}).await, app.bot.settings.clone());
    let of_a_bot = ["name", "provider", "model"];
    let mut calls = Reply::empty();
    let mut expected = Vec::new();
    for (tool, valid, fields, open) in [
        (
            "update_settings",
            json!({"theme": "dark"}),
            json!(settings),
            vec!["theme", "accent", "time_zone"],
        ),
        (
            "update_bot",
            json!({"name": "Ada", "pinned": true}),
            json!(bot),
            [&of_a_bot[..], &["pinned", "default_computer"]].concat(),
        ),
        (
            "create_bot",
            json!({"name": "Bo"}),
            json!(bot),
            [&of_a_bot[..], &["description", "instructions"]].concat(),
        ),
    ] {
        let fields = fields.as_object().unwrap().keys().map(String::as_str);
        for field in fields.chain(["key", "grants"]).filter(|field| !open.contains(field)) {
            let mut arguments = valid.clone();
            arguments[field] = json!(true);
            calls = calls.and_call(tool, arguments);
            expected.push(format!("unknown field `{field}`"));
        }
    }
    app.model.push(calls);
    let mut items = app.ask("go").await.items;
    items.retain(|item| matches!(item.body, Body::ToolCall(_)));
    assert!(items.len() == expected.len() && items.len() > 30);
    items.iter().zip(&expected).for_each(|(item, fault)| assert_says(&item.text, fault));
    assert_eq!(app.call(GetSettings {}).await, settings);
    let bots = app.call(ListBots {}).await;
    assert_eq!(Vec::from_iter(bots.into_iter().map(|bot| bot.settings)), [bot]);
}

#[tokio::test]
async fn the_computers_are_listed_with_the_default() {
    let mut app = App::start(PROGRAM).await;
    app.change_bot(|bot| bot.default_computer = Some(HOST.into())).await;
    let list = done(&mut app, "list_computers", json!({})).await;
    let lines = Vec::from_iter(list.lines().map(|line| line.parse::<Value>().unwrap()));
    assert_eq!(Vec::from_iter(lines.iter().map(|it| &it["name"])), ["bot", "host"]);
    assert_eq!(
        [&lines[0]["your_default"], &lines[1]["your_default"]],
        [&json!(null), &json!(true)]
    );
    assert_says(&refused(&mut app, "list_computers", json!({"name": "nas"})).await, "no computer");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_change_of_zone_does_not_renew_a_daily_cap() {
    use anybot_testkit::{Clock, Install, User};

    let mut install = Install::new(PROGRAM, User::Current);
    install.set_env("TZ", "UTC");
    let mut clock = Clock::wall(&mut install, "2027-03-01T12:00:00Z");
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    app.change_bot(|bot| bot.daily_tokens = Some(100_000)).await;
    let half = Usage { input_tokens: 50_000, ..Usage::default() };
    app.model.push(Reply::text("ok").usage(half));
    app.ask("work").await;

    // It is past midnight in Taipei.
    clock.set("2027-03-01T17:00:00Z");
    app.model.push(Reply::call("update_settings", json!({"time_zone": "Asia/Taipei"})).usage(half));
    let reached = Problem::TokenCap { limit: 100_000 };
    assert_eq!(app.ask("move").await.problem(), Some(&reached));
    assert_eq!(app.call(GetSettings {}).await.time_zone.unwrap(), "Asia/Taipei");
    app.kill().await;
    app.revive().await;
    assert_eq!(app.ask("more").await.problem(), Some(&reached));
    clock.set("2027-03-02T00:01:00Z");
    assert_eq!(app.ask("more").await.outcome, Outcome::Success);
}
