//! A cell's text, whose pieces may each have a font.

use crate::look::Look;
use crate::symbols::Font;
use crate::xml::Element;

/// A piece with no look of its own has the cell's.
pub struct RichText(Box<[(Option<Look>, Box<str>)]>);

impl RichText {
    /// Without the phonetic guides.
    pub fn new(string: &Element) -> Self {
        let pieces = [string].into_iter().chain(string.all("r")).flat_map(|run| {
            let look = run.child("rPr").map(look_of);
            run.all("t").map(move |piece| (look, unescape(&piece.text).into()))
        });
        Self(pieces.collect())
    }

    pub fn shown(&self, of_cell: Look) -> String {
        let (mut text, mut before) = (String::new(), Look::default());
        for (own, piece) in &self.0 {
            let look = own.unwrap_or(of_cell);
            look.append(piece, &mut text, before);
            before = look;
        }
        text
    }
}

pub fn look_of(font: &Element) -> Look {
    Look {
        font: Font::named(font.value("rFont").or(font.value("name"))),
        is_raised: font.value("vertAlign") == Some("superscript"),
        is_struck: font.is_on("strike"),
    }
}

/// Excel spells a carriage return `_x000D_`.
pub fn unescape(mut text: &str) -> String {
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
