//! `anybot routine …`, except for what concerns runs.

use std::process::ExitCode;

use anybot_protocol::request::{
    AddRoutine, FindRoutine, ListRoutines, PauseRoutine, PreviewSchedule, RemoveRoutine,
    SetWebhookSecret, UpdateRoutine,
};
use anybot_protocol::{Routine, RoutineDraft, RunCap, Secret};
use serde_json::{Value, json};

use super::args::{RoutineCommand, RoutineFlags};
use super::values::or_old;
use super::{Result, Session, output, read_input, routine_card, times};
use crate::failure::Failure;

impl Session<'_> {
    pub(super) async fn routine(&mut self, name: String) -> Result<Routine> {
        Ok(self.client.call(FindRoutine { name }).await?)
    }

    pub(super) async fn manage_routines(&mut self, command: RoutineCommand) -> Result<ExitCode> {
        match command {
            RoutineCommand::Add { bot, name, flags, secret_stdin } => {
                let draft = apply(flags, RoutineDraft { name, ..RoutineDraft::default() });
                self.add_routine(bot, draft, secret_stdin).await?
            }
            RoutineCommand::Set { name, new_name, bot, flags } => {
                self.set_routine(name, new_name, bot, flags).await?
            }
            RoutineCommand::List => self.list_routines().await?,
            RoutineCommand::Show { name } => {
                let routine = self.routine(name).await?;
                self.print_routine(&routine, None).await?
            }
            RoutineCommand::Run { name } => return self.run_routine(name).await,
            RoutineCommand::Runs { name } => self.list_runs(name).await?,
            RoutineCommand::Pause { name } => self.pause_routine(name, true).await?,
            RoutineCommand::Resume { name } => self.pause_routine(name, false).await?,
            RoutineCommand::Remove { name } => {
                let routine = self.routine(name).await?.id;
                self.client.call(RemoveRoutine { routine }).await?
            }
            RoutineCommand::Secret { name, secret_stdin } => {
                let Routine { id: routine, webhook_url, .. } = self.routine(name).await?;
                let secret = self.read_secret(secret_stdin)?;
                let made = self.client.call(SetWebhookSecret { routine, secret }).await?;
                let made = made.as_ref().map(Secret::reveal);
                let line = json!({ "webhook_url": webhook_url, "secret": made });
                self.output.result(&line, |words| match made {
                    Some(secret) => secret.to_owned(),
                    None => words.get("cli-secret-saved"),
                })?
            }
            RoutineCommand::Preview { schedule, created, after, count } => {
                let zone = self.time_zone();
                let moment = |text: Option<String>| text.map(|it| times::read(&it, &zone));
                let (created_ms, after_ms) =
                    (moment(created).transpose()?, moment(after).transpose()?);
                let preview =
                    self.client.call(PreviewSchedule { schedule, created_ms, after_ms, count });
                for time in preview.await?.times_ms.into_iter().map(times::utc) {
                    self.output.result(&json!({ "due": time }), |_| time.clone())?;
                }
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    async fn add_routine(&mut self, bot: String, draft: RoutineDraft, from_stdin: bool) -> Result {
        let is_watch = draft.trigger.as_ref().is_some_and(|trigger| trigger["type"] == "watch");
        if is_watch && draft.schedule.is_none() {
            return Err(Failure::Usage("cli-watch-needs-schedule", json!({})));
        }
        let bot = self.bot(bot).await?.id;
        let secret = self.read_secret(from_stdin)?;
        let added = self.client.call(AddRoutine { bot, draft }).await?;
        if !added.settings.is_webhook() && secret.is_none() {
            return self.print_routine(&added, None).await;
        }
        match self.client.call(SetWebhookSecret { routine: added.id, secret }).await {
            Ok(made) => {
                let routine = self.routine(added.settings.name).await?;
                self.print_routine(&routine, made).await
            }
            // So that the same command can be run again, once it is put right.
            Err(refusal) => {
                self.client.call(RemoveRoutine { routine: added.id }).await?;
                Err(refusal.into())
            }
        }
    }

    async fn set_routine(
        &mut self,
        name: String,
        new_name: Option<String>,
        bot: Option<String>,
        flags: RoutineFlags,
    ) -> Result {
        let routine = self.routine(name).await?;
        let bot = match bot {
            Some(name) => self.bot(name).await?.id,
            None => routine.bot.ok_or(Failure::Usage("cli-routine-needs-bot", json!({})))?,
        };
        let old = routine.settings;
        let kept = RoutineDraft {
            name: new_name.unwrap_or(old.name),
            prompt: old.prompt,
            schedule: old.schedule.map(|schedule| json!(schedule)),
            trigger: old.trigger.map(|trigger| json!(trigger)),
            check: old.check,
            cap: old.cap,
        };
        let update = UpdateRoutine { routine: routine.id, bot, draft: apply(flags, kept) };
        let routine = self.client.call(update).await?;
        self.print_routine(&routine, None).await
    }

    async fn pause_routine(&mut self, name: String, paused: bool) -> Result {
        let routine = self.routine(name).await?.id;
        let routine = self.client.call(PauseRoutine { routine, paused }).await?;
        self.print_routine(&routine, None).await
    }

    async fn list_routines(&mut self) -> Result {
        let routines = self.client.call(ListRoutines {}).await?;
        let (names, zone) = (self.bot_names().await?, self.time_zone());
        let words = &self.output.words;
        let bot = |routine: &Routine| names.get(&routine.bot?).map(String::as_str);
        if self.output.json {
            let mut lines = routines.iter().map(|it| routine_card::flat(it, bot(it), words));
            return Ok(lines.try_for_each(|line| output::json_line(&line))?);
        }
        let cells = |routine: &Routine| routine_card::row(routine, bot(routine), &zone, words);
        Ok(self.output.table("cli-routines", &routines, cells)?)
    }

    /// `made` is a secret that the engine has just made, and will not show again.
    async fn print_routine(&mut self, routine: &Routine, made: Option<Secret>) -> Result {
        let (names, zone) = (self.bot_names().await?, self.time_zone());
        let bot = routine.bot.and_then(|bot| names.get(&bot)).map(String::as_str);
        let mut line: Value = routine_card::flat(routine, bot, &self.output.words);
        if let Some(secret) = &made {
            line["secret"] = json!(secret.reveal());
        }
        Ok(self.output.result(&line, |words| {
            let card = routine_card::card(routine, bot, &zone, words);
            match made {
                Some(_) => format!("{card}\n  {}", words.with("cli-routine-secret", &line)),
                None => card,
            }
        })?)
    }

    fn read_secret(&self, from_stdin: bool) -> Result<Option<Secret>> {
        if !from_stdin {
            return Ok(None);
        }
        match read_input(self.output, "cli-type-secret")?.trim() {
            "" => Err(Failure::Message("cli-empty-secret", json!({}))),
            secret => Ok(Some(Secret::new(secret))),
        }
    }
}

fn apply(flags: RoutineFlags, old: RoutineDraft) -> RoutineDraft {
    RoutineDraft {
        name: old.name,
        prompt: flags.prompt.unwrap_or(old.prompt),
        schedule: or_old(flags.schedule, old.schedule),
        trigger: or_old(flags.trigger, old.trigger),
        check: or_old(flags.check, old.check),
        cap: RunCap {
            tokens: or_old(flags.run_tokens, old.cap.tokens),
            dollars: or_old(flags.run_dollars, old.cap.dollars),
        },
    }
}
