//! The shell's words, from `locales/*/desktop.ftl`.

use anybot_protocol::Language;
use fluent_bundle::{FluentArgs, FluentValue};

pub struct Words(anybot_words::Bundle);

fn catalogue(language: Language) -> &'static str {
    match language {
        Language::English => include_str!("../../../locales/en/desktop.ftl"),
        Language::TraditionalChinese => include_str!("../../../locales/zh-TW/desktop.ftl"),
    }
}

impl Words {
    /// With no language, follows the system.
    pub fn new(language: Option<Language>) -> Self {
        Self(anybot_words::load(language, catalogue))
    }

    pub fn get(&self, key: &str) -> String {
        self.with(key, [])
    }

    pub fn with<const N: usize>(&self, key: &str, arguments: [(&str, FluentValue); N]) -> String {
        let Some(pattern) = self.0.get_message(key).and_then(|message| message.value()) else {
            return key.to_owned();
        };
        let arguments = FluentArgs::from_iter(arguments);
        self.0.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use fluent_syntax::ast::Entry;
    use include_dir::{Dir, include_dir};

    use super::*;

    static SOURCE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src");

    fn keys(language: Language) -> BTreeSet<&'static str> {
        let resource = fluent_syntax::parser::parse(catalogue(language)).unwrap();
        let key = |entry| match entry {
            Entry::<&str>::Message(message) => Some(message.id.name),
            _ => None,
        };
        resource.body.into_iter().filter_map(key).collect()
    }

    #[test]
    fn both_languages_have_the_same_messages() {
        assert_eq!(keys(Language::English), keys(Language::TraditionalChinese));
    }

    #[test]
    fn the_source_names_every_message_and_no_other() {
        let known = keys(Language::English);
        let family = |text: &'static str| text.split_once('-').map(|(family, _)| family);
        let families = BTreeSet::from_iter(known.iter().map(|key| family(key).unwrap()));
        let files = SOURCE.files().chain(SOURCE.dirs().flat_map(Dir::files));
        let strings = files.flat_map(|file| file.contents_utf8().unwrap().split('"'));
        let named = strings.filter(|text| family(text).is_some_and(|f| families.contains(f)));
        assert_eq!(BTreeSet::from_iter(named), known);
    }
}
