//! "Your browser": the tab that the person has in front, in their own browser.

use anybot_accessibility::{Browser, Own, Tab};
use anybot_tools::{Output, one_line};

use super::Turn;
use crate::Result;

const READS_ON: &str = "browser_read (profile \"Your browser\")";
const NOT_TURNED: &str = "The browser has the link but had not turned to it, so this may be the \
    tab that was in front before. Read again in a moment.";
const CUT: &str = "The page is too large, or too slow, to be read to its end.";
const EMPTY: &str = "It shows no text.";
const LONGEST_ADDRESS: usize = 2_000;

impl Turn<'_> {
    /// Reads the front tab of the person's browser from `offset`, after opening `url` there if given.
    pub(in crate::turn) async fn read_your_browser(
        &self,
        url: Option<&str>,
        offset: usize,
    ) -> Result<Output> {
        let services = &self.worker.services;
        let folders = vec![services.folders.data.clone(), services.folders.bots.clone()];
        let own = Own { folders, port: services.port.get().copied() };
        let found = match url {
            Some(url) => self.open_link(&own, url).await,
            None => {
                Browser::find(&own).await.map(|it| (it, true)).map_err(|error| error.to_string())
            }
        };
        let (browser, turned) = match found {
            Ok(found) => found,
            Err(advice) => return Ok(Output::failure(advice)),
        };
        let Tab { title, address, text, is_cut } = match browser.read().await {
            Ok(tab) => tab,
            Err(error) if url.is_some() => {
                return Ok(Output::failure(format!(
                    "The browser has the link, but the page was not read. {error}"
                )));
            }
            Err(error) => return Ok(Output::failure(error.to_string())),
        };
        let notes = [(!turned, NOT_TURNED), (is_cut, CUT), (text.is_empty(), EMPTY)];
        let notes: Vec<_> =
            notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect();
        let address: String = address.chars().take(LONGEST_ADDRESS).collect();
        let page = format!("Title: {}\nAddress: {address}\n\n{text}", one_line(&title));
        self.paged(&page, offset, READS_ON, &notes).await
    }

    /// The person's browser is outside the proxy, so the network rules are put to the link first.
    async fn open_link(
        &self,
        own: &Own,
        url: &str,
    ) -> std::result::Result<(Browser, bool), String> {
        let url = anybot_web::address(url)?;
        anybot_web::check(&self.worker.ways.for_links(), &url)
            .await
            .map_err(|error| error.to_string())?;
        Browser::open(own, &url).await.map_err(|error| error.to_string())
    }
}
