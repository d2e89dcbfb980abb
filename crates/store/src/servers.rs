//! MCP servers, and the bots that they are switched on for.

use anybot_protocol::{BotId, Level, Problem, ServerId, Transport};
use rusqlite::Row;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::sql::{Json, json, name_key};
use crate::{Result, Tables};

#[derive(Debug, Clone, PartialEq)]
pub struct ServerRecord {
    pub id: ServerId,
    pub name: String,
    pub outline: ServerOutline,
    /// Says where its set-up is kept.
    pub key_handle: Option<String>,
    /// Says where its sign-in is kept.
    pub token_handle: Option<String>,
    pub trusts_read_only: bool,
    pub tool_count: Option<u32>,
    pub bots: Vec<BotId>,
}

/// What may be shown of a server's set-up.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ServerOutline {
    pub transport: Transport,
    pub summary: String,
    pub value_names: Vec<String>,
}

macro_rules! select_servers {
    ($rest:literal) => {
        concat!(
            "SELECT id, name, outline, key_handle, token_handle, trusts_read_only, tool_count,
                    (SELECT json_group_array(bot_id) FROM server_bots WHERE server_id = id)
             FROM servers ",
            $rest
        )
    };
}

fn server(row: &Row<'_>) -> rusqlite::Result<ServerRecord> {
    Ok(ServerRecord {
        id: ServerId(row.get(0)?),
        name: row.get(1)?,
        outline: json(row, 2)?,
        key_handle: row.get(3)?,
        token_handle: row.get(4)?,
        trusts_read_only: row.get(5)?,
        tool_count: row.get(6)?,
        bots: json(row, 7)?,
    })
}

impl Tables<'_> {
    pub fn servers(&self) -> Result<Vec<ServerRecord>> {
        self.all(select_servers!("ORDER BY id"), (), server)
    }

    pub fn servers_of(&self, bot: BotId) -> Result<Vec<ServerRecord>> {
        let sql = select_servers!(
            "WHERE id IN (SELECT server_id FROM server_bots WHERE bot_id = ?) ORDER BY id"
        );
        self.all(sql, [bot.0], server)
    }

    pub fn server(&self, id: ServerId) -> Result<ServerRecord> {
        self.one(select_servers!("WHERE id = ?"), [id.0], server)?
            .ok_or_else(|| Problem::UnknownServer { name: format!("#{id}") })
    }

    pub fn find_server(&self, name: &str) -> Result<Option<ServerRecord>> {
        self.one(select_servers!("WHERE name_key = ?"), [name_key(name)], server)
    }

    pub fn add_server(&self, name: &str, outline: &ServerOutline, key: &str) -> Result<ServerId> {
        let sql = "INSERT INTO servers (name, name_key, outline, key_handle) VALUES (?, ?, ?, ?)";
        self.check_server_name(name, None)?;
        self.insert(sql, (name, name_key(name), Json(outline), key)).map(ServerId)
    }

    /// Its grants show its name, so they follow.
    pub fn rename_server(&self, id: ServerId, name: &str) -> Result<()> {
        self.check_server_name(name, Some(id))?;
        let sql = "UPDATE servers SET name = ?, name_key = ? WHERE id = ?";
        self.run(sql, (name, name_key(name), id.0))?;
        self.run(
            "UPDATE grants SET coverage = json_set(coverage, '$.name', ?)
             WHERE coverage ->> 'server' = ?",
            (name, id.0),
        )
    }

    pub fn set_server_setup(&self, id: ServerId, outline: &ServerOutline, key: &str) -> Result<()> {
        let sql = "UPDATE servers SET outline = ?, key_handle = ? WHERE id = ?";
        self.run(sql, (Json(outline), key, id.0))
    }

    /// For a server that is now another program or address. Grants that hold a bot back stay.
    pub fn distrust_server(&self, id: ServerId) -> Result<()> {
        self.run(
            "UPDATE servers SET token_handle = NULL, tools = NULL, tool_count = NULL,
                                trusts_read_only = 0 WHERE id = ?",
            [id.0],
        )?;
        let sql = "DELETE FROM grants WHERE coverage ->> 'server' = ? AND level = ?";
        self.run(sql, (id.0, Json(Level::Always)))
    }

    pub fn set_server_tokens(&self, id: ServerId, handle: Option<&str>) -> Result<()> {
        self.run("UPDATE servers SET token_handle = ? WHERE id = ?", (handle, id.0))
    }

    pub fn trust_server(&self, id: ServerId, read_only: bool) -> Result<()> {
        self.run("UPDATE servers SET trusts_read_only = ? WHERE id = ?", (read_only, id.0))
    }

    pub fn switch_server(&self, id: ServerId, bot: BotId, on: bool) -> Result<()> {
        let sql = match on {
            true => "INSERT OR IGNORE INTO server_bots VALUES (?, ?)",
            false => "DELETE FROM server_bots WHERE bot_id = ? AND server_id = ?",
        };
        self.run(sql, (self.bot(bot)?.id.0, self.server(id)?.id.0))
    }

    /// Empty until they have been listed.
    pub fn server_tools<T: DeserializeOwned>(&self, id: ServerId) -> Result<Vec<T>> {
        let sql = "SELECT tools FROM servers WHERE id = ? AND tools IS NOT NULL";
        Ok(self.one(sql, [id.0], |row| json(row, 0))?.unwrap_or_default())
    }

    /// Whether they differ from those that it had.
    pub fn save_server_tools(&self, id: ServerId, tools: &[impl Serialize]) -> Result<bool> {
        let sql = "UPDATE servers SET tools = ?1, tool_count = json_array_length(?1)
                   WHERE id = ?2 AND tools IS NOT ?1 RETURNING 1";
        Ok(self.one(sql, (Json(tools), id.0), |_| Ok(()))?.is_some())
    }

    pub fn remove_server(&self, id: ServerId) -> Result<()> {
        self.run("DELETE FROM servers WHERE id = ?", [id.0])?;
        self.run("DELETE FROM grants WHERE coverage ->> 'server' = ?", [id.0])
    }

    fn check_server_name(&self, name: &str, own: Option<ServerId>) -> Result<()> {
        match self.find_server(name)? {
            Some(other) if Some(other.id) != own => Err(Problem::NameTaken { name: name.into() }),
            _ => Ok(()),
        }
    }
}
