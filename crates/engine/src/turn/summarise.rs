//! Replaces the older steps of a context with a summary. Nothing changes unless all of it works.

use anybot_protocol::{Notice, Problem};
use anybot_providers::{Failure, Message, Piece, Remedy};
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
                answer = collect(exchange, limit) => answer,
                () = self.worker.retry_asked.notified() => continue,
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

/// A whole summary of at most `limit` tokens.
async fn collect(mut exchange: Exchange<'_>, limit: u64) -> Result<String> {
    let mut text = String::new();
    let ending = loop {
        match exchange.next().await? {
            Piece::Text(more) => text += &more,
            Piece::Done(ending) => break ending,
            Piece::Thinking(_) | Piece::Quiet | Piece::Alive => {}
        }
    };
    match text.trim() {
        "" => Err(Problem::EmptyReply.into()),
        // One that ran past the limit has said more than was asked; a shorter one was cut off.
        text if ending.truncated && tokens::of_text(text) < limit => {
            Err(Problem::OutputLimit.into())
        }
        text => Ok(tokens::clip(text.to_owned(), limit)),
    }
}
