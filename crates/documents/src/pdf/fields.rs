//! What has been filled into a form.

use hayro_syntax::object::{Dict, Name, Rect, String as Bytes};

use super::encodings::text_string;
use super::layout::Mark;

const PASSWORD: u32 = 1 << 13;
const PUSH_BUTTON: u32 = 1 << 16;
/// Also ends a loop of fields that are each other's parents.
const MAX_ANCESTORS: usize = 20;
/// Of the text that stands in for an answer.
const SIZE: f64 = 10.0;

/// An annotation, which may show a field.
pub struct Field<'a, 'b>(pub &'b Dict<'a>);

impl<'a> Field<'a, '_> {
    /// Itself, or the ancestor from which it inherits that key.
    fn owner(&self, key: &str) -> Dict<'a> {
        let lineage = std::iter::successors(Some(self.0.clone()), |field| field.get("Parent"));
        lineage.take(MAX_ANCESTORS).find(|field| field.contains_key(key)).unwrap_or_default()
    }

    fn has(&self, flag: u32) -> bool {
        self.owner("Ff").get::<u32>("Ff").unwrap_or(0) & flag != 0
    }

    /// For a check box or a radio button.
    pub fn tick(&self) -> Option<String> {
        let kind = self.owner("FT").get::<Name<'_>>("FT")?;
        if *kind != *b"Btn" || self.has(PUSH_BUTTON) {
            return None;
        }
        let state = self.0.get::<Name<'_>>("AS").or_else(|| self.0.get("V"));
        Some(if state.is_some_and(|state| *state != *b"Off") { "☑" } else { "☐" }.into())
    }

    pub fn answer(&self) -> Option<String> {
        let value = self.owner("V").get::<Bytes<'_>>("V");
        value.filter(|_| !self.has(PASSWORD)).map(|it| text_string(&it))
    }

    /// Sets the text on one line, across the middle of the field.
    pub fn marks(&self, text: &str) -> impl Iterator<Item = Mark> {
        let start =
            self.0.get::<Rect>("Rect").map(|it| (it.x0, it.y0.midpoint(it.y1) - SIZE / 3.0));
        (0..).zip(text.chars()).filter_map(move |(count, character)| {
            let at = start.map(|(x, y)| (x + f64::from(count) * SIZE / 2.0, y))?;
            Some(Mark {
                text: character.into(),
                at,
                forward: (SIZE, 0.0),
                advance: 0.5,
                size: SIZE,
            })
        })
    }
}
