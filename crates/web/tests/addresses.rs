//! Addresses, as pure values. Nothing here connects.

use anybot_protocol::{SearchKind, SearchService};
use anybot_web::{address, search_address};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn an_address_is_read_as_it_is_typed() {
    for (typed, meant) in [
        (" Example.com/a?b=http://c ", "https://example.com/a?b=http://c"),
        ("<HTTP://example.com>", "http://example.com/"),
        ("//example.com/台", "https://example.com/%E5%8F%B0"),
        ("localhost:3000/a", "http://localhost:3000/a"),
        ("example.com:443", "https://example.com/"),
        ("[::1]:8080", "http://[::1]:8080/"),
        ("192.0.2.1", "http://192.0.2.1/"),
    ] {
        assert_eq!(address(typed).map(String::from).as_deref(), Ok(meant));
    }
    let long = format!("example.com/{}", "a".repeat(9_000));
    for wrong in [
        "",
        "two words",
        "/notes.txt",
        "file:///notes.txt",
        "FILE:notes.txt",
        "data:text/html,hi",
        "view-source:https://example.com",
        "https://me:secret@example.com",
        &long,
    ] {
        assert!(address(wrong).is_err(), "{wrong}");
    }
}

#[test]
fn each_search_service_has_its_address() {
    for (kind, base, meant) in [
        (SearchKind::Brave, None, Some("https://api.search.brave.com/res/v1/web/search")),
        (SearchKind::Tavily, None, Some("https://api.tavily.com/search")),
        (SearchKind::Searxng, None, None),
        (SearchKind::Searxng, Some("localhost:8888/x/"), Some("http://localhost:8888/x/search")),
        (SearchKind::Searxng, Some("example.com/search"), Some("https://example.com/search")),
        (SearchKind::Searxng, Some("example.com/?key=1"), None),
    ] {
        let service = SearchService { kind, base_url: base.map(Into::into) };
        assert_eq!(search_address(&service).map(String::from).as_deref(), meant);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_accepted_is_a_web_address_and_stays_the_same(
        typed in "(http|https|file|[a1.龜]{1,3}|[:/@\\\\?# \t]){0,8}",
    ) {
        if let Ok(url) = address(&typed) {
            prop_assert!(["http", "https"].contains(&url.scheme()) && url.username().is_empty());
            prop_assert_eq!(address(url.as_str()), Ok(url));
        }
    }
}
