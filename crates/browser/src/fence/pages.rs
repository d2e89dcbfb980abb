//! Tells pages that the bot could have written from those of ordinary sites. Whatever the first
//! kind loads may carry the bot's data away, so it counts as a visit.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use serde::Deserialize;
use url::Url;

use super::destination;

/// A page can still send requests for a while after it has been left.
const AFTERLIFE: Duration = Duration::from_secs(30);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TargetInfo {
    pub target_id: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub url: String,
    pub opener_id: Option<String>,
}

#[derive(Default)]
pub(super) struct Pages {
    tabs: HashSet<String>,
    /// Whether each tab, frame with a process of its own, and worker could be the bot's work.
    written: HashMap<String, bool>,
    own_ports: HashSet<u16>,
    /// Of this machine too, but not the bot's.
    other_ports: HashSet<u16>,
    written_lately: Option<Instant>,
}

impl Pages {
    pub fn update(&mut self, target: TargetInfo, now: Instant) {
        let inherited = self.is_written(&target.target_id)
            || target.opener_id.is_some_and(|opener| self.is_written(&opener));
        let written = match Url::parse(target.url.trim_start_matches("blob:")) {
            Ok(url) if url.scheme() == "data" => true,
            Ok(url) => match destination(&url) {
                // One that was installed in an earlier run starts without asking any server.
                Some((_, to))
                    if target.kind == "service_worker" && !self.other_ports.contains(&to.port) =>
                {
                    to.host.is_localhost()
                }
                Some(_) => self.is_own(&url),
                None => inherited,
            },
            Err(_) => inherited,
        };
        if target.kind == "page" {
            self.tabs.insert(target.target_id.clone());
        }
        if self.written.insert(target.target_id, written) == Some(true) {
            self.written_lately = Some(now);
        }
    }

    pub fn remove(&mut self, target: &str, now: Instant) {
        self.tabs.remove(target);
        if self.written.remove(target) == Some(true) {
            self.written_lately = Some(now);
        }
    }

    /// Its first requests may come before the browser reports the new address.
    pub fn loads_own_page(&mut self, frame: &str, port: u16, now: Instant) {
        self.own_ports.insert(port);
        self.written_lately = Some(now);
        if let Some(written) = self.written.get_mut(frame) {
            *written = true;
        }
    }

    pub fn loads_other_local_page(&mut self, port: u16) {
        self.other_ports.insert(port);
    }

    pub fn is_tab(&self, frame: &str) -> bool {
        self.tabs.contains(frame)
    }

    pub fn has_tabs(&self) -> bool {
        !self.tabs.is_empty()
    }

    /// Most frames cannot be traced to their tab. While a page of the bot's is about, a request
    /// is therefore taken for its work unless the referrer, which no page can forge, is a site.
    pub fn could_be_the_bots(&self, frame: &str, referrer: Option<&Url>, now: Instant) -> bool {
        let is_about = self.written.values().any(|written| *written)
            || self.written_lately.is_some_and(|then| now - then < AFTERLIFE);
        self.is_written(frame) || is_about && referrer.is_none_or(|url| self.is_own(url))
    }

    fn is_written(&self, target: &str) -> bool {
        self.written.get(target) == Some(&true)
    }

    fn is_own(&self, url: &Url) -> bool {
        destination(url)
            .is_some_and(|(_, to)| to.host.is_localhost() && self.own_ports.contains(&to.port))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tab(id: &str, url: &str, opener: Option<&str>) -> TargetInfo {
        let opener_id = opener.map(str::to_owned);
        TargetInfo { target_id: id.into(), kind: "page".into(), url: url.into(), opener_id }
    }

    #[test]
    fn the_bots_pages_pass_their_mark_on_and_it_fades() {
        let (mut pages, now) = (Pages::default(), Instant::now());
        let site = Url::parse("https://site.test/").unwrap();
        pages.update(tab("site", site.as_str(), None), now);
        pages.update(tab("own", "about:blank", None), now);
        assert!(!pages.could_be_the_bots("own", None, now));

        pages.loads_own_page("own", 8000, now);
        pages.update(tab("own", "http://localhost:8000/", None), now);
        pages.update(tab("popup", "about:blank", Some("own")), now);
        pages.update(tab("blob", "blob:http://127.0.0.1:8000/1", None), now);
        pages.update(tab("login", "about:blank", Some("site")), now);
        for (frame, expected) in [("own", true), ("popup", true), ("blob", true), ("login", false)]
        {
            assert_eq!(pages.could_be_the_bots(frame, Some(&site), now), expected, "{frame}");
        }
        assert!(pages.could_be_the_bots("some frame", None, now + AFTERLIFE));

        pages.remove("popup", now);
        pages.remove("blob", now);
        pages.update(tab("own", site.as_str(), None), now);
        assert!(!pages.could_be_the_bots("own", Some(&site), now));
        assert!(pages.could_be_the_bots("own", None, now));
        assert!(!pages.could_be_the_bots("own", None, now + AFTERLIFE));
    }
}
