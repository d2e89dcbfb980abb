//! Closes a turn, whether it finished, failed, was stopped or died with the engine.

use anybot_protocol::{
    AskState, Body, CallState, Event, Item, ItemId, Notice, Origin, Outcome, Problem, Settlement,
    TextState, TurnId,
};
use anybot_store::{Bounds, Lane, Tables};

use super::{Ending, Halt, Running, Worker, notice};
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
                (call.state, call.recording) = (call_state, None);
            }
            Body::Request(ask) => ask.state = AskState::Withdrawn,
            Body::User { .. }
            | Body::Notice { .. }
            | Body::Changes(_)
            | Body::SendMessage { .. } => return None,
        }
        Some(item)
    }
}

impl Worker {
    /// Settles turns that a crash or a full disk left open. Only called while none runs.
    pub fn recover(&self) -> Result<()> {
        for turn in self.services.store.read(|tables| tables.unsettled_turns(self.id))? {
            self.store_end(turn, &End::Crashed, now_ms(), |_| Ok(Vec::new()))?;
        }
        Ok(())
    }

    /// Always tells the clients. What cannot be stored now becomes an error, as `recover` will store it.
    pub(super) fn settle(&self, running: &Running, end: &End) -> Ending {
        let Self { id: bot, services, .. } = self;
        let (turn_id, origin, settled_at_ms) = (running.turn, running.mandate.origin, now_ms());
        let mut ending = Ending {
            outcome: end.outcome(),
            problem: if let End::Failed(problem) = end { Some(problem.clone()) } else { None },
            words: String::new(),
            denied_on: self.answered.lock().denied_on.clone(),
        };
        let also = |tables: &Tables<'_>| {
            ending.words = final_words(tables, running.lane, turn_id)?;
            // The bot that asked reports to the person.
            if matches!((origin, end), (Origin::Bot { .. }, End::Done))
                && tables.messages_in_turn(*bot, turn_id)?.is_empty()
            {
                tables.mark_quiet(turn_id)?;
            }
            running
                .errand
                .as_ref()
                .map_or(Ok(Vec::new()), |errand| errand.close(tables, running, &ending))
        };
        if let Err(problem) = self.store_end(turn_id, end, settled_at_ms, also) {
            tracing::error!(%bot, ?problem, "cannot store the end of a turn");
            services.hub.publish(Event::Trouble { bot: *bot, problem: problem.clone() });
            (ending.outcome, ending.problem) = (Outcome::Error, Some(problem));
        }
        let facts =
            |tables: &Tables<'_>| Ok((tables.spent_in_turn(turn_id)?, tables.is_quiet(turn_id)?));
        let (spent, quiet) = services.store.read(facts).unwrap_or_default();
        let (outcome, usage) = (ending.outcome, spent.total());
        let settlement =
            Settlement { turn_id, bot: *bot, origin, outcome, settled_at_ms, usage, quiet };
        services.hub.publish(Event::Settled { settlement });
        services.keep_copy_if_due();
        ending
    }

    /// Undo stops watching when the turn ends, so a command that goes on cannot be wholly undone.
    pub(super) fn mark_outliving_commands(&self, running: &Running) -> Result<()> {
        let goes_on =
            |id: &ItemId| self.workstation.terminal(*id).is_some_and(|it| it.status().is_running());
        let outliving: Vec<_> =
            running.host_commands.lock().iter().copied().filter(goes_on).collect();
        for id in outliving {
            self.record(|tables| {
                let mut items = tables.page(self.id, Some(ItemId(id.0 + 1)), None, 1)?.items;
                if let [Item { body: Body::ToolCall(call), .. }] = &mut items[..] {
                    call.no_undo = true;
                }
                items.iter().try_for_each(|item| tables.update_item(item)).map(|()| items)
            })?;
        }
        Ok(())
    }

    /// Closes what a failed helper left open. Its turn goes on.
    pub fn close_helper(&self, lane: Lane, problem: Problem) -> Result<()> {
        let draft = self.drafts.lock().remove(&lane);
        let close = |tables: &Tables<'_>| {
            draft.iter().try_for_each(|draft| tables.update_item(draft))?;
            self.close_open_items(tables, &End::Failed(problem), |item| {
                item.helper == lane.helper()
            })
        };
        self.record(close).map(drop)
    }

    fn store_end(
        &self,
        turn: TurnId,
        end: &End,
        at_ms: i64,
        also: impl FnOnce(&Tables<'_>) -> Result<Vec<Item>>,
    ) -> Result<()> {
        let mut drafts = self.drafts.lock();
        self.record(|tables| {
            drafts.values().try_for_each(|draft| tables.update_item(draft))?;
            let mut items = self.close_open_items(tables, end, |_| true)?;
            items.extend(
                end.notice()
                    .map(|why| tables.add_item(self.id, notice(Some(turn), why)))
                    .transpose()?,
            );
            items.extend(also(tables)?);
            tables.close_side_lanes(self.id)?;
            tables.settle_turn(turn, end.outcome(), at_ms)?;
            Ok(items)
        })?;
        drafts.clear();
        Ok(())
    }

    fn close_open_items(
        &self,
        tables: &Tables<'_>,
        end: &End,
        chosen: impl Fn(&Item) -> bool,
    ) -> Result<Vec<Item>> {
        let closed = tables
            .open_items(self.id)?
            .into_iter()
            .filter(chosen)
            .filter_map(|item| end.close(item));
        closed.map(|item| tables.update_item(&item).map(|()| item)).collect()
    }
}

/// The text of the turn's last reply in this lane, unless calls came after it.
pub(crate) fn final_words(tables: &Tables<'_>, lane: Lane, turn: TurnId) -> Result<String> {
    let Some(last) = tables.last_entry(lane)?.filter(|last| last.item.turn_id == Some(turn)) else {
        return Ok(String::new());
    };
    let reply = tables.entries(lane, &Bounds { first_step: last.step, ..Bounds::default() })?;
    let words = reply.into_iter().map(|entry| entry.item).filter(|item| {
        matches!(item.body, Body::AssistantText { state, .. } if state != TextState::Replaced)
    });
    Ok(if matches!(last.item.body, Body::ToolCall(_)) {
        String::new()
    } else {
        words.map(|item| item.text).collect()
    })
}
