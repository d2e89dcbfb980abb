//! The terms on which a waiting run would start: whose it is, and what it may do and spend.

use anybot_protocol::{BotId, Origin, Problem, RoutineId, Run, RunCap, RunCause, TurnId};
use anybot_store::{RoutineRecord, Tables};
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;

use crate::Result;
use crate::worker::{Mandate, Payer};

/// What a run takes over from the turn of a bot that asked for it. It is stored as JSON.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Asker {
    holders: Vec<BotId>,
    payers: Vec<(BotId, TurnId, RunCap)>,
    hops: u32,
    denied_on: Vec<String>,
    private: bool,
}

impl Asker {
    pub fn of(Mandate { holders, callers, hops, denied_on, private, .. }: Mandate) -> Self {
        let payers = callers.iter().map(|payer| (payer.bot, payer.turn, payer.cap)).collect();
        Self { holders, payers, hops, denied_on, private }
    }
}

/// Equal for an occurrence and the one that replaces it, which so keeps its place in line.
#[derive(PartialEq)]
pub(super) struct Plan {
    pub routine: RoutineId,
    pub bot: Option<BotId>,
    pub name: String,
    pub check: Option<String>,
    ceiling: Vec<BotId>,
    cap: RunCap,
    private: bool,
    request: String,
    asker: Asker,
}

/// What a trigger brought before a pause is kept until the pause ends.
pub(super) fn is_held(record: &RoutineRecord, run: &Run) -> bool {
    record.paused && run.cause != RunCause::Asked
}

impl Plan {
    /// `None` if no run is ready to start.
    pub fn read(tables: &Tables<'_>, routine: RoutineId) -> Result<Option<Self>> {
        let Some(run) = tables.waiting_run(routine)? else { return Ok(None) };
        let record = tables.routine_record(routine)?;
        if is_held(&record, &run) {
            return Ok(None);
        }
        let mut asker: Asker = tables.asker(run.id)?.unwrap_or_default();
        // A bot that has been removed pays for nothing. As a holder, it allows nothing.
        asker
            .payers
            .retain(|(bot, ..)| !matches!(tables.bot(*bot), Err(Problem::UnknownBot { .. })));
        let private = record.private
            || asker.private
            || tables.backlog(routine)?.private
            || tables.last_report(routine)?.is_some_and(|report| report.private);
        let RoutineRecord { bot, settings, ceiling, request, .. } = record;
        let (name, check, cap) = (settings.name, settings.check, settings.cap);
        let request = request.unwrap_or(settings.prompt);
        Ok(Some(Self { routine, bot, name, check, ceiling, cap, private, request, asker }))
    }

    pub fn mandate(&self) -> Mandate {
        let mut holders = [&self.ceiling[..], &self.asker.holders].concat();
        holders.retain(|holder| Some(*holder) != self.bot);
        holders.sort();
        holders.dedup();
        let callers = self.asker.payers.iter().map(|&(bot, turn, cap)| Payer { bot, turn, cap });
        Mandate {
            holders,
            callers: callers.collect(),
            cap: self.cap,
            hops: self.asker.hops,
            denied_on: self.asker.denied_on.clone(),
            private: self.private,
            request: self.request.clone(),
            unanswered: Some(CancellationToken::new()),
            ..Mandate::of(Origin::Routine { routine: self.routine })
        }
    }
}
