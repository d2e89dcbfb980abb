//! Estimates of size: four Latin characters or one CJK character make a token.

use anybot_providers::{Message, ToolSpec};

const PER_MESSAGE: u64 = 4;
const PER_PICTURE: u64 = 1_500;
/// Room for the note that [`clip`] adds.
const CLIP_NOTE: u64 = 20;

/// In quarters of a token, by UTF-8 length: ASCII, other alphabets, then CJK and emoji.
fn quarters(character: char) -> u64 {
    match character.len_utf8() {
        1 => 1,
        2 => 2,
        _ => 4,
    }
}

pub(crate) fn quarters_of(text: &str) -> u64 {
    if text.is_ascii() { text.len() as u64 } else { text.chars().map(quarters).sum() }
}

pub(crate) fn of_text(text: &str) -> u64 {
    quarters_of(text).div_ceil(4)
}

pub(crate) fn of_message(message: &Message) -> u64 {
    PER_MESSAGE
        + match message {
            Message::User { text, pictures } => of_text(text) + PER_PICTURE * pictures.len() as u64,
            Message::Assistant { text, calls, .. } => {
                let calls = calls
                    .iter()
                    .map(|call| PER_MESSAGE + of_text(&call.name) + of_text(&call.arguments));
                of_text(text) + calls.sum::<u64>()
            }
            Message::Result { text, picture, .. } => {
                of_text(text) + PER_PICTURE * u64::from(picture.is_some())
            }
        }
}

pub(crate) fn of_tool(tool: &ToolSpec) -> u64 {
    4 * PER_MESSAGE + of_text(&tool.description) + of_text(&tool.schema.to_string())
}

/// Keeps the start and end of `text` within about `limit` tokens, and says how much is missing.
pub(crate) fn clip(text: String, limit: u64) -> String {
    if of_text(&text) <= limit {
        return text;
    }
    let each_end = limit.saturating_sub(CLIP_NOTE) * 2;
    let head = bytes_within(text.chars(), each_end);
    let tail = text.len() - bytes_within(text.chars().rev(), each_end);
    let missing = text[head..tail].chars().count();
    format!(
        "{}\n[{missing} characters left out here to fit your context]\n{}",
        &text[..head],
        &text[tail..]
    )
}

fn bytes_within(characters: impl Iterator<Item = char>, most_quarters: u64) -> usize {
    let mut used = 0;
    let fits = |&character: &char| {
        used += quarters(character);
        used <= most_quarters
    };
    characters.take_while(fits).map(char::len_utf8).sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn four_latin_characters_or_one_chinese_make_a_token() {
        assert_eq!(of_text("abcdefgh"), 2);
        assert_eq!(of_text("明天下午"), 4);
        assert_eq!(of_text("ok 好"), 2);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_clipped_text_fits_and_accounts_for_every_character(text in "[a é龜🐢]{0,400}", limit in 20..200u64) {
            let clipped = clip(text.clone(), limit);
            prop_assert!(of_text(&clipped) <= limit);
            if let Some((head, rest)) = clipped.split_once("\n[") {
                let (note, tail) = rest.split_once("]\n").unwrap();
                let missing: usize = note.split(' ').next().unwrap().parse().unwrap();
                prop_assert!(text.starts_with(head) && text.ends_with(tail));
                prop_assert_eq!(head.chars().count() + missing + tail.chars().count(), text.chars().count());
            } else {
                prop_assert_eq!(clipped, text);
            }
        }
    }
}
