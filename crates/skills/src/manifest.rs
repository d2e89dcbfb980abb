//! `SKILL.md`. Keys that grant something in other programs, such as `allowed-tools`, are not read.

use anybot_protocol::Problem;
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use crate::{Result, front_matter};

pub const MANIFEST: &str = "SKILL.md";
const NAME_BYTES: usize = 64;
const DESCRIPTION_CHARACTERS: usize = 1_024;

#[derive(Debug, Clone, PartialEq)]
pub struct Manifest {
    pub name: String,
    /// On one line.
    pub description: String,
    /// Its author wants it used only when the person asks for it.
    pub on_request: bool,
    pub body: String,
}

impl Manifest {
    /// `file` is its path, for a problem. Where it gives no name, its folder's is taken.
    pub fn parse(bytes: &[u8], file: &str) -> Result<Self> {
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
        if is_damaged || text.contains('\0') {
            return Err(Problem::SkillNotText { file: file.into() });
        }
        let text = text.replace("\r\n", "\n");
        let (front, body) = front_matter::split(&text)
            .ok_or_else(|| Problem::SkillNoFrontMatter { file: file.into() })?;
        let value = |key| {
            let value = front_matter::value(front, key);
            value.map_err(|detail| Problem::SkillBadYaml { file: file.into(), detail })
        };
        let (name, description) = (value("name")?, value("description")?.unwrap_or_default());
        let words = description.split(|c: char| c.is_whitespace() || c.is_control());
        let description = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
        if matches!(description.as_str(), "" | "~" | "null") {
            return Err(match front_matter::flaw(front) {
                Some(detail) => Problem::SkillBadYaml { file: file.into(), detail },
                None => Problem::SkillNoDescription { file: file.into() },
            });
        }
        let names = name.as_deref().into_iter().chain(file.rsplit('/').nth(1));
        let name = names.filter_map(tidy_name).next();
        let on_request = value("disable-model-invocation").ok().flatten();
        Ok(Self {
            name: name.ok_or_else(|| Problem::SkillNoName { file: file.into() })?,
            description: description.chars().take(DESCRIPTION_CHARACTERS).collect(),
            on_request: on_request.is_some_and(|value| value.eq_ignore_ascii_case("true")),
            body: body.trim().to_owned(),
        })
    }

    /// A `SKILL.md` that holds these.
    pub fn write(name: &str, description: &str, body: &str) -> String {
        let spaced = description.replace(|c: char| c.is_control() || c.is_whitespace(), " ");
        // JSON's strings are YAML's too.
        let (name, description) = (json!(name), json!(spaced.trim()));
        format!("---\nname: {name}\ndescription: {description}\n---\n\n{}\n", body.trim())
    }
}

/// Lower-case letters and digits of any script, joined by single hyphens.
pub fn tidy_name(name: &str) -> Option<String> {
    let lower = String::from_iter(name.nfkc()).to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let joined = Vec::from_iter(words).join("-");
    let name = joined[..joined.floor_char_boundary(NAME_BYTES)].trim_end_matches('-');
    (!name.is_empty()).then(|| name.to_owned())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parse(front: &str) -> Result<Manifest> {
        Manifest::parse(format!("---\n{front}\n---\nBody").as_bytes(), "pack/Tax Forms/SKILL.md")
    }

    #[test]
    fn descriptions_are_read_as_people_write_them() {
        for (written, meant) in [
            ("Fills forms.", "Fills forms."),
            (">\n  Fills\n  forms.\n", "Fills forms."),
            ("|-\n  Fills: forms.\n  ---\n  name: b", "Fills: forms. --- name: b"),
            ("\n  Fills\n  forms.", "Fills forms."),
            (r#""Say \"go\": now""#, r#"Say "go": now"#),
            ("'It''s\n  here'", "It's here"),
            ("Use when: a form is due", "Use when: a form is due"),
            ("Fills forms.\n  Triggers on: \"tax\"", "Fills forms. Triggers on: \"tax\""),
            ("Fills\nforms by hand.", "Fills forms by hand."),
            ("\"Fast\" forms", "\"Fast\" forms"),
            ("[Beta] forms", "[Beta] forms"),
            ("`fill` forms", "`fill` forms"),
            ("填表：報稅時使用 # a remark", "填表：報稅時使用"),
        ] {
            for others in
                ["allowedTools: Read", "argument-hint: [a] or [b]\nmetadata:\n  name: other"]
            {
                let read = parse(&format!("name: tax\ndescription: {written}\n{others}"));
                let Manifest { name, description, body, .. } = read.unwrap();
                assert_eq!([name, description, body], ["tax", meant, "Body"], "{written}");
            }
        }
    }

    #[test]
    fn a_file_as_editors_save_it_reads_like_a_clean_one() {
        let clean = "---\nname: tax\ndescription: 報稅\n---\nOne\nTwo\n";
        let untidy =
            "\u{feff}\r\n--- \r\n name : tax \r\ndescription:報稅\t\r\n---  \r\nOne\r\nTwo";
        let wide = Vec::from_iter(untidy.encode_utf16().flat_map(u16::to_le_bytes));
        for bytes in [untidy.as_bytes(), &wide] {
            assert_eq!(Manifest::parse(bytes, "a"), Manifest::parse(clean.as_bytes(), "a"));
        }
    }

    #[test]
    fn a_name_is_tidied_or_taken_from_the_folder() {
        for (line, name) in [
            ("name: PDF Processing", "pdf-processing"),
            ("name: ../../etc", "etc"),
            ("name: 2024", "2024"),
            ("name: 報稅", "報稅"),
            ("metadata:\n  name: inner", "tax-forms"),
        ] {
            assert_eq!(parse(&format!("{line}\ndescription: d")).unwrap().name, name);
        }
    }

    #[test]
    fn a_broken_file_is_named_with_its_cause() {
        let file = || "pack/Tax Forms/SKILL.md".to_owned();
        assert_eq!(parse("name: a"), Err(Problem::SkillNoDescription { file: file() }));
        for front in ["name: [a\ndescription: d", "name: a\ndescription: \"d", "{{"] {
            assert!(matches!(parse(front), Err(Problem::SkillBadYaml { .. })), "{front}");
        }
        for text in ["", "# Title", "---\nname: a\ndescription: never closed"] {
            let read = Manifest::parse(text.as_bytes(), &file());
            assert_eq!(read, Err(Problem::SkillNoFrontMatter { file: file() }));
        }
        assert_eq!(
            Manifest::parse(b"\xb3\xf8", &file()),
            Err(Problem::SkillNotText { file: file() })
        );
    }

    #[test]
    fn aliases_and_nesting_are_never_unfolded() {
        let level = |n: u32| format!("k{n}: &k{n} [{}]\n", format!("*k{}, ", n - 1).repeat(9));
        let aliases = String::from_iter((1..40).map(level));
        for more in [format!("k0: &k0 x\n{aliases}"), format!("deep: {}", "[".repeat(20_000))] {
            assert_eq!(parse(&format!("description: d\n{more}")).unwrap().description, "d");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn what_is_written_is_read_back(words in r#"[a-z龜:#"'\\{>-]{1,9}( [a-z:#-]{1,5}){0,4}"#, body in "[a-z\n-]{0,20}") {
            let read = Manifest::parse(Manifest::write("a-b", &words, &body).as_bytes(), "").unwrap();
            prop_assert_eq!((&*read.name, read.description, &*read.body), ("a-b", words, body.trim()));
        }

        #[test]
        fn any_front_matter_gives_a_safe_name_or_a_problem(front in r#"((name|description|x): ?[a-c龜/.:&*!|>"'\[\]{} \n-]{0,12}\n){0,4}"#) {
            if let Ok(Manifest { name, description, .. }) = parse(&front) {
                prop_assert_eq!(tidy_name(&name), Some(name));
                prop_assert!(!description.contains('\n'));
            }
        }
    }
}
