//! The person's side of the gate: open requests, grants, the log and the switches.

mod requests;
mod switches;

use anybot_permissions::{Rights, Situation};
use anybot_protocol::{
    BotId, BotSettings, Grant, GrantId, Level, Locks, LogEntry, Origin, Problem, Ruling,
};
use anybot_store::Tables;

use crate::services::{Services, now_ms};
use crate::worker::{Running, Worker};
use crate::{Engine, Result};
pub(crate) use requests::{PATIENCE_IN_A_RUN, Requests};
pub(crate) use switches::change_settings;

const LOG_PAGE: u32 = 100;

impl Engine {
    pub fn grants(&self) -> Result<Vec<Grant>> {
        self.services.store.read(|tables| tables.all_grants())
    }

    /// With no level, removes the grant.
    pub async fn set_grant(&self, grant: GrantId, level: Option<Level>) -> Result<()> {
        self.services.store.write(|tables| match level {
            Some(level) => tables.set_grant(grant, level),
            None => tables.remove_grant(grant),
        })?;
        self.services.rules_changed.send_replace(());
        self.services.sync().await
    }

    pub fn log(&self, before: Option<i64>) -> Result<Vec<LogEntry>> {
        self.services.store.read(|tables| tables.rulings(before, LOG_PAGE))
    }

    /// A new lock may have changed what the switches stand at, so those are announced too.
    pub fn locks(&self) -> Result<Locks> {
        self.services.announce_settings()?;
        Ok(self.services.locks())
    }

    pub async fn check_sandbox(&self) -> Option<Problem> {
        self.services.sandbox.check(&self.services.site).await.err()
    }
}

impl Services {
    pub fn locks(&self) -> Locks {
        anybot_platform::policy::locks(&self.folders.person_home)
    }

    pub fn log(&self, bot: BotId, computer: &str, summary: &str, ruling: &Ruling) -> Result<()> {
        self.store.write(|tables| tables.add_ruling(bot, now_ms(), computer, summary, ruling))
    }
}

impl Worker {
    /// The turn now holds something that was read from the person's computers, or with their logins.
    pub fn mark_private(&self, running: &Running) -> Result<()> {
        let is_marked = |tables: &Tables<'_>| {
            Ok(tables.bounds(running.lane)?.private && tables.bounds(self.id)?.private)
        };
        if self.services.store.read(is_marked)? {
            return Ok(());
        }
        self.services.store.write(|tables| tables.mark_private(running.lane))?;
        // A connection that is open already must not carry it out either.
        self.services.rules_changed.send_replace(());
        Ok(())
    }

    pub fn situation(&self) -> Result<Situation> {
        let (locks, answered) = (self.services.locks(), self.answered.lock().clone());
        let running = self.running();
        let mandate = running.as_ref().map(|running| &running.mandate);
        self.services.store.read(|tables| {
            let own = rights(tables, tables.bot(self.id)?.id, None);
            let holders = mandate.iter().flat_map(|mandate| &mandate.holders);
            let others = holders.filter(|holder| **holder != self.id);
            let others = others.map(|holder| rights(tables, *holder, Some(self.id)));
            Ok(Situation {
                rights: [own].into_iter().chain(others).collect::<Result<_>>()?,
                by_person: mandate.is_some_and(|mandate| mandate.origin == Origin::Person),
                settings: anybot_permissions::pinned(tables.settings()?, locks),
                locks,
                remotes: tables.computers()?.into_iter().map(|computer| computer.name).collect(),
                answered,
                server: None,
            })
        })
    }
}

/// A bot's own, and those that `working_for_it` has been granted on its behalf.
pub(crate) fn rights(
    tables: &Tables<'_>,
    bot: BotId,
    working_for_it: Option<BotId>,
) -> Result<Rights> {
    // A bot that has been removed holds nothing.
    let Ok(record) = tables.bot(bot) else { return Ok(Rights::default()) };
    let mut grants = tables.grants(bot)?;
    grants.retain(|grant| grant.for_bot.is_none());
    if let Some(worker) = working_for_it {
        grants.extend(tables.grants(worker)?.into_iter().filter(|it| it.for_bot == Some(bot)));
    }
    let BotSettings { computer_tools, network, .. } = record.settings;
    Ok(Rights { bot: Some(bot), computer_tools, network, grants })
}
