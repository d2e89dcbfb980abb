//! A picture of the current tab, with the secrets in its fields masked.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;

use super::{Tabs, advice};
use crate::Error;

impl Tabs {
    /// A PNG of the viewport.
    pub async fn screenshot(&self) -> Result<Vec<u8>, Error> {
        let _turn = self.shown.lock().await;
        let taking = async {
            let tab = self.current_or_new().await?;
            let worlds: Vec<_> = self.tracker.look(|state| {
                state.tab(&tab).into_iter().flat_map(|tab| tab.worlds.values().cloned()).collect()
            });
            // A world that fails has gone with its fields. A mask that stays does no harm.
            for world in &worlds {
                let _ = world.call("mask", &[]).await;
            }
            let png = json!({ "format": "png", "optimizeForSpeed": true });
            let taken = self.cdp.call(Some(&tab.session), "Page.captureScreenshot", png).await;
            for world in &worlds {
                let _ = world.call("unmask", &[]).await;
            }
            let decoded = BASE64_STANDARD.decode(taken?["data"].as_str().unwrap_or_default());
            decoded.map_err(|_| advice("The browser's picture could not be read."))
        };
        let taken = self.bounded(Duration::ZERO, Box::pin(taking)).await?;
        taken.ok_or_else(|| {
            advice("The page is waiting on a dialog. Read the page, and answer that first.")
        })
    }
}
