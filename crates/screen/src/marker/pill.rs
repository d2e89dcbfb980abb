//! What the marker looks like: a line of text in; rounded boxes and labels out, in points.

use super::STOP_KEY;

pub const HEIGHT: f32 = 36.0;
/// From the top of the free part of the screen.
pub const DROP: f32 = 10.0;

const TEXT_SIZE: f32 = 13.5;
const KEY_SIZE: f32 = 11.5;
const KEY_HEIGHT: f32 = 20.0;
const KEY_PADDING: f32 = 6.0;

/// Red, green, blue and opacity.
pub type Colour = [u8; 4];

const RIM: Colour = [0x5a, 0x5a, 0x5e, 0xff];
const BODY: Colour = [0x1c, 0x1c, 0x1e, 0xff];
const LIGHT: Colour = [0xf5, 0xb0, 0x3d, 0xff];
const HALO: Colour = [0xf5, 0xb0, 0x3d, 0x38];
const RULE: Colour = [0xff, 0xff, 0xff, 0x2e];
const KEY: Colour = [0x3d, 0x3d, 0x41, 0xff];
const TEXT: Colour = [0xff, 0xff, 0xff, 0xff];
const HINT: Colour = [0xbd, 0xbd, 0xc2, 0xff];

/// Like a label, it is centred between the top and the bottom.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shape {
    pub left: f32,
    pub width: f32,
    pub height: f32,
    pub radius: f32,
    pub colour: Colour,
}

#[derive(Debug, PartialEq)]
pub struct Label<'a> {
    pub text: &'a str,
    pub left: f32,
    pub size: f32,
    pub colour: Colour,
}

/// Shapes are drawn in order, and then the labels. The first shape is the outline.
#[derive(Debug)]
pub struct Pill<'a> {
    pub width: f32,
    pub shapes: Vec<Shape>,
    pub labels: Vec<Label<'a>>,
}

impl<'a> Pill<'a> {
    /// What follows the last `·` is a hint, in which the stop key is drawn as keys.
    /// `measure` tells the width of a text at a size.
    pub fn of(line: &'a str, measure: &dyn Fn(&str, f32) -> f32) -> Self {
        let mut pill = Self { width: 11.0, shapes: Vec::new(), labels: Vec::new() };
        pill.shapes.push(Shape::round(pill.width, 16.0, 16.0, HALO));
        pill.shapes.push(Shape::round(pill.width + 4.0, 8.0, 8.0, LIGHT));
        pill.width += 24.0;

        let (news, hint) = line.rsplit_once('·').unwrap_or((line, ""));
        pill.write(news, TEXT_SIZE, TEXT, measure);
        if !hint.is_empty() {
            pill.shapes
                .push(Shape { radius: 0.0, ..Shape::round(pill.width + 12.0, 1.0, 16.0, RULE) });
            pill.width += 25.0;
        }
        match hint.split_once(STOP_KEY) {
            Some((before, after)) => {
                if pill.write(before, TEXT_SIZE, HINT, measure) {
                    pill.width += 7.0;
                }
                pill.add_keys(measure);
                pill.width += if after.trim().is_empty() { -7.0 } else { 4.0 };
                pill.write(after, TEXT_SIZE, HINT, measure);
            }
            None => _ = pill.write(hint, TEXT_SIZE, HINT, measure),
        }
        pill.width += 17.0;
        let rim = Shape::round(0.0, pill.width, HEIGHT, RIM);
        let body = Shape::round(1.0, pill.width - 2.0, HEIGHT - 2.0, BODY);
        pill.shapes.splice(..0, [rim, body]);
        pill
    }

    fn add_keys(&mut self, measure: &dyn Fn(&str, f32) -> f32) {
        for key in STOP_KEY.split('+') {
            let left = self.width;
            self.width += KEY_PADDING;
            self.write(key, KEY_SIZE, TEXT, measure);
            self.width += KEY_PADDING;
            let cap = Shape::round(left, self.width - left, KEY_HEIGHT, KEY);
            self.shapes.push(Shape { radius: 5.0, ..cap });
            self.width += 3.0;
        }
    }

    /// Whether there was anything to write.
    fn write(
        &mut self,
        text: &'a str,
        size: f32,
        colour: Colour,
        measure: &dyn Fn(&str, f32) -> f32,
    ) -> bool {
        let text = text.trim();
        if !text.is_empty() {
            self.labels.push(Label { text, left: self.width, size, colour });
            // Whole points keep the edges that follow sharp.
            self.width += measure(text, size).round();
        }
        !text.is_empty()
    }
}

impl Shape {
    fn round(left: f32, width: f32, height: f32, colour: Colour) -> Self {
        Self { left, width, height, radius: height / 2.0, colour }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(line: &str) -> Vec<&str> {
        let measure = |text: &str, size| text.chars().count() as f32 * size;
        let pill = Pill::of(line, &measure);
        let mut right = 0.0;
        for label in &pill.labels {
            assert!(label.left >= right, "{label:?} overlaps its neighbour");
            right = label.left + measure(label.text, label.size);
        }
        assert!(right < pill.width);
        pill.labels.iter().map(|label| label.text).collect()
    }

    #[test]
    fn the_stop_key_is_drawn_as_keys_wherever_the_language_puts_it() {
        let keys: Vec<_> = STOP_KEY.split('+').collect();
        let (english, chinese) =
            (format!("A·da types · {STOP_KEY} to stop"), format!("小龜 · 按 {STOP_KEY} 停止"));
        assert_eq!(labels(&english), [&["A·da types"], &keys[..], &["to stop"]].concat());
        assert_eq!(labels(&chinese), [&["小龜", "按"], &keys[..], &["停止"]].concat());
        assert_eq!(labels("Ada · wait"), ["Ada", "wait"]);
        assert_eq!(labels("Ada"), ["Ada"]);
    }
}
