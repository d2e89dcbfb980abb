use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anybot_protocol::{BotId, ItemId, TurnId};
use futures_util::future::join_all;
use parking_lot::Mutex;
use tokio::sync::{RwLock, RwLockReadGuard};

use crate::sealed::Sealed;
use crate::{Command, Computer, Error, Site, Terminal};

pub const MAX_BACKGROUND_COMMANDS: usize = 32;
/// Higher, so that a bot with a full background can still run the command that thins it out.
const MAX_RUNNING_COMMANDS: usize = 2 * MAX_BACKGROUND_COMMANDS;
const MAX_ENDED_TERMINALS: usize = 32;

/// All computers and terminals of one bot. Costs nothing until it is first used.
pub struct Workstation {
    site: Arc<Site>,
    bot: BotId,
    own: Sealed,
    terminals: Mutex<BTreeMap<ItemId, (TurnId, Arc<Terminal>)>>,
    calls: RwLock<()>,
}

impl Workstation {
    pub fn new(site: Arc<Site>, bot: BotId, folder: PathBuf) -> Self {
        let own = Sealed::new(site.clone(), folder);
        Self { site, bot, own, terminals: Mutex::default(), calls: RwLock::default() }
    }

    /// The bot's sealed computer.
    pub fn own_computer(&self) -> &dyn Computer {
        &self.own
    }

    /// Keeps the computers from resting between the steps of one tool call.
    pub async fn stay_awake(&self) -> RwLockReadGuard<'_, ()> {
        self.calls.read().await
    }

    /// Starts a command in a terminal whose id is `call`.
    pub fn start(
        &self,
        computer: &dyn Computer,
        turn: TurnId,
        call: ItemId,
        script: String,
        cwd: Option<String>,
    ) -> Result<Arc<Terminal>, Error> {
        let mut terminals = self.terminals.lock();
        let (mut running, mut ended) = (0, 0);
        let mut stale = Vec::new();
        for (id, (_, terminal)) in terminals.iter().rev() {
            if !terminal.status().has_ended() {
                running += 1;
            } else if terminal.is_dismissed() || ended == MAX_ENDED_TERMINALS {
                stale.push(*id);
            } else {
                ended += 1;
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
        terminals.insert(call, (turn, terminal.clone()));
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

    /// Ends everything that the turn started, and returns when it is gone. Drop the turn's tool
    /// calls first.
    pub async fn stop_turn(&self, turn: TurnId) {
        let started: Vec<_> = (self.terminals.lock().values().rev())
            .filter(|(owner, _)| *owner == turn)
            .map(|(_, terminal)| terminal.clone())
            .collect();
        tokio::join!(join_all(started.iter().map(|terminal| terminal.stop())), self.own.settle());
    }

    /// Ends everything and forgets the terminals. The workstation can be used again afterwards.
    pub async fn shut_down(&self) {
        self.terminals.lock().clear();
        self.own.shut_down().await;
    }

    /// Ends the sandbox if nothing runs in it and no call is under way. True if it is now down.
    pub async fn rest(&self) -> bool {
        match self.calls.try_write() {
            Ok(_no_calls) => self.own.rest().await,
            Err(_) => false,
        }
    }
}
