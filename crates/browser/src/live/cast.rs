//! Pictures of the current tab, made only while somebody watches.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bytes::Bytes;
use serde_json::{Value, json};
use tokio::sync::{Notify, watch};
use tokio::time::sleep;

use crate::cdp::Cdp;
use crate::page::{Tabs, VIEWPORT};

const QUALITY: u8 = 75;
const FRAME_TIME: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Cast {
    pictures: watch::Sender<Option<Bytes>>,
    watched: Notify,
}

impl Cast {
    pub fn watch(&self) -> watch::Receiver<Option<Bytes>> {
        let pictures = self.pictures.subscribe();
        self.watched.notify_one();
        pictures
    }

    pub async fn run(&self, cdp: &Cdp, tabs: &Tabs) {
        loop {
            while self.pictures.is_closed() {
                self.pictures.send_replace(None);
                self.watched.notified().await;
            }
            let mut page = tabs.watch();
            let session = tabs.current_session();
            let switched = async {
                while page.changed().await.is_ok() && tabs.current_session() == session {}
            };
            tokio::select! {
                () = switched => {}
                () = self.pictures.closed() => {}
                () = self.film(cdp, session.as_deref()) => {}
            }
            if let Some(session) = &session {
                cdp.send(Some(session), "Page.stopScreencast", json!({}));
            }
        }
    }

    /// Never ends.
    async fn film(&self, cdp: &Cdp, session: Option<&str>) {
        if let Some(filmed) = session.map(str::to_owned) {
            let mut frames = cdp.events(move |event| {
                event.method == "Page.screencastFrame" && event.session.as_ref() == Some(&filmed)
            });
            let (width, height) = VIEWPORT;
            let how = json!({ "format": "jpeg", "quality": QUALITY, "maxWidth": width, "maxHeight": height });
            // It is turned down while the tab is between two pages.
            while cdp.call(session, "Page.startScreencast", how.clone()).await.is_err() {
                sleep(FRAME_TIME * 4).await;
            }
            let mut dropped_some = false;
            loop {
                let frame = tokio::select! {
                    frame = frames.recv() => frame,
                    // The browser drops frames while others are unanswered, the last one too.
                    // Starting afresh makes it send what is there now.
                    () = sleep(FRAME_TIME * 3), if dropped_some => {
                        dropped_some = false;
                        cdp.send(session, "Page.stopScreencast", json!({}));
                        cdp.send(session, "Page.startScreencast", how.clone());
                        continue;
                    }
                };
                let Some(frame) = frame else { break };
                self.show(&frame.params);
                sleep(FRAME_TIME).await;
                dropped_some |= !frames.is_empty();
                let done = json!({ "sessionId": frame.params["sessionId"] });
                cdp.send(session, "Page.screencastFrameAck", done);
            }
        }
        std::future::pending().await
    }

    fn show(&self, picture: &Value) {
        if let Some(Ok(jpeg)) = picture["data"].as_str().map(|data| BASE64_STANDARD.decode(data)) {
            self.pictures.send_replace(Some(jpeg.into()));
        }
    }
}
