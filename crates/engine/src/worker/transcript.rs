//! Writing to a bot's transcript.

use anybot_protocol::{Body, Event, Item, Notice, TextState, TurnId};
use anybot_store::{Bounds, Lane, NewItem, Tables};

use super::Worker;
use crate::Result;
use crate::services::now_ms;

impl Worker {
    /// Stores items in one transaction, and only then shows them.
    pub fn record(&self, work: impl FnOnce(&Tables<'_>) -> Result<Vec<Item>>) -> Result<Vec<Item>> {
        let items = self.services.store.write(work)?;
        self.show(&items);
        Ok(items)
    }

    pub fn show(&self, items: &[Item]) {
        for item in items {
            self.services.hub.publish(Event::Item { bot: self.id, item: item.clone() });
        }
    }

    /// Has the app say `text` to the model at its next step.
    pub fn address(&self, turn: TurnId, lane: Lane, what: Notice, text: String) -> Result<()> {
        self.record(|tables| Ok(vec![addressed(tables, turn, lane, what, text)?])).map(drop)
    }
}

/// Takes a step's text and thinking out of the model's context. They stay in the chat.
pub(crate) fn replace_reply(tables: &Tables<'_>, lane: Lane, step: i64) -> Result<Vec<Item>> {
    tables.remove_native_replies(lane, step..step + 1)?;
    let mut replaced = Vec::new();
    for mut entry in tables.entries(lane, &Bounds { first_step: step, ..Bounds::default() })? {
        if let Body::Thinking { state } | Body::AssistantText { state, .. } = &mut entry.item.body {
            *state = TextState::Replaced;
            tables.update_item(&entry.item)?;
            replaced.push(entry.item);
        }
    }
    Ok(replaced)
}

/// Stores a notice whose `text` the model is sent, in a step of its own.
pub(crate) fn addressed(
    tables: &Tables<'_>,
    turn: TurnId,
    lane: Lane,
    what: Notice,
    text: String,
) -> Result<Item> {
    let step = Some(tables.next_step(lane)?);
    tables.add_item(lane, NewItem { step, text, ..notice(Some(turn), what) })
}

pub(crate) fn notice(turn_id: Option<TurnId>, notice: Notice) -> NewItem {
    NewItem {
        turn_id,
        at_ms: now_ms(),
        step: None,
        label: None,
        body: Body::Notice { notice },
        text: String::new(),
    }
}
