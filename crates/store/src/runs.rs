//! The history of routines, and what a chat's context holds of it.

use anybot_protocol::{BotId, ItemId, RoutineId, Run, RunCause, RunId, TurnId};
use rusqlite::Row;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::routines::routine_id;
use crate::sql::{Fault, Json, json};
use crate::{Result, Tables};

/// For each routine.
const RUNS_KEPT: u32 = 500;

fn optional<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<Option<T>> {
    Ok(row.get::<_, Option<Json<T>>>(column)?.map(|Json(value)| value))
}

fn run(row: &Row<'_>) -> rusqlite::Result<Run> {
    Ok(Run {
        id: RunId(row.get(0)?),
        routine: RoutineId(row.get(1)?),
        cause: json(row, 2)?,
        due_ms: row.get(3)?,
        count: row.get::<_, i64>(4)?.cast_unsigned(),
        last_due_ms: row.get(5)?,
        started_ms: row.get(6)?,
        ended_ms: row.get(7)?,
        outcome: optional(row, 8)?,
        late: row.get(9)?,
        quiet: row.get(10)?,
        problem: optional(row, 11)?,
        usage: json(row, 12)?,
        turn_id: row.get::<_, Option<i64>>(13)?.map(TurnId),
        item: row.get::<_, Option<i64>>(14)?.map(ItemId),
    })
}

impl Tables<'_> {
    /// Returns it with the id that it was given.
    pub fn add_run(&self, new: Run) -> Result<Run> {
        self.run(
            "DELETE FROM runs WHERE routine_id = ?1 AND outcome IS NOT NULL AND id <= (
                 SELECT id FROM runs WHERE routine_id = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2
             )",
            (new.routine.0, RUNS_KEPT - 1),
        )?;
        self.put_run(None, &new).map(|id| Run { id, ..new })
    }

    /// Forgets who asked for it, which matters only until it starts.
    pub fn update_run(&self, run: &Run) -> Result<()> {
        self.put_run(Some(run.id), run).map(drop)
    }

    fn put_run(&self, id: Option<RunId>, run: &Run) -> Result<RunId> {
        let values = (
            id.map(|id| id.0),
            run.routine.0,
            Json(run.cause),
            run.due_ms,
            run.count.cast_signed(),
            run.last_due_ms,
            run.started_ms,
            run.ended_ms,
            run.outcome.map(Json),
            run.late,
            run.quiet,
            run.problem.as_ref().map(Json),
            Json(run.usage),
            run.turn_id.map(|turn| turn.0),
            run.item.map(|item| item.0),
        );
        let sql = "REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)";
        self.insert(sql, values).map(RunId)
    }

    pub fn remove_run(&self, id: RunId) -> Result<()> {
        self.run("DELETE FROM runs WHERE id = ?", [id.0])
    }

    pub fn save_asker(&self, id: RunId, asker: &impl Serialize) -> Result<()> {
        self.run("UPDATE runs SET asker = ? WHERE id = ?", (Json(asker), id.0))
    }

    pub fn asker<T: DeserializeOwned>(&self, id: RunId) -> Result<Option<T>> {
        let sql = "SELECT asker FROM runs WHERE id = ?";
        Ok(self.one(sql, [id.0], |row| optional(row, 0))?.flatten())
    }

    /// Newest first.
    pub fn runs(&self, routine: RoutineId, before: Option<RunId>, limit: u32) -> Result<Vec<Run>> {
        let sql = "SELECT * FROM runs WHERE routine_id = ? AND id < ? ORDER BY id DESC LIMIT ?";
        self.all(sql, (routine.0, before.map_or(i64::MAX, |id| id.0), limit), run)
    }

    /// The records of its schedule that reach past a moment, earliest first.
    pub fn occurrences_after(&self, routine: RoutineId, at_ms: i64) -> Result<Vec<Run>> {
        let sql = "SELECT * FROM runs WHERE routine_id = ? AND last_due_ms > ? AND cause = ?
                   ORDER BY last_due_ms";
        self.all(sql, (routine.0, at_ms, Json(RunCause::Schedule)), run)
    }

    pub fn waiting_run(&self, routine: RoutineId) -> Result<Option<Run>> {
        self.open_run(routine, false)
    }

    /// The one that has started and not ended.
    pub fn started_run(&self, routine: RoutineId) -> Result<Option<Run>> {
        self.open_run(routine, true)
    }

    fn open_run(&self, routine: RoutineId, started: bool) -> Result<Option<Run>> {
        let sql = "SELECT * FROM runs INDEXED BY runs_open
                   WHERE routine_id = ? AND outcome IS NULL AND (started_ms IS NOT NULL) = ?";
        self.one(sql, (routine.0, started), run)
    }

    /// In the order in which their runs were queued.
    pub fn routines_with_open_runs(&self) -> Result<Vec<RoutineId>> {
        let sql = "SELECT routine_id FROM runs INDEXED BY runs_open WHERE outcome IS NULL
                   GROUP BY routine_id ORDER BY min(id)";
        self.all(sql, (), routine_id)
    }

    pub fn bot_of_turn(&self, turn: TurnId) -> Result<Option<BotId>> {
        self.one("SELECT bot_id FROM turns WHERE id = ?", [turn.0], |row| row.get(0).map(BotId))
    }

    /// The ends of runs that close the chat's context, newest first. No request has held them,
    /// since whatever starts a turn in the chat takes a step after them.
    pub fn unsent_digests(&self, bot: BotId) -> Result<Vec<(ItemId, RoutineId)>> {
        let sql = "SELECT id, iif(body ->> '$.notice.code' = 'run-ended', body ->> '$.notice.routine', NULL)
                   FROM items WHERE bot_id = ? AND lane = 0 AND step IS NOT NULL
                   ORDER BY step DESC, id DESC";
        let mut statement = self.0.prepare_cached(sql).map_err(Fault)?;
        let rows = statement.query_map([bot.0], |row| {
            let (item, routine) = (ItemId(row.get(0)?), row.get::<_, Option<i64>>(1)?);
            Ok(routine.map(|routine| (item, RoutineId(routine))))
        });
        let digests = rows.map_err(Fault)?.map_while(rusqlite::Result::transpose);
        Ok(digests.collect::<rusqlite::Result<_>>().map_err(Fault)?)
    }

    /// The notice stays in the chat, and the model is no longer sent it.
    pub fn drop_digest(&self, item: ItemId) -> Result<()> {
        self.run("UPDATE items SET step = NULL, text = '' WHERE id = ?", [item.0])
    }
}
