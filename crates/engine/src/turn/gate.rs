//! Takes one call through the gate: finds what the gate needs to know, until it has decided.

use std::collections::HashMap;
use std::path::Path;

use anybot_permissions::{Action, Decision, Effect, Findings, Need, Permit, Places, decide};
use anybot_protocol::{HOST, OWN_COMPUTER, Ruling};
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
    pub fn failed(text: String) -> Self {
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
            self.worker.answered.lock().screen_reviewed = true;
        }
        if let Some(ruling) = ruling {
            let computer = if call.on_server().is_some() { "" } else { &effect.computer };
            self.worker.services.log(self.worker.id, computer, summary, ruling)?;
        }
        Ok(passage)
    }

    pub(super) fn decide(&self, effect: &Effect, findings: &Findings) -> Result<Decision> {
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
}
