//! Fonts that draw other signs in the place of letters: Symbol's `m` is `μ`.

/// The Symbol font from 0x20, and from 0xa1.
const SYMBOL: &str = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾\
    αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const HIGH_SYMBOL: &str = "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉\
    ∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑";

#[derive(Default, Clone, Copy, PartialEq, Eq)]
pub enum Font {
    #[default]
    Letters,
    Symbol,
    Wingdings,
    Wingdings2,
}

impl Font {
    pub fn named(name: Option<&str>) -> Self {
        match name {
            Some("Symbol") => Self::Symbol,
            Some("Wingdings") => Self::Wingdings,
            Some("Wingdings 2") => Self::Wingdings2,
            _ => Self::Letters,
        }
    }

    /// Office stores such a font's code as it is, or added to 0xf000.
    pub fn shows(self, typed: char) -> char {
        match u32::from(typed) {
            code @ (0x21..=0xff | 0xf020..=0xf0ff) if self != Self::Letters => {
                self.sign(code as u8).unwrap_or(char::REPLACEMENT_CHARACTER)
            }
            _ => typed,
        }
    }

    /// Of Wingdings, only what forms and lists are drawn with.
    pub fn sign(self, code: u8) -> Option<char> {
        let from = |table: &str, first| table.chars().nth(code.checked_sub(first)?.into());
        Some(match (self, code) {
            (_, b' ') => ' ',
            (Self::Symbol, _) => from(SYMBOL, 0x20).or_else(|| from(HIGH_SYMBOL, 0xa1))?,
            (Self::Wingdings, 0x6f..=0x72 | 0xa8) | (Self::Wingdings2, 0xa3) => '☐',
            (Self::Wingdings, 0xfe) | (Self::Wingdings2, 0x52) => '☑',
            (Self::Wingdings, 0x78 | 0xfd) | (Self::Wingdings2, 0x53 | 0x54) => '☒',
            (Self::Wingdings, 0xfc) | (Self::Wingdings2, 0x50) => '✓',
            (Self::Wingdings, 0xfb) | (Self::Wingdings2, 0x4f) => '✗',
            (Self::Wingdings, 0x6e) | (Self::Wingdings2, 0xa2) => '■',
            (Self::Wingdings, 0xe0 | 0xe8) => '→',
            _ => return None,
        })
    }
}
