//! The person's own machine. Each command or file operation gets a supervisor of its own, in a
//! sandbox made from its permit. A permit without a sandbox is served here too, also for `bot`.

mod environment;
mod git;
mod git_settings;
mod guards;
pub(crate) mod login_path;
mod plan;
mod scan;
mod view;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use anybot_documents::Query;
use anybot_permissions::{Action, Permit, Reach};
use anybot_protocol::{BotId, HOST, OWN_COMPUTER};
use bytes::Bytes;
use futures_util::future::{BoxFuture, join_all};
use parking_lot::Mutex;
use tokio::sync::mpsc;

use self::plan::{Footing, Work};
use crate::sandbox::{Doors, Link, Plan, failed, off_thread};
use crate::wire::{Answer, Question};
use crate::{
    Command, Computer, Error, Event, Fault, Found, Network, Reading, Search, Site, Tree, places,
};

/// One bot's work on this machine.
pub struct Host {
    site: Arc<Site>,
    /// The bot's own folder.
    folder: PathBuf,
    caches: PathBuf,
    network: Network,
    /// Held by the online commands that share them, so nothing is left when the last has ended.
    doors: tokio::sync::Mutex<Weak<Doors>>,
    links: Mutex<Vec<Link>>,
}

/// The machine as far as one permit reaches. It goes by the permit's resolved paths, whatever
/// names it is given.
struct Permitted {
    host: Arc<Host>,
    computer: String,
    reach: Reach,
    footing: Footing,
}

impl Host {
    pub fn new(site: Arc<Site>, bot: BotId, folder: PathBuf, network: Network) -> Self {
        let caches = site.caches.join(bot.to_string());
        Self { site, folder, caches, network, doors: Default::default(), links: Mutex::default() }
    }

    pub fn permitted(self: &Arc<Self>, permit: &Permit) -> Arc<dyn Computer> {
        let effect = permit.effect();
        let footing = match effect.action {
            _ if permit.is_sandboxed() => Footing::Sandboxed,
            Action::Run { outside_sandbox: true, .. } => Footing::LetOut,
            _ => Footing::Bare,
        };
        let (computer, reach) = (effect.computer.clone(), permit.reach().clone());
        Arc::new(Permitted { host: self.clone(), computer, reach, footing })
    }

    pub fn is_idle(&self) -> bool {
        !self.links.lock().iter().any(Link::is_open)
    }

    pub async fn settle(&self) {
        let links = self.links.lock().clone();
        join_all(links.iter().map(Link::settle)).await;
    }

    pub async fn shut_down(&self) {
        let links = self.links.lock().clone();
        join_all(links.iter().map(Link::end)).await;
    }

    pub fn close(&self) {
        self.links.lock().iter().for_each(Link::close);
    }

    async fn plan(
        self: Arc<Self>,
        work: Work,
        on_bot: bool,
        footing: Footing,
    ) -> Result<Plan, Error> {
        let is_command = matches!(work, Work::Command { .. });
        let way_out = if on_bot { &self.network.own } else { &self.network.host };
        let doors = match (&work, footing) {
            (Work::Command { writes: Some(_), .. }, Footing::Sandboxed) => {
                Some(self.shared_doors().await?)
            }
            (Work::Command { .. }, Footing::Bare) => {
                Some(Arc::new(Doors::on_this_machine(way_out.clone()).map_err(failed)?))
            }
            _ => None,
        };
        let path = if is_command && !on_bot { login_path::find(&self.site).await } else { &[] };
        let plan = off_thread(move || match on_bot {
            true => plan::on_bot(&self.site, &self.folder, footing),
            false => plan::on_host(&self.site, &self.caches, path, &work, footing),
        });
        Ok(Plan { doors, ..plan.await? })
    }

    async fn shared_doors(&self) -> Result<Arc<Doors>, Error> {
        let mut latest = self.doors.lock().await;
        if let Some(doors) = latest.upgrade() {
            return Ok(doors);
        }
        let doors = Arc::new(Doors::shared(self.network.host.clone(), &self.site).await?);
        *latest = Arc::downgrade(&doors);
        Ok(doors)
    }
}

impl Permitted {
    fn open(&self, work: Work) -> Result<Link, Error> {
        let on_bot = match self.computer.as_str() {
            OWN_COMPUTER => true,
            HOST => false,
            other => return Err(Error::NoSuchComputer(other.into())),
        };
        let plan = Box::pin(self.host.clone().plan(work, on_bot, self.footing));
        let link = Link::single_use(self.host.site.clone(), plan);
        let mut links = self.host.links.lock();
        links.retain(|link| !link.has_ended());
        links.push(link.clone());
        Ok(link)
    }

    fn open_for(&self, command: &mut Command) -> Result<Link, Error> {
        let (cwd, named, writes) = match self.reach.clone() {
            Reach::Look { cwd, named } => (cwd, named, None),
            Reach::Run { cwd, named, writes } => (cwd, named, Some(writes)),
            Reach::Own if self.computer == OWN_COMPUTER => {
                let cwd = command.cwd.as_deref().unwrap_or("~");
                (
                    places::locate(&std::path::absolute(&self.host.folder).map_err(failed)?, cwd),
                    Vec::new(),
                    None,
                )
            }
            _ => return Err(Fault::Denied.into()),
        };
        command.cwd = Some(text(&cwd)?);
        self.open(Work::Command { script: command.script.clone(), cwd, named, writes })
    }

    fn readable(&self) -> Result<(Link, String), Error> {
        let (Reach::Read(path) | Reach::Write(path)) = &self.reach else {
            return Err(Fault::Denied.into());
        };
        let name = text(path)?;
        Ok((self.open(Work::Read(path.clone()))?, name))
    }
}

impl Computer for Permitted {
    fn start(&self, mut command: Command) -> (Box<dyn Tree>, mpsc::Receiver<Event>) {
        let link = self.open_for(&mut command).unwrap_or_else(|error| {
            Link::single_use(self.host.site.clone(), Box::pin(async { Err(error) }))
        });
        link.start(command)
    }

    fn read(&self, _: String) -> BoxFuture<'_, Result<Bytes, Error>> {
        Box::pin(async {
            let (link, path) = self.readable()?;
            link.ask(Question::Read { path }, Answer::into_content).await
        })
    }

    fn read_document<'a>(
        &'a self,
        _: String,
        query: Query,
        _: &'a Arc<Site>,
    ) -> BoxFuture<'a, Result<Reading, Error>> {
        Box::pin(async move {
            let (link, path) = self.readable()?;
            link.ask(Question::Document { path, query }, Answer::into_reading).await
        })
    }

    fn write(&self, name: String, content: Bytes) -> BoxFuture<'_, Result<(), Error>> {
        Box::pin(async move {
            let Reach::Write(path) = &self.reach else { return Err(Fault::Denied.into()) };
            if name.ends_with('/') {
                return Err(Fault::IsFolder.into());
            }
            let question = Question::Write { path: text(path)?, content };
            self.open(Work::Write(path.clone()))?.ask(question, Answer::into_written).await
        })
    }

    fn search(&self, search: Search) -> BoxFuture<'_, Result<Found, Error>> {
        Box::pin(async move {
            let (link, path) = self.readable()?;
            link.ask(Question::Search(Search { path, ..search }), Answer::into_found).await
        })
    }

    fn settle(&self) -> BoxFuture<'_, ()> {
        Box::pin(self.host.settle())
    }

    fn rest(&self) -> BoxFuture<'_, bool> {
        Box::pin(async { self.host.is_idle() })
    }

    fn shut_down(&self) -> BoxFuture<'_, ()> {
        Box::pin(self.host.shut_down())
    }
}

fn text(path: &Path) -> Result<String, Fault> {
    let text =
        path.to_str().ok_or_else(|| Fault::Other("it leads to a name that is not UTF-8".into()));
    text.map(str::to_owned)
}
