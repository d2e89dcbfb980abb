//! The person's search service, and what else the web tools need of the engine.

pub(crate) mod paging;
mod unasked;

use std::sync::Arc;

use anybot_permissions::{Rights, Situation};
use anybot_protocol::{Problem, SearchKind, SearchService, Secret};
use anybot_store::Tables;
use anybot_web::{Hit, search_address};
use url::Origin;

use crate::providers::discard_key;
use crate::services::Services;
use crate::{Engine, Result, validate};
pub(crate) use unasked::{Terms, unasked};

const TRIAL_QUERY: &str = "weather";

impl Engine {
    pub fn search_service(&self) -> Result<Option<SearchService>> {
        Ok(self.services.store.read(|tables| tables.search_service())?.map(|(service, _)| service))
    }

    /// No `key` keeps the old one; a blank one removes it.
    pub async fn set_search_service(
        &self,
        service: Option<SearchService>,
        key: Option<Secret>,
    ) -> Result<()> {
        let services = &self.services;
        let Some(service) = service.map(tidy).transpose()? else {
            return services.blocking(|services| replace(services, None)).await;
        };
        let key = match key {
            Some(key) => validate::key(&key)?,
            None => self.kept_key(&service).await?,
        };
        if key.is_none() && service.kind != SearchKind::Searxng {
            return Err(Problem::Required { field: "key".into() });
        }
        let persons = || {
            let rights = vec![Rights { network: true, ..Rights::default() }];
            Ok(Situation { rights, ..Situation::default() })
        };
        let trial = services.search(&service, key.as_ref(), TRIAL_QUERY, persons).await;
        trial.map_err(|error| Problem::SearchFailed { detail: error.to_string() })?;
        services.blocking(|services| replace(services, Some((service, key)))).await
    }

    /// A key goes only to the origin that it was entered for.
    async fn kept_key(&self, service: &SearchService) -> Result<Option<Secret>> {
        match self.services.store.read(|tables| tables.search_service())? {
            Some((old, Some(handle))) if old.kind == service.kind => {
                if origin(&old) != origin(service) {
                    return Err(Problem::KeyNeededForNewAddress);
                }
                self.services.blocking(move |services| services.keys.load(&handle).map(Some)).await
            }
            _ => Ok(None),
        }
    }
}

impl Services {
    /// The person chose the service, as they choose a provider. So it is reached as if they had
    /// listed its address, and never counts as a new site. The rest of `situation` holds.
    pub async fn search(
        self: &Arc<Self>,
        service: &SearchService,
        key: Option<&Secret>,
        query: &str,
        situation: impl Fn() -> Result<Situation> + Send + Sync + 'static,
    ) -> std::result::Result<Vec<Hit>, anybot_web::Error> {
        let place = search_address(service).as_ref().map(anybot_web::destination).transpose()?;
        let terms = move || {
            let mut situation = situation()?;
            situation.settings.network_allow.extend(place.as_ref().map(ToString::to_string));
            Ok(Terms { situation, sites: None })
        };
        anybot_web::search(&unasked(self, terms), service, key, query).await
    }
}

fn tidy(SearchService { kind, base_url }: SearchService) -> Result<SearchService> {
    let base_url = base_url.map(|it| validate::trim(&it).to_owned()).filter(|it| !it.is_empty());
    let service = SearchService { kind, base_url };
    match (search_address(&service), &service.base_url) {
        (Some(_), _) => Ok(service),
        (None, Some(address)) => Err(Problem::BadAddress { address: address.clone() }),
        (None, None) => Err(Problem::Required { field: "base_url".into() }),
    }
}

fn origin(service: &SearchService) -> Option<Origin> {
    search_address(service).map(|url| url.origin())
}

/// The new key is stored first and the old one removed last, so a crash never leaves neither.
fn replace(services: &Services, new: Option<(SearchService, Option<Secret>)>) -> Result<()> {
    let (service, key) = new.unzip();
    let handle = key.flatten().map(|key| services.keys.save(&key)).transpose()?;
    let swap = |tables: &Tables<'_>| {
        let old = tables.search_service()?.and_then(|(_, handle)| handle);
        tables.save_search_service(service.as_ref(), handle.as_deref()).map(|()| old)
    };
    let old =
        services.store.write(swap).inspect_err(|_| discard_key(services, handle.as_deref()))?;
    services.store.sync()?;
    discard_key(services, old.as_deref());
    Ok(())
}
