//! Routines, and what is kept for their next runs.

use anybot_protocol::{BotId, Problem, RoutineId, RoutineSettings};
use rusqlite::Row;

use crate::sql::{Json, json, name_key};
use crate::{Result, Tables};

#[derive(Debug, Clone, PartialEq)]
pub struct RoutineRecord {
    pub id: RoutineId,
    /// `None` once its bot has been removed.
    pub bot: Option<BotId>,
    pub settings: RoutineSettings,
    pub paused: bool,
    pub created_at_ms: i64,
    /// The bots that have made or changed it, whose rights limit its runs. Its own can be one.
    pub ceiling: Vec<BotId>,
    /// Its prompt may hold something that was read from the person's computers.
    pub private: bool,
    /// Where a bot wrote the prompt, the person's words that led to that.
    pub request: Option<String>,
    pub position: Position,
}

/// Where a routine stands in its schedule.
#[derive(Debug, Clone, PartialEq)]
pub struct Position {
    /// Intervals count from here.
    pub anchor_ms: i64,
    /// Every occurrence up to here is accounted for.
    pub cursor_ms: i64,
    /// What the wall clock read at the last of them.
    pub cursor_local: Option<String>,
    /// When the timer must look at it.
    pub next_ms: Option<i64>,
}

/// The last thing that a routine had to say.
#[derive(Debug, Clone, PartialEq)]
pub struct Report {
    pub at_ms: i64,
    pub private: bool,
    pub text: String,
}

/// The sum of the payloads that wait for one run.
#[derive(Debug, Clone, Copy, Default)]
pub struct Backlog {
    pub count: u32,
    pub bytes: u32,
    pub private: bool,
}

fn record(row: &Row<'_>) -> rusqlite::Result<RoutineRecord> {
    Ok(RoutineRecord {
        id: RoutineId(row.get(0)?),
        position: Position {
            next_ms: row.get(1)?,
            cursor_ms: row.get(2)?,
            anchor_ms: row.get(3)?,
            cursor_local: row.get(4)?,
        },
        bot: row.get::<_, Option<i64>>(5)?.map(BotId),
        paused: row.get(6)?,
        created_at_ms: row.get(7)?,
        ceiling: json(row, 9)?,
        private: row.get(10)?,
        request: row.get(11)?,
        settings: json(row, 12)?,
    })
}

pub(crate) fn routine_id(row: &Row<'_>) -> rusqlite::Result<RoutineId> {
    row.get(0).map(RoutineId)
}

impl Tables<'_> {
    pub fn routine_records(&self) -> Result<Vec<RoutineRecord>> {
        self.all("SELECT * FROM routines ORDER BY id", (), record)
    }

    pub fn routine_record(&self, id: RoutineId) -> Result<RoutineRecord> {
        self.one("SELECT * FROM routines WHERE id = ?", [id.0], record)?
            .ok_or_else(|| Problem::UnknownRoutine { name: format!("#{id}") })
    }

    pub fn find_routine(&self, name: &str) -> Result<Option<RoutineRecord>> {
        self.one("SELECT * FROM routines WHERE name_key = ?", [name_key(name)], record)
    }

    pub fn routine_ids(&self) -> Result<Vec<RoutineId>> {
        self.all("SELECT id FROM routines ORDER BY id", (), routine_id)
    }

    pub fn routines_without_bot(&self) -> Result<Vec<RoutineId>> {
        self.all("SELECT id FROM routines WHERE bot_id IS NULL", (), routine_id)
    }

    /// The one that has waited longest comes first.
    pub fn routines_due(&self, now_ms: i64) -> Result<Vec<RoutineId>> {
        let sql = "SELECT id FROM routines WHERE next_ms <= ? ORDER BY next_ms, id";
        self.all(sql, [now_ms], routine_id)
    }

    /// The earliest `next_ms` and the latest `cursor_ms`.
    pub fn routine_horizon(&self) -> Result<(Option<i64>, Option<i64>)> {
        let sql = "SELECT min(next_ms), max(cursor_ms) FROM routines";
        Ok(self.one(sql, (), |row| Ok((row.get(0)?, row.get(1)?)))?.unwrap_or_default())
    }

    /// Ignores the record's id, and returns the one that it was given.
    pub fn add_routine(&self, new: &RoutineRecord) -> Result<RoutineId> {
        let sql =
            "INSERT INTO routines VALUES (NULL, NULL, 0, 0, NULL, NULL, 0, ?, '', '', 0, NULL, '')";
        let id = RoutineId(self.insert(sql, [new.created_at_ms])?);
        self.update_routine(&RoutineRecord { id, ..new.clone() }).map(|()| id)
    }

    pub fn update_routine(&self, routine: &RoutineRecord) -> Result<()> {
        let RoutineRecord { id, bot, settings, paused, ceiling, private, request, .. } = routine;
        let (key, sql) = (name_key(&settings.name), "SELECT id FROM routines WHERE name_key = ?");
        if self.one(sql, [&key], routine_id)?.is_some_and(|other| other != *id) {
            return Err(Problem::NameTaken { name: settings.name.clone() });
        }
        let bot = bot.map(|bot| bot.0);
        self.run(
            "UPDATE routines SET bot_id = ?, paused = ?, name_key = ?, ceiling = ?, private = ?,
             request = ?, settings = ? WHERE id = ?",
            (bot, paused, key, Json(ceiling), private, request, Json(settings), id.0),
        )?;
        self.save_position(*id, &routine.position)
    }

    pub fn save_position(&self, id: RoutineId, position: &Position) -> Result<()> {
        let Position { anchor_ms, cursor_ms, cursor_local, next_ms } = position;
        self.run(
            "UPDATE routines SET anchor_ms = ?, cursor_ms = ?, cursor_local = ?, next_ms = ? WHERE id = ?",
            (anchor_ms, cursor_ms, cursor_local, next_ms, id.0),
        )
    }

    /// Removes its runs too. What they put in a chat stays.
    pub fn remove_routine(&self, id: RoutineId) -> Result<()> {
        self.run("DELETE FROM routines WHERE id = ?", [id.0])
    }

    pub fn last_report(&self, id: RoutineId) -> Result<Option<Report>> {
        self.one("SELECT at_ms, private, text FROM reports WHERE routine_id = ?", [id.0], |row| {
            Ok(Report { at_ms: row.get(0)?, private: row.get(1)?, text: row.get(2)? })
        })
    }

    pub fn save_report(&self, id: RoutineId, report: &Report) -> Result<()> {
        let Report { at_ms, private, text } = report;
        self.run("REPLACE INTO reports VALUES (?, ?, ?, ?)", (id.0, at_ms, private, text))
    }

    pub fn add_payload(&self, id: RoutineId, text: &str, private: bool) -> Result<()> {
        self.run("INSERT INTO payloads VALUES (NULL, ?, ?, ?)", (id.0, private, text))
    }

    pub fn backlog(&self, id: RoutineId) -> Result<Backlog> {
        let sql = "SELECT count(*), sum(octet_length(text)), max(private) FROM payloads
                   WHERE routine_id = ? GROUP BY routine_id";
        let sums = self.one(sql, [id.0], |row| {
            Ok(Backlog { count: row.get(0)?, bytes: row.get(1)?, private: row.get(2)? })
        })?;
        Ok(sums.unwrap_or_default())
    }

    /// Removes them, and returns them oldest first.
    pub fn take_payloads(&self, id: RoutineId) -> Result<Vec<String>> {
        let sql = "SELECT text FROM payloads WHERE routine_id = ? ORDER BY id";
        let payloads = self.all(sql, [id.0], |row| row.get(0))?;
        self.run("DELETE FROM payloads WHERE routine_id = ?", [id.0]).map(|()| payloads)
    }
}
