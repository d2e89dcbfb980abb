//! Finds messages by their words. Chinese has no spaces, so each character is indexed as a word and
//! a query becomes a phrase of them. That finds words of any length, one character included.

use std::ops::Range;

use anybot_protocol::request::Hit;
use anybot_protocol::{Body, BotId, Item, ItemId, TextState};

use crate::items::item;
use crate::sql::name_key;
use crate::{Result, Store, Tables};

const MOST_HITS: u32 = 50;
const LEAD_CHARACTERS: usize = 12;
const TAIL_CHARACTERS: usize = 80;

impl Store {
    /// Newest first. The connection is let go between hits, since a message can be megabytes long.
    pub fn search(&self, query: &str) -> Result<Vec<Hit>> {
        let terms: Vec<_> =
            query.split_whitespace().filter(|term| term.contains(char::is_alphanumeric)).collect();
        if terms.is_empty() {
            return Ok(Vec::new());
        }
        let phrases: Vec<_> = terms.iter().map(|term| phrase(term)).collect();
        let sql = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY rowid DESC LIMIT ?";
        let ids = self.read(|tables| {
            tables.all(sql, (phrases.join(" "), MOST_HITS), |row| row.get(0).map(ItemId))
        })?;
        let mut hits = Vec::new();
        for id in ids {
            let sql = "SELECT id, turn_id, at_ms, body, text, bot_id, lane FROM items WHERE id = ?";
            let found = self.read(|tables| {
                tables.one(sql, [id.0], |row| Ok((item(row)?, BotId(row.get(5)?))))
            })?;
            hits.extend(found.map(|(item, bot)| {
                let [before, matched, after] =
                    excerpt(&searchable(&item).unwrap_or_default(), &terms);
                let from_person = matches!(item.body, Body::User { .. });
                Hit { bot, item: id, at_ms: item.at_ms, from_person, before, matched, after }
            }));
        }
        Ok(hits)
    }
}

impl Tables<'_> {
    pub(crate) fn index(&self, item: &Item) -> Result<()> {
        let Some(text) = searchable(item) else { return Ok(()) };
        self.run("REPLACE INTO words (rowid, text) VALUES (?, ?)", (item.id.0, words(&text)))
    }
}

fn searchable(item: &Item) -> Option<String> {
    match &item.body {
        Body::User { attachments, .. } => {
            Some(attachments.iter().fold(item.text.clone(), |text, file| text + " " + &file.path))
        }
        Body::AssistantText { state, .. }
            if *state != TextState::Streaming && item.helper.is_none() =>
        {
            Some(item.text.clone())
        }
        _ => None,
    }
}

/// `words` leaves no quotation mark in a term, so a query is never read as FTS syntax.
pub(crate) fn phrase(term: &str) -> String {
    format!("\"{}\"*", words(term))
}

/// Thai and Lao, then the East Asian scripts.
pub(crate) fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{e00}'..='\u{eff}' | '\u{2e80}'..)
}

/// Letters and digits in one case and width, with a space between words.
fn words(text: &str) -> String {
    let folded = if text.is_ascii() { text.to_owned() } else { name_key(text) };
    let mut words = String::with_capacity(folded.len());
    for character in folded.chars() {
        match character {
            _ if !character.is_alphanumeric() => words.push(' '),
            _ if is_unspaced(character) => words.extend([' ', character, ' ']),
            _ => words.push(character),
        }
    }
    words
}

/// The first term that stands in the text as typed, whatever its case. Empty if none does.
pub(crate) fn locate(text: &str, terms: &[&str]) -> Range<usize> {
    let same_length = |character: char| {
        character
            .to_lowercase()
            .find(|lower| lower.len_utf8() == character.len_utf8())
            .unwrap_or(character)
    };
    let lower = |text: &str| text.chars().map(same_length).collect::<String>();
    let haystack = lower(text);
    let found = terms
        .iter()
        .find_map(|term| haystack.find(&lower(term)).map(|start| start..start + term.len()));
    found.unwrap_or_default()
}

/// The text around that term, on one line.
fn excerpt(text: &str, terms: &[&str]) -> [String; 3] {
    let Range { start, end } = locate(text, terms);
    let flat = |character: char| {
        if character.is_whitespace() || character.is_control() { ' ' } else { character }
    };
    let is_in_word = |character: char| character.is_ascii_alphanumeric();
    let from =
        text[..start].char_indices().nth_back(LEAD_CHARACTERS - 1).map_or(0, |(index, _)| index);
    let mut lead = &text[from..start];
    if text[..from].ends_with(is_in_word) {
        lead = lead.trim_start_matches(is_in_word).trim_start();
    }
    let before = (from > 0).then_some('…').into_iter().chain(lead.chars().map(flat));
    [
        before.collect(),
        text[start..end].to_owned(),
        text[end..].chars().take(TAIL_CHARACTERS).map(flat).collect(),
    ]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn an_excerpt_starts_shortly_before_the_match() {
        assert_eq!(
            excerpt("We met.\nThe Budget is fine", &["budget"]),
            ["We met. The ", "Budget", " is fine"]
        );
        assert_eq!(
            excerpt(&format!("{}台北車站", "龜".repeat(99)), &["北"]),
            [&format!("…{}台", "龜".repeat(11)), "北", "車站"]
        );
        assert_eq!(excerpt("Straße", &["strasse"]), ["", "", "Straße"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_gives_a_true_excerpt_and_no_syntax(text in "[aAİẞKé龜🐢\"*]{0,40}", term in "[aiİßk龜\"]{1,2}") {
            let [before, matched, after] = excerpt(&text, &[&term]);
            let shown = [before.trim_start_matches('…'), &matched, &after].concat();
            prop_assert!(text.contains(&shown));
            prop_assert!(words(&text).chars().all(|character| character.is_alphanumeric() || character == ' '));
        }
    }
}
