//! Replaces the older steps of a context with a summary. Nothing changes unless all of it works.

use anybot_protocol::{Notice, Problem};
use anybot_providers::{Failure, Message, Remedy};
use anybot_store::{Bounds, NewItem};

use super::Turn;
use super::exchange::{Exchange, Request};
use super::recovery::{Move, Recovery};
use crate::context::{Step, summary, tokens};
use crate::models::Chosen;
use crate::worker::notice;

type Result<T> = std::result::Result<T, Failure>;

const SMALLEST_PART: u64 = 500;

impl Turn<'_> {
    pub(super) async fn summarise(
        &self,
        chosen: &Chosen,
        bounds: Bounds,
        steps: &[Step],
        first_kept: usize,
    ) -> Result<()> {
        let (old, first_step) = (&steps[..first_kept], steps[first_kept].number);
        let text = self.write_summary(chosen, bounds.summary, old).await?;
        let pinned = old.iter().flat_map(|step| step.request.iter().copied()).collect();
        let bounds = Bounds { first_step, summary: Some(text.clone()), pinned, ..bounds };
        let lane = self.lane;
        self.worker.record(|tables| {
            // A helper may have marked it meanwhile.
            let private = tables.bounds(lane)?.private;
            tables.save_bounds(lane, &Bounds { private, ..bounds })?;
            tables.remove_native_replies(lane, 0..first_step)?;
            Ok(vec![
                tables.add_item(
                    lane,
                    NewItem { text, ..notice(Some(self.id), Notice::Summarised) },
                )?,
            ])
        })?;
        Ok(())
    }

    /// Works through the transcript in parts, since after a change of model it may not fit at once.
    async fn write_summary(
        &self,
        chosen: &Chosen,
        mut so_far: Option<String>,
        old: &[Step],
    ) -> Result<String> {
        let limit = summary::limit(chosen.context_tokens);
        let instructions = summary::instructions(limit);
        let usable = (f64::from(chosen.context_tokens) * 0.8 / chosen.token_ratio) as u64;
        let mut room = usable.saturating_sub(2 * limit).max(SMALLEST_PART);
        let too_long = so_far.take_if(|summary| tokens::of_text(summary) > limit);
        let transcript = summary::transcript(too_long.as_deref(), old);
        let mut entries = &transcript[..];
        let mut recovery = Recovery::default();
        while !entries.is_empty() {
            let (text, taken) = summary::request(so_far.as_deref(), entries, room);
            let estimate = tokens::of_text(&instructions) + tokens::of_text(&text);
            let prompt = self.prompt(
                chosen,
                instructions.clone(),
                vec![Message::User { text, pictures: Vec::new() }],
            );
            let exchange = Exchange::open(self, chosen, Request { prompt, estimate })?;
            let answer = tokio::select! {
                answer = exchange.whole_text(limit) => answer,
                () = self.worker.retry_asked(self.lane) => continue,
            };
            match answer {
                Ok(text) => {
                    (so_far, entries, recovery) =
                        (Some(text), &entries[taken..], Recovery::default())
                }
                Err(Failure { remedy: Remedy::Shorten { .. }, .. }) if room > SMALLEST_PART => {
                    room = (room.min(estimate) / 2).max(SMALLEST_PART);
                }
                Err(failure) => match recovery.after(&failure, false) {
                    Move::Wait { attempt, delay } => {
                        self.count_down(attempt, delay, failure).await?
                    }
                    _ => return Err(failure),
                },
            }
        }
        Ok(so_far.ok_or(Problem::EmptyReply)?)
    }
}
