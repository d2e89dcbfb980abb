//! How far each character moves the pen, which is all that tells where words end.

use std::collections::BTreeMap;

use hayro_syntax::object::{Dict, Object};

use super::font::{base_name, list};

/// A PDF need not give the widths of its standard fonts. These are in hundredths of an em, from
/// the space to the tilde. The slanted faces are close to the upright ones.
const HELVETICA: [u8; 95] = [
    28, 28, 36, 56, 56, 89, 67, 19, 33, 33, 39, 58, 28, 33, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56,
    56, 56, 28, 28, 58, 58, 58, 56, 102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72,
    78, 67, 78, 72, 67, 61, 72, 67, 94, 67, 67, 61, 28, 28, 28, 47, 56, 33, 56, 56, 50, 56, 56, 28,
    56, 56, 22, 22, 50, 22, 83, 56, 56, 56, 56, 33, 50, 28, 56, 50, 72, 50, 50, 50, 33, 26, 33, 58,
];
const HELVETICA_BOLD: [u8; 95] = [
    28, 33, 47, 56, 56, 89, 72, 24, 33, 33, 39, 58, 28, 33, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56,
    56, 56, 33, 33, 58, 58, 58, 61, 98, 72, 72, 72, 72, 67, 61, 78, 72, 28, 56, 72, 61, 83, 72, 78,
    67, 78, 72, 67, 61, 72, 67, 94, 67, 67, 61, 33, 28, 33, 58, 56, 33, 56, 61, 56, 61, 56, 33, 61,
    61, 28, 28, 56, 28, 89, 61, 61, 61, 61, 39, 56, 33, 61, 56, 78, 56, 56, 50, 39, 28, 39, 58,
];
const TIMES: [u8; 95] = [
    25, 33, 41, 50, 50, 83, 78, 18, 33, 33, 50, 56, 25, 33, 25, 28, 50, 50, 50, 50, 50, 50, 50, 50,
    50, 50, 28, 28, 56, 56, 56, 44, 92, 72, 67, 67, 72, 61, 56, 72, 72, 33, 39, 72, 61, 89, 72, 72,
    56, 72, 67, 56, 61, 72, 72, 94, 72, 72, 61, 33, 28, 33, 47, 50, 33, 44, 50, 44, 50, 44, 33, 50,
    50, 28, 28, 50, 28, 78, 50, 50, 50, 50, 33, 39, 28, 50, 50, 72, 50, 50, 44, 48, 20, 48, 54,
];
const TIMES_BOLD: [u8; 95] = [
    25, 33, 56, 50, 50, 100, 83, 28, 33, 33, 50, 57, 25, 33, 25, 28, 50, 50, 50, 50, 50, 50, 50,
    50, 50, 50, 33, 33, 57, 57, 57, 50, 93, 72, 67, 72, 72, 67, 61, 78, 78, 39, 50, 78, 67, 94, 72,
    78, 61, 78, 72, 56, 67, 72, 72, 100, 72, 72, 67, 33, 28, 33, 58, 50, 33, 50, 56, 44, 56, 44,
    33, 50, 56, 28, 33, 56, 28, 83, 56, 50, 56, 56, 44, 39, 33, 56, 50, 72, 50, 50, 44, 39, 22, 39,
    52,
];

/// In ems.
pub struct Widths {
    /// From a range's first code to its last code and its width.
    ranges: BTreeMap<u32, (u32, f64)>,
    usual: f64,
}

impl Widths {
    pub fn simple(font: &Dict<'_>) -> Self {
        let scale = font.get::<[f64; 6]>("FontMatrix").map_or(0.001, |matrix| matrix[0].abs());
        let mut widths = Self { ranges: BTreeMap::new(), usual: 0.55 };
        let given = list(font, "Widths").map(|width| number(width).unwrap_or(0.0) * scale);
        widths.add_each(font.get("FirstChar").unwrap_or(0), given);
        if widths.ranges.is_empty() {
            let name = base_name(font);
            let standard = match (name.contains("Times"), name.contains("Bold")) {
                _ if name.contains("Courier") => [60; 95],
                (true, true) => TIMES_BOLD,
                (true, false) => TIMES,
                (false, true) => HELVETICA_BOLD,
                (false, false) => HELVETICA,
            };
            widths.add_each(32, standard.into_iter().map(|width| f64::from(width) / 100.0));
        }
        widths
    }

    pub fn composite(font: &Dict<'_>) -> Self {
        let usual = font.get::<f64>("DW").unwrap_or(1000.0) / 1000.0;
        let mut widths = Self { ranges: BTreeMap::new(), usual };
        let mut entries = list(font, "W");
        while let Some(first) = entries.next().and_then(number) {
            match entries.next() {
                Some(Object::Array(each)) => {
                    widths.add_each(first as u32, each.iter::<f64>().map(|width| width / 1000.0));
                }
                last => {
                    let range = last.and_then(number).zip(entries.next().and_then(number));
                    let range = range.map(|(last, width)| (last as u32, width / 1000.0));
                    widths.ranges.extend(range.map(|range| (first as u32, range)));
                }
            }
        }
        widths
    }

    fn add_each(&mut self, first: u32, widths: impl Iterator<Item = f64>) {
        self.ranges
            .extend((first..=u32::MAX).zip(widths).map(|(code, width)| (code, (code, width))));
    }

    pub fn of(&self, code: Option<u32>) -> f64 {
        let given = code.and_then(|code| {
            let (_, (last, width)) = self.ranges.range(..=code).next_back()?;
            (code <= *last).then_some(*width)
        });
        given.unwrap_or(self.usual)
    }
}

fn number(object: Object<'_>) -> Option<f64> {
    Some(object.into_number()?.as_f64())
}
