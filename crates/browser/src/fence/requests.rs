//! Holds each request of every page, frame and worker until it has been judged.

use std::sync::Arc;
use std::time::Instant;

use anybot_network::Failure;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc::Receiver;
use tokio::task::JoinSet;
use url::Url;

use super::pages::TargetInfo;
use super::{Fence, ONLY_THE_WEB, Trouble, USER, destination};
use crate::cdp::{Cdp, Event};

const MOST_CHECKS: usize = 4096;

pub(super) fn is_ours(event: &Event) -> bool {
    event.session.is_none()
        && (event.method.starts_with("Fetch.") || event.method.starts_with("Target.target"))
}

pub(super) async fn judge_all(fence: Arc<Fence>, cdp: Cdp, mut events: Receiver<Event>) {
    let mut checks = JoinSet::new();
    while let Some(Event { method, params, .. }) = events.recv().await {
        while checks.try_join_next().is_some() {}
        match method.as_str() {
            "Fetch.requestPaused" => {
                let request = Request::new(&fence, &cdp, &params);
                if checks.len() < MOST_CHECKS {
                    checks.spawn(request.judge());
                } else {
                    request.fail();
                }
            }
            "Fetch.authRequired" => answer_challenge(&fence, &cdp, &params),
            "Target.targetDestroyed" => {
                let target = params["targetId"].as_str().unwrap_or_default();
                fence.state.lock().pages.remove(target, Instant::now());
            }
            _ => {
                if let Ok(target) = TargetInfo::deserialize(&params["targetInfo"]) {
                    fence.state.lock().pages.update(target, Instant::now());
                }
            }
        }
    }
}

struct Request {
    fence: Arc<Fence>,
    cdp: Cdp,
    id: Value,
    url: Option<Url>,
    frame: String,
    is_document: bool,
    /// It would replace a tab's page.
    is_top: bool,
    is_visit: bool,
    by_person: bool,
}

impl Request {
    fn new(fence: &Arc<Fence>, cdp: &Cdp, params: &Value) -> Self {
        let url = |value: &Value| Url::parse(value.as_str()?).ok();
        let frame = params["frameId"].as_str().unwrap_or_default().to_owned();
        let referrer = url(&params["request"]["headers"]["Referer"]);
        // With a very large body it is not known what is asked for, or by whom.
        let is_unknown = params["resourceType"].is_null();
        let is_document = is_unknown || params["resourceType"] == "Document";
        let state = fence.state.lock();
        let is_top = is_document && state.pages.is_tab(&frame);
        let is_visit = is_top
            || is_unknown
            || state.pages.could_be_the_bots(&frame, referrer.as_ref(), Instant::now());
        Self {
            fence: fence.clone(),
            cdp: cdp.clone(),
            id: params["requestId"].clone(),
            url: url(&params["request"]["url"]),
            frame,
            is_document,
            is_top,
            is_visit,
            by_person: state.by_person,
        }
    }

    async fn judge(self) {
        let Some(checked) = self.fence.unless_abandoned(self.check()).await else {
            return self.fail();
        };
        match checked {
            Ok(()) => self.cdp.send(None, "Fetch.continueRequest", json!({ "requestId": self.id })),
            Err(failure) => {
                if self.is_visit && !self.by_person {
                    self.fence.note(Trouble { is_top: self.is_top, reason: failure.to_string() });
                }
                self.fail();
            }
        }
    }

    async fn check(&self) -> Result<(), Failure> {
        let url = self.url.as_ref().ok_or(Failure::BadRequest(ONLY_THE_WEB))?;
        // The window's own parts, which no page can name.
        if url.scheme() == "chrome" && !self.is_top {
            return Ok(());
        }
        let (scheme, to) = destination(url).ok_or(Failure::BadRequest(ONLY_THE_WEB))?;
        if self.fence.is_own_listener(&to) && !self.fence.state.lock().logged_in {
            return Ok(());
        }
        if self.is_visit && !self.by_person {
            self.fence.check_visit(scheme, &to).await?;
        }
        if self.is_document && to.host.is_localhost() {
            self.tell_whose(to.port).await;
        }
        self.fence.expect(to, self.is_top);
        Ok(())
    }

    async fn tell_whose(&self, port: u16) {
        let is_own = match &self.fence.ways.visits.own_servers {
            Some(servers) => servers.connect(port).await.is_some(),
            None => false,
        };
        let pages = &mut self.fence.state.lock().pages;
        if is_own {
            pages.loads_own_page(&self.frame, port, Instant::now());
        } else {
            pages.loads_other_local_page(port);
        }
    }

    /// An aborted navigation leaves the tab on the page that it had.
    fn fail(&self) {
        let reason = if self.is_top { "Aborted" } else { "BlockedByClient" };
        let params = json!({ "requestId": self.id, "errorReason": reason });
        self.cdp.send(None, "Fetch.failRequest", params);
    }
}

fn answer_challenge(fence: &Fence, cdp: &Cdp, params: &Value) {
    let challenge = &params["authChallenge"];
    let origin = challenge["origin"].as_str().and_then(|origin| Url::parse(origin).ok());
    let from = origin.as_ref().and_then(destination);
    let answer = match from {
        Some((_, from)) if challenge["source"] == "Proxy" && fence.is_own_listener(&from) => {
            fence.state.lock().logged_in = true;
            json!({ "response": "ProvideCredentials", "username": USER, "password": fence.password })
        }
        _ if fence.has_window => json!({ "response": "Default" }),
        from => {
            if let Some((_, from)) = from.filter(|_| params["resourceType"] == "Document") {
                let reason = format!(
                    "{from} asks for an HTTP user name and password, which this browser cannot give."
                );
                fence.note(Trouble { is_top: false, reason });
            }
            json!({ "response": "CancelAuth" })
        }
    };
    let params = json!({ "requestId": params["requestId"], "authChallengeResponse": answer });
    cdp.send(None, "Fetch.continueWithAuth", params);
}
