//! Loads Fluent catalogues for the command line and the native shell.

use anybot_protocol::Language;
use fluent_bundle::FluentResource;

pub type Bundle = fluent_bundle::FluentBundle<FluentResource>;

/// With no language, follows the system. `catalogue` gives the Fluent text of a language.
pub fn load(language: Option<Language>, catalogue: fn(Language) -> &'static str) -> Bundle {
    let language = language.unwrap_or_else(system_language);
    let tag = match language {
        Language::English => "en",
        Language::TraditionalChinese => "zh-TW",
    };
    let mut bundle = Bundle::new(Vec::from_iter(tag.parse::<unic_langid::LanguageIdentifier>()));
    // Terminals and some menus draw the isolation marks.
    bundle.set_use_isolating(false);
    let _ = bundle.add_builtins();
    bundle.add_resource_overriding(
        FluentResource::try_new(catalogue(language).to_owned())
            .unwrap_or_else(|(parsed, _)| parsed),
    );
    bundle
}

fn system_language() -> Language {
    let is_chinese = sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh"));
    if is_chinese { Language::TraditionalChinese } else { Language::English }
}
