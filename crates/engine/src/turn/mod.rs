//! The turn loop: ask the model, run its calls, repeat. It can be dropped at any `await`.

mod app;
mod background;
mod browser;
mod calls;
mod exchange;
mod gate;
mod helpers;
mod line;
mod permitted;
mod prompt;
mod question;
mod recovery;
mod refusal;
mod reply;
mod review;
mod screen;
mod servers;
mod streak;
mod summarise;
mod take_over;
mod teamwork;
mod toolbox;
mod web;
mod your_browser;

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anybot_protocol::{BotSettings, ItemId, Notice, Origin, Problem, TurnId};
use anybot_providers::{Failure, RETRIES, Remedy};
use anybot_store::Lane;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;

use crate::models::Wanted;
use crate::servers::Catalogue;
use crate::services::now_ms;
use crate::worker::{MOST_HELPERS, Running, Worker, final_words, notice};
use crate::{Result, context};
use calls::Planned;
use prompt::Pressure;
use recovery::{Move, Recovery};
use reply::Attempt;
use streak::Streak;
pub(crate) use teamwork::Waits;

const STEP_LIMIT: u32 = 100;

pub(crate) struct Turn<'a> {
    worker: &'a Worker,
    id: TurnId,
    running: &'a Running,
    /// The turn's own, or a helper's: a helper is a loop of its own inside the same turn.
    lane: Lane,
    step: i64,
    /// The step in which it was told that its chain has no hops left.
    hop_warning: OnceLock<i64>,
    awaited: Mutex<Vec<background::Awaited>>,
    fetched: web::Fetched,
    catalogue: Catalogue,
    /// As they were when the turn started.
    bot: BotSettings,
    instructions: String,
    has_skills: bool,
    /// The bot's own model, until the fallback takes over.
    wanted: Wanted,
    /// A summary failed in this turn, and is not tried again until an overflow demands one.
    summary_failed: bool,
    /// Pictures up to this item are left out on trial, to see whether a refusal was about them.
    suspected_pictures: Option<ItemId>,
}

impl<'a> Turn<'a> {
    pub fn new(worker: &'a Worker, running: &'a Running, lane: Lane) -> Result<Self> {
        let (record, remotes) = worker
            .services
            .store
            .read(|tables| Ok((tables.bot(worker.id)?, tables.computers()?)))?;
        let remotes: Vec<_> = remotes.into_iter().map(|computer| computer.name).collect();
        let skills = match lane.helper() {
            Some(_) => Vec::new(),
            None => worker.services.store.read(|tables| tables.skills_of(worker.id))?,
        };
        let instructions = context::instructions(&record, &worker.folder, &remotes)
            + &*crate::skills::catalogue(&skills);
        let bot = record.settings;
        let wanted =
            Wanted { choice: bot.choice(), context_tokens: bot.context_tokens, price: bot.price };
        Ok(Self {
            worker,
            id: running.turn,
            running,
            lane,
            step: 0,
            hop_warning: OnceLock::new(),
            awaited: Mutex::default(),
            fetched: Default::default(),
            catalogue: Catalogue::default(),
            bot,
            instructions,
            has_skills: !skills.is_empty(),
            wanted,
            summary_failed: false,
            suspected_pictures: None,
        })
    }

    pub fn run(self) -> BoxFuture<'a, Result<()>> {
        Box::pin(self.take_steps())
    }

    async fn take_steps(mut self) -> Result<()> {
        let limit = self.bot.step_limit.unwrap_or(STEP_LIMIT);
        let mut streak = Streak::default();
        for taken in 0..limit {
            let for_helpers = limit * MOST_HELPERS as u32;
            if self.lane.helper().is_some()
                && self.running.helper_steps.fetch_add(1, Relaxed) >= for_helpers
            {
                return Err(Problem::StepLimit { limit: for_helpers });
            }
            let pressure = if taken == 0 { Pressure::BeforeTurn } else { Pressure::BetweenSteps };
            let calls = self.get_reply(pressure).await?;
            if calls.is_empty() && self.has_finished().await? {
                return Ok(());
            }
            streak.note(&self.run_calls(calls).await?)?;
        }
        Err(Problem::StepLimit { limit })
    }

    /// The model has nothing more to do. Whether anything else has more for it.
    async fn has_finished(&self) -> Result<bool> {
        if self.stay_for_command().await? {
            return Ok(false);
        }
        if self.lane.helper().is_some() {
            return Ok(true);
        }
        if let Some(errand) = &self.running.errand
            && (self.worker.is_steered(self.running)?
                || !errand.accepts(self.worker, self.running).await?)
        {
            return Ok(false);
        }
        let has_ended = self.worker.end_unless_steered(self.running)?;
        // The next reply is to the person, and the bot that asked still needs this one.
        if !has_ended && matches!(self.running.mandate.origin, Origin::Bot { .. }) {
            let words = self
                .worker
                .services
                .store
                .read(|tables| final_words(tables, self.lane, self.id))?;
            self.running.parcels.lock().push(words);
        }
        Ok(has_ended)
    }

    /// Asks until there is a reply or no way left to get one. Each attempt takes up new messages.
    async fn get_reply(&mut self, usual: Pressure) -> Result<Vec<Planned>> {
        let mut recovery = Recovery::default();
        let mut pressure = usual.clone();
        loop {
            let step = self.begin_step()?;
            self.step = step;
            let chosen = self.worker.services.choose(&self.wanted).await?;
            let pressure_now = std::mem::replace(&mut pressure, usual.clone());
            let request = match self.request(step, &chosen, pressure_now).await {
                Ok(request) => request,
                // The summary has used up its own retries.
                Err(failure @ Failure { remedy: Remedy::Retry { .. }, .. }) => {
                    self.fall_back(failure, &mut recovery)?;
                    continue;
                }
                Err(failure) => return Err(failure.problem),
            };
            let has_pictures = request.has_pictures();
            let failure = match self.stream_reply(step, &chosen, request).await? {
                Attempt::Replied(calls) => return self.drop_suspected_pictures().map(|()| calls),
                Attempt::Abandoned => continue,
                Attempt::Failed(failure) => failure,
            };
            match recovery.after(&failure, has_pictures) {
                Move::Wait { attempt, delay } => self.count_down(attempt, delay, failure).await?,
                Move::Shorten { limit } => {
                    limit.inspect(|&limit| {
                        self.worker.services.known.note_context_limit(&self.wanted.choice, limit)
                    });
                    pressure = Pressure::Overflowed(failure.problem);
                }
                Move::DropReasoning => self.drop_reasoning()?,
                Move::DropPictures => self.suspect_pictures()?,
                Move::FallBack => self.fall_back(failure, &mut recovery)?,
                Move::GiveUp => return Err(failure.problem),
            }
        }
    }

    fn begin_step(&self) -> Result<i64> {
        let mut step = 0;
        self.worker.record(|tables| {
            step = tables.next_step(self.lane)?;
            match self.lane.helper() {
                None => tables.deliver(self.lane, step, self.running.waiting_messages(tables)?),
                Some(_) => Ok(Vec::new()),
            }
        })?;
        Ok(step)
    }

    async fn count_down(&self, attempt: u32, delay: Duration, failure: Failure) -> Result<()> {
        let at_ms = now_ms() + delay.as_millis() as i64;
        self.tell(Notice::Retrying { attempt, of: RETRIES, at_ms, cause: failure.problem })?;
        tokio::time::sleep(delay).await;
        Ok(())
    }

    fn fall_back(&mut self, failure: Failure, recovery: &mut Recovery) -> Result<()> {
        let choice = self.bot.fallback.take().ok_or(failure.problem)?;
        self.tell(Notice::Fallback { model: choice.model.clone() })?;
        self.wanted = Wanted { choice, context_tokens: None, price: None };
        (self.summary_failed, *recovery) = (false, Recovery::default());
        Ok(())
    }

    fn tell(&self, what: Notice) -> Result<()> {
        self.worker
            .record(|tables| Ok(vec![tables.add_item(self.lane, notice(Some(self.id), what))?]))
            .map(drop)
    }
}
