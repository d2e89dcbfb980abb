//! `anybot profile …`

use anybot_protocol::request::{
    AddProfile, FindProfile, ListProfiles, OpenProfileWindow, RemoveProfile, UseProfile,
};
use anybot_protocol::{BotId, Problem, ProfileId};
use serde_json::json;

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
        let bot = match bot {
            Some(bot) => Some(self.bot(bot).await?.id),
            None => None,
        };
        match self.client.call(FindProfile { name, bot }).await.map_err(Failure::from) {
            Err(Failure::Problem(Problem::Required { .. })) => {
                Err(Failure::Message("cli-whose-default", json!({})))
            }
            found => Ok(found?.id),
        }
    }
}
