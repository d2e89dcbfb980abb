//! Keeps the state in step with the browser, and sets up each tab and frame before it runs.

use serde_json::{Value, json};
use tokio::time::Instant;

use super::VIEWPORT;
use super::state::{Dialog, DialogKind, Fetch, Handle, Loading, State, Tab};
use crate::cdp::{Cdp, Event};

const MOST_TABS: usize = 8;
const MOST_FETCHES: usize = 500;
/// Laying out more would keep the tab busy for minutes.
pub(super) const MOST_PAGE_BYTES: u64 = 8 << 20;

pub(super) fn matters(event: &Event) -> bool {
    match event.method.split_once('.') {
        Some(("Network", name)) => matches!(
            name,
            "requestWillBeSent"
                | "responseReceived"
                | "dataReceived"
                | "loadingFinished"
                | "loadingFailed"
        ),
        Some((domain, _)) => matches!(domain, "Page" | "Target" | "Inspector" | "Input"),
        None => false,
    }
}

pub(super) fn auto_attach() -> Value {
    json!({ "autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true })
}

pub(super) fn text(value: &Value, limit: usize) -> String {
    value.as_str().unwrap_or_default().chars().take(limit).collect()
}

fn id(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

impl State {
    pub fn apply(&mut self, cdp: &Cdp, Event { session, method, params }: Event) {
        let info = &params["targetInfo"];
        match method.as_str() {
            "Target.attachedToTarget" => self.attached(cdp, session.as_deref(), &params),
            "Target.detachedFromTarget" => self.detached(cdp, id(&params["sessionId"])),
            "Target.targetInfoChanged" => {
                let target = id(&info["targetId"]);
                if let Some(tab) = self.tabs.iter_mut().find(|tab| tab.handle.target == target) {
                    tab.title = text(&info["title"], 200);
                }
            }
            _ => {
                let session = session.unwrap_or_default();
                let Some(tab) = self.tabs.iter_mut().find(|tab| tab.has_session(&session)) else {
                    return;
                };
                tab.apply(cdp, &session, &method, &params);
                if method == "Page.javascriptDialogOpening" {
                    let handle = tab.handle.clone();
                    self.dialog_opened(cdp, &handle);
                }
            }
        }
    }

    /// It also freezes the other tabs of its process, so it has to be answered first.
    fn dialog_opened(&mut self, cdp: &Cdp, tab: &Handle) {
        if tab.number == 0 {
            let refusal = json!({ "accept": false });
            cdp.send(Some(&tab.session), "Page.handleJavaScriptDialog", refusal);
        } else if self.recent.last() != Some(&tab.number) {
            self.make_current(tab.number);
            self.tell(format!("Tab {} showed a dialog and is now the current tab.", tab.number));
        }
    }

    fn attached(&mut self, cdp: &Cdp, parent: Option<&str>, params: &Value) {
        let (info, session) = (&params["targetInfo"], id(&params["sessionId"]));
        let target = id(&info["targetId"]).to_owned();
        let send = |method, params| cdp.send(Some(session), method, params);
        let is_tab = info["type"] == "page" && parent.is_none();
        if is_tab && self.tabs.iter().any(|tab| tab.handle.target == target) {
            return;
        }
        if is_tab || info["type"] == "iframe" {
            send("Page.enable", json!({}));
            send("Page.setInterceptFileChooserDialog", json!({ "enabled": true }));
            send("Network.enable", json!({ "maxTotalBufferSize": 0, "maxPostDataSize": 1 }));
            // A site's worker would answer a visit before the fence has seen it.
            send("Network.setBypassServiceWorker", json!({ "bypass": true }));
            send("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
            send("Target.setAutoAttach", auto_attach());
        }
        if is_tab {
            let (width, height) = VIEWPORT;
            let size = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
            send("Emulation.setDeviceMetricsOverride", size);
            send("Inspector.enable", json!({}));
        }
        send("Runtime.runIfWaitingForDebugger", json!({}));
        let owner = self.tabs.iter_mut().find(|tab| parent.is_some_and(|it| tab.has_session(it)));
        if is_tab {
            self.add(cdp, Handle { number: 0, target, session: session.to_owned() }, info);
        } else if let Some(tab) = owner.filter(|_| info["type"] == "iframe") {
            tab.frames.insert(target, session.to_owned());
        }
    }

    fn add(&mut self, cdp: &Cdp, mut handle: Handle, info: &Value) {
        if !info["openerId"].is_null() || !std::mem::take(&mut self.expects_glance) {
            self.last_number += 1;
            handle.number = self.last_number;
            if !self.recent.is_empty() {
                self.tell(format!("Tab {} opened and is now the current tab.", handle.number));
            }
            self.make_current(handle.number);
        }
        let loading = Loading::Opened(Instant::now());
        self.tabs.push(Tab { handle, url: "about:blank".into(), loading, ..Tab::default() });
        if self.recent.len() > MOST_TABS
            && let Some(oldest) = self.numbered(self.recent[0]).map(|tab| tab.handle.clone())
        {
            self.close(cdp, &oldest);
            self.tell(format!("Tab {} was closed, as only {MOST_TABS} stay open.", oldest.number));
        }
    }

    pub fn close(&mut self, cdp: &Cdp, tab: &Handle) {
        cdp.send(None, "Target.closeTarget", json!({ "targetId": tab.target }));
        self.remove(tab);
    }

    fn detached(&mut self, cdp: &Cdp, session: &str) {
        let Some(tab) = self.tabs.iter_mut().find(|tab| tab.has_session(session)) else { return };
        tab.frames.retain(|_, own| own != session);
        let handle = tab.handle.clone();
        if handle.session == session {
            self.remove(&handle);
            self.tell(format!("Tab {} closed itself.", handle.number));
            if let Some(current) = self.current() {
                cdp.send(Some(&current.handle.session), "Page.bringToFront", json!({}));
            }
        }
    }
}

impl Tab {
    fn apply(&mut self, cdp: &Cdp, session: &str, method: &str, params: &Value) {
        let is_own = session == self.handle.session;
        let is_main = params["frameId"] == *self.handle.target;
        match method {
            "Inspector.targetCrashed" if is_own => {
                (self.crashed, self.dialog, self.loading) = (true, None, Loading::Idle);
            }
            "Inspector.targetReloadedAfterCrash" if is_own => self.crashed = false,
            "Page.frameStartedLoading" | "Page.frameStartedNavigating" if is_main => {
                self.loading = Loading::Asked;
            }
            "Page.frameNavigated" if params["frame"]["id"] == *self.handle.target => {
                let frame = &params["frame"];
                let url = frame.get("unreachableUrl").unwrap_or(&frame["url"]);
                self.url = text(url, 8000) + &text(&frame["urlFragment"], 2000);
                self.loading = Loading::Parsing;
                self.title.clear();
                self.fetches.clear();
            }
            "Page.navigatedWithinDocument" if is_main => {
                self.url = text(&params["url"], 8000);
                if self.loading == Loading::Asked {
                    self.loading = Loading::Parsed(Instant::now());
                }
            }
            "Page.domContentEventFired" if is_own && self.loading == Loading::Parsing => {
                (self.loading, self.has_new_title) = (Loading::Parsed(Instant::now()), true);
            }
            "Page.frameStoppedLoading" if is_main => self.loading = Loading::Idle,
            "Page.frameDetached" if params["reason"] == "remove" => {
                self.fetches.retain(|_, fetch| params["frameId"] != *fetch.frame);
            }
            "Page.javascriptDialogOpening" => self.dialog = Some(dialog(params)),
            "Page.javascriptDialogClosed" => self.dialog = None,
            "Page.fileChooserOpened" => {
                self.chooser = Some((session.to_owned(), params.clone()));
            }
            "Input.dragIntercepted" => self.dragged = Some(params["data"].clone()),
            _ => self.apply_network(cdp, method, params, is_main),
        }
    }

    fn apply_network(&mut self, cdp: &Cdp, method: &str, params: &Value, is_main: bool) {
        let (request, kind) = (id(&params["requestId"]), id(&params["type"]));
        match method {
            "Network.requestWillBeSent" if is_main && kind == "Document" => {}
            "Network.requestWillBeSent" => {
                if self.fetches.len() >= MOST_FETCHES {
                    self.fetches.clear();
                }
                if matches!(kind, "Document" | "XHR" | "Fetch" | "Script" | "Stylesheet") {
                    let (frame, started) = (id(&params["frameId"]).to_owned(), Instant::now());
                    self.fetches.insert(request.into(), Fetch { frame, started, answered: None });
                }
            }
            "Network.responseReceived" if is_main && kind == "Document" => {
                self.status = params["response"]["status"].as_u64();
                self.document = (request.to_owned(), 0);
            }
            "Network.responseReceived" => {
                if let Some(fetch) = self.fetches.get_mut(request) {
                    fetch.answered = Some(Instant::now());
                }
            }
            "Network.dataReceived" if request == self.document.0 => {
                let was_small = self.document.1 <= MOST_PAGE_BYTES;
                self.document.1 += params["dataLength"].as_u64().unwrap_or_default();
                if was_small && self.document.1 > MOST_PAGE_BYTES {
                    cdp.send(Some(&self.handle.session), "Page.stopLoading", json!({}));
                }
            }
            "Network.loadingFinished" | "Network.loadingFailed" => {
                self.fetches_ended += u64::from(self.fetches.remove(request).is_some());
            }
            _ => {}
        }
    }
}

fn dialog(params: &Value) -> Dialog {
    let kind = match id(&params["type"]) {
        "alert" => DialogKind::Alert,
        "prompt" => DialogKind::Prompt,
        "beforeunload" => DialogKind::Leave,
        _ => DialogKind::Confirm,
    };
    let message = text(&params["message"], 2000);
    let (suggestion, url) = (text(&params["defaultPrompt"], 500), text(&params["url"], 2000));
    Dialog { kind, message, suggestion, url }
}
