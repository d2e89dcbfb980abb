//! Tells a bot that a background command has ended, where it asked to hear of that.

use std::sync::Arc;
use std::time::Duration;

use anybot_computers::Terminal;
use anybot_protocol::{HOST, ItemId, Notice, Origin, Problem};
use anybot_store::Tables;
use futures_util::future::select_all;
use tokio::time::timeout;

use super::Turn;
use crate::Result;
use crate::worker::{Running, addressed};

/// How long a turn that somebody waits for stays open for a command.
const LONGEST_STAY: Duration = Duration::from_secs(2 * 3600);

#[derive(Clone)]
pub(super) struct Awaited {
    id: ItemId,
    title: String,
    terminal: Arc<Terminal>,
}

impl Awaited {
    fn news(&self) -> (Notice, String) {
        let Self { id, title, terminal } = self;
        let status = terminal.status();
        let exit_status = status.exit.map(|exit| exit.status);
        let fate = match exit_status {
            Some(status) => format!("has ended with exit status {status}"),
            None if status.has_ended() => "was lost with its computer".into(),
            None => "is still running, and you will not be told of it again".into(),
        };
        let text = format!(
            "Your background command {title:?} {fate}. For its output, call read_terminal with id {id}."
        );
        (Notice::CommandEnded { title: title.clone(), exit_status }, text)
    }
}

impl Turn<'_> {
    /// A run, a helper or an answer to a bot is not finished until its commands are, and undo
    /// watches `host` only during a turn. So those stay open. Otherwise the chat is left free.
    fn stays_for(&self, command: ItemId) -> bool {
        let caller = self.worker.workstation.caller(command);
        !self.lane.is_chat()
            || matches!(self.running.mandate.origin, Origin::Bot { .. })
            || caller.is_some_and(|caller| caller.computer == HOST)
    }

    pub(super) fn listen_for(&self, id: ItemId, title: String) -> Result<()> {
        let Some(terminal) = self.worker.workstation.terminal(id) else { return Ok(()) };
        let awaited = Awaited { id, title, terminal };
        self.worker.awaited.lock().insert(id, self.id);
        if self.stays_for(id) {
            self.awaited.lock().push(awaited);
            return Ok(());
        }
        let worker = self.worker.services.engine()?.worker(self.worker.id)?;
        let mut mandate = self.worker.pass_on(self.running, Origin::Command)?;
        mandate.callers.clear();
        tokio::spawn(async move {
            awaited.terminal.exited().await;
            let opening = |tables: &Tables<'_>, running: &Running| {
                // It has read the end itself, or the person has stopped the command.
                worker.awaited.lock().remove(&id).ok_or(Problem::NothingToResume)?;
                let (what, text) = awaited.news();
                Ok(vec![addressed(tables, running.turn, running.lane, what, text)?])
            };
            match worker.wake(mandate, None, opening).await {
                Ok(_) | Err(Problem::NothingToResume | Problem::ShuttingDown) => {}
                Err(problem) => tracing::warn!(?problem, "cannot wake a bot for its command"),
            }
        });
        Ok(())
    }

    /// Waits for a command to end or the person to write. False if there is none to wait for.
    pub(super) async fn stay_for_command(&self) -> Result<bool> {
        let awaited = {
            let mut awaited = self.awaited.lock();
            awaited.retain(|command| self.worker.awaited.lock().contains_key(&command.id));
            awaited.clone()
        };
        let steered = self.worker.steered.notified();
        if awaited.is_empty() {
            return Ok(false);
        }
        if self.lane.helper().is_none() && self.worker.is_steered(self.running)? {
            return Ok(true);
        }
        let first_end =
            select_all(awaited.iter().map(|command| Box::pin(command.terminal.exited())));
        let ended = tokio::select! {
            () = steered, if self.lane.helper().is_none() => return Ok(true),
            ended = timeout(LONGEST_STAY, first_end) => &awaited[ended.map_or(0, |(_, index, _)| index)],
        };
        self.worker.awaited.lock().remove(&ended.id);
        let (what, text) = ended.news();
        self.worker.address(self.id, self.lane, what, text).map(|()| true)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        for command in self.awaited.get_mut() {
            self.worker.awaited.lock().remove(&command.id);
        }
    }
}
