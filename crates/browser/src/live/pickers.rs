//! A menu's native pop-up is a window of its own, which the live view does not show. During a
//! take-over, pages draw theirs themselves.

use std::collections::HashMap;

use serde_json::json;
use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::cdp::Cdp;

const INSTALL: &str = include_str!("pickers.js");
const REMOVE: &str = "globalThis.restorePickers?.()";

/// Follows every tab and frame that is attached from now on.
pub(super) fn keep_visible(
    cdp: &Cdp,
    taken_over: watch::Receiver<bool>,
) -> impl Future<Output = ()> + use<> {
    let mut events = cdp.events(|event| {
        let kind = &event.params["targetInfo"]["type"];
        event.method == "Target.detachedFromTarget"
            || event.method == "Target.attachedToTarget" && (kind == "page" || kind == "iframe")
    });
    let cdp = cdp.clone();
    async move {
        let (mut tasks, mut sessions) = (JoinSet::new(), HashMap::new());
        while let Some(event) = events.recv().await {
            while tasks.try_join_next().is_some() {}
            let session = event.params["sessionId"].as_str().unwrap_or_default().to_owned();
            if let Some(task) = sessions.remove(&session) {
                tokio::task::AbortHandle::abort(&task);
            } else if event.method == "Target.attachedToTarget" {
                let task = tasks.spawn(follow(cdp.clone(), session.clone(), taken_over.clone()));
                sessions.insert(session, task);
            }
        }
    }
}

async fn follow(cdp: Cdp, session: String, mut taken_over: watch::Receiver<bool>) {
    let session = Some(session.as_str());
    // This is the one call that reaches every frame of a process, in a world apart from the page.
    let add = |source| {
        let script = json!({ "source": source, "worldName": "pickers", "runImmediately": true });
        cdp.call(session, "Page.addScriptToEvaluateOnNewDocument", script)
    };
    while taken_over.wait_for(|taken| *taken).await.is_ok() {
        let installed = add(INSTALL);
        let _ = taken_over.wait_for(|taken| !taken).await;
        for script in [add(REMOVE).await, installed.await].into_iter().flatten() {
            cdp.send(session, "Page.removeScriptToEvaluateOnNewDocument", script);
        }
    }
}
