//! A watch looks outside any turn, where no question about a new site would stop it from carrying
//! off what this turn has read. So the person sees its command first, and its page is put to the
//! question now, as a fetch would be.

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
        if !self.worker.services.store.read(|tables| tables.bounds(self.lane))?.private {
            return Ok(());
        }
        match trigger.map(triggers::parse) {
            Some(Ok(Trigger::Watch { command })) => self.confirm_command(tool, name, command).await,
            Some(Ok(Trigger::Page { url, .. })) => self.confirm_page(&url).await,
            _ => Ok(()),
        }
    }

    async fn confirm_page(&self, url: &str) -> Attempt<()> {
        let url = anybot_web::address(url).map_err(Setback::Advice)?;
        let checked = anybot_web::check(&self.worker.ways.for_visits(), &url).await;
        checked.map_err(|error| Setback::Advice(format!("Nothing was saved. {error}")))
    }

    async fn confirm_command(&self, tool: &str, name: &str, command: String) -> Attempt<()> {
        let (worker, services) = (self.worker, &self.worker.services);
        let gate_has_asked = self.running.mandate.origin != Origin::Person
            || !worker.answered.lock().denied_on.is_empty();
        if gate_has_asked {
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
        worker.answered.lock().denied_on.push(OWN_COMPUTER.into());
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
