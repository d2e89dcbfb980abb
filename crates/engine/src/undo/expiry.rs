//! Drops records. It follows a turn or a removal, so nothing runs while AnyBot is idle.

use std::sync::Arc;

use anybot_protocol::{Body, BotId, ChangesState};
use anybot_undo::Key;

use super::{announce, item_of, logged};
use crate::services::{Services, now_ms};
use crate::{Engine, Result};

impl Engine {
    /// Called after a bot was removed.
    pub(crate) async fn forget_changes(&self, bot: BotId) {
        forget(self.services.clone(), bot).await;
    }
}

pub(super) async fn forget(services: Arc<Services>, bot: BotId) {
    let forget = move |services: &Services| Ok(services.records.vault.forget(bot)?);
    logged("cannot remove a bot's records", services.blocking(forget).await);
    tokio::spawn(expire(services));
}

pub(super) async fn expire(services: Arc<Services>) {
    let expire = |services: &Services| {
        let expired = services.records.vault.expire(now_ms())?;
        expired.into_iter().try_for_each(|(bot, key)| mark_expired(services, bot, key))
    };
    logged("cannot drop old records", services.blocking(expire).await);
}

pub(super) fn mark_expired(services: &Services, bot: BotId, key: Key) -> Result<()> {
    announce(services, bot, |tables| {
        let Some(mut item) = item_of(tables, bot, key)? else { return Ok(Vec::new()) };
        if let Body::Changes(changes) = &mut item.body {
            changes.state = ChangesState::Expired;
        }
        tables.update_item(&item)?;
        Ok(vec![item])
    })
}
