//! Keeps up with what the person has said about sites. It all comes from the transcript, so it
//! outlasts a restart, and each item is read only once.

use anybot_permissions::connect::Sites;
use anybot_protocol::{AskState, Body, BotId, Item, ItemId};
use anybot_store::{Bounds, Tables};

use crate::Result;

#[derive(Default)]
pub struct Topic {
    pub sites: Sites,
    /// The step at which the topic began, and the last item that has been read for good.
    read: Option<(i64, ItemId)>,
}

impl Topic {
    /// `request` is what the person said elsewhere that led to the running turn.
    pub fn catch_up(
        &mut self,
        tables: &Tables<'_>,
        bot: BotId,
        bounds: &Bounds,
        request: &str,
    ) -> Result<()> {
        let after = match self.read {
            Some((step, item)) if step == bounds.topic_step => item,
            _ => {
                *self = Self::default();
                tables.topic_divider(bot, bounds)?
            }
        };
        let newest = tables.newest_item(bot)?;
        let items = tables.messages_and_requests(bot, after)?;
        items.iter().for_each(|item| self.sites.read(item));
        // An open request must be read again, for its answer.
        let is_open =
            |item: &&Item| matches!(&item.body, Body::Request(ask) if ask.state == AskState::Open);
        let read = items.iter().find(is_open).map_or(newest, |open| ItemId(open.id.0 - 1));
        self.read = Some((bounds.topic_step, read));
        self.sites
            .set_instructions(&format!("{}\n{request}", tables.bot(bot)?.settings.instructions));
        Ok(())
    }
}
