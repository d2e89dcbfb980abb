//! `web_search`, where the person has set up no service.

use anybot_tools::{Output, outside};
use url::Url;

use super::{Setback, Tried, told};
use crate::Result;
use crate::turn::Turn;

const SEARCH_PAGE: &str = "https://html.duckduckgo.com/html/";

impl Turn<'_> {
    pub(in crate::turn) async fn search_in_browser(&self, query: &str) -> Result<Output> {
        told(self.search_page(query).await)
    }

    async fn search_page(&self, query: &str) -> Tried<Output> {
        let page = std::env::var("ANYBOT_SEARCH_PAGE").unwrap_or_else(|_| SEARCH_PAGE.to_owned());
        let url = Url::parse_with_params(&page, [("q", query)])
            .map_err(|_| Setback::Advice("ANYBOT_SEARCH_PAGE is not an address.".into()))?;
        let worker = self.worker;
        let profile = worker.services.store.read(|tables| tables.default_profile(worker.id))?;
        let lease = worker.lease_browser(profile.id).await?;
        let _floor = worker.floor(self.running).await;
        Ok(Output::success(outside(&lease.browser.open(&url, 8000).await?.page)))
    }
}
