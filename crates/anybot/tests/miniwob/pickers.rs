use jiff::civil::{Date, Time};

use crate::player::{Control, Player, between, controls};

#[tokio::test]
async fn dates_times_and_suggestions() {
    let mut player = Player::start().await;
    player.solve("enter-date", enter_date).await;
    player.solve("enter-time", enter_time).await;
    player.solve("choose-date", choose_date).await;
    player.solve("use-autocomplete", autocomplete).await;
    player.solve("book-flight", flight).await;
}

fn date(text: &str) -> Date {
    Date::strptime("%m/%d/%Y", text).unwrap()
}

async fn enter_date(it: &mut Player) {
    it.write(0, &date(&between(&it.goal, "Enter ", " as")).to_string()).await;
    it.submit().await;
}

async fn enter_time(it: &mut Player) {
    let time = Time::strptime("%I:%M %p", between(&it.goal, "Enter ", " as")).unwrap();
    it.write(0, &time.strftime("%H:%M").to_string()).await;
    it.submit().await;
}

async fn choose_date(it: &mut Player) {
    pick(it, 0, date(&between(&it.goal, "Select ", " as"))).await;
    it.submit().await;
}

/// The calendar opens on its last month.
async fn pick(it: &mut Player, field: usize, date: Date) {
    it.click(&it.all("textbox")[field]).await;
    it.look().await;
    while !it.page.contains(&date.strftime("%B %Y").to_string()) {
        it.click_named("clickable", "Prev").await;
        it.look().await;
    }
    it.click_named("link", &date.day().to_string()).await;
}

/// Takes the first suggestion that fits from what the typing changed.
async fn complete(it: &mut Player, field: usize, start: &str, fits: impl Fn(&str) -> bool) {
    let suggestions = controls(&it.write(field, start).await, "clickable");
    it.click(suggestions.iter().find(|suggestion| fits(&suggestion.name)).unwrap()).await;
}

async fn autocomplete(it: &mut Player) {
    let start = it.quoted(0);
    let end = if it.goal.contains("ends with") { it.quoted(1) } else { String::new() };
    complete(it, 0, &start, |name| name.starts_with(&start) && name.ends_with(&end)).await;
    it.submit().await;
}

async fn flight(it: &mut Player) {
    let places = [between(&it.goal, "from: ", " to: "), between(&it.goal, " to: ", " on ")];
    for (field, place) in places.iter().enumerate() {
        complete(it, field, place, |name| name.contains(place)).await;
    }
    pick(it, 2, date(it.goal.rsplit(' ').next().unwrap().trim_end_matches('.'))).await;
    it.click_named("button", "Search").await;
    it.look().await;
    let numbers = |text: &str| -> Vec<u32> {
        text.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect()
    };
    let offers = it.page.split("Duration:").skip(1).map(|offer| -> (Vec<u32>, Control) {
        let button = controls(offer, "button").remove(0);
        let length = offer.split_once('m').unwrap().0;
        (numbers(if it.goal.contains("cheapest") { &button.name } else { length }), button)
    });
    let (_, best) = offers.min_by_key(|(cost, _)| cost.clone()).unwrap();
    it.click(&best).await;
}
