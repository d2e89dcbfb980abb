//! Finds the requests that hold a turn up: its bot's own, and those of the bots that it waits for.

use anybot_client::Error::Refused;
use anybot_protocol::request::{FindBot, History, ListBots, ListRequests, PAGE_LIMIT};
use anybot_protocol::{Body, Bot, BotId, CallState, Item, OpenAsk};

use super::{Result, Session};

impl Session<'_> {
    /// Each with the name of its bot.
    pub(super) async fn requests_holding_up(
        &mut self,
        bot: BotId,
        name: &str,
    ) -> Result<Vec<(String, OpenAsk)>> {
        let requests = self.client.call(ListRequests {}).await?;
        let mut chain = vec![(bot, name.to_owned())];
        if requests.iter().any(|open| open.bot != bot) {
            let mut unread = Vec::from_iter(self.bot_by_id(bot).await?);
            while let Some(waiter) = unread.pop() {
                for other in self.awaited_by(&waiter).await? {
                    if chain.iter().all(|(known, _)| *known != other.id) {
                        chain.push((other.id, other.settings.name.clone()));
                        unread.push(other);
                    }
                }
            }
        }
        let named = |open: OpenAsk| {
            chain.iter().find(|(bot, _)| *bot == open.bot).map(|(_, name)| (name.clone(), open))
        };
        Ok(requests.into_iter().filter_map(named).collect())
    }

    pub(super) async fn bot_by_id(&mut self, id: BotId) -> Result<Option<Bot>> {
        Ok(self.client.call(ListBots {}).await?.into_iter().find(|bot| bot.id == id))
    }

    async fn awaited_by(&mut self, waiter: &Bot) -> Result<Vec<Bot>> {
        let (mut others, mut before) = (Vec::new(), None);
        let is_current = |item: &Item| item.turn_id == waiter.status.turn;
        while waiter.status.turn.is_some() {
            let earlier = History { bot: waiter.id, before, after: None, limit: PAGE_LIMIT };
            let page = self.client.call(earlier).await?;
            for name in page.items.iter().filter_map(awaited_name) {
                match self.client.call(FindBot { name: name.to_owned() }).await {
                    Err(Refused(_)) => {}
                    found => others.push(found?),
                }
            }
            before = page.items.first().filter(|item| is_current(item)).map(|item| item.id);
            if before.is_none() || !page.more {
                break;
            }
        }
        Ok(others)
    }
}

/// The bot whose answer a call waits for.
pub fn awaited_name(item: &Item) -> Option<&str> {
    let Body::ToolCall(call) = &item.body else { return None };
    (call.tool == "message_bot" && call.state == CallState::Running).then_some(&call.title)
}
