//! Adding, choosing and removing profiles.

use std::path::PathBuf;
use std::sync::Arc;

use anybot_platform::{desktop, random_name};
use anybot_protocol::{BotId, Coverage, Event, Problem, Profile, ProfileId, Secret, Surface};
use anybot_tools::browser::is_your_browser;

use super::seats::Claim;
use crate::services::Services;
use crate::worker::Worker;
use crate::{Engine, Result};

const MOST_NAMED: usize = 50;
const NAME_CHARACTERS: usize = 30;

impl Engine {
    pub fn profiles(&self) -> Result<Vec<Profile>> {
        self.services.profiles()
    }

    pub fn find_profile(&self, name: String, bot: Option<BotId>) -> Result<Profile> {
        let found = self.services.store.read(|tables| tables.find_profile(bot, &name))?;
        let profile = found.ok_or(Problem::UnknownProfile { name })?;
        Ok(self.services.with_window(profile))
    }

    pub async fn add_profile(&self, name: String) -> Result<Profile> {
        self.services.add_profile(&name, None).await
    }

    pub async fn use_profile(&self, bot: BotId, profile: ProfileId) -> Result<()> {
        let worker = self.worker(bot)?;
        let is_change = self.services.store.write(|tables| {
            match tables.profile(profile)? {
                Profile { name: None, maker, .. } if maker != Some(bot) => {
                    return Err(Problem::UnknownProfile { name: format!("#{profile}") });
                }
                Profile { maker, .. } if maker == Some(bot) => {}
                Profile { name, .. } => tables.grant_always(
                    bot,
                    None,
                    None,
                    &Coverage::Profile { profile, name },
                    false,
                )?,
            }
            Ok(tables.current_profile(bot)?.id != profile)
        })?;
        if is_change && worker.taken_over() == Some(Surface::Browser) {
            worker.hand_back().await;
        }
        worker.make_current(profile)?;
        self.services.rules_changed.send_replace(());
        self.services.sync().await
    }

    pub async fn open_profile_window(&self, profile: ProfileId) -> Result<()> {
        self.services.store.read(|tables| tables.profile(profile))?;
        anybot_browser::find().ok_or(Problem::NoBrowser)?;
        if !desktop::has_display() {
            return Err(Problem::NoDisplay);
        }
        // First, so that no login is ever in a profile that is not marked.
        self.services.mark_logins(profile).await?;
        self.services.lease(Claim { profile, bot: None, by_person: true }).await.map(drop)
    }

    pub async fn remove_profile(&self, profile: ProfileId) -> Result<()> {
        self.services.store.write(|tables| tables.remove_profile(profile))?;
        self.services.rules_changed.send_replace(());
        self.erase_removed_profiles().await
    }

    /// Finishes a removal that a crash cut short.
    pub(crate) fn resume_erasing_profiles(&self) {
        let removed = self.services.store.read(|tables| tables.removed_profiles());
        if removed.is_ok_and(|removed| !removed.is_empty())
            && let Ok(engine) = self.services.engine()
        {
            tokio::spawn(async move {
                if let Err(problem) = engine.erase_removed_profiles().await {
                    tracing::error!(?problem, "cannot erase a removed profile");
                }
            });
        }
    }

    /// Among them is the "Default" of a bot that has been removed.
    pub(crate) async fn erase_removed_profiles(&self) -> Result<()> {
        let services = &self.services;
        services.announce_profiles();
        for (profile, key) in services.store.read(|tables| tables.removed_profiles())? {
            services.browsers.close(|seat| seat.profile == profile).await;
            let erase = move |services: &Services| {
                anybot_computers::discard_scratch(&services.profile_folder(profile))?;
                if let Some(Err(problem)) = key.map(|handle| services.keys.remove(&handle)) {
                    tracing::warn!(?problem, "cannot remove the key of a profile");
                }
                services.store.write(|tables| tables.forget_removed_profile(profile))
            };
            services.blocking(erase).await?;
        }
        services.sync().await
    }
}

impl Worker {
    pub fn make_current(&self, profile: ProfileId) -> Result<()> {
        let Services { store, browsers, .. } = &*self.services;
        if store.read(|tables| tables.current_profile(self.id))?.id != profile {
            store.write(|tables| tables.make_current(self.id, tables.profile(profile)?.id))?;
            browsers.changed.notify_waiters();
            self.services.announce_profiles();
            self.announce_status();
        }
        Ok(())
    }
}

impl Services {
    pub fn profiles(&self) -> Result<Vec<Profile>> {
        let profiles = self.store.read(|tables| tables.profiles())?;
        Ok(profiles.into_iter().map(|profile| self.with_window(profile)).collect())
    }

    /// The store does not know whose window is open.
    fn with_window(&self, profile: Profile) -> Profile {
        let windows = self.browsers.chosen(|seat| seat.bot.is_none() && seat.profile == profile.id);
        Profile { window_open: !windows.is_empty(), ..profile }
    }

    pub async fn add_profile(
        self: &Arc<Self>,
        name: &str,
        maker: Option<BotId>,
    ) -> Result<Profile> {
        let name = valid_name(name)?;
        let profile = self.store.write(|tables| {
            if tables.profiles()?.iter().filter(|it| it.name.is_some()).count() >= MOST_NAMED {
                return Err(Problem::TooMany {
                    field: "profiles".into(),
                    limit: MOST_NAMED as u64,
                });
            }
            tables.add_profile(name, maker)
        })?;
        self.announce_profiles();
        self.sync().await.map(|()| profile)
    }

    pub fn announce_profiles(&self) {
        let _announcing = self.announcing.lock();
        match self.profiles() {
            Ok(profiles) => self.hub.publish(Event::Profiles { profiles }),
            Err(problem) => tracing::error!(?problem, "cannot list the profiles"),
        }
    }

    pub(super) async fn mark_logins(self: &Arc<Self>, profile: ProfileId) -> Result<()> {
        self.store.write(|tables| tables.mark_logins(profile))?;
        self.announce_profiles();
        self.sync().await
    }

    pub(super) fn profile_folder(&self, profile: ProfileId) -> PathBuf {
        self.folders.data.join("browser").join(profile.to_string())
    }

    /// Blocks. Only the profile's one session calls this, so no two keys are made for it.
    pub(super) fn cookie_key(&self, profile: ProfileId) -> Result<[u8; 32]> {
        let secret = match self.store.read(|tables| tables.profile_key_handle(profile))? {
            Some(handle) => self.keys.load(&handle)?,
            None => {
                let secret = Secret::new(random_name()?);
                let handle = self.keys.save(&secret)?;
                self.store.write(|tables| tables.save_profile_key_handle(profile, &handle))?;
                secret
            }
        };
        Ok(blake3::derive_key("AnyBot browser cookies", secret.reveal().as_bytes()))
    }
}

fn valid_name(name: &str) -> Result<&str> {
    let name = name.trim();
    let is_banned = |character: char| character.is_control() || "/:".contains(character);
    if !(1..=NAME_CHARACTERS).contains(&name.chars().count())
        || name.starts_with('.')
        || name.contains(is_banned)
    {
        return Err(Problem::BadProfileName);
    }
    if is_your_browser(name) { Err(Problem::NameTaken { name: name.to_owned() }) } else { Ok(name) }
}
