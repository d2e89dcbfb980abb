//! The command line's words, from `locales/*/cli.ftl`.

use anybot_protocol::Language;
pub use anybot_words::Words;

fn catalogue(language: Language) -> &'static str {
    match language {
        Language::English => include_str!("../../../locales/en/cli.ftl"),
        Language::TraditionalChinese => include_str!("../../../locales/zh-TW/cli.ftl"),
    }
}

/// With no language, follows the system.
pub fn words(language: Option<Language>) -> Words {
    Words::new(language, catalogue)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use anybot_protocol::{Notice, Problem};
    use fluent_syntax::ast::Entry;
    use serde_json::json;

    use super::*;

    fn keys(language: Language) -> BTreeSet<&'static str> {
        let problems = match language {
            Language::English => include_str!("../../../locales/en/problems.ftl"),
            Language::TraditionalChinese => include_str!("../../../locales/zh-TW/problems.ftl"),
        };
        let entries = |text| fluent_syntax::parser::parse(text).unwrap().body;
        let key = |entry| {
            if let Entry::<&str>::Message(message) = entry { Some(message.id.name) } else { None }
        };
        [problems, catalogue(language)].into_iter().flat_map(entries).filter_map(key).collect()
    }

    /// Serde lists every variant when it meets an unknown one.
    fn codes<T: serde::de::DeserializeOwned + std::fmt::Debug>() -> Vec<String> {
        let error = serde_json::from_value::<T>(json!({ "code": "" })).unwrap_err().to_string();
        error.split('`').skip(3).step_by(2).map(str::to_owned).collect()
    }

    #[test]
    fn both_languages_have_the_same_messages() {
        assert_eq!(keys(Language::English), keys(Language::TraditionalChinese));
    }

    #[test]
    fn every_code_has_a_message_and_every_message_a_code() {
        let worded = |prefix| {
            Vec::from_iter(
                keys(Language::English).iter().filter_map(|key| key.strip_prefix(prefix)),
            )
        };
        let sorted = |codes: Vec<String>| {
            Vec::from_iter(BTreeSet::from_iter(codes).into_iter().filter(|code| code != "failed"))
        };
        assert_eq!(worded("problem-"), sorted(codes::<Problem>()));
        assert_eq!(worded("notice-"), sorted(codes::<Notice>()));
    }

    #[test]
    fn every_message_that_the_source_names_exists() {
        let known = keys(Language::English);
        let mut folders = vec![&SOURCE];
        let mut named = BTreeSet::new();
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            let strings = folder.files().flat_map(|file| file.contents_utf8().unwrap().split('"'));
            named.extend(strings.filter(|text| {
                text.starts_with("cli-") && !text.ends_with('-') && !text.contains('{')
            }));
        }
        assert!(named.len() > 10);
        assert_eq!(Vec::from_iter(named.difference(&known)), Vec::<&&str>::new());
    }
    static SOURCE: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");

    #[test]
    fn a_countdown_reads_as_specified() {
        let notice = Notice::Retrying {
            attempt: 2,
            of: 3,
            at_ms: 2_000,
            cause: Problem::Overloaded { detail: String::new() },
        };
        let worded = |language| words(Some(language)).notice(&notice, 1);
        assert_eq!(
            worded(Language::English),
            "The provider is overloaded.\nRetrying in 2 s (2 of 3)"
        );
        assert_eq!(
            worded(Language::TraditionalChinese),
            "供應商目前負載過高。\n2 秒後重試（第 2 次，共 3 次）"
        );
    }

    #[test]
    fn fields_money_and_details_are_worded() {
        let worded = |problem| words(Some(Language::English)).problem(&problem);
        assert_eq!(worded(Problem::Required { field: "name".into() }), "The name cannot be empty.");
        assert!(worded(Problem::MoneyCap { limit: 1.5 }).contains("US$1.50."));
        assert_eq!(
            worded(Problem::ServerError { detail: "{ $x }".into() }),
            "The provider had an error.\n  { $x }"
        );
    }
}
