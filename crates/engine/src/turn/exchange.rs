//! One metered request. Every request to a model goes through here, so no cap can be missed.

use anybot_protocol::{Price, Problem, Usage};
use anybot_providers::{Failure, Message, Piece, Prompt, ReplyStream};
use anybot_store::SpendingId;

use super::Turn;
use crate::Result;
use crate::context::tokens;
use crate::models::Chosen;
use crate::services::now_ms;
use crate::spending::with_cost;

pub(super) struct Request {
    pub prompt: Prompt,
    /// Our own count of the prompt, before correction.
    pub estimate: u64,
}

impl Request {
    pub fn has_pictures(&self) -> bool {
        self.prompt.messages.iter().any(|message| match message {
            Message::User { pictures, .. } => !pictures.is_empty(),
            Message::Result { picture, .. } => picture.is_some(),
            Message::Assistant { .. } => false,
        })
    }
}

pub(super) struct Exchange<'a> {
    turn: &'a Turn<'a>,
    chosen: &'a Chosen,
    stream: ReplyStream,
    spending: SpendingId,
    estimate: u64,
    text_quarters: u64,
    price: Option<Price>,
    standing: Standing,
}

enum Standing {
    /// Stopped, stalled or cut: the provider may bill it without ever saying how much.
    Unfinished,
    Refused,
    Finished(Option<Usage>),
}

impl<'a> Exchange<'a> {
    /// The estimate is stored before the request leaves, so a crash cannot hide it from a cap.
    pub fn open(turn: &'a Turn<'a>, chosen: &'a Chosen, request: Request) -> Result<Self> {
        let (bot, services) = (turn.worker.id, &turn.worker.services);
        let price = services.check_caps(turn.running, &turn.wanted, chosen)?;
        let usage = with_cost(guess(chosen, request.estimate, 0), price);
        let spending = services.store.write(|tables| {
            let at_ms = now_ms();
            let spending = tables.add_spending(bot, turn.id, at_ms, usage)?;
            for caller in &turn.running.mandate.callers {
                tables.share_spending(spending, caller.bot, caller.turn, at_ms)?;
            }
            Ok(spending)
        })?;
        let stream = services.client.stream(&chosen.endpoint, &request.prompt);
        Ok(Self {
            turn,
            chosen,
            stream,
            spending,
            estimate: request.estimate,
            text_quarters: 0,
            price,
            standing: Standing::Unfinished,
        })
    }

    /// Safe to cancel.
    pub async fn next(&mut self) -> std::result::Result<Piece, Failure> {
        let next = self.stream.next().await;
        match &next {
            Ok(Piece::Text(text) | Piece::Thinking(text)) => {
                self.text_quarters += tokens::quarters_of(text)
            }
            Ok(Piece::Quiet) => self.turn.worker.set_stalled(self.turn.lane, true),
            Ok(Piece::Alive) => self.turn.worker.set_stalled(self.turn.lane, false),
            Ok(Piece::Done(ending)) => self.standing = Standing::Finished(ending.usage),
            Err(Failure {
                problem: Problem::Stalled { .. } | Problem::ReplyCut { .. }, ..
            }) => {}
            Err(_) if self.output_quarters() == 0 && self.stream.usage().is_none() => {
                self.standing = Standing::Refused
            }
            Err(_) => {}
        }
        next
    }

    /// The whole reply, of at most `limit` tokens.
    pub async fn whole_text(mut self, limit: u64) -> std::result::Result<String, Failure> {
        let mut text = String::new();
        let ending = loop {
            match self.next().await? {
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

    /// Stores what the request has cost so far.
    pub fn save(&self) -> Result<()> {
        self.turn.worker.services.store.write(|tables| match self.usage() {
            Some(usage) => tables.correct_spending(self.spending, with_cost(usage, self.price)),
            None => tables.remove_spending(self.spending),
        })
    }

    fn output_quarters(&self) -> u64 {
        self.text_quarters + self.stream.call_bytes() as u64
    }

    fn usage(&self) -> Option<Usage> {
        let guessed = guess(self.chosen, self.estimate, self.output_quarters());
        // Some servers fill the usage with zeros, which would switch the caps off.
        let believable = |usage: &Usage| usage.input_tokens > 0;
        match self.standing {
            Standing::Refused => None,
            Standing::Finished(reported) => Some(reported.filter(believable).unwrap_or(guessed)),
            Standing::Unfinished => {
                Some(self.stream.usage().filter(believable).map_or(guessed, |so_far| Usage {
                    output_tokens: so_far.output_tokens.max(guessed.output_tokens),
                    ..so_far
                }))
            }
        }
    }
}

fn guess(chosen: &Chosen, estimate: u64, output_quarters: u64) -> Usage {
    let corrected = |tokens: u64| (tokens as f64 * chosen.token_ratio).ceil() as u64;
    Usage {
        input_tokens: corrected(estimate),
        output_tokens: corrected(output_quarters.div_ceil(4)),
        ..Usage::default()
    }
}

impl Drop for Exchange<'_> {
    /// Also runs when Stop drops the turn.
    fn drop(&mut self) {
        let services = &self.turn.worker.services;
        self.turn.worker.set_stalled(self.turn.lane, false);
        if let Standing::Finished(Some(Usage { input_tokens: counted @ 1.., .. })) = self.standing {
            services.known.note_token_count(&self.turn.wanted.choice, self.estimate, counted);
        }
        if let Err(problem) = self.save() {
            tracing::error!(?problem, "cannot store what a request cost; its estimate stands");
        }
    }
}
