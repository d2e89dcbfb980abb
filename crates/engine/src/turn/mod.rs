//! The turn loop: ask the model, run its calls, repeat. It can be dropped at any `await`.

mod calls;
mod exchange;
mod prompt;
mod recovery;
mod reply;
mod streak;
mod summarise;

use std::time::Duration;

use anybot_permissions::Rights;
use anybot_protocol::{BotSettings, ModelChoice, Notice, Origin, Problem, TurnId};
use anybot_providers::{Failure, RETRIES};

use crate::models::Wanted;
use crate::services::now_ms;
use crate::worker::{Worker, notice};
use crate::{Result, context};
use calls::Planned;
use prompt::Pressure;
use recovery::{Move, Recovery};
use reply::Attempt;
use streak::Streak;

const STEP_LIMIT: u32 = 100;

pub(crate) struct Turn<'a> {
    worker: &'a Worker,
    id: TurnId,
    rights: Rights,
    /// As they were when the turn started.
    bot: BotSettings,
    instructions: String,
    /// The bot's own model, until the fallback takes over.
    wanted: Wanted,
    /// A summary failed in this turn, and is not tried again until an overflow demands one.
    summary_failed: bool,
}

impl<'a> Turn<'a> {
    pub fn new(worker: &'a Worker, id: TurnId, origin: Origin) -> Result<Self> {
        let record = worker.services.store.read(|tables| tables.bot(worker.id))?;
        let bot = record.settings;
        let instructions =
            context::instructions(&bot, &worker.services.folders.bots.join(record.folder));
        let choice = ModelChoice { provider: bot.provider, model: bot.model.clone() };
        let wanted = Wanted { choice, context_tokens: bot.context_tokens, price: bot.price };
        Ok(Self {
            worker,
            id,
            rights: Rights::of(origin),
            bot,
            instructions,
            wanted,
            summary_failed: false,
        })
    }

    pub async fn run(mut self) -> Result<()> {
        let limit = self.bot.step_limit.unwrap_or(STEP_LIMIT);
        let mut streak = Streak::default();
        for taken in 0..limit {
            let pressure = if taken == 0 { Pressure::BeforeTurn } else { Pressure::BetweenSteps };
            let calls = self.get_reply(pressure).await?;
            if calls.is_empty() && self.worker.end_unless_steered()? {
                return Ok(());
            }
            streak.note(&self.run_calls(calls).await?)?;
        }
        Err(Problem::StepLimit { limit })
    }

    /// Asks until there is a reply or no way left to get one. Each attempt takes up new messages.
    async fn get_reply(&mut self, usual: Pressure) -> Result<Vec<Planned>> {
        let mut recovery = Recovery::default();
        let mut pressure = usual.clone();
        loop {
            let step = self.begin_step()?;
            let chosen = self.worker.services.choose(&self.wanted).await?;
            let request = self
                .request(step, &chosen, std::mem::replace(&mut pressure, usual.clone()))
                .await?;
            let failure = match self.stream_reply(step, &chosen, request).await? {
                Attempt::Replied(calls) => return Ok(calls),
                Attempt::Abandoned => continue,
                Attempt::Failed(failure) => failure,
            };
            match recovery.after(&failure) {
                Move::Wait { attempt, delay } => self.count_down(attempt, delay, failure).await?,
                Move::Shorten { limit } => {
                    limit.inspect(|&limit| {
                        self.worker.services.known.note_context_limit(&self.wanted.choice, limit)
                    });
                    pressure = Pressure::Overflowed(failure.problem);
                }
                Move::DropReasoning => self.drop_reasoning()?,
                Move::DropPictures => self.drop_pictures()?,
                Move::FallBack => {
                    self.fall_back(failure)?;
                    recovery = Recovery::default();
                }
                Move::GiveUp => return Err(failure.problem),
            }
        }
    }

    fn begin_step(&self) -> Result<i64> {
        let mut step = 0;
        self.worker.record(|tables| {
            let (number, delivered) = tables.next_step(self.worker.id)?;
            step = number;
            Ok(delivered)
        })?;
        Ok(step)
    }

    async fn count_down(&self, attempt: u32, delay: Duration, failure: Failure) -> Result<()> {
        let at_ms = now_ms() + delay.as_millis() as i64;
        self.tell(Notice::Retrying { attempt, of: RETRIES, at_ms, cause: failure.problem })?;
        tokio::time::sleep(delay).await;
        Ok(())
    }

    fn fall_back(&mut self, failure: Failure) -> Result<()> {
        let choice = self.bot.fallback.take().ok_or(failure.problem)?;
        self.tell(Notice::Fallback { model: choice.model.clone() })?;
        self.wanted = Wanted { choice, context_tokens: None, price: None };
        self.summary_failed = false;
        Ok(())
    }

    fn tell(&self, what: Notice) -> Result<()> {
        self.worker
            .record(|tables| {
                Ok(vec![tables.add_item(self.worker.id, notice(Some(self.id), what))?])
            })
            .map(drop)
    }
}
