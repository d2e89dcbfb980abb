//! `web_search`, where the person has set up no service.

use anybot_tools::{Output, one_line};
use anybot_web::Hit;
use serde_json::Value;
use url::Url;

use super::{Setback, Tried, told};
use crate::Result;
use crate::turn::{Turn, web};

const SEARCH_PAGE: &str = "https://html.duckduckgo.com/html/";
const MOST_HITS: usize = 10;
/// The link, title and excerpt of each result that is not an advertisement.
const RESULTS: &str = "
    [...document.querySelectorAll('.result:not(.result--ad)')].slice(0, 30).map(result => {
        const link = result.querySelector('.result__a');
        const excerpt = result.querySelector('.result__snippet');
        return [link?.href, link?.textContent, excerpt?.textContent].map(it => it?.slice(0, 4000) ?? '');
    })";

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
        let results = lease.browser.glance(&url, RESULTS).await?;
        let hits = results.as_array().into_iter().flatten().filter_map(hit).take(MOST_HITS);
        Ok(match &Vec::from_iter(hits)[..] {
            [] => Output::success(format!(
                "No results. Try other words. If the site wants proof of a person, open {url} with \
                 browser_open and call request_takeover."
            )),
            hits => Output::success(web::listed(hits, self.result_room().await?)),
        })
    }
}

fn hit(result: &Value) -> Option<Hit> {
    let link = Url::parse(result[0].as_str()?).ok()?;
    // The page links through a redirect of its own.
    let target = link.query_pairs().find(|(name, _)| name == "uddg").map(|(_, target)| target);
    Some(Hit {
        url: anybot_web::address(target.as_deref().unwrap_or(link.as_str())).ok()?,
        title: one_line(result[1].as_str()?),
        excerpt: one_line(result[2].as_str()?),
    })
}
