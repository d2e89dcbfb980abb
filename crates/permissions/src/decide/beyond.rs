//! Browsers and the person's screen, which no sandbox confines.

use anybot_protocol::{Caution, Coverage, Level, Profile, Rule, Ruling};

use super::{Case, Halt};
use crate::{Action, Decision, Need, Question, Reach, Refusal, Rights, Topic, Verdict};

/// Where the bots behind a turn stand on one right.
enum Leave {
    Given(Option<Ruling>),
    /// Nobody has given it, and direct mode does not ask.
    Direct,
    Missing(Question),
}

impl Case<'_> {
    /// `None` for what a sandbox decides.
    pub(super) fn beyond_files(&self) -> Result<Option<Decision>, Halt> {
        Ok(Some(match &self.effect.action {
            Action::Browse { acts, .. } => self.in_browser(*acts)?,
            Action::ReadBrowser => self.looking(Coverage::ReadBrowser)?,
            Action::SeeScreen if self.is_host() => self.looking(Coverage::SeeScreen)?,
            Action::ControlScreen { typed } if self.is_host() => {
                self.controlling(typed.is_some())?
            }
            _ => return Ok(None),
        }))
    }

    fn looking(&self, right: Coverage) -> Result<Decision, Halt> {
        Ok(match self.leave(right, |_| true)? {
            Leave::Given(ruling) => self.allow(Reach::Own, ruling),
            Leave::Direct => self.allow(Reach::Own, Some(Ruling::DirectMode)),
            Leave::Missing(question) => Decision::Ask(question),
        })
    }

    fn controlling(&self, types: bool) -> Result<Decision, Halt> {
        let right = Coverage::ControlScreen;
        let ask = |caution| Decision::Ask(question(right.clone(), vec![caution], false));
        let leave = self.leave(right.clone(), |_| true)?;
        // The keyboard is a way to do whatever was denied.
        if self.was_denied() && self.findings.allowed.as_ref() != Some(&right) {
            return Ok(ask(Caution::DeniedBefore));
        }
        Ok(match leave {
            Leave::Given(ruling) => self.allow(Reach::Own, ruling),
            Leave::Missing(question) => Decision::Ask(question),
            // A click says nothing to a reviewer, so the request is judged once, and then each text.
            Leave::Direct if self.situation.answered.screen_reviewed && !types => {
                self.allow(Reach::Own, Some(Ruling::DirectMode))
            }
            Leave::Direct => match self.ask_rules_say()? {
                Some(caution) => ask(caution),
                None => self.allow(Reach::Own, Some(Ruling::DirectMode)),
            },
        })
    }

    fn in_browser(&self, acts: bool) -> Result<Decision, Halt> {
        let profile = self.findings.profile.as_ref().ok_or(Halt::Find(Need::Profile))?;
        let Profile { id, name, maker, has_logins, .. } = profile;
        let is_guarded = name.is_some() || *has_logins;
        let needs_leave = |holder: &Rights| is_guarded && (maker.is_none() || holder.bot != *maker);
        let ruling = match self
            .leave(Coverage::Profile { profile: *id, name: name.clone() }, needs_leave)?
        {
            Leave::Given(ruling) => ruling,
            Leave::Direct => Some(Ruling::DirectMode),
            Leave::Missing(question) => return Ok(Decision::Ask(question)),
        };
        let reach = |submission| Reach::Profile { profile: Box::new(profile.clone()), submission };
        if !(acts && *has_logins) {
            return Ok(self.allow(reach(None), ruling));
        }
        let found = self.findings.submission.clone().ok_or(Halt::Find(Need::Submission))?;
        let Some(submission) = found else { return Ok(self.allow(reach(None), ruling)) };
        if self.findings.approved {
            return Ok(self.allow(reach(Some(submission)), Some(Ruling::Person)));
        }
        let caution =
            if self.was_denied() { Some(Caution::DeniedBefore) } else { self.ask_rules_say()? };
        Ok(match caution {
            None => self.allow(reach(Some(submission)), ruling),
            Some(caution) => Decision::Ask(Question {
                topic: Topic::Submit(submission),
                cautions: vec![caution],
                always: None,
                confirms: Vec::new(),
            }),
        })
    }

    /// Why the "Always ask" rules want the person asked, if they do.
    fn ask_rules_say(&self) -> Result<Option<Caution>, Halt> {
        let rules = &self.situation.settings.ask_rules;
        if rules.iter().all(|rule| *rule == Rule::NewSite) {
            return Ok(None);
        }
        Ok(match self.findings.verdict.as_ref().ok_or(Halt::Find(Need::Review))? {
            Verdict::Ask(rule) => Some(Caution::Rule { rule: rule.clone() }),
            Verdict::Allow(rule) => {
                rules.contains(rule).then(|| Caution::Rule { rule: rule.clone() })
            }
            Verdict::NoMatch => None,
            Verdict::Doubt => Some(Caution::Unreviewed),
        })
    }

    fn leave(&self, right: Coverage, needs_it: impl Fn(&Rights) -> bool) -> Result<Leave, Halt> {
        let holders = self.situation.rights.iter().filter(|holder| needs_it(holder));
        let of_holder = |holder: &Rights| -> Vec<_> {
            let grants = holder.grants.iter().filter(|grant| grant.coverage == right);
            let levels: Vec<_> = grants.map(|grant| Some(grant.level)).collect();
            if levels.is_empty() { vec![None] } else { levels }
        };
        let levels: Vec<_> = holders.flat_map(of_holder).collect();
        let has = |level| levels.contains(&Some(level));
        if has(Level::Never) {
            return Err(Refusal::Never { coverage: right }.into());
        }
        let is_allowed = self.findings.allowed.as_ref() == Some(&right)
            || !has(Level::AskEveryTime) && self.situation.answered.allowed.contains(&right);
        let wants_asking = has(Level::AskEveryTime) || has(Level::AskFirst);
        Ok(match () {
            () if levels.is_empty() => Leave::Given(None),
            () if is_allowed => Leave::Given(Some(Ruling::Person)),
            () if wants_asking => {
                Leave::Missing(question(right, Vec::new(), !has(Level::AskEveryTime)))
            }
            () if !levels.contains(&None) => Leave::Given(Some(Ruling::Grant { coverage: right })),
            () if self.situation.settings.direct_mode => Leave::Direct,
            () => Leave::Missing(question(right, Vec::new(), true)),
        })
    }
}

fn question(right: Coverage, cautions: Vec<Caution>, offers_always: bool) -> Question {
    let always = offers_always.then(|| vec![right.clone()]);
    Question { topic: Topic::Right(right), cautions, always, confirms: Vec::new() }
}
