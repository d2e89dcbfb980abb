//! Turns a pattern into one for `grep -E` in the C locale that passes at least the same lines.
//! The far side then sends few lines, and the real pattern still has the last word.

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind};

const EVERY_LINE: &str = "^";
const MAX_SIEVE_BYTES: usize = 4000;

pub fn for_pattern(pattern: &str) -> String {
    let parsed = ParserBuilder::new().utf8(false).build().parse(pattern);
    let sieve = parsed.ok().map(|parsed| loosen(&parsed));
    let usable = sieve.filter(|sieve| (1..=MAX_SIEVE_BYTES).contains(&sieve.len()));
    usable.unwrap_or_else(|| EVERY_LINE.to_owned())
}

/// Empty for what matches no text. Some greps refuse an empty group or branch.
fn loosen(pattern: &Hir) -> String {
    match pattern.kind() {
        HirKind::Empty | HirKind::Look(_) => String::new(),
        HirKind::Literal(literal) => match str::from_utf8(&literal.0) {
            Ok(text) => text.chars().map(literally).collect(),
            Err(_) => ".+".into(),
        },
        HirKind::Class(Class::Unicode(class)) => {
            any_of(class.iter().map(|range| (range.start().into(), range.end().into())).collect())
        }
        HirKind::Class(Class::Bytes(class)) => {
            any_of(class.iter().map(|range| (range.start().into(), range.end().into())).collect())
        }
        HirKind::Capture(capture) => loosen(&capture.sub),
        HirKind::Concat(parts) => parts.iter().map(loosen).collect(),
        HirKind::Repetition(repeat) => match (repeat.min, repeat.max) {
            (0, Some(1)) => group(&loosen(&repeat.sub), "?"),
            (0, _) => group(&loosen(&repeat.sub), "*"),
            _ => group(&loosen(&repeat.sub), "+"),
        },
        HirKind::Alternation(all) => {
            let branches: Vec<_> = all.iter().map(loosen).filter(|text| !text.is_empty()).collect();
            group(&branches.join("|"), if branches.len() < all.len() { "?" } else { "" })
        }
    }
}

fn group(inside: &str, repeat: &str) -> String {
    if inside.is_empty() { String::new() } else { format!("({inside}){repeat}") }
}

fn literally(letter: char) -> String {
    match letter {
        _ if letter.is_ascii_control() => ".".into(),
        '\\' | '^' => format!("\\{letter}"),
        '.' | '[' | '$' | '(' | ')' | '|' | '*' | '+' | '?' | '{' | '}' => format!("[{letter}]"),
        _ => letter.into(),
    }
}

/// Letters and digits are listed. The rest is approximated, since grep sees it as bytes.
fn any_of(ranges: Vec<(u32, u32)>) -> String {
    let has =
        |letter: &char| ranges.iter().any(|&(low, high)| (low..=high).contains(&(*letter).into()));
    let (listed, signs): (String, String) = (' '..='~')
        .filter(has)
        .partition(|letter| letter.is_ascii_alphanumeric() || *letter == '_');
    let has_others = ranges.iter().any(|&(low, high)| low < ' '.into() || high > '~'.into());
    let rest = match (signs.is_empty(), has_others) {
        (false, _) => "[^0-9A-Za-z]+",
        (true, true) => "[^ -~]+",
        (true, false) => "",
    };
    match (listed.is_empty(), rest.is_empty()) {
        (true, _) => rest.into(),
        (false, true) => format!("[{listed}]"),
        (false, false) => format!("([{listed}]|{rest})"),
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use proptest::prelude::*;

    use super::super::results::Pattern;
    use super::*;

    const PARTS: [&str; 28] = [
        "a", "K", "7", "龜", r"\.", r"\\", r"\^", r"\[", "]", r"\{", "-", " ", r"\t", ".", r"\d",
        r"\w", r"\s", r"\b", "^", "$", "[^a]", "[-a龜]", "(?i)k", "(a|)", "|", "*", "?", "{2}",
    ];
    const LETTERS: &str = "aK\u{212a}k7龜.\\^[]{- \t";

    #[test]
    fn a_plain_pattern_stays_narrow() {
        assert_eq!(for_pattern(r"^fn (?i)ma\(龜"), "fn [Mm][Aa][(]龜");
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn grep_passes_every_line_that_matches(
            parts in prop::collection::vec(prop::sample::select(PARTS.as_slice()), 1..4),
        ) {
            let source = parts.concat();
            let Ok(pattern) = Pattern::new(&source) else { return Ok(()) };
            let letters = || LETTERS.chars().map(String::from).chain([String::new()]);
            let pairs = letters().flat_map(|a| letters().map(move |b| a.clone() + &b));
            let lines = pairs.flat_map(|ab| letters().map(move |c| ab.clone() + &c));
            let matching = lines.filter(|line| pattern.find(line.as_bytes()).is_some());
            let text: String = matching.map(|line| line + "\n").collect();

            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, &text).unwrap();
            let mut grep = Command::new("grep");
            grep.env("LC_ALL", "C").args(["-E", "-e", &for_pattern(&source)]).arg(file.path());
            let output = grep.output().unwrap();
            prop_assert_eq!((output.stdout, output.stderr), (text.into_bytes(), Vec::new()));
        }
    }
}
