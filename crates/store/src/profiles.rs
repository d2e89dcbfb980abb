//! Browser profiles, and which one each bot uses. The logins themselves are in the profile's folder.

use anybot_protocol::{BotId, Problem, Profile, ProfileId};
use rusqlite::{Params, Row};

use crate::sql::{json, name_key};
use crate::{Lane, Result, Tables};

const DEFAULT_NAMES: [&str; 2] = ["default", "預設"];

const KEPT: &str = "
    SELECT id, name, maker, has_logins, (
        SELECT json_group_array(bots.id) FROM bots LEFT JOIN current_profiles ON bot_id = bots.id
        WHERE coalesce(profile_id = profiles.id, profiles.name IS NULL AND maker = bots.id)
    ) FROM profiles WHERE (name IS NOT NULL OR maker IS NOT NULL)";

fn profile(row: &Row<'_>) -> rusqlite::Result<Profile> {
    Ok(Profile {
        id: ProfileId(row.get(0)?),
        name: row.get(1)?,
        maker: row.get::<_, Option<_>>(2)?.map(BotId),
        has_logins: row.get(3)?,
        used_by: json(row, 4)?,
        window_open: false,
    })
}

fn unknown(id: ProfileId) -> Problem {
    Problem::UnknownProfile { name: format!("#{id}") }
}

impl Tables<'_> {
    pub fn profiles(&self) -> Result<Vec<Profile>> {
        self.all(&format!("{KEPT} ORDER BY id"), (), profile)
    }

    pub fn profile(&self, id: ProfileId) -> Result<Profile> {
        self.profile_where("id = ?", [id.0])?.ok_or_else(|| unknown(id))
    }

    pub fn default_profile(&self, bot: BotId) -> Result<Profile> {
        self.profile_where("name IS NULL AND maker = ?", [bot.0])?
            .ok_or_else(|| Problem::UnknownBot { name: format!("#{bot}") })
    }

    pub fn current_profile(&self, bot: BotId) -> Result<Profile> {
        let is_chosen = "id = (SELECT profile_id FROM current_profiles WHERE bot_id = ?)";
        self.profile_where(is_chosen, [bot.0])?.map_or_else(|| self.default_profile(bot), Ok)
    }

    /// What the name means to this bot. Only "Default" needs one.
    pub fn find_profile(&self, bot: Option<BotId>, name: &str) -> Result<Option<Profile>> {
        match name_key(name) {
            key if DEFAULT_NAMES.contains(&&*key) => {
                let bot = bot.ok_or_else(|| Problem::Required { field: "bot".into() })?;
                self.default_profile(bot).map(Some)
            }
            key => self.profile_where("name_key = ?", [key]),
        }
    }

    pub fn add_profile(&self, name: &str, maker: Option<BotId>) -> Result<Profile> {
        let key = name_key(name);
        if DEFAULT_NAMES.contains(&&*key) || self.profile_where("name_key = ?", [&key])?.is_some() {
            return Err(Problem::NameTaken { name: name.to_owned() });
        }
        let sql = "INSERT INTO profiles (name, name_key, maker) VALUES (?, ?, ?)";
        self.profile(ProfileId(self.insert(sql, (name, key, maker.map(|bot| bot.0)))?))
    }

    pub(crate) fn add_default_profile(&self, bot: BotId) -> Result<()> {
        self.run("INSERT INTO profiles (maker) VALUES (?)", [bot.0])
    }

    pub fn make_current(&self, bot: BotId, profile: ProfileId) -> Result<()> {
        self.run("REPLACE INTO current_profiles VALUES (?, ?)", (bot.0, profile.0))
    }

    pub fn mark_logins(&self, profile: ProfileId) -> Result<()> {
        self.run("UPDATE profiles SET has_logins = 1 WHERE id = ?", [profile.0])
    }

    pub fn profile_key_handle(&self, id: ProfileId) -> Result<Option<String>> {
        self.profile(id)?;
        let sql = "SELECT key_handle FROM profiles WHERE id = ?";
        Ok(self.one(sql, [id.0], |row| row.get(0))?.flatten())
    }

    pub fn save_profile_key_handle(&self, id: ProfileId, handle: &str) -> Result<()> {
        self.run("UPDATE profiles SET key_handle = ? WHERE id = ?", (handle, id.0))
    }

    /// Its grants go too, and a "Default" is replaced by an empty one.
    pub fn remove_profile(&self, id: ProfileId) -> Result<()> {
        let removed = self.profile(id)?;
        let sql = "UPDATE profiles SET name = NULL, name_key = NULL, maker = NULL WHERE id = ?";
        self.run(sql, [id.0])?;
        self.run("DELETE FROM current_profiles WHERE profile_id = ?", [id.0])?;
        self.run("DELETE FROM grants WHERE coverage ->> 'profile' = ?", [id.0])?;
        let owner = removed.maker.filter(|_| removed.name.is_none());
        owner.map_or(Ok(()), |bot| self.add_default_profile(bot))
    }

    /// Those whose folders and keys may still be there, each with its key's handle.
    pub fn removed_profiles(&self) -> Result<Vec<(ProfileId, Option<String>)>> {
        let sql = "SELECT id, key_handle FROM profiles WHERE name IS NULL AND maker IS NULL";
        self.all(sql, (), |row| Ok((ProfileId(row.get(0)?), row.get(1)?)))
    }

    pub fn forget_removed_profile(&self, id: ProfileId) -> Result<()> {
        self.run("DELETE FROM profiles WHERE id = ?", [id.0])
    }

    /// The highest ref that the browser's latest results in this topic show, or else zero.
    pub fn last_ref(&self, lane: Lane) -> Result<u32> {
        let sql = "
            SELECT text FROM items WHERE bot_id = ? AND lane = ? AND step >= ?
            AND (body ->> 'tool' GLOB 'browser_*' OR body ->> 'tool' = 'request_takeover')
            AND instr(text, '[ref=e') ORDER BY step DESC LIMIT 100";
        let highest = |row: &Row<'_>| {
            let text: String = row.get(0)?;
            let refs = text.split("[ref=e").skip(1);
            Ok(refs.filter_map(|rest| rest.split_once(']')?.0.parse::<u32>().ok()).max())
        };
        let topic = (lane.bot.0, lane.number, self.bounds(lane)?.topic_step);
        Ok(self.all(sql, topic, highest)?.into_iter().flatten().max().unwrap_or(0))
    }

    fn profile_where(&self, condition: &str, params: impl Params) -> Result<Option<Profile>> {
        self.one(&format!("{KEPT} AND {condition}"), params, profile)
    }
}
