//! JSON as people paste it.

use serde_json::Value;

use super::Flaw;

/// Allows comments, trailing commas, odd spaces, a Markdown fence, and missing outer braces.
pub(super) fn read(text: &str) -> Result<Value, Flaw> {
    let mut clean = blank_extras(text);
    if clean.trim().is_empty() {
        return Err(Flaw::NoServers);
    }
    let is_fragment = clean.trim_start().starts_with('"');
    if is_fragment {
        clean = format!("{{{clean}}}");
    }
    serde_json::from_str(&clean).map_err(|error| Flaw::Syntax {
        line: error.line(),
        column: error.column().saturating_sub(usize::from(is_fragment && error.line() == 1)),
    })
}

/// Turns what JSON does not allow into spaces, so that an error's position stays true.
fn blank_extras(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    let mut last_comma = None;
    let mut rest = text.trim_start_matches('\u{feff}');
    while let Some(first) = rest.chars().next() {
        let (length, is_blank) = if first == '"' {
            (string_length(rest), false)
        } else if rest.starts_with("//") || rest.starts_with("```") {
            (rest.find('\n').unwrap_or(rest.len()), true)
        } else if let Some(comment) = rest.strip_prefix("/*") {
            (comment.find("*/").map_or(rest.len(), |end| end + 4), true)
        } else {
            (first.len_utf8(), first.is_whitespace() || matches!(first, '\u{feff}' | '\u{200b}'))
        };
        let (piece, after) = rest.split_at(length);
        rest = after;
        if is_blank {
            clean.extend(piece.chars().map(|it| if it == '\n' { it } else { ' ' }));
            continue;
        }
        if let Some(comma) = last_comma.filter(|_| matches!(first, '}' | ']')) {
            clean.replace_range(comma..=comma, " ");
        }
        last_comma = (first == ',').then_some(clean.len());
        clean.push_str(piece);
    }
    if let Some(comma) = last_comma {
        clean.replace_range(comma..=comma, " ");
    }
    clean
}

/// With both of its quotation marks.
fn string_length(text: &str) -> usize {
    let mut escaped = true;
    let end = text.bytes().position(|byte| {
        let ends = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        ends
    });
    end.map_or(text.len(), |end| end + 1)
}
