//! Finding tools by a query, in English or Chinese.

use std::collections::{BTreeSet, HashSet};

use crate::{Tool, safe_name};

const MAX_QUERY_TERMS: usize = 64;
/// Of a match in a tool's name or title, its server's name, and its description.
const WEIGHTS: [f64; 3] = [3.0, 2.0, 1.0];

/// The positions of the tools that match, best first. Each comes with its server's name.
pub fn rank<'a>(query: &str, tools: impl IntoIterator<Item = (&'a str, &'a Tool)>) -> Vec<usize> {
    let tools: Vec<_> = tools.into_iter().collect();
    let texts: Vec<[HashSet<String>; 3]> = (tools.iter())
        .map(|(server, tool)| {
            let name = format!("{} {}", tool.name, tool.title.as_deref().unwrap_or_default());
            [&name, *server, &tool.description].map(|text| terms(text).into_iter().collect())
        })
        .collect();
    let mut scores = vec![0.0; tools.len()];
    for term in terms(query).into_iter().take(MAX_QUERY_TERMS).collect::<BTreeSet<_>>() {
        let weights: Vec<_> = texts.iter().map(|text| weight(text, &term)).collect();
        let matches = weights.iter().filter(|weight| **weight > 0.0).count();
        let rarity = (1.0 + tools.len() as f64 / matches.max(1) as f64).ln();
        scores.iter_mut().zip(weights).for_each(|(score, weight)| *score += weight * rarity);
    }
    for (score, (server, tool)) in scores.iter_mut().zip(&tools) {
        if query.trim() == tool.name || query.trim() == safe_name(server, &tool.name) {
            *score = f64::INFINITY;
        }
    }
    let mut order: Vec<_> = (0..tools.len()).filter(|at| scores[*at] > 0.0).collect();
    order.sort_by(|a, b| {
        let length = |at: &usize| tools[*at].1.name.len();
        scores[*b].total_cmp(&scores[*a]).then(length(a).cmp(&length(b)))
    });
    order
}

fn weight(text: &[HashSet<String>; 3], term: &str) -> f64 {
    let of = |(words, weight): (&HashSet<String>, f64)| match words.contains(term) {
        true => weight,
        // "repo" finds "repository".
        false if term.len() >= 4 && words.iter().any(|word| word.starts_with(term)) => weight / 2.0,
        false => 0.0,
    };
    text.iter().zip(WEIGHTS).map(of).sum()
}

/// Words without their endings. Chinese has no spaces, so each character and each pair counts.
fn terms(text: &str) -> Vec<String> {
    let is_ideograph = |it: char| it >= '\u{2e80}' && it.is_alphabetic();
    let (mut terms, mut spaced, mut last) = (Vec::new(), String::new(), ' ');
    for letter in text.chars() {
        if is_ideograph(letter) {
            terms.push(letter.to_string());
            terms.extend(is_ideograph(last).then(|| format!("{last}{letter}")));
        }
        let is_in_word = letter.is_alphanumeric() && !is_ideograph(letter);
        if !is_in_word || letter.is_uppercase() && last.is_lowercase() {
            spaced.push(' ');
        }
        if is_in_word {
            spaced.extend(letter.to_lowercase());
        }
        last = letter;
    }
    terms.extend(spaced.split_whitespace().map(|word| stem(word).to_owned()));
    terms
}

fn stem(word: &str) -> &str {
    let endings = ["ies", "ing", "es", "ed", "s", "e", "y"].iter();
    let mut stems = endings.filter_map(|ending| word.strip_suffix(ending));
    stems.find(|stem| stem.len() >= 3).unwrap_or(word)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn tool(name: &str, description: &str) -> Tool {
        let (name, description) = (name.into(), description.into());
        Tool { name, title: None, description, schema: Default::default(), read_only: false }
    }

    #[test]
    fn the_tool_that_was_meant_comes_first() {
        let tools = [
            ("github", tool("list_issues", "Lists the issues of a repository")),
            ("github", tool("createIssue", "Opens a new issue")),
            ("github", tool("repositories.search", "Finds projects")),
            ("shop", tool("invoice", "開立電子發票給客戶")),
            ("shop", tool("查詢訂單", "依客戶查詢，可發送 email 通知")),
        ];
        let first = |query| rank(query, tools.iter().map(|(on, it)| (*on, it))).first().copied();
        for (query, best) in [
            ("creating an issue", 1),
            ("List GitHub issue", 0),
            ("repo", 2),
            ("發票", 3),
            ("我想查訂單", 4),
            ("寄email", 4),
            ("shop__invoice", 3),
        ] {
            assert_eq!(first(query), Some(best), "{query}");
        }
        assert_eq!((first("weather 天氣"), first("")), (None, None));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_name_finds_its_tool_and_none_comes_twice(
            all in prop::collection::btree_map("[a-cA_.查詢]{1,8}", "[a-c 查詢]{0,20}", 1..12),
            chosen: prop::sample::Index,
        ) {
            let tools: Vec<_> = all.iter().map(|(name, text)| tool(name, text)).collect();
            let chosen = chosen.index(tools.len());
            let order = rank(&tools[chosen].name, tools.iter().map(|tool| ("s", tool)));
            prop_assert_eq!(order[0], chosen);
            prop_assert_eq!(order.iter().collect::<HashSet<_>>().len(), order.len());
        }
    }
}
