//! One question to the person about a site or an address.

use std::sync::Arc;

use anybot_permissions::connect::{Attempt, Judgement};
use anybot_protocol::{
    Answer, Ask, AskState, Caution, Coverage, Problem, Rule, Ruling, Subject, TurnId,
};
use tokio::sync::{OwnedMutexGuard, oneshot};

use super::guard::BotGuard;
use super::reasons;
use crate::Result;
use crate::worker::Worker;

pub struct Card {
    pub guard: BotGuard,
    pub worker: Arc<Worker>,
    pub turn: TurnId,
    pub attempt: Attempt,
    pub subject: Subject,
    pub coverage: Coverage,
}

impl Card {
    /// Returns once the card has closed, for whatever reason. If this is dropped, the card for an
    /// address goes too. That for a site stays, since its answer serves the whole topic.
    pub async fn put(self, floor: OwnedMutexGuard<()>) -> Result<()> {
        if !matches!(self.subject, Subject::Site { .. }) {
            return self.ask().await.map(drop);
        }
        let (connection, closed) = oneshot::channel();
        tokio::spawn(async move {
            let allowed = self.ask().await;
            if allowed == Ok(true) && connection.is_closed() {
                self.worker.tell_model(reasons::allowed_late(&self.summary()));
            }
            drop(floor);
            let _ = connection.send(allowed.map(drop));
        });
        closed.await.map_err(|_| Problem::ShuttingDown)?
    }

    /// Whether the person said yes.
    async fn ask(&self) -> Result<bool> {
        let Self { guard, worker, turn, subject, coverage, .. } = self;
        let settings = worker.situation()?.settings;
        let by_rule = matches!(subject, Subject::Site { .. })
            && settings.direct_mode
            && settings.ask_rules.contains(&Rule::NewSite);
        let ask = Ask {
            computer: guard.computer.to_owned(),
            subject: subject.clone(),
            cautions: Vec::from_iter(by_rule.then_some(Caution::Rule { rule: Rule::NewSite })),
            always: Some(vec![coverage.clone()]),
            state: AskState::Open,
        };
        let summary = self.summary();
        let answer = tokio::select! {
            biased;
            answer = worker.ask(*turn, summary.clone(), ask) => answer?,
            outdated = self.until_outdated() => outdated.map(|()| None)?,
        };
        let Some(answer) = answer else { return Ok(false) };
        let ruling = match &answer {
            Answer::Deny { reason } => {
                worker.tell_model(reasons::denied(&summary, reason));
                Ruling::Denied
            }
            _ => Ruling::Person,
        };
        guard.ledger(worker).note(*turn, coverage.clone(), answer);
        worker.services.log(worker.id, guard.computer, &summary, &ruling)?;
        Ok(ruling == Ruling::Person)
    }

    /// Returns once a change of settings or grants has made this the wrong question.
    async fn until_outdated(&self) -> Result<()> {
        let mut changes = self.worker.services.rules_changed.subscribe();
        loop {
            match self.guard.judge(&self.worker, &self.attempt)? {
                Judgement::Ask { subject, .. } if subject == self.subject => {
                    _ = changes.changed().await;
                }
                _ => return Ok(()),
            }
        }
    }

    fn summary(&self) -> String {
        match &self.subject {
            Subject::Site { host } => host.clone(),
            _ => self.attempt.destination.to_string(),
        }
    }
}
