//! Pictures of the current tab, made only while somebody watches.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bytes::Bytes;
use serde_json::{Value, json};
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};

use crate::cdp::Cdp;
use crate::page::{Tabs, VIEWPORT};

const QUALITY: u8 = 75;
const FRAME_TIME: Duration = Duration::from_millis(50);
const LULL: Duration = Duration::from_millis(150);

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
            let filming = async {
                if let Some(session) = &session {
                    self.film(cdp, session).await;
                }
                std::future::pending().await
            };
            tokio::select! {
                () = switched => {}
                () = self.pictures.closed() => {}
                () = filming => {}
            }
            if let Some(session) = &session {
                cdp.send(Some(session), "Page.stopScreencast", json!({}));
            }
        }
    }

    async fn film(&self, cdp: &Cdp, session: &str) {
        let (filmed, session) = (session.to_owned(), Some(session));
        let mut frames = cdp.events(move |event| {
            event.method == "Page.screencastFrame" && event.session.as_ref() == Some(&filmed)
        });
        let (width, height) = VIEWPORT;
        let how =
            json!({ "format": "jpeg", "quality": QUALITY, "maxWidth": width, "maxHeight": height });
        // It is turned down while the tab is between two pages.
        while cdp.call(session, "Page.startScreencast", how.clone()).await.is_err() {
            sleep(LULL).await;
        }
        let mut may_be_stale = false;
        loop {
            match timeout(LULL, frames.recv()).await {
                Ok(Some(frame)) => {
                    let is_new = self.show(&frame.params);
                    sleep(FRAME_TIME).await;
                    may_be_stale |= is_new && !frames.is_empty();
                    let done = json!({ "sessionId": frame.params["sessionId"] });
                    cdp.send(session, "Page.screencastFrameAck", done);
                }
                Ok(None) => return,
                // The browser drops frames while others are unanswered, the last one too.
                // Starting afresh makes it send what is there now.
                Err(_) if std::mem::take(&mut may_be_stale) => {
                    cdp.send(session, "Page.stopScreencast", json!({}));
                    cdp.send(session, "Page.startScreencast", how.clone());
                }
                Err(_) => {}
            }
        }
    }

    /// Whether it differs from the last.
    fn show(&self, frame: &Value) -> bool {
        let jpeg = frame["data"].as_str().and_then(|data| BASE64_STANDARD.decode(data).ok());
        jpeg.map(Bytes::from).is_some_and(|jpeg| {
            self.pictures.send_if_modified(|shown| shown.replace(jpeg) != *shown)
        })
    }
}
