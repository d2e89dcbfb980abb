//! Finds the page in a browser's accessibility tree and reads it, on any system.

mod lines;
#[cfg(test)]
mod tests;
mod walk;

use std::time::Duration;

use tokio::time::{Instant, sleep, timeout_at};

use crate::{Error, Own};
use lines::Lines;

pub const ANSWER_WITHIN: Duration = Duration::from_secs(2);
pub const CHILD: char = '\u{fffc}';

pub struct Limits {
    pub elements: usize,
    pub depth: usize,
    pub bytes: usize,
    /// A browser builds its tree only once it is asked for it.
    pub tries: u32,
    pub between_tries: Duration,
    pub in_all: Duration,
}

impl Limits {
    pub const USUAL: Self = Self {
        elements: 20_000,
        depth: 80,
        bytes: 2_000_000,
        tries: 5,
        between_tries: Duration::from_millis(700),
        in_all: Duration::from_secs(20),
    };
}

/// All of it is the page's own text.
#[derive(Debug, Clone, PartialEq)]
pub struct Tab {
    pub title: String,
    pub address: String,
    pub text: String,
    /// A limit was reached, or the browser fell silent.
    pub is_cut: bool,
}

/// An answer took longer than [`ANSWER_WITHIN`].
#[derive(Debug, PartialEq)]
pub struct Silent;

pub trait Tree: Sync {
    type Node: Send + Sync;

    fn focused_window(&self) -> impl Future<Output = Result<Option<Self::Node>, Silent>> + Send;

    /// One that has gone meanwhile is [`Element::UNREAD`].
    fn element(
        &self,
        node: &Self::Node,
    ) -> impl Future<Output = Result<Element<Self::Node>, Silent>> + Send;
}

#[derive(Debug, Clone)]
pub struct Element<Node> {
    pub kind: Kind,
    /// It may hold a [`CHILD`] in the place of each child.
    pub text: String,
    pub children: Vec<Node>,
}

impl<Node> Element<Node> {
    pub const UNREAD: Self = Self { kind: Kind::Unread, text: String::new(), children: Vec::new() };
}

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    Page(Heading),
    /// It has lines of its own.
    Group,
    /// A table's cell.
    Cell,
    /// It shares a line, with space around it, as a button does.
    Apart,
    Inline,
    /// Hidden, or a one-line field: that may hold a password even while it shows its text.
    Unread,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Heading {
    pub title: String,
    pub address: String,
    pub is_loading: bool,
    /// Firefox keeps its other tabs in the tree.
    pub is_showing: bool,
}

/// `None` if no page appears.
pub async fn read<T: Tree>(tree: &T, limits: &Limits, own: &Own) -> Result<Option<Tab>, Error> {
    let deadline = Instant::now() + limits.in_all;
    let mut best = Ok(None);
    for tried in 1..=limits.tries {
        match timeout_at(deadline, front_page(tree, limits)).await {
            Ok(Ok(Some((heading, _)))) if own.is_view(&heading.address) => {
                return Err(Error::OwnView);
            }
            Ok(Ok(Some((Heading { title, address, is_loading, .. }, page)))) => {
                let mut lines = Lines::within(limits.bytes);
                let walked =
                    timeout_at(deadline, walk::text(tree, page, limits, own, &mut lines)).await;
                let (text, is_cut) = (lines.finish(), walked != Ok(Ok(true)));
                let is_ready = !is_loading && !text.is_empty() && walked != Ok(Err(Silent));
                // A try that runs out of time must not replace one that got further.
                let got_further = |tab: &Tab| tab.address == address && tab.text.len() > text.len();
                if !(is_cut && matches!(&best, Ok(Some(earlier)) if got_further(earlier))) {
                    best = Ok(Some(Tab { title, address, text, is_cut }));
                }
                if is_ready {
                    break;
                }
            }
            // What an earlier try has read is better than nothing.
            _ if matches!(best, Ok(Some(_))) => {}
            Ok(Ok(None)) => best = Ok(None),
            Ok(Err(Silent)) | Err(_) => best = Err(Error::Silent),
        }
        if tried == limits.tries || Instant::now() + limits.between_tries >= deadline {
            break;
        }
        sleep(limits.between_tries).await;
    }
    best
}

/// The first web area of the focused window that is not a part of the browser itself.
pub async fn front_page<T: Tree>(
    tree: &T,
    limits: &Limits,
) -> Result<Option<(Heading, Element<T::Node>)>, Silent> {
    let mut waiting = Vec::from_iter(tree.focused_window().await?.map(|window| (window, 0)));
    for _ in 0..limits.elements {
        let Some((node, depth)) = waiting.pop() else { break };
        let element = tree.element(&node).await?;
        match &element.kind {
            Kind::Page(heading) if heading.is_a_tab() => {
                return Ok(Some((heading.clone(), element)));
            }
            Kind::Page(_) | Kind::Unread => {}
            _ if depth >= limits.depth => {}
            _ => waiting.extend(element.children.into_iter().rev().map(|child| (child, depth + 1))),
        }
    }
    Ok(None)
}

impl Heading {
    /// Without an address, it cannot be told from AnyBot's own view.
    fn is_a_tab(&self) -> bool {
        let is_the_browsers = match self.address.split_once("://") {
            Some(("devtools", _)) => true,
            Some(("chrome", rest)) => {
                rest.split('/').next().is_some_and(|host| host.ends_with(".top-chrome"))
            }
            _ => false,
        };
        self.is_showing && !self.address.is_empty() && !is_the_browsers
    }
}
