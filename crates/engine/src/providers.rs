//! Adding, changing and removing providers and their keys.

use anybot_protocol::{
    Event, Model, Preset, Problem, Provider, ProviderId, ProviderSettings, Secret,
};
use anybot_providers::Endpoint;
use anybot_store::ProviderRecord;

use crate::services::Services;
use crate::{Engine, Result, validate};

impl Engine {
    pub fn presets(&self) -> Vec<Preset> {
        anybot_providers::presets()
    }

    pub fn providers(&self) -> Result<Vec<Provider>> {
        Ok(self
            .services
            .store
            .read(|tables| tables.providers())?
            .into_iter()
            .map(describe)
            .collect())
    }

    pub fn find_provider(&self, name: String) -> Result<Provider> {
        let found = self.services.store.read(|tables| tables.find_provider(&name))?;
        found.map(describe).ok_or(Problem::UnknownProvider { name })
    }

    /// Adds a provider, or with an id changes one. No `key` keeps the old one; a blank one removes it.
    pub async fn save_provider(
        &self,
        id: Option<ProviderId>,
        settings: ProviderSettings,
        key: Option<Secret>,
    ) -> Result<Provider> {
        let settings = validate::provider(settings)?;
        let key = key.as_ref().map(validate::key).transpose()?;
        let saved =
            self.services.blocking(move |services| save(services, id, &settings, key)).await?;
        self.announce_providers()?;
        Ok(describe(saved))
    }

    pub async fn remove_provider(&self, id: ProviderId) -> Result<()> {
        let removed = self.services.store.write(|tables| {
            let provider = tables.provider(id)?;
            tables.remove_provider(id).map(|()| provider)
        })?;
        self.announce_providers()?;
        let forget = move |services: &Services| {
            services.store.sync()?;
            discard_key(services, removed.key_handle.as_deref());
            Ok(())
        };
        self.services.blocking(forget).await
    }

    pub async fn models(&self, provider: ProviderId) -> Result<Vec<Model>> {
        let endpoint = self.services.endpoint(provider).await?;
        self.services.client.models(&endpoint).await.map_err(|failure| failure.problem)
    }

    fn announce_providers(&self) -> Result<()> {
        self.services.known.forget();
        let _announcing = self.services.announcing.lock();
        self.services.hub.publish(Event::Providers { providers: self.providers()? });
        Ok(())
    }
}

fn describe(record: ProviderRecord) -> Provider {
    Provider { id: record.id, settings: record.settings, has_key: record.key_handle.is_some() }
}

/// The new key is stored first and the old one removed last, so a crash never leaves neither.
fn save(
    services: &Services,
    id: Option<ProviderId>,
    settings: &ProviderSettings,
    key: Option<Option<Secret>>,
) -> Result<ProviderRecord> {
    let origin = Endpoint::new(settings, None)?.origin();
    let new_handle =
        key.as_ref().and_then(Option::as_ref).map(|key| services.keys.save(key)).transpose()?;
    let saved = services.store.write(|tables| {
        let old = id.map(|id| tables.provider(id)).transpose()?;
        let old_handle = old.as_ref().and_then(|old| old.key_handle.clone());
        if key.is_some() {
            return Ok((tables.save_provider(id, settings, new_handle.as_deref())?, old_handle));
        }
        // A key goes only to the origin that it was entered for.
        if let (Some(old), Some(_)) = (&old, &old_handle)
            && Endpoint::new(&old.settings, None)?.origin() != origin
        {
            return Err(Problem::KeyNeededForNewAddress);
        }
        Ok((tables.save_provider(id, settings, old_handle.as_deref())?, None))
    });
    let (record, replaced) = saved.inspect_err(|_| discard_key(services, new_handle.as_deref()))?;
    services.store.sync()?;
    discard_key(services, replaced.as_deref());
    Ok(record)
}

pub(crate) fn discard_key(services: &Services, handle: Option<&str>) {
    if let Some(Err(problem)) = handle.map(|handle| services.keys.remove(handle)) {
        tracing::warn!(?problem, "cannot remove a key that is no longer used");
    }
}
