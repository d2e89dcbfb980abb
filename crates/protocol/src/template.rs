use crate::{Avatar, Phrase, RoutineSettings, SkillFile, wire};

/// The most bytes in a template's file.
pub const TEMPLATE_LIMIT: usize = 8_000_000;

wire! {
    pub struct TemplateFile {
        /// A name to save it under.
        pub file_name: String,
        pub text: String,
    }

    /// All that a template holds. Each `imported_as` is `name`, unless that is taken.
    pub struct TemplatePreview {
        pub name: String,
        pub imported_as: String,
        pub description: String,
        pub instructions: String,
        pub avatar: Option<Avatar>,
        pub skills: Vec<TemplateSkill>,
        pub routines: Vec<TemplateRoutine>,
    }

    pub struct TemplateSkill {
        pub name: String,
        pub imported_as: String,
        pub description: String,
        /// `SKILL.md` comes first.
        pub files: Vec<SkillFile>,
    }

    pub struct TemplateRoutine {
        pub settings: RoutineSettings,
        pub imported_as: String,
        /// Its schedule in words.
        pub description: Option<Phrase>,
    }
}
