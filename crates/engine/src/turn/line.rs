//! A call's line in the chat. It is stored again only when it changes.

use anybot_protocol::{Body, Item, ToolCall};
use anybot_store::{Picture, Tables};
use parking_lot::Mutex;

use super::Turn;
use crate::Result;

pub(super) struct Line<'a> {
    turn: &'a Turn<'a>,
    pub item: Item,
    pub call: Mutex<ToolCall>,
}

impl<'a> Line<'a> {
    pub fn new(turn: &'a Turn<'a>, item: Item, call: ToolCall) -> Self {
        Self { turn, item, call: Mutex::new(call) }
    }

    pub fn change(&self, change: impl FnOnce(&mut ToolCall)) -> Result<()> {
        let before = self.call.lock().clone();
        change(&mut self.call.lock());
        if *self.call.lock() == before { Ok(()) } else { self.save(String::new(), None).map(drop) }
    }

    pub fn save(&self, text: String, picture: Option<Picture>) -> Result<Item> {
        let Item { id, turn_id, at_ms, helper, .. } = self.item;
        let item = Item {
            id,
            turn_id,
            at_ms,
            helper,
            text,
            body: Body::ToolCall(self.call.lock().clone()),
        };
        let save = |tables: &Tables<'_>| {
            tables.update_item(&item)?;
            tables.add_pictures(id, picture.as_slice())?;
            Ok(vec![item])
        };
        Ok(self.turn.worker.record(save)?.remove(0))
    }
}
