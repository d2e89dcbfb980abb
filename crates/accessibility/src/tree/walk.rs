//! A page's text, in reading order.

use futures_util::future::try_join_all;

use super::lines::{Gap, Lines};
use super::{CHILD, Element, Kind, Limits, Silent, Tree};
use crate::Own;

/// How many elements are asked for together.
const AT_ONCE: usize = 16;

enum Step<Node> {
    /// Each with its depth.
    Ask(Node, usize),
    Read(Element<Node>, usize),
    Write(String),
    Leave(Gap),
}

/// Whether all of it fitted the limits.
pub async fn text<T: Tree>(
    tree: &T,
    page: Element<T::Node>,
    limits: &Limits,
    own: &Own,
    lines: &mut Lines,
) -> Result<bool, Silent> {
    let (mut steps, mut left, mut is_whole) = (vec![Step::Read(page, 0)], limits.elements, true);
    while !lines.is_full() {
        match steps.pop() {
            None => return Ok(is_whole),
            Some(Step::Write(text)) => lines.write(&text),
            Some(Step::Leave(gap)) => lines.leave(gap),
            Some(Step::Ask(..)) if left == 0 => break,
            Some(Step::Ask(_, depth)) if depth > limits.depth => is_whole = false,
            Some(next @ Step::Ask(..)) => {
                steps.push(next);
                left -= ask_ahead(tree, &mut steps, AT_ONCE.min(left)).await?;
            }
            Some(Step::Read(Element { kind, text, children }, depth)) => {
                let gap = match kind {
                    Kind::Unread => {
                        lines.leave(Gap::Space);
                        continue;
                    }
                    Kind::Page(heading) if own.is_view(&heading.address) => continue,
                    Kind::Page(_) | Kind::Group => Gap::Line,
                    Kind::Cell => Gap::Cell,
                    Kind::Apart => Gap::Space,
                    Kind::Inline => Gap::None,
                };
                lines.leave(gap);
                steps.push(Step::Leave(gap));
                steps.extend(content(&text, children, depth + 1).into_iter().rev());
            }
        }
    }
    Ok(false)
}

/// Asks for the next elements together, and tells how many they were.
async fn ask_ahead<T: Tree>(
    tree: &T,
    steps: &mut [Step<T::Node>],
    most: usize,
) -> Result<usize, Silent> {
    let mut asking = Vec::new();
    for step in steps
        .iter_mut()
        .rev()
        .take(2 * most)
        .filter(|step| matches!(step, Step::Ask(..)))
        .take(most)
    {
        asking.push(async move {
            if let Step::Ask(node, depth) = &*step {
                *step = Step::Read(tree.element(node).await?, *depth);
            }
            Ok(())
        });
    }
    try_join_all(asking).await.map(|asked| asked.len())
}

/// Firefox keeps text in the parent, with a mark for each child. Chromium does too, but also has
/// a child for each run of text. On a Mac, only those children hold text.
fn content<Node>(text: &str, children: Vec<Node>, depth: usize) -> Vec<Step<Node>> {
    let marks = text.matches(CHILD).count();
    let mut children = children.into_iter().map(|child| Step::Ask(child, depth));
    let text_is_all = marks == 0 && !text.is_empty();
    if !text_is_all && marks < children.len() {
        return children.collect();
    }
    let mut steps = Vec::new();
    for (index, run) in text.split(CHILD).enumerate() {
        steps.extend((index > 0).then(|| children.next()).flatten());
        steps.extend((!run.is_empty()).then(|| Step::Write(run.to_owned())));
    }
    steps
}
