use anybot_protocol::{Attachment, Body, BotId, Item, TurnId};
use anybot_store::{NewItem, Picture, Tables};
use jiff::ZonedDateTime;

use crate::Result;

/// What the person sends.
pub(crate) struct Message {
    pub text: String,
    pub attachments: Vec<Attachment>,
    pub pictures: Vec<Picture>,
}

impl Message {
    /// Stores it as waiting for the model.
    pub(super) fn store(
        self,
        tables: &Tables<'_>,
        bot: BotId,
        turn: TurnId,
        steering: bool,
        sent_at: &ZonedDateTime,
    ) -> Result<Vec<Item>> {
        let new = NewItem {
            turn_id: Some(turn),
            at_ms: sent_at.timestamp().as_millisecond(),
            step: None,
            label: Some(sent_at.strftime("%A %Y-%m-%d %H:%M %:Q").to_string()),
            body: Body::User { steering, delivered: false, attachments: self.attachments },
            text: self.text,
        };
        let item = tables.add_item(bot, new)?;
        tables.add_pictures(item.id, &self.pictures)?;
        Ok(vec![item])
    }
}
