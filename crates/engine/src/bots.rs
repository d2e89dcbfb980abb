//! Adding, changing and removing bots.

use anybot_platform::create_private_folder;
use anybot_protocol::{
    Avatar, Bot, BotId, BotSettings, Colour, Event, HOST, OWN_COMPUTER, Problem, ProviderKind,
    Shape,
};
use anybot_store::{BotRecord, Tables};

use crate::merge::merge;
use crate::{Engine, Result, validate};

impl Engine {
    pub fn bots(&self) -> Result<Vec<Bot>> {
        let records = self.services.store.read(|tables| tables.bots())?;
        records.into_iter().map(|record| self.describe(record)).collect()
    }

    pub fn find_bot(&self, name: String) -> Result<Bot> {
        let found = self.services.store.read(|tables| tables.find_bot(&name))?;
        self.describe(found.ok_or(Problem::UnknownBot { name })?)
    }

    pub async fn add_bot(&self, settings: BotSettings) -> Result<Bot> {
        self.add_bot_with(settings, |_, _| Ok(())).await
    }

    /// What `more` writes is stored together with the bot, and there is no bot if it fails.
    pub(crate) async fn add_bot_with(
        &self,
        settings: BotSettings,
        more: impl FnOnce(&Tables<'_>, &BotRecord) -> Result<()>,
    ) -> Result<Bot> {
        let mut settings = validate::bot(settings)?;
        let root = &self.services.folders.bots;
        let record = self.services.store.write(|tables| {
            check_fallback(tables, &settings)?;
            settings.default_computer = default_computer(tables, &settings)?;
            let others = tables.bots()?;
            // A folder that is already there holds the files of a removed bot.
            let is_free = |name: &String| {
                others.iter().all(|bot| bot.folder != *name)
                    && root.join(name).symlink_metadata().is_err()
            };
            let number = (1..usize::MAX)
                .find(|number| is_free(&format!("bot-{number}")))
                .unwrap_or_default();
            settings.avatar.get_or_insert(avatar(number));
            let record = tables.add_bot(&settings, &format!("bot-{number}"))?;
            more(tables, &record)?;
            create_private_folder(&root.join(&record.folder))?;
            Ok(record)
        })?;
        self.services.announce_profiles();
        self.announce_bots().await?;
        self.describe(record)
    }

    /// With `from`, changes only the fields that differ from it.
    pub async fn update_bot(
        &self,
        bot: BotId,
        settings: BotSettings,
        from: Option<&BotSettings>,
    ) -> Result<Bot> {
        let record = self.services.store.write(|tables| {
            let old = tables.bot(bot)?.settings;
            let from = from.unwrap_or(&old);
            let mut new = validate::bot(merge(&old, from, &settings)?)?;
            new.avatar = new.avatar.or(old.avatar);
            // One model's price would let another pass the cap unseen.
            if new.choice() != old.choice() && settings.price == from.price {
                new.price = None;
            }
            check_fallback(tables, &new)?;
            new.default_computer = default_computer(tables, &new)?;
            if new.choice() != old.choice() || new.context_tokens != old.context_tokens {
                self.services.known.forget();
            }
            tables.update_bot(bot, &new)
        })?;
        self.announce_bots().await?;
        self.describe(record)
    }

    pub async fn make_primary(&self, bot: BotId) -> Result<()> {
        self.services.store.write(|tables| tables.make_primary(bot))?;
        self.announce_bots().await
    }

    /// Its folder stays.
    pub async fn remove_bot(&self, bot: BotId) -> Result<()> {
        self.worker(bot)?.retire().await?;
        self.workers.lock().remove(&bot);
        self.reconsider_routines();
        self.forget_changes(bot).await;
        self.erase_removed_profiles().await?;
        self.services.at_shelf(|services, shelf| services.settle_skills(shelf)).await?;
        self.forget_servers_of_removed_bot().await?;
        let caches = self.services.site.caches.join(bot.to_string());
        self.services
            .blocking(move |_| Ok(anybot_computers::discard_scratch(&caches).ok()))
            .await?;
        self.announce_bots().await
    }

    fn describe(&self, record: BotRecord) -> Result<Bot> {
        Ok(Bot {
            status: self.hire(&record).status()?,
            folder: self.services.folders.bots.join(&record.folder).to_string_lossy().into_owned(),
            id: record.id,
            settings: record.settings,
            primary: record.primary,
        })
    }

    pub(crate) async fn announce_bots(&self) -> Result<()> {
        {
            let _announcing = self.services.announcing.lock();
            self.services.hub.publish(Event::Bots { bots: self.bots()? });
        }
        self.services.rules_changed.send_replace(());
        self.services.sync().await
    }
}

/// The name as it is stored, and `None` for the bot's own.
fn default_computer(tables: &Tables<'_>, bot: &BotSettings) -> Result<Option<String>> {
    match bot.default_computer.as_deref().map(str::trim).unwrap_or_default() {
        name if name.is_empty() || name.eq_ignore_ascii_case(OWN_COMPUTER) => Ok(None),
        name if name.eq_ignore_ascii_case(HOST) => Ok(Some(HOST.to_owned())),
        name => Ok(Some(tables.computer(name)?.name)),
    }
}

/// Only OpenRouter tells the price of a model that the person has entered none for.
fn check_fallback(tables: &Tables<'_>, bot: &BotSettings) -> Result<()> {
    let Some(fallback) = bot.fallback.as_ref().filter(|_| bot.daily_dollars.is_some()) else {
        return Ok(());
    };
    match tables.provider(fallback.provider)?.settings.kind {
        ProviderKind::Openrouter => Ok(()),
        _ => Err(Problem::FallbackUnpriced),
    }
}

/// Strides that share no factor with the lists' lengths, so neighbours differ in shape and colour.
fn avatar(number: usize) -> Avatar {
    Avatar {
        shape: Shape::ALL[number * 21 % Shape::ALL.len()],
        colour: Colour::ALL[number * 5 % Colour::ALL.len()],
    }
}
