//! A bot as one JSON file. It has no place for anything but these fields, and others are not read.

use anybot_protocol::{Avatar, Problem, RoutineDraft, TEMPLATE_LIMIT};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::{Bundle, File, Result, tidy_name};

const FORMAT: u32 = 1;

#[derive(Debug, Clone, PartialEq)]
pub struct Template {
    pub name: String,
    pub description: String,
    pub instructions: String,
    pub avatar: Option<Avatar>,
    pub skills: Vec<Bundle>,
    pub routines: Vec<RoutineDraft>,
}

#[derive(Serialize, Deserialize)]
struct Version {
    anybot_template: u32,
}

#[derive(Serialize, Deserialize)]
struct Written {
    anybot_template: u32,
    name: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    instructions: String,
    avatar: Option<Avatar>,
    #[serde(default)]
    routines: Vec<RoutineDraft>,
    #[serde(default)]
    skills: Vec<WrittenSkill>,
}

#[derive(Serialize, Deserialize)]
struct WrittenSkill {
    name: String,
    files: Vec<WrittenFile>,
}

#[derive(Serialize, Deserialize)]
struct WrittenFile {
    path: String,
    #[serde(default)]
    executable: bool,
    #[serde(flatten)]
    content: Content,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Content {
    Text(String),
    Base64(String),
}

impl Template {
    pub fn parse(text: &str) -> Result<Self> {
        within_limit(text.len())?;
        let text = text.trim_start_matches('\u{feff}');
        if serde_json::from_str::<Version>(text).map_err(unreadable)?.anybot_template > FORMAT {
            return Err(Problem::NewerTemplate);
        }
        let Written { name, description, instructions, avatar, routines, skills, .. } =
            serde_json::from_str(text).map_err(unreadable)?;
        let skills = skills.into_iter().map(WrittenSkill::read).collect::<Result<_>>()?;
        Ok(Self { name, description, instructions, avatar, skills, routines })
    }

    /// Refuses as soon as the skills alone are too large, so that no more need be read.
    pub fn add_skill(&mut self, skill: Bundle) -> Result<()> {
        self.skills.push(skill);
        within_limit(self.skills.iter().flat_map(Bundle::files).map(|file| file.bytes.len()).sum())
    }

    pub fn write(self) -> Result<String> {
        let Self { name, description, instructions, avatar, skills, routines } = self;
        let written = Written {
            anybot_template: FORMAT,
            name,
            description,
            instructions,
            avatar,
            routines,
            skills: skills.iter().map(WrittenSkill::of).collect(),
        };
        let text = serde_json::to_string_pretty(&written).map_err(unreadable)? + "\n";
        within_limit(text.len()).map(|()| text)
    }
}

impl WrittenSkill {
    fn of(skill: &Bundle) -> Self {
        let write = |file: &File| WrittenFile {
            path: file.path.clone(),
            executable: file.executable,
            content: match file.text() {
                Some(text) => Content::Text(text.to_owned()),
                None => Content::Base64(BASE64_STANDARD.encode(&file.bytes)),
            },
        };
        Self { name: skill.manifest.name.clone(), files: skill.files().iter().map(write).collect() }
    }

    fn read(self) -> Result<Bundle> {
        let name = tidy_name(&self.name).ok_or(Problem::Required { field: "name".into() })?;
        let read = |WrittenFile { path, executable, content }| {
            let bytes = match content {
                Content::Text(text) => text.into_bytes(),
                Content::Base64(text) => BASE64_STANDARD.decode(text).map_err(unreadable)?,
            };
            Ok(File { path, executable, bytes })
        };
        let mut skill =
            Bundle::new(&name, self.files.into_iter().map(read).collect::<Result<_>>()?)?;
        skill.manifest.name = name;
        Ok(skill)
    }
}

fn unreadable(error: impl ToString) -> Problem {
    Problem::NotATemplate { detail: error.to_string() }
}

fn within_limit(bytes: usize) -> Result<()> {
    match bytes <= TEMPLATE_LIMIT {
        true => Ok(()),
        false => Err(Problem::template_too_large()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{MANIFEST, Manifest};

    #[test]
    fn what_is_no_template_is_refused_with_its_cause() {
        for text in ["", "[]", r#"{"name": "A"}"#, r#"{"anybot_template": 1}"#, &"[".repeat(9_999)]
        {
            assert!(matches!(Template::parse(text), Err(Problem::NotATemplate { .. })));
        }
        assert_eq!(Template::parse(r#"{"anybot_template": 2}"#), Err(Problem::NewerTemplate));
        let huge = " ".repeat(TEMPLATE_LIMIT + 1);
        assert_eq!(Template::parse(&huge), Err(Problem::TemplateTooLarge { megabytes: 8 }));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_file_survives_the_journey(bytes: Vec<u8>, executable: bool, instructions: String) {
            let manifest = Manifest::write("a", "d", "b").into();
            let files = vec![
                File { path: MANIFEST.into(), executable: false, bytes: manifest },
                File { path: "assets/龜".into(), executable, bytes },
            ];
            let template = Template {
                name: "Ada".into(),
                description: String::new(),
                instructions,
                avatar: None,
                skills: vec![Bundle::new("a", files).unwrap()],
                routines: Vec::new(),
            };
            let saved = format!("\u{feff}{}", template.clone().write().unwrap().replace('\n', "\r\n"));
            prop_assert_eq!(Template::parse(&saved), Ok(template));
        }
    }
}
