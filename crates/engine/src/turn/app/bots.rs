//! `list_bots`, `create_bot` and `update_bot`

use anybot_computers::clip;
use anybot_protocol::{Bot, BotSettings, ModelChoice, Problem, ProviderKind};
use anybot_store::{BotRecord, Tables};
use anybot_tools::Output;
use anybot_tools::app::{CreateBot, ListBots, UpdateBot};
use serde_json::json;

use super::{Attempt, Setback, entry, listed};
use crate::turn::Turn;
use crate::{Engine, Result};

/// The person may add more.
const MOST_BOTS: usize = 50;
const MOST_MODELS_SHOWN: usize = 40;
const DESCRIPTION_CHARACTERS: usize = 200;

impl Turn<'_> {
    pub(super) fn list_bots(&self, ListBots { name }: ListBots) -> Attempt {
        let engine = self.worker.services.engine()?;
        let bots = match name {
            Some(name) => vec![engine.find_bot(name)?],
            None => engine.bots()?,
        };
        let entries = bots.iter().map(|bot| self.bot_entry(bot)).collect::<Result<_>>()?;
        let providers = engine.providers()?.into_iter().map(|provider| {
            entry(json!({"name": provider.settings.name, "kind": provider.settings.kind}))
        });
        let (bots, providers) = (listed(entries), listed(providers.collect()));
        Ok(Output::success(format!("Bots:\n{bots}\nProviders:\n{providers}")))
    }

    pub(super) async fn create_bot(&self, call: CreateBot) -> Attempt {
        let (services, engine) = (&self.worker.services, self.worker.services.engine()?);
        let own = services.store.read(|tables| tables.bot(self.worker.id))?.settings;
        let ModelChoice { provider, model } =
            choose_model(&engine, &own, call.provider, call.model).await?;
        let mut new = BotSettings {
            description: call.description.unwrap_or_default(),
            instructions: call.instructions.unwrap_or_default(),
            step_limit: own.step_limit,
            ..BotSettings::new(call.name, provider, model)
        };
        if new.choice() == own.choice() {
            (new.price, new.effort, new.context_tokens) =
                (own.price, own.effort, own.context_tokens);
        }

        let chain = [&[self.worker.id], &self.running.mandate.holders[..]].concat();
        for holder in self.worker.situation()?.rights {
            new.computer_tools &= holder.computer_tools;
            new.network &= holder.network;
        }
        let bots = services.store.read(|tables| tables.bots())?;
        for BotRecord { settings, .. } in bots.iter().filter(|bot| chain.contains(&bot.id)) {
            new.daily_tokens = new.daily_tokens.into_iter().chain(settings.daily_tokens).min();
            new.daily_dollars =
                new.daily_dollars.into_iter().chain(settings.daily_dollars).reduce(f64::min);
        }
        if new.choice() != own.choice() {
            self.require_known_price(&new)?;
        }

        let restrict = |tables: &Tables<'_>, made: &BotRecord| {
            if tables.bots()?.len() > MOST_BOTS {
                return Err(Problem::TooMany { field: "bots".into(), limit: MOST_BOTS as u64 });
            }
            // Its instructions may repeat what this turn has read.
            if tables.bounds(self.lane)?.private {
                tables.mark_private(made.id)?;
            }
            chain.iter().try_for_each(|&from| tables.copy_restrictions(from, made.id))
        };
        let made = self.bot_entry(&engine.add_bot_with(new, restrict).await?)?;
        Ok(Output::success(format!("Created: {made}\nGive it work with message_bot.")))
    }

    pub(super) async fn update_bot(&self, call: UpdateBot) -> Attempt {
        let engine = self.worker.services.engine()?;
        let Bot { id, settings: old, .. } = engine.find_bot(call.name)?;
        let ModelChoice { provider, model } =
            choose_model(&engine, &old, call.provider, call.model).await?;
        let new = BotSettings {
            name: call.new_name.unwrap_or_else(|| old.name.clone()),
            provider,
            model,
            pinned: call.pinned.unwrap_or(old.pinned),
            default_computer: call.default_computer.or_else(|| old.default_computer.clone()),
            ..old.clone()
        };
        if new.choice() != old.choice() {
            self.require_known_price(&new)?;
        }
        let saved = self.bot_entry(&engine.update_bot(id, new, Some(&old)).await?)?;
        Ok(Output::success(format!("Saved, and in effect from its next turn: {saved}")))
    }

    /// The price that the person entered is for one model. Without a price, a bot that has a cap in
    /// dollars cannot work at all.
    fn require_known_price(&self, bot: &BotSettings) -> Attempt<()> {
        let provider = self.worker.services.store.read(|tables| tables.provider(bot.provider))?;
        if bot.daily_dollars.is_none() || provider.settings.kind == ProviderKind::Openrouter {
            return Ok(());
        }
        Err(Setback::Advice(
            "Nothing was saved: a cap in dollars applies, and that model's price is not known. Only \
             the person can enter a price, so keep the present model."
                .into(),
        ))
    }

    fn bot_entry(&self, Bot { id, settings, primary, status, .. }: &Bot) -> Result<String> {
        let provider =
            self.worker.services.store.read(|tables| tables.provider(settings.provider))?;
        Ok(entry(json!({
            "name": settings.name,
            "you": *id == self.worker.id,
            "primary": primary,
            "description": clip(&settings.description, DESCRIPTION_CHARACTERS),
            "provider": provider.settings.name,
            "model": settings.model,
            "default_computer": settings.default_computer,
            "pinned": settings.pinned,
            "working": status.turn.is_some(),
        })))
    }
}

/// A model guesses at ids, and a wrong one would leave a bot unable to answer.
async fn choose_model(
    engine: &Engine,
    from: &BotSettings,
    provider: Option<String>,
    model: Option<String>,
) -> Attempt<ModelChoice> {
    let provider = provider.map(|name| engine.find_provider(name)).transpose()?;
    let choice = ModelChoice {
        provider: provider.map_or(from.provider, |provider| provider.id),
        model: model.as_deref().unwrap_or(&from.model).trim().to_owned(),
    };
    if choice == from.choice() {
        return Ok(choice);
    }
    // A provider that will not list its models may still chat.
    let models = engine.models(choice.provider).await.unwrap_or_default();
    let mut ids = Vec::from_iter(models.into_iter().map(|model| model.id));
    if ids.is_empty() || ids.iter().any(|id| stands_for(&choice.model, id)) {
        return Ok(choice);
    }
    let wanted = choice.model.to_lowercase();
    ids.sort_by_cached_key(|id| {
        let (id, parts) = (id.to_lowercase(), wanted.split(['-', '/', ':', ' ']).take(8));
        parts.filter(|part| !id.contains(part)).count()
    });
    ids.truncate(MOST_MODELS_SHOWN);
    Err(Setback::Advice(format!(
        "Nothing was saved: that provider lists no such model. Its closest are {}.",
        json!(ids)
    )))
}

/// Providers list `qwen3:latest` or `claude-x-20260101`, and also take the name without that.
fn stands_for(name: &str, id: &str) -> bool {
    let is_date = |rest: &str| {
        rest.len() > 8 && rest.starts_with('-') && rest.chars().all(|c| c == '-' || c.is_numeric())
    };
    let rest = id.strip_prefix(name.strip_suffix("-latest").unwrap_or(name));
    id == name || rest.is_some_and(|rest| matches!(rest, "" | ":latest") || is_date(rest))
}

#[cfg(test)]
mod tests {
    use super::stands_for;

    #[test]
    fn a_usual_alias_counts_and_a_mere_prefix_does_not() {
        for (name, id) in [("qwen3", "qwen3:latest"), ("c-4", "c-4-20260101"), ("g-latest", "g")] {
            assert!(stands_for(name, id), "{name}");
        }
        for (name, id) in [("gpt", "gpt-5"), ("qwen3", "qwen3:8b"), ("c-4", "c-4-mini"), ("b", "a")]
        {
            assert!(!stands_for(name, id), "{name}");
        }
    }
}
