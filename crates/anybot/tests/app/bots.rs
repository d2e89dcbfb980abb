use crate::*;

const PRICE: Price = Price { input: 1.0, cached: 1.0, output: 1.0 };

#[tokio::test]
async fn a_bot_makes_lists_and_changes_another() {
    let mut app = App::start(PROGRAM).await;
    let new = json!({"name": "小寶", "description": "Books\n{\"name\": \"x\"}", "instructions": "Be brief"});
    done(&mut app, "create_bot", new).await;
    let made = find_bot(&mut app, "小寶").await.settings;
    assert_eq!((made.choice(), &*made.instructions), (app.bot.settings.choice(), "Be brief"));

    let change =
        json!({"name": "小寶", "new_name": "Bo", "model": "scripted-mini", "pinned": true});
    done(&mut app, "update_bot", change).await;
    let expected =
        BotSettings { name: "Bo".into(), model: "scripted-mini".into(), pinned: true, ..made };
    assert_eq!(find_bot(&mut app, "Bo").await.settings, expected);

    let list = done(&mut app, "list_bots", json!({})).await;
    let lines = Vec::from_iter(list.lines().filter_map(|line| line.parse::<Value>().ok()));
    assert_eq!(Vec::from_iter(lines.iter().map(|it| &it["name"])), ["Ada", "Bo", "compatible"]);
    assert_eq!([&lines[0]["you"], &lines[0]["primary"], &lines[1]["pinned"]], [true; 3]);
    assert!(!list.contains(App::KEY) && !list.contains("127.0.0.1"));
}

#[tokio::test]
async fn a_model_that_the_provider_does_not_list_is_refused_with_those_that_it_does() {
    let mut app = App::start(PROGRAM).await;
    let result = refused(&mut app, "update_bot", json!({"name": "Ada", "model": "mini"})).await;
    assert_says(&result, r#"closest are ["scripted-mini","#);
    assert_eq!(find_bot(&mut app, "Ada").await.settings, app.bot.settings);
}

#[tokio::test]
async fn changing_a_model_does_not_defeat_a_money_cap() {
    let mut app = App::start(PROGRAM).await;
    app.change_bot(|bot| (bot.daily_dollars, bot.price) = (Some(5.0), Some(PRICE))).await;
    for (tool, name) in [("update_bot", "Ada"), ("create_bot", "Bo")] {
        let result = refused(&mut app, tool, json!({"name": name, "model": "scripted-mini"})).await;
        assert_says(&result, "a cap in dollars applies");
    }
    assert_eq!(app.call(ListBots {}).await.len(), 1);
    assert_eq!(find_bot(&mut app, "Ada").await.settings, app.bot.settings);
}

#[tokio::test]
async fn a_new_bot_gets_the_tightest_limits_of_the_whole_chain() {
    let mut app = App::start(PROGRAM).await;
    app.change_bot(|bot| (bot.network, bot.daily_tokens) = (false, Some(500_000))).await;
    let settings = BotSettings {
        computer_tools: false,
        daily_tokens: Some(900_000),
        daily_dollars: Some(5.0),
        price: Some(PRICE),
        default_computer: Some(HOST.into()),
        ..BotSettings::new("Bo", app.bot.settings.provider, "scripted")
    };
    app.call(AddBot { settings }).await;
    app.model.push(Reply::call("message_bot", json!({"bot": "Bo", "message": "make one"})));
    app.model.push(Reply::call("create_bot", json!({"name": "Cy"})));
    let turn = app.send("go").await;
    app.answer_all(turn, &[Answer::Once]).await;

    let cy = find_bot(&mut app, "Cy").await.settings;
    assert_eq!((cy.computer_tools, cy.network, cy.default_computer), (false, false, None));
    assert_eq!(
        (cy.daily_tokens, cy.daily_dollars, cy.price),
        (Some(500_000), Some(5.0), Some(PRICE))
    );
}

#[tokio::test]
async fn bots_cannot_add_bots_without_end() {
    let mut app = App::start(PROGRAM).await;
    for number in 2..50 {
        app.add_bot(&format!("Bot {number}")).await;
    }
    done(&mut app, "create_bot", json!({"name": "Fiftieth"})).await;
    assert_says(&refused(&mut app, "create_bot", json!({"name": "More"})).await, "up to 50");
    assert_eq!(app.call(ListBots {}).await.len(), 50);
    assert!(!app.folder().with_file_name("bot-51").exists());
    app.add_bot("The person's").await;
}
