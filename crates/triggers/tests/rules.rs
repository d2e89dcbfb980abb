//! The pure rules, by example and by seeded property.

use std::time::Duration;

use anybot_protocol::{Problem, Secret, Trigger, WebhookSource, WebhookSource::*};
use anybot_triggers::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ring::hmac;
use serde_json::{Value, json};

const SECRET: &str = "a-secret-made-up-for-tests";

fn headers(pairs: &[(&str, &str)]) -> Headers {
    Headers(pairs.iter().map(|(name, value)| ((*name).into(), (*value).into())).collect())
}

fn signed(source: WebhookSource, secret: &str, body: &[u8]) -> Headers {
    let tag = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes()), body);
    let hex: String = tag.as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
    let (name, value) = match source {
        Github => ("x-hub-signature-256", format!("sha256={hex}")),
        Sentry => ("sentry-hook-signature", hex),
        Pagerduty => ("x-pagerduty-signature", format!("v1={}, v1={hex}", "0".repeat(64))),
        Bearer => ("authorization", format!("bearer {secret}")),
    };
    headers(&[(name, &value)])
}

fn file(name: &str, mark: u64, bytes: u64) -> Listed {
    Listed { name: name.into(), mark, bytes, changed_ms: 0 }
}

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

#[test]
fn triggers_are_read_as_they_are_typed() {
    let webhook = |source, events: &[&str]| Trigger::Webhook {
        source,
        events: events.iter().map(|event| (*event).into()).collect(),
    };
    let folder = |computer: &str, path: &str| Trigger::Folder {
        computer: computer.into(),
        path: path.into(),
    };
    let watch = Trigger::Watch { command: "date +%A".into() };
    let page = |selector: Option<&str>| Trigger::Page {
        url: "https://example.com/a".into(),
        selector: selector.map(Into::into),
    };
    for (typed, meant) in [
        (json!({"type": "page", "url": "example.com/a", "selector": ""}), page(None)),
        (json!({"type": "watch", "url": "https://example.com/a", "command": ""}), page(None)),
        (json!({"url": "example.com/a", "selector": " #price b "}), page(Some("#price b"))),
        (json!("Webhook"), webhook(Bearer, &[])),
        (
            json!({"Kind": "WEBHOOK", "source": "GitHub", "event": "Push"}),
            webhook(Github, &["push"]),
        ),
        (
            json!({"source": "pager_duty", "events": "a.b, c,,a.b"}),
            webhook(Pagerduty, &["a.b", "c"]),
        ),
        (
            json!({"type": "webhook", "events": ["a", "*"], "path": "", "command": null}),
            webhook(Bearer, &[]),
        ),
        (json!(r#"{"type": "watch", "command": " date +%A\n"}"#), watch.clone()),
        (json!({"command": "date +%A", "computer": "bot"}), watch),
        (json!({"type": "folder", "path": "~/Downloads"}), folder("host", "~/Downloads")),
        (json!({"path": "/srv/收件"}), folder("host", "/srv/收件")),
        (json!({"type": "folder", "path": "inbox"}), folder("bot", "inbox")),
        (json!({"path": "~/inbox", "computer": "Bot"}), folder("bot", "~/inbox")),
    ] {
        assert_eq!(parse(&typed), Ok(meant), "{typed}");
    }
}

#[test]
fn a_wrong_field_is_named() {
    for (typed, code, name) in [
        (json!({}), "trigger-missing", "type"),
        (json!("watch"), "trigger-missing", "command"),
        (json!({"type": "folder", "path": " "}), "trigger-missing", "path"),
        (json!({"type": "mail"}), "trigger-invalid", "type"),
        (json!({"type": "watch", "kind": "folder"}), "trigger-invalid", "type"),
        (json!({"source": "gitlab"}), "trigger-invalid", "source"),
        (json!({"type": "webhook", "events": [7]}), "trigger-invalid", "events"),
        (json!({"type": "webhook", "events": "pull request"}), "trigger-invalid", "events"),
        (json!({"command": "龜".repeat(5_000)}), "trigger-invalid", "command"),
        (json!("page"), "trigger-missing", "url"),
        (json!({"url": "file:///notes"}), "trigger-invalid", "url"),
        (json!({"url": "example.com", "selector": "p >> ["}), "trigger-invalid", "selector"),
        (
            json!({"url": "example.com", "selector": ":not(".repeat(59) + "p >>"}),
            "trigger-invalid",
            "selector",
        ),
        (
            json!({"type": "watch", "url": "example.com", "command": "ls"}),
            "trigger-unknown-field",
            "command",
        ),
        (json!({"path": "../other"}), "trigger-invalid", "path"),
        (json!({"path": "in", "computer": "server"}), "trigger-invalid", "computer"),
        (json!({"type": "webhook", "secret": "hunter2"}), "trigger-unknown-field", "secret"),
        (json!({"type": "webhook", "path": "/in"}), "trigger-unknown-field", "path"),
        (json!({"command": "ls", "computer": "host"}), "trigger-unknown-field", "computer"),
    ] {
        let problem = json!(parse(&typed).err());
        assert_eq!((&problem["code"], &problem["name"]), (&json!(code), &json!(name)), "{typed}");
    }
    assert_eq!(parse(&json!([1])), Err(Problem::TriggerUnreadable));
    assert_eq!(parse(&json!("{oops")), Err(Problem::TriggerUnreadable));
}

#[test]
fn githubs_published_example_is_genuine() {
    let signature = "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17";
    let sent = headers(&[("x-hub-signature-256", signature)]);
    let secret = Secret::new("It's a Secret to Everybody");
    assert!(is_genuine(Github, &secret, &sent, b"Hello, World!"));
    assert!(!is_genuine(Github, &secret, &sent, b"Hello, World?"));
}

#[test]
fn an_entry_takes_in_the_kinds_beneath_it() {
    let sent = headers(&[("x-github-event", "workflow_run")]);
    let as_json = br#"{"action":"completed","workflow_run":{"conclusion":"failure"}}"#;
    let encoded: String = url::form_urlencoded::byte_serialize(as_json).collect();
    for body in [as_json, format!("payload={encoded}").as_bytes()] {
        let wanted = |event: &str| Delivery::new(Github, &sent, body).is_wanted(&[event.into()]);
        assert!(wanted("workflow_run") && wanted("workflow_run.completed.failure"));
        assert!(!wanted("workflow") && !wanted("workflow_run.completed.success"));
    }
    let ping = br#"{"event":{"event_type":"pagey.ping"}}"#;
    assert!(!Delivery::new(Pagerduty, &Headers::default(), ping).is_wanted(&[]));
}

#[test]
fn a_long_body_keeps_its_outline() {
    let body = json!({
        "log": "龜".repeat(100_000),
        "commits": vec![json!({"url": "https://api.github.com/x", "message": "fix"}); 5_000],
        "conclusion": "failure",
    });
    let text = Delivery::new(Bearer, &Headers::default(), body.to_string().as_bytes()).describe();
    assert!(text.len() < 13_000 && text.contains(r#""conclusion":"failure""#), "{text}");
    assert!(text.contains("4900 more") && !text.contains("api.github.com"), "{text}");
}

#[test]
fn a_change_deep_in_long_output_is_shown() {
    let page = |price| format!("{0}price {price}{0}", "龜".repeat(9_000));
    let (old, new) = (page(100), page(90));
    let text = describe_change(
        "It",
        Sight { status: Some(0), output: &old },
        Sight { status: Some(1), output: &new },
    );
    assert!(text.len() < 11_000);
    for part in ["price 100", "price 90", "After (exit status 1)"] {
        assert!(text.contains(part), "{part}");
    }
}

#[test]
fn files_wait_for_each_other_but_not_for_ever() {
    let mut arrivals = Arrivals::default();
    assert_eq!(arrivals.observe(Vec::new(), seconds(0)), Progress::NothingNew);
    let mut at =
        |now, log| arrivals.observe(vec![file("a", 1, 9), file("log", 2, log)], seconds(now));
    for now in 0..60 {
        assert!(matches!(at(now, now), Progress::Settling(_)), "{now}");
    }
    assert_eq!(at(60, 60), Progress::Settled(vec![file("a", 1, 9)]));
    assert_eq!(at(65, 60), Progress::Settled(vec![file("a", 1, 9), file("log", 2, 60)]));
}

#[test]
fn unfinished_files_are_passed_over() {
    let names = ["a.pdf", "a.pdf.part", "b.CRDOWNLOAD", ".DS_Store", "~$c.docx", "d~", "part"];
    let kept = without_placeholders(names.iter().map(|name| file(name, 0, 0)).collect());
    assert_eq!(kept, [file("part", 0, 0)]);
}

fn source() -> impl Strategy<Value = WebhookSource> {
    prop::sample::select(vec![Github, Sentry, Pagerduty, Bearer])
}

fn typed_trigger() -> impl Strategy<Value = Value> {
    let name = prop::sample::select(vec![
        "type", "Kind", "source", "events", "event", "command", "path", "computer", "龜",
    ]);
    let word = "webhook|Watch|FOLDER|github|bot|host|~/in|a, b|\\*|\\.\\.|.{0,80}";
    let value = prop_oneof![
        8 => word.prop_map(Value::from),
        1 => prop::collection::vec(word, 0..3).prop_map(Value::from),
        1 => any::<Option<i8>>().prop_map(Value::from),
    ];
    prop::collection::vec((name, value), 0..4).prop_map(Value::from_iter)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_tidied_trigger_reads_back_the_same(typed in typed_trigger()) {
        let parsed = parse(&typed);
        prop_assert_eq!(&parse(&typed.to_string().into()), &parsed);
        match parsed {
            Ok(trigger) => prop_assert_eq!(parse(&json!(trigger)), Ok(trigger)),
            Err(problem) => prop_assert!(json!(problem).to_string().len() < 600),
        }
    }

    #[test]
    fn only_the_right_secret_body_and_scheme_are_genuine(
        source in source(),
        other in source(),
        body in prop::collection::vec(any::<u8>(), 1..200),
        place in any::<prop::sample::Index>(),
        flip in 1..=255u8,
    ) {
        let (secret, sent) = (Secret::new(SECRET), signed(source, SECRET, &body));
        prop_assert!(could_be_genuine(source, &secret, &sent));
        prop_assert_eq!(is_genuine(other, &secret, &sent, &body), other == source);
        for wrong in [&SECRET[..place.index(SECRET.len())], &format!("{SECRET}x")] {
            prop_assert!(!is_genuine(source, &secret, &signed(source, wrong, &body), &body));
        }
        let mut cut = sent.clone();
        let length = cut.0[0].1.len();
        cut.0[0].1.truncate(place.index(length));
        prop_assert!(!is_genuine(source, &secret, &cut, &body));
        let mut changed = body.clone();
        *place.get_mut(&mut changed) ^= flip;
        prop_assert_eq!(is_genuine(source, &secret, &sent, &changed), source == Bearer);
    }

    #[test]
    fn made_up_headers_are_never_genuine_and_never_panic(
        source in source(),
        value in "(sha256=|v1=|Bearer |)([0-9a-f]{64}|.{0,70})",
        body in prop::collection::vec(any::<u8>(), 0..50),
    ) {
        let mut sent = signed(source, SECRET, &body);
        sent.0[0].1 = value.clone();
        sent.0.push(("x-github-event".into(), value.repeat(9)));
        prop_assert!(!is_genuine(source, &Secret::new(SECRET), &sent, &body));
        prop_assert!(Delivery::new(source, &sent, &body).describe().len() < 2_000);
    }

    #[test]
    fn no_span_holds_more_than_the_rate(gaps in prop::collection::vec(0..4u64, 0..150)) {
        let (mut rate, mut now, mut taken) = (Rate::default(), Duration::ZERO, Vec::new());
        for (sent, gap) in gaps.into_iter().enumerate() {
            now += seconds(gap);
            match rate.take(now) {
                Ok(()) => taken.push(now),
                Err(wait) => prop_assert!(sent >= Rate::BURST as usize && wait <= Rate::GAP),
            }
        }
        for (skipped, start) in taken.iter().enumerate() {
            let earned = (now - *start).as_secs() / Rate::GAP.as_secs();
            prop_assert!((taken.len() - skipped) as u64 <= u64::from(Rate::BURST) + earned);
        }
        prop_assert_eq!(rate.take(now + Rate::GAP), Ok(()));
    }

    #[test]
    fn a_file_settles_exactly_when_it_has_been_quiet(
        steps in prop::collection::vec((1..4u64, prop::bool::weighted(0.3)), 0..40),
    ) {
        let (mut arrivals, mut now, mut grew_at) = (Arrivals::default(), 0, 0);
        arrivals.observe(vec![file("a", 1, 0)], seconds(0));
        for (gap, grows) in steps {
            now += gap;
            grew_at = if grows { now } else { grew_at };
            let progress = arrivals.observe(vec![file("a", 1, grew_at)], seconds(now));
            let is_quiet = seconds(now - grew_at) >= Arrivals::QUIET;
            prop_assert_eq!(matches!(progress, Progress::Settled(_)), is_quiet);
        }
    }
}
