//! What a search means by its pattern and its glob, on any computer.

use std::path::Path;

use grep_regex::{RegexMatcher, RegexMatcherBuilder};
use ignore::overrides::{Override, OverrideBuilder};

use crate::{Fault, clip};

const MAX_LINE_CHARACTERS: usize = 300;
const BYTES_BEFORE_MATCH: usize = 100;

pub fn matcher(pattern: &str) -> Result<RegexMatcher, Fault> {
    RegexMatcherBuilder::new()
        .multi_line(true)
        .crlf(true)
        .line_terminator(Some(b'\n'))
        .build(pattern)
        .map_err(|error| Fault::BadPattern(error.to_string()))
}

/// Applied after the walk: given to the walker, a glob would outrank `.gitignore`.
pub fn glob(root: &Path, glob: Option<&str>) -> Result<Override, Fault> {
    let Some(glob) = glob else { return Ok(Override::empty()) };
    OverrideBuilder::new(root)
        .add(glob.strip_prefix("./").unwrap_or(glob))
        .and_then(|builder| builder.build())
        .map_err(|error| Fault::BadGlob(error.to_string()))
}

/// The line, or the part of a long one that holds the match at byte `at`.
pub fn around(line: &str, at: usize) -> String {
    let line = line.trim_end_matches(['\r', '\n']);
    if clip(line, MAX_LINE_CHARACTERS).len() == line.len() {
        return line.to_owned();
    }
    let (before, rest) =
        line.split_at(line.floor_char_boundary(at.saturating_sub(BYTES_BEFORE_MATCH)));
    let shown = clip(rest, MAX_LINE_CHARACTERS);
    let mark = |cut| if cut { "…" } else { "" };
    format!("{}{shown}{}", mark(!before.is_empty()), mark(shown.len() < rest.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_around_its_match() {
        let line = format!("{0}needle{0}\n", "龜".repeat(1000));
        let expected = format!("…{}needle{}…", "龜".repeat(34), "龜".repeat(260));
        assert_eq!(around(&line, 3000), expected);
    }
}
