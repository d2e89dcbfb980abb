//! The person's part in a turn: switches, and answers to requests.

use anybot_protocol::request::*;
use anybot_protocol::*;
use serde_json::Value;

use crate::App;
use crate::scripted::Reply;

/// A finished turn of one call.
#[derive(Debug)]
pub struct Called {
    /// What the model was told.
    pub result: String,
    pub call: ToolCall,
    /// The requests that it raised, in order.
    pub asked: Vec<Ask>,
}

pub fn deny() -> Answer {
    Answer::Deny { reason: String::new() }
}

impl App {
    pub async fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) -> Settings {
        let mut settings = self.call(GetSettings {}).await;
        change(&mut settings);
        self.call(SaveSettings { settings, from: None }).await
    }

    pub async fn allow_host(&mut self) {
        self.change_settings(|settings| settings.local_execution = true).await;
    }

    /// Starts a turn of one call without waiting for it.
    pub async fn start_tool(&mut self, name: &str, arguments: Value) -> TurnId {
        self.model.push(Reply::call(name, arguments));
        self.send("go").await
    }

    /// Waits for the next request to open.
    pub async fn request(&mut self) -> (ItemId, Ask) {
        self.event(opened).await
    }

    pub async fn answer(&mut self, request: ItemId, answer: Answer) {
        self.call(AnswerRequest { request, answer }).await;
    }

    /// Gives these answers in order until the turn settles, and returns what was asked. Panics if
    /// the turn asks more often, or less.
    pub async fn answer_all(&mut self, turn: TurnId, answers: &[Answer]) -> Vec<Ask> {
        let mut asked = Vec::new();
        let next = |event| match event {
            Event::Settled { settlement } if settlement.turn_id == turn => Some(Err(settlement)),
            other => opened(other).map(Ok),
        };
        let settlement = loop {
            let (request, ask) = match self.event(next).await {
                Ok(opened) => opened,
                Err(settlement) => break settlement,
            };
            let answer =
                answers.get(asked.len()).unwrap_or_else(|| panic!("it also asked {ask:?}"));
            self.answer(request, answer.clone()).await;
            asked.push(ask);
        };
        let history = self.history().await;
        let last = &history[history.len().saturating_sub(3)..];
        assert_eq!(asked.len(), answers.len(), "it asked only {asked:?}, and ended with {last:?}");
        assert_eq!(settlement.outcome, Outcome::Success, "{last:?}");
        asked
    }

    /// A turn of one call, which must raise exactly one request for each of `answers`.
    pub async fn tool_answering(
        &mut self,
        name: &str,
        arguments: Value,
        answers: &[Answer],
    ) -> Called {
        let turn = self.start_tool(name, arguments).await;
        let asked = self.answer_all(turn, answers).await;
        let last_call = |item: Item| match item.body {
            Body::ToolCall(call) => Some((item.text, call)),
            _ => None,
        };
        let (result, call) = self.history().await.into_iter().rev().find_map(last_call).unwrap();
        Called { result, call, asked }
    }
}

fn opened(event: Event) -> Option<(ItemId, Ask)> {
    match event {
        Event::Item { item: Item { id, body: Body::Request(ask), .. }, .. } => {
            (ask.state == AskState::Open).then_some((id, ask))
        }
        _ => None,
    }
}
