//! Builds a step's request from the store, summarising first if it would be too long.
//!
//! Nothing is carried over from the last step, so a request after a restart is the same request.

use std::collections::HashMap;

use anybot_protocol::{Body, CallDetail, Item, Problem};
use anybot_providers::{Failure, Message, Picture, Prompt};
use anybot_store::{Bounds, Entry};
use anybot_tools::Output;

use super::Turn;
use super::exchange::Request;
use crate::Result;
use crate::context::{self, Album, Room, Step, Stored, summary, tokens};
use crate::memory::Briefing;
use crate::models::Chosen;

#[derive(Clone)]
pub(super) enum Pressure {
    BeforeTurn,
    BetweenSteps,
    /// The provider has refused the request as too long.
    Overflowed(Problem),
}

struct Context {
    bounds: Bounds,
    notes: Briefing,
    steps: Vec<Step>,
    /// The size of the summary and the steps.
    tokens: u64,
}

impl Turn<'_> {
    pub(super) async fn request(
        &mut self,
        step: i64,
        chosen: &Chosen,
        pressure: Pressure,
    ) -> std::result::Result<Request, Failure> {
        let mut context = self.load(step, chosen)?;
        let (served, served_tokens) = self.server_tools(chosen.context_tokens, &context.bounds)?;
        let (mut tools, tool_tokens) = self.toolbox(chosen.context_tokens, &context.bounds);
        tools.extend(served.into_iter().map(Into::into));
        let fixed = tool_tokens + served_tokens + tokens::of_text(&self.instructions);
        let cut = cut(&context, fixed + context.notes.tokens, chosen, &pressure);
        match (pressure, cut) {
            (Pressure::Overflowed(problem), None) => return Err(problem.into()),
            (Pressure::Overflowed(_), Some(index)) => {
                self.summarise(chosen, context.bounds, &context.steps, index).await?;
                context = self.load(step, chosen)?;
            }
            // There is room left, so a failed summary need not end the turn.
            (_, Some(index)) if !self.summary_failed => {
                self.summary_failed =
                    self.summarise(chosen, context.bounds, &context.steps, index).await.is_err();
                context = self.load(step, chosen)?;
            }
            _ => {}
        }
        let steps = context.steps.into_iter().flat_map(|step| step.messages);
        let opening = context.notes.message.into_iter().chain(summary::opening(&context.bounds));
        let messages = opening.chain(steps).collect();
        let prompt = Prompt {
            tools,
            effort: self.bot.effort,
            ..self.prompt(chosen, self.instructions.clone() + &context.notes.system, messages)
        };
        Ok(Request { prompt, estimate: fixed + context.notes.tokens + context.tokens })
    }

    pub(super) fn prompt(&self, chosen: &Chosen, system: String, messages: Vec<Message>) -> Prompt {
        let chat = format!("{} {}", self.worker.services.folders.data.display(), self.worker.id);
        Prompt {
            model: chosen.model.clone(),
            context_tokens: chosen.context_tokens,
            effort: None,
            cache_key: blake3::hash(chat.as_bytes()).to_hex()[..32].to_owned(),
            system,
            tools: Vec::new(),
            messages,
        }
    }

    /// What a tool that would take a picture says instead, to a model that cannot see one.
    pub(super) async fn blindness(&self, instead: &str) -> Result<Option<Output>> {
        let chosen = self.worker.services.choose(&self.wanted).await?;
        let text =
            || format!("Your model does not accept pictures, so you cannot use this. {instead}");
        Ok((chosen.model.sees_pictures == Some(false)).then(|| Output::failure(text())))
    }

    /// Stored, or every later request would be refused too.
    pub(super) fn drop_reasoning(&self) -> Result<()> {
        self.worker
            .services
            .store
            .write(|tables| tables.remove_native_replies(self.lane, 0..i64::MAX))
    }

    pub(super) fn suspect_pictures(&mut self) -> Result<()> {
        let newest = self
            .worker
            .services
            .store
            .read(|tables| tables.page(self.worker.id, None, None, 1))?
            .items
            .pop();
        self.suspected_pictures = newest.map(|item| item.id);
        Ok(())
    }

    /// The request worked without them, so they stay out for good.
    pub(super) fn drop_suspected_pictures(&mut self) -> Result<()> {
        let (lane, pictures_after @ Some(_)) = (self.lane, self.suspected_pictures.take()) else {
            return Ok(());
        };
        self.worker.services.store.write(|tables| {
            tables.save_bounds(lane, &Bounds { pictures_after, ..tables.bounds(lane)? })
        })
    }

    fn load(&self, step: i64, chosen: &Chosen) -> Result<Context> {
        let (lane, store) = (self.lane, &self.worker.services.store);
        let (mut bounds, mut entries, native_replies) = store.read(|tables| {
            let bounds = tables.bounds(lane)?;
            let (entries, native_replies) =
                (tables.entries(lane, &bounds)?, tables.native_replies(lane, bounds.first_step)?);
            Ok((bounds, entries, native_replies))
        })?;
        for entry in entries.iter_mut().filter(|entry| is_unkept(&entry.item)) {
            entry.pictures = 1;
        }
        if let Some(last_dropped) = context::picture_cut(&pictures_sent(&entries, &bounds)) {
            bounds.pictures_after = Some(last_dropped);
            store.write(|tables| tables.save_bounds(lane, &bounds))?;
        }
        let mut pictures: HashMap<_, Vec<_>> = HashMap::new();
        let sees = chosen.model.sees_pictures != Some(false);
        for Album { item, count, .. } in pictures_sent(&entries, &bounds)
            .into_iter()
            .filter(|album| sees && Some(album.item) > self.suspected_pictures)
        {
            for position in 0..count {
                let stored = store.read(|tables| tables.picture(item, position))?;
                let stored = stored.or_else(|| self.worker.unkept.get(item));
                pictures.entry(item).or_default().extend(
                    stored.map(|it| Picture { media_type: it.media_type, bytes: it.bytes }),
                );
            }
        }
        let steps = context::steps(
            Stored { entries, native_replies, pictures },
            step,
            chosen.context_tokens,
        );
        let opening = summary::opening(&bounds).as_ref().map_or(0, tokens::of_message);
        Ok(Context {
            notes: self.briefing(&bounds, chosen.context_tokens)?,
            tokens: opening + steps.iter().map(|step| step.tokens).sum::<u64>(),
            bounds,
            steps,
        })
    }
}

fn is_unkept(item: &Item) -> bool {
    let unkept = Some(CallDetail::Screenshot { kept: false });
    matches!(&item.body, Body::ToolCall(call) if call.detail == unkept)
}

fn pictures_sent(entries: &[Entry], bounds: &Bounds) -> Vec<Album> {
    let sent = entries
        .iter()
        .filter(|entry| entry.pictures > 0 && Some(entry.item.id) > bounds.pictures_after);
    sent.map(|entry| Album {
        item: entry.item.id,
        count: entry.pictures,
        bytes: entry.picture_bytes.into(),
    })
    .collect()
}

/// The first step to keep, if a summary is due and would help.
fn cut(context: &Context, fixed: u64, chosen: &Chosen, pressure: &Pressure) -> Option<usize> {
    let percent = |percent: u32| {
        (f64::from(chosen.context_tokens) / chosen.token_ratio) as u64 * u64::from(percent) / 100
    };
    let summary = summary::limit(chosen.context_tokens);
    let verbatim: u64 = context.steps.iter().map(|step| step.tokens).sum();
    let (due_at, most_kept, least_gain) = match pressure {
        Pressure::BeforeTurn => (percent(70), u64::MAX, summary),
        Pressure::BetweenSteps => (percent(75), u64::MAX, summary),
        // Our count has proved wrong, so make sure of a much shorter request.
        Pressure::Overflowed(_) => (0, verbatim / 2, 1),
    };
    if fixed + context.tokens < due_at {
        return None;
    }
    let room = |share| percent(share).saturating_sub(fixed + summary).min(most_kept);
    let earliest = context.steps.partition_point(|step| step.number < context.bounds.first_step);
    let cut = context::cut(&context.steps, earliest, Room { usual: room(60), utmost: room(90) });
    // A request that is too long by itself is no reason to give up the messages before it.
    let fits = fixed + cut.kept_tokens < percent(100);
    // After a change to a smaller model, the old summary can be what is too long.
    let old_summary = context.bounds.summary.as_deref().map_or(0, tokens::of_text);
    let helps =
        fits && verbatim - cut.kept_tokens + old_summary.saturating_sub(summary) >= least_gain;
    helps.then_some(cut.index)
}
