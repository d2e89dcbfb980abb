//! `anybot provider …`

use anybot_protocol::request::{
    AddProvider, FindProvider, ListModels, ListProviders, RemoveProvider, UpdateProvider,
};
use anybot_protocol::{Provider, ProviderSettings, Secret};
use serde_json::json;

use super::args::{ProviderCommand, ProviderFlags};
use super::{Result, Session, read_input};
use crate::failure::Failure;

impl Session<'_> {
    pub(super) async fn provider(&mut self, name: String) -> Result<Provider> {
        Ok(self.client.call(FindProvider { name }).await?)
    }

    pub(super) async fn manage_providers(&mut self, command: ProviderCommand) -> Result {
        match command {
            ProviderCommand::Add { name, kind, flags } => {
                let mut settings =
                    ProviderSettings { name, kind, base_url: None, stall_seconds: None };
                let key = self.apply_provider_flags(flags, &mut settings)?;
                let provider = self.client.call(AddProvider { settings, key }).await?;
                self.output.result(&provider, |words| {
                    words.with("cli-provider-added", &json!(provider))
                })?;
            }
            ProviderCommand::Set { name, flags } => {
                let Provider { id: provider, mut settings, .. } = self.provider(name).await?;
                let key = self.apply_provider_flags(flags, &mut settings)?;
                let provider = self.client.call(UpdateProvider { provider, settings, key }).await?;
                self.output.result(&provider, |words| words.with("cli-saved", &json!(provider)))?;
            }
            ProviderCommand::List => {
                let providers = self.client.call(ListProviders {}).await?;
                self.output.table(
                    "cli-providers",
                    &providers,
                    |Provider { settings, has_key, .. }| {
                        vec![
                            settings.name.clone(),
                            json!(settings.kind).as_str().unwrap_or_default().to_owned(),
                            if *has_key { "✓" } else { "" }.to_owned(),
                            settings.base_url.clone().unwrap_or_default(),
                        ]
                    },
                )?;
            }
            ProviderCommand::Models { name } => {
                let provider = self.provider(name).await?.id;
                let models = self.client.call(ListModels { provider }).await?;
                self.output.table("cli-models", &models, |model| {
                    vec![
                        model.id.clone(),
                        model.context_tokens.map(|tokens| tokens.to_string()).unwrap_or_default(),
                    ]
                })?;
            }
            ProviderCommand::Remove { name } => {
                let provider = self.provider(name).await?.id;
                self.client.call(RemoveProvider { provider }).await?;
            }
        }
        Ok(())
    }

    /// Returns the key, if one was given.
    fn apply_provider_flags(
        &self,
        flags: ProviderFlags,
        settings: &mut ProviderSettings,
    ) -> Result<Option<Secret>> {
        settings.base_url = flags.base_url.or(settings.base_url.take());
        settings.stall_seconds = flags.stall_seconds.map_or(settings.stall_seconds, |flag| flag.0);
        if !flags.key_stdin {
            return Ok(flags.no_key.then(|| Secret::new("")));
        }
        self.read_key().map(Some)
    }

    pub(super) fn read_key(&self) -> Result<Secret> {
        // Usually an unset variable at the other end of the pipe.
        let key =
            Some(read_input(self.output, "cli-type-key")?).filter(|key| !key.trim().is_empty());
        Ok(Secret::new(key.ok_or(Failure::Message("cli-empty-key", json!({})))?))
    }
}
