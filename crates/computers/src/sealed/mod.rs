//! The bot's own computer: one long-lived sandbox, started on first use.

#[cfg(target_os = "linux")]
mod bubblewrap;
mod launch;
mod layout;
mod link;
#[cfg(any(target_os = "macos", test))]
mod seatbelt;
mod toolchains;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anybot_protocol::Problem;
use bytes::Bytes;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::sync::mpsc;

pub use self::launch::discard_scratch;
use self::launch::{failed, scratch_folder};
use self::link::Link;
use crate::wire::{Answer, Id, Question};
use crate::{Command, Computer, Error, Event, Found, Search, Site, Terminal, Tree, Usage};

const PROBE_TIME: Duration = Duration::from_secs(10);

/// Runs a command in a throw-away sandbox, made exactly as a bot's would be.
pub async fn probe(site: &Site) -> Result<(), Problem> {
    let folder = scratch_folder(site, "probe-").map_err(failed)?;
    let computer = Sealed::new(Arc::new(site.clone()), folder.path().to_owned());
    let command = Command { script: "true".into(), cwd: None, variables: Vec::new() };
    let (tree, events) = computer.start(command);
    let terminal = Terminal::attach(tree, events, site.scratch.clone());
    terminal.wait(PROBE_TIME, |_| {}).await;
    let status = terminal.status();
    computer.shut_down().await;
    match (status.exit, status.end) {
        (Some(exit), _) if exit.status == 0 => Ok(()),
        (_, Some(Err(Error::Unavailable(problem)))) => Err(problem),
        (_, Some(Err(error))) => Err(failed(error)),
        _ => Err(failed("the shell could not run `true`")),
    }
}

pub struct Sealed {
    site: Arc<Site>,
    folder: PathBuf,
    link: Mutex<Option<Link>>,
}

impl Sealed {
    pub fn new(site: Arc<Site>, folder: PathBuf) -> Self {
        Self { site, folder, link: Mutex::default() }
    }

    fn latest(&self) -> Option<Link> {
        self.link.lock().clone()
    }

    fn open(&self) -> Link {
        let mut latest = self.link.lock();
        let link = match latest.take() {
            Some(link) if link.is_open() => link,
            previous => Link::open(self.site.clone(), self.folder.clone(), previous),
        };
        latest.insert(link).clone()
    }
}

impl Drop for Sealed {
    fn drop(&mut self) {
        if let Some(link) = self.link.get_mut() {
            link.close();
        }
    }
}

impl Computer for Sealed {
    fn start(&self, command: Command) -> (Box<dyn Tree>, mpsc::Receiver<Event>) {
        let link = self.open();
        let (id, events) = link.start(command);
        (Box::new(SealedTree { link, id }), events)
    }

    fn read(&self, path: String) -> BoxFuture<'_, Result<Bytes, Error>> {
        Box::pin(async {
            let question = Question::Read { path };
            self.open().ask(question, Answer::into_content).await
        })
    }

    fn write(&self, path: String, content: Bytes) -> BoxFuture<'_, Result<(), Error>> {
        Box::pin(async {
            let question = Question::Write { path, content };
            self.open().ask(question, Answer::into_written).await
        })
    }

    fn search(&self, search: Search) -> BoxFuture<'_, Result<Found, Error>> {
        Box::pin(async { self.open().ask(Question::Search(search), Answer::into_found).await })
    }

    fn settle(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {
            if let Some(link) = self.latest() {
                link.settle().await;
            }
        })
    }

    fn rest(&self) -> BoxFuture<'_, bool> {
        Box::pin(async {
            match self.latest() {
                Some(link) if link.is_open() && link.is_busy() => false,
                Some(link) => {
                    link.end().await;
                    true
                }
                None => true,
            }
        })
    }

    fn shut_down(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {
            if let Some(link) = self.latest() {
                link.end().await;
            }
        })
    }
}

struct SealedTree {
    link: Link,
    id: Id,
}

impl Tree for SealedTree {
    fn stop(&self) -> BoxFuture<'_, ()> {
        Box::pin(self.link.stop(self.id))
    }

    fn usage(&self) -> BoxFuture<'_, Result<Usage, Error>> {
        Box::pin(self.link.ask(Question::Usage { command: self.id }, Answer::into_usage))
    }
}
