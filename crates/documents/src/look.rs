//! The looks that change what a piece of text says.

use crate::symbols::Font;
use crate::would_be_one_number;

const STRUCK: &str = "~~";

#[derive(Default, Clone, Copy)]
pub struct Look {
    pub font: Font,
    pub is_raised: bool,
    pub is_struck: bool,
}

impl Look {
    /// Adds `piece` to `text`, which ends in the look `before`.
    pub fn append(self, piece: &str, text: &mut String, before: Self) {
        if piece.is_empty() {
            return;
        }
        if self.is_raised != before.is_raised && would_be_one_number(text, piece) {
            text.push(if self.is_raised { '^' } else { ' ' });
        }
        if self.is_struck {
            match text.strip_suffix(STRUCK).map(str::len) {
                Some(open) => text.truncate(open),
                None => *text += STRUCK,
            }
        }
        text.extend(piece.chars().map(|typed| self.font.shows(typed)));
        if self.is_struck {
            *text += STRUCK;
        }
    }
}
