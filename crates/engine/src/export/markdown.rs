//! Puts other people's text into Markdown so that it can load nothing, run nothing, and affect
//! nothing outside its own message.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// Stands between the speaker and the time in a message's heading.
pub(super) const SEPARATOR: char = '·';

/// A message keeps its own Markdown if that is harmless. Otherwise all of it is shown as code.
pub(super) fn contained(text: &str) -> String {
    let text = text
        .replace("\r\n", "\n")
        .replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}");
    let text = text.trim_end().trim_start_matches('\n');
    // Viewers differ on tables, and so on where a span of code ends.
    if [Options::empty(), Options::ENABLE_TABLES].into_iter().all(|it| is_harmless(text, it)) {
        return text.to_owned();
    }
    let fence = "`".repeat(longest_run_of_backticks(text).max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}

fn is_harmless(text: &str, options: Options) -> bool {
    // The rule is swallowed if the text leaves a block open.
    let closed = format!("{text}\n\n***");
    let parser = Parser::new_ext(&closed, options);
    // A definition would reach into other messages.
    if parser.reference_definitions().iter().next().is_some() {
        return false;
    }
    let (mut in_heading, mut ends_in_rule) = (false, false);
    for event in parser {
        ends_in_rule = event == Event::Rule;
        match event {
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }) => {
                return false;
            }
            Event::Start(Tag::Link { dest_url, .. }) if !is_plain_link(&dest_url) => return false,
            Event::Start(Tag::Heading { .. }) => in_heading = true,
            Event::End(TagEnd::Heading(_)) => in_heading = false,
            Event::Text(words) | Event::Code(words) if in_heading && words.contains(SEPARATOR) => {
                return false;
            }
            _ => {}
        }
    }
    ends_in_rule
}

fn is_plain_link(address: &str) -> bool {
    address.split_once(':').is_none_or(|(scheme, _)| matches!(scheme, "http" | "https" | "mailto"))
}

/// Words on one line, with no markup.
pub(super) fn plain(text: &str) -> String {
    let mut escaped = String::new();
    for character in flat(text).chars() {
        escaped.extend("\\`*_[]<>&#~|$".contains(character).then_some('\\'));
        escaped.push(character);
    }
    escaped
}

/// A span of code on one line.
pub(super) fn code(text: &str) -> String {
    let (text, run) = (flat(text), longest_run_of_backticks(text));
    let (ticks, space) = ("`".repeat(run + 1), if run > 0 { " " } else { "" });
    format!("{ticks}{space}{text}{space}{ticks}")
}

fn flat(text: &str) -> String {
    text.replace(char::is_control, " ").trim().to_owned()
}

fn longest_run_of_backticks(text: &str) -> usize {
    text.split(|character| character != '`').map(str::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn ordinary_markdown_is_kept_as_it_is() {
        let text =
            "## 計畫\n\n- **one** < two, `<b>`\n\n```html\n<p>\n```\n\n|a|\n|-|\n|[b](c.md)|";
        assert_eq!(contained(text), text);
    }

    #[test]
    fn anything_else_is_shown_as_code() {
        for text in
            ["<b>", "![a](b.png)", "[a]: b", "[a](javascript:b)", "## You · now", "~~~\nopen"]
        {
            assert_eq!(contained(text), format!("```text\n{text}\n```"));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn no_text_brings_html_or_a_picture_or_swallows_what_follows(
            text in r"(`|```|~~~|\n|\r|\n\n|    |> |- |\\|<b>|<!--|!\[a\]\(b\)|\||龜){1,12}",
        ) {
            let page = format!("## {}\n\n{}\n\nx {}\n\n# End", plain(&text), contained(&text), code(&text));
            let events = Vec::from_iter(Parser::new_ext(&page, Options::ENABLE_TABLES));
            let is_live = |event: &Event<'_>| {
                matches!(event, Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }))
            };
            prop_assert!(!events.iter().any(is_live));
            prop_assert_eq!(&events[events.len() - 2], &Event::Text("End".into()));
        }
    }
}
