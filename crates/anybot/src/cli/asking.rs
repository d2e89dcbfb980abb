//! Puts requests to the person while a command follows a turn.

use std::collections::HashSet;

use anybot_protocol::request::AnswerRequest;
use anybot_protocol::{Answer, ItemId, OpenAsk};

use super::card;
use super::output::{self, Output};
use super::terminal::Question;

pub struct Asker<'a> {
    output: &'a Output,
    /// Each with the name of its bot.
    open: Vec<(String, OpenAsk)>,
    shown: HashSet<ItemId>,
    prompting: Option<(OpenAsk, Question)>,
}

impl<'a> Asker<'a> {
    pub fn new(output: &'a Output) -> Self {
        Self { output, open: Vec::new(), shown: HashSet::new(), prompting: None }
    }

    /// Takes all the open requests. A prompt for one that is no longer among them ends.
    pub fn load(&mut self, requests: Vec<(String, OpenAsk)>) {
        self.prompting.take_if(|(asked, _)| requests.iter().all(|(_, open)| open.id != asked.id));
        self.open = requests;
    }

    pub fn has_shown(&self, request: ItemId) -> bool {
        self.shown.contains(&request)
    }

    pub fn has_due(&self) -> bool {
        self.open.iter().any(|(_, open)| !self.has_shown(open.id))
    }

    pub fn is_prompting(&self) -> bool {
        self.prompting.is_some()
    }

    /// The oldest request that is yet to be shown, unless a prompt is waiting.
    pub fn take_due(&mut self) -> Option<(String, OpenAsk)> {
        let is_free = self.prompting.is_none();
        self.open.iter().find(|(_, open)| is_free && self.shown.insert(open.id)).cloned()
    }

    pub fn show(&mut self, bot: &str, open: OpenAsk) {
        let words = &self.output.words;
        let card = card::card(&open, bot, words);
        let prompt = if open.ask.always.is_some() { "cli-prompt-always" } else { "cli-prompt" };
        match Question::ask(&card, words.get(prompt)) {
            Some(question) => self.prompting = Some((open, question)),
            None => {
                output::remark(&card);
                self.leave(&open);
            }
        }
    }

    /// `None` when the person closes the prompt. Never returns without one. Safe to cancel.
    pub async fn answer(&mut self) -> Option<AnswerRequest> {
        let Some((open, question)) = &mut self.prompting else {
            return std::future::pending().await;
        };
        while let Some(typed) = question.answer().await {
            if let Some(answer) = understand(&typed, open.ask.always.is_some()) {
                let request = open.id;
                self.prompting = None;
                return Some(AnswerRequest { request, answer });
            }
        }
        let (open, question) = self.prompting.take()?;
        drop(question);
        self.leave(&open);
        None
    }

    /// Leaves a request to be answered from elsewhere.
    fn leave(&self, open: &OpenAsk) {
        output::remark(&card::how_to_answer(open, &self.output.words));
        output::remark(&self.output.words.get("cli-waiting"));
    }
}

/// What lasts must be spelled out, and a yes with more after it may be a condition.
fn understand(typed: &str, offers_always: bool) -> Option<Answer> {
    let (word, rest) = typed.split_once([' ', ',', '，']).unwrap_or((typed, ""));
    match (word.to_lowercase().as_str(), rest.trim()) {
        ("y" | "yes", "") => Some(Answer::Once),
        ("always", "") if offers_always => Some(Answer::Always),
        ("n" | "no", reason) => Some(Answer::Deny { reason: reason.to_owned() }),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_answer_counts() {
        for typed in ["", "a", "ok", "yesterday", "yes but not that", "always ask me", "nothing"] {
            assert_eq!(understand(typed, true), None, "{typed}");
        }
        assert_eq!(understand("Y", true), Some(Answer::Once));
        assert_eq!(understand("always", true), Some(Answer::Always));
        assert_eq!(understand("always", false), None);
        assert_eq!(understand("No, 先備份", true), Some(Answer::Deny { reason: "先備份".into() }));
    }
}
