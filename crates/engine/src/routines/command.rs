//! Commands that the app itself runs on a bot's own computer: a check, or a watch's look.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use anybot_computers::{Command, Error, Event, Tree};
use anybot_permissions::{Action, Answered, Decision, Effect, Findings, Rights, Situation, decide};
use anybot_protocol::{BotId, Level, OWN_COMPUTER, Problem};
use tokio::sync::mpsc::Receiver;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use crate::Result;
use crate::permission::rights;
use crate::services::now_ms;
use crate::worker::{REST_AFTER, Worker};

const BYTES_AT_EACH_END: usize = 8_000;

pub(crate) struct Finished {
    /// `None` if it ran out of time, or went down with its computer.
    pub status: Option<i32>,
    /// The start and the end of what it printed.
    pub output: String,
    /// Of all that it printed.
    pub digest: blake3::Hash,
}

impl Worker {
    /// Runs a command apart from any turn, within the rights of this bot and of all `holders`.
    /// Nobody is asked. Dropping the future ends the command.
    pub async fn run_own(
        &self,
        command: &str,
        holders: &[BotId],
        limit: Duration,
    ) -> Result<Finished> {
        let situation = self.situation_apart(holders)?;
        if let [own, others @ ..] = &situation.rights[..]
            && !others.iter().all(|holder| reaches_no_further(own, holder))
        {
            return Err(Problem::CommandBeyondAuthor);
        }
        let _afterwards = Rest(self.services.engine()?.worker(self.id)?);
        self.run_permitted(command, &situation, limit).await
    }

    /// For work apart from any turn, which the rights of all `holders` limit.
    pub fn situation_apart(&self, holders: &[BotId]) -> Result<Situation> {
        let rights = self.services.store.read(|tables| {
            let others = holders.iter().filter(|holder| **holder != self.id);
            let others = others.map(|holder| rights(tables, *holder, Some(self.id)));
            [rights(tables, self.id, None)].into_iter().chain(others).collect()
        })?;
        Ok(Situation {
            rights,
            by_person: false,
            answered: Answered::default(),
            ..self.situation()?
        })
    }

    pub(super) async fn run_permitted(
        &self,
        command: &str,
        situation: &Situation,
        limit: Duration,
    ) -> Result<Finished> {
        self.services.sandbox.check(&self.services.site).await?;
        let script = command.to_owned();
        let action = Action::Run {
            command: script.clone(),
            cwd: None,
            writes: None,
            outside_sandbox: false,
        };
        let effect = Effect { computer: OWN_COMPUTER.into(), action };
        let findings = Findings { sandbox: Some(Ok(())), ..Findings::default() };
        let Decision::Allow(permit) = decide(&effect, situation, &findings) else {
            return Err(Problem::CommandNotAllowed);
        };
        let _awake = self.workstation.stay_awake().await;
        if self.services.closing.is_cancelled() {
            return Err(Problem::ShuttingDown);
        }
        let command = Command { script, cwd: None, variables: Vec::new() };
        let (tree, events) = self.workstation.computer(&permit).start(command);
        let dropped = CancellationToken::new();
        let _guard = dropped.clone().drop_guard();
        let followed = tokio::spawn(follow(tree, events, limit, dropped)).await;
        followed.map_err(|error| Problem::Internal { detail: error.to_string() })?
    }
}

/// Outside a turn, connections are judged by the bot's rights alone. So on the network those must
/// be no wider than a holder's.
fn reaches_no_further(own: &Rights, holder: &Rights) -> bool {
    let is_within = |some: &Rights, all: &Rights, allows: bool| {
        (some.grants.iter())
            .filter(|grant| grant.computer.is_none() && (grant.level == Level::Always) == allows)
            .all(|grant| {
                all.grants.iter().any(|it| it.coverage == grant.coverage && it.level == grant.level)
            })
    };
    !own.network || holder.network && is_within(own, holder, true) && is_within(holder, own, false)
}

/// A task of its own, so that the command is ended whatever becomes of its caller.
async fn follow(
    tree: Box<dyn Tree>,
    mut events: Receiver<Event>,
    limit: Duration,
    dropped: CancellationToken,
) -> Result<Finished> {
    let mut printed = Printed::default();
    let exit = async {
        loop {
            match events.recv().await {
                Some(Event::Started) => {}
                Some(Event::Output(bytes)) => printed.add(&bytes),
                Some(Event::Exited(exit)) => return Ok(Some(exit.status)),
                Some(Event::Failed(Error::Unavailable(problem))) => return Err(problem),
                Some(Event::Gone { .. } | Event::Failed(_)) | None => return Ok(None),
            }
        }
    };
    let status = dropped.run_until_cancelled(timeout(limit, exit)).await.and_then(|it| it.ok());
    // Also ends whatever it left running.
    let drain = async {
        while events.recv().await.is_some() {}
        std::future::pending().await
    };
    tokio::select! {
        () = tree.stop() => {}
        () = drain => {}
    }
    Ok(printed.finish(status.transpose()?.flatten()))
}

#[derive(Default)]
struct Printed {
    hasher: blake3::Hasher,
    head: Vec<u8>,
    tail: VecDeque<u8>,
}

impl Printed {
    fn add(&mut self, bytes: &[u8]) {
        self.hasher.update(bytes);
        let (head, rest) = bytes.split_at(bytes.len().min(BYTES_AT_EACH_END - self.head.len()));
        self.head.extend(head);
        self.tail.extend(rest);
        self.tail.drain(..self.tail.len().saturating_sub(BYTES_AT_EACH_END));
    }

    fn finish(mut self, status: Option<i32>) -> Finished {
        let left_out = self.hasher.count() - (self.head.len() + self.tail.len()) as u64;
        if left_out > 0 {
            self.head.extend(format!("\n[{left_out} bytes left out]\n").bytes());
        }
        self.head.extend(self.tail);
        let output = String::from_utf8_lossy(&self.head).into_owned();
        Finished { status, output, digest: self.hasher.finalize() }
    }
}

/// Lets the sandbox rest when dropped, but never sooner after a turn than the turn itself would.
struct Rest(Arc<Worker>);

impl Drop for Rest {
    fn drop(&mut self) {
        let worker = self.0.clone();
        tokio::spawn(async move {
            if was_used_lately(&worker) {
                sleep(REST_AFTER).await;
            }
            if !was_used_lately(&worker) {
                worker.workstation.rest().await;
            }
        });
    }
}

fn was_used_lately(worker: &Worker) -> bool {
    let newest = worker.services.store.read(|tables| tables.page(worker.id, None, None, 1));
    let at_ms = newest.ok().and_then(|page| page.items.first().map(|item| item.at_ms));
    let lately = now_ms() - REST_AFTER.as_millis() as i64..=now_ms();
    worker.running().is_some() || at_ms.is_some_and(|at_ms| lately.contains(&at_ms))
}
