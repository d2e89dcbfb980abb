//! The script marks where the page's own words begin and end. Here they are made harmless.

const QUOTED: char = '\u{1}';
const PLAIN: char = '\u{3}';
const END: char = '\u{2}';
/// Stands on a line of its own for the page in a frame.
pub(super) const FRAME: &str = "\u{4}";

/// Takes out what the person typed.
pub(super) type Blank = dyn Fn(&str) -> String + Send + Sync;

pub(super) fn render(marked: &str, blank: &Blank) -> String {
    let mut rendered = String::with_capacity(marked.len());
    for part in marked.split(END) {
        let Some(at) = part.find(PLAIN).or_else(|| part.find(QUOTED)) else {
            rendered += part;
            continue;
        };
        rendered += &part[..at];
        let words = blank(&part[at + 1..]);
        rendered += &if part[at..].starts_with(QUOTED) { quoted(&words) } else { plain(&words) };
    }
    rendered
}

/// On one line, and with nothing that reads as a ref.
pub(super) fn plain(words: &str) -> String {
    let mut safe =
        words.replace(|it: char| it.is_control() || "\u{2028}\u{2029}".contains(it), " ");
    let brackets: Vec<usize> = safe.match_indices('[').map(|(at, _)| at).collect();
    for at in brackets {
        let mut after = safe[at + 1..].chars().take(40).filter(|it| !it.is_whitespace());
        if "ref=".chars().all(|it| after.next().is_some_and(|next| next.eq_ignore_ascii_case(&it)))
        {
            safe.replace_range(at..=at, "(");
        }
    }
    safe
}

pub(super) fn quoted(words: &str) -> String {
    format!("\"{}\"", plain(&words.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n")))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn only_the_pages_words_are_blanked_out() {
        let marked = "\u{3}Code e12\u{2}\nbutton \u{1}e12 \"x\"\u{2} [ref=e12]";
        let rendered = render(marked, &|words| words.replace("e12", "…"));
        assert_eq!(rendered, "Code …\nbutton \"… \\\"x\\\"\" [ref=e12]");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..Default::default() })]
        #[test]
        fn words_add_no_line_and_no_ref(words in r#"(\[|ref|REF|=|e1|\]| |\n|\r|\u2028|"|\\|龜){0,14}"#) {
            let marked = format!("{PLAIN}{words}{END} link {QUOTED}{words}{END} [ref=e7]");
            let rendered = render(&marked, &str::to_owned);
            prop_assert!(!rendered.contains(['\n', '\r', '\u{2028}']), "{}", rendered);
            prop_assert_eq!(rendered.to_lowercase().replace(' ', "").matches("[ref=").count(), 1);
            let name = quoted(&words);
            prop_assert!(serde_json::from_str::<String>(&name).is_ok(), "{}", name);
        }
    }
}
