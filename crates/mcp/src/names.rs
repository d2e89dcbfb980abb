//! Names for tools that every provider accepts.

const LONGEST: usize = 64;
const LONGEST_SERVER: usize = 16;
const DIGEST: usize = 12;

/// Matches `^[A-Za-z_][A-Za-z0-9_-]{0,63}$` and holds `__`, which no built-in tool's name does.
///
/// It depends on nothing but its arguments, so a name in an old transcript keeps its meaning.
/// Where `server__tool` would be unfit or ambiguous, it is shortened and ends in a digest of both.
pub fn safe_name(server: &str, tool: &str) -> String {
    let plain = format!("{server}__{tool}");
    let is_fit = plain.len() <= LONGEST
        && plain.chars().all(is_allowed)
        && server.starts_with(|first: char| first.is_ascii_alphabetic())
        && plain.find("__") == Some(server.len());
    if is_fit && !ends_in_a_digest(&plain) {
        return plain;
    }
    let digest = blake3::hash(format!("{}:{plain}", server.len()).as_bytes()).to_hex();
    let server =
        stem(server.trim_start_matches(|it: char| !it.is_ascii_alphabetic()), LONGEST_SERVER);
    let server = if server.is_empty() { "mcp" } else { &server };
    let tool = stem(tool, LONGEST - server.len() - DIGEST - 3);
    format!("{server}__{tool}_{}", &digest[..DIGEST])
}

/// The same for the name of an argument: one that does not match `^[A-Za-z0-9_.-]{1,64}$`, such as
/// `$filter`, would make Anthropic refuse the whole request.
pub fn safe_key(key: &str) -> String {
    if (1..=LONGEST).contains(&key.len()) && key.chars().all(|it| is_allowed(it) || it == '.') {
        return key.to_owned();
    }
    let digest = blake3::hash(key.as_bytes()).to_hex();
    format!("{}_{}", stem(key, LONGEST - DIGEST - 1), &digest[..DIGEST])
}

fn is_allowed(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-')
}

fn ends_in_a_digest(name: &str) -> bool {
    let last = name.rsplit('_').next().unwrap_or(name);
    last.len() == DIGEST && last.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A name that is too long loses its middle, since long names mostly differ at their ends.
fn stem(name: &str, longest: usize) -> String {
    let words: Vec<_> =
        name.split(|it| !is_allowed(it) || it == '_').filter(|it| !it.is_empty()).collect();
    let mut stem = words.join("_");
    if stem.len() > longest {
        stem.replace_range(longest / 2..stem.len() - (longest - 1) / 2, "-");
    }
    stem
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;

    #[test]
    fn names_stay_readable() {
        assert_eq!(safe_name("files", "read_text-file"), "files__read_text-file");
        for (server, tool, start) in [
            ("my notes", "pages.search", "my_notes__pages_search_"),
            ("筆記", "搜尋", "mcp___"),
            ("1password", "get", "password__get_"),
        ] {
            let name = safe_name(server, tool);
            assert_eq!(&name[..name.len() - DIGEST], start);
        }
    }

    #[test]
    fn a_tool_cannot_take_the_name_that_another_was_given() {
        let given = safe_name("a.b", "c");
        let (server, tool) = given.split_once("__").unwrap();
        assert_ne!(safe_name(server, tool), given);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn names_are_fit_and_distinct(pairs in prop::collection::hash_set(
            ("[a_.1筆]{0,3}|[a-z]{60,70}", "[a_.搜-]{0,3}|x{70}[ab]x{70}|\\PC{0,80}"),
            1..60,
        )) {
            let names: HashSet<_> = pairs.iter().map(|(server, tool)| safe_name(server, tool)).collect();
            prop_assert_eq!(names.len(), pairs.len());
            for name in names {
                prop_assert!(name.len() <= 64 && name.contains("__"), "{name}");
                prop_assert!(name.as_bytes()[0].is_ascii_alphabetic(), "{name}");
                prop_assert!(name.bytes().all(|it| it.is_ascii_alphanumeric() || b"_-".contains(&it)));
            }
        }
    }
}
