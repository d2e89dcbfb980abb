//! The system's fonts for one line of text, as fontconfig chooses them.

use std::process::Command;

use ab_glyph::{Font, FontVec, GlyphId, PxScale, ScaleFont};

use crate::marker::Failure;

const MOST_FONTS: usize = 4;

pub struct Fonts(Vec<FontVec>);

pub struct Placed<'a> {
    pub font: &'a FontVec,
    pub id: GlyphId,
    pub scale: PxScale,
    pub left: f32,
    pub advance: f32,
}

impl Fonts {
    pub fn covering(line: &str) -> Result<Self, Failure> {
        // Without the language, Chinese characters may get their Japanese shapes.
        let chinese = line.chars().any(|it| ('\u{4e00}'..='\u{9fff}').contains(&it));
        let language = if chinese { "zh-tw" } else { "en" };
        let mut fonts = Self(vec![load(&format!("sans-serif:lang={language}"))?]);
        let mut tries = 1..MOST_FONTS;
        for character in line.chars() {
            if fonts.find(character).is_none() && tries.next().is_some() {
                fonts
                    .0
                    .extend(load(&format!("sans-serif:charset={:x}", u32::from(character))).ok());
            }
        }
        Ok(fonts)
    }

    /// A character that no font has is left out. `size` is the em, in pixels.
    pub fn place(&self, text: &str, size: f32) -> Vec<Placed<'_>> {
        let mut placed: Vec<Placed> = Vec::new();
        for (font, id) in text.chars().filter_map(|character| self.find(character)) {
            let scale = PxScale::from(
                size * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0),
            );
            let scaled = font.as_scaled(scale);
            let left = placed.last().map_or(0.0, |last| {
                let kern =
                    if std::ptr::eq(last.font, font) { scaled.kern(last.id, id) } else { 0.0 };
                last.left + last.advance + kern
            });
            placed.push(Placed { font, id, scale, left, advance: scaled.h_advance(id) });
        }
        placed
    }

    pub fn measure(&self, text: &str, size: f32) -> f32 {
        self.place(text, size).last().map_or(0.0, |last| last.left + last.advance)
    }

    fn find(&self, character: char) -> Option<(&FontVec, GlyphId)> {
        self.0.iter().map(|font| (font, font.glyph_id(character))).find(|(_, id)| id.0 != 0)
    }
}

fn load(pattern: &str) -> Result<FontVec, Failure> {
    let found = Command::new("fc-match").args(["--format", "%{index} %{file}", pattern]).output();
    let found = String::from_utf8(
        found.map_err(|error| format!("fc-match, of fontconfig: {error}"))?.stdout,
    )?;
    let (index, file) =
        found.split_once(' ').filter(|(_, file)| !file.is_empty()).ok_or("no font is installed")?;
    // The upper half names an instance of a variable font.
    Ok(FontVec::try_from_vec_and_index(std::fs::read(file)?, index.parse::<u32>()? & 0xffff)?)
}
