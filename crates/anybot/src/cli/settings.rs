//! `anybot get` and `set`

use anybot_protocol::request::{GetStartAtLogin, SaveSettings, SetStartAtLogin};
use anybot_protocol::{Language, Settings};
use serde_json::{Value, json};

use super::args::SettingKey;
use super::{Result, Session, values};
use crate::failure::Failure;

/// Stands for a language or time zone that follows the system.
const SYSTEM: &str = "system";
/// Stands for a port on loopback that the engine picks and keeps.
const AUTO: &str = "auto";

impl Session<'_> {
    pub(super) async fn get_setting(&mut self, key: SettingKey) -> Result {
        let settings = &self.client.hello.settings;
        let value = match key {
            SettingKey::Language => json!(settings.language),
            SettingKey::TimeZone => json!(settings.time_zone),
            SettingKey::Theme => json!(settings.theme),
            SettingKey::Accent => json!(settings.accent),
            SettingKey::LocalExecution => json!(settings.local_execution),
            SettingKey::DirectMode => json!(settings.direct_mode),
            SettingKey::AutoReview => json!(settings.auto_review),
            SettingKey::NetworkAllow => json!(settings.network_allow.join(",")),
            SettingKey::Notifications => json!(settings.notifications),
            SettingKey::AutoUpdate => json!(settings.auto_update),
            SettingKey::WebhookAddress => {
                json!(settings.webhook_address.as_deref().unwrap_or(AUTO))
            }
            SettingKey::StartAtLogin => json!(self.client.call(GetStartAtLogin {}).await?),
        };
        let value = if value.is_null() { json!(SYSTEM) } else { value };
        Ok(self.output.result(&json!({ "value": value }), |_| match &value {
            Value::String(text) => text.clone(),
            other => other.to_string(),
        })?)
    }

    pub(super) async fn set_setting(&mut self, key: SettingKey, value: String) -> Result {
        let mut settings = self.client.hello.settings.clone();
        let wrong = |choices: &str| {
            Failure::Usage("cli-wrong-value", json!({ "value": value, "choices": choices }))
        };
        let word = value.trim().to_lowercase().replace('_', "-");
        let switch = || word.parse().map_err(|_| wrong("true, false"));
        match key {
            SettingKey::Language => {
                settings.language = match word.as_str() {
                    "en" => Some(Language::English),
                    "zh-tw" => Some(Language::TraditionalChinese),
                    SYSTEM => None,
                    _ => return Err(wrong("en, zh-TW, system")),
                }
            }
            SettingKey::TimeZone => settings.time_zone = (word != SYSTEM).then(|| value.clone()),
            SettingKey::Theme => {
                settings.theme = values::word(&word).map_err(|_| wrong("light, dark, system"))?
            }
            SettingKey::Accent => {
                settings.accent = values::word(&word).map_err(|_| wrong("bot, black"))?
            }
            SettingKey::LocalExecution => settings.local_execution = switch()?,
            SettingKey::DirectMode => settings.direct_mode = switch()?,
            SettingKey::AutoReview => settings.auto_review = switch()?,
            SettingKey::NetworkAllow => {
                let places = value.split([',', '，']).map(str::trim).filter(|it| !it.is_empty());
                settings.network_allow = places.map(str::to_owned).collect();
            }
            SettingKey::Notifications => settings.notifications = switch()?,
            SettingKey::AutoUpdate => settings.auto_update = switch()?,
            SettingKey::WebhookAddress => {
                settings.webhook_address = (!matches!(&*word, AUTO | "")).then(|| value.clone())
            }
            SettingKey::StartAtLogin => {
                return Ok(self.client.call(SetStartAtLogin { on: switch()? }).await?);
            }
        }
        self.save_settings(settings).await.map(drop)
    }

    /// Changes only what differs from the settings that this command began with.
    pub(super) async fn save_settings(&mut self, settings: Settings) -> Result<Settings> {
        let from = Some(self.client.hello.settings.clone());
        Ok(self.client.call(SaveSettings { settings, from }).await?)
    }
}
