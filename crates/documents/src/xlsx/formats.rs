//! Numbers and dates in their cells' formats. What Excel leaves to the reader's region comes out
//! as year, month and day.

use std::collections::HashMap;

use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use super::amount::Amount;
use crate::xml::Element;

/// Taiwan counts years from 1912.
const YEARS_BEFORE_REPUBLIC: i32 = 1911;
/// 31 December 9999.
const LAST_DAY: f64 = 2_958_466.0;
const SECONDS_IN_DAY: f64 = 86_400.0;

pub struct Formats {
    of_styles: Vec<Format>,
    options: FormatOptions,
}

enum Format {
    General,
    /// A date or a time, depending on the region.
    Regional,
    /// Has signs that differ for each value; see [`Formats::in_chinese`].
    Chinese(String),
    Date(NumberFormat),
    Amount(Amount),
}

impl Format {
    fn parse(code: &str) -> Self {
        match NumberFormat::parse(code) {
            Ok(format) if format.is_date_format() => Self::Date(format),
            Ok(format) => Self::Amount(Amount::new(&format)),
            Err(_) => Self::General,
        }
    }
}

impl Formats {
    pub fn new(styles: &Element, is_1904: bool) -> Self {
        let listed = |list| styles.all(list).flat_map(|list| &list.children);
        let own: HashMap<u32, _> = listed("numFmts")
            .filter_map(|format| format.number("numFmtId").zip(format.get("formatCode")))
            .collect();
        let of_style = |style: &Element| {
            let id = style.number("numFmtId").unwrap_or(0);
            match own.get(&id).copied().or_else(|| built_in(id)) {
                None if matches!(id, 27..=36 | 50..=58) => Format::Regional,
                None => Format::General,
                Some(code) if code == "@" || code.eq_ignore_ascii_case("general") => {
                    Format::General
                }
                // Japan's eras.
                Some(code) if code.starts_with("[$-411]g") || code.starts_with("[$-ja-JP]g") => {
                    Format::Regional
                }
                // The system's long date.
                Some(code) if code.starts_with("[$-F800]") || code.starts_with("[$-x-sysdate]") => {
                    Format::parse("yyyy-mm-dd")
                }
                Some(code) if is_chinese(code) => Format::Chinese(code.into()),
                Some(code) => Format::parse(code),
            }
        };
        let date_system = if is_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
        Self {
            of_styles: listed("cellXfs").map(of_style).collect(),
            options: FormatOptions { date_system, ..FormatOptions::default() },
        }
    }

    pub fn text(&self, style: usize, text: &str) -> String {
        match self.of_styles.get(style) {
            Some(Format::Date(format) | Format::Amount(Amount { format, .. })) => {
                format.format_text(text, &self.options)
            }
            _ => text.into(),
        }
    }

    pub fn number(&self, style: usize, value: f64) -> String {
        let is_day = (0.0..LAST_DAY).contains(&value);
        // The last half second rounds up to midnight, and the date has to follow.
        let day = if (1.0 - value.fract()) * SECONDS_IN_DAY <= 0.5 { value.ceil() } else { value };
        let shown = match self.of_styles.get(style) {
            Some(Format::Amount(amount)) => amount.show(value, &self.options),
            Some(Format::Date(format)) if is_day => format.try_format(day, &self.options).ok(),
            Some(Format::Regional) if is_day => self.apply(regional(day), day),
            Some(Format::Chinese(code)) if is_day => self.in_chinese(code, day),
            _ => None,
        };
        shown.filter(|it| value == 0.0 || !it.trim().is_empty()).unwrap_or_else(|| general(value))
    }

    fn apply(&self, code: &str, value: f64) -> Option<String> {
        ssfmt::format(value, code, &self.options).ok()
    }

    /// Fills in the era, its year, the weekday and the half of the day.
    fn in_chinese(&self, code: &str, value: f64) -> Option<String> {
        let year = self.apply("yyyy", value)?.parse::<i32>().ok()? - YEARS_BEFORE_REPUBLIC;
        let day = self.apply("ddd", value)?;
        let day =
            ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"].iter().position(|it| *it == day);
        let day = "日一二三四五六".chars().nth(day?)?;
        let code = code.split(';').next()?.rsplit(']').next()?.replace("上午/下午", "AM/PM");
        let mut pieces: Vec<_> = code.split('"').map(str::to_owned).collect();
        for unquoted in pieces.iter_mut().step_by(2) {
            for (sign, text) in [
                ("ggg", "中華民國".into()),
                ("gg", "民國".into()),
                ("g", "民國".into()),
                ("ee", year.to_string()),
                ("e", year.to_string()),
                ("aaaa", format!("星期{day}")),
                ("aaa", format!("週{day}")),
            ] {
                *unquoted = unquoted.replace(sign, &format!("\"{text}\""));
            }
        }
        Some(self.apply(&pieces.join("\""), value)?.replace("AM", "上午").replace("PM", "下午"))
    }
}

fn is_chinese(code: &str) -> bool {
    let is_taiwanese = code.contains("-404]") || code.contains("[$-zh-TW");
    let is_amount = code.contains('#') || code.contains("General") || code.contains("0.0");
    (is_taiwanese || code.contains("上午/下午") || code.contains("aaa"))
        && !is_amount
        && code.contains(['m', 'd', 'h', 'e', 'a'])
}

fn built_in(id: u32) -> Option<&'static str> {
    match id {
        5 | 6 | 41 | 42 => Some("#,##0;(#,##0)"),
        7 | 8 | 43 | 44 => Some("#,##0.00;(#,##0.00)"),
        14 => Some("yyyy-mm-dd"),
        22 => Some("yyyy-mm-dd hh:mm"),
        47 => Some("mm:ss.0"),
        _ => ssfmt::format_code_from_id(id),
    }
}

fn regional(value: f64) -> &'static str {
    match value {
        ..1.0 => "hh:mm:ss",
        _ if value.fract() == 0.0 => "yyyy-mm-dd",
        _ => "yyyy-mm-dd hh:mm:ss",
    }
}

/// All 15 digits that Excel keeps, where a narrow column would round an account number.
fn general(value: f64) -> String {
    let rounded = format!("{value:.14e}").parse().unwrap_or(value);
    match rounded == 0.0 || (1e-9..1e21).contains(&rounded.abs()) {
        true => rounded.to_string(),
        false => format!("{rounded:E}"),
    }
}
