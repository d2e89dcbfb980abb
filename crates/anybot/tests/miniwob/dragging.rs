use serde_json::json;

use crate::player::{Control, Player, between};

#[tokio::test]
async fn boxes_lists_and_grids() {
    let mut player = Player::start().await;
    player.solve("drag-box", small_into_large).await;
    player.solve("drag-items", list).await;
    player.solve("drag-items-grid", grid).await;
    player.solve("drag-sort-numbers", sort).await;
}

async fn drag(it: &mut Player, from: &Control, to: &Control) {
    it.act("drag", from, json!({ "to": to.reference })).await;
}

async fn small_into_large(it: &mut Player) {
    let [small, large] = ["s", "L"].map(|name| it.named("draggable", name).unwrap());
    drag(it, &small, &large).await;
    it.submit().await;
}

/// `place` gives the new index from the old one and the goal's words for it.
async fn rearrange(it: &mut Player, place: fn(usize, &str) -> usize) {
    let (name, items) = (between(&it.goal, "Drag ", " "), it.all("draggable"));
    let from = items.iter().position(|item| item.name == name).unwrap();
    let to = place(from, &between(&it.goal, &format!("{name} "), "."));
    drag(it, &items[from], &items[to]).await;
}

async fn list(it: &mut Player) {
    rearrange(it, |from, words| match words {
        "to the top" => 0,
        "to the bottom" => 4,
        "up by one position" => from - 1,
        "down by one position" => from + 1,
        _ => words.matches(char::is_numeric).collect::<String>().parse::<usize>().unwrap() - 1,
    })
    .await;
}

async fn grid(it: &mut Player) {
    rearrange(it, |from, words| {
        let third = |first, last| {
            1 + usize::from(words.contains(last)) - usize::from(words.contains(first))
        };
        match words {
            "up by one" => from - 3,
            "down by one" => from + 3,
            "left by one" => from - 1,
            "right by one" => from + 1,
            _ => 3 * third("top", "bottom") + third("left", "right"),
        }
    })
    .await;
}

async fn sort(it: &mut Player) {
    for place in 0..it.all("draggable").len() {
        let items = it.all("draggable");
        let least =
            items[place..].iter().min_by_key(|item| item.name.parse::<i32>().unwrap()).unwrap();
        if least.reference != items[place].reference {
            drag(it, least, &items[place]).await;
            it.look().await;
        }
    }
    it.submit().await;
}
