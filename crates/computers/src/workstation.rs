use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anybot_permissions::Permit;
use anybot_protocol::{BotId, ItemId, OWN_COMPUTER, Problem, TurnId};
use anybot_screen::Screen;
use futures_util::future::join_all;
use parking_lot::Mutex;
use tokio::net::TcpStream;
use tokio::sync::{RwLock, RwLockReadGuard, watch};

use crate::host::Host;
use crate::screen::OwnScreen;
use crate::sealed::Sealed;
use crate::{Command, Computer, Error, Network, Site, Terminal, probe_screen};

pub const MAX_BACKGROUND_COMMANDS: usize = 32;
/// Higher, so that a bot with a full background can still run the command that thins it out.
const MAX_RUNNING_COMMANDS: usize = 2 * MAX_BACKGROUND_COMMANDS;
const MAX_ENDED_TERMINALS: usize = 32;
const MAX_ENDED_BYTES: u64 = 64 << 20;

/// Who started a command, and where.
#[derive(Debug, Clone)]
pub struct Caller {
    pub turn: TurnId,
    /// The computer's name.
    pub computer: String,
}

/// All computers and terminals of one bot. Costs nothing until it is first used.
pub struct Workstation {
    site: Arc<Site>,
    bot: BotId,
    own: Arc<Sealed>,
    host: Arc<Host>,
    terminals: Mutex<BTreeMap<ItemId, (Caller, Arc<Terminal>)>>,
    calls: RwLock<()>,
}

impl Workstation {
    pub fn new(site: Arc<Site>, bot: BotId, folder: PathBuf, network: Network) -> Self {
        let (lent, way_out) = (Some(site.lent.join(bot.to_string())), Some(network.own.clone()));
        let own = Arc::new(Sealed::new(site.clone(), folder.clone(), lent, way_out));
        let host = Arc::new(Host::new(site.clone(), bot, folder, network));
        Self { site, bot, own, host, terminals: Mutex::default(), calls: RwLock::default() }
    }

    pub fn site(&self) -> &Arc<Site> {
        &self.site
    }

    /// `bot` or `host`, reaching only as far as the permit does.
    pub fn computer(&self, permit: &Permit) -> Arc<dyn Computer> {
        match permit.effect().computer == OWN_COMPUTER && permit.is_sandboxed() {
            true => self.own.clone(),
            false => self.host.permitted(permit),
        }
    }

    /// A connection to a server on the bot's own computer. `None` if nothing listens there, and
    /// always on macOS, where nothing can. It never starts the computer.
    pub async fn own_server(&self, port: u16) -> Option<TcpStream> {
        self.own.running()?.dial(port).await
    }

    /// The bot's own screen. Unless it is to `start`, `None` while it is not running.
    pub async fn screen(&self, start: bool) -> Result<Option<Arc<dyn Screen>>, Problem> {
        let screen = OwnScreen(Arc::downgrade(&self.own));
        if start {
            probe_screen()?;
            screen.start().await?;
        }
        Ok((start || self.has_screen()).then(|| Arc::new(screen) as _))
    }

    /// Whether the bot's own screen is running. A program can start it too, by opening a window.
    pub fn has_screen(&self) -> bool {
        *self.own.screen.borrow()
    }

    /// Follows [`has_screen`](Self::has_screen), and keeps nothing running.
    pub fn watch_screen(&self) -> watch::Receiver<bool> {
        self.own.screen.subscribe()
    }

    /// Keeps the computers from resting between the steps of one tool call.
    pub async fn stay_awake(&self) -> RwLockReadGuard<'_, ()> {
        self.calls.read().await
    }

    /// Starts a command in a terminal whose id is `call`.
    pub fn start(
        &self,
        computer: &dyn Computer,
        caller: Caller,
        call: ItemId,
        script: String,
        cwd: Option<String>,
    ) -> Result<Arc<Terminal>, Error> {
        let mut terminals = self.terminals.lock();
        let (mut running, mut ended, mut bytes) = (0, 0, 0);
        let mut stale = Vec::new();
        for (id, (_, terminal)) in terminals.iter().rev() {
            if !terminal.status().has_ended() {
                running += 1;
            } else if terminal.is_dismissed()
                || ended == MAX_ENDED_TERMINALS
                || bytes + terminal.kept_bytes() > MAX_ENDED_BYTES
            {
                stale.push(*id);
            } else {
                ended += 1;
                bytes += terminal.kept_bytes();
            }
        }
        terminals.retain(|id, _| !stale.contains(id));
        if running >= MAX_RUNNING_COMMANDS {
            return Err(Error::TooManyCommands(running));
        }

        let variables = vec![
            ("ANYBOT_CONVERSATION_ID".to_owned(), self.bot.to_string()),
            ("ANYBOT_REQUEST_ID".to_owned(), call.to_string()),
        ];
        let (tree, events) = computer.start(Command { script, cwd, variables });
        let terminal = Terminal::attach(tree, events, self.site.scratch.clone());
        terminals.insert(call, (caller, terminal.clone()));
        Ok(terminal)
    }

    /// Lets a command outlive its call, or stops it and returns false if there is no room.
    pub async fn move_to_background(&self, terminal: &Terminal) -> bool {
        let running = (self.terminals.lock().values())
            .filter(|(_, terminal)| terminal.status().is_running())
            .count();
        if running > MAX_BACKGROUND_COMMANDS {
            terminal.stop().await;
        }
        running <= MAX_BACKGROUND_COMMANDS
    }

    pub fn terminal(&self, id: ItemId) -> Option<Arc<Terminal>> {
        self.terminals.lock().get(&id).map(|(_, terminal)| terminal.clone())
    }

    /// Who started a terminal's command.
    pub fn caller(&self, id: ItemId) -> Option<Caller> {
        self.terminals.lock().get(&id).map(|(caller, _)| caller.clone())
    }

    /// Whether anything that the turn started on this computer is still running.
    pub fn is_busy(&self, turn: TurnId, computer: &str) -> bool {
        self.terminals.lock().values().any(|(caller, terminal)| {
            caller.turn == turn && caller.computer == computer && terminal.status().is_running()
        })
    }

    pub fn runs_commands(&self) -> bool {
        self.terminals.lock().values().any(|(_, terminal)| terminal.status().is_running())
    }

    /// Whether a command of any other turn is still running.
    pub fn runs_others_than(&self, turn: TurnId) -> bool {
        self.terminals
            .lock()
            .values()
            .any(|(caller, terminal)| caller.turn != turn && terminal.status().is_running())
    }

    /// Ends everything that the turn started, and returns when it is gone. Drop the turn's tool
    /// calls first.
    pub async fn stop_turn(&self, turn: TurnId) {
        let started: Vec<_> = (self.terminals.lock().values().rev())
            .filter(|(owner, _)| owner.turn == turn)
            .map(|(_, terminal)| terminal.clone())
            .collect();
        tokio::join!(
            join_all(started.iter().map(|terminal| terminal.stop())),
            self.own.settle(),
            self.host.settle()
        );
    }

    /// Ends everything and forgets the terminals. The workstation can be used again afterwards.
    pub async fn shut_down(&self) {
        let terminals = std::mem::take(&mut *self.terminals.lock());
        // One by one too, since some run on computers that are not this workstation's to end.
        let stops = join_all(terminals.values().rev().map(|(_, terminal)| terminal.stop()));
        tokio::join!(stops, self.own.shut_down(), self.host.shut_down());
    }

    /// Ends the sandbox if nothing runs in it and no call is under way. True if it is now down.
    pub async fn rest(&self) -> bool {
        match self.calls.try_write() {
            Ok(_no_calls) => self.own.rest().await && self.host.is_idle(),
            Err(_) => false,
        }
    }
}

impl Drop for Workstation {
    fn drop(&mut self) {
        self.host.close();
    }
}
