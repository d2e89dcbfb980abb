//! Keeps text from a model or a file from steering the terminal, or hiding on it.

use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthChar;

/// For prose. Joiners and the like stay, since emoji and some scripts need them.
pub fn inert(text: &str) -> String {
    let shown = |c: char| match c {
        '\n' | '\t' => c,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().filter(|&c| c != '\r').map(shown).collect()
}

/// For a command, path or name: on one line, with a sign for each character that draws nothing.
pub fn line(text: &str) -> String {
    const CONTROL_PICTURES: u32 = 0x2400;
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\0'..='\u{1f}' => shown.extend(char::from_u32(CONTROL_PICTURES + u32::from(c))),
            _ if hides(c) => shown += &format!("⟨U+{:04X}⟩", u32::from(c)),
            _ => shown.push(c),
        }
    }
    shown
}

/// The same for many lines. The bar before each keeps it from passing for one of AnyBot's own.
pub fn block(text: &str) -> String {
    let barred = |row: &str| {
        let columns = Vec::from_iter(row.split('\t').map(line));
        format!("  │ {}", columns.join("\t"))
    };
    let rows = text.strip_suffix('\n').unwrap_or(text).split('\n');
    Vec::from_iter(rows.map(barred)).join("\n")
}

fn hides(c: char) -> bool {
    match c {
        ' ' => false,
        // Blanks that take up room.
        '\u{115f}' | '\u{2800}' => true,
        // Combining marks that draw nothing.
        '\u{34f}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' => true,
        '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => true,
        _ => c.is_control() || c.is_whitespace() || (c.width() == Some(0) && !is_combining_mark(c)),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn what_draws_nothing_gets_a_sign_and_the_rest_stays() {
        assert_eq!(
            line("a\u{1b}[8m\r\n\u{202e}\u{200b}\u{a0}\u{e0041}\u{fe0f}\u{3164}\u{9b}"),
            "a␛[8m␍␊⟨U+202E⟩⟨U+200B⟩⟨U+00A0⟩⟨U+E0041⟩⟨U+FE0F⟩⟨U+3164⟩⟨U+009B⟩"
        );
        let ordinary = "mv '報告 1.txt' cafe\u{301} ที่นี่";
        assert_eq!(line(ordinary), ordinary);
        assert_eq!(block("a\tb\r\n\nc\n"), "  │ a\tb␍\n  │ \n  │ c");
        assert_eq!(inert("👩\u{200d}💻\u{202e}\r\n"), "👩\u{200d}💻\u{fffd}\n");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn every_row_of_a_block_is_barred_and_printing_drops_nothing(text in prop::collection::vec(any::<char>(), 0..40)) {
            let shown = block(&String::from_iter(text));
            prop_assert!(shown.split('\n').all(|row| row.starts_with("  │ ")));
            prop_assert_eq!(inert(&shown), shown);
        }
    }
}
