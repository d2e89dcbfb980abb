//! A watch looks outside any turn, where no question about a new site would stop it from carrying
//! off what this turn has read. So the person sees its command first.

use anybot_protocol::{Answer, Ask, AskState, OWN_COMPUTER, Origin, Ruling, Subject, Trigger};
use serde_json::Value;

use super::{Attempt, Setback};
use crate::triggers;
use crate::turn::Turn;

impl Turn<'_> {
    pub(super) async fn confirm_private_watch(
        &self,
        tool: &str,
        name: &str,
        trigger: Option<&Value>,
    ) -> Attempt<()> {
        let Some(Ok(Trigger::Watch { command })) = trigger.map(triggers::parse) else {
            return Ok(());
        };
        let (worker, services) = (self.worker, &self.worker.services);
        let gate_has_asked = self.running.mandate.origin != Origin::Person
            || !worker.memory.lock().denied_on.is_empty();
        if gate_has_asked || !services.store.read(|tables| tables.bounds(self.lane))?.private {
            return Ok(());
        }
        let arguments = vec![("name".into(), name.into()), ("command".into(), command)];
        let ask = Ask {
            computer: OWN_COMPUTER.into(),
            subject: Subject::App { tool: tool.into(), arguments },
            cautions: Vec::new(),
            always: None,
            state: AskState::Open,
        };
        let summary = tool.to_owned();
        // Whatever withdrew it is about to drop this turn.
        let Some(answer) = worker.ask(self.id, summary.clone(), ask).await? else {
            return std::future::pending().await;
        };
        let Answer::Deny { reason } = answer else {
            return Ok(services.log(worker.id, OWN_COMPUTER, &summary, &Ruling::Person)?);
        };
        worker.memory.lock().denied_on.push(OWN_COMPUTER.into());
        services.log(worker.id, OWN_COMPUTER, &summary, &Ruling::Denied)?;
        let mut text = String::from(
            "The person denied this watch, so nothing was saved. Do not try another way.",
        );
        if !reason.is_empty() {
            text += &format!(" Their reason: {reason}");
        }
        Err(Setback::Advice(text))
    }
}
