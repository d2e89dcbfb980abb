//! What one cell shows.

use super::formats::Formats;
use super::strings::{RichText, look_of, unescape};
use crate::look::Look;
use crate::xml::Element;
use crate::{Result, Unreadable};

/// What a workbook's cells refer to.
pub struct Cells {
    pub strings: Vec<RichText>,
    pub formats: Formats,
    /// By style.
    pub looks: Vec<Look>,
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
        let look = self.looks.get(style).copied().unwrap_or_default();
        let rich = |text: &RichText| self.formats.text(style, &text.shown(look));
        let plain = match cell.get("t") {
            Some("inlineStr") => {
                return Ok(cell.child("is").map(|it| rich(&RichText::new(it))).unwrap_or_default());
            }
            _ if value.is_empty() => String::new(),
            Some("s") => {
                let string = value.trim().parse().ok().and_then(|at: usize| self.strings.get(at));
                return string.map(rich).ok_or(Unreadable::Damaged);
            }
            Some("str") => self.formats.text(style, &unescape(value)),
            Some("b") => if matches!(value, "0" | "false") { "FALSE" } else { "TRUE" }.into(),
            _ => value.trim().parse().map_or(value.into(), |it| self.formats.number(style, it)),
        };
        let mut text = String::new();
        look.append(&plain, &mut text, look);
        Ok(text)
    }
}

pub fn looks(styles: &Element) -> Vec<Look> {
    let listed = |list| styles.all(list).flat_map(|list| &list.children);
    let fonts: Vec<_> = listed("fonts").map(look_of).collect();
    let of_style = |style: &Element| fonts.get(style.number::<usize>("fontId")?).copied();
    listed("cellXfs").map(|style| of_style(style).unwrap_or_default()).collect()
}
