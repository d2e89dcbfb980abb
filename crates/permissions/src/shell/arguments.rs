//! A program's arguments, read by the usual conventions.

use super::word::Word;

#[derive(Debug, Clone, Copy)]
pub enum Argument<'a> {
    /// One letter of a group such as `-la`.
    Short(char),
    /// The name in `--name` or `--name=value`.
    Long(&'a str),
    Operand(&'a Word),
}

/// The options of a program that take a value.
#[derive(Clone, Copy, Default)]
pub struct Valued {
    pub short: &'static str,
    /// Separated by spaces, like every list of names here.
    pub long: &'static str,
}

impl Argument<'_> {
    /// Whether it is one of these options. Most programs accept the start of a long name.
    pub fn is(&self, short: &str, long: &str) -> bool {
        match self {
            Self::Short(letter) => short.contains(*letter),
            Self::Long(name) => {
                !name.is_empty() && long.split(' ').any(|whole| whole.starts_with(name))
            }
            Self::Operand(_) => false,
        }
    }
}

pub fn is_among(names: &str, name: &str) -> bool {
    names.split_ascii_whitespace().any(|other| other == name)
}

/// Options and operands in their order, without the options' values.
pub fn arguments(words: &[Word], valued: Valued) -> Vec<Argument<'_>> {
    let mut found = Vec::new();
    let mut rest = words;
    while let [word, after @ ..] = rest {
        if word.text == "--" {
            found.extend(after.iter().map(Argument::Operand));
            break;
        }
        let takes_next = read(word, valued, &mut found);
        rest = after.get(usize::from(takes_next)..).unwrap_or_default();
    }
    found
}

pub fn operands(words: &[Word], valued: Valued) -> Vec<&Word> {
    let operand = |argument| if let Argument::Operand(word) = argument { Some(word) } else { None };
    arguments(words, valued).into_iter().filter_map(operand).collect()
}

/// The options before the first operand, and all words from there on.
pub fn leading_options(words: &[Word], valued: Valued) -> (Vec<Argument<'_>>, &[Word]) {
    let mut found = Vec::new();
    let mut rest = words;
    while let [word, after @ ..] = rest {
        match word.text.as_str() {
            "--" | "-" => return (found, after),
            text if !text.starts_with('-') => break,
            _ => {
                rest = after.get(usize::from(read(word, valued, &mut found))..).unwrap_or_default()
            }
        }
    }
    (found, rest)
}

/// Tells whether the next word is this option's value.
fn read<'a>(word: &'a Word, valued: Valued, found: &mut Vec<Argument<'a>>) -> bool {
    if let Some(long) = word.text.strip_prefix("--") {
        found.push(Argument::Long(long.split_once('=').map_or(long, |(name, _)| name)));
        return is_among(valued.long, long);
    }
    let Some(letters) = word.text.strip_prefix('-').filter(|letters| !letters.is_empty()) else {
        found.push(Argument::Operand(word));
        return false;
    };
    for (at, letter) in letters.char_indices() {
        found.push(Argument::Short(letter));
        if valued.short.contains(letter) {
            return at + 1 == letters.len();
        }
    }
    false
}

/// Git's subcommand and its arguments, after the options for Git itself.
pub fn git_subcommand(words: &[Word]) -> Option<(&str, &[Word])> {
    let (_, rest) =
        leading_options(words, Valued { short: "Cc", long: "git-dir work-tree namespace" });
    rest.split_first().map(|(name, rest)| (name.text.as_str(), rest))
}
