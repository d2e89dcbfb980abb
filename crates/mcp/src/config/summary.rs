//! What may be shown and stored of a command line or an address. Whatever is in doubt is masked.

use super::secrets::{
    MASK, changes, is_in_name, is_path, is_separator, is_telling, labelled, looks_like_a_key,
    password,
};
use super::{Config, with_flags};

/// What follows these is the package, image or script itself.
const LAUNCHING_FLAGS: [&str; 8] = ["--", "--from", "--rm", "--yes", "-c", "-i", "-m", "-y"];

impl Config {
    /// The command line or the address, with whatever may be a secret masked.
    pub fn summary(&self) -> String {
        let program = match self {
            Self::Http(remote) => return shown("", &remote.url),
            Self::Stdio(program) => program,
        };
        let words = program.words().map(|(flag, word)| match shown(flag, word) {
            word if word.contains(char::is_whitespace) => format!("\"{word}\""),
            word => word,
        });
        Vec::from_iter(words).join(" ")
    }
}

/// `flag` is the one that `word` is the value of, if any.
pub(crate) fn shown(flag: &str, word: &str) -> String {
    if is_hidden(flag, word) {
        return MASK.to_owned();
    }
    let mut word = word.to_owned();
    if let Some(place) = password(&word) {
        word.replace_range(place, MASK);
    }
    let query = word.find("://").and_then(|at| Some(at + word[at..].find(['?', '#'])? + 1));
    let setting = (word.split_once('='))
        .filter(|(name, value)| name.chars().all(is_in_name) && is_hidden(name, value))
        .map(|(name, _)| name.len() + 1);
    let told = labelled(&word).next();
    if let Some(at) = [told, query, setting].into_iter().flatten().min() {
        word.replace_range(at.., MASK);
    }
    match word.contains(' ') {
        // A shell's whole command line.
        true => {
            Vec::from_iter(with_flags(word.split(' ')).map(|(flag, it)| shown(flag, it))).join(" ")
        }
        false => word.split_inclusive(is_separator).map(without_key).collect(),
    }
}

/// Nothing tells `-p hunter2` from `-p 8080`.
fn is_hidden(name: &str, value: &str) -> bool {
    let is_plain = LAUNCHING_FLAGS.contains(&name) || is_path(value) || value.contains("://");
    !name.is_empty() && (is_telling(name) || !is_plain)
}

/// `piece` may end in a separator.
fn without_key(piece: &str) -> String {
    let text = piece.trim_end_matches(is_separator);
    let is_doubtful = |run: &str| run.len() >= 24 || run.len() >= 12 && changes(run) >= 2;
    match looks_like_a_key(text) || text.split(['-', '_']).any(is_doubtful) {
        true => [MASK, &piece[text.len()..]].concat(),
        false => piece.to_owned(),
    }
}
