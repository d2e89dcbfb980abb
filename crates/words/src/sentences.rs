//! Turns the engine's codes into sentences.

use std::sync::LazyLock;

use anybot_protocol::{Language, NoteSource, Notice, Phrase, Problem};
use fluent_bundle::FluentArgs;
use serde_json::{Value, json};

use crate::{Bundle, add, load, system_language, word};

macro_rules! shared {
    ($language:literal) => {
        concat!(
            include_str!(concat!("../../../locales/", $language, "/problems.ftl")),
            include_str!(concat!("../../../locales/", $language, "/schedule.ftl")),
        )
    };
}

fn shared(language: Language) -> &'static str {
    match language {
        Language::English => shared!("en"),
        Language::TraditionalChinese => shared!("zh-TW"),
    }
}

pub struct Words(Bundle);

impl Words {
    /// Knows problems, notices and schedules, and the messages that `catalogue` adds. With no
    /// language, follows the system.
    pub fn new(language: Option<Language>, catalogue: fn(Language) -> &'static str) -> Self {
        let language = language.unwrap_or_else(system_language);
        let mut bundle = load(Some(language), shared);
        add(&mut bundle, catalogue(language));
        Self(bundle)
    }

    /// As a model is told things. It is loaded on first use.
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Words> =
            LazyLock::new(|| Words::new(Some(Language::English), |_| ""));
        &ENGLISH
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

    /// As a list, for `note-sources`.
    pub fn note_sources(&self, sources: &[NoteSource]) -> String {
        let worded = sources.iter().map(|source| json!(source)).map(|source| {
            self.with(
                &format!("note-source-{}", source["type"].as_str().unwrap_or_default()),
                &source,
            )
        });
        Vec::from_iter(worded).join(&self.get("note-source-separator"))
    }

    pub fn phrase(&self, phrase: &Phrase) -> String {
        word(&self.0, phrase)
    }

    fn coded(&self, family: &str, value: &Value) -> String {
        self.with(&format!("{family}-{}", value["code"].as_str().unwrap_or_default()), value)
    }
}
