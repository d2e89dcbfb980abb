//! Cuts outside text into pages that reach the model whole.

use anybot_tools::{Output, outside};

use crate::context::tokens;

const PAGE_CHARACTERS: usize = 20_000;
/// For the fence and the note on reading on, in tokens.
const FRAME: u64 = 55;
const SMALLEST_PAGE: u64 = 10;

/// The page from the character `offset` on, fenced. With its notes it takes at most `room` tokens.
pub(crate) fn page(text: &str, offset: usize, tool: &str, notes: &[&str], room: u64) -> Output {
    let total = text.chars().count();
    if offset >= total && offset > 0 {
        return Output::failure(format!(
            "The text has only {total} characters. Use a lower offset."
        ));
    }
    let rest = &text[text.char_indices().nth(offset).map_or(0, |(at, _)| at)..];
    let taken = FRAME + notes.iter().map(|note| tokens::of_text(note) + 1).sum::<u64>();
    let shown = start_of(rest, room.saturating_sub(taken).max(SMALLEST_PAGE));
    let mut output = Output::success(outside(shown));
    let end = offset + shown.chars().count();
    if end < total {
        output.add_note(&format!(
            "Up to character {end} of {total}. To read on, call {tool} with offset {end}."
        ));
    }
    notes.iter().for_each(|note| output.add_note(note));
    output
}

/// Ends before a line or else a word, where one is near.
fn start_of(text: &str, most_tokens: u64) -> &str {
    let mut quarters = 0;
    let fits = |character: &char| {
        quarters += tokens::quarters_of(character.encode_utf8(&mut [0; 4]));
        quarters <= most_tokens * 4
    };
    let end = text.chars().take(PAGE_CHARACTERS).take_while(fits).map(char::len_utf8).sum();
    let longest = &text[..end];
    if end == text.len() {
        return longest;
    }
    let near = |mark| longest.rfind(mark).filter(|at| *at > end / 5 * 4);
    &longest[..near('\n').or_else(|| near(' ')).unwrap_or(end)]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn pages_fit_their_room_and_together_hold_every_word(text in "[a é龜🐢\n]{0,600}", room in 100..200u64) {
            let (mut read, mut offset) = (String::new(), Some(0));
            while let Some(from) = offset {
                let page = page(&text, from, "browser_read", &["It was cut."], room).text;
                prop_assert!(tokens::of_text(&page) <= room);
                let (shown, notes) = page.split_once('\n').unwrap().1.split_once("\n</").unwrap();
                read += shown;
                offset = notes.split_once("offset ").map(|(_, it)| it.split('.').next().unwrap().parse().unwrap());
            }
            prop_assert_eq!(read.replace([' ', '\n'], ""), text.replace([' ', '\n'], ""));
        }
    }
}
