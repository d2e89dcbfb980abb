//! Keeps the browser within the network rules.
//!
//! Requests are judged as pages make them, where it is known who asks. The proxy then connects
//! only to where such a request was bound, so whatever the browser sends of its own gets nowhere.

mod gate;
mod pages;
mod requests;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anybot_network::{Connector, Failure, Link, Scheme};
use anybot_permissions::address::{Destination, Host};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use parking_lot::Mutex;
use serde_json::json;
use tokio::sync::Notify;
use tokio::task::JoinSet;
use url::Url;

use crate::cdp::Cdp;
use crate::process::Mode;
use crate::{Error, Patience};
use pages::Pages;

pub(crate) const ONLY_THE_WEB: &str = "Only http and https addresses can be opened.";
const USER: &str = "anybot";
/// A request may have to queue for a connection.
const EXPECTED_TIME: Duration = Duration::from_secs(120);
const MOST_EXPECTED: usize = 4096;
const MOST_TROUBLES: usize = 5;

#[derive(Clone)]
pub struct Ways {
    /// For where the bot goes or is sent. It may wait for the person.
    pub visits: Connector,
    /// For what a site's page loads by itself, and where the person goes. It also carries a visit
    /// once that has been allowed.
    pub subresources: Connector,
}

/// Why something was not loaded, in English.
#[derive(PartialEq)]
pub(crate) struct Trouble {
    /// It was to be a tab's page.
    pub is_top: bool,
    pub reason: String,
}

pub(crate) struct Fence {
    ways: Ways,
    patience: Patience,
    addresses: gate::Addresses,
    password: String,
    has_window: bool,
    abandoned: Notify,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    pages: Pages,
    expected: HashMap<Destination, Expected>,
    troubles: Vec<Trouble>,
    by_person: bool,
    logged_in: bool,
}

struct Expected {
    since: Instant,
    is_top: bool,
}

impl Fence {
    pub async fn new(
        ways: Ways,
        mode: Mode,
        patience: Patience,
        tasks: &mut JoinSet<()>,
    ) -> Result<Arc<Self>, Error> {
        let (listeners, addresses) = gate::listen().await.map_err(Error::start)?;
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(Error::start)?;
        let has_window = mode == Mode::Window;
        let fence = Arc::new(Self {
            ways,
            patience,
            addresses,
            password: BASE64_URL_SAFE_NO_PAD.encode(secret),
            has_window,
            abandoned: Notify::new(),
            state: Mutex::new(State { by_person: has_window, ..State::default() }),
        });
        for listener in listeners {
            tasks.spawn(gate::serve(fence.clone(), listener));
        }
        Ok(fence)
    }

    pub fn proxy_rules(&self) -> String {
        self.addresses.rules()
    }

    /// Until this is done the browser reaches nothing, for want of the password.
    pub async fn raise(self: &Arc<Self>, cdp: &Cdp, tasks: &mut JoinSet<()>) -> Result<(), Error> {
        let mut tabs = cdp.events(|event| event.params["targetInfo"]["type"] == "page");
        tasks.spawn(requests::judge_all(self.clone(), cdp.clone(), cdp.events(requests::is_ours)));
        cdp.call(None, "Fetch.enable", json!({ "handleAuthRequests": true })).await?;
        cdp.call(None, "Target.setDiscoverTargets", json!({ "discover": true })).await?;
        let tab = tabs.recv().await.ok_or(Error::Gone)?;

        // A WebSocket cannot be handed the password, so the browser has to know it already.
        let tab = json!({ "targetId": tab.params["targetInfo"]["targetId"], "flatten": true });
        let attached = cdp.call(None, "Target.attachToTarget", tab).await?;
        let login = json!({ "url": format!("http://{}/", self.addresses.plain) });
        cdp.call(attached["sessionId"].as_str(), "Page.navigate", login).await?;
        cdp.call(None, "Target.detachFromTarget", attached).await?;
        if !self.state.lock().logged_in {
            let reason = "a policy on this computer keeps it from using AnyBot's network rules.";
            return Err(Error::start(reason));
        }
        Ok(())
    }

    pub fn set_by_person(&self, by_person: bool) {
        self.state.lock().by_person = by_person;
    }

    pub fn is_by_person(&self) -> bool {
        self.state.lock().by_person
    }

    pub fn has_tabs(&self) -> bool {
        self.state.lock().pages.has_tabs()
    }

    pub fn take_troubles(&self) -> Vec<Trouble> {
        std::mem::take(&mut self.state.lock().troubles)
    }

    /// Gives up the visits that are waiting for the person.
    pub fn abandon_visits(&self) {
        self.abandoned.notify_waiters();
    }

    async fn check_visit(&self, scheme: Scheme, to: &Destination) -> Result<(), Failure> {
        let _pause = self.patience.pause();
        self.ways.visits.check(scheme, to).await
    }

    async fn unless_abandoned<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            done = work => Some(done),
            () = self.abandoned.notified() => None,
        }
    }

    fn expect(&self, to: Destination, is_top: bool) {
        let expected = &mut self.state.lock().expected;
        if expected.len() >= MOST_EXPECTED
            && let Some(oldest) = expected.values().map(|it| it.since).min()
        {
            expected.retain(|_, it| it.since > oldest);
        }
        expected.insert(to, Expected { since: Instant::now(), is_top });
    }

    async fn connect(&self, scheme: Scheme, to: &Destination) -> Result<Link, Failure> {
        let is_top = match self.state.lock().expected.get(to) {
            Some(expected) if expected.since.elapsed() < EXPECTED_TIME => expected.is_top,
            _ => return Err(Failure::Refused("No page asked for this.".into())),
        };
        self.ways.subresources.connect(scheme, to).await.inspect_err(|failure| {
            if is_top && !self.is_by_person() {
                self.note(Trouble { is_top, reason: failure.to_string() });
            }
        })
    }

    async fn connect_web_socket(&self, to: &Destination) -> Result<Link, Failure> {
        let is_visit = {
            let state = self.state.lock();
            !state.by_person && state.pages.could_be_the_bots("", None, Instant::now())
        };
        if is_visit {
            let checked = self.unless_abandoned(self.check_visit(Scheme::Https, to)).await;
            checked.ok_or(Failure::BadRequest("It was called off."))?.inspect_err(|failure| {
                self.note(Trouble { is_top: false, reason: failure.to_string() });
            })?;
        }
        self.ways.subresources.connect(Scheme::Https, to).await
    }

    fn note(&self, trouble: Trouble) {
        let troubles = &mut self.state.lock().troubles;
        let alike = troubles.iter().filter(|it| it.is_top == trouble.is_top).count();
        if alike < MOST_TROUBLES && !troubles.contains(&trouble) {
            troubles.push(trouble);
        }
    }

    fn is_own_listener(&self, to: &Destination) -> bool {
        let gate::Addresses { plain, secure } = self.addresses;
        to.host == Host::Ip(plain.ip()) && [plain.port(), secure.port()].contains(&to.port)
    }
}

/// `None` for anything but `http` and `https`.
pub(crate) fn destination(url: &Url) -> Option<(Scheme, Destination)> {
    let scheme = match url.scheme() {
        "http" => Scheme::Http,
        "https" => Scheme::Https,
        _ => return None,
    };
    let host = Host::parse(url.host_str()?)?;
    Some((scheme, Destination { host, port: url.port_or_known_default()? }))
}
