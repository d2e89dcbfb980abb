//! What all bots share.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock, Weak};

use anybot_computers::Site;
use anybot_platform::{Folders, Keys, create_private_folder};
use anybot_protocol::{Problem, Settings};
use anybot_providers::Client;
use anybot_store::Store;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::browser::Browsers;
use crate::copies::LastLook;
use crate::hub::Hub;
use crate::models::Known;
use crate::permission::Requests;
use crate::remotes::Remotes;
use crate::sandbox::SandboxState;
use crate::screen::HostScreen;
use crate::servers::Servers;
use crate::skills::Shelf;
use crate::turn::Waits;
use crate::undo::Records;
use crate::{Engine, Result};

pub(crate) struct Services {
    pub folders: Folders,
    pub store: Store,
    pub last_look_at_copies: LastLook,
    pub keys: Keys,
    pub hub: Hub,
    pub client: Client,
    pub site: Arc<Site>,
    pub known: Known,
    pub sandbox: SandboxState,
    pub remotes: Remotes,
    pub browsers: Browsers,
    pub screen: HostScreen,
    pub servers: Servers,
    pub records: Records,
    pub shelf: Arc<tokio::sync::Mutex<Shelf>>,
    pub requests: Requests,
    pub waits: Waits,
    /// For tools that run the app.
    pub engine: OnceLock<Weak<Engine>>,
    /// Marked whenever settings, bots or grants change, so that what waits is decided again.
    pub rules_changed: watch::Sender<()>,
    /// The port of the engine's own API.
    pub port: OnceLock<u16>,
    /// Held from reading shared state to publishing it, so the last event is never the stale one.
    pub announcing: Mutex<()>,
    pub closing: CancellationToken,
}

impl Services {
    pub fn open(folders: Folders, program: PathBuf) -> Result<Self> {
        let store = Store::open(&folders.database())?;
        create_private_folder(&folders.bots)?;
        create_private_folder(&folders.scratch())?;
        sweep(std::fs::read_dir(folders.scratch())?.flatten().map(|entry| entry.path()).collect());
        let site = Site {
            running: anybot_computers::RunningProgram::open(&program),
            program,
            person_home: folders.person_home.clone(),
            hidden: vec![folders.data.clone(), folders.bots.clone()],
            scratch: folders.scratch(),
            caches: folders.data.join("caches"),
            lent: folders.lent(),
        };
        Ok(Self {
            store,
            last_look_at_copies: LastLook::default(),
            keys: Keys::new(&folders),
            hub: Hub::default(),
            client: Client::new(),
            site: Arc::new(site),
            known: Known::default(),
            sandbox: SandboxState::default(),
            remotes: Remotes::default(),
            browsers: Browsers::default(),
            screen: HostScreen::default(),
            servers: Servers::default(),
            records: Records::new(&folders),
            shelf: Arc::new(Shelf::new(&folders).into()),
            requests: Requests::default(),
            waits: Waits::default(),
            engine: OnceLock::new(),
            rules_changed: watch::Sender::new(()),
            port: OnceLock::new(),
            announcing: Mutex::default(),
            closing: CancellationToken::new(),
            folders,
        })
    }

    pub fn engine(&self) -> Result<Arc<Engine>> {
        self.engine.get().and_then(Weak::upgrade).ok_or(Problem::ShuttingDown)
    }

    /// Runs work that blocks, such as a keychain call, off the threads that bots run on.
    pub async fn blocking<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let services = self.clone();
        let done = tokio::task::spawn_blocking(move || work(&services)).await;
        done.map_err(|error| Problem::Internal { detail: error.to_string() })?
    }

    /// Returns once all that was stored would survive a power cut.
    pub async fn sync(self: &Arc<Self>) -> Result<()> {
        self.blocking(|services| services.store.sync()).await
    }

    pub fn time_zone(&self) -> Result<TimeZone> {
        Ok(time_zone(&self.store.read(|tables| tables.settings())?))
    }
}

/// The person's zone: the one that they have set, or else the system's.
pub fn time_zone(settings: &Settings) -> TimeZone {
    let set = settings.time_zone.as_ref().and_then(|name| TimeZone::get(name).ok());
    set.unwrap_or_else(TimeZone::system)
}

/// Removes what a crash left behind, without holding up the start.
fn sweep(leftovers: Vec<PathBuf>) {
    if leftovers.is_empty() {
        return;
    }
    std::thread::spawn(move || {
        for path in leftovers {
            if let Err(error) = anybot_computers::discard_scratch(&path) {
                tracing::warn!(%error, ?path, "cannot remove a temporary folder");
            }
        }
    });
}

pub(crate) fn now_ms() -> i64 {
    Timestamp::now().as_millisecond()
}
