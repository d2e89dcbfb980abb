//! Streams one reply into the chat.

use std::time::Duration;

use anybot_protocol::{Body, Event, Item, Problem, TextState};
use anybot_providers::{Ending, Failure, Piece};
use anybot_store::{NewItem, Tables};
use tokio::time::{Instant, sleep_until};

use super::Turn;
use super::calls::Planned;
use super::exchange::{Exchange, Request};
use crate::Result;
use crate::models::Chosen;
use crate::services::now_ms;
use crate::worker::replace_reply;

/// With the store's own delay, this keeps the disk less than a second behind the stream.
const SAVE_EVERY: Duration = Duration::from_millis(500);

pub(super) enum Attempt {
    Replied(Vec<Planned>),
    /// Failed before any text, so it may be tried again.
    Failed(Failure),
    /// The person chose Retry during a stall.
    Abandoned,
}

struct Writer<'a> {
    turn: &'a Turn<'a>,
    step: i64,
    has_text: bool,
    /// White space that no item was opened for, since models often send some before a call.
    held: String,
    save_at: Option<Instant>,
}

impl Turn<'_> {
    pub(super) async fn stream_reply(
        &self,
        step: i64,
        chosen: &Chosen,
        request: Request,
    ) -> Result<Attempt> {
        let mut exchange = Exchange::open(self, chosen, request)?;
        let mut writer =
            Writer { turn: self, step, has_text: false, held: String::new(), save_at: None };
        let mut retry_asked = std::pin::pin!(self.worker.retry_asked(self.lane));
        loop {
            let piece = tokio::select! {
                biased;
                () = until(writer.save_at) => {
                    writer.save().and_then(|()| exchange.save())?;
                    continue;
                }
                () = &mut retry_asked => {
                    writer.close(TextState::Replaced, |tables| replace_reply(tables, self.lane, step))?;
                    return Ok(Attempt::Abandoned);
                }
                piece = exchange.next() => piece,
            };
            let state = TextState::Streaming;
            match piece {
                Ok(Piece::Text(text)) => writer
                    .append(text, Body::AssistantText { state, model: chosen.model.id.clone() })?,
                Ok(Piece::Thinking(text)) => writer.append(text, Body::Thinking { state })?,
                Ok(Piece::Quiet | Piece::Alive) => {}
                Ok(Piece::Done(ending)) => return writer.finish(ending).map(Attempt::Replied),
                Err(failure) if writer.has_text => return Err(failure.problem),
                Err(failure) => {
                    writer.close(TextState::CutShort, |_| Ok(Vec::new()))?;
                    return Ok(Attempt::Failed(failure));
                }
            }
        }
    }
}

async fn until(moment: Option<Instant>) {
    match moment {
        Some(moment) => sleep_until(moment).await,
        None => std::future::pending().await,
    }
}

impl Writer<'_> {
    fn append(&mut self, text: String, body: Body) -> Result<()> {
        let Turn { worker, lane, .. } = *self.turn;
        if let Some(draft) = worker.drafts.lock().get_mut(&lane).filter(|draft| draft.body == body)
        {
            let offset = draft.text.len() as u64;
            draft.text += &text;
            worker.services.hub.publish(Event::Text {
                bot: worker.id,
                item: draft.id,
                offset,
                text,
            });
            self.save_at.get_or_insert_with(|| Instant::now() + SAVE_EVERY);
            return Ok(());
        }
        self.held += &text;
        if text.trim().is_empty() {
            return Ok(());
        }
        self.has_text |= matches!(body, Body::AssistantText { .. });
        let text = std::mem::take(&mut self.held);
        let new = NewItem {
            turn_id: Some(self.turn.id),
            at_ms: now_ms(),
            step: Some(self.step),
            label: None,
            body,
            text,
        };
        let opened =
            self.close(TextState::Complete, |tables| Ok(vec![tables.add_item(lane, new)?]))?.pop();
        worker.drafts.lock().extend(opened.map(|item| (lane, item)));
        Ok(())
    }

    fn save(&mut self) -> Result<()> {
        self.save_at = None;
        let drafts = self.turn.worker.drafts.lock();
        let draft = drafts.get(&self.turn.lane);
        self.turn
            .worker
            .services
            .store
            .write(|tables| draft.iter().try_for_each(|draft| tables.update_item(draft)))
    }

    /// Ends the streaming item, in one transaction with `also`. Returns what `also` stored, last.
    fn close(
        &mut self,
        end: TextState,
        also: impl FnOnce(&Tables<'_>) -> Result<Vec<Item>>,
    ) -> Result<Vec<Item>> {
        let mut drafts = self.turn.worker.drafts.lock();
        let items = self.turn.worker.record(|tables| {
            let mut items = Vec::from_iter(drafts.get(&self.turn.lane).cloned());
            for item in &mut items {
                if let Body::Thinking { state } | Body::AssistantText { state, .. } = &mut item.body
                {
                    *state = end;
                }
                tables.update_item(item)?;
            }
            items.extend(also(tables)?);
            Ok(items)
        })?;
        drafts.remove(&self.turn.lane);
        self.save_at = None;
        Ok(items)
    }

    fn finish(mut self, ending: Ending) -> Result<Vec<Planned>> {
        if ending.truncated {
            return Err(Problem::OutputLimit);
        }
        let (turn, step) = (self.turn, self.step);
        let is_empty = !self.has_text && ending.calls.is_empty();
        if is_empty && !turn.follows_results(step)? {
            return Err(Problem::EmptyReply);
        }
        let mut planned = Vec::new();
        self.close(TextState::Complete, |tables| {
            if let Some(native) = ending.native.as_ref().filter(|_| !is_empty) {
                tables.save_native_reply(turn.lane, step, native)?;
            }
            planned = turn.plan_calls(tables, step, ending.calls)?;
            Ok(planned.iter().map(|call| call.item.clone()).collect())
        })?;
        Ok(planned)
    }
}

impl Turn<'_> {
    /// Some models have nothing to add once their calls have worked. That is not a failure.
    fn follows_results(&self, step: i64) -> Result<bool> {
        let from = anybot_store::Bounds { first_step: step - 1, ..Default::default() };
        let entries = self.worker.services.store.read(|tables| tables.entries(self.lane, &from))?;
        let last = entries.iter().rfind(|entry| !matches!(entry.item.body, Body::Thinking { .. }));
        Ok(last.is_some_and(|entry| matches!(entry.item.body, Body::ToolCall(_))))
    }
}
