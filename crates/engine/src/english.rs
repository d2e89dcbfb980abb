//! Codes as a model is told of them.

use anybot_protocol::{Phrase, Problem};
use anybot_words::Words;

pub(crate) fn problem(problem: &Problem) -> String {
    Words::english().problem(problem)
}

pub(crate) fn phrase(phrase: &Phrase) -> String {
    Words::english().phrase(phrase)
}
