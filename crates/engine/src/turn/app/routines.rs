//! The tools for routines.

use anybot_protocol::{
    BotId, CallDetail, Origin, Problem, Routine, RoutineDraft, Run, RunCap, Trigger,
};
use anybot_tools::Output;
use anybot_tools::app::{CreateRoutine, DeleteRoutine, ListRoutines, RunRoutineNow, UpdateRoutine};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::{Attempt, Setback, entry, listed};
use crate::routines::Author;
use crate::turn::Turn;
use crate::{Engine, Result, english};

const MOST_RUNS_SHOWN: usize = 5;
const NEEDS_SECRET: &str = "It accepts nothing until it has a secret, which the person sets on the \
    routine's card. Never ask them for it.";

impl Turn<'_> {
    pub(super) fn list_routines(&self, ListRoutines { name }: ListRoutines) -> Attempt {
        let (engine, zone) = (self.worker.services.engine()?, self.worker.services.time_zone()?);
        if let Some(name) = name {
            return self.show_routine(&engine, &engine.find_routine(name)?, &zone);
        }
        let summary = |routine: &Routine| {
            entry(json!({
                "name": routine.settings.name,
                "bot": self.runner_of(routine),
                "schedule": routine.description.as_ref().map(english::phrase),
                "trigger": json!(routine.settings.trigger)["type"],
                "paused": routine.paused,
                "next": routine.next_ms.first().map(|&ms| local_time(&zone, ms)),
                "last_run": routine.last_run.as_ref().map(state_of),
                "failing": routine.problem.is_some(),
            }))
        };
        Ok(Output::success(match &engine.routines()?[..] {
            [] => "There are no routines.".into(),
            routines => listed(routines.iter().map(summary).collect()),
        }))
    }

    fn show_routine(&self, engine: &Engine, routine: &Routine, zone: &TimeZone) -> Attempt {
        if self.worker.services.store.read(|tables| tables.routine_record(routine.id))?.private {
            self.worker.mark_private(self.running)?;
        }
        let run_entry = |run: &Run| {
            entry(json!({
                "due": local_time(zone, run.due_ms),
                "outcome": state_of(run),
                "times": (run.count > 1).then_some(run.count),
                "late": run.late,
                "problem": run.problem.as_ref().map(headline),
                "tokens": run.usage.uncached_tokens(),
                "dollars": run.usage.dollars,
            }))
        };
        let mut text = self.describe_routine(routine, zone);
        text += &format!("\nSettings: {}", entry(json!(routine.settings)));
        let runs = engine.runs(routine.id, None)?;
        if !runs.is_empty() {
            let runs = listed(runs.iter().take(MOST_RUNS_SHOWN).map(run_entry).collect());
            text += &format!("\nLatest runs:\n{runs}");
        }
        Ok(Output::success(text))
    }

    pub(super) async fn create_routine(&self, call: CreateRoutine) -> Attempt {
        let engine = self.worker.services.engine()?;
        let CreateRoutine { name, prompt, schedule, trigger, check, bot, run_tokens, run_dollars } =
            call;
        let bot = named_bot(&engine, bot)?.unwrap_or(self.worker.id);
        self.confirm_private_watch("create_routine", &name, trigger.as_ref()).await?;
        let cap = RunCap { tokens: run_tokens, dollars: run_dollars };
        let draft = RoutineDraft { name, prompt, schedule, trigger, check, cap };
        let routine = engine.save_routine(None, bot, draft, self.author()?).await?;
        self.report("Created", &routine)
    }

    pub(super) async fn update_routine(&self, call: UpdateRoutine) -> Attempt {
        let engine = self.worker.services.engine()?;
        let mut routine = engine.find_routine(call.name.clone())?;
        let paused = call.paused;
        if call.edits() {
            let bot = named_bot(&engine, call.bot.clone())?.or(routine.bot).ok_or_else(|| {
                Setback::Advice("Its bot has been removed. Name another in `bot`.".into())
            })?;
            self.confirm_private_watch("update_routine", &call.name, call.trigger.as_ref()).await?;
            // It may have been edited while the person was asked.
            routine = engine.find_routine(call.name.clone())?;
            let draft = edited(&routine, call);
            routine = engine.save_routine(Some(routine.id), bot, draft, self.author()?).await?;
        }
        if let Some(paused) = paused {
            routine = engine.pause_routine(routine.id, paused).await?;
        }
        self.report("Saved", &routine)
    }

    pub(super) async fn delete_routine(&self, DeleteRoutine { name }: DeleteRoutine) -> Attempt {
        let engine = self.worker.services.engine()?;
        let routine = engine.find_routine(name)?;
        engine.remove_routine(routine.id).await?;
        Ok(Output::success(format!("Deleted {:?}.", routine.settings.name)))
    }

    pub(super) async fn run_routine_now(&self, RunRoutineNow { name }: RunRoutineNow) -> Attempt {
        let engine = self.worker.services.engine()?;
        let routine = engine.find_routine(name)?;
        engine.run_routine(routine.id, self.author()?).await?;
        let when = match routine.bot == Some(self.worker.id) {
            true => "once you have ended this turn, so do not wait for it",
            false => "once its bot is idle, and reports in that bot's chat",
        };
        Ok(Output::success(format!(
            "{:?} has not run yet. It starts {when}.",
            routine.settings.name
        )))
    }

    /// What a turn writes or starts never runs with more than that turn's rights.
    fn author(&self) -> Result<Option<Author>> {
        let mandate = self.worker.pass_on(self.running, Origin::Bot { bot: self.worker.id })?;
        Ok(Some(Author(mandate)))
    }

    fn report(&self, done: &str, routine: &Routine) -> Attempt {
        let zone = self.worker.services.time_zone()?;
        let text = format!("{done}. {}", self.describe_routine(routine, &zone));
        let detail = Some(CallDetail::Routine { routine: routine.id });
        Ok(Output { detail, ..Output::success(text) })
    }

    /// It holds none of the routine's prompt or commands, which may be private.
    fn describe_routine(&self, routine: &Routine, zone: &TimeZone) -> String {
        let runner = self.runner_of(routine).map(|name| format!(", run by {name}"));
        let mut lines =
            vec![format!("Routine {:?}{}", routine.settings.name, runner.unwrap_or_default())];
        let schedule = routine.description.as_ref().map(english::phrase);
        lines.extend(schedule.map(|words| format!("Schedule: {words}")));
        lines.extend(routine.settings.trigger.as_ref().map(|trigger| match trigger {
            Trigger::Webhook { .. } => {
                format!("Webhook address: {}", routine.webhook_url.as_deref().unwrap_or("none"))
            }
            Trigger::Watch { .. } | Trigger::Page { .. } => {
                "It looks then, and runs only if what it sees has changed.".into()
            }
            Trigger::Folder { .. } => "It runs when new files have arrived in its folder.".into(),
        }));
        let next = Vec::from_iter(routine.next_ms.iter().map(|&ms| local_time(zone, ms)));
        if routine.paused {
            lines.push("It is paused.".into());
        } else if !next.is_empty() {
            let zone = zone.iana_name().unwrap_or("local time");
            lines.push(format!("Next ({zone}): {}", next.join(", ")));
        } else if routine.settings.schedule.is_some() {
            lines.push("It has no further runs.".into());
        }
        lines.extend(routine.problem.as_ref().map(|problem| match problem {
            Problem::NoWebhookSecret => NEEDS_SECRET.into(),
            other => format!("It cannot work as it stands: {}", headline(other)),
        }));
        lines.join("\n")
    }

    fn runner_of(&self, routine: &Routine) -> Option<String> {
        let bot = routine.bot?;
        Some(self.worker.services.store.read(|tables| tables.bot(bot)).ok()?.settings.name)
    }
}

fn named_bot(engine: &Engine, name: Option<String>) -> Result<Option<BotId>> {
    name.map(|name| Ok(engine.find_bot(name)?.id)).transpose()
}

/// The cap is the person's, and stays.
fn edited(routine: &Routine, call: UpdateRoutine) -> RoutineDraft {
    let old = routine.settings.clone();
    let kept = |part, value: Value| Some(value).filter(|it| !it.is_null() && !call.removes(part));
    let schedule = kept("schedule", json!(old.schedule));
    let trigger = kept("trigger", json!(old.trigger));
    let check = old.check.filter(|_| !call.removes("check"));
    RoutineDraft {
        name: call.new_name.unwrap_or(old.name),
        prompt: call.prompt.unwrap_or(old.prompt),
        schedule: call.schedule.or(schedule),
        trigger: call.trigger.or(trigger),
        check: call.check.or(check),
        cap: old.cap,
    }
}

/// Without the detail, which may be the output of a command that read something private.
fn headline(problem: &Problem) -> String {
    english::problem(problem).lines().next().unwrap_or_default().to_owned()
}

fn state_of(run: &Run) -> Value {
    match (run.outcome, run.started_ms) {
        (Some(outcome), _) => json!(outcome),
        (None, Some(_)) => json!("running"),
        (None, None) => json!("waiting"),
    }
}

fn local_time(zone: &TimeZone, ms: i64) -> String {
    let time = zone.to_datetime(Timestamp::from_millisecond(ms).unwrap_or_default());
    time.strftime("%a %Y-%m-%d %H:%M").to_string()
}
