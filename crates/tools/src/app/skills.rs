use anybot_permissions::AppAction;
use schemars::JsonSchema;
use serde::Deserialize;

use super::AppTool;

/// The person is to read all of it.
const MOST_INSTRUCTION_BYTES: usize = 32_000;
const MOST_DESCRIPTION_CHARACTERS: usize = 1_024;
const MOST_NAME_BYTES: usize = 64;

/// Load one of your skills: its instructions, and where its files are.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UseSkill {
    pub name: String,
}

impl AppTool for UseSkill {
    fn action(&self) -> AppAction {
        AppAction::Look
    }

    fn title(&self) -> String {
        self.name.clone()
    }
}

/// When asked, save how to do a task as a skill.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SaveSkill {
    pub name: String,
    /// When to use it
    pub description: String,
    /// Markdown steps, clear without this chat
    pub instructions: String,
    /// Rewrite yours of this name
    pub replace: Option<bool>,
}

impl AppTool for SaveSkill {
    fn action(&self) -> AppAction {
        AppAction::Weighty
    }

    fn check(&self) -> Result<(), String> {
        if self.name.len() > MOST_NAME_BYTES || !self.name.contains(char::is_alphanumeric) {
            return Err("Choose a short name, such as weekly-report.".into());
        }
        let characters = self.description.trim().chars().count();
        if !(1..=MOST_DESCRIPTION_CHARACTERS).contains(&characters) {
            return Err(format!(
                "Give a description of 1 to {MOST_DESCRIPTION_CHARACTERS} characters."
            ));
        }
        match self.instructions.trim().len() {
            1..=MOST_INSTRUCTION_BYTES => Ok(()),
            _ => Err(format!("Give instructions of 1 to {MOST_INSTRUCTION_BYTES} bytes.")),
        }
    }

    fn title(&self) -> String {
        self.name.clone()
    }
}
