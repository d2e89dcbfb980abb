use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::Reply;

use crate::*;

#[tokio::test]
async fn names_are_unique_whatever_their_case_width_or_spacing() {
    let mut app = start().await;
    let provider = app.bot.settings.provider;
    app.add_bot("Straße").await;
    app.add_bot(" 小安\u{3000}").await;
    for name in ["ADA", "Ａｄａ", "STRASSE", "小安"] {
        let refused =
            app.try_call(AddBot { settings: BotSettings::new(name, provider, "m") }).await;
        assert_eq!(refused, Err(Problem::NameTaken { name: name.into() }));
    }
    assert_eq!(app.call(FindBot { name: "strasse".into() }).await.settings.name, "Straße");
    app.change_bot(|bot| bot.name = "ADA".into()).await;
    assert_eq!(app.bot.settings.name, "ADA");
}

#[tokio::test]
async fn bad_settings_are_refused_with_the_field_named_and_change_nothing() {
    let mut app = start().await;
    let (bot, good) = (app.bot.id, app.bot.settings.clone());
    let range = |field: &str, min, max| Problem::OutOfRange { field: field.into(), min, max };
    for (settings, problem) in [
        (
            BotSettings { name: " ".into(), ..good.clone() },
            Problem::Required { field: "name".into() },
        ),
        (
            BotSettings { name: "a\nb".into(), ..good.clone() },
            Problem::Invalid { field: "name".into(), value: "a\\nb".into() },
        ),
        (
            BotSettings { model: "m".repeat(201), ..good.clone() },
            Problem::TooLong { field: "model".into(), limit: 200 },
        ),
        (BotSettings { step_limit: Some(0), ..good.clone() }, range("step_limit", 1, 10_000)),
        (
            BotSettings { context_tokens: Some(128), ..good.clone() },
            range("context_tokens", 2048, 20_000_000),
        ),
        (
            BotSettings { daily_dollars: Some(-1.0), ..good.clone() },
            range("daily_dollars", 0, 1_000_000),
        ),
        (
            BotSettings { provider: ProviderId(9), ..good.clone() },
            Problem::UnknownProvider { name: "#9".into() },
        ),
    ] {
        assert_eq!(app.try_call(UpdateBot { bot, settings, from: None }).await, Err(problem));
    }
    assert_eq!(app.call(ListBots {}).await, [app.bot.clone()]);
}

#[tokio::test]
async fn exactly_one_bot_is_primary() {
    let mut app = start().await;
    let bob = app.add_bot("Bob").await;
    let cat = app.add_bot("Cat").await;
    assert!(app.bot.primary && !bob.primary && bob.settings.avatar != cat.settings.avatar);
    let primaries = async |app: &mut App| {
        Vec::from_iter(app.call(ListBots {}).await.iter().map(|bot| bot.primary))
    };
    app.call(MakePrimary { bot: cat.id }).await;
    app.call(RemoveBot { bot: bob.id }).await;
    assert_eq!(primaries(&mut app).await, [false, true]);
    app.call(RemoveBot { bot: cat.id }).await;
    assert_eq!(primaries(&mut app).await, [true]);
}

#[tokio::test]
async fn removing_a_working_bot_ends_its_turn_and_keeps_its_folder_from_new_bots() {
    let mut app = start().await;
    std::fs::write(app.folder().join("mine.txt"), "kept").unwrap();
    app.model.push(Reply::text("working").and_hang());
    app.send("go").await;
    app.item(is_text).await;
    assert!(app.install.run(&["bot", "remove", "Ada"]).await.ok().contains(&app.bot.folder));

    assert_eq!(std::fs::read_to_string(app.folder().join("mine.txt")).unwrap(), "kept");
    assert!(matches!(
        app.try_call(SendMessage { bot: app.bot.id, text: "hi".into(), attachments: Vec::new() })
            .await,
        Err(Problem::UnknownBot { .. })
    ));
    app.bot = app.add_bot("Ada").await;
    assert!(app.bot.folder.ends_with("bot-2"));
    assert_eq!(app.history().await, []);
}

#[tokio::test]
async fn a_provider_in_use_cannot_be_removed() {
    let mut app = start().await;
    let spare = app.add_provider(ProviderKind::Ollama).await;
    app.change_bot(|bot| bot.fallback = Some(ModelChoice { provider: spare, model: "m".into() }))
        .await;
    for (provider, name) in [(app.bot.settings.provider, "compatible"), (spare, "ollama")] {
        assert_eq!(
            app.try_call(RemoveProvider { provider }).await,
            Err(Problem::ProviderInUse { name: name.into(), bot: "Ada".into() })
        );
    }
    app.change_bot(|bot| bot.fallback = None).await;
    app.call(RemoveProvider { provider: spare }).await;
    assert_eq!(app.call(ListProviders {}).await.len(), 1);
}

#[tokio::test]
async fn a_data_folder_can_be_moved() {
    let mut app = start().await;
    app.tool("write_file", serde_json::json!({ "path": "note", "content": "moved along" })).await;
    app.install.run(&["quit"]).await.ok();
    let elsewhere = app.install.data.with_file_name("另一個 folder");
    std::fs::rename(&app.install.data, &elsewhere).unwrap();
    app.install.set_env("ANYBOT_HOME", &elsewhere);
    app.install.data = elsewhere;
    app.revive().await;
    assert!(
        app.tool("shell", serde_json::json!({ "command": "cat note" }))
            .await
            .contains("moved along")
    );
}
