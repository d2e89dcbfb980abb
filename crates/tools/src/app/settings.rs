use anybot_permissions::AppAction;
use anybot_protocol::Settings;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::AppTool;

/// List the computers, and whether you may use each.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListComputers {
    /// Only this one
    pub name: Option<String>,
}

impl AppTool for ListComputers {
    fn action(&self) -> AppAction {
        AppAction::Look
    }

    fn title(&self) -> String {
        self.name.clone().unwrap_or_default()
    }
}

/// Change the app's look, or the person's time zone.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UpdateSettings {
    /// light, dark or system
    theme: Option<String>,
    /// bot (each bot's colour) or black
    accent: Option<String>,
    /// IANA name, or system
    time_zone: Option<String>,
}

impl UpdateSettings {
    pub fn applied_to(&self, mut settings: Settings) -> Result<Settings, String> {
        if let Some(theme) = &self.theme {
            settings.theme = word(theme).ok_or("`theme` must be light, dark or system.")?;
        }
        if let Some(accent) = &self.accent {
            settings.accent = word(accent).ok_or("`accent` must be bot or black.")?;
        }
        match self.time_zone.as_deref().map(str::trim) {
            None => {}
            Some(name) if name.eq_ignore_ascii_case("system") => settings.time_zone = None,
            Some(name) if TimeZone::get(name).is_ok() => settings.time_zone = Some(name.into()),
            Some(_) => {
                return Err(
                    "`time_zone` must be an IANA name such as Asia/Taipei, or system.".into()
                );
            }
        }
        Ok(settings)
    }

    fn given(&self) -> Vec<&str> {
        [&self.theme, &self.accent, &self.time_zone].into_iter().flatten().map(|it| &**it).collect()
    }
}

impl AppTool for UpdateSettings {
    fn action(&self) -> AppAction {
        AppAction::Change
    }

    fn check(&self) -> Result<(), String> {
        if self.given().is_empty() {
            return Err(super::NOTHING_TO_CHANGE.into());
        }
        self.applied_to(Settings::default()).map(drop)
    }

    fn title(&self) -> String {
        self.given().join(", ")
    }
}

fn word<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_value(text.trim().to_lowercase().into()).ok()
}
