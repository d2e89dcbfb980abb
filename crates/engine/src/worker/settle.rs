//! Closes a turn, whether it finished, failed, was stopped or died with the engine.

use anybot_protocol::{
    Body, CallState, Event, Item, Notice, Origin, Outcome, Problem, Settlement, TextState, TurnId,
};
use anybot_store::Tables;

use super::{Halt, Worker, notice};
use crate::Result;
use crate::services::now_ms;

pub(super) enum End {
    Done,
    Failed(Problem),
    Halted(Halt),
    Crashed,
}

impl End {
    fn outcome(&self) -> Outcome {
        match self {
            Self::Done => Outcome::Success,
            Self::Halted(_) => Outcome::Cancelled,
            Self::Failed(_) | Self::Crashed => Outcome::Error,
        }
    }

    fn notice(&self) -> Option<Notice> {
        match self {
            Self::Done => None,
            Self::Failed(problem) => Some(Notice::Failed { problem: problem.clone() }),
            Self::Halted(Halt::Stop) => Some(Notice::Stopped),
            Self::Halted(Halt::Restart) | Self::Crashed => Some(Notice::Interrupted),
        }
    }

    /// Marks an unfinished reply or call. A waiting message stays for the next turn.
    fn close(&self, mut item: Item) -> Option<Item> {
        let (text_state, call_state, cause) = match self {
            Self::Halted(Halt::Stop) => {
                (TextState::Stopped, CallState::Stopped, "The person pressed Stop")
            }
            Self::Failed(_) => (TextState::CutShort, CallState::Interrupted, "The turn failed"),
            _ => (TextState::Interrupted, CallState::Interrupted, "AnyBot was interrupted"),
        };
        match &mut item.body {
            Body::Thinking { state } | Body::AssistantText { state, .. } => *state = text_state,
            Body::ToolCall(call) => {
                let fate = match call.state {
                    CallState::Queued => "before this call started. It did not run",
                    _ => "during this call. It may have partly run; check before repeating it",
                };
                item.text = format!("{}\n[{cause} {fate}.]", item.text).trim_start().to_owned();
                call.state = call_state;
            }
            Body::User { .. } | Body::Notice { .. } => return None,
        }
        Some(item)
    }
}

impl Worker {
    /// Settles turns that a crash or a full disk left open. Only called while none runs.
    pub fn recover(&self) -> Result<()> {
        for turn in self.services.store.read(|tables| tables.unsettled_turns(self.id))? {
            self.store_end(turn, &End::Crashed, now_ms())?;
        }
        Ok(())
    }

    /// Always tells the clients. What cannot be stored now becomes an error, as `recover` will store it.
    pub(super) fn settle(&self, turn_id: TurnId, origin: Origin, end: &End) {
        let Self { id: bot, services, .. } = self;
        let settled_at_ms = now_ms();
        let mut outcome = end.outcome();
        if let Err(problem) = self.store_end(turn_id, end, settled_at_ms) {
            tracing::error!(%bot, ?problem, "cannot store the end of a turn");
            services.hub.publish(Event::Trouble { bot: *bot, problem });
            outcome = Outcome::Error;
        }
        let usage =
            services.store.read(|tables| tables.spent_in_turn(turn_id)).unwrap_or_default().total();
        let settlement = Settlement { turn_id, bot: *bot, origin, outcome, settled_at_ms, usage };
        services.hub.publish(Event::Settled { settlement });
    }

    fn store_end(&self, turn: TurnId, end: &End, at_ms: i64) -> Result<()> {
        let mut draft = self.draft.lock();
        self.record(|tables| {
            draft.iter().try_for_each(|draft| tables.update_item(draft))?;
            let mut items = self.close_open_items(tables, end)?;
            items.extend(
                end.notice()
                    .map(|why| tables.add_item(self.id, notice(Some(turn), why)))
                    .transpose()?,
            );
            tables.settle_turn(turn, end.outcome(), at_ms)?;
            Ok(items)
        })?;
        *draft = None;
        Ok(())
    }

    fn close_open_items(&self, tables: &Tables<'_>, end: &End) -> Result<Vec<Item>> {
        let closed = tables.open_items(self.id)?.into_iter().filter_map(|item| end.close(item));
        closed.map(|item| tables.update_item(&item).map(|()| item)).collect()
    }
}
