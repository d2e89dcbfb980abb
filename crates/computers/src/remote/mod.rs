//! A remote computer: a command that carries a shell.
//!
//! A [`Carrier`], such as [`Ssh`], only starts `sh` on the far side. All else is done by the files
//! in `scripts/`, one session for each call, with tools that Linux, BusyBox and macOS all have.

mod carrier;
mod command;
mod files;
mod line;
mod notes;
mod script;
mod search;
mod session;
mod ssh;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use anybot_documents::Query;
use anybot_permissions::Places;
use anybot_protocol::Problem;
use bytes::Bytes;
use futures_util::future::BoxFuture;
use tokio::sync::{RwLock, mpsc};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

pub use self::carrier::Carrier;
use self::line::Line;
pub use self::ssh::{HostKey, KnownHosts, Ssh, is_destination};
use crate::{Command, Computer, Error, Event, Found, Reading, Search, Site, Tree};

const SETTLE_TIME: Duration = Duration::from_secs(5);

/// Connects on first use, and again after a drop or a rest. All bots can share one.
pub struct Remote {
    line: Arc<Line>,
    writes: Arc<RwLock<()>>,
}

impl Remote {
    pub fn new(carrier: impl Carrier + 'static) -> Self {
        Self { line: Line::new(Box::new(carrier)), writes: Arc::default() }
    }

    pub async fn places(&self, paths: &[String]) -> Result<Places, Error> {
        files::places(&self.line, paths).await
    }
}

impl Computer for Remote {
    fn start(&self, command: Command) -> (Box<dyn Tree>, mpsc::Receiver<Event>) {
        command::start(self.line.clone(), command)
    }

    fn read(&self, path: String) -> BoxFuture<'_, Result<Bytes, Error>> {
        Box::pin(async move { files::read(&self.line, &path).await })
    }

    fn read_document<'a>(
        &'a self,
        path: String,
        query: Query,
        site: &'a Arc<Site>,
    ) -> BoxFuture<'a, Result<Reading, Error>> {
        Box::pin(async move { files::read_document(&self.line, &path, query, site).await })
    }

    fn write(&self, path: String, content: Bytes) -> BoxFuture<'_, Result<(), Error>> {
        Box::pin(async move {
            let (line, writing) = (self.line.clone(), self.writes.clone().read_owned().await);
            let abandoned = CancellationToken::new();
            let _when_dropped = abandoned.clone().drop_guard();
            // A task of its own, so that `settle` can wait for the outcome of an abandoned write.
            let write = tokio::spawn(async move {
                let _writing = writing;
                files::write(&line, &path, &content, abandoned).await
            });
            write.await.map_err(|_| Error::Disconnected)?
        })
    }

    fn search(&self, search: Search) -> BoxFuture<'_, Result<Found, Error>> {
        Box::pin(async move { search::run(&self.line, &search).await })
    }

    fn settle(&self) -> BoxFuture<'_, ()> {
        Box::pin(async { _ = timeout(SETTLE_TIME, self.writes.write()).await })
    }

    fn rest(&self) -> BoxFuture<'_, bool> {
        Box::pin(self.line.rest())
    }

    fn shut_down(&self) -> BoxFuture<'_, ()> {
        Box::pin(self.line.shut_down())
    }
}

/// Tells the model why a computer cannot be reached, and who can mend that.
pub(crate) fn why_unreachable(problem: &Problem) -> String {
    let reason = match problem {
        Problem::SshFailed { detail } => {
            return format!("{}; the next call tries again", detail.trim_end_matches('.'));
        }
        Problem::SshMissing => "ssh is not installed",
        Problem::SshSignInFailed { .. } => "it did not accept the person's SSH key",
        Problem::HostKeyChanged { .. } => "its host key has changed",
        _ => "its settings do not work",
    };
    format!("{reason}; ask the person to test it in Settings → Computers")
}
