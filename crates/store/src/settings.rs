//! The app's settings, and the tokens of signed-in views.

use anybot_protocol::Settings;

use crate::sql::{Json, json};
use crate::{Result, Tables};

/// Each opening of the window takes a token, so the oldest make way.
const VIEW_TOKENS_KEPT: i64 = 256;

impl Tables<'_> {
    pub fn settings(&self) -> Result<Settings> {
        Ok(self.one("SELECT settings FROM settings", (), |row| json(row, 0))?.unwrap_or_default())
    }

    pub fn save_settings(&self, settings: &Settings) -> Result<()> {
        self.run("REPLACE INTO settings VALUES (1, ?)", [Json(settings)])
    }

    pub fn add_view_token(&self, hash: &str) -> Result<()> {
        let id = self.insert("INSERT INTO view_tokens (hash) VALUES (?)", [hash])?;
        self.run("DELETE FROM view_tokens WHERE id <= ?", [id - VIEW_TOKENS_KEPT])
    }

    pub fn has_view_token(&self, hash: &str) -> Result<bool> {
        Ok(self.one("SELECT 1 FROM view_tokens WHERE hash = ?", [hash], |_| Ok(()))?.is_some())
    }

    pub fn remove_view_tokens(&self) -> Result<()> {
        self.run("DELETE FROM view_tokens", ())
    }
}
