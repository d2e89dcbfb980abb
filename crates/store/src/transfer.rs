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

/// A table with a `key_handle` column.
struct Keeper {
    kind: &'static str,
    table: &'static str,
    /// Selects the names of the rows that have a secret, and ends in its condition.
    names: &'static str,
    forget: &'static str,
}

const KEEPERS: [Keeper; 5] = [
    Keeper {
        kind: "provider",
        table: "providers",
        names: "SELECT settings ->> 'name' FROM providers WHERE key_handle NOT NULL",
        forget: "UPDATE providers SET key_handle = NULL",
    },
    Keeper {
        kind: "search",
        table: "search_service",
        names: "SELECT service ->> 'kind' FROM search_service WHERE key_handle NOT NULL",
        forget: "UPDATE search_service SET key_handle = NULL",
    },
    Keeper {
        kind: "webhook",
        table: "webhook_secrets",
        names: "SELECT settings ->> 'name' FROM routines, webhook_secrets WHERE routine = id",
        forget: "DELETE FROM webhook_secrets",
    },
    Keeper {
        kind: "server",
        table: "servers",
        names: "SELECT name FROM servers WHERE true",
        // The summary hides only what looks like a secret.
        forget: "UPDATE servers SET key_handle = NULL, token_handle = NULL,
                 outline = json_set(outline, '$.summary', '')",
    },
    Keeper {
        kind: "profile",
        table: "profiles",
        names: "SELECT coalesce(name, settings ->> 'name') FROM profiles
                LEFT JOIN bots ON maker = bots.id
                WHERE has_logins AND coalesce(name, maker) NOT NULL",
        forget: "UPDATE profiles SET key_handle = NULL, has_logins = 0",
    },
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
        self.remove_view_tokens()?;
        self.forget_handles(None)
    }

    /// Forgets the secrets that have been replaced or removed since this copy was made.
    pub fn forget_lost_secrets(&self, is_lost: impl Fn(&str) -> bool) -> Result<Vec<Locked>> {
        let mut lost = Vec::new();
        for Keeper { table, .. } in KEEPERS {
            let sql = format!("SELECT key_handle FROM {table} WHERE key_handle NOT NULL");
            let handles: Vec<String> = self.all(&sql, (), |row| row.get(0))?;
            lost.extend(handles.into_iter().filter(|handle| is_lost(handle)));
        }
        self.forget_handles(Some(&lost))
    }

    fn forget_handles(&self, only: Option<&[String]>) -> Result<Vec<Locked>> {
        const IS_MEANT: &str = "(?1 IS NULL OR key_handle IN (SELECT value FROM json_each(?1)))";
        let mut locked = Vec::new();
        for Keeper { kind, names, forget, .. } in KEEPERS {
            let one = |row: &rusqlite::Row<'_>| Ok(Locked { kind: kind.into(), name: row.get(0)? });
            locked.extend(self.all(&format!("{names} AND {IS_MEANT}"), [only.map(Json)], one)?);
            self.run(&format!("{forget} WHERE {IS_MEANT}"), [only.map(Json)])?;
        }
        Ok(locked)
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
