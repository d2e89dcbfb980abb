//! Search services, played on addresses that the person has not listed.

use crate::*;

const KEY: &str = "made-up-search-key";
const JSON: &str = "200 OK\nContent-Type: application/json";

fn service(kind: SearchKind, site: &Site) -> Option<SearchService> {
    Some(SearchService { kind, base_url: Some(site.url("/")) })
}

async fn set(app: &mut App, service: Option<SearchService>, key: Option<&str>) -> Option<Problem> {
    app.try_call(SetSearchService { service, key: key.map(Secret::new) }).await.err()
}

async fn search(app: &mut App) -> String {
    app.tool("web_search", json!({"query": "烏龍 & tea"})).await
}

/// The names of the files in the data folder that hold the key.
async fn holders_of_key(app: &App) -> String {
    app.install.shell(&format!("cd \"$ANYBOT_HOME\"; grep -rl {KEY} . || true")).await.ok()
}

#[tokio::test]
async fn each_service_is_asked_in_its_own_way_and_answers_in_one() {
    let (mut app, site) = (App::start(PROGRAM).await, Site::unlisted().await);
    let url = site.url("/oolong");
    let plain = json!({"results": [
        {"title": "Oolong", "url": url, "content": "Tea\n& cake", "score": 0.9},
        {"title": "No page", "url": "magnet:?xt=1"},
    ]});
    let brave = json!({"type": "search", "web": {"results": [
        {"title": "Oolong", "url": url, "description": "<strong>Tea</strong> &amp; cake"},
    ]}});
    site.put("/search", JSON, plain.to_string());
    site.put("/res/v1/web/search", JSON, brave.to_string());
    let query = "q=%E7%83%8F%E9%BE%8D+%26+tea";
    for (kind, key, parts) in [
        (
            SearchKind::Searxng,
            None,
            [format!("GET /search?{query}&format=json "), "Accept: application/json".into()],
        ),
        (
            SearchKind::Brave,
            Some(KEY),
            [
                format!("GET /res/v1/web/search?{query}&count=8 "),
                format!("X-Subscription-Token: {KEY}"),
            ],
        ),
        (
            SearchKind::Tavily,
            Some(KEY),
            [
                r#"{"query":"烏龍 & tea","max_results":8}"#.into(),
                format!("Authorization: Bearer {KEY}"),
            ],
        ),
    ] {
        assert_eq!(set(&mut app, service(kind, &site), key).await, None);
        assert_eq!(fenced(&search(&mut app).await), format!("Oolong\n{url}\nTea & cake"));
        parts.iter().for_each(|part| assert_says(site.requests().last().unwrap(), part));
    }

    site.put("/search", JSON, r#"{"results": []}"#);
    assert_says(&search(&mut app).await, "No results");
    site.page("/search", "<h1>Log in</h1>");
    assert_says(&search(&mut app).await, "did not answer with results");
    assert_says(&app.tool("web_search", json!({"query": " "})).await, "1 to 400 characters");

    // Choosing it as the service opens it to nothing else, and not to a bot with no network.
    let asked = site.requests().len();
    app.tool_answering("web_fetch", json!({"url": url}), &[deny()]).await;
    app.change_bot(|bot| bot.network = false).await;
    assert_says(&search(&mut app).await, "network is turned off");
    assert_eq!(site.requests().len(), asked);
}

#[tokio::test]
async fn the_key_goes_only_to_its_origin_and_a_failed_trial_changes_nothing() {
    let mut app = App::start(PROGRAM).await;
    let (site, other) = (Site::unlisted().await, Site::unlisted().await);
    let (here, there) = (service(SearchKind::Tavily, &site), service(SearchKind::Tavily, &other));
    site.put("/search", JSON, r#"{"results": []}"#);
    let required = |field: &str| Some(Problem::Required { field: field.into() });
    assert_eq!(set(&mut app, here.clone(), None).await, required("key"));
    let nowhere = SearchService { kind: SearchKind::Searxng, base_url: Some(" ".into()) };
    assert_eq!(set(&mut app, Some(nowhere), None).await, required("base_url"));
    assert_eq!(set(&mut app, here.clone(), Some(KEY)).await, None);
    assert_eq!(set(&mut app, here.clone(), None).await, None);
    assert_eq!(set(&mut app, there.clone(), None).await, Some(Problem::KeyNeededForNewAddress));

    site.redirect("/search", &other.url("/search"));
    assert_says(&search(&mut app).await, "moved to another address");
    assert_eq!(other.requests().len(), 0);

    other.put("/search", "401 Unauthorized", "wrong");
    let refused = set(&mut app, there, Some("wrong")).await;
    assert!(matches!(refused, Some(Problem::SearchFailed { detail }) if detail.contains("401")));
    app.kill().await;
    app.revive().await;
    assert_eq!(app.call(GetSearchService {}).await, here);
    site.put("/search", "401 Unauthorized", format!("{KEY} has expired"));
    assert_says(&search(&mut app).await, "Its key may be wrong");
    assert_says(site.requests().last().unwrap(), KEY);
    let holders = holders_of_key(&app).await;
    assert!(holders.lines().count() == 1 && holders.contains("key"), "{holders}");

    assert_eq!(set(&mut app, None, None).await, None);
    assert_eq!(app.call(GetSearchService {}).await, None);
    assert_eq!(holders_of_key(&app).await, "");
}

#[tokio::test]
async fn a_helper_can_fetch_and_is_told_that_it_has_no_browser_to_search_in() {
    let (mut app, site) = start().await;
    app.model.push(Reply::call("start_helper", json!({"task": "Look it up."})));
    app.model.push(Reply::call("web_search", json!({"query": "tea"})));
    app.model.push(Reply::call("web_fetch", json!({"url": site.page("/", "<p>Tea")})));
    app.ask("go").await;
    let requests = app.model.requests();
    assert_says(requests[2].last_result().unwrap(), "A helper has no browser");
    assert_eq!(fenced(requests[3].last_result().unwrap()), "Tea");
}
