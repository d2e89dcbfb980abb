//! Fits as much of a document as there is room for into one excerpt, and finds where to go on.

use serde::{Deserialize, Serialize};

use crate::{Result, Unreadable};

/// An excerpt always gets this far, whatever its headings take.
const SMALLEST_ROOM: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query {
    /// The page or sheet to start at, from 1. A hidden sheet is read only when it is named here.
    pub page: Option<usize>,
    /// The line of that page, or the row of that sheet, from 1. Past its end, the count goes on.
    pub line: usize,
    /// The character of that line, from 1.
    pub column: usize,
    pub most_lines: usize,
    /// In quarters of a token: one for an ASCII character, and four for a Chinese one.
    pub room: usize,
}

impl Query {
    pub fn from_start(room: usize) -> Self {
        Self { page: None, line: 1, column: 1, most_lines: usize::MAX, room }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// `None` in a document that has no pages.
    pub page: Option<usize>,
    pub line: usize,
    pub column: usize,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    /// Headings and notes are on lines of their own, in square brackets.
    pub text: String,
    /// The first thing that did not fit.
    pub next: Option<Position>,
}

/// A page, a sheet, or the whole of a document that has neither.
#[derive(Default)]
pub struct Part {
    pub heading: Option<String>,
    pub notes: Vec<String>,
    /// With their numbers. Those that the query cannot reach may be left out.
    pub lines: Vec<(usize, String)>,
    pub last_line: usize,
    /// The first of the later lines that were left out.
    pub left_out_from: Option<usize>,
    /// It has a picture and no text.
    pub is_scanned: bool,
}

impl Part {
    pub fn of_lines(lines: Vec<String>) -> Self {
        Self { last_line: lines.len(), lines: (1..).zip(lines).collect(), ..Self::default() }
    }

    fn preamble(&self) -> String {
        self.heading.iter().chain(&self.notes).map(|note| format!("[{note}]\n")).collect()
    }
}

pub fn weight(text: &str) -> usize {
    text.chars().map(weight_of).sum()
}

fn weight_of(character: char) -> usize {
    character.len_utf8().next_power_of_two()
}

/// `load` is given a part's number and the first line that is wanted of it.
pub fn excerpt(
    parts: usize,
    query: &Query,
    mut load: impl FnMut(usize, usize) -> Result<Part>,
) -> Result<Excerpt> {
    let first = query.page.unwrap_or(1).max(1);
    if first > parts {
        return Err(Unreadable::NoSuchPage(parts));
    }
    let (mut from, mut column) = (query.line.max(1), query.column.max(1));
    let (mut text, mut room, mut shown) = (String::new(), query.room, 0);
    let mut has_scans = false;
    for number in first..=parts {
        let part = load(number, from)?;
        if from > part.last_line.max(1) {
            from -= part.last_line;
            continue;
        }
        let page = part.heading.is_some().then_some(number);
        let stop =
            |text, line, column| Ok(Excerpt { text, next: Some(Position { page, line, column }) });
        let mut lines = part.lines.iter().filter(|(line, _)| *line >= from).peekable();
        let preamble = part.preamble();
        let opening = weight(&preamble) + lines.peek().map_or(0, |(_, line)| weight(line) + 1);
        if !text.is_empty() && (opening > room || shown == query.most_lines) {
            return stop(text, 1, 1);
        }
        text += &preamble;
        room = room.saturating_sub(weight(&preamble));
        has_scans |= part.is_scanned;
        for (line, content) in lines {
            let content: String = content.chars().skip(column - 1).collect();
            if shown > 0 && (weight(&content) >= room || shown == query.most_lines) {
                return stop(text, *line, 1);
            }
            let start = start_of(&content, room.max(SMALLEST_ROOM));
            text.extend([start, "\n"]);
            if start.len() < content.len() {
                return stop(text, *line, column + start.chars().count());
            }
            (room, shown, column) = (room.saturating_sub(weight(start) + 1), shown + 1, 1);
        }
        if let Some(line) = part.left_out_from {
            return stop(text, line, 1);
        }
        from = 1;
    }
    match shown {
        0 if has_scans && first == 1 => Err(Unreadable::Scanned),
        0 if text.is_empty() && (first > 1 || query.line > 1) => Err(Unreadable::NoSuchLine),
        0 if text.is_empty() => Ok(Excerpt { text: "[The document is empty]".into(), next: None }),
        _ => Ok(Excerpt { text, next: None }),
    }
}

fn start_of(text: &str, room: usize) -> &str {
    let mut taken = 0;
    let overflows = |(_, character): &(usize, char)| {
        taken += weight_of(*character);
        taken > room
    };
    &text[..text.char_indices().find(overflows).map_or(text.len(), |(at, _)| at)]
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn excerpts_fit_and_together_hold_every_character_once(
            pages in vec(vec("[abé龜🐢]{0,50}", 0..5), 1..5),
            room in 60..300usize,
            most_lines in 1..9usize,
        ) {
            let load = |page: usize, _| {
                Ok(Part { heading: Some("Page".into()), ..Part::of_lines(pages[page - 1].clone()) })
            };
            let mut next = Some(Position { page: None, line: 1, column: 1 });
            let mut read = String::new();
            while let Some(Position { page, line, column }) = next {
                let query = Query { page, line, column, most_lines, room };
                let excerpt = excerpt(pages.len(), &query, load).unwrap();
                prop_assert!(weight(&excerpt.text) <= room + SMALLEST_ROOM + 1);
                read.extend(excerpt.text.lines().filter(|line| *line != "[Page]"));
                next = excerpt.next;
            }
            prop_assert_eq!(read, pages.concat().concat());
        }
    }
}
