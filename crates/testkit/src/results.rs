//! Reading what a tool told the model.

#[track_caller]
pub fn assert_says(result: &str, words: &str) {
    assert!(result.contains(words), "no {words:?} in: {result}");
}

/// The number that follows `words` in a result.
#[track_caller]
pub fn number_after(words: &str, result: &str) -> f64 {
    let (_, rest) = result.rsplit_once(words).unwrap_or_else(|| panic!("no {words:?} in {result}"));
    rest.split_whitespace().next().unwrap().trim_end_matches(['.', ']']).parse().unwrap()
}

#[track_caller]
pub fn terminal_id(result: &str) -> u64 {
    number_after("with id ", result) as u64
}
