use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::prelude::*;

use super::*;

const QUICK: Limits =
    Limits { between_tries: Duration::ZERO, in_all: Duration::from_secs(600), ..Limits::USUAL };
const SHOP: &str = "https://shop.example/";
const VIEW: &str = "http://127.0.0.1:4100/";
/// An element with this text never answers.
const STUCK: &str = "stuck";

#[derive(Debug, Clone)]
struct Node(Element<Node>);

/// Each look shows the next window, and then the last for ever.
#[derive(Default)]
struct Script {
    windows: Vec<Node>,
    looks: AtomicUsize,
    asked: AtomicUsize,
    answered: AtomicUsize,
    most_open: AtomicUsize,
}

impl Tree for Script {
    type Node = Node;

    async fn focused_window(&self) -> Result<Option<Node>, Silent> {
        Ok(self.windows.get(self.looks.fetch_add(1, Relaxed)).or(self.windows.last()).cloned())
    }

    async fn element(&self, node: &Node) -> Result<Element<Node>, Silent> {
        let open = self.asked.fetch_add(1, Relaxed) + 1 - self.answered.load(Relaxed);
        self.most_open.fetch_max(open, Relaxed);
        tokio::task::yield_now().await;
        self.answered.fetch_add(1, Relaxed);
        if node.0.text == STUCK { Err(Silent) } else { Ok(node.0.clone()) }
    }
}

fn node(kind: Kind, text: &str, children: impl Into<Vec<Node>>) -> Node {
    Node(Element { kind, text: text.replace('_', "\u{fffc}"), children: children.into() })
}

fn text(text: &str) -> Node {
    node(Kind::Inline, text, [])
}

fn group(children: impl Into<Vec<Node>>) -> Node {
    node(Kind::Group, "", children)
}

fn heading(address: &str) -> Heading {
    Heading { title: "商店".into(), address: address.into(), is_loading: false, is_showing: true }
}

fn page(address: &str, children: impl Into<Vec<Node>>) -> Node {
    node(Kind::Page(heading(address)), "", children)
}

fn run(windows: impl Into<Vec<Node>>, limits: &Limits) -> (Result<Option<Tab>, Error>, Script) {
    let script = Script { windows: windows.into(), ..Script::default() };
    let own = Own { folders: Vec::new(), port: Some(4100) };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
    (runtime.block_on(read(&script, limits, &own)), script)
}

fn tab(text: &str, is_cut: bool) -> Result<Option<Tab>, Error> {
    Ok(Some(Tab { title: "商店".into(), address: SHOP.into(), text: text.into(), is_cut }))
}

#[test]
fn each_browsers_shape_of_tree_gives_one_line_for_a_group() {
    let link = || node(Kind::Inline, "", [text("a link")]);
    let mac = group([text("See "), link(), text(". 你好")]);
    let chromium = node(Kind::Group, "See _. 你好", [text("See "), link(), text(". 你好")]);
    let firefox = node(Kind::Group, "See _. 你好", [link()]);
    let plain = node(Kind::Group, "See a link. 你好", [text("See "), text("a link. 你好")]);
    let row = group([node(Kind::Cell, "1 ", []), node(Kind::Cell, "2", [])]);
    let form = group([
        text("PIN"),
        node(Kind::Unread, "1234", [text("1234")]),
        node(Kind::Apart, "OK", []),
    ]);
    let window = page(SHOP, [mac, group([group([]), chromium]), firefox, plain, row, form]);
    assert_eq!(
        run([window], &QUICK).0,
        tab(&("See a link. 你好\n".repeat(4) + "1 | 2\nPIN OK"), false)
    );
}

#[test]
fn the_page_is_the_first_showing_one_that_is_no_part_of_the_browser() {
    let behind = node(Kind::Page(Heading { is_showing: false, ..heading(VIEW) }), "behind", []);
    let window = group([
        text("toolbar"),
        page("chrome://tab-search.top-chrome/", [text("tabs")]),
        page("", [text("nameless")]),
        behind,
        group([page(
            SHOP,
            [text("outer"), page("about:srcdoc", [text("inner")]), page(VIEW, [text("chat")])],
        )]),
        page("https://other.example/", [text("second")]),
    ]);
    assert_eq!(run([window], &QUICK).0, tab("outer\ninner", false));
}

#[test]
fn anybots_view_is_refused_before_any_of_it_is_asked_for() {
    let (read, script) = run([page(VIEW, [text("chat")])], &QUICK);
    assert_eq!((read, script.asked.into_inner()), (Err(Error::OwnView), 1));
}

#[test]
fn it_tries_five_times_while_the_tree_is_built() {
    let loading = node(Kind::Page(Heading { is_loading: true, ..heading(SHOP) }), "half", []);
    let whole = page(SHOP, [text("whole")]);
    let cases = [
        (vec![whole.clone()], tab("whole", false), 1),
        (
            vec![group([]), text(STUCK), page(SHOP, []), loading.clone(), whole],
            tab("whole", false),
            5,
        ),
        (vec![loading.clone(), page(SHOP, [text(STUCK)])], tab("half", false), 5),
        (vec![loading, text(STUCK)], tab("half", false), 5),
        (vec![page(SHOP, [])], tab("", false), 5),
        (vec![page(SHOP, [group([text("start")]), group([text(STUCK)])])], tab("start", true), 5),
        (vec![text(STUCK)], Err(Error::Silent), 5),
        (vec![group([])], Ok(None), 5),
        (vec![], Ok(None), 5),
    ];
    for (windows, expected, looks) in cases {
        let (read, script) = run(windows, &QUICK);
        assert_eq!((read, script.looks.into_inner()), (expected, looks));
    }
}

#[test]
fn sixteen_elements_are_asked_for_at_once() {
    let (_, script) = run([page(SHOP, vec![text("a"); 100])], &QUICK);
    assert_eq!(script.most_open.into_inner(), 16);
}

#[test]
fn a_page_is_cut_at_twenty_thousand_elements_and_a_depth_of_eighty() {
    assert_eq!(
        run([page(SHOP, vec![text("a"); 20_000])], &QUICK).0,
        tab(&"a".repeat(20_000), false)
    );
    assert_eq!(
        run([page(SHOP, vec![text("a"); 20_001])], &QUICK).0,
        tab(&"a".repeat(20_000), true)
    );
    let at_depth =
        |depth| page(SHOP, [(1..depth).fold(text("deep"), |inner, _| group([inner])), text("end")]);
    assert_eq!(run([at_depth(80)], &QUICK).0, tab("deep\nend", false));
    assert_eq!(run([at_depth(81)], &QUICK).0, tab("end", true));
    assert_eq!(
        run([page(SHOP, [text("龜龜龜")])], &Limits { bytes: 4, ..QUICK }).0,
        tab("龜龜", true)
    );
}

fn any_tree() -> impl Strategy<Value = Node> {
    let secret = Just(node(Kind::Unread, "secret", [text("secret")]));
    let leaf = prop_oneof![secret, "[a龜 \n_]{0,5}".prop_map(|it| text(&it))];
    leaf.prop_recursive(5, 60, 5, |inner| {
        let kind = prop::sample::select(vec![Kind::Group, Kind::Cell, Kind::Apart, Kind::Inline]);
        (kind, "[a _]{0,4}", prop::collection::vec(inner, 0..5))
            .prop_map(|(kind, text, children)| node(kind, &text, children))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_tree_gives_tidy_lines_and_no_secret_within_the_limit(tree in any_tree(), elements in 1..40usize) {
        let (read, script) = run([page(SHOP, [tree])], &Limits { elements, tries: 1, ..QUICK });
        let text = read.unwrap().unwrap().text;
        prop_assert!(script.asked.into_inner() <= 1 + elements);
        let has_stray = text.contains("secret") || text.contains('\u{fffc}');
        prop_assert!(!has_stray && text.lines().all(|line| !line.is_empty() && line == line.trim()));
    }
}
