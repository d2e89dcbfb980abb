//! `anybot routine run` and `runs`

use std::process::ExitCode;

use anybot_protocol::request::{ListRuns, RunRoutine, Subscribe};
use anybot_protocol::{Body, Event, Item, ItemId, Notice, Problem, Routine, Run, RunOutcome};
use serde_json::{Value, json};

use super::follow::{CANCELLED, Followed, interrupts};
use super::records::cost;
use super::{Result, Session, output, times, visible};
use crate::words::Words;

impl Session<'_> {
    /// Waits for the run to start, and follows its turn as `send` does.
    pub(super) async fn run_routine(&mut self, name: String) -> Result<ExitCode> {
        let routine = self.routine(name).await?;
        self.client.call(Subscribe { bot: None }).await?;
        let mut run = self.client.call(RunRoutine { routine: routine.id }).await?;
        if let Some(bot) = routine.bot
            && let Some(bot) = self.bot_by_id(bot).await?
            && bot.status.turn.is_some()
        {
            run = self.reread(&routine, &run).await?;
            if run.started_ms.is_none() && run.outcome.is_none() {
                output::remark(&self.output.words.with("cli-run-waits", &json!(bot.settings)));
            }
        }
        let mut is_followed = false;
        let outcome = loop {
            if let (Some(turn), Some(bot), false) = (run.turn_id, routine.bot, is_followed) {
                is_followed = true;
                let name = self.bot_names().await?.remove(&bot).unwrap_or_default();
                let after = ItemId(run.item.map_or(0, |item| item.0 - 1));
                let followed = Followed { bot, name: &name, turn, after, is_under_way: true };
                if self.follow_turn(followed, interrupts()?).await?.is_none() {
                    return Ok(ExitCode::from(CANCELLED));
                }
            } else if let Some(outcome) = run.outcome {
                break outcome;
            } else {
                while !concerns(&self.client.event().await?, &routine) {}
            }
            run = self.reread(&routine, &run).await?;
        };
        let words = &self.output.words;
        // A turn has shown its own failure.
        if !is_followed {
            let problem = run.problem.as_ref().map(|problem| words.problem(problem));
            output::remark(&problem.unwrap_or_else(|| self::outcome(&run, words)));
        }
        if self.output.json {
            output::json_line(&flat(&run))?;
        }
        Ok(match outcome {
            RunOutcome::Success => ExitCode::SUCCESS,
            RunOutcome::Cancelled => ExitCode::from(CANCELLED),
            RunOutcome::Error | RunOutcome::Missed | RunOutcome::NeedsYou => ExitCode::FAILURE,
        })
    }

    async fn reread(&mut self, routine: &Routine, run: &Run) -> Result<Run> {
        let gone = || Problem::UnknownRoutine { name: routine.settings.name.clone() };
        let page = self.client.call(ListRuns { routine: routine.id, before: None }).await?;
        Ok(page.into_iter().find(|listed| listed.id == run.id).ok_or_else(gone)?)
    }

    pub(super) async fn list_runs(&mut self, name: String) -> Result {
        let routine = self.routine(name).await?.id;
        let mut runs: Vec<Run> = Vec::new();
        loop {
            let before = runs.last().map(|run| run.id);
            match self.client.call(ListRuns { routine, before }).await? {
                page if page.is_empty() => break,
                page => runs.extend(page),
            }
        }
        runs.sort_by_key(|run| (run.due_ms, run.id));
        if self.output.json {
            return Ok(runs.iter().try_for_each(|run| output::json_line(&flat(run)))?);
        }
        let (zone, words) = (self.time_zone(), &self.output.words);
        Ok(self.output.table("cli-runs", &runs, |run| {
            let spent = |text: String| run.turn_id.map(|_| text).unwrap_or_default();
            let problem = run.problem.as_ref().map(|it| words.problem(it)).unwrap_or_default();
            vec![
                times::local(&zone, run.due_ms),
                words.with("cli-run-cause", &json!({ "cause": run.cause })),
                outcome(run, words),
                spent(run.usage.uncached_tokens().to_string()),
                spent(cost(&run.usage, words)),
                visible::line(problem.lines().next().unwrap_or_default()),
            ]
        })?)
    }
}

/// Whether one of the routine's runs may have started or ended.
fn concerns(event: &Event, routine: &Routine) -> bool {
    match event {
        Event::Item { item: Item { body: Body::Notice { notice }, .. }, .. } => {
            matches!(notice, Notice::RunStarted { routine: id, .. } if *id == routine.id)
        }
        Event::Routine { routine: changed } => changed.id == routine.id,
        Event::RoutineRemoved { routine: id } => *id == routine.id,
        Event::RunEnded { run, .. } => run.routine == routine.id,
        Event::Resync => true,
        _ => false,
    }
}

pub fn flat(run: &Run) -> Value {
    json!({
        "due": times::utc(run.due_ms),
        "outcome": run.outcome,
        "late": run.late,
        "id": run.id,
        "cause": run.cause,
        "count": run.count,
        "last_due": times::utc(run.last_due_ms),
        "started": run.started_ms.map(times::utc),
        "ended": run.ended_ms.map(times::utc),
        "quiet": run.quiet,
        "problem": run.problem,
        "usage": run.usage,
        "turn_id": run.turn_id,
    })
}

pub fn outcome(run: &Run, words: &Words) -> String {
    let text = match (run.outcome, run.started_ms) {
        (Some(outcome), _) => ending(outcome, run.quiet, run.count, words),
        (None, Some(_)) => words.get("cli-working"),
        (None, None) => words.get("cli-run-waiting"),
    };
    if run.late { words.with("cli-late", &json!({ "text": text })) } else { text }
}

pub fn ending(outcome: RunOutcome, is_quiet: bool, count: u64, words: &Words) -> String {
    match outcome {
        RunOutcome::Success if is_quiet => words.get("cli-run-quiet"),
        RunOutcome::Missed => words.with("cli-run-missed", &json!({ "count": count })),
        RunOutcome::NeedsYou => words.get("cli-run-needs-you"),
        _ => words.with("cli-outcome", &json!({ "outcome": outcome })),
    }
}
