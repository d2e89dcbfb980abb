use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn reading(view: View, html: &str) -> Reading {
    read(&Job { url: "https://example.com/a/b".into(), view, html: html.into() }).unwrap()
}

fn markdown(html: &str) -> String {
    reading(View::Whole, html).text
}

#[test]
fn the_main_content_comes_first_with_whole_links_and_nothing_is_lost() {
    let html = "<title> Tea\n&amp; more</title><style>p{}</style><nav><a href=/>Home</a></nav>
        <main><h1>Oolong</h1><p>See <a href='../c?d=1&amp;e' title=noise>prices</a>,
        <a href='#top'>top</a> or <a href='javascript:go()'>go</a>.<script>var secret</script>
        <p><img src=cup.png alt='A cup'><img src=pixel.gif><img alt=Logo src='data:image/png,AA'>
        <pre>let  x;\n</pre><ul><li>one<li>two</ul></main><footer>© Us</footer>";
    let expected = "Title: Tea & more\n\n# Oolong\n\n\
        See [prices](https://example.com/c?d=1&e), top or go.\n\n\
        ![A cup](https://example.com/a/cup.png)Logo\n\n```\nlet  x;\n```\n\n- one\n- two\n\n\
        --- The rest of the page ---\n\n[Home](https://example.com/)\n\n© Us";
    assert_eq!(markdown(html), expected);
}

#[test]
fn a_page_that_marks_no_main_content_still_leads_with_it() {
    for html in [
        "<header>Menu</header><article><header>The news</header>is that it rains.</article>",
        "<div class='navbar wide'>Menu</div><p>The news is that it rains.",
        "<div><div><a href=/m>Menu</a> | </div><div><h1>The news</h1>is that it rains.</div></div>",
        "<main><header><h1>The news</h1><ul><li>Menu</ul></header>is that it rains.</main>",
        "<main> </main><nav>Menu</nav><div hidden>The news is that it rains.</div>",
    ] {
        let text = markdown(html);
        let (main, rest) = text.split_once(REST).unwrap();
        assert!(
            main.contains("The news") && main.contains("rains") && rest.contains("Menu"),
            "{text}"
        );
    }
    let list = "<nav><a href=/1>First story</a> <a href=/2>Second story</a></nav><p>Hi";
    assert!(markdown(list).starts_with("[First story](https://example.com/1)"));
}

#[test]
fn tables_of_values_stay_tables_and_tables_for_layout_do_not() {
    let values = "<table><caption>Fares</caption><tr><td>City<td>Day<td>Fare
        <tr><th rowspan=2>台北<td>Mon<td>1|2<tr><td colspan=2><a href=x>Closed</a></table>";
    let expected = "Fares\n\n| City | Day | Fare |\n| - | - | - |\n| 台北 | Mon | 1\\|2 |\n\
        | 台北 | [Closed](https://example.com/a/x) |   |";
    assert_eq!(markdown(values), expected);
    let layout = format!("<table><tr><td>Left<td>{values}</table>");
    assert_eq!(markdown(&layout), format!("Left\n\n{expected}"));
}

#[test]
fn text_is_left_as_it_was_written() {
    let html =
        r"<p>1. a_b &amp; *c* [d] | C:\e &lt;f&gt; <code>\n</code><select><option>S<option>M";
    assert_eq!(markdown(html), "1. a_b & *c* [d] | C:\\e <f> `\\n`\n\nS, M");
}

#[test]
fn looks_that_change_a_figure_are_spelled_out() {
    let half = "<mfrac><mn>1</mn><mn>2</mn></mfrac>";
    for (html, expected) in [
        ("$19<sup>99</sup> 1<sup>st</sup> 1<sup>1</sup>/<sub>2</sub>", "$19^99 1st 1 1/2"),
        ("H<sub>2</sub>O log<sub>2</sub>8", "H2O log_(2)8"),
        ("<del>$<s>100</s> </del>$80 <i class=line-through></i>", "~~$100~~ $80"),
        ("<span style='text-decoration: line-through'>30</span>20", "~~30~~20"),
        (&format!("<math><msup><mi>x</mi>{half}</msup></math>"), "x^(((1)/(2)))"),
        (&format!("<math alttext='1/2'>{half}</math>"), "1/2"),
        ("<div style=display:flex><span>12</span><span>34</span></div>", "12 34"),
        ("<svg aria-label=No></svg>or<svg><title>Yes</title></svg><svg>x</svg>", "No or Yes"),
        ("<button disabled>Buy</button>", "Buy (disabled)"),
    ] {
        assert_eq!(markdown(html), expected);
        assert_eq!(reading(View::Main, html).text, expected);
    }
    let price = View::Selected("#price".into());
    assert_eq!(reading(price, "<del id=price>1<sup>00</sup></del>").text, "~~1^00~~");
    let lists = "<ol reversed><li>x<li value=9>y<li>z</ol>or<ol type=A start=2><li>w</ol>";
    assert_eq!(markdown(lists), "- 3. x\n- 9. y\n- 8. z\n\nor\n\n- B. w");
}

#[test]
fn what_lies_elsewhere_is_linked() {
    for html in [
        "<meta http-equiv=Refresh content=\"0; URL='/there'\">",
        "<frameset><frame src=/there></frameset>",
        "<base href=/><iframe src=there></iframe>",
        "<a href=/there aria-label=Next><svg></svg></a>",
    ] {
        assert!(markdown(html).ends_with("](https://example.com/there)"), "{html}");
    }
}

#[test]
fn only_a_page_with_scripts_and_few_words_needs_them() {
    let shell = reading(View::Whole, "<noscript><p>Turn it on</noscript><script src=a></script>");
    assert_eq!((shell.text.as_str(), shell.needs_script), ("Turn it on", true));
    assert!(!reading(View::Whole, "<p>Short").needs_script);
    assert!(
        !reading(View::Whole, &format!("<script></script>{}", "word ".repeat(99))).needs_script
    );
}

#[test]
fn a_watch_sees_words_alone() {
    let html = "<meta itemprop=price content=990><nav>12:00</nav><main><h1>Kettle</h1>
        <p class=price><a href='/buy?session=1'>NT$ 990</a><script>now()</script></main>";
    assert_eq!(reading(View::Main, html).text, "Kettle\n\nNT$ 990");
    for (selector, text) in [(".price, [itemprop]", "990\nNT$ 990"), ("#gone", "")] {
        assert_eq!(reading(View::Selected(selector.into()), html).text, text);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_arrangement_of_tags_loses_a_word(tags in prop::collection::vec(prop::sample::select(vec![
        "<main>", "</main>", "<nav>", "</nav>", "<header>", "<h1>", "</h1>", "<a href=/>", "</a>",
        "<table>", "</table>", "<tr>", "<td>", "<th>", "<td rowspan=2>", "<td colspan=2>", "<thead>",
        "<tfoot>", "<caption>", "<ul>", "<li>", "<p>", "<pre>", "<b>", "<div class=footer>", "</div>",
        "<noscript>", "<form>", "<dl><dd>", "<article>", "<button>", "<details>", "<del>", "<sup>",
        "<ol reversed>", "<div class=flex>",
    ]), 0..25)) {
        let html: String = tags.iter().enumerate().map(|(at, tag)| format!("{tag}w{at}w")).collect();
        let text = markdown(&html);
        for at in 0..tags.len() {
            prop_assert!(text.contains(&format!("w{at}w")), "{} lost {}: {}", html, at, text);
        }
    }
}
