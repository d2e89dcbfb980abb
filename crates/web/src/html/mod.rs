//! From HTML to Markdown. Navigation is moved to the end and not thrown away, so a wrong guess at
//! the main content costs only the order.

mod looks;
mod markdown;
mod outskirts;
mod tables;
#[cfg(test)]
mod tests;
mod tidy;

use std::io;

use dom_query::{Document, Matcher, NodeRef};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::MOST_BYTES;

const REST: &str = "--- The rest of the page ---";
/// With scripts and fewer letters than this, a page is probably filled in by them.
const SHELL_LETTERS: usize = 200;

/// What is wanted of an HTML page.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum View {
    /// All of it as Markdown, main content first.
    Whole,
    /// The main content's words, without the addresses of links, which often change by themselves.
    Main,
    /// The words of all that a CSS selector matches.
    Selected(String),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Job {
    pub url: String,
    pub view: View,
    pub html: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Reading {
    pub text: String,
    pub is_cut: bool,
    pub needs_script: bool,
}

pub fn is_selector(text: &str) -> bool {
    Matcher::new(text).is_ok()
}

pub(crate) fn read(Job { url, view, html }: &Job) -> io::Result<Reading> {
    let document = Document::from(html.as_str());
    let url = Url::parse(url).map_err(io::Error::other)?;
    let (mut text, needs_script) = match view {
        View::Selected(selector) => (selected(&document, selector), false),
        View::Whole | View::Main => {
            let has_script = document.select_single("script").exists();
            let title = squeezed(&document.select_single("head > title").text());
            let body = tidy::body(&document, &url);
            let is_shell = has_script && letters(&body) < SHELL_LETTERS;
            let (main, rest) = outskirts::split(body);
            match view {
                View::Whole => (whole(&title, &main, &rest)?, is_shell),
                _ => (main.formatted_text().to_string(), is_shell),
            }
        }
    };
    let is_cut = text.len() > MOST_BYTES;
    text.truncate(text.floor_char_boundary(MOST_BYTES));
    Ok(Reading { text, is_cut, needs_script })
}

fn whole(title: &str, main: &NodeRef<'_>, rest: &[NodeRef<'_>]) -> io::Result<String> {
    let lead = |lead: String, text: &str| (!text.is_empty()).then(|| lead + text);
    let parts = [
        lead("Title: ".into(), title),
        lead(String::new(), &markdown::of(&[*main])?),
        lead(format!("{REST}\n\n"), &markdown::of(rest)?),
    ];
    Ok(parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n"))
}

fn selected(document: &Document, selector: &str) -> String {
    let Some(found) = document.try_select(selector) else { return String::new() };
    found.select("script, style").remove();
    looks::spell_out(document);
    let words = |node: &NodeRef<'_>| match node.formatted_text().trim() {
        // A price is often also in a `meta` or an `input`. An empty element still says that it is there.
        "" => node.attr("content").or(node.attr("value")).map_or("(empty)".into(), Into::into),
        text => text.to_owned(),
    };
    found.nodes().iter().map(words).collect::<Vec<_>>().join("\n")
}

fn letters(node: &NodeRef<'_>) -> usize {
    node.text().chars().filter(|letter| !letter.is_whitespace()).count()
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
