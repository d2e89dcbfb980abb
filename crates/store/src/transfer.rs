//! What changes in a copy of the database that is taken elsewhere, or put back later.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anybot_protocol::{Coverage, HOST, Level, Settings};
use serde::{Deserialize, Serialize};

use crate::sql::{Fault, Json};
use crate::{Result, Store, Tables};

/// Something that had a secret, which the person must give again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Locked {
    /// `provider`, `search`, `webhook`, `server` or `profile`.
    pub kind: String,
    pub name: String,
}

/// Each kind of secret, the names of what has one, and how to forget where they are kept.
const SECRETS: &[(&str, &str, &str)] = &[
    (
        "provider",
        "SELECT settings ->> 'name' FROM providers WHERE key_handle NOT NULL",
        "UPDATE providers SET key_handle = NULL",
    ),
    (
        "search",
        "SELECT service ->> 'kind' FROM search_service WHERE key_handle NOT NULL",
        "UPDATE search_service SET key_handle = NULL",
    ),
    (
        "webhook",
        "SELECT settings ->> 'name' FROM routines JOIN webhook_secrets ON routine = id",
        "DELETE FROM webhook_secrets",
    ),
    (
        "server",
        "SELECT name FROM servers",
        "UPDATE servers SET key_handle = NULL, token_handle = NULL",
    ),
    (
        "profile",
        "SELECT coalesce(name, settings ->> 'name') FROM profiles LEFT JOIN bots ON maker = bots.id
         WHERE has_logins AND coalesce(name, maker) NOT NULL",
        "UPDATE profiles SET key_handle = NULL, has_logins = 0",
    ),
];

impl Store {
    /// Writes a new file that holds the rows alone, and no trace of what was deleted.
    pub fn compact_into(&self, path: &Path) -> Result<()> {
        let (sql, path) = ("VACUUM INTO CAST(? AS TEXT)", path.as_os_str().as_bytes());
        self.connection.lock().execute(sql, [path]).map_err(Fault)?;
        Ok(())
    }
}

impl Tables<'_> {
    /// Forgets where every secret is kept, and signs every view out.
    pub fn forget_secrets(&self) -> Result<Vec<Locked>> {
        let mut locked = Vec::new();
        for (kind, names, forget) in SECRETS {
            let one =
                |row: &rusqlite::Row<'_>| Ok(Locked { kind: (*kind).into(), name: row.get(0)? });
            locked.extend(self.all(names, (), one)?);
            self.run(forget, ())?;
        }
        self.remove_view_tokens().map(|()| locked)
    }

    /// Takes back all that lets a bot act on `host` unasked. Says whether there was any.
    pub fn withdraw_host_rights(&self) -> Result<bool> {
        let sql = "DELETE FROM grants WHERE computer = ? AND level = ? RETURNING 1";
        let grants = self.all(sql, (HOST, Json(Level::Always)), |_| Ok(()))?;
        let settings = self.settings()?;
        let was_on = settings.local_execution || settings.direct_mode;
        self.save_settings(&Settings { local_execution: false, direct_mode: false, ..settings })?;
        Ok(was_on || !grants.is_empty())
    }

    /// What was forbidden in the old home folder is forbidden in the new one.
    pub fn move_restrictions(&self, old_home: &Path, new_home: &Path) -> Result<()> {
        for mut grant in self.all_grants()? {
            if let Coverage::Files { folder } | Coverage::Command { folder: Some(folder), .. } =
                &mut grant.coverage
                && grant.computer.as_deref() == Some(HOST)
                && let Ok(rest) = Path::new(folder).strip_prefix(old_home)
            {
                let moved = new_home.iter().chain(rest).collect::<PathBuf>();
                *folder = moved.to_string_lossy().into_owned();
                let sql = "UPDATE OR IGNORE grants SET coverage = ? WHERE id = ?";
                self.run(sql, (Json(&grant.coverage), grant.id.0))?;
            }
        }
        Ok(())
    }

    /// Drops the skills whose files are in none of these folders.
    pub fn retain_skills(&self, folders: &[PathBuf]) -> Result<()> {
        self.run(
            "DELETE FROM skills WHERE folder NOT IN (SELECT value FROM json_each(?))",
            [Json(folders)],
        )
    }

    /// So that the files which are in watched folders now do not count as new.
    pub fn forget_watched_folders(&self) -> Result<()> {
        self.run("DELETE FROM trigger_states WHERE subject ->> '$[1].type' = 'folder'", ())
    }
}
