//! The web tools.

use std::collections::VecDeque;
use std::sync::Arc;

use anybot_computers::Desk;
use anybot_documents::Query;
use anybot_protocol::Body;
use anybot_tools::web::{WebCall, WebFetch, WebSearch};
use anybot_tools::{Output, Room, outside};
use anybot_web::{Error, Hit, MOST_BYTES, Page, View};
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use url::Url;

use super::Turn;
use crate::context::{self, tokens};
use crate::web::paging;
use crate::{Result, english};

const PAGES_KEPT: usize = 4;
const COMPLAINT_TOKENS: u64 = 200;
/// Statuses with which a site turns away what is not a browser, or not logged in.
const TURNED_AWAY: [u16; 4] = [401, 403, 429, 503];
const GARBLED: &str = "Some text shows as \u{fffd}. If it is in another encoding, such as big5, \
    download it with shell and use read_file with its encoding argument.";
const NO_BROWSER: &str = "A helper has no browser, so say in your report that this needs one.";

/// The turn's latest pages, so that an offset reads on in the same text even if a page changes.
#[derive(Default)]
pub(super) struct Fetched(Mutex<VecDeque<(Url, Arc<Page>)>>);

impl Fetched {
    fn get(&self, url: &Url) -> Option<Arc<Page>> {
        let pages = self.0.lock();
        let found = pages.iter().find(|(asked, page)| asked == url || page.url == *url);
        found.map(|(_, page)| page.clone())
    }

    fn keep(&self, url: &Url, page: Page) -> Arc<Page> {
        let (mut pages, page) = (self.0.lock(), Arc::new(page));
        pages.push_front((url.clone(), page.clone()));
        pages.truncate(PAGES_KEPT);
        page
    }
}

impl Room for Turn<'_> {
    fn tokens(&self) -> BoxFuture<'_, u64> {
        // Whatever went wrong will end the turn at its next step.
        Box::pin(async { self.result_room().await.unwrap_or(u64::MAX) })
    }
}

impl Turn<'_> {
    pub(super) async fn run_on_web(&self, call: WebCall) -> Result<Output> {
        match call {
            WebCall::Fetch(call) => self.web_fetch(call).await,
            WebCall::Search(call) => self.web_search(call).await,
        }
    }

    /// The tokens that a result of this step may have. A longer one loses its middle.
    pub(super) async fn result_room(&self) -> Result<u64> {
        let services = &self.worker.services;
        let chosen = services.choose(&self.wanted).await?;
        let entries =
            services.store.read(|tables| tables.entries(self.lane, &tables.bounds(self.lane)?))?;
        let of_step = entries.iter().filter(|entry| entry.step == self.step);
        let calls = of_step.filter(|entry| matches!(entry.item.body, Body::ToolCall(_))).count();
        Ok(context::result_limit(chosen.context_tokens, calls))
    }

    /// One fenced page of outside text, which says how to read on with `tool`.
    pub(super) async fn paged(
        &self,
        text: &str,
        offset: usize,
        tool: &str,
        notes: &[&str],
    ) -> Result<Output> {
        Ok(paging::page(text, offset, tool, notes, self.result_room().await?))
    }

    async fn web_fetch(&self, WebFetch { url, offset }: WebFetch) -> Result<Output> {
        let url = match anybot_web::address(&url) {
            Ok(url) => url,
            Err(advice) => return Ok(Output::failure(advice)),
        };
        let offset = offset.unwrap_or(0);
        let page = match self.fetched.get(&url).filter(|_| offset > 0) {
            Some(page) => page,
            None => match self.get_page(&url).await {
                Ok(page) if page.status.is_success() => self.fetched.keep(&url, page),
                Ok(page) => return Ok(self.complaint(page)),
                Err(error) => return Ok(self.unfetched(&error)),
            },
        };
        let megabytes = MOST_BYTES / 1_000_000;
        let notes = [
            page.is_cut.then(|| format!("The page was cut after its first {megabytes} MB.")),
            page.needs_script
                .then(|| format!("It seems to need JavaScript. {}", self.to_browser())),
            page.text.contains("\u{fffd}\u{fffd}").then(|| GARBLED.to_owned()),
            page.text.trim().is_empty().then(|| "It has no text.".to_owned()),
        ];
        let notes: Vec<_> = notes.iter().flatten().map(String::as_str).collect();
        self.paged(&page.text, offset, "web_fetch", &notes).await
    }

    async fn get_page(&self, url: &Url) -> std::result::Result<Page, Error> {
        let (connector, site) = (self.worker.ways.for_visits(), &self.worker.services.site);
        let mut page =
            anybot_web::fetch(&connector, &site.helper_program(), url, View::Whole).await?;
        if let Some(pdf) = page.pdf.take() {
            let read = async {
                let mut desk = Desk::new(site).await?;
                desk.add(&pdf).await?;
                desk.read(Query::from_start(MOST_BYTES)).await
            };
            let reading = read.await.map_err(|error| Error::UnreadablePdf(error.to_string()))?;
            let excerpt = reading.map_err(|why| Error::UnreadablePdf(why.to_string()))?;
            (page.text, page.is_cut) = (excerpt.text, excerpt.next.is_some());
        }
        if page.url != *url {
            page.text.insert_str(0, &format!("Redirected to {}\n\n", page.url));
        }
        Ok(page)
    }

    fn complaint(&self, Page { status, text, .. }: Page) -> Output {
        let mut said = format!("The server answered {status}.");
        if TURNED_AWAY.contains(&status.as_u16()) {
            said += &format!(" A browser may be let in. {}", self.to_browser());
        }
        if !text.trim().is_empty() {
            said += &format!("\n{}", outside(&tokens::clip(text, COMPLAINT_TOKENS)));
        }
        Output::failure(said)
    }

    fn unfetched(&self, error: &Error) -> Output {
        Output::failure(match error {
            Error::Refused(_) | Error::Unreachable(_) | Error::UnreadablePdf(_) => {
                error.to_string()
            }
            Error::TooSlow => format!("{error} Try again later, or use another source."),
            Error::NotText(_) => {
                format!("{error} Download it with shell (curl -LO), or with the browser.")
            }
            Error::Unreadable(_) => format!("{error} {}", self.to_browser()),
        })
    }

    fn to_browser(&self) -> &'static str {
        if self.lane.helper().is_some() { NO_BROWSER } else { "Use browser_open." }
    }

    async fn web_search(&self, WebSearch { query }: WebSearch) -> Result<Output> {
        let (services, query) = (&self.worker.services, query.trim());
        let Some((service, handle)) = services.store.read(|tables| tables.search_service())? else {
            if self.lane.helper().is_none() {
                return Box::pin(self.search_in_browser(query)).await;
            }
            return Ok(Output::failure(format!(
                "No search service is set up. web_fetch still works. {NO_BROWSER}"
            )));
        };
        let key =
            services.blocking(|services| handle.map(|it| services.keys.load(&it)).transpose());
        let key = match key.await {
            Ok(key) => key,
            Err(problem) => return Ok(Output::failure(english::problem(&problem))),
        };
        let worker = services.engine()?.worker(self.worker.id)?;
        Ok(match services.search(&service, key.as_ref(), query, move || worker.situation()).await {
            Ok(hits) if hits.is_empty() => Output::success("No results. Try other words.".into()),
            Ok(hits) => Output::success(listed(&hits, self.result_room().await?)),
            Err(error) => Output::failure(error.to_string()),
        })
    }
}

/// The best of them that fit in `room` tokens.
pub(super) fn listed(hits: &[Hit], room: u64) -> String {
    let entry = |Hit { title, url, excerpt }: &Hit| format!("{title}\n{url}\n{excerpt}");
    let mut entries: Vec<_> = hits.iter().map(entry).collect();
    loop {
        let text = outside(&entries.join("\n\n"));
        if entries.len() == 1 || tokens::of_text(&text) <= room {
            return text;
        }
        entries.pop();
    }
}
