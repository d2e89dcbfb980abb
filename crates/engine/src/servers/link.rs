//! One server while the engine runs: its client, made on first use, and how it last fared.

use std::ffi::OsString;
use std::sync::{Arc, Weak};
use std::time::Duration;

use anybot_mcp::{Config, Error, Output, Server as Client, Setting, Tool};
use anybot_protocol::{Problem, ServerId, ServerState};
use parking_lot::Mutex;
use serde_json::{Map, Value};
use tokio::sync::OnceCell;
use tokio_util::sync::CancellationToken;

use super::sign_in::Tokens;
use super::{Setback, setup};
use crate::Result;
use crate::services::Services;

const START_TIME: Duration = Duration::from_secs(60);
const CALL_TIME: Duration = Duration::from_secs(120);
/// A call waits this long to learn whether it has changed the server's tools.
const RELISTING_TIME: Duration = Duration::from_secs(2);

pub(super) type Attempt<T> = std::result::Result<T, Setback>;

pub(crate) struct Link {
    id: ServerId,
    services: Weak<Services>,
    client: OnceCell<Client>,
    state: Mutex<ServerState>,
    /// Cancelled once the sign-in is over.
    pub(super) signing_in: Mutex<Option<CancellationToken>>,
    /// Whether a bot has needed it. A trial holds this, and ends a server that none has.
    needed: tokio::sync::Mutex<bool>,
    /// The list that the store has.
    remembered: Mutex<Option<Arc<[Tool]>>>,
    pub(super) retired: CancellationToken,
}

impl Link {
    pub(super) fn new(services: &Arc<Services>, id: ServerId) -> Self {
        Self {
            id,
            services: Arc::downgrade(services),
            client: OnceCell::new(),
            state: Mutex::default(),
            signing_in: Mutex::default(),
            needed: Default::default(),
            remembered: Mutex::default(),
            retired: services.closing.child_token(),
        }
    }

    pub(super) fn state(&self) -> ServerState {
        match &*self.signing_in.lock() {
            Some(over) if !over.is_cancelled() => ServerState::SigningIn,
            _ => self.state.lock().clone(),
        }
    }

    pub async fn call(
        self: Arc<Self>,
        tool: &str,
        arguments: Map<String, Value>,
    ) -> Attempt<Output> {
        *self.needed.lock().await = true;
        let called = self.with_client(async |client| client.call(tool, arguments, CALL_TIME).await);
        let called = called.await;
        match &called {
            // A refusal may mean that the tool has gone since it was listed.
            Ok(_) | Err(Setback::Server(Error::Refused { .. })) => {
                if called.is_ok() {
                    self.set_state(ServerState::Ready);
                }
                let relisting = tokio::spawn(async move { drop(self.list().await) });
                let _ = tokio::time::timeout(RELISTING_TIME, relisting).await;
            }
            // This is about the call, and not about the server.
            Err(Setback::Server(Error::TooLarge)) => {}
            Err(setback) => self.set_state(ServerState::Failed { problem: setback.problem() }),
        }
        called
    }

    /// Lists its tools for a bot that is looking for one.
    pub async fn discover(&self) -> Attempt<()> {
        *self.needed.lock().await = true;
        let listed = self.list().await;
        self.note(&listed);
        listed
    }

    /// Lists its tools for the person.
    pub(super) async fn try_out(&self) -> Result<()> {
        let needed = self.needed.lock().await;
        self.set_state(ServerState::Starting);
        let listed = self.list().await;
        if !*needed {
            self.close().await;
        }
        self.note(&listed);
        Ok(listed?)
    }

    /// Ends its processes, and whatever is under way or comes later.
    pub(super) async fn retire(&self) {
        self.retired.cancel();
        self.close().await;
    }

    pub(super) fn set_state(&self, state: ServerState) {
        let old = std::mem::replace(&mut *self.state.lock(), state.clone());
        if let Some(services) = self.services.upgrade().filter(|_| old != state) {
            services.announce_servers();
        }
    }

    pub(super) async fn with_client<'a, T, Work>(
        &'a self,
        work: impl FnOnce(&'a Client) -> Work,
    ) -> Attempt<T>
    where
        Work: Future<Output = std::result::Result<T, Error>>,
    {
        let services = self.services()?;
        services.check_lock(services.server_record(self.id)?.outline.transport)?;
        let done = self.retired.run_until_cancelled(Box::pin(async {
            let client = self.client.get_or_try_init(|| self.make_client(&services)).await?;
            Ok(work(client).await?)
        }));
        done.await.unwrap_or(Err(Problem::ServerEnded { detail: String::new() }.into()))
    }

    async fn make_client(&self, services: &Arc<Services>) -> Result<Client> {
        let record = services.server_record(self.id)?;
        let tokens = Arc::new(Tokens::of(services, &record));
        let config = services.blocking(move |services| setup::load(services, &record)).await?;
        let path = match config {
            Config::Stdio(_) => search_path(services).await,
            Config::Http(_) => OsString::new(),
        };
        let (site, home) = (services.site.clone(), services.site.person_home.clone());
        let helper = Arc::new(move || site.helper_program());
        Ok(Client::new(config, Setting { helper, home, path, start_time: START_TIME, tokens }))
    }

    async fn list(&self) -> Attempt<()> {
        let (tools, services) = (self.with_client(Client::tools).await?, self.services()?);
        let mut remembered = self.remembered.lock();
        if !remembered.as_ref().is_some_and(|old| Arc::ptr_eq(old, &tools)) {
            if services.store.write(|tables| tables.save_server_tools(self.id, &tools))? {
                services.servers_changed();
            }
            *remembered = Some(tools);
        }
        Ok(())
    }

    fn note(&self, listed: &Attempt<()>) {
        self.set_state(match listed {
            Ok(()) => ServerState::Ready,
            Err(setback) => ServerState::Failed { problem: setback.problem() },
        });
    }

    /// The next use starts it afresh.
    pub(super) async fn close(&self) {
        if let Some(client) = self.client.get() {
            client.close().await;
        }
    }

    fn services(&self) -> Result<Arc<Services>> {
        self.services.upgrade().ok_or(Problem::ShuttingDown)
    }
}

/// As in the person's terminal, where `npx` and `uvx` are found.
async fn search_path(services: &Services) -> OsString {
    let own = std::env::var_os("PATH").unwrap_or_default();
    let login = anybot_computers::login_path(&services.site).await.iter().cloned();
    let folders = login.chain(std::env::split_paths(&own)).filter(|folder| folder.is_absolute());
    std::env::join_paths(folders).unwrap_or_default()
}
