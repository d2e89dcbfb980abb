//! The tools of MCP servers. Nothing confines or undoes them, so no mode stands in for the person.

use anybot_protocol::{Caution, Coverage, Grant, Level, Ruling, ServerId};

use super::Case;
use crate::{Decision, Question, Reach, Refusal, Rights, Topic};

impl Case<'_> {
    pub(super) fn on_server(
        &self,
        server: ServerId,
        tool: &str,
        read_only: bool,
    ) -> Result<Decision, Refusal> {
        let (rights, answered) = (&self.situation.rights, &self.situation.answered);
        let terms = self.situation.server.as_ref().ok_or(Refusal::ServerOff)?;
        let has_it = |holder: &Rights| holder.bot.is_some_and(|bot| terms.bots.contains(&bot));
        if !rights.first().is_some_and(has_it) {
            return Err(Refusal::ServerOff);
        }
        if terms.is_program && self.situation.locks.local_execution == Some(false) {
            return Err(Refusal::Locked);
        }
        if !terms.is_program && rights.iter().any(|holder| !holder.network) {
            return Err(Refusal::Offline);
        }

        let coverage = Coverage::ServerTool { server, name: terms.name.clone(), tool: tool.into() };
        let grants = rights.iter().flat_map(|holder| &holder.grants);
        let grants: Vec<_> = grants.filter(|grant| grant.coverage == coverage).collect();
        let has = |level| grants.iter().any(|grant| grant.level == level);
        if has(Level::Never) {
            return Err(Refusal::Never { coverage });
        }
        if self.findings.approved {
            return Ok(self.allow(Reach::Own, Some(Ruling::Person)));
        }
        let unconfirmed = grants.iter().filter(|grant| grant.level == Level::AskFirst);
        let confirms: Vec<_> = unconfirmed
            .map(|grant| grant.id)
            .filter(|id| !answered.confirmed.contains(id))
            .collect();
        let is_trusted = read_only && terms.trusts_read_only;
        // A server could be a way to do whatever was denied, on any computer.
        let was_denied = !is_trusted && !answered.denied_on.is_empty();
        // A bot's own grant lies idle while the server is off for it.
        let is_granted = |holder: &Rights| {
            let counts = |grant: &Grant| has_it(holder) || grant.for_bot.is_some();
            holder.grants.iter().any(|grant| grant.coverage == coverage && counts(grant))
        };
        if !has(Level::AskEveryTime) && confirms.is_empty() && !was_denied {
            if rights.iter().all(is_granted) {
                return Ok(self.allow(Reach::Own, Some(Ruling::Grant { coverage })));
            }
            if is_trusted && rights.iter().all(|holder| has_it(holder) || is_granted(holder)) {
                return Ok(self.allow(Reach::Own, Some(Ruling::OnlyReads)));
            }
        }
        let cautions =
            [was_denied.then_some(Caution::DeniedBefore), (!is_trusted).then_some(Caution::NoUndo)];
        Ok(Decision::Ask(Question {
            topic: Topic::Action { reach: Reach::Own, sandboxed: false, preview: None },
            cautions: cautions.into_iter().flatten().collect(),
            always: (!has(Level::AskEveryTime)).then(|| vec![coverage]),
            confirms,
        }))
    }
}
