//! The part of an outline that is worth sending: a page of it, or what has changed.

use std::time::Duration;

use similar::{DiffTag, TextDiff};

const FOCUS: &str = " focused [ref=";
const MOST_GONE_LINES: usize = 4;
const LONGEST_CONTEXT: usize = 160;

/// In quarters of a token.
pub(super) fn weight(text: &str) -> usize {
    text.chars().map(weight_of).sum()
}

fn weight_of(character: char) -> usize {
    if character.is_ascii() { 1 } else { 4 }
}

/// From the `offset`th character, to the end of a line if one is near. Never empty before the end.
pub(super) fn page(text: &str, offset: usize, size: usize) -> &str {
    let rest = text.char_indices().nth(offset).map_or("", |(at, _)| &text[at..]);
    let mut used = 0;
    let is_over = |&(at, character): &(usize, char)| {
        used += weight_of(character);
        used > size && at > 0
    };
    let Some((end, _)) = rest.char_indices().find(is_over) else { return rest };
    let line_end = rest[..end].rfind('\n').filter(|at| *at >= end / 2);
    &rest[..line_end.map_or(end, |at| at + 1)]
}

pub(super) fn without_focus(text: &str) -> String {
    text.replace(FOCUS, " [ref=")
}

fn shortened(line: &str) -> String {
    let start = page(line, 0, LONGEST_CONTEXT);
    if start.len() < line.len() { format!("{start}…") } else { line.to_owned() }
}

/// Lines that went (`-`) and came (`+`). A control that only gained the focus is shown unmarked.
pub(super) fn changes(old: &str, new: &str) -> String {
    let (before, after) = (without_focus(old), without_focus(new));
    let diff =
        TextDiff::configure().timeout(Duration::from_millis(200)).diff_lines(&before, &after);
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let mut lines = Vec::new();
    for change in diff.ops() {
        let (gone, come) = (&old[change.old_range()], &new[change.new_range()]);
        if change.tag() == DiffTag::Equal {
            let focused =
                gone.iter().zip(come).filter(|(old, new)| old != new && new.contains(FOCUS));
            lines.extend(focused.map(|(_, line)| format!("  {line}")));
            continue;
        }
        let place = change.new_range().start.checked_sub(1).map(|above| new[above]);
        if let Some(place) = place.map(|line| format!("  {}", shortened(line)))
            && lines.last() != Some(&place)
        {
            lines.push(place);
        }
        lines
            .extend(gone.iter().take(MOST_GONE_LINES).map(|line| format!("- {}", shortened(line))));
        if gone.len() > MOST_GONE_LINES {
            lines.push(format!("- … and {} more", gone.len() - MOST_GONE_LINES));
        }
        lines.extend(come.iter().map(|line| format!("+ {line}")));
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn changes_are_placed_and_a_move_of_the_focus_is_one_line() {
        let old = "a focused [ref=e1]\nb [ref=e2]\nc\nTotal\n1\nd\n";
        let new = "a [ref=e1]\nb focused [ref=e2]\nc\nTotal\n2\nd\n";
        assert_eq!(changes(old, new), "  b focused [ref=e2]\n  Total\n- 1\n+ 2");
        assert_eq!(changes(old, old), "");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..Default::default() })]
        #[test]
        fn pages_fit_and_add_up_to_the_whole(text in "[ab\n龜😀]{0,80}", size in 0..30_usize) {
            let mut read = String::new();
            while read.len() < text.len() {
                let next = page(&text, read.chars().count(), size);
                prop_assert!(!next.is_empty() && weight(next) <= size.max(4));
                read += next;
            }
            prop_assert_eq!(read, text);
        }
    }
}
