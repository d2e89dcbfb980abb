use serde_json::json;

use crate::player::{Player, between, controls};

#[tokio::test]
async fn menus_dialogs_and_tabs() {
    let mut player = Player::start().await;
    player.solve("click-menu", menu).await;
    player.solve("click-dialog", async |it| drop(it.click_named("button", "Close").await)).await;
    player.solve("click-dialog-2", dialog).await;
    for task in ["click-tab-2", "click-collapsible-2"] {
        player.solve(task, link_behind_tabs).await;
    }
    player.solve("navigate-tree", tree).await;
    player.solve("social-media", post).await;
}

async fn menu(it: &mut Player) {
    let path: Vec<String> = it.goal["Select ".len()..].split('>').map(Into::into).collect();
    let (leaf, branches) = path.split_last().unwrap();
    for name in branches {
        it.act("hover", &it.named("menuitem", name).unwrap(), json!({})).await;
        it.look().await;
    }
    it.click_named("menuitem", leaf).await;
}

async fn dialog(it: &mut Player) {
    it.click_named("button", &it.quoted(0).replace('x', "Close")).await;
}

async fn link_behind_tabs(it: &mut Player) {
    let mut tabs = it.all("tab").into_iter().filter(|tab| tab.words.contains("collapsed"));
    while it.named("clickable", &it.quoted(0)).is_none() {
        it.click(&tabs.next().unwrap()).await;
        it.look().await;
    }
    it.click_named("clickable", &it.quoted(0)).await;
}

async fn tree(it: &mut Player) {
    while it.named("clickable", &it.quoted(0)).is_none() {
        let closed = it.all("clickable").into_iter().find(|icon| icon.words.contains("expandable"));
        it.click(&closed.unwrap()).await;
        it.look().await;
    }
    it.click_named("clickable", &it.quoted(0)).await;
}

/// Some of a post's actions are icons, and the others are in a menu behind one.
async fn post(it: &mut Player) {
    let (user, action) = (between(&it.goal, "user ", ","), it.quoted(0));
    let icons = controls(it.page.split_once(&format!("{user} ")).unwrap().1, "clickable");
    let icon =
        |name: &str| icons[..4].iter().find(|icon| icon.words.contains(&name.to_lowercase()));
    let control = match icon(&action) {
        Some(icon) => icon.clone(),
        None => {
            let menu = controls(&it.click(icon("more").unwrap()).await, "clickable");
            menu.into_iter().find(|item| item.name.starts_with(&action)).unwrap()
        }
    };
    it.click(&control).await;
}
