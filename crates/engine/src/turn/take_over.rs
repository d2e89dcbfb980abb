//! `request_takeover`: the bot waits while the person steps in.

use anybot_protocol::{Answer, Ask, AskState, OWN_COMPUTER, Subject, Surface};
use anybot_tools::Output;

use super::Turn;
use crate::Result;

impl Turn<'_> {
    /// `None` once the person has stepped in and handed back. Otherwise, what the model is told.
    pub(super) async fn ask_to_take_over(
        &self,
        surface: Surface,
        reason: String,
    ) -> Result<Option<Output>> {
        let ask = Ask {
            computer: OWN_COMPUTER.to_owned(),
            subject: Subject::TakeOver { surface, reason: reason.clone() },
            cautions: Vec::new(),
            always: None,
            state: AskState::Open,
        };
        let summary = anybot_tools::one_line(&reason);
        // Whatever withdrew it is about to drop this turn.
        let Some(answer) = self.worker.ask(self.id, summary, ask).await? else {
            return std::future::pending().await;
        };
        self.worker.hand_back().await;
        let Answer::Deny { reason } = answer else { return Ok(None) };
        let reason = if reason.is_empty() { reason } else { format!(" Their reason: {reason}") };
        Ok(Some(Output::failure(format!(
            "The person will not step in now. Never ask for a password or a code in the chat.{reason}"
        ))))
    }
}
