//! `anybot profile …`

use anybot_protocol::request::{
    AddProfile, ListProfiles, OpenProfileWindow, RemoveProfile, UseProfile,
};
use anybot_protocol::{BotId, Problem, Profile, ProfileId};
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use super::args::{ProfileCommand, ProfileName};
use super::{Result, Session, card, visible};
use crate::failure::Failure;

impl Session<'_> {
    pub(super) async fn manage_profiles(&mut self, command: ProfileCommand) -> Result {
        match command {
            ProfileCommand::Add { name } => {
                let added = json!(self.client.call(AddProfile { name }).await?);
                self.output.result(&added, |words| words.with("cli-profile-added", &added))?;
            }
            ProfileCommand::List => self.list_profiles().await?,
            ProfileCommand::Use { name, bot } => {
                let profile = self.profile(ProfileName { name, bot: Some(bot.clone()) }).await?;
                let bot = self.bot(bot).await?.id;
                self.client.call(UseProfile { bot, profile }).await?;
            }
            ProfileCommand::Open(name) => {
                let profile = self.profile(name).await?;
                self.client.call(OpenProfileWindow { profile }).await?;
            }
            ProfileCommand::Remove(name) => {
                let profile = self.profile(name).await?;
                self.client.call(RemoveProfile { profile }).await?;
            }
        }
        Ok(())
    }

    async fn list_profiles(&mut self) -> Result {
        let (profiles, bots) = (self.client.call(ListProfiles {}).await?, self.bot_names().await?);
        let name_of = |bot: &BotId| visible::line(bots.get(bot).map_or("", String::as_str));
        Ok(self.output.table("cli-profiles", &profiles, |profile| {
            vec![
                card::profile_name(profile.name.as_deref(), &self.output.words),
                profile.maker.as_ref().map(name_of).unwrap_or_default(),
                if profile.has_logins { "✓" } else { "" }.to_owned(),
                Vec::from_iter(profile.used_by.iter().map(name_of)).join(", "),
            ]
        })?)
    }

    async fn profile(&mut self, ProfileName { name, bot }: ProfileName) -> Result<ProfileId> {
        let folded = |name: &str| String::from_iter(name.trim().nfkc()).to_lowercase();
        let wanted = folded(&name);
        let is_default = matches!(wanted.as_str(), "default" | "預設");
        let owner = match bot {
            Some(bot) => Some(self.bot(bot).await?.id),
            None if is_default => return Err(Failure::Message("cli-whose-default", json!({}))),
            None => None,
        };
        let is_wanted = |profile: &&Profile| match &profile.name {
            Some(name) => folded(name) == wanted,
            None => is_default && profile.maker == owner,
        };
        let profiles = self.client.call(ListProfiles {}).await?;
        Ok(profiles.iter().find(is_wanted).ok_or(Problem::UnknownProfile { name })?.id)
    }
}
