//! The state of the tabs, never behind the browser's last answer.

use std::future::poll_fn;
use std::sync::Arc;
use std::time::Duration;

use anybot_protocol::LivePage;
use parking_lot::{Mutex, MutexGuard};
use serde_json::json;
use tokio::sync::{mpsc, watch};

use super::events;
use super::state::State;
use crate::cdp::{Cdp, Event};

/// Some of what is waited for comes about by time alone.
const TICK: Duration = Duration::from_millis(50);

pub(super) struct Tracker {
    cdp: Cdp,
    inner: Mutex<(State, mpsc::Receiver<Event>)>,
    changes: watch::Sender<()>,
    pub live: watch::Sender<LivePage>,
}

impl Tracker {
    /// Its task ends with the browser.
    pub fn start(cdp: &Cdp) -> Arc<Self> {
        let tracker = Arc::new(Self {
            cdp: cdp.clone(),
            inner: Mutex::new((State::default(), cdp.events(events::matters))),
            changes: watch::Sender::default(),
            live: watch::Sender::default(),
        });
        let own = tracker.clone();
        tokio::spawn(async move {
            tokio::select! {
                () = async { while own.follow().await.is_some() {} } => {}
                () = own.fetch_titles() => {}
            }
        });
        tracker
    }

    async fn fetch_titles(&self) {
        let mut changes = self.changes.subscribe();
        while changes.changed().await.is_ok() {
            let tab =
                self.inner.lock().0.tabs.iter_mut().find_map(|tab| {
                    std::mem::take(&mut tab.has_new_title).then(|| tab.handle.clone())
                });
            let Some(tab) = tab else { continue };
            let asked = json!({ "targetId": tab.target });
            let told = self.cdp.call(None, "Target.getTargetInfo", asked).await.unwrap_or_default();
            let title = events::text(&told["targetInfo"]["title"], 200);
            self.edit(|state| state.tab_mut(&tab).map(|tab| tab.title = title));
        }
    }

    async fn follow(&self) -> Option<()> {
        poll_fn(|context| {
            let (state, events) = &mut *self.inner.lock();
            events.poll_recv(context).map(|event| {
                state.apply(&self.cdp, event?);
                self.publish(state);
                Some(())
            })
        })
        .await
    }

    fn caught_up(&self) -> MutexGuard<'_, (State, mpsc::Receiver<Event>)> {
        let mut inner = self.inner.lock();
        while let Ok(event) = inner.1.try_recv() {
            inner.0.apply(&self.cdp, event);
            self.publish(&inner.0);
        }
        inner
    }

    fn publish(&self, state: &State) {
        let page = state.live();
        self.live.send_if_modified(|old| std::mem::replace(old, page) != *old);
        self.changes.send_replace(());
    }

    pub fn look<T>(&self, look: impl FnOnce(&State) -> T) -> T {
        look(&self.caught_up().0)
    }

    pub fn edit<T>(&self, edit: impl FnOnce(&mut State) -> T) -> T {
        let mut inner = self.caught_up();
        let result = edit(&mut inner.0);
        self.publish(&inner.0);
        result
    }

    pub async fn until<T>(&self, found: impl Fn(&State) -> Option<T>) -> T {
        let mut changes = self.changes.subscribe();
        loop {
            if let Some(found) = self.look(&found) {
                return found;
            }
            let _ = tokio::time::timeout(TICK, changes.changed()).await;
        }
    }
}
