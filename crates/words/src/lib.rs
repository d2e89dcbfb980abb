//! Loads Fluent catalogues, and words phrases from them.

mod sentences;

use anybot_protocol::{Language, Phrase, PhraseArgument};
use fluent_bundle::{FluentArgs, FluentResource};

pub use sentences::Words;

pub type Bundle = fluent_bundle::concurrent::FluentBundle<FluentResource>;

/// With no language, follows the system. `catalogue` gives the Fluent text of a language.
pub fn load(language: Option<Language>, catalogue: fn(Language) -> &'static str) -> Bundle {
    let language = language.unwrap_or_else(system_language);
    let tag = match language {
        Language::English => "en",
        Language::TraditionalChinese => "zh-TW",
    };
    let locales = Vec::from_iter(tag.parse::<unic_langid::LanguageIdentifier>());
    let mut bundle = Bundle::new_concurrent(locales);
    // Terminals and some menus draw the isolation marks.
    bundle.set_use_isolating(false);
    let _ = bundle.add_builtins();
    add(&mut bundle, catalogue(language));
    bundle
}

fn add(bundle: &mut Bundle, messages: &str) {
    bundle.add_resource_overriding(
        FluentResource::try_new(messages.to_owned()).unwrap_or_else(|(parsed, _)| parsed),
    );
}

/// A key that the catalogue lacks stands for itself.
pub fn word(bundle: &Bundle, phrase: &Phrase) -> String {
    let mut filled = FluentArgs::new();
    for (name, argument) in &phrase.args {
        match argument {
            PhraseArgument::Text(text) => filled.set(name, text),
            PhraseArgument::Number(number) => filled.set(name, number),
            PhraseArgument::Phrase(inner) => filled.set(name, word(bundle, inner)),
        }
    }
    match bundle.get_message(&phrase.key).and_then(|message| message.value()) {
        Some(pattern) => bundle.format_pattern(pattern, Some(&filled), &mut Vec::new()).into(),
        None => phrase.key.clone(),
    }
}

fn system_language() -> Language {
    let is_chinese = sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh"));
    if is_chinese { Language::TraditionalChinese } else { Language::English }
}
