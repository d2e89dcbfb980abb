//! The app's settings, and which views are signed in.

use anybot_platform::random_name;
use anybot_protocol::{Event, Problem, Secret, Settings};
use jiff::tz::TimeZone;

use crate::merge::merge;
use crate::{Engine, Result};

impl Engine {
    pub fn settings(&self) -> Result<Settings> {
        self.services.store.read(|tables| tables.settings())
    }

    pub async fn save_settings(
        &self,
        mut settings: Settings,
        from: Option<Settings>,
    ) -> Result<Settings> {
        if let Some(name) = settings.time_zone.take() {
            let zone = TimeZone::get(name.trim())
                .map_err(|_| Problem::Invalid { field: "time_zone".into(), value: name })?;
            settings.time_zone = zone.iana_name().map(str::to_owned);
        }
        {
            let _announcing = self.services.announcing.lock();
            if let Some(from) = from {
                settings = merge(&self.settings()?, &from, &settings)?;
            }
            self.services.store.write(|tables| tables.save_settings(&settings))?;
            self.services.hub.publish(Event::Settings { settings: settings.clone() });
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
