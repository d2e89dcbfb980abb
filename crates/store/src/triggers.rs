//! What triggers remember: baselines, problems, deliveries, and where secrets are kept.

use anybot_protocol::{BotId, Problem, RoutineId, RunCause, Trigger};

use crate::sql::{Json, json};
use crate::{Result, Tables};

/// A signed delivery leaves two.
const MARKS_KEPT: i64 = 10_000;

/// A baseline means nothing once either of these has changed.
pub type TriggerSubject = (BotId, Trigger);

impl Tables<'_> {
    pub fn trigger_subjects(&self) -> Result<Vec<(RoutineId, TriggerSubject)>> {
        let sql = "SELECT routine, subject FROM trigger_states";
        self.all(sql, (), |row| Ok((RoutineId(row.get(0)?), json(row, 1)?)))
    }

    /// Forgets the baseline and the problem. With no subject, nothing takes their place.
    pub fn reset_trigger(
        &self,
        routine: RoutineId,
        subject: Option<&TriggerSubject>,
    ) -> Result<()> {
        match subject {
            Some(subject) => self.run(
                "REPLACE INTO trigger_states VALUES (?, ?, 'null', NULL)",
                (routine.0, Json(subject)),
            ),
            None => self.run("DELETE FROM trigger_states WHERE routine = ?", [routine.0]),
        }
    }

    pub fn baseline(&self, routine: RoutineId) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT baseline FROM trigger_states WHERE routine = ?";
        Ok(self.one(sql, [routine.0], |row| row.get(0))?.flatten())
    }

    pub fn save_baseline(&self, routine: RoutineId, baseline: &[u8]) -> Result<()> {
        self.run("UPDATE trigger_states SET baseline = ? WHERE routine = ?", (baseline, routine.0))
    }

    pub fn trigger_problem(&self, routine: RoutineId) -> Result<Option<Problem>> {
        let sql = "SELECT problem FROM trigger_states WHERE routine = ?";
        Ok(self.one(sql, [routine.0], |row| json(row, 0))?.flatten())
    }

    pub fn save_trigger_problem(
        &self,
        routine: RoutineId,
        problem: Option<&Problem>,
    ) -> Result<()> {
        let sql = "UPDATE trigger_states SET problem = ? WHERE routine = ?";
        self.run(sql, (Json(problem), routine.0))
    }

    /// When those of the latest runs that a folder woke started and ended.
    pub fn recent_folder_runs(&self) -> Result<Vec<(i64, Option<i64>)>> {
        let sql =
            "SELECT started_ms, ended_ms FROM (SELECT * FROM runs ORDER BY id DESC LIMIT 1000)
                   WHERE cause = ? AND started_ms IS NOT NULL";
        self.all(sql, [Json(RunCause::Folder)], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    pub fn webhook_key_handle(&self, routine: RoutineId) -> Result<Option<String>> {
        let sql = "SELECT key_handle FROM webhook_secrets WHERE routine = ?";
        self.one(sql, [routine.0], |row| row.get(0))
    }

    /// Returns the handle that it had.
    pub fn swap_webhook_key_handle(
        &self,
        routine: RoutineId,
        handle: Option<&str>,
    ) -> Result<Option<String>> {
        let old = self.webhook_key_handle(routine)?;
        match handle {
            Some(handle) => {
                self.run("REPLACE INTO webhook_secrets VALUES (?, ?)", (routine.0, handle))?;
            }
            None => self.run("DELETE FROM webhook_secrets WHERE routine = ?", [routine.0])?,
        }
        Ok(old)
    }

    pub fn has_delivery_mark(&self, routine: RoutineId, mark: &[u8]) -> Result<bool> {
        let sql = "SELECT 1 FROM delivery_marks WHERE routine = ? AND mark = ?";
        Ok(self.one(sql, (routine.0, mark), |_| Ok(()))?.is_some())
    }

    /// The oldest make way.
    pub fn add_delivery_mark(&self, routine: RoutineId, mark: &[u8]) -> Result<()> {
        let sql =
            "SELECT number FROM delivery_marks WHERE routine = ? ORDER BY number DESC LIMIT 1";
        let number = self.one(sql, [routine.0], |row| row.get::<_, i64>(0))?.unwrap_or(0) + 1;
        self.run("INSERT INTO delivery_marks VALUES (?, ?, ?)", (routine.0, number, mark))?;
        let sql = "DELETE FROM delivery_marks WHERE routine = ? AND number <= ?";
        self.run(sql, (routine.0, number - MARKS_KEPT))
    }

    pub fn webhook_port(&self) -> Result<Option<u16>> {
        self.one("SELECT port FROM webhook_port", (), |row| row.get(0))
    }

    pub fn save_webhook_port(&self, port: u16) -> Result<()> {
        self.run("REPLACE INTO webhook_port VALUES (1, ?)", [port])
    }
}
