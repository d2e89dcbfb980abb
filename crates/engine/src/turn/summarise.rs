//! Replaces the older steps of a context with a summary. Nothing changes unless all of it works.

use anybot_protocol::{Notice, Problem};
use anybot_providers::{Failure, Message, Piece, Remedy};
use anybot_store::{Bounds, NewItem};

use super::Turn;
use super::exchange::{Exchange, Request};
use super::recovery::{Move, Recovery};
use crate::Result;
use crate::context::{Step, summary, tokens};
use crate::models::Chosen;
use crate::worker::notice;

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
        let text = self.write_summary(chosen, bounds.summary, &summary::transcript(old)).await?;
        let pinned = old.iter().flat_map(|step| step.request.iter().copied()).collect();
        let bounds = Bounds { first_step, summary: Some(text.clone()), pinned, ..bounds };
        let bot = self.worker.id;
        self.worker.record(|tables| {
            tables.save_bounds(bot, &bounds)?;
            tables.remove_native_replies(bot, 0..first_step)?;
            Ok(vec![
                tables
                    .add_item(bot, NewItem { text, ..notice(Some(self.id), Notice::Summarised) })?,
            ])
        })?;
        Ok(())
    }

    /// Works through the transcript in parts, since after a change of model it may not fit at once.
    async fn write_summary(
        &self,
        chosen: &Chosen,
        mut so_far: Option<String>,
        mut entries: &[String],
    ) -> Result<String> {
        let limit = summary::limit(chosen.context_tokens);
        let instructions = summary::instructions(limit);
        let usable = (f64::from(chosen.context_tokens) * 0.8 / chosen.token_ratio) as u64;
        let mut room = usable.saturating_sub(2 * limit).max(SMALLEST_PART);
        let mut recovery = Recovery::default();
        while !entries.is_empty() {
            let (text, taken) = summary::request(so_far.as_deref(), entries, room);
            let estimate = tokens::of_text(&instructions) + tokens::of_text(&text);
            let prompt = self.prompt(
                chosen,
                instructions.clone(),
                vec![Message::User { text, pictures: Vec::new() }],
            );
            match collect(Exchange::open(self, chosen, Request { prompt, estimate })?).await {
                Ok(text) if text.trim().is_empty() => return Err(Problem::EmptyReply),
                Ok(text) => {
                    so_far = Some(tokens::clip(text.trim().to_owned(), limit));
                    entries = &entries[taken..];
                    recovery = Recovery::default();
                }
                Err(Failure { remedy: Remedy::Shorten { .. }, .. }) if room > SMALLEST_PART => {
                    room = (room.min(estimate) / 2).max(SMALLEST_PART);
                }
                Err(failure) => match recovery.after(&failure) {
                    Move::Wait { attempt, delay } => {
                        self.count_down(attempt, delay, failure).await?
                    }
                    _ => return Err(failure.problem),
                },
            }
        }
        so_far.ok_or(Problem::EmptyReply)
    }
}

async fn collect(mut exchange: Exchange<'_>) -> std::result::Result<String, Failure> {
    let mut text = String::new();
    loop {
        match exchange.next().await? {
            Piece::Text(more) => text += &more,
            Piece::Done(_) => return Ok(text),
            Piece::Thinking(_) | Piece::Quiet | Piece::Alive => {}
        }
    }
}
