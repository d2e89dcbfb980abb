//! Puts the gate's question to the person, and keeps the answer.

use std::path::PathBuf;

use anybot_permissions::{Action, Decision, Effect, Findings, Question, Reach, Topic};
use anybot_protocol::{Answer, Ask, AskState, Coverage, HOST, Subject};
use anybot_tools::Prepared;

use super::gate::Passage;
use super::{Turn, refusal};
use crate::Result;

impl Turn<'_> {
    /// `None` if the gate should decide again.
    pub(super) async fn put_question(
        &self,
        call: &Prepared,
        summary: &str,
        question: Question,
        findings: &mut Findings,
    ) -> Result<Option<Passage>> {
        let effect = call.effect();
        if let Some(call) = call.on_screen()
            && let Some(text) = Box::pin(self.screen_obstacle(call, &effect.computer)).await?
        {
            return Ok(Some(Passage::failed(text)));
        }
        let subject = match self.subject(call, &question.topic).await {
            Ok(subject) => subject,
            Err(text) => return Ok(Some(Passage::failed(text))),
        };
        let ask = Ask {
            computer: effect.computer.clone(),
            subject,
            cautions: question.cautions.clone(),
            always: question.always.clone(),
            state: AskState::Open,
        };
        let answer = tokio::select! {
            biased;
            answer = self.worker.ask(self.id, summary.to_owned(), ask) => answer?,
            outdated = self.until_outdated(&effect, &question, findings) => return outdated.map(|()| None),
        };
        // Whatever withdrew it is about to drop this turn.
        let Some(answer) = answer else { return std::future::pending().await };

        Ok(self.keep_answer(answer, call, &question, findings))
    }

    /// Keeps what the answer settles, for this call or the rest of the turn. A denial bars the call.
    fn keep_answer(
        &self,
        answer: Answer,
        call: &Prepared,
        question: &Question,
        findings: &mut Findings,
    ) -> Option<Passage> {
        let mut answered = self.worker.answered.lock();
        match (answer, &question.topic) {
            (Answer::Deny { reason }, topic) => {
                let is_a_deed = matches!(
                    topic,
                    Topic::Action { .. } | Topic::Submit(_) | Topic::Right(Coverage::ControlScreen)
                );
                if is_a_deed {
                    answered.denied_on.push(call.effect().computer);
                    // What a server does with the person's rights, a command of theirs could too.
                    answered.denied_on.extend(call.on_server().map(|_| HOST.to_owned()));
                }
                return Some(refusal::denied(topic, &reason));
            }
            (Answer::Once, Topic::ComputerTools) => answered.computer_tools = true,
            // "Always" turns on only this bot's switch, and not that of a bot that it works for.
            (_, Topic::ComputerTools) if !self.running.mandate.holders.is_empty() => {
                answered.computer_tools = true
            }
            (Answer::Once, Topic::LocalExecution) => answered.local_execution = true,
            // The switch is on now, and turning it off again must take hold.
            (_, Topic::ComputerTools | Topic::LocalExecution) => {}
            (answer, Topic::Right(right)) => {
                findings.allowed = Some(right.clone());
                // "Always" lives on in its grant, and revoking that must take hold.
                answered.allowed.extend((answer != Answer::Always).then(|| right.clone()));
            }
            (_, Topic::Action { .. } | Topic::Submit(_)) => {
                findings.approved = true;
                answered.confirmed.extend(&question.confirms);
            }
        }
        None
    }

    /// Returns once a change of settings or grants has made this the wrong question.
    async fn until_outdated(
        &self,
        effect: &Effect,
        question: &Question,
        findings: &Findings,
    ) -> Result<()> {
        let mut changes = self.worker.services.rules_changed.subscribe();
        loop {
            match self.decide(effect, findings)? {
                Decision::Ask(now) if now == *question => _ = changes.changed().await,
                _ => return Ok(()),
            }
        }
    }

    /// The card's content. A change that cannot be made fails here, without troubling the person.
    async fn subject(
        &self,
        call: &Prepared,
        topic: &Topic,
    ) -> std::result::Result<Subject, String> {
        let (reach, sandboxed, preview) = match topic {
            Topic::ComputerTools => return Ok(Subject::ComputerTools),
            Topic::LocalExecution => return Ok(Subject::LocalExecution),
            Topic::Right(Coverage::Profile { name, .. }) => {
                return Ok(Subject::Profile { name: name.clone() });
            }
            Topic::Right(Coverage::SeeScreen) => return Ok(Subject::SeeScreen),
            Topic::Right(Coverage::ReadBrowser) => return Ok(Subject::ReadBrowser),
            Topic::Right(_) => return Ok(Subject::ControlScreen),
            Topic::Submit(submission) => {
                return Ok(Subject::Submit { submission: submission.clone() });
            }
            Topic::Action { reach, sandboxed, preview } => (reach, *sandboxed, preview),
        };
        if let Some(used) = call.on_server() {
            let (server, tool) = (used.server_name.clone(), used.tool.clone());
            return Ok(Subject::ServerTool { server, tool, arguments: call.arguments() });
        }
        let text = |path: &PathBuf| path.to_string_lossy().into_owned();
        let (place, writes) = match reach {
            Reach::Own | Reach::Profile { .. } => (None, &[][..]),
            Reach::Read(place) | Reach::Write(place) | Reach::Look { cwd: place, .. } => {
                (Some(text(place)), &[][..])
            }
            Reach::Run { cwd, writes, .. } => (Some(text(cwd)), &writes[..]),
        };
        Ok(match call.effect().action {
            Action::Run { command, .. } => {
                let writes = sandboxed.then(|| writes.iter().map(text).collect());
                Subject::Command { command, cwd: place, writes }
            }
            Action::App(_) => {
                Subject::App { tool: call.name().to_owned(), arguments: call.arguments() }
            }
            _ => {
                let diff = match preview {
                    Some(permit) => call.preview(permit, self.worker).await?,
                    None => String::new(),
                };
                Subject::Change { path: place.unwrap_or_else(|| call.title()), diff }
            }
        })
    }
}
