use std::time::Duration;

use anybot_screen::{gesture, keys};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Aim, Input, Plan};
use crate::one_line;

/// Type any text where the keyboard's focus is. A line break presses Enter.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Typing {
    value: String,
}

impl Input for Typing {
    fn plan(&self, _: Aim<'_>) -> Result<Plan, String> {
        Ok(Plan { events: gesture::typing(&self.value)?, done: "Typed the text.".into() })
    }

    fn is_aimed(&self) -> bool {
        false
    }

    fn title(&self) -> String {
        self.value.clone()
    }

    fn typed(&self) -> Option<String> {
        Some(self.value.clone())
    }
}

/// Press keys.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PressKey {
    /// Such as enter or ctrl+shift+t, or several with spaces between
    key: String,
    /// Up to 5000
    hold_duration_ms: Option<u64>,
}

impl Input for PressKey {
    fn plan(&self, _: Aim<'_>) -> Result<Plan, String> {
        let hold = self.hold_duration_ms.filter(|ms| *ms > 0).map(Duration::from_millis);
        let events = gesture::press(&keys::parse(&self.key)?, hold)?;
        Ok(Plan { events, done: format!("Pressed {}.", one_line(&self.title())) })
    }

    fn is_aimed(&self) -> bool {
        false
    }

    fn title(&self) -> String {
        if self.key == " " { "space".into() } else { self.key.clone() }
    }

    /// A row of keys can spell as much as a text can.
    fn typed(&self) -> Option<String> {
        keys::parse(&self.key).is_ok_and(|chords| chords.len() > 1).then(|| self.key.clone())
    }
}
