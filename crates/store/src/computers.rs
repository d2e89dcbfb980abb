//! The person's SSH computers.

use anybot_protocol::{Problem, SshComputer};

use crate::sql::{Json, json, name_key};
use crate::{Result, Tables};

impl Tables<'_> {
    pub fn computers(&self) -> Result<Vec<SshComputer>> {
        self.all("SELECT settings FROM computers ORDER BY rowid", (), |row| json(row, 0))
    }

    pub fn computer(&self, name: &str) -> Result<SshComputer> {
        let sql = "SELECT settings FROM computers WHERE name_key = ?";
        self.one(sql, [name_key(name)], |row| json(row, 0))?
            .ok_or_else(|| Problem::UnknownComputer { name: name.to_owned() })
    }

    pub fn add_computer(&self, computer: &SshComputer) -> Result<()> {
        if self.computer(&computer.name).is_ok() {
            return Err(Problem::NameTaken { name: computer.name.clone() });
        }
        self.run("INSERT INTO computers VALUES (?, ?)", (name_key(&computer.name), Json(computer)))
    }

    /// Nothing may still refer to it, or another machine added under its name would inherit that.
    pub fn remove_computer(&self, name: &str) -> Result<()> {
        let name = self.computer(name)?.name;
        self.run("DELETE FROM computers WHERE name_key = ?", [name_key(&name)])?;
        self.run("DELETE FROM grants WHERE computer = ?", [&name])?;
        self.run(
            "UPDATE bots SET settings = json_set(settings, '$.default_computer', NULL)
             WHERE settings ->> 'default_computer' = ?",
            [&name],
        )
    }
}
