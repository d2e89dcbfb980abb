//! A real browser, and web servers of the test's own, which are all that it can reach.

#![allow(dead_code, reason = "each test program uses a part of it")]

mod rules;
mod site;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anybot_browser::page::{Act, Report};
use anybot_browser::{Browser, Error, Launch, TIME_LIMIT, Ways};
use tempfile::TempDir;
use url::Url;

pub use rules::Rules;
pub use site::Site;

/// Characters of a page at a time.
pub const SIZE: usize = 16_000;

/// All but the browser.
pub struct World {
    pub site: Site,
    pub visits: Arc<Rules>,
    pub subresources: Arc<Rules>,
    pub launch: Launch,
    pub folder: TempDir,
}

pub struct Rig {
    pub browser: Arc<Browser>,
    pub world: World,
}

impl World {
    pub async fn new() -> Self {
        let (visits, subresources) = (Arc::<Rules>::default(), Arc::<Rules>::default());
        let folder = tempfile::tempdir().unwrap();
        let launch = Launch {
            profile: folder.path().join("profile"),
            ways: Ways { visits: visits.connector(), subresources: subresources.connector() },
            language: None,
            time_zone: None,
            cookie_key: [7; 32],
            time_limit: TIME_LIMIT,
        };
        let world = Self { site: Site::start().await, visits, subresources, launch, folder };
        world.admit(&world.site);
        world
    }

    pub fn admit(&self, site: &Site) {
        self.visits.admit(site.port);
        self.subresources.admit(site.port);
    }

    pub fn profile(&self) -> PathBuf {
        self.launch.profile.clone()
    }

    pub async fn start(self) -> Rig {
        Rig { browser: Browser::start(self.launch.clone()).await.unwrap(), world: self }
    }
}

impl Rig {
    pub async fn start() -> Self {
        World::new().await.start().await
    }

    /// Serves the page at an address of its own, and opens it.
    pub async fn show(&self, html: &str) -> Report {
        self.open(&self.world.site.add(html)).await.unwrap()
    }

    pub async fn open(&self, url: &Url) -> Result<Report, Error> {
        self.browser.open(url, SIZE).await
    }

    pub async fn read(&self) -> Report {
        self.browser.read(0, SIZE).await.unwrap()
    }

    pub async fn act(&self, act: Act) -> Result<Report, Error> {
        self.browser.act(&act, SIZE).await
    }

    /// Reads the page until it holds the text.
    pub async fn sees(&self, text: &str) -> String {
        let mut last = String::new();
        let found = eventually(async || {
            last = self.browser.read(0, SIZE).await.map(|it| it.page).unwrap_or_default();
            last.contains(text)
        });
        assert!(found.await, "no {text:?} in:\n{last}");
        last
    }
}

/// The limit only turns a hang into a failure.
pub async fn eventually(mut holds: impl AsyncFnMut() -> bool) -> bool {
    let trying = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(30)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(40), trying).await.is_ok()
}
