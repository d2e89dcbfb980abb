//! Takes one call through the gate: finds what the gate needs to know, and asks the person.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anybot_permissions::{
    Action, Decision, Effect, Findings, Need, Permit, Places, Question, Reach, Topic, decide,
};
use anybot_protocol::{Answer, Ask, AskState, Coverage, HOST, OWN_COMPUTER, Ruling, Subject};
use anybot_tools::Prepared;
use tokio::task::block_in_place;

use super::{Turn, refusal};
use crate::Result;

/// Parsing a longer one could hold up other bots' replies.
const QUICK_COMMAND_BYTES: usize = 2000;

pub(super) enum Passage {
    Permitted(Permit),
    /// The call does not run. `text` tells the model why.
    Barred {
        text: String,
        ruling: Option<Ruling>,
    },
}

impl Passage {
    fn failed(text: String) -> Self {
        Self::Barred { text, ruling: None }
    }
}

impl Turn<'_> {
    /// `summary` is for a request and the log. `waiting` is called before anything that can take long.
    pub(super) async fn pass_gate(
        &self,
        call: &Prepared,
        summary: &str,
        waiting: impl Fn() -> Result<()>,
    ) -> Result<Passage> {
        let mut floor = None;
        let effect = call.effect();
        let works = self.worker.services.sandbox.is_known_to_work();
        let mut findings = Findings { sandbox: works.then_some(Ok(())), ..Findings::default() };
        let passage = loop {
            let outcome = match self.decide(&effect, &findings)? {
                Decision::Allow(permit) => Some(Passage::Permitted(permit)),
                Decision::Refuse(why) => Some(refusal::barred(why)),
                Decision::Find(need) => {
                    if need == Need::Review {
                        waiting()?;
                    }
                    self.find(need, call, &mut findings).await?
                }
                // The answer to a question before it may settle this one too.
                Decision::Ask(_) if floor.is_none() => {
                    waiting()?;
                    floor = Some(self.running.at_gate.lock().await);
                    None
                }
                Decision::Ask(question) => {
                    self.put_question(call, summary, question, &mut findings).await?
                }
            };
            if let Some(passage) = outcome {
                break passage;
            }
        };
        let ruling = match &passage {
            Passage::Permitted(permit) => permit.ruling(),
            Passage::Barred { ruling, .. } => ruling.as_ref(),
        };
        if matches!(effect.action, Action::ControlScreen { .. })
            && ruling == Some(&Ruling::DirectMode)
        {
            self.worker.memory.lock().screen_reviewed = true;
        }
        if let Some(ruling) = ruling {
            let computer = if call.on_server().is_some() { "" } else { &effect.computer };
            self.worker.services.log(self.worker.id, computer, summary, ruling)?;
        }
        Ok(passage)
    }

    fn decide(&self, effect: &Effect, findings: &Findings) -> Result<Decision> {
        let mut situation = self.worker.situation()?;
        if let Action::ServerTool { server, .. } = effect.action {
            situation.server = self.worker.services.server_terms(server);
        }
        let decide = || decide(effect, &situation, findings);
        Ok(match &effect.action {
            Action::Run { command, .. } if command.len() > QUICK_COMMAND_BYTES => {
                block_in_place(decide)
            }
            _ => decide(),
        })
    }

    async fn find(
        &self,
        need: Need,
        call: &Prepared,
        findings: &mut Findings,
    ) -> Result<Option<Passage>> {
        let (services, effect) = (&self.worker.services, call.effect());
        match need {
            Need::Sandbox => findings.sandbox = Some(services.sandbox.check(&services.site).await),
            Need::Undo(targets) => findings.undoable = Some(services.can_record(targets).await?),
            Need::Review => findings.verdict = Some(self.review(&effect, findings).await?),
            Need::Profile => {
                let Action::Browse { profile, .. } = &effect.action else { return Ok(None) };
                match self.profile(profile.as_deref())? {
                    Ok(profile) => findings.profile = Some(profile),
                    Err(text) => return Ok(Some(Passage::failed(text))),
                }
            }
            Need::Submission => {
                let Some((call, profile)) = call.in_browser().zip(findings.profile.as_ref()) else {
                    return Ok(None);
                };
                match Box::pin(self.submission(call, profile)).await? {
                    Ok(submission) => findings.submission = Some(submission),
                    Err(text) => return Ok(Some(Passage::failed(text))),
                }
            }
            Need::Places(paths) => match self.places(&effect.computer, paths).await? {
                Ok(places) => findings.places = Some(places),
                Err(error) => return Ok(Some(Passage::failed(anybot_tools::worded(error)))),
            },
        }
        Ok(None)
    }

    async fn places(
        &self,
        computer: &str,
        paths: Vec<String>,
    ) -> Result<std::result::Result<Places, anybot_computers::Error>> {
        let services = &self.worker.services;
        let (home, on_host) = match computer {
            OWN_COMPUTER => (self.worker.folder.clone(), false),
            HOST => (services.site.person_home.clone(), true),
            remote => return Ok(services.remotes.places(services, remote, paths).await),
        };
        let resolve = move |services: &crate::Services| {
            let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
            let home = real(&home);
            let resolved = paths.into_iter().map(|path| {
                let place = anybot_computers::resolve(&home, &path)?;
                Ok((path, place))
            });
            let site = Some(&services.site).filter(|_| on_host);
            Ok(resolved.collect::<std::result::Result<HashMap<_, _>, _>>().map(|resolved| Places {
                own: site.iter().flat_map(|site| &site.hidden).map(|path| real(path)).collect(),
                installation: site.map(|site| real(&site.program)),
                home,
                resolved,
            }))
        };
        services.blocking(resolve).await
    }

    /// `None` if the gate should decide again.
    async fn put_question(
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

        let mut memory = self.worker.memory.lock();
        match (answer, &question.topic) {
            (Answer::Deny { reason }, topic) => {
                let is_a_deed = matches!(
                    topic,
                    Topic::Action { .. } | Topic::Submit(_) | Topic::Right(Coverage::ControlScreen)
                );
                if is_a_deed {
                    memory.denied_on.push(effect.computer);
                }
                return Ok(Some(refusal::denied(topic, &reason)));
            }
            (Answer::Once, Topic::ComputerTools) => memory.computer_tools = true,
            // "Always" turns on only this bot's switch, and not that of a bot that it works for.
            (_, Topic::ComputerTools) if !self.running.mandate.holders.is_empty() => {
                memory.computer_tools = true
            }
            (Answer::Once, Topic::LocalExecution) => memory.local_execution = true,
            // The switch is on now, and turning it off again must take hold.
            (_, Topic::ComputerTools | Topic::LocalExecution) => {}
            (answer, Topic::Right(right)) => {
                findings.allowed = Some(right.clone());
                // "Always" lives on in its grant, and revoking that must take hold.
                memory.allowed.extend((answer != Answer::Always).then(|| right.clone()));
            }
            (_, Topic::Action { .. } | Topic::Submit(_)) => {
                findings.approved = true;
                memory.confirmed.extend(&question.confirms);
            }
        }
        Ok(None)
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
