//! A server as its user sees it: started when needed, and again after it has failed.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde_json::{Map, Value};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use crate::config::Secrets;
use crate::http::{Http, SseTransport};
use crate::oauth::Account;
use crate::session::{Greeting, Session};
use crate::stdio::Process;
use crate::watch::Watch;
use crate::{Config, Error, Output, SignIn, TokenStore, Tool};

#[derive(Clone)]
pub struct Setting {
    /// A program whose `main` calls [`run_helper_if_asked`](crate::run_helper_if_asked). It is
    /// asked for at each start, since an update may have replaced the file.
    pub helper: Arc<dyn Fn() -> PathBuf + Send + Sync>,
    /// A program's `HOME`, and its working folder unless it has another.
    pub home: PathBuf,
    /// A program's `PATH`, unless the person gave it one.
    pub path: OsString,
    /// For starting, and again for listing. `npx` may first have to download the server.
    pub start_time: Duration,
    pub tokens: Arc<dyn TokenStore>,
}

/// Dropping it ends the server's processes. Any of its futures may be dropped.
pub struct Server {
    config: Config,
    setting: Setting,
    secrets: Arc<Secrets>,
    account: Option<Arc<Account>>,
    run: tokio::sync::Mutex<Run>,
    /// Interrupts a start.
    closing: Mutex<CancellationToken>,
}

#[derive(Default)]
struct Run {
    session: Option<Arc<Session>>,
    /// Kept until it has gone, even if its start was dropped.
    process: Option<Process>,
}

impl Server {
    /// Starts nothing.
    pub fn new(config: Config, setting: Setting) -> Self {
        let secrets = Arc::new(config.secrets());
        let account = match &config {
            Config::Http(remote) => {
                Some(Arc::new(Account::new(remote, setting.tokens.clone(), secrets.clone())))
            }
            Config::Stdio(_) => None,
        };
        Self {
            secrets,
            config,
            setting,
            account,
            run: Default::default(),
            closing: Default::default(),
        }
    }

    /// Every page of the list. It is read again once the server has changed it or restarted.
    pub async fn tools(&self) -> Result<Arc<[Tool]>, Error> {
        let tools = async { self.list(&*self.session().await?).await };
        tools.await.map_err(|error| error.masked(&self.secrets))
    }

    /// `limit` does not count the time to start. The server is told if the call is dropped.
    pub async fn call(
        &self,
        tool: &str,
        arguments: Map<String, Value>,
        limit: Duration,
    ) -> Result<Output, Error> {
        let result = async {
            let session = self.session().await?;
            // There, a tool's schema says which of its arguments also go in headers.
            if session.is_newest() && matches!(self.config, Config::Http(_)) {
                self.list(&session).await?;
            }
            within(limit, &session, session.call(tool, arguments)).await
        };
        let result = result.await.map_err(|error| error.masked(&self.secrets))?;
        Ok(Output::of(result, &self.secrets))
    }

    /// Fails the calls under way, and returns once its processes have gone. The next use starts it.
    pub async fn close(&self) {
        std::mem::take(&mut *self.closing.lock()).cancel();
        self.run.lock().await.end().await;
    }

    /// Finds the authorisation server, registers there, and listens for the person's return.
    pub async fn sign_in(&self) -> Result<SignIn, Error> {
        let account =
            self.account.clone().ok_or_else(|| Error::sign_in("a program has no sign-in"))?;
        let begun = Box::pin(SignIn::begin(account)).await;
        begun.map_err(|error| error.masked(&self.secrets))
    }

    /// Forgets the tokens.
    pub async fn sign_out(&self) -> Result<(), Error> {
        self.close().await;
        match &self.account {
            Some(account) => account.keep(None).await,
            None => Ok(()),
        }
    }

    async fn list(&self, session: &Session) -> Result<Arc<[Tool]>, Error> {
        within(self.setting.start_time, session, session.tools(&self.secrets)).await
    }

    async fn session(&self) -> Result<Arc<Session>, Error> {
        let closing = self.closing.lock().clone();
        let session = timeout(self.setting.start_time, Box::pin(self.running()));
        let session = closing.run_until_cancelled(session).await.ok_or_else(Error::ended)?;
        session.unwrap_or(Err(Error::TimedOut))
    }

    async fn running(&self) -> Result<Arc<Session>, Error> {
        let mut run = self.run.lock().await;
        if let Some(session) = &run.session {
            let is_in_use = Arc::strong_count(session) > 1;
            if !session.watch.over.is_cancelled() && (is_in_use || !session.watch.is_in_doubt()) {
                return Ok(session.clone());
            }
        }
        let session = match self.start(&mut run, Greeting::Newest).await {
            // Some older servers fall over at any first message but the handshake.
            Err(
                Error::Ended { .. }
                | Error::Refused { .. }
                | Error::Protocol { .. }
                | Error::Status { .. },
            ) => self.start(&mut run, Greeting::Handshake).await,
            outcome => outcome,
        };
        let session = match session {
            Err(refusal @ Error::Status { status: 400 | 404 | 405 }) => {
                self.start_sse(refusal).await
            }
            outcome => outcome,
        };
        Ok(run.session.insert(Arc::new(session?)).clone())
    }

    async fn start(&self, run: &mut Run, greeting: Greeting) -> Result<Session, Error> {
        // The last one may hold a lock or a port that the next one needs.
        run.end().await;
        let watch = Arc::new(Watch::default());
        match &self.config {
            Config::Stdio(program) => {
                let (process, lines) = Process::start(program, &self.setting, &watch)?;
                run.process = Some(process.clone());
                Session::open(lines, greeting, watch, Some(process)).await
            }
            Config::Http(remote) => {
                let http = Http::new(remote, self.account.clone(), watch.clone())?;
                Session::open(http.streamable(), greeting, watch, None).await
            }
        }
    }

    /// As the standard says, for an address that has turned down the handshake.
    async fn start_sse(&self, refusal: Error) -> Result<Session, Error> {
        let Config::Http(remote) = &self.config else { return Err(refusal) };
        let watch = Arc::new(Watch::default());
        let http = Http::new(remote, self.account.clone(), watch.clone())?;
        let transport = SseTransport::connect(http).await?.ok_or(refusal)?;
        Session::open(transport, Greeting::Handshake, watch, None).await
    }
}

impl Run {
    async fn end(&mut self) {
        if let Some(session) = self.session.take() {
            session.watch.over.cancel();
        }
        if let Some(process) = &self.process {
            process.gone().await;
        }
    }
}

async fn within<T>(
    limit: Duration,
    session: &Session,
    work: impl Future<Output = Result<T, Error>>,
) -> Result<T, Error> {
    timeout(limit, work).await.unwrap_or_else(|_| {
        session.watch.doubt();
        Err(Error::TimedOut)
    })
}
