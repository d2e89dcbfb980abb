//! `anybot requests`, `allow` and `deny`

use anybot_protocol::request::{AnswerRequest, ListRequests};
use anybot_protocol::{Answer, AskState, ItemId};
use serde_json::json;

use super::{Result, Session, card, output};

impl Session<'_> {
    pub(super) async fn list_requests(&mut self) -> Result {
        let requests = self.client.call(ListRequests {}).await?;
        let names = self.bot_names().await?;
        if requests.is_empty() && !self.output.json {
            output::remark(&self.output.words.get("cli-requests-none"));
        }
        for open in &requests {
            let Some(bot) = names.get(&open.bot) else { continue };
            let line = json!({
                "id": open.id,
                "bot": bot,
                "computer": open.ask.computer,
                "summary": open.summary,
                "subject": open.ask.subject,
                "cautions": open.ask.cautions,
                "always": open.ask.always,
            });
            self.output.result(&line, |words| {
                format!("{}\n{}\n", card::card(open, bot, words), card::how_to_answer(open, words))
            })?;
        }
        Ok(())
    }

    pub(super) async fn answer(&mut self, id: i64, answer: Answer) -> Result {
        self.client.call(AnswerRequest { request: ItemId(id), answer: answer.clone() }).await?;
        let line = json!({ "id": id, "answer": answer });
        Ok(self.output.result(&line, |words| card::state(&AskState::Answered { answer }, words))?)
    }
}
