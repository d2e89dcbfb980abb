use anybot_protocol::{Problem, ProviderId, ProviderSettings};
use rusqlite::Row;

use crate::sql::{Json, json, name_key};
use crate::{Result, Tables};

#[derive(Debug, Clone, PartialEq)]
pub struct ProviderRecord {
    pub id: ProviderId,
    pub settings: ProviderSettings,
    pub key_handle: Option<String>,
}

fn record(row: &Row<'_>) -> rusqlite::Result<ProviderRecord> {
    Ok(ProviderRecord {
        id: ProviderId(row.get(0)?),
        settings: json(row, 1)?,
        key_handle: row.get(2)?,
    })
}

impl Tables<'_> {
    pub fn providers(&self) -> Result<Vec<ProviderRecord>> {
        self.all("SELECT id, settings, key_handle FROM providers ORDER BY id", (), record)
    }

    pub fn provider(&self, id: ProviderId) -> Result<ProviderRecord> {
        self.one("SELECT id, settings, key_handle FROM providers WHERE id = ?", [id.0], record)?
            .ok_or_else(|| Problem::UnknownProvider { name: format!("#{id}") })
    }

    pub fn find_provider(&self, name: &str) -> Result<Option<ProviderRecord>> {
        self.one(
            "SELECT id, settings, key_handle FROM providers WHERE name_key = ?",
            [name_key(name)],
            record,
        )
    }

    /// Adds a provider, or with an id replaces one.
    pub fn save_provider(
        &self,
        id: Option<ProviderId>,
        settings: &ProviderSettings,
        key_handle: Option<&str>,
    ) -> Result<ProviderRecord> {
        if self.find_provider(&settings.name)?.is_some_and(|other| Some(other.id) != id) {
            return Err(Problem::NameTaken { name: settings.name.clone() });
        }
        let id = self.insert(
            "REPLACE INTO providers VALUES (?, ?, ?, ?)",
            (id.map(|id| id.0), name_key(&settings.name), Json(settings), key_handle),
        )?;
        self.provider(ProviderId(id))
    }

    pub fn remove_provider(&self, id: ProviderId) -> Result<()> {
        if let Some(bot) =
            self.bots()?.into_iter().find(|bot| bot.providers().any(|used| used == id))
        {
            let name = self.provider(id)?.settings.name;
            return Err(Problem::ProviderInUse { name, bot: bot.settings.name });
        }
        self.run("DELETE FROM providers WHERE id = ?", [id.0])
    }
}
