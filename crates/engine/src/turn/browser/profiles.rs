//! `browser_profiles`, and what a profile's name means to a bot.

use anybot_permissions::Permit;
use anybot_protocol::Profile;
use anybot_tools::browser::ProfileTask;
use anybot_tools::{Output, one_line};

use super::{Found, Leave, Tried};
use crate::Result;
use crate::turn::Turn;

fn name_of(profile: &Profile) -> &str {
    profile.name.as_deref().unwrap_or("Default")
}

impl Turn<'_> {
    /// The named profile, or else the bot's current one.
    pub(in crate::turn) fn profile(&self, name: Option<&str>) -> Found<Profile> {
        let (store, bot) = (&self.worker.services.store, self.worker.id);
        let Some(name) = name else {
            return store.read(|tables| tables.current_profile(bot)).map(Ok);
        };
        match store.read(|tables| tables.find_profile(Some(bot), name))? {
            Some(profile) => Ok(Ok(profile)),
            None => Ok(Err(format!(
                "There is no profile named \"{}\". Leave it out, add it with browser_profiles, or \
                 use one of these:\n{}",
                one_line(name),
                self.profile_list()?
            ))),
        }
    }

    pub(super) async fn manage_profiles(
        &self,
        task: ProfileTask<'_>,
        permit: &Permit,
    ) -> Tried<Output> {
        Ok(Output::success(match task {
            ProfileTask::List => self.profile_list()?,
            ProfileTask::Add(name) => {
                let added = self.worker.services.add_profile(name, Some(self.worker.id)).await?;
                format!("Added \"{}\". Give it as `profile` to browser_open.", name_of(&added))
            }
            ProfileTask::Use(_) => {
                let profile = Leave::of(permit)?.profile;
                let _floor = self.worker.floor(self.running).await;
                self.worker.make_current(profile.id)?;
                format!("Your current profile is now \"{}\".", name_of(profile))
            }
        }))
    }

    fn profile_list(&self) -> Result<String> {
        let bot = self.worker.id;
        let mut profiles = self.worker.services.profiles()?;
        profiles.retain(|profile| profile.name.is_some() || profile.maker == Some(bot));
        let line = |profile: &Profile| {
            let facts = [
                (profile.used_by.contains(&bot), ", current"),
                (profile.has_logins, ", may hold the person's logins"),
                (profile.window_open, ", open in the person's window"),
            ];
            let facts = String::from_iter(facts.iter().filter(|(holds, _)| *holds).map(|it| it.1));
            let kind = if profile.name.is_some() { "shared" } else { "yours alone" };
            format!("- \"{}\": {kind}{facts}\n", name_of(profile))
        };
        Ok(String::from_iter(profiles.iter().map(line))
            + "- \"Your browser\": the person's own, for browser_open and browser_read only")
    }
}
