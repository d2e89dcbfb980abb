//! Commands that print what is stored: history, search results, turns and usage.

use anybot_protocol::request::{History, Hit, ListTurns, ListUsage, PAGE_LIMIT, Search};
use anybot_protocol::{BotId, Item, ItemId, Settlement, TurnId, Usage};
use jiff::tz::TimeZone;
use serde_json::json;

use super::transcript::{entry, with_text};
use super::{Result, Session, output, times};
use crate::words::Words;

impl Session<'_> {
    pub(super) async fn history(&mut self, name: String) -> Result {
        let (bot, output) = (self.bot(name).await?, self.output);
        self.each_item_after(bot.id, ItemId(0), |item| {
            if output.json {
                return output::json_line(&with_text(item, &output.words));
            }
            let entry = entry(&item, &bot.settings.name, output);
            entry.map_or(Ok(()), |entry| output::text(&(entry + "\n\n")))
        })
        .await
    }

    pub(super) async fn search(&mut self, query: String) -> Result {
        let hits = self.client.call(Search { query }).await?;
        let names = self.bot_names().await?;
        let zone = self.time_zone();
        let named = hits.into_iter().filter_map(
            |Hit { bot, item, at_ms, before, matched, after, .. }| {
                let bot = names.get(&bot)?;
                Some(NamedHit { bot, item, at_ms, text: before + &matched + &after })
            },
        );
        let cells = |hit: &NamedHit<'_>| {
            vec![times::local(&zone, hit.at_ms), hit.bot.to_owned(), hit.text.clone()]
        };
        Ok(self.output.table("cli-hits", &named.collect::<Vec<_>>(), cells)?)
    }

    pub(super) fn time_zone(&self) -> TimeZone {
        anybot_engine::time_zone(&self.client.hello.settings)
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
            let first =
                [turn.turn_id.to_string(), times::local(&zone, turn.settled_at_ms), outcome];
            first.into_iter().chain(usage_cells(&turn.usage, &self.output.words)).collect()
        })?)
    }

    pub(super) async fn usage(&mut self, name: Option<String>, days: u32) -> Result {
        let bot = match name {
            Some(name) => Some(self.bot(name).await?.id),
            None => None,
        };
        let days = self.client.call(ListUsage { bot, days }).await?;
        let names = self.bot_names().await?;
        let named = days.into_iter().filter_map(|day| {
            Some(NamedUsage { day: day.day, bot: names.get(&day.bot)?, usage: day.usage })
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

pub fn cost(usage: &Usage, words: &Words) -> String {
    usage.dollars.map_or_else(|| words.get("cli-unknown"), |dollars| format!("US${dollars:.4}"))
}

fn usage_cells(usage: &Usage, words: &Words) -> [String; 4] {
    [
        usage.input_tokens.to_string(),
        usage.cached_tokens.to_string(),
        usage.output_tokens.to_string(),
        cost(usage, words),
    ]
}
