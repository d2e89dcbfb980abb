//! Puts into the text what a page says by its looks, so that $19⁹⁹ does not read as $1999.

use dom_query::{Document, NodeRef};

use super::squeezed;

/// No style sheet is read, so the classes are those of the common frameworks.
const STRUCK: &str =
    "del, s, strike, [style*=line-through], .line-through, .text-decoration-line-through";
const SIDE_BY_SIDE: &str =
    ":is([style*='display:flex'], [style*='display: flex'], .flex, .inline-flex, .d-flex) > *";

/// What a selector has matched stays in its place, unless it is inside an icon or a formula.
pub(super) fn spell_out(document: &Document) {
    // Inner ones first, so that their marks end up inside those of the outer.
    let each = |selector: &str, mark: fn(&NodeRef<'_>)| {
        document.select(selector).nodes().iter().rev().for_each(mark);
    };
    each(":is(svg, [role=img]):not(img, [aria-hidden=true])", icon);
    each("mfrac, msup, msub, msubsup, munder, mover, munderover, msqrt, mroot", arrangement);
    each("math", formula_as_typed);
    each("sup", raised);
    each("sub", lowered);
    each(&format!(":is({STRUCK}):not(:is({STRUCK}) *)"), |node| surround(node, "~~", "~~"));
    each("button[disabled]", |button| surround(button, "", " (disabled)"));
    each("ol[reversed], ol[type=a], ol:has(> li[value])", labels);
    each(SIDE_BY_SIDE, |item| surround(item, "", " "));
}

/// The marks go into its first and last words, since a row or a list cannot hold text itself.
fn surround(node: &NodeRef<'_>, before: &str, after: &str) {
    let has_words = |it: &NodeRef<'_>| it.is_text() && !it.text().trim().is_empty();
    let mut texts = node.descendants_it().filter(has_words);
    let Some(first) = texts.next() else { return };
    let last = texts.last().unwrap_or(first);
    let mut text = first.text().to_string();
    text.insert_str(text.len() - text.trim_start().len(), before);
    first.set_text(text);
    let mut text = last.text().to_string();
    text.insert_str(text.trim_end().len(), after);
    last.set_text(text);
}

fn icon(icon: &NodeRef<'_>) {
    let title = || icon.children_it(false).find(|it| it.has_name("title")).map(|it| it.text());
    let Some(label) = icon.attr("aria-label").or_else(title) else { return };
    if icon.has_name("svg") || icon.text().trim().is_empty() {
        icon.rename("span");
        icon.set_text(format!(" {} ", squeezed(&label)));
    }
}

fn raised(node: &NodeRef<'_>) {
    if node.text().trim_start().starts_with(|it: char| it.is_ascii_digit() || "-−".contains(it)) {
        let is_numerator = matches!(beside(node.next_sibling()).as_str(), "/" | "⁄");
        surround(node, if is_numerator { " " } else { "^" }, "");
    }
}

fn lowered(node: &NodeRef<'_>) {
    let is_digit = |it: char| it.is_ascii_digit();
    if beside(node.prev_sibling()).ends_with(is_digit)
        || beside(node.next_sibling()).starts_with(is_digit)
    {
        surround(node, "_(", ")");
    }
}

fn beside(sibling: Option<NodeRef<'_>>) -> String {
    sibling.filter(NodeRef::is_text).map(|it| it.text().into()).unwrap_or_default()
}

fn arrangement(node: &NodeRef<'_>) {
    const PLAIN: (&str, &str) = ("", "");
    let marks: &[_] = match node.node_name().as_deref() {
        Some("mfrac") => &[("((", ")/"), ("(", "))")],
        Some("msup" | "mover") => &[PLAIN, ("^(", ")")],
        Some("msub" | "munder") => &[PLAIN, ("_(", ")")],
        Some("msubsup" | "munderover") => &[PLAIN, ("_(", ")"), ("^(", ")")],
        Some("mroot") => &[("(", ")"), ("^(1/(", "))")],
        _ => return surround(node, "√(", ")"),
    };
    for (part, (before, after)) in node.element_children().iter().zip(marks) {
        surround(part, before, after);
    }
}

/// Most pages keep the TeX that a formula was made from.
fn formula_as_typed(math: &NodeRef<'_>) {
    let is_tex = |it: &NodeRef<'_>| it.attr("encoding").as_deref() == Some("application/x-tex");
    let annotation = || math.descendants_it().find(is_tex).map(|it| it.text());
    if let Some(tex) = math.attr("alttext").or_else(annotation) {
        math.set_text(tex);
    }
}

/// A Markdown list can only count up in figures.
fn labels(list: &NodeRef<'_>) {
    let number = |node: &NodeRef<'_>, name| node.attr(name)?.trim().parse::<i64>().ok();
    let items: Vec<_> = list.children_it(false).filter(|it| it.has_name("li")).collect();
    let (first, step) = if list.has_attr("reversed") { (items.len() as i64, -1) } else { (1, 1) };
    let mut next = number(list, "start").unwrap_or(first);
    for item in &items {
        let own = number(item, "value").unwrap_or(next);
        let label = match (list.attr("type").as_deref(), own) {
            (Some("a"), 1..=26) => char::from(b'a' + own as u8 - 1).to_string(),
            (Some("A"), 1..=26) => char::from(b'A' + own as u8 - 1).to_string(),
            _ => own.to_string(),
        };
        surround(item, &format!("{label}. "), "");
        next = own.saturating_add(step);
    }
    list.rename("ul");
}
