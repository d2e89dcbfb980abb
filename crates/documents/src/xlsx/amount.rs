//! A number in a format that is no date, rounded as Excel rounds it.

use ssfmt::ast::{Condition, FormatPart};
use ssfmt::{FormatOptions, NumberFormat, Section};

pub struct Amount {
    pub format: NumberFormat,
    /// It counts in thousands or millions.
    is_scaled: bool,
}

impl Amount {
    pub fn new(format: &NumberFormat) -> Self {
        let is_scaled = format.sections().iter().any(is_scaled);
        let mut sections = format.sections().to_vec();
        // A value that is at a threshold has to stay there.
        for condition in sections.iter_mut().filter_map(|section| section.condition.as_mut()) {
            let (Condition::GreaterThan(threshold)
            | Condition::LessThan(threshold)
            | Condition::Equal(threshold)
            | Condition::GreaterOrEqual(threshold)
            | Condition::LessOrEqual(threshold)
            | Condition::NotEqual(threshold)) = condition;
            *threshold = nudged(*threshold, is_scaled);
        }
        Self { format: NumberFormat::from_sections(sections), is_scaled }
    }

    pub fn show(&self, value: f64, options: &FormatOptions) -> Option<String> {
        let show = |value| {
            let shown = self.format.try_format(nudged(value, self.is_scaled), options).ok()?;
            Some(shown.trim().to_owned())
        };
        let shown = show(value)?;
        if value >= 0.0 {
            return Some(shown);
        }
        Some(if !shown.contains(|it| matches!(it, '1'..='9')) && shown.contains('0') {
            // What is left of a sum that comes to nothing.
            shown.trim_start_matches('-').into()
        } else if shown.contains(char::is_numeric) && shown == show(-value)? {
            // Only its colour told a loss from a gain.
            format!("-{shown}")
        } else {
            shown
        })
    }
}

fn is_scaled(section: &Section) -> bool {
    let is_digit = |part: &&FormatPart| matches!(part, FormatPart::Digit(_));
    let mut after_digits = section.parts.iter().rev().take_while(|part| !is_digit(part));
    after_digits.any(|part| *part == FormatPart::ThousandsSeparator)
}

/// 1.005 is stored as a hair less, and Excel still rounds it up. `ssfmt` cuts a whole number down
/// to its thousands, and rounds any other.
fn nudged(value: f64, is_scaled: bool) -> f64 {
    if value.fract() == 0.0 && !is_scaled { value } else { value * (1.0 + 2.0 * f64::EPSILON) }
}
