//! What one cell shows.

use super::formats::Formats;
use crate::xml::Element;
use crate::{Result, Unreadable};

/// What a workbook's cells refer to.
pub struct Cells {
    pub strings: Vec<Box<str>>,
    pub formats: Formats,
    /// The program that wrote it left the formulas for Excel to work out.
    pub awaits_calculation: bool,
}

impl Cells {
    /// The formula, if no value was saved with it.
    pub fn uncalculated(&self, cell: &Element) -> Option<String> {
        let formula = &cell.child("f")?.text;
        let is_missing = match cell.child("v").map(|value| value.text.trim()) {
            None => cell.child("is").is_none(),
            Some("") => cell.get("t") != Some("str"),
            // XlsxWriter's stand-in for any result.
            Some("0") => self.awaits_calculation,
            Some(_) => false,
        };
        is_missing.then(|| format!("={}", if formula.is_empty() { "(filled)" } else { formula }))
    }

    pub fn shown(&self, cell: &Element) -> Result<String> {
        let value = cell.child("v").map_or("", |value| &value.text);
        let style = cell.number("s").unwrap_or(0);
        let text = |text: &str| self.formats.text(style, text);
        Ok(match cell.get("t") {
            Some("inlineStr") => text(&cell.child("is").map(rich_text).unwrap_or_default()),
            _ if value.is_empty() => String::new(),
            Some("s") => {
                let string = value.trim().parse().ok().and_then(|at: usize| self.strings.get(at));
                text(string.ok_or(Unreadable::Damaged)?)
            }
            Some("str") => text(&unescape(value)),
            Some("b") => if matches!(value, "0" | "false") { "FALSE" } else { "TRUE" }.into(),
            _ => value.trim().parse().map_or(value.into(), |it| self.formats.number(style, it)),
        })
    }
}

/// Without the phonetic guides.
pub fn rich_text(string: &Element) -> String {
    let pieces = string.all("t").chain(string.all("r").flat_map(|run| run.all("t")));
    pieces.map(|piece| unescape(&piece.text)).collect()
}

/// Excel spells a carriage return `_x000D_`.
fn unescape(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, after)) = text.split_once("_x") {
        plain += before;
        let digits = after.split_at_checked(4).and_then(|(digits, rest)| {
            Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest.strip_prefix('_')?))
        });
        match digits {
            Some((character, _)) => plain.push(character),
            None => plain += "_x",
        }
        text = digits.map_or(after, |(_, rest)| rest);
    }
    plain + text
}
