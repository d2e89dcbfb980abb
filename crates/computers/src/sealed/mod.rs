//! The bot's own computer: one long-lived sandbox, started on first use.

mod layout;

use std::fs::{self, DirBuilder, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anybot_documents::Query;
use anybot_protocol::Problem;
use bytes::Bytes;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::sync::{mpsc, watch};

use crate::sandbox::{
    Access, Doors, Layout, Link, Plan, Planning, failed, off_thread, scratch_folder,
};
use crate::screen::setup;
use crate::wire::{Answer, Duties, Question};
use crate::{
    Command, Computer, Error, Event, Found, Reading, Search, Site, Terminal, Tree, WayOut,
};

const PROBE_TIME: Duration = Duration::from_secs(10);

/// Runs a command in a throw-away sandbox, made exactly as a bot's would be.
pub async fn probe(site: &Site) -> Result<(), Problem> {
    let folder = scratch_folder(site, "probe-").map_err(failed)?;
    let computer = Sealed::new(Arc::new(site.clone()), folder.path().to_owned(), None, None);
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
    lent: Option<PathBuf>,
    way_out: Option<Arc<dyn WayOut>>,
    link: Mutex<Option<Link>>,
    /// Whether the screen is running, in whichever sandbox.
    pub screen: watch::Sender<bool>,
}

impl Sealed {
    pub fn new(
        site: Arc<Site>,
        folder: PathBuf,
        lent: Option<PathBuf>,
        way_out: Option<Arc<dyn WayOut>>,
    ) -> Self {
        Self {
            site,
            folder,
            lent,
            way_out,
            link: Mutex::default(),
            screen: watch::Sender::default(),
        }
    }

    fn plan(&self) -> Planning {
        let (site, folder, lent, way_out) =
            (self.site.clone(), self.folder.clone(), self.lent.clone(), self.way_out.clone());
        Box::pin(async move {
            let layout = off_thread(move || with_lent(lay_out(&site, &folder)?, lent)).await?;
            let doors = way_out.map(Doors::of_sandbox).transpose().map_err(failed)?;
            let duties = Duties { screen: Some(setup::size()), ..Duties::default() };
            Ok(Plan { layout, duties, doors: doors.map(Arc::new) })
        })
    }

    fn latest(&self) -> Option<Link> {
        self.link.lock().clone()
    }

    pub fn running(&self) -> Option<Link> {
        self.latest().filter(Link::is_open)
    }

    pub fn open(&self) -> Link {
        let mut latest = self.link.lock();
        let link = match latest.take() {
            Some(link) if link.is_open() => link,
            previous => Link::open(self.site.clone(), self.plan(), previous, self.screen.clone()),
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
        self.open().start(command)
    }

    fn read(&self, path: String) -> BoxFuture<'_, Result<Bytes, Error>> {
        Box::pin(async {
            let question = Question::Read { path };
            self.open().ask(question, Answer::into_content).await
        })
    }

    fn read_document<'a>(
        &'a self,
        path: String,
        query: Query,
        _: &'a Arc<Site>,
    ) -> BoxFuture<'a, Result<Reading, Error>> {
        Box::pin(async move {
            self.open().ask(Question::Document { path, query }, Answer::into_reading).await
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

/// Makes the bot's folder if need be, and lays its computer out.
pub fn lay_out(site: &Site, folder: &Path) -> Result<Layout, Error> {
    let layout = prepare_folder(folder)
        .and_then(|()| layout::survey(site, folder, &|name| std::env::var_os(name)));
    Ok(layout.map_err(|error| failed(format_args!("{}: {error}", folder.display())))?)
}

/// It is shown even while empty, since nothing can be added to a sandbox that is running.
fn with_lent(mut layout: Layout, lent: Option<PathBuf>) -> Result<Layout, Error> {
    if let Some(lent) = lent {
        let real = prepare_folder(&lent).and_then(|()| lent.canonicalize()).map_err(failed)?;
        layout.places.insert(real, Access::Read);
    }
    Ok(layout)
}

fn prepare_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    // A bot can lock itself out of its own folder.
    match folder.metadata()?.permissions().mode() {
        mode if mode & 0o700 == 0o700 => Ok(()),
        mode => fs::set_permissions(folder, Permissions::from_mode(mode | 0o700)),
    }
}
