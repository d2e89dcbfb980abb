//! What the engine asks about a step before it is taken. Nothing here changes the page.

use std::iter::successors;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use tokio::time::timeout;
use url::Url;

use super::excerpt::page;
use super::markup::plain;
use super::{Act, Target};
use crate::{Browser, Error};

/// In bytes, roughly.
const LONGEST_NAME: usize = 160;

impl Browser {
    /// Before the first step. Browsers that share a counter never give out the same ref.
    pub fn count_refs_with(&self, next: Arc<AtomicU64>) {
        if let Ok(tabs) = self.tabs() {
            let _ = tabs.next_ref.set(next);
        }
    }

    /// For people, such as `button "Save"`. `None` if it has no name, or the page is busy.
    pub async fn name_of(&self, target: &Target) -> Option<String> {
        let tabs = self.tabs().ok()?;
        let tab = tabs.tracker.look(|state| {
            Some(state.current().filter(|tab| tab.dialog.is_none())?.handle.clone())
        })?;
        let asking = async { tabs.find(&tab, Some(target)).await?.call("called", &[]).await };
        let called = timeout(tabs.limit / 8, asking).await.ok()?.ok()?;
        let (role, name) = serde_json::from_value::<(String, String)>(called).ok()?;
        let name = plain(page(&tabs.blank()(&name), 0, LONGEST_NAME));
        (!name.is_empty()).then(|| format!("{role} \"{name}\"").trim_start().to_owned())
    }

    /// The sites that would get the step's keys, text or files: its frame's, and those around that.
    pub async fn recipients(&self, act: &Act) -> Result<Vec<Url>, Error> {
        let target = match act {
            Act::Type { target, .. } | Act::Press { target, .. } => target.as_ref(),
            Act::Upload { target, .. } => Some(target),
            Act::Dialog { text: Some(_), .. } => None,
            _ => return Ok(Vec::new()),
        };
        let tabs = self.tabs()?;
        let Some((tab, url, dialog)) = tabs.tracker.look(|state| {
            state.current().map(|tab| (tab.handle.clone(), tab.url.clone(), tab.dialog.clone()))
        }) else {
            return Ok(Vec::new());
        };
        let mut addresses = vec![url];
        if let Some(dialog) = dialog {
            addresses.push(dialog.url);
        } else {
            let asking = async {
                let element = tabs.find(&tab, target).await?;
                let mut found = Vec::new();
                for inner in successors(Some(&element), |it| it.world.owner.as_ref()) {
                    found.push(inner.world.call("address", &[]).await?);
                }
                Ok(found)
            };
            let found = tabs.bounded(Duration::ZERO, Box::pin(asking)).await?;
            addresses.extend(found.iter().flatten().filter_map(|it| Some(it.as_str()?.to_owned())));
        }
        let mut sites = Vec::from_iter(addresses.iter().filter_map(|address| site_of(address)));
        sites.sort();
        sites.dedup();
        Ok(sites)
    }
}

/// A `blob:` page is its maker's. A blank or `data:` one has no site but that of the page around.
fn site_of(address: &str) -> Option<Url> {
    Url::parse(address).ok()?.origin().ascii_serialization().parse().ok()
}
