//! Commands that print what is stored: history, search results, turns and usage.

use anybot_protocol::request::{History, Hit, ListBots, ListTurns, ListUsage, PAGE_LIMIT, Search};
use anybot_protocol::{
    Body, BotId, CallState, Item, ItemId, Settlement, TextState, ToolCall, TurnId, Usage,
};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::json;

use super::{Result, Session, output};
use crate::words::Words;

impl Session<'_> {
    pub(super) async fn history(&mut self, name: String) -> Result {
        let (bot, output) = (self.bot(name).await?, self.output);
        self.each_item_after(bot.id, ItemId(0), |item| {
            if output.json {
                return output::json_line(&with_text(item, &output.words));
            }
            let (speaker, state) = match &item.body {
                Body::User { .. } => (output.words.get("cli-you"), TextState::Complete),
                Body::AssistantText { state, .. } => (bot.settings.name.clone(), *state),
                Body::Thinking { .. } => return Ok(()),
                Body::ToolCall(call) => return output::text(&format!("{}\n\n", call_line(call))),
                Body::Notice { notice } => {
                    return output::text(&format!(
                        "[{}]\n\n",
                        output.words.notice(notice, item.at_ms)
                    ));
                }
            };
            let heading =
                output.words.with("cli-speaker", &json!({ "name": speaker, "state": state }));
            let mut lines = vec![heading.as_str(), item.text.trim_end()];
            if let Body::User { attachments, .. } = &item.body {
                lines.extend(attachments.iter().map(|file| file.path.as_str()));
            }
            output::text(&(lines.join("\n") + "\n\n"))
        })
        .await
    }

    pub(super) async fn search(&mut self, query: String) -> Result {
        let hits = self.client.call(Search { query }).await?;
        let bots = self.client.call(ListBots {}).await?;
        let zone = self.time_zone();
        let named = hits.into_iter().filter_map(
            |Hit { bot, item, at_ms, before, matched, after, .. }| {
                let bot = &bots.iter().find(|known| known.id == bot)?.settings.name;
                Some(NamedHit { bot, item, at_ms, text: before + &matched + &after })
            },
        );
        let cells = |hit: &NamedHit<'_>| {
            vec![local_time(&zone, hit.at_ms), hit.bot.to_owned(), hit.text.clone()]
        };
        Ok(self.output.table("cli-hits", &named.collect::<Vec<_>>(), cells)?)
    }

    fn time_zone(&self) -> TimeZone {
        let name = self.client.hello.settings.time_zone.as_ref();
        name.and_then(|name| TimeZone::get(name).ok()).unwrap_or_else(TimeZone::system)
    }

    pub(super) async fn each_item_after(
        &mut self,
        bot: BotId,
        mut after: ItemId,
        mut take: impl FnMut(Item) -> std::io::Result<()>,
    ) -> Result {
        loop {
            let page = self
                .client
                .call(History { bot, before: None, after: Some(after), limit: PAGE_LIMIT })
                .await?;
            after = page.items.last().map_or(after, |item| item.id);
            page.items.into_iter().try_for_each(&mut take)?;
            if !page.more {
                return Ok(());
            }
        }
    }

    pub(super) async fn turns(&mut self, name: String) -> Result {
        let bot = self.bot(name).await?.id;
        let mut turns: Vec<Settlement> = Vec::new();
        loop {
            let after: Option<TurnId> = turns.last().map(|turn| turn.turn_id);
            match self.client.call(ListTurns { bot, after }).await? {
                page if page.is_empty() => break,
                page => turns.extend(page),
            }
        }
        let zone = self.time_zone();
        Ok(self.output.table("cli-turns", &turns, |turn| {
            let outcome =
                self.output.words.with("cli-outcome", &json!({ "outcome": turn.outcome }));
            let first = [turn.turn_id.to_string(), local_time(&zone, turn.settled_at_ms), outcome];
            first.into_iter().chain(usage_cells(&turn.usage, &self.output.words)).collect()
        })?)
    }

    pub(super) async fn usage(&mut self, name: Option<String>, days: u32) -> Result {
        let bot = match name {
            Some(name) => Some(self.bot(name).await?.id),
            None => None,
        };
        let days = self.client.call(ListUsage { bot, days }).await?;
        let bots = self.client.call(ListBots {}).await?;
        let named = days.into_iter().filter_map(|day| {
            let bot = bots.iter().find(|bot| bot.id == day.bot)?;
            Some(NamedUsage { day: day.day, bot: &bot.settings.name, usage: day.usage })
        });
        Ok(self.output.table("cli-usage", &named.collect::<Vec<_>>(), |row| {
            [row.day.clone(), row.bot.to_owned()]
                .into_iter()
                .chain(usage_cells(&row.usage, &self.output.words))
                .collect()
        })?)
    }
}

#[derive(serde::Serialize)]
struct NamedUsage<'a> {
    day: String,
    bot: &'a str,
    #[serde(flatten)]
    usage: Usage,
}

#[derive(serde::Serialize)]
struct NamedHit<'a> {
    bot: &'a str,
    item: ItemId,
    at_ms: i64,
    text: String,
}

fn local_time(zone: &TimeZone, ms: i64) -> String {
    let time = zone.to_datetime(Timestamp::from_millisecond(ms).unwrap_or_default());
    time.strftime("%Y-%m-%d %H:%M:%S").to_string()
}

fn usage_cells(usage: &Usage, words: &Words) -> [String; 4] {
    let cost = usage
        .dollars
        .map_or_else(|| words.get("cli-unknown"), |dollars| format!("US${dollars:.4}"));
    [
        usage.input_tokens.to_string(),
        usage.cached_tokens.to_string(),
        usage.output_tokens.to_string(),
        cost,
    ]
}

/// Words a notice, so that a script finds text in every item.
pub fn with_text(mut item: Item, words: &Words) -> Item {
    if let (Body::Notice { notice }, "") = (&item.body, item.text.as_str()) {
        item.text = words.notice(notice, item.at_ms);
    }
    item
}

pub fn call_line(call: &ToolCall) -> String {
    let mark = match call.state {
        CallState::Queued | CallState::Running => '›',
        CallState::Done => '✓',
        CallState::Failed => '✗',
        CallState::Stopped | CallState::Interrupted => '■',
    };
    format!("{mark} {} {}", call.tool, call.title).trim_end().to_owned()
}
