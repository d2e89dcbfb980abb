//! The app's settings, and which views are signed in.

use anybot_permissions::pinned;
use anybot_platform::random_name;
use anybot_protocol::{Event, Secret, Settings};

use crate::merge::merge;
use crate::permission::change_settings;
use crate::services::Services;
use crate::spending::cap_day;
use crate::{Engine, Result, validate};

impl Services {
    /// As they take effect, with the administrator's locks applied.
    pub fn settings(&self) -> Result<Settings> {
        Ok(pinned(self.store.read(|tables| tables.settings())?, self.locks()))
    }

    pub fn announce_settings(&self) -> Result<Settings> {
        let _announcing = self.announcing.lock();
        let settings = self.settings()?;
        self.hub.publish(Event::Settings { settings: settings.clone() });
        self.rules_changed.send_replace(());
        Ok(settings)
    }
}

impl Engine {
    pub fn settings(&self) -> Result<Settings> {
        self.services.settings()
    }

    pub async fn save_settings(
        &self,
        edited: Settings,
        from: Option<Settings>,
    ) -> Result<Settings> {
        let edit = |shown: &Settings| {
            validate::settings(merge(shown, from.as_ref().unwrap_or(shown), &edited)?)
        };
        let locks = self.services.locks();
        let bots_changed = self.services.store.write(|tables| {
            let (zone, day) = (tables.settings()?.time_zone, cap_day(tables)?);
            let bots_changed = change_settings(tables, locks, edit)?;
            if tables.settings()?.time_zone != zone {
                tables.hold_day(day)?;
            }
            Ok(bots_changed)
        })?;
        let settings = self.services.announce_settings()?;
        self.reconsider_routines();
        if bots_changed {
            self.announce_bots().await?;
        }
        self.services.sync().await?;
        Ok(settings)
    }

    /// Only the token's hash is stored.
    pub fn sign_in_view(&self) -> Result<Secret> {
        let token = random_name()?;
        self.services.store.write(|tables| tables.add_view_token(&hash(&token)))?;
        Ok(Secret::new(token))
    }

    pub fn is_signed_in(&self, token: &str) -> Result<bool> {
        self.services.store.read(|tables| tables.has_view_token(&hash(token)))
    }

    pub async fn sign_out_views(&self) -> Result<()> {
        self.services.store.write(|tables| tables.remove_view_tokens())?;
        self.services.sync().await
    }
}

fn hash(token: &str) -> String {
    blake3::hash(token.as_bytes()).to_string()
}
