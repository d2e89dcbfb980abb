//! Replaces text without disturbing line endings. A model writes LF whatever the file uses, so
//! an `old` with no carriage return matches either ending.

use anybot_computers::MAX_FILE_BYTES;

/// Decoded text can be this much larger than the largest file.
const MAX_TEXT_BYTES: usize = 3 * MAX_FILE_BYTES;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("`old` is empty. Give the text to replace, or use write_file for a whole file.")]
    Empty,
    #[error("`old` and `new` are the same.")]
    Same,
    #[error(
        "there is no match for `old`. Read the file and copy the text exactly, spaces included."
    )]
    NoMatch,
    #[error(
        "there are {0} matches for `old`. Add the text around it to pick one, or set `all` to true."
    )]
    Several(usize),
    #[error("it would be larger than {} MiB. Use shell for this.", MAX_FILE_BYTES >> 20)]
    TooLarge,
}

/// The new text, and how many places changed.
pub fn replace(text: &str, old: &str, new: &str, all: bool) -> Result<(String, usize), Refusal> {
    if old.is_empty() {
        return Err(Refusal::Empty);
    }
    if old == new {
        return Err(Refusal::Same);
    }
    if old.contains('\r') || !text.contains("\r\n") {
        let count = count(text, old, new, all)?;
        return Ok((text.replace(old, new), count));
    }

    let (plain, new) = (text.replace("\r\n", "\n"), new.replace("\r\n", "\n"));
    let count = count(&plain, old, &new, all)?;
    // What `old` and `new` share is left alone, with whatever endings it has.
    let same_start = shared(old.chars(), new.chars());
    let same_end = shared(old[same_start..].chars().rev(), new[same_start..].chars().rev());
    let with_lf = &new[same_start..new.len() - same_end];
    let with_crlf = with_lf.replace('\n', "\r\n");

    let mut original = Cursor::new(text);
    let mut result = String::with_capacity(text.len());
    for (at, _) in plain.match_indices(old) {
        result += original.advance_to(at + same_start);
        result += if original.line_ends_in_crlf() { &with_crlf } else { with_lf };
        original.advance_to(at + old.len() - same_end);
    }
    result += original.advance_to(plain.len());
    Ok((result, count))
}

fn count(text: &str, old: &str, new: &str, all: bool) -> Result<usize, Refusal> {
    let count = text.matches(old).count();
    // Matches that overlap are counted once above, and are ambiguous all the same.
    if !all && text.find(old) != text.rfind(old) {
        return Err(Refusal::Several(count.max(2)));
    }
    match count {
        0 => Err(Refusal::NoMatch),
        _ if count.saturating_mul(new.len()) > MAX_TEXT_BYTES => Err(Refusal::TooLarge),
        _ => Ok(count),
    }
}

fn shared(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).map(|(one, _)| one.len_utf8()).sum()
}

/// Walks a text by positions that count each CRLF as one byte.
struct Cursor<'a> {
    text: &'a str,
    at: usize,
    position: usize,
    /// The LF that ends the current line, or the last one in the text.
    line_end: usize,
    last_line_end: usize,
}

impl<'a> Cursor<'a> {
    fn new(text: &'a str) -> Self {
        let [line_end, last_line_end] =
            [text.find('\n'), text.rfind('\n')].map(Option::unwrap_or_default);
        Self { text, at: 0, position: 0, line_end, last_line_end }
    }

    /// Returns what was passed over.
    fn advance_to(&mut self, position: usize) -> &'a str {
        let start = self.at;
        for _ in self.position..position {
            self.at += if self.text.as_bytes()[self.at..].starts_with(b"\r\n") { 2 } else { 1 };
        }
        self.position = position;
        &self.text[start..self.at]
    }

    fn line_ends_in_crlf(&mut self) -> bool {
        if self.at > self.last_line_end {
            self.line_end = self.last_line_end;
        } else if self.at > self.line_end {
            self.line_end = self.at + self.text[self.at..].find('\n').unwrap_or_default();
        }
        self.text[..self.line_end].ends_with('\r')
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn each_line_keeps_its_own_ending() {
        for (text, old, new, expected) in [
            ("a\r\nb\r\n", "a\nb", "a\nx\nb", "a\r\nx\r\nb\r\n"),
            ("a\r\nb\nc\r\n", "a\nb\nc", "a\nB\nc", "a\r\nB\nc\r\n"),
            ("a\r\nb\nc", "b", "x\ny", "a\r\nx\ny\nc"),
            ("a\r\nb", "b", "b\nc", "a\r\nb\r\nc"),
            ("a\r\nb\r\n", "a\n", "", "b\r\n"),
            ("a\r\nb\r\n", "a\r\n", "a\n", "a\nb\r\n"),
        ] {
            assert_eq!(replace(text, old, new, false), Ok((expected.into(), 1)), "{text:?}");
        }
    }

    #[test]
    fn an_unclear_edit_is_refused() {
        assert_eq!(replace("abc", "x", "y", true), Err(Refusal::NoMatch));
        assert_eq!(replace("a a a", "a", "b", false), Err(Refusal::Several(3)));
        assert_eq!(replace("aaa", "aa", "b", false), Err(Refusal::Several(2)));
        assert_eq!(replace("a", "", "b", true), Err(Refusal::Empty));
        assert_eq!(replace("a", "a", "a", true), Err(Refusal::Same));
        let many = "a".repeat(10_000);
        assert_eq!(replace(&many, "a", &many, true), Err(Refusal::TooLarge));
    }

    proptest! {
        #![proptest_config(Config {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn an_edit_of_a_crlf_file_is_the_same_edit_as_of_its_lf_twin(
            text in "[a龜\n]{0,12}\n[a龜]{0,3}",
            old in "[a龜\n]{1,3}",
            new in "[ab龜\n]{0,4}",
            all: bool,
        ) {
            let crlf = |text: &str| text.replace('\n', "\r\n");
            let expected = replace(&text, &old, &new, all).map(|(text, count)| (crlf(&text), count));
            prop_assert_eq!(replace(&crlf(&text), &old, &new, all), expected);
        }
    }
}
