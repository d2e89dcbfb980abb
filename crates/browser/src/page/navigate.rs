//! Opening pages, and opening, switching and closing tabs.

use serde_json::{Value, json};
use url::Url;

use super::settle::Stir;
use super::state::{Handle, Loading, State};
use super::world::result;
use super::{Tabs, advice};
use crate::Error;

/// Closes the unlisted tabs, also if the glance is dropped.
struct Glance<'a>(&'a Tabs);

impl Tabs {
    pub(super) fn current(&self) -> Option<Handle> {
        self.tracker.look(|state| Some(state.current()?.handle.clone()))
    }

    pub(super) async fn current_or_new(&self) -> Result<Handle, Error> {
        match self.current() {
            Some(tab) => Ok(tab),
            None => self.new_tab(false).await,
        }
    }

    async fn new_tab(&self, background: bool) -> Result<Handle, Error> {
        let making = async {
            let blank = json!({ "url": "about:blank", "background": background });
            let made = self.cdp.call(None, "Target.createTarget", blank).await?;
            let attached = self.tracker.until(|state| {
                let tab = state.tabs.iter().find(|tab| made["targetId"] == *tab.handle.target)?;
                Some(tab.handle.clone())
            });
            let tab = attached.await;
            // Its blank page must be done with, or the end of that would pass for the next one's.
            self.answers(&tab, self.limit / 4).await;
            self.tracker.edit(|state| state.tab_mut(&tab).map(|tab| tab.loading = Loading::Idle));
            Ok(tab)
        };
        let made = self.patience.within(self.limit, making).await;
        made.unwrap_or_else(|| Err(advice("The browser could not open a tab.")))
    }

    /// The current tab, or a new one in its place if it has crashed or hangs.
    pub(super) async fn working_tab(&self) -> Result<Handle, Error> {
        let tab = self.current_or_new().await?;
        let (is_stuck, is_asking) = self.tracker.look(|state| match state.tab(&tab) {
            Some(tab) => (tab.crashed || tab.dialog.is_some(), tab.loading == Loading::Asked),
            None => (true, false),
        });
        if is_asking && !is_stuck {
            self.stop_loading(&tab).await;
        }
        if !is_stuck && self.answers(&tab, self.limit / 8).await {
            return Ok(tab);
        }
        let new = self.replace(&tab).await?;
        // What ended the old tab's process may have ended the spare one that this was given.
        if self.answers(&new, self.limit / 8).await { Ok(new) } else { self.replace(&new).await }
    }

    async fn replace(&self, old: &Handle) -> Result<Handle, Error> {
        let news = self.tracker.look(|state| state.news.clone());
        let new = self.new_tab(false).await;
        self.tracker.edit(|state| {
            state.close(&self.cdp, old);
            state.news = news;
        });
        new
    }

    pub(super) async fn navigate(&self, tab: &Handle, url: &Url) -> Result<(), Error> {
        let asked =
            self.cdp.call(Some(&tab.session), "Page.navigate", json!({ "url": url.as_str() }));
        let Some(answer) = self.patience.within(self.limit * 3 / 4, asked).await else {
            self.stop_loading(tab).await;
            return Err(advice("The site did not answer in time. Try again later."));
        };
        match answer?["errorText"].as_str() {
            // Such a page is empty, and its status is reported.
            None | Some("" | "net::ERR_HTTP_RESPONSE_CODE_FAILURE") => Ok(()),
            Some(code) => Err(advice(format!("The page could not be opened ({code})."))),
        }
    }

    pub async fn go_back(&self) -> Result<(), Error> {
        let tab = self.current_or_new().await?;
        let session = Some(tab.session.as_str());
        let history = self.cdp.call(session, "Page.getNavigationHistory", json!({})).await?;
        let index = history["currentIndex"]
            .as_u64()
            .and_then(|at| usize::try_from(at).ok()?.checked_sub(1));
        let earlier = index.map(|index| &history["entries"][index]);
        let Some(entry) =
            earlier.filter(|it| it["url"].as_str().is_some_and(|url| url.starts_with("http")))
        else {
            return Err(advice("This tab has no earlier page."));
        };
        self.cdp
            .call(session, "Page.navigateToHistoryEntry", json!({ "entryId": entry["id"] }))
            .await?;
        Ok(())
    }

    fn numbered(&self, number: u32) -> Result<Handle, Error> {
        self.tracker.look(|state| {
            state.numbered(number).map(|tab| tab.handle.clone()).ok_or_else(|| {
                let open: Vec<_> =
                    state.listed().map(|tab| tab.handle.number.to_string()).collect();
                advice(format!("There is no tab {number}. The open tabs are: {}.", open.join(", ")))
            })
        })
    }

    pub async fn switch(&self, number: u32) -> Result<(), Error> {
        let tab = self.numbered(number)?;
        self.tracker.edit(|state| state.make_current(number));
        self.cdp.call(None, "Target.activateTarget", json!({ "targetId": tab.target })).await?;
        Ok(())
    }

    pub(super) async fn close_tab(&self, number: Option<u32>) -> Result<(), Error> {
        let tab = match number {
            Some(number) => self.numbered(number)?,
            None => self.current_or_new().await?,
        };
        // The browser would end with its last tab.
        if self.tracker.look(|state| state.recent.len()) == 1 {
            self.replace(&tab).await?;
        }
        self.tracker.edit(|state| {
            state.close(&self.cdp, &tab);
            state.tell(format!("Tab {} is closed.", tab.number));
        });
        self.switch(self.current_or_new().await?.number).await
    }

    pub async fn answer_dialog(&self, accept: bool, text: Option<&str>) -> Result<(), Error> {
        let open = self.tracker.edit(|state| {
            let handle = state.current()?.handle.clone();
            Some((state.tab_mut(&handle)?.dialog.take()?, handle))
        });
        let Some((dialog, tab)) = open else { return Err(advice("No dialog is open.")) };
        let answer = json!({ "accept": accept, "promptText": text.unwrap_or(&dialog.suggestion) });
        self.cdp.call(Some(&tab.session), "Page.handleJavaScriptDialog", answer).await?;
        Ok(())
    }

    /// Loads a page in a tab that is never listed, and evaluates the expression there.
    pub async fn glance(&self, url: &Url, expression: &str) -> Result<Value, Error> {
        let _turn = self.shown.lock().await;
        let _closing = Glance(self);
        self.tracker.edit(|state| state.expects_glance = true);
        let glancing = async {
            let (tab, stir) = (self.new_tab(true).await?, Stir::now());
            self.navigate(&tab, url).await?;
            let news = self.tracker.look(|state| state.news.clone());
            self.settle_on(stir, &|_: &State| Some(tab.clone())).await;
            self.tracker.edit(|state| state.news = news);
            let world = self.main_world(&tab).await?;
            let asked = json!({ "expression": expression, "contextId": world.context, "returnByValue": true, "awaitPromise": true });
            Ok(result(world.ask("Runtime.evaluate", asked).await?)?["value"].take())
        };
        let glanced = self.patience.within(self.limit, Box::pin(glancing)).await;
        glanced.unwrap_or_else(|| Err(advice("The site did not answer in time. Try again later.")))
    }
}

impl Drop for Glance<'_> {
    fn drop(&mut self) {
        self.0.tracker.edit(|state| {
            let unlisted =
                state.tabs.iter().map(|tab| tab.handle.clone()).filter(|tab| tab.number == 0);
            for tab in unlisted.collect::<Vec<_>>() {
                state.close(&self.0.cdp, &tab);
            }
        });
    }
}
