//! Looks at a watch's command or page, and wakes its bot only if the result differs from the last.

use std::sync::Arc;
use std::time::Duration;

use anybot_protocol::{Problem, RoutineId, RunCause, Trigger};
use anybot_store::RoutineRecord;
use anybot_triggers::{Sight, describe_change};
use anybot_web::Page;
use futures_util::FutureExt;
use serde::{Deserialize, Serialize};

use super::still_stands;
use crate::routines::{Finished, queue_run};
use crate::services::now_ms;
use crate::{Engine, Result};

const LIMIT: Duration = Duration::from_secs(120);
/// How a shell says that a command cannot be run, or was not found.
const NOT_RUN: [i32; 2] = [126, 127];
/// With this exit status `grep`, `test` and `diff` answer, and do not fail.
const JUST_NO: i32 = 1;
/// `cat` and Python give that status for these too.
const NO_FILE: [&str; 2] = ["No such file or directory", "Permission denied"];
/// Of a page's text. A change further down is noticed, but cannot be shown.
const KEPT_BYTES: usize = 200_000;

/// Stored as the baseline.
#[derive(Serialize, Deserialize)]
pub(super) struct Seen {
    /// `None` for a page.
    status: Option<i32>,
    digest: String,
    output: String,
    /// No look has seen anything else.
    is_first: bool,
    /// What is wrong, if this is all that it ever sees. Such a watch would never wake anyone.
    #[serde(skip)]
    flaw: Option<Problem>,
}

impl Seen {
    fn of_command(Finished { status, output, digest }: Finished) -> Result<Self> {
        let status = status.ok_or(Problem::WatchUnfinished { seconds: LIMIT.as_secs() })?;
        let failure = Problem::WatchFailed { detail: last_line(&output) };
        if NOT_RUN.contains(&status) {
            return Err(failure);
        }
        // A wrong or refused address gives the same error for ever.
        let lacks_file = status == JUST_NO && NO_FILE.iter().any(|it| output.contains(it));
        let flaw = (status > JUST_NO || lacks_file).then_some(failure);
        Ok(Self { status: Some(status), digest: digest.to_string(), output, is_first: false, flaw })
    }

    pub fn of_page(Page { text, .. }: Page, has_selector: bool) -> Self {
        let digest = blake3::hash(text.as_bytes()).to_string();
        let output = text[..text.floor_char_boundary(KEPT_BYTES)].to_owned();
        let detail = match has_selector {
            true => "The selector matches nothing. A watch runs no JavaScript.",
            false => "The page has no text. A watch runs no JavaScript.",
        };
        let flaw =
            text.trim().is_empty().then(|| Problem::PageWatchFailed { detail: detail.into() });
        Self { status: None, digest, output, is_first: false, flaw }
    }

    fn sight(&self) -> Sight<'_> {
        Sight { status: self.status, output: &self.output }
    }
}

impl Engine {
    pub(crate) async fn look(self: &Arc<Self>, routine: RoutineId, due_ms: i64) {
        let Some((record, looked)) = self.look_alone(routine, due_ms).await else { return };
        if let Err(problem) = self.report(&record, RunCause::Watch, due_ms, looked.err()) {
            tracing::error!(%routine, ?problem, "cannot record a look");
        }
    }

    /// Sets a new watch's baseline, or a change before it is first due would be missed. What goes
    /// wrong is left for that look to report.
    pub(super) async fn look_ahead(self: Arc<Self>, routine: RoutineId) {
        self.look_alone(routine, now_ms()).await;
    }

    /// `None` if nothing was looked at, the last look is still going, or the engine closes.
    async fn look_alone(
        &self,
        routine: RoutineId,
        due_ms: i64,
    ) -> Option<(RoutineRecord, Result<()>)> {
        let record = self.services.store.read(|tables| tables.routine_record(routine)).ok()?;
        let worker = self.worker(record.bot?).ok()?;
        let (watched, look) = match record.settings.trigger.as_ref()? {
            Trigger::Watch { command } => {
                let finished = worker.run_own(command, &record.ceiling, LIMIT);
                let look = finished.map(|finished| Seen::of_command(finished?).map(Some));
                ("The result of the watched command".to_owned(), look.boxed())
            }
            Trigger::Page { url, selector } => {
                let look = self.look_at_page(worker.clone(), &record, url, selector.as_deref());
                (format!("The text of {url}"), look.boxed())
            }
            Trigger::Webhook { .. } | Trigger::Folder { .. } => return None,
        };
        if record.paused || !self.triggers.looking.lock().insert(routine) {
            return None;
        }
        let closing = &self.services.closing;
        let seen = closing.run_until_cancelled(look).await.filter(|_| !closing.is_cancelled());
        let compare = |seen: Result<Seen>| self.compare(&record, &watched, due_ms, seen?);
        let looked = seen.and_then(Result::transpose).map(compare);
        self.triggers.looking.lock().remove(&routine);
        Some((record.clone(), looked?))
    }

    /// The run and the new baseline are stored together, so a change is neither lost nor told twice.
    fn compare(
        &self,
        record: &RoutineRecord,
        watched: &str,
        due_ms: i64,
        mut now: Seen,
    ) -> Result<()> {
        let has_woken = self.services.store.write(|tables| {
            let stored = tables.baseline(record.id)?;
            let last: Option<Seen> = stored.and_then(|json| serde_json::from_slice(&json).ok());
            let is_same = |last: &Seen| (last.status, &last.digest) == (now.status, &now.digest);
            let same = last.as_ref().filter(|last| is_same(last));
            now.is_first = last.is_none() || same.is_some_and(|last| last.is_first);
            if same.is_some() || !still_stands(tables, record)? {
                return Ok(false);
            }
            tables.save_baseline(record.id, serde_json::json!(now).to_string().as_bytes())?;
            let Some(last) = last else { return Ok(false) };
            let change = describe_change(watched, last.sight(), now.sight());
            queue_run(tables, record.id, RunCause::Watch, due_ms, change, false).map(|()| true)
        })?;
        if has_woken {
            self.runs_queued(record.id);
        }
        now.flaw.filter(|_| now.is_first).map_or(Ok(()), Err)
    }
}

fn last_line(output: &str) -> String {
    output.trim_end().lines().last().unwrap_or_default().chars().take(500).collect()
}
