//! Turns codes into sentences, from the catalogues in `locales/`.

use anybot_protocol::{Language, Notice, Problem};
use fluent_bundle::FluentArgs;
use serde_json::{Value, json};

macro_rules! catalogue {
    ($language:literal) => {
        concat!(
            include_str!(concat!("../../../locales/", $language, "/problems.ftl")),
            include_str!(concat!("../../../locales/", $language, "/cli.ftl")),
        )
    };
}

fn catalogue(language: Language) -> &'static str {
    match language {
        Language::English => catalogue!("en"),
        Language::TraditionalChinese => catalogue!("zh-TW"),
    }
}

pub struct Words(anybot_words::Bundle);

impl Words {
    /// With no language, follows the system.
    pub fn new(language: Option<Language>) -> Self {
        Self(anybot_words::load(language, catalogue))
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.has_message(key)
    }

    pub fn get(&self, key: &str) -> String {
        self.with(key, &Value::Null)
    }

    /// The fields of `arguments` fill the message. One named `detail` goes beneath it.
    pub fn with(&self, key: &str, arguments: &Value) -> String {
        let mut filled = FluentArgs::new();
        for (name, value) in arguments.as_object().into_iter().flatten() {
            match value {
                Value::String(text) if name == "field" => {
                    filled.set(name, self.get(&format!("field-{text}")))
                }
                Value::String(text) => filled.set(name, text),
                other => filled.set(name, other.as_f64()),
            }
        }
        let Some(pattern) = self.0.get_message(key).and_then(|message| message.value()) else {
            return key.to_owned();
        };
        let sentence = self.0.format_pattern(pattern, Some(&filled), &mut Vec::new());
        match arguments["detail"].as_str().filter(|detail| !detail.is_empty()) {
            Some(detail) => format!("{sentence}\n  {detail}"),
            None => sentence.into_owned(),
        }
    }

    pub fn problem(&self, problem: &Problem) -> String {
        self.coded("problem", &json!(problem))
    }

    /// `at_ms` is when the notice was made.
    pub fn notice(&self, notice: &Notice, at_ms: i64) -> String {
        match notice {
            Notice::Failed { problem } => self.problem(problem),
            Notice::Retrying { attempt, of, at_ms: due, cause } => {
                let seconds = ((due - at_ms) as f64 / 1000.0).round();
                let countdown = self.with(
                    "notice-retrying",
                    &json!({ "seconds": seconds, "attempt": attempt, "of": of }),
                );
                format!("{}\n{countdown}", self.problem(cause))
            }
            other => self.coded("notice", &json!(other)),
        }
    }

    fn coded(&self, family: &str, value: &Value) -> String {
        self.with(&format!("{family}-{}", value["code"].as_str().unwrap_or_default()), value)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use fluent_syntax::ast::Entry;

    use super::*;

    fn keys(language: Language) -> BTreeSet<&'static str> {
        let resource = fluent_syntax::parser::parse(catalogue(language)).unwrap();
        let key = |entry| {
            if let Entry::<&str>::Message(message) = entry { Some(message.id.name) } else { None }
        };
        resource.body.into_iter().filter_map(key).collect()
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
        let worded = |language| Words::new(Some(language)).notice(&notice, 1);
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
        let worded = |problem| Words::new(Some(Language::English)).problem(&problem);
        assert_eq!(worded(Problem::Required { field: "name".into() }), "The name cannot be empty.");
        assert!(worded(Problem::MoneyCap { limit: 1.5 }).contains("US$1.50."));
        assert_eq!(
            worded(Problem::ServerError { detail: "{ $x }".into() }),
            "The provider had an error.\n  { $x }"
        );
    }
}
