//! Bots, their turns and their context. Knows nothing of HTTP or the view.

mod bots;
mod browser;
mod chat;
mod context;
mod copies;
mod discover;
mod doctor;
mod english;
mod export;
mod files;
mod hub;
mod live;
mod memory;
mod merge;
mod models;
mod network;
mod permission;
mod pictures;
mod providers;
mod remotes;
mod routines;
mod sandbox;
mod screen;
mod servers;
mod services;
mod settings;
mod skills;
mod spending;
mod templates;
mod triggers;
mod turn;
mod undo;
mod update;
mod validate;
mod web;
mod worker;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anybot_platform::Folders;
use anybot_protocol::{BotId, Problem};
use anybot_store::BotRecord;
use futures_util::future::join_all;
use parking_lot::Mutex;

pub use anybot_store::Picture;
pub use anybot_triggers::Headers;
pub use hub::{Interest, Subscription};
pub use live::{Sight, Watching};
pub use routines::skip_due_runs;
pub use services::time_zone;
pub use triggers::{Caller, Genuine, Receipt, WEBHOOK_PATH};

use services::Services;
use worker::Worker;

pub type Result<T> = std::result::Result<T, Problem>;

pub struct Engine {
    services: Arc<Services>,
    workers: Mutex<BTreeMap<BotId, Arc<Worker>>>,
    routines: routines::Routines,
    triggers: triggers::Triggers,
}

impl Engine {
    /// Opens the data and settles what a crash left unsettled. The caller holds the data folder's
    /// lock. `program` is started again as the supervisor inside each sandbox.
    pub fn open(folders: Folders, program: PathBuf) -> Result<Arc<Self>> {
        let services = Arc::new(Services::open(folders, program)?);
        let engine = Arc::new(Self {
            services,
            workers: Mutex::default(),
            routines: Default::default(),
            triggers: Default::default(),
        });
        engine.services.engine.get_or_init(|| Arc::downgrade(&engine));
        for bot in engine.services.store.read(|tables| tables.bots())? {
            // On a full disk this waits for the bot's next turn, and the chat can still be read.
            if let Err(problem) = engine.hire(&bot).recover() {
                tracing::error!(bot = %bot.id, ?problem, "cannot settle an interrupted turn");
            }
        }
        Ok(engine)
    }

    /// Takes up work in the background. `port` is that of its own API, which no bot may reach.
    pub fn begin(&self, port: u16) {
        self.services.port.get_or_init(|| port);
        self.resume_undo();
        self.resume_erasing_profiles();
        self.begin_routines();
    }

    pub fn subscribe(&self, interest: Interest) -> Subscription {
        self.services.hub.subscribe(interest)
    }

    /// Interrupts every turn, ends every command and saves. No turn starts afterwards.
    pub async fn shut_down(&self) {
        self.services.closing.cancel();
        let workers: Vec<_> = self.workers.lock().values().cloned().collect();
        join_all(workers.iter().map(|worker| worker.restart())).await;
        self.services.servers.shut_down().await;
        self.services.remotes.shut_down().await;
        self.services.browsers.shut_down().await;
        if let Err(problem) =
            self.services.store.sync().and_then(|()| self.services.store.checkpoint())
        {
            tracing::error!(?problem, "cannot fold the log into the database");
        }
        self.services.keep_last_copy();
    }

    fn hire(&self, bot: &BotRecord) -> Arc<Worker> {
        let mut workers = self.workers.lock();
        workers.entry(bot.id).or_insert_with(|| Worker::new(self.services.clone(), bot)).clone()
    }

    fn worker(&self, bot: BotId) -> Result<Arc<Worker>> {
        self.workers
            .lock()
            .get(&bot)
            .cloned()
            .ok_or_else(|| Problem::UnknownBot { name: format!("#{bot}") })
    }
}
