//! The order of the gate: refuse, then hidden files, then allowed, then ask.

mod beyond;
mod server;

use anybot_protocol::{Caution, HOST, OWN_COMPUTER, Problem, Ruling};

use crate::command::Command;
use crate::grants::{Grants, Standing};
use crate::modes::{self, Outcome};
use crate::plan::Plan;
use crate::shell::forbidden;
use crate::{
    Action, AppAction, Decision, Effect, Findings, Need, Permit, Places, Question, Reach, Refusal,
    Situation, Topic,
};

pub fn decide(effect: &Effect, situation: &Situation, findings: &Findings) -> Decision {
    Case { effect, situation, findings }.decide().unwrap_or_else(|halt| match halt {
        Halt::Refuse(refusal) => Decision::Refuse(refusal),
        Halt::Find(need) => Decision::Find(need),
    })
}

/// Why a decision ends early.
enum Halt {
    Refuse(Refusal),
    Find(Need),
}

impl From<Refusal> for Halt {
    fn from(refusal: Refusal) -> Self {
        Self::Refuse(refusal)
    }
}

struct Case<'a> {
    effect: &'a Effect,
    situation: &'a Situation,
    findings: &'a Findings,
}

impl Case<'_> {
    fn decide(&self) -> Result<Decision, Halt> {
        match self.effect.action {
            Action::App(action) => return Ok(self.in_app(action)),
            Action::Web => return Ok(self.allow(Reach::Own, None)),
            Action::ServerTool { server, ref tool, read_only } => {
                return Ok(self.on_server(server, tool, read_only)?);
            }
            _ => {}
        }
        self.refuse_outright()?;
        if self.effect.action == Action::Watch {
            return Ok(self.allow(Reach::Own, None));
        }
        if let Some(topic) = self.switch_to_ask_for() {
            return Ok(Decision::Ask(Question {
                topic,
                cautions: Vec::new(),
                always: Some(Vec::new()),
                confirms: Vec::new(),
            }));
        }
        if let Some(decision) = self.beyond_files()? {
            return Ok(decision);
        }
        if !self.is_remote() && self.findings.sandbox.is_none() {
            return Err(Halt::Find(Need::Sandbox));
        }
        match self.effect.computer.as_str() {
            OWN_COMPUTER if self.is_sandboxed() => Ok(self.allow(Reach::Own, None)),
            OWN_COMPUTER => self.on_unsealed_bot(),
            _ => self.on_persons_computer(),
        }
    }

    /// No grant or mode covers these. After a denial, a routine or a new bot could be a way round.
    fn in_app(&self, action: AppAction) -> Decision {
        let was_denied = !self.situation.answered.denied_on.is_empty();
        let asks = match action {
            AppAction::Look | AppAction::Note | AppAction::Delegate => false,
            AppAction::Change => !self.situation.by_person || was_denied,
            AppAction::Weighty => true,
        };
        if !asks || self.findings.approved {
            return self.allow(Reach::Own, asks.then_some(Ruling::Person));
        }
        Decision::Ask(Question {
            topic: Topic::Action { reach: Reach::Own, sandboxed: true, preview: None },
            cautions: Vec::from_iter(was_denied.then_some(Caution::DeniedBefore)),
            always: None,
            confirms: Vec::new(),
        })
    }

    fn refuse_outright(&self) -> Result<(), Refusal> {
        let Situation { remotes, locks, .. } = self.situation;
        let is_locked = locks.local_execution == Some(false);
        if self.is_remote() && !remotes.contains(&self.effect.computer) {
            let local = [OWN_COMPUTER, HOST].into_iter().filter(|name| *name != HOST || !is_locked);
            let available = local.map(str::to_owned).chain(remotes.iter().cloned()).collect();
            return Err(Refusal::NoSuchComputer { asked: self.effect.computer.clone(), available });
        }
        match &self.effect.action {
            Action::Watch | Action::App(_) => Ok(()),
            _ if self.is_host() && is_locked => Err(Refusal::Locked),
            Action::Run { command, .. } => {
                forbidden(command).map_or(Ok(()), |what| Err(Refusal::Forbidden { what }))
            }
            Action::SeeScreen | Action::ControlScreen { .. } if self.is_remote() => {
                Err(Refusal::NoScreen)
            }
            _ => Ok(()),
        }
    }

    fn switch_to_ask_for(&self) -> Option<Topic> {
        let Situation { rights, settings, answered, .. } = self.situation;
        let all_have_tools =
            !rights.is_empty() && rights.iter().all(|holder| holder.computer_tools);
        if !all_have_tools && !answered.computer_tools {
            return Some(Topic::ComputerTools);
        }
        (self.is_host() && !settings.local_execution && !answered.local_execution)
            .then_some(Topic::LocalExecution)
    }

    /// With no sandbox, only the gate keeps a file tool in the bot's folder, and nothing a command.
    fn on_unsealed_bot(&self) -> Result<Decision, Halt> {
        let inside = |path: &String| -> Result<_, Halt> {
            let places = self.places(|| vec![path.clone()])?;
            let real = Some(places.real(path)?).filter(|real| real.starts_with(&places.home));
            Ok(real.ok_or_else(|| Refusal::OutsideOwnFolder { path: path.clone() })?.to_owned())
        };
        let reach = match &self.effect.action {
            Action::Read { path } => Reach::Read(inside(path)?),
            Action::Write { path } => Reach::Write(inside(path)?),
            Action::Run { cwd, .. } => {
                let cwd = cwd.as_deref().unwrap_or("~");
                let places = self.places(|| vec![cwd.to_owned()])?;
                Reach::Run {
                    cwd: places.real(cwd)?.to_owned(),
                    named: Vec::new(),
                    writes: vec![places.home.clone()],
                }
            }
            _ => return Err(Refusal::NoScreen.into()),
        };
        let asks = self.is_unconfined_command() || self.was_denied() && !self.effect.only_reads();
        Ok(match asks {
            false => self.allow(reach, None),
            true if self.findings.approved => self.allow(reach, Some(Ruling::Person)),
            true => self.ask(reach, Standing::default(), None),
        })
    }

    fn on_persons_computer(&self) -> Result<Decision, Halt> {
        match &self.effect.action {
            Action::Read { path } => {
                let file = self.places(|| vec![path.clone()])?.readable_file(path)?;
                Ok(self.allow(Reach::Read(file.to_owned()), Some(Ruling::OnlyReads)))
            }
            Action::Write { path } => {
                let places = self.places(|| vec![path.clone()])?;
                self.judge(Plan::to_write(places.writable_file(path)?, places), places)
            }
            Action::Run { command, cwd, writes, .. } => {
                let command =
                    Command::new(command, cwd.as_deref(), writes.as_deref(), self.is_remote());
                let places = self.places(|| command.paths())?;
                command.check(places)?;
                match command.look(places)? {
                    Some(reach) if !self.is_unconfined_command() => {
                        Ok(self.allow(reach, Some(Ruling::OnlyReads)))
                    }
                    _ => {
                        if self.is_sandboxed() {
                            command.check_has_folder(places)?;
                        }
                        self.judge(command.plan(places)?, places)
                    }
                }
            }
            _ => Err(Refusal::NoScreen.into()),
        }
    }

    /// Decides on an action that is not refused, and does more than read.
    fn judge(&self, plan: Plan<'_>, places: &Places) -> Result<Decision, Halt> {
        let Situation { rights, settings, answered, .. } = self.situation;
        let is_here = |computer: &Option<String>| computer.as_ref() == Some(&self.effect.computer);
        let holders = rights
            .iter()
            .map(|holder| holder.grants.iter().filter(|grant| is_here(&grant.computer)).collect());
        let undoable = self.is_undoable(&plan.reach);
        let grants = Grants {
            holders: holders.collect(),
            confirmed: &answered.confirmed,
            home: &places.home,
            undoable,
        };
        let standing = grants.judge(&plan)?;

        let targets = plan.reach.targets();
        if self.is_host() && !targets.is_empty() && self.findings.undoable.is_none() {
            return Err(Halt::Find(Need::Undo(targets)));
        }
        if self.findings.approved {
            return Ok(self.allow(plan.reach, Some(Ruling::Person)));
        }
        if self.is_unconfined_command() {
            return Ok(self.ask(plan.reach, Standing { offer: None, ..standing }, None));
        }
        if standing.must_ask || self.was_denied() {
            return Ok(self.ask(plan.reach, standing, None));
        }
        if let Some(coverage) = standing.covered_by {
            return Ok(self.allow(plan.reach, Some(Ruling::Grant { coverage })));
        }
        match modes::judge(&plan, settings, undoable, self.findings.verdict.as_ref()) {
            Outcome::Pass(ruling) => Ok(self.allow(plan.reach, Some(ruling))),
            Outcome::Ask(caution) => Ok(self.ask(plan.reach, standing, caution)),
            Outcome::NeedsReview => Err(Halt::Find(Need::Review)),
        }
    }

    fn allow(&self, reach: Reach, ruling: Option<Ruling>) -> Decision {
        Decision::Allow(Permit {
            effect: self.effect.clone(),
            reach,
            sandboxed: self.is_sandboxed(),
            ruling,
        })
    }

    fn ask(&self, reach: Reach, standing: Standing, from_review: Option<Caution>) -> Decision {
        let sandboxed = self.is_sandboxed();
        let cautions = [
            self.sandbox_problem().map(|problem| Caution::NoSandbox { problem: problem.clone() }),
            self.leaves_sandbox().then_some(Caution::OutsideSandbox),
            self.was_denied().then_some(Caution::DeniedBefore),
            from_review,
            (self.is_remote() || !self.is_undoable(&reach)).then_some(Caution::NoUndo),
        ];
        let preview = match (&self.effect.action, &reach) {
            (Action::Write { path }, Reach::Write(file)) => Some(Permit {
                effect: Effect {
                    computer: self.effect.computer.clone(),
                    action: Action::Read { path: path.clone() },
                },
                reach: Reach::Read(file.clone()),
                sandboxed,
                ruling: Some(Ruling::OnlyReads),
            }),
            _ => None,
        };
        Decision::Ask(Question {
            topic: Topic::Action { reach, sandboxed, preview: preview.map(Box::new) },
            cautions: cautions.into_iter().flatten().collect(),
            always: standing.offer,
            confirms: standing.confirms,
        })
    }

    fn places(&self, paths: impl FnOnce() -> Vec<String>) -> Result<&Places, Halt> {
        self.findings.places.as_ref().ok_or_else(|| Halt::Find(Need::Places(paths())))
    }

    fn is_host(&self) -> bool {
        self.effect.computer == HOST
    }

    fn is_remote(&self) -> bool {
        !self.is_host() && self.effect.computer != OWN_COMPUTER
    }

    fn sandbox_problem(&self) -> Option<&Problem> {
        self.findings.sandbox.as_ref().filter(|_| !self.is_remote())?.as_ref().err()
    }

    fn leaves_sandbox(&self) -> bool {
        self.is_host() && matches!(self.effect.action, Action::Run { outside_sandbox: true, .. })
    }

    fn is_sandboxed(&self) -> bool {
        !self.is_remote() && self.sandbox_problem().is_none() && !self.leaves_sandbox()
    }

    /// A command on this machine with no sandbox round it.
    fn is_unconfined_command(&self) -> bool {
        matches!(self.effect.action, Action::Run { .. })
            && !self.is_remote()
            && !self.is_sandboxed()
    }

    /// False only for a change on `host` that undo cannot record.
    fn is_undoable(&self, reach: &Reach) -> bool {
        !self.is_host() || reach.targets().is_empty() || self.findings.undoable != Some(false)
    }

    fn was_denied(&self) -> bool {
        self.situation.answered.denied_on.contains(&self.effect.computer)
    }
}
