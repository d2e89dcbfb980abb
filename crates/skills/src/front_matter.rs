//! The YAML at the top of a `SKILL.md`. Many published ones are not quite YAML, such as
//! `description: Use when: …`, so each key is read by itself and a flaw in another does no harm.

use yaml_rust2::parser::{Event, Parser};

/// The lines between the two `---`, and what follows them.
pub fn split(text: &str) -> Option<(&str, &str)> {
    let (first, rest) = text.trim_start().split_once('\n')?;
    if first.trim() != "---" {
        return None;
    }
    let mut offset = 0;
    for line in rest.split_inclusive('\n') {
        if line.trim_end() == "---" {
            return Some((&rest[..offset], &rest[offset + line.len()..]));
        }
        offset += line.len();
    }
    None
}

/// The text of a top-level key. The error is the YAML library's complaint.
pub fn value(front: &str, key: &str) -> Result<Option<String>, String> {
    if let Ok(Some(value)) = scalar(front, key) {
        return Ok(Some(value));
    }
    let Some(written) = as_written(front, key) else { return Ok(None) };
    let closer = match written.trim_start().chars().next() {
        Some(quote @ ('"' | '\'')) => Some(quote),
        Some('[') => Some(']'),
        Some('{') => Some('}'),
        _ => None,
    };
    match scalar(&format!("{key}: {written}"), key) {
        Ok(Some(value)) => Ok(Some(value)),
        Err(complaint) if closer.is_some_and(|end| !written.trim_start()[1..].contains(end)) => {
            Err(format!("{key}: {complaint}"))
        }
        _ => Ok(Some(written.trim().trim_start_matches(['>', '|']).to_owned())),
    }
}

/// What keeps it from being YAML.
pub fn flaw(front: &str) -> Option<String> {
    scalar(front, "").err()
}

/// Goes through the events rather than building a tree, which aliases could make enormous.
fn scalar(yaml: &str, key: &str) -> Result<Option<String>, String> {
    let mut parser = Parser::new_from_str(yaml);
    let (mut depth, mut nodes, mut is_wanted, mut found) = (0, 0, false, None);
    loop {
        let is_top = depth == 1;
        let text = match parser.next_token().map_err(|error| error.info().to_owned())?.0 {
            Event::StreamEnd => return Ok(found),
            Event::Scalar(text, ..) => Some(text),
            Event::Alias(_) => None,
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                depth += 1;
                None
            }
            Event::MappingEnd | Event::SequenceEnd => {
                depth -= 1;
                continue;
            }
            _ => continue,
        };
        if is_top {
            nodes += 1;
            if nodes % 2 == 1 {
                is_wanted = text.as_deref() == Some(key);
            } else if is_wanted {
                found = text;
            }
        }
    }
}

/// What follows `key:`, up to the next key.
fn as_written(front: &str, key: &str) -> Option<String> {
    let mut lines = front.lines();
    let first = lines.find_map(|line| {
        line.strip_prefix(' ').unwrap_or(line).strip_prefix(key)?.trim_start().strip_prefix(':')
    })?;
    let starts_another = |line: &&str| {
        let name = line.strip_prefix(' ').unwrap_or(line).split_once(':').map(|(name, _)| name);
        let is_a_key = |name: &str| {
            name.starts_with(|c: char| c.is_ascii_lowercase())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        };
        line.starts_with('#') || name.is_some_and(is_a_key)
    };
    let rest = lines.take_while(|line| !starts_another(line));
    Some(Vec::from_iter([first].into_iter().chain(rest)).join("\n"))
}
