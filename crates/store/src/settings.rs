//! The app's settings, the search service, and the tokens of signed-in views.

use anybot_protocol::{SearchService, Settings};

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

    /// With the handle of its key.
    pub fn search_service(&self) -> Result<Option<(SearchService, Option<String>)>> {
        let sql = "SELECT service, key_handle FROM search_service";
        self.one(sql, (), |row| Ok((json(row, 0)?, row.get(1)?)))
    }

    pub fn save_search_service(
        &self,
        service: Option<&SearchService>,
        key_handle: Option<&str>,
    ) -> Result<()> {
        let Some(service) = service else { return self.run("DELETE FROM search_service", ()) };
        self.run("REPLACE INTO search_service VALUES (1, ?, ?)", (Json(service), key_handle))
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
