//! Leaves what a reader can use: words, structure, and addresses that work from anywhere.

use dom_query::{Document, NodeRef, Selection};
use url::Url;

use super::{looks, squeezed, tables};

const UNREADABLE: &str = "script, style, template, canvas, link, meta, datalist";
/// The converter recurses, so whatever lies deeper is kept as plain text.
const DEEPEST: usize = 120;

/// Hidden parts stay: they are often other tabs, or content that a script is about to show.
pub(super) fn body<'a>(document: &'a Document, url: &Url) -> NodeRef<'a> {
    let base = document.base_uri().and_then(|base| url.join(&base).ok()).unwrap_or(url.clone());
    let forward = forwarding_address(document);
    // A page of frames has no body.
    let body = document.body().unwrap_or_else(|| document.html_root());
    document.select(UNREADABLE).remove();
    flatten(body);
    looks::spell_out(document);
    document.select("svg, title").remove();
    if let Some(address) = forward {
        let link = document.tree.new_element("a");
        link.set_attr("href", &address);
        link.set_text("This page forwards to another");
        body.prepend_child(&link);
    }
    let all = Selection::from(body);
    all.select("iframe, frame").nodes().iter().for_each(frame_as_link);
    all.select("img").nodes().iter().for_each(|image| picture(image, &base));
    all.select("a").nodes().iter().for_each(|anchor| link(anchor, &base));
    all.select("select").nodes().iter().for_each(choices_in_a_line);
    all.select("noscript, frameset, select, dt, dd").rename("div");
    all.select("table").nodes().iter().rev().for_each(tables::regularise);
    body
}

fn forwarding_address(document: &Document) -> Option<String> {
    let content = document.select_single("meta[http-equiv='refresh' i]").attr("content")?;
    let (_, address) = content.split_once('=')?;
    Some(address.trim_matches([' ', '"', '\'']).to_owned())
}

fn flatten(root: NodeRef<'_>) {
    let mut waiting = vec![(root, 0)];
    while let Some((node, depth)) = waiting.pop() {
        if depth < DEEPEST {
            waiting.extend(node.element_children().into_iter().map(|child| (child, depth + 1)));
        } else {
            node.set_text(node.formatted_text());
        }
    }
}

fn frame_as_link(frame: &NodeRef<'_>) {
    let Some(source) = frame.attr("src") else { return frame.remove_from_parent() };
    frame.rename("a");
    frame.set_attr("href", &source);
    frame.set_text(format!("Frame {}", frame.attr_or("title", "")).trim());
}

fn choices_in_a_line(select: &NodeRef<'_>) {
    let choices: Vec<_> = select.find(&["option"]).iter().map(|it| squeezed(&it.text())).collect();
    select.set_text(choices.join(", "));
}

/// One without a description tells a reader of text nothing.
fn picture(image: &NodeRef<'_>, base: &Url) {
    let description = squeezed(&image.attr_or("alt", ""));
    match absolute(image, "src", base) {
        _ if description.is_empty() => image.remove_from_parent(),
        Some(source) => {
            image.retain_attrs(&["alt"]);
            image.set_attr("src", source.as_str());
        }
        None => {
            image.rename("span");
            image.set_text(description);
        }
    }
}

fn link(anchor: &NodeRef<'_>, base: &Url) {
    let is_blank = anchor.text().trim().is_empty() && anchor.find(&["img"]).is_empty();
    let label = anchor.attr("aria-label").or(anchor.attr("title"));
    match absolute(anchor, "href", base) {
        Some(target) if !is_blank || label.is_some() => {
            label.filter(|_| is_blank).into_iter().for_each(|label| anchor.set_text(label));
            anchor.remove_all_attrs();
            anchor.set_attr("href", target.as_str());
        }
        _ => anchor.rename("span"),
    }
}

fn absolute(node: &NodeRef<'_>, attribute: &str, base: &Url) -> Option<Url> {
    let target = node.attr(attribute).filter(|it| !it.trim().is_empty() && !it.starts_with('#'))?;
    base.join(&target).ok().filter(|it| matches!(it.scheme(), "http" | "https" | "mailto" | "tel"))
}
