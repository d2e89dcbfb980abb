//! Reads the person's own browser, as a screen reader would, and hands it links.

#[cfg(any(target_os = "macos", test))]
mod bundle;
mod choose;
mod process;
#[cfg_attr(target_os = "macos", path = "macos/mod.rs")]
#[cfg_attr(not(target_os = "macos"), path = "linux/mod.rs")]
mod system;
mod tree;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use tokio::time::{sleep, timeout};
use url::{Host, Url};

use process::Process;
pub use tree::Tab;
use tree::{Heading, Limits};

const OPENS_WITHIN: Duration = Duration::from_secs(4);
const BETWEEN_LOOKS: Duration = Duration::from_millis(200);

/// In English, for the model.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(
        "No browser of the person's is running. Ask them to open theirs, or use one of your own profiles."
    )]
    NoBrowser,
    #[error(
        "The person's browser shows no page to accessibility tools. Its window must be on the screen. If it is, {0}"
    )]
    NoTree(&'static str),
    #[error("The person's browser does not answer. Try again in a moment.")]
    Silent,
    #[error(
        "The front tab is AnyBot itself, which bots never read. Ask the person to bring the page to the front in a window of its own, or open its address."
    )]
    OwnView,
    #[error(
        "macOS does not let AnyBot read other apps. Its settings are now open. Ask the person to turn on AnyBot in System Settings → Privacy & Security → Accessibility."
    )]
    AccessibilityOff,
    #[error("Only http and https addresses can be opened.")]
    NotWeb,
    #[error("The link could not be handed to the person's browser: {0}")]
    NotOpened(String),
}

/// What is AnyBot's, and so never the person's.
#[derive(Debug, Clone, Default)]
pub struct Own {
    pub folders: Vec<PathBuf>,
    /// Where the engine serves its view.
    pub port: Option<u16>,
}

/// The person's running browser.
pub struct Browser {
    process: Process,
    own: Own,
}

impl Browser {
    /// The one whose window is nearest the front.
    pub async fn find(own: &Own) -> Result<Self, Error> {
        let (windows, processes) = system::survey().await;
        let process = choose::browser(&windows, &processes, own).ok_or(Error::NoBrowser)?;
        Ok(Self { process: process.clone(), own: own.clone() })
    }

    /// Opens `url` in the person's browser, and tells whether that was seen to turn to it in time.
    pub async fn open(own: &Own, url: &Url) -> Result<(Self, bool), Error> {
        if !matches!(url.scheme(), "http" | "https") {
            return Err(Error::NotWeb);
        }
        let running = Self::find(own).await.ok();
        let (before, opener) = match &running {
            Some(browser) => (browser.glance().await, system::opener(&browser.process, url)),
            None => (None, system::starter(url).ok_or(Error::NoBrowser)?),
        };
        let before = before.map(|page| page.address);
        let handed = tokio::task::spawn_blocking(move || opener.run()).await;
        handed
            .unwrap_or_else(|error| Err(error.into()))
            .map_err(|error| Error::NotOpened(error.to_string()))?;

        let (mut browser, mut turned) = (running, false);
        let loaded = async {
            loop {
                if browser.is_none() {
                    browser = Self::find(own).await.ok();
                }
                if let Some(browser) = &browser
                    && let Some(page) = browser.glance().await
                {
                    // A redirect may have changed the address.
                    turned = page.address == url.as_str()
                        || (page.address.starts_with("http")
                            && Some(&page.address) != before.as_ref());
                    if turned && !page.is_loading {
                        break;
                    }
                }
                sleep(BETWEEN_LOOKS).await;
            }
        };
        let _ = timeout(OPENS_WITHIN, loaded).await;
        Ok((browser.ok_or(Error::Silent)?, turned))
    }

    /// The front tab of its focused window.
    pub async fn read(&self) -> Result<Tab, Error> {
        system::require_permission().await?;
        let tree = system::Tree::of(&self.process);
        let tab = tree::read(&tree, &Limits::USUAL, &self.own).await?;
        tab.ok_or(Error::NoTree(system::how_to_turn_on(&self.process)))
    }

    async fn glance(&self) -> Option<Heading> {
        let tree = system::Tree::of(&self.process);
        let page = timeout(OPENS_WITHIN, tree::front_page(&tree, &Limits::USUAL)).await;
        Some(page.ok()?.ok()??.0)
    }
}

impl Own {
    /// The engine answers to no other name than its loopback ones.
    fn is_view(&self, address: &str) -> bool {
        let Ok(url) = Url::parse(address.trim_start_matches("view-source:")) else { return false };
        let is_here = match url.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            None => false,
        };
        is_here && self.port.is_some() && url.port_or_known_default() == self.port
    }
}

/// A program and its arguments. No shell is involved, and a web address never starts with a dash.
#[derive(Debug, PartialEq)]
struct Opener(PathBuf, Vec<OsString>);

impl Opener {
    fn run(&self) -> std::io::Result<()> {
        let arguments: Vec<_> = self.1.iter().map(OsString::as_os_str).collect();
        anybot_platform::desktop::launch(&self.0, &arguments, None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_view_is_the_engines_port_on_this_machine() {
        let own = Own { folders: Vec::new(), port: Some(4100) };
        for address in [
            "http://127.0.0.1:4100/#code",
            "http://localhost:4100/a",
            "view-source:http://[::1]:4100/",
        ] {
            assert!(own.is_view(address), "{address}");
        }
        for address in ["http://127.0.0.1:4101/", "https://shop.example:4100/", "about:blank", ""] {
            assert!(!own.is_view(address) && !Own::default().is_view(address), "{address}");
        }
    }
}
