use serde_json::json;

use crate::player::{Player, between};

type Answers = fn(&Player) -> Vec<String>;

#[tokio::test]
async fn buttons_boxes_and_lists() {
    let mut player = Player::start().await;
    for (task, role) in [("click-button", "button"), ("click-link", "clickable")] {
        player.solve(task, async |it| drop(it.click_named(role, &it.quoted(0)).await)).await;
    }
    for (task, role) in [("click-checkboxes", "checkbox"), ("click-option", "radio")] {
        let tick = async |it: &mut Player| {
            let names = between(&it.goal, "Select ", " and click");
            for name in names.split(", ").filter(|name| *name != "nothing") {
                it.click_named(role, name).await;
            }
            it.submit().await;
        };
        player.solve(task, tick).await;
    }
    for task in ["choose-list", "click-scroll-list"] {
        let select = async |it: &mut Player| {
            let names = between(&it.goal, "Select ", " from the");
            let items: Vec<_> = names.split(", ").collect();
            it.act("select", &it.all("select")[0], json!({ "items": items })).await;
            it.submit().await;
        };
        player.solve(task, select).await;
    }
    player.solve("use-slider", slider).await;
    player.solve("use-spinner", spinner).await;
}

#[tokio::test]
async fn text_fields() {
    let mut player = Player::start().await;
    let tasks: [(&str, Answers); 5] = [
        ("enter-text", |it| vec![it.quoted(0)]),
        ("enter-password", |it| vec![it.quoted(0), it.quoted(0)]),
        ("login-user", |it| vec![it.quoted(0), it.quoted(1)]),
        ("copy-paste", |it| vec![between(&it.page, "value=\"", "\" [")]),
        ("read-table", |it| {
            let key = between(&it.goal, "value of ", " into");
            vec![between(&it.page, &format!("| {key} | "), " |")]
        }),
    ];
    for (task, answers) in tasks {
        let fill = async |it: &mut Player| {
            let answers = answers(it);
            let first =
                it.all("textbox").iter().take_while(|it| it.words.contains("value=")).count();
            for (index, answer) in answers.iter().enumerate() {
                it.write(first + index, answer).await;
            }
            it.click(&it.all("button")[0]).await;
        };
        player.solve(task, fill).await;
    }
    player.solve("email-inbox-reply", reply).await;
}

async fn slider(it: &mut Player) {
    let wanted: i32 = between(&it.goal, "Select ", " with").parse().unwrap();
    let now: i32 = it.page.lines().find_map(|line| line.parse().ok()).unwrap();
    if wanted != now {
        let keys =
            if wanted > now { "Right " } else { "Left " }.repeat(wanted.abs_diff(now) as usize);
        it.act("press", &it.all("clickable")[0], json!({ "text": keys })).await;
    }
    it.submit().await;
}

async fn spinner(it: &mut Player) {
    let wanted: i32 = between(&it.goal, "Select ", " with").parse().unwrap();
    let way = if wanted > 0 { "spinner-up" } else { "spinner-down" };
    let arrow = it.all("button").into_iter().find(|button| button.words.contains(way)).unwrap();
    for _ in 0..wanted.abs() {
        it.click(&arrow).await;
    }
    it.submit().await;
}

async fn reply(it: &mut Player) {
    let sender = between(&it.goal, "email by ", " and");
    let lines: Vec<_> = it.page.lines().collect();
    let row = lines.windows(2).find(|pair| pair[1].trim() == sender).unwrap()[0];
    it.click(&crate::player::controls(row, "clickable")[0]).await;
    it.look().await;
    let reply = it.all("clickable").into_iter().find(|control| control.name == "Reply").unwrap();
    it.click(&reply).await;
    it.look().await;
    it.write(0, &it.quoted(0)).await;
    let send = it.all("clickable").into_iter().find(|icon| icon.words.contains("send")).unwrap();
    it.click(&send).await;
}
