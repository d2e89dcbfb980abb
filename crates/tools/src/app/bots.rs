use anybot_permissions::AppAction;
use schemars::JsonSchema;
use serde::Deserialize;

use super::AppTool;

/// A name goes into its bot's system prompt, where another bot must have no room for orders.
const MOST_NAME_CHARACTERS: usize = 40;

/// List the bots, what each is for, and the providers. The primary bot coordinates the others.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListBots {
    /// Only this one
    pub name: Option<String>,
}

impl AppTool for ListBots {
    fn action(&self) -> AppAction {
        AppAction::Look
    }

    fn title(&self) -> String {
        self.name.clone().unwrap_or_default()
    }
}

/// Add a lasting bot with its own chat and computer.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateBot {
    pub name: String,
    /// What it is for
    pub description: Option<String>,
    pub instructions: Option<String>,
    /// Leave out for yours
    pub provider: Option<String>,
    /// Leave out for yours
    pub model: Option<String>,
}

impl AppTool for CreateBot {
    fn action(&self) -> AppAction {
        if self.provider.is_some() { AppAction::Weighty } else { AppAction::Change }
    }

    fn check(&self) -> Result<(), String> {
        check_name(&self.name)
    }

    fn title(&self) -> String {
        self.name.clone()
    }
}

/// Change a bot, or yourself. Give only what changes.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UpdateBot {
    pub name: String,
    pub new_name: Option<String>,
    pub provider: Option<String>,
    pub model: Option<String>,
    pub pinned: Option<bool>,
    pub default_computer: Option<String>,
}

impl AppTool for UpdateBot {
    fn action(&self) -> AppAction {
        match self.provider.is_some() || self.default_computer.is_some() {
            true => AppAction::Weighty,
            false => AppAction::Change,
        }
    }

    fn check(&self) -> Result<(), String> {
        let texts = [&self.new_name, &self.provider, &self.model, &self.default_computer];
        if texts.iter().all(|text| text.is_none()) && self.pinned.is_none() {
            return Err(super::NOTHING_TO_CHANGE.into());
        }
        self.new_name.as_deref().map_or(Ok(()), check_name)
    }

    fn title(&self) -> String {
        self.name.clone()
    }
}

fn check_name(name: &str) -> Result<(), String> {
    match name.trim().chars().count() {
        1..=MOST_NAME_CHARACTERS => Ok(()),
        _ => Err(format!("Choose a name of 1 to {MOST_NAME_CHARACTERS} characters.")),
    }
}
