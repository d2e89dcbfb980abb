//! Placed characters as lines. They keep the order of drawing, which is nearly always the order of
//! reading, so columns of prose stay apart. Short pieces that were drawn later, such as a form's
//! answers or a column of amounts, join the lines that they stand on. Distances are in ems.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::would_be_one_number;

const WORD_GAP: f64 = 0.15;
const COLUMN_GAP: f64 = 1.2;
/// Lets raised and lowered characters stay on their line.
const SAME_LINE: f64 = 0.55;
/// A title reaches no further than this many sizes of the small print beside it.
const LARGEST_NEIGHBOUR: f64 = 1.7;
const RAISED: f64 = 0.2;
/// Bold is sometimes made by drawing twice.
const SAME_PLACE: f64 = 0.1;
const NARROWEST_PROSE: f64 = 14.0;
/// Bounds the search for a line to join.
const LINES_IN_REACH: usize = 300;
/// In characters.
const WIDEST_TABLE: usize = 200;
/// Those that Unicode's normal forms leave alone.
const RADICALS: &str = "⺟⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻲⻳";
const THEIR_CHARACTERS: &str =
    "母民虎西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙亀龟";

pub struct Mark {
    pub text: String,
    pub at: (f64, f64),
    /// One em in the direction of writing.
    pub forward: (f64, f64),
    pub advance: f64,
    pub size: f64,
}

/// Measured along and across its own direction, so that turned text reads like any other.
#[derive(Clone)]
struct Piece {
    text: String,
    degrees: i32,
    start: f64,
    end: f64,
    height: f64,
    /// Of its last character.
    end_height: f64,
    size: f64,
    /// Upright Chinese characters, one below the other.
    is_stack: bool,
}

#[derive(Default)]
pub struct Layout {
    /// In a block, no piece stands higher than the one before.
    blocks: Vec<Vec<Piece>>,
    /// The latest character alone.
    latest: Option<Piece>,
}

impl Piece {
    fn new(mark: &Mark) -> Self {
        let ((x, y), em) = (mark.at, mark.forward.0.hypot(mark.forward.1));
        let degrees =
            (mark.forward.1.atan2(mark.forward.0).to_degrees().round() as i32).rem_euclid(360);
        let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
        let (start, height) = (x * cosine + y * sine, y * cosine - x * sine);
        let length = mark.advance * em;
        Self {
            text: mark.text.chars().fold(String::new(), add_plainly),
            degrees,
            start,
            end: start + length,
            height,
            end_height: height,
            size: mark.size.max(length),
            is_stack: false,
        }
    }

    fn is_level_with(&self, other: &Self) -> bool {
        let size = self.size.max(other.size).min(LARGEST_NEIGHBOUR * self.size.min(other.size));
        self.degrees == other.degrees
            && !(self.is_stack || other.is_stack)
            && (self.height - other.height).abs() < SAME_LINE * size
    }

    fn is_long(&self) -> bool {
        self.end - self.start > NARROWEST_PROSE * self.size
    }

    fn repeats(&self, other: &Self) -> bool {
        let is_near = |a: f64, b: f64| (a - b).abs() < SAME_PLACE * self.size;
        is_near(self.start, other.start)
            && is_near(self.height, other.height)
            && self.text == other.text
    }

    fn is_stacked_under(&self, other: &Self) -> bool {
        self.text.starts_with(is_wide)
            && other.text.starts_with(is_wide)
            && (self.start - other.start).abs() < SAME_PLACE * self.size
            && (0.8..1.2).contains(&((other.height - self.height) / self.size))
    }

    fn gap_before(&self, next: &Self) -> f64 {
        (next.start - self.end) / self.size.max(next.size)
    }

    fn append(&mut self, next: &Self) {
        let gap = self.gap_before(next);
        let touching = [self.text.chars().next_back(), next.text.chars().next()];
        let has_space = touching.contains(&Some(' '));
        // Justified Chinese is spread out, and has no spaces.
        let is_chinese = touching.iter().all(|it| it.is_some_and(is_wide));
        if gap > if is_chinese { 0.6 } else { WORD_GAP } && !has_space {
            self.text.push(' ');
        }
        let rise = (next.height - self.end_height) / self.size;
        if rise.abs() > RAISED && would_be_one_number(&self.text, &next.text) {
            self.text.push(if rise > 0.0 { '^' } else { ' ' });
        }
        self.text += &next.text;
        (self.end, self.end_height) = (next.end, next.end_height);
        self.size = self.size.max(next.size);
    }
}

impl Layout {
    pub fn add(&mut self, mark: &Mark) {
        let piece = Piece::new(mark);
        let latest = self.latest.replace(piece.clone());
        if latest.as_ref().is_some_and(|latest| piece.repeats(latest)) {
            return;
        }
        let stacked_on = latest.filter(|latest| piece.is_stacked_under(latest));
        let Some(block) = self.blocks.last_mut() else { return self.blocks.push(vec![piece]) };
        match block.last_mut() {
            Some(last) if stacked_on.is_some_and(|it| last.is_stack || last.text == it.text) => {
                last.text += &piece.text;
                last.is_stack = true;
            }
            Some(last) if last.is_level_with(&piece) => match last.gap_before(&piece) {
                -1.0..=COLUMN_GAP => last.append(&piece),
                _ => block.push(piece),
            },
            Some(last) if last.degrees != piece.degrees || last.height < piece.height => {
                self.blocks.push(vec![piece]);
            }
            _ => block.push(piece),
        }
    }

    pub fn end_block(&mut self) {
        self.blocks.push(Vec::new());
    }

    pub fn into_lines(self) -> Vec<String> {
        let mut lines: Vec<Vec<Piece>> = Vec::new();
        for block in self.blocks {
            let is_prose = block.iter().filter(|piece| piece.is_long()).count() > 1;
            // The lines from here on were begun by this block.
            let mut own_lines = lines.len();
            for piece in block.into_iter().filter(|piece| !piece.text.trim().is_empty()) {
                let nearest = lines.len().saturating_sub(LINES_IN_REACH);
                let reach = if is_prose { own_lines.max(nearest) } else { nearest };
                let is_level = |line: &[Piece]| {
                    line.first().into_iter().chain(line.last()).all(|it| it.is_level_with(&piece))
                };
                let Some(at) = (reach..lines.len()).rfind(|at| is_level(&lines[*at])) else {
                    lines.push(vec![piece]);
                    continue;
                };
                if !lines[at].iter().rev().take(50).any(|it| it.repeats(&piece)) {
                    lines[at].push(piece);
                }
                // A wrapped cell starts above the row that its middle joins.
                if at < own_lines {
                    let above = lines.len() - own_lines;
                    lines[at..].rotate_right(above);
                    own_lines = lines.len();
                }
            }
        }
        align(&lines.into_iter().map(cells).collect::<Vec<_>>())
    }
}

/// A line's pieces from the left, with no two left in the same column.
fn cells(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.sort_by(|a, b| a.start.total_cmp(&b.start));
    pieces.dedup_by(|next, cell| {
        let is_same_cell = (-1.0..=COLUMN_GAP).contains(&cell.gap_before(next));
        if is_same_cell {
            cell.append(next);
        }
        is_same_cell
    });
    pieces
}

/// Spaces keep cells under their headings, which is all that tells a debit from a credit.
fn align(lines: &[Vec<Piece>]) -> Vec<String> {
    let rows = || lines.iter().filter(|cells| cells.len() > 1).map(|cells| &cells[0]);
    let mut sizes: Vec<_> = rows().map(|cell| cell.size).collect();
    sizes.sort_by(f64::total_cmp);
    let step = sizes.get(sizes.len() / 2).map_or(1.0, |size| size / 2.0);
    let mut margins = HashMap::new();
    for cell in rows() {
        let margin = margins.entry(cell.degrees).or_insert(cell.start);
        *margin = cell.start.min(*margin);
    }
    let aligned = |cells: &Vec<Piece>| {
        let (mut line, mut width) = (String::new(), 0);
        for cell in cells {
            let margin = margins.get(&cell.degrees).filter(|_| cells.len() > 1 || !cell.is_long());
            let column = margin.map_or(0, |margin| ((cell.start - margin) / step).round() as usize);
            let least = if width == 0 { 0 } else { 2 };
            let spaces = column.min(WIDEST_TABLE).saturating_sub(width).max(least);
            let text = cell.text.trim();
            line.extend([&" ".repeat(spaces), text]);
            width += spaces + text.chars().map(|it| 1 + usize::from(is_wide(it))).sum::<usize>();
        }
        line
    };
    lines.iter().map(aligned).collect()
}

fn is_wide(character: char) -> bool {
    character >= '\u{2e80}'
}

/// Fonts name some shapes by look-alikes that no search would find: ligatures, and the radicals
/// that share a shape with a Chinese character.
fn add_plainly(mut text: String, character: char) -> String {
    match character {
        '\u{2f00}'..='\u{2fd5}' | '\u{f900}'..='\u{fb06}' => {
            text.extend([character].into_iter().nfkc())
        }
        '\u{2e80}'..='\u{2ef3}' => {
            let mut pairs = RADICALS.chars().zip(THEIR_CHARACTERS.chars());
            text.push(
                pairs.find(|(radical, _)| *radical == character).map_or(character, |it| it.1),
            );
        }
        '\t' | '\n' | '\r' | '\u{a0}' => text.push(' '),
        '\u{ad}' => text.push('-'),
        // Word's bullets.
        '\u{f0a7}' | '\u{f0b7}' => text.push('•'),
        _ if character.is_control() => {}
        _ => text.push(character),
    }
    text
}
