//! Tries each thing that bots depend on.

use anybot_protocol::request::{Check, CheckSubject};
use anybot_protocol::{Provider, Secret};
use futures_util::future::{join_all, join3};

use crate::services::Services;
use crate::{Engine, Result};

impl Engine {
    pub async fn doctor(&self) -> Result<Vec<Check>> {
        let (sandbox, keys, providers) = join3(
            anybot_computers::probe(&self.services.site),
            self.services.blocking(|services| Ok(check_keys(services))),
            join_all(self.providers()?.into_iter().map(|provider| self.check_provider(provider))),
        )
        .await;
        let sandbox = Check { subject: CheckSubject::Sandbox, problem: sandbox.err() };
        let (browser, screens) = tokio::join!(self.check_browser(), self.check_screens());
        Ok([sandbox, keys?].into_iter().chain(providers).chain([browser]).chain(screens).collect())
    }

    async fn check_provider(&self, provider: Provider) -> Check {
        let problem = self.models(provider.id).await.err();
        Check { subject: CheckSubject::Provider { name: provider.settings.name }, problem }
    }
}

fn check_keys(Services { keys, .. }: &Services) -> Check {
    let subject = match keys.folder_in_use() {
        Some(folder) => CheckSubject::KeyFile { path: folder.to_string_lossy().into_owned() },
        None => CheckSubject::Keychain,
    };
    let round_trip = keys
        .save(&Secret::new("doctor"))
        .and_then(|handle| keys.load(&handle).and(keys.remove(&handle)));
    Check { subject, problem: round_trip.err() }
}
