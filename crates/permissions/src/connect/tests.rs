use std::net::{Ipv4Addr, Ipv6Addr};

use anybot_protocol::{
    Answer, Ask, AskState, Body, BotId, Grant, GrantId, Item, ItemId, TextState, TurnId,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{Rights, tidy_address};

const OWN_PORT: u16 = 7117;
const PUBLIC: &str = "93.184.216.34";
const LEVELS: [Level; 4] = [Level::Always, Level::AskFirst, Level::AskEveryTime, Level::Never];

fn ip(text: &str) -> IpAddr {
    text.parse().unwrap()
}

fn rights(grants: &[(Coverage, Level)]) -> Rights {
    let grant = |(coverage, level): &(Coverage, Level)| Grant {
        id: GrantId(1),
        bot: BotId(1),
        computer: None,
        for_bot: None,
        coverage: coverage.clone(),
        level: *level,
        without_undo: false,
    };
    Rights { network: true, grants: grants.iter().map(grant).collect(), ..Rights::default() }
}

fn situation(listed: &[&str], grants: &[(Coverage, Level)]) -> Situation {
    let mut situation = Situation { rights: vec![rights(grants)], ..Situation::default() };
    situation.settings.network_allow = listed.iter().map(|entry| (*entry).to_owned()).collect();
    situation
}

fn attempt(destination: &str, addresses: &[&str]) -> Attempt {
    Attempt {
        destination: Destination::parse(destination).unwrap(),
        own_port: Some(OWN_PORT),
        interfaces: vec![
            Interface { address: ip("151.101.7.7"), prefix: 24 },
            Interface { address: ip("2a00:1:2:3::7"), prefix: 128 },
            Interface { address: ip("26.1.1.1"), prefix: 8 },
        ],
        addresses: Some(addresses.iter().map(|address| ip(address)).collect()),
        answers: Answers::default(),
    }
}

fn site(host: &str) -> Coverage {
    Coverage::Site { host: host.into() }
}

fn address(host: &str, port: u16) -> Coverage {
    Coverage::Address { host: host.into(), port }
}

fn brief(judgement: Judgement) -> String {
    match judgement {
        Judgement::Open { route, .. } => format!("{:?} {:?}", route.upstream, route.addresses),
        Judgement::Ask { subject: Subject::Address { address, .. }, .. } => {
            format!("ask {address}")
        }
        Judgement::Ask { .. } => "ask site".into(),
        Judgement::Refuse(Closed::Never(_)) => "Never".into(),
        Judgement::Refuse(Closed::Denied(_)) => "Denied".into(),
        Judgement::Refuse(closed) => format!("{closed:?}"),
        Judgement::LookUp => "look up".into(),
    }
}

fn item(turn: i64, text: &str, body: Body) -> Item {
    Item {
        id: ItemId(1),
        turn_id: Some(TurnId(turn)),
        at_ms: 0,
        text: text.into(),
        helper: None,
        body,
    }
}

fn message(turn: i64, text: &str) -> Item {
    item(turn, text, Body::User { steering: false, delivered: true, attachments: Vec::new() })
}

fn card(turn: i64, subject: Subject, answer: Answer) -> Item {
    let state = AskState::Answered { answer };
    let ask = Ask { computer: "bot".into(), subject, cautions: Vec::new(), always: None, state };
    item(turn, "", Body::Request(ask))
}

fn deny() -> Answer {
    Answer::Deny { reason: String::new() }
}

/// What happens to a name before any lookup, in a private topic of these items.
fn in_topic(items: &[Item], situation: &Situation, host: &str) -> String {
    let mut sites = Sites::default();
    items.iter().for_each(|item| sites.read(item));
    let attempt = Attempt { addresses: None, ..attempt(&format!("{host}:443"), &[]) };
    brief(judge(&attempt, situation, Some(&sites)))
}

#[test]
fn addresses_fall_into_their_classes() {
    let table = [
        (Class::Public, "1.1.1.1 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.0.1"),
        (Class::Public, "172.32.0.0 192.169.0.1 198.20.0.1 223.255.255.255 26.2.2.2 151.101.8.1"),
        (
            Class::Public,
            "2606:4700::1 ::ffff:1.1.1.1 64:ff9b::101:101 2002:101:101:: 2a00:1:2:4::1",
        ),
        (
            Class::ThisMachine,
            "127.0.0.1 127.255.0.9 ::1 ::ffff:127.0.0.1 151.101.7.7 2a00:1:2:3::7",
        ),
        (Class::Private, "10.0.0.1 172.16.0.0 172.31.255.255 192.168.1.1 100.64.0.1 198.19.0.1"),
        (Class::Private, "fc00::1 fd12::1 fec0::1 ::ffff:10.0.0.1 151.101.7.1 2a00:1:2:3::1"),
        (Class::LinkLocal, "169.254.169.254 169.254.0.1 ::ffff:169.254.169.254 fe80::1 febf::1"),
        (Class::LinkLocal, "100.100.100.200 168.63.129.16 192.0.0.192 fd00:ec2::254 fd20:ce::254"),
        (Class::Unusable, "0.0.0.0 0.1.2.3 :: ::ffff:0.0.0.0 224.0.0.1 240.0.0.1 255.255.255.255"),
        (Class::Unusable, "192.0.2.1 198.51.100.1 203.0.113.1 2001:db8::1 ff02::1 100::1 2001::1"),
        (Class::Unusable, "::127.0.0.1 ::1.1.1.1 ::ffff:0:7f00:1 64:ff9b::7f00:1 64:ff9b:1::1"),
        (Class::Unusable, "64:ff9b::a9fe:a9fe 2002:7f00:1:: 2002:c0a8:101::1"),
    ];
    let interfaces = attempt("a:1", &[]).interfaces;
    for (class, addresses) in table {
        for address in addresses.split(' ') {
            assert_eq!(classify(ip(address), &interfaces), class, "{address}");
        }
    }
}

#[test]
fn odd_spellings_become_the_plain_one() {
    let table = [
        ("127.0.0.1", "2130706433 0x7f000001 0177.0.0.1 127.1 0x7f.1 127.0.0.1. %31%32%37.0.0.1"),
        ("127.0.0.1", "[::ffff:7f00:1] ::ffff:127.0.0.1 １２７。０。０。１"),
        ("[::1]", "::1 [0:0:0:0:0:0:0:1]"),
        ("localhost", "LOCALHOST localhost. ｌｏｃａｌｈｏｓｔ"),
        ("xn--bcher-kva.de", "Bücher.de"),
    ];
    for (plain, spellings) in table {
        for spelling in spellings.split(' ') {
            assert_eq!(Host::parse(spelling).unwrap().to_string(), plain, "{spelling}");
        }
    }
    let long = "a.".repeat(130);
    for bad in
        ["", ".", "a..b", "1.2.3.4..", "a b", "a@b", "a\nb", "[fe80::1%1]", "1.2.3.256", &long]
    {
        assert_eq!(Host::parse(bad), None, "{bad}");
    }
}

#[test]
fn entries_of_the_list_are_tidied_or_refused() {
    let table = [
        (" NAS.local.:5000 ", "nas.local:5000"),
        ("[0::1]:80", "[::1]:80"),
        ("http://localhost:3000/", "localhost:3000"),
        ("HTTPS://wiki.corp", "wiki.corp:443"),
        ("http://[::1]", "[::1]:80"),
        ("0x7f.1:080", "127.0.0.1:80"),
    ];
    for (typed, tidy) in table {
        assert_eq!(tidy_address(typed).as_deref(), Some(tidy));
    }
    let bad = "nas nas: :80 nas:0 nas:65536 nas:+80 ::1:80 *.corp:80 10.0.0.0/8:80 0.0.0.0:80 \
               me@nas:80 http://nas/only/this http://nas:0 ftp://nas:21";
    for typed in bad.split(' ') {
        assert_eq!(tidy_address(typed), None, "{typed}");
    }
}

#[test]
fn each_kind_of_destination_gets_its_decision() {
    let listed = ["localhost:3000", "nas.lan:80", "10.0.0.9:80", "169.254.7.7:80", "app.corp:80"];
    let situation = situation(&listed, &[(address("10.0.0.8", 80), Level::Never)]);
    let table: [(&str, &[&str], &str); 22] = [
        ("a.com:443", &[PUBLIC], "ByAddress [93.184.216.34]"),
        ("a.com:443", &["127.0.0.1", PUBLIC, "169.254.169.254"], "ByAddress [93.184.216.34]"),
        ("a.com:7117", &[PUBLIC], "ByAddress [93.184.216.34]"),
        ("a.com:443", &["169.254.169.254", "10.0.0.1"], "ask 10.0.0.1"),
        ("a.com:80", &["::ffff:169.254.169.254"], "LinkLocal"),
        ("a.com:80", &["10.0.0.8"], "Never"),
        ("a.com:80", &["10.0.0.1", "10.0.0.9"], "Bypass [10.0.0.9]"),
        ("pypi.org:443", &[PUBLIC], "ByName [93.184.216.34]"),
        ("pypi.org:443", &["10.0.0.1"], "ask 10.0.0.1"),
        ("127.1:3000", &[], "Bypass [127.0.0.1]"),
        ("app.localhost:3000", &[PUBLIC], "Bypass [127.0.0.1, ::1]"),
        ("localhost:3001", &[], "ask 127.0.0.1"),
        ("127.0.0.2:3000", &[], "ask 127.0.0.2"),
        ("0.0.0.0:3000", &[], "Unusable"),
        ("151.101.7.7:7117", &[], "OwnPort"),
        ("nas.lan:80", &["192.168.1.5"], "Bypass [192.168.1.5]"),
        ("nas.lan:80", &["169.254.169.254"], "LinkLocal"),
        ("169.254.7.7:80", &[], "Bypass [169.254.7.7]"),
        // Only the upstream proxy can resolve these.
        ("wiki.corp:80", &[], "ask wiki.corp"),
        ("app.corp:80", &[], "ByName []"),
        ("pypi.org:443", &[], "ByName []"),
        ("metadata.google.internal:80", &[], "LinkLocal"),
    ];
    for (destination, addresses, expected) in table {
        let judgement = judge(&attempt(destination, addresses), &situation, None);
        assert_eq!(brief(judgement), expected, "{destination} at {addresses:?}");
    }
}

#[test]
fn behind_a_fake_ip_vpn_registries_are_open_and_one_entry_opens_public_names() {
    let entry = tidy_address(" 198.18.0.0/15 ").unwrap();
    let (open, asks) = ("ByName [198.18.0.9]", "ask 198.18.0.9");
    for (destination, found, expected) in [
        ("pypi.org:443", "198.18.0.9", [open, open]),
        ("a.com:443", "198.18.0.9", [asks, open]),
        ("a.com:7117", "198.18.0.9", [asks, asks]),
        ("198.18.0.9:443", "198.18.0.9", [asks, asks]),
        ("db.orb.local:80", "198.18.0.9", [asks, asks]),
        ("nas.home.arpa:80", "198.18.0.9", [asks, asks]),
        ("router:80", "198.18.0.9", [asks, asks]),
        ("a.com:443", "10.0.0.1", ["ask 10.0.0.1"; 2]),
    ] {
        let judged = [situation(&[], &[]), situation(&[&entry], &[])]
            .map(|situation| brief(judge(&attempt(destination, &[found]), &situation, None)));
        assert_eq!(judged, expected, "{destination}");
    }
    assert_eq!(in_topic(&[], &situation(&[&entry], &[]), "a.com"), "ask site");
}

#[test]
fn each_level_of_a_grant_counts_its_own_answers() {
    for (destination, coverage) in
        [("10.0.0.1:80", address("10.0.0.1", 80)), ("a.com:80", site("a.com"))]
    {
        let just = vec![coverage.clone()];
        let answers = [
            Answers::default(),
            Answers { allowed: just.clone(), ..Answers::default() },
            Answers { allowed: just.clone(), allowed_now: just, ..Answers::default() },
        ];
        let opens = LEVELS.map(|level| {
            answers.clone().map(|answers| {
                let attempt = Attempt { answers, ..attempt(destination, &[PUBLIC]) };
                let situation = situation(&[], &[(coverage.clone(), level)]);
                let judgement = judge(&attempt, &situation, Some(&Sites::default()));
                matches!(judgement, Judgement::Open { .. })
            })
        });
        assert_eq!(opens, [[true; 3], [false, true, true], [false, false, true], [false; 3]]);
    }
}

#[test]
fn only_a_site_that_the_person_named_is_looked_up_unasked() {
    let table = [
        ("see example.com.", "example.com docs.example.com", "badexample.com example.com.evil.net"),
        ("請看example.com的內容，和「https://docs.rs/url」", "example.com docs.rs", "url"),
        ("see docs.example.com", "a.docs.example.com", "example.com www.example.com"),
        ("[a.com](https://me:pw@B.dev:8443/x?to=c.com)", "a.com b.dev", "c.com me"),
        ("https://a.com@b.com and www.c.shop!", "b.com www.c.shop", "a.com"),
        ("notes.md setup.py run.sh a.zip user.name www.md", "", "notes.md setup.py run.sh a.zip"),
        ("user.name www.md ~/a.com ./b.com bob@c.com", "", "user.name www.md a.com b.com c.com"),
        ("github.io co.uk com.tw amazonaws.com", "", "a.github.io a.co.uk a.com.tw"),
        (
            "amazonaws.com https://vercel.app http://com",
            "",
            "a.s3.amazonaws.com a.vercel.app a.com",
        ),
        ("https://me.github.io http://wiki.corp", "me.github.io wiki.corp", "you.github.io"),
        ("", "pypi.org registry.npmjs.org", "github.com a.pypi.org upload.pypi.org 1.1.1.1"),
    ];
    for (text, named, others) in table {
        for (hosts, expected) in [(named, "look up"), (others, "ask site")] {
            for host in hosts.split_whitespace() {
                let judged = in_topic(&[message(1, text)], &situation(&[], &[]), host);
                assert_eq!(judged, expected, "{host} after {text}");
            }
        }
    }
}

#[test]
fn a_topic_remembers_only_what_the_person_said() {
    let asked = |turn, answer| card(turn, Subject::Site { host: "a.com".into() }, answer);
    let command = |answer| {
        let command = "curl https://a.com/x".into();
        card(1, Subject::Command { command, cwd: None, writes: None }, answer)
    };
    let reply = Body::AssistantText { state: TextState::Complete, model: String::new() };
    let table = [
        (vec![item(1, "https://a.com", reply)], "ask site"),
        (vec![command(Answer::Once)], "look up"),
        (vec![command(deny())], "ask site"),
        (vec![asked(1, Answer::Once)], "look up"),
        (vec![asked(1, Answer::Always)], "ask site"),
        (vec![asked(1, deny()), message(2, "go on")], "Denied"),
        (vec![asked(1, deny()), message(1, "why a.com?")], "Denied"),
        (vec![asked(1, deny()), message(2, "use a.com")], "look up"),
    ];
    for (items, expected) in table {
        assert_eq!(in_topic(&items, &situation(&[], &[]), "a.com"), expected, "{items:?}");
    }
    assert_eq!(in_topic(&[asked(1, deny())], &situation(&[], &[]), "x.a.com"), "Denied");
    assert_eq!(in_topic(&[asked(1, Answer::Once)], &situation(&[], &[]), "x.a.com"), "ask site");
}

#[test]
fn direct_mode_asks_for_a_site_while_its_rule_stands_and_always_for_an_address() {
    let mut situation = situation(&[], &[]);
    situation.settings.ask_rules.clear();
    assert_eq!(in_topic(&[], &situation, "a.com"), "ask site");
    situation.settings.direct_mode = true;
    assert_eq!(in_topic(&[], &situation, "a.com"), "look up");
    assert_eq!(in_topic(&[], &situation, "10.0.0.1"), "ask 10.0.0.1");
    situation.settings.ask_rules.push(Rule::NewSite);
    assert_eq!(in_topic(&[], &situation, "a.com"), "ask site");
}

#[test]
fn only_opened_loopback_ports_are_forwarded() {
    let listed = ["localhost:3", "[::1]:1", "10.0.0.1:4", "localhost:7117", "127.0.0.1:3"];
    let grants =
        [(address("127.0.0.1", 2), Level::AskFirst), (address("localhost", 5), Level::Never)];
    let mut situation = situation(&listed, &grants);
    assert_eq!(forwarded_ports(&situation, Some(OWN_PORT)), [1, 2, 3]);
    situation.rights[0].network = false;
    assert!(forwarded_ports(&situation, Some(OWN_PORT)).is_empty());
}

fn any_address() -> impl Strategy<Value = IpAddr> {
    let starts = vec![[127, 0], [10, 1], [192, 168], [169, 254], [0, 0], [93, 184], [151, 101]];
    let v4 = (prop::sample::select(starts), any::<[u8; 2]>())
        .prop_map(|([a, b], [c, d])| Ipv4Addr::new(a, b, c, d));
    prop_oneof![
        v4.clone().prop_map(IpAddr::from),
        v4.prop_map(|address| address.to_ipv6_mapped().into()),
        any::<u128>().prop_map(|bits| Ipv6Addr::from_bits(bits).into()),
    ]
}

fn any_rights() -> impl Strategy<Value = Rights> {
    let coverages = vec![site("a.com"), address("a.com", 80), address("10.0.0.1", 80)];
    let grant = (prop::sample::select(coverages), prop::sample::select(LEVELS.to_vec()));
    (prop::collection::vec(grant, 0..3), prop::bool::weighted(0.9))
        .prop_map(|(grants, network)| Rights { network, ..rights(&grants) })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn without_leave_only_public_addresses_pass(found in prop::collection::vec(any_address(), 1..5)) {
        let attempt = Attempt { addresses: Some(found.clone()), ..attempt("a.com:80", &[]) };
        let public: Vec<IpAddr> = found
            .iter()
            .map(IpAddr::to_canonical)
            .filter(|address| classify(*address, &attempt.interfaces) == Class::Public)
            .collect();
        match judge(&attempt, &situation(&[], &[]), None) {
            Judgement::Open { route, .. } => prop_assert_eq!(route.addresses, public),
            _ => prop_assert!(public.is_empty()),
        }
    }

    #[test]
    fn nothing_opens_anybots_own_port(last in 0..1u32 << 24, spelling in 0..5usize) {
        let own = Ipv4Addr::from_bits(127 << 24 | last);
        let host = [
            own.to_string(),
            own.to_bits().to_string(),
            format!("{:#x}", own.to_bits()),
            format!("[{}]", own.to_ipv6_mapped()),
            "a.com".to_owned(),
        ][spelling].clone();
        let (place, coverage) = (format!("{host}:{OWN_PORT}"), address(&host, OWN_PORT));
        let mut attempt = attempt(&place, &[&own.to_string()]);
        attempt.answers.allowed = vec![coverage.clone()];
        let situation = situation(&[&place], &[(coverage, Level::Always)]);
        prop_assert_eq!(judge(&attempt, &situation, None), Judgement::Refuse(Closed::OwnPort));
    }

    #[test]
    fn no_wrapping_makes_an_address_public(address in any_address()) {
        let IpAddr::V4(inner) = address.to_canonical() else { return Ok(()) };
        let bits = u128::from(inner.to_bits());
        for wrapped in [bits, 0xffff << 32 | bits, 0x64_ff9b << 96 | bits, 0x2002 << 112 | bits << 80] {
            if classify(Ipv6Addr::from_bits(wrapped).into(), &[]) == Class::Public {
                prop_assert_eq!(classify(inner.into(), &[]), Class::Public);
            }
        }
    }

    #[test]
    fn two_bots_reach_only_what_each_reaches(
        bots in [any_rights(), any_rights()],
        address in prop::sample::select(vec![PUBLIC, "10.0.0.1"]),
        private: bool,
    ) {
        let sites = Sites::default();
        let opens = |rights: &[Rights]| {
            let situation = Situation { rights: rights.to_vec(), ..Situation::default() };
            let attempt = attempt("a.com:80", &[address]);
            matches!(judge(&attempt, &situation, private.then_some(&sites)), Judgement::Open { .. })
        };
        prop_assert!(!opens(&bots) || opens(&bots[..1]) && opens(&bots[1..]));
    }

    #[test]
    fn a_host_has_one_spelling(text in "([0-9a-fxX]{0,4}[.:%\\[\\]。ü-]?){1,8}") {
        for host in Host::parse(&text).into_iter().chain(naming::hosts_in(&format!("http://{text}"))) {
            prop_assert_eq!(Host::parse(&host.to_string()), Some(host));
        }
        if let Some(tidy) = tidy_address(&format!("{text}:80")) {
            prop_assert_eq!(tidy_address(&tidy), Some(tidy));
        }
    }
}
