//! `anybot bot …`

use anybot_protocol::request::{
    AddBot, ListBots, ListPresets, ListProviders, MakePrimary, RemoveBot, RestartBot, UpdateBot,
};
use anybot_protocol::{Bot, BotSettings, ModelChoice, OWN_COMPUTER, Outcome, Provider};
use serde_json::{Value, json};

use super::args::{BotCommand, BotFlags};
use super::values::{Clearable, or_old};
use super::{Result, Session};
use crate::failure::Failure;

impl Session<'_> {
    pub(super) async fn manage_bots(&mut self, command: BotCommand) -> Result {
        match command {
            BotCommand::Add { name, flags } => {
                let provider = self.provider(flags.provider.clone().unwrap_or_default()).await?;
                let model = self.model_or_usual(flags.model.clone(), &provider).await?;
                let primary = flags.primary;
                let settings =
                    self.apply_bot_flags(flags, BotSettings::new(name, provider.id, model)).await?;
                let bot = self.client.call(AddBot { settings }).await?;
                self.confirm(bot, primary, "cli-bot-added").await?;
            }
            BotCommand::Set { name, new_name, flags } => {
                let Bot { id: bot, mut settings, .. } = self.bot(name).await?;
                let mut from = Box::new(settings.clone());
                // A price given together with a new model stands, even if it is the same.
                from.price =
                    from.price.filter(|_| !matches!(flags.price, Some(Clearable(Some(_)))));
                settings.name = new_name.unwrap_or(settings.name);
                let primary = flags.primary;
                let settings = self.apply_bot_flags(flags, settings).await?;
                let bot = self.client.call(UpdateBot { bot, settings, from: Some(from) }).await?;
                self.confirm(bot, primary, "cli-saved").await?;
            }
            BotCommand::List => self.list_bots().await?,
            BotCommand::Dir { name } => {
                let folder = self.bot(name).await?.folder;
                self.output.result(&json!({ "folder": folder }), |_| folder.clone())?;
            }
            BotCommand::Restart { name } => {
                let bot = self.bot(name).await?.id;
                self.client.call(RestartBot { bot }).await?;
            }
            BotCommand::Recover { name, turn } => self.recover(name, turn).await?,
            BotCommand::Remove { name } => {
                let bot = self.bot(name).await?;
                self.client.call(RemoveBot { bot: bot.id }).await?;
                self.confirm(bot, false, "cli-bot-removed").await?;
            }
        }
        Ok(())
    }

    pub(super) async fn model_or_usual(
        &mut self,
        model: Option<String>,
        provider: &Provider,
    ) -> Result<String> {
        let presets = self.client.call(ListPresets {}).await?;
        let preset = presets.into_iter().find(|preset| preset.kind == provider.settings.kind);
        let usual = preset.and_then(|preset| preset.model);
        model.or(usual).ok_or(Failure::Usage("cli-model-needed", json!(provider)))
    }

    pub(super) async fn confirm(
        &mut self,
        mut bot: Bot,
        make_primary: bool,
        message: &str,
    ) -> Result {
        if make_primary {
            self.client.call(MakePrimary { bot: bot.id }).await?;
            bot.primary = true;
        }
        let bot = flat(&bot);
        Ok(self.output.result(&bot, |words| words.with(message, &bot))?)
    }

    async fn list_bots(&mut self) -> Result {
        let bots = self.client.call(ListBots {}).await?;
        if self.output.json {
            return Ok(bots.iter().map(flat).try_for_each(|bot| super::output::json_line(&bot))?);
        }
        let providers = self.client.call(ListProviders {}).await?;
        let cells = |Bot { settings, status, primary, .. }: &Bot| {
            let provider = providers.iter().find(|provider| provider.id == settings.provider);
            let state = match (status.turn, status.last_outcome) {
                _ if status.needs_approval => "cli-needs-approval",
                (Some(_), _) => "cli-working",
                (None, Some(Outcome::Error)) => "cli-failed",
                (None, _) => "cli-idle",
            };
            vec![
                settings.name.clone(),
                provider.map(|provider| provider.settings.name.clone()).unwrap_or_default(),
                settings.model.clone(),
                self.output.words.get(state),
                if *primary { "✓" } else { "" }.to_owned(),
            ]
        };
        Ok(self.output.table("cli-bots", &bots, cells)?)
    }

    async fn apply_bot_flags(&mut self, flags: BotFlags, old: BotSettings) -> Result<BotSettings> {
        let provider = match flags.provider {
            Some(name) => self.provider(name).await?.id,
            None => old.provider,
        };
        let fallback_provider = match flags.fallback_provider {
            Some(name) => self.provider(name).await?.id,
            None => old.fallback.as_ref().map_or(provider, |fallback| fallback.provider),
        };
        let choice = |model| ModelChoice { provider: fallback_provider, model };
        Ok(BotSettings {
            provider,
            model: flags.model.unwrap_or(old.model),
            description: flags.description.unwrap_or(old.description),
            instructions: flags.instructions.unwrap_or(old.instructions),
            effort: or_old(flags.effort, old.effort),
            context_tokens: or_old(flags.context, old.context_tokens),
            step_limit: or_old(flags.step_limit, old.step_limit),
            fallback: flags.fallback_model.map_or(old.fallback, |flag| flag.0.map(choice)),
            daily_tokens: or_old(flags.daily_tokens, old.daily_tokens),
            daily_dollars: or_old(flags.daily_dollars, old.daily_dollars),
            price: or_old(flags.price, old.price),
            pinned: flags.pinned.unwrap_or(old.pinned),
            computer_tools: flags.computer_tools.unwrap_or(old.computer_tools),
            network: flags.network.unwrap_or(old.network),
            default_computer: or_old(flags.default_computer, old.default_computer)
                .filter(|name| name != OWN_COMPUTER),
            ..old
        })
    }
}

/// A bot with its settings at the top level, where a script looks for `name`.
fn flat(bot: &Bot) -> Value {
    let mut flat = json!(bot.settings);
    flat["id"] = json!(bot.id);
    flat["primary"] = json!(bot.primary);
    flat["folder"] = json!(bot.folder);
    flat["status"] = json!(bot.status);
    flat
}
