//! Stands in for the engine: answers each need from a made-up disk, until there is a decision.

use std::path::{Component, Path, PathBuf};

use anybot_permissions::{
    Action, Decision, Effect, Findings, Need, Permit, Places, Question, Reach, Refusal, Rights,
    Situation, Topic, Verdict, decide,
};
use anybot_protocol::{
    BotId, Coverage, Grant, GrantId, Level, Problem, Profile, Ruling, Settings, Submission,
};

pub const HOME: &str = "/home/ann";
pub const PROJECT: &str = "/home/ann/project";
pub const BOT_FOLDER: &str = "/srv/anybot/bots/1";
pub const SSH: &str = "server";

const LINKS: [(&str, &str); 5] = [
    ("/home/ann/project/keys", "/home/ann/.ssh"),
    ("/home/ann/project/elsewhere", "/home/ann/other"),
    ("/home/ann/project/linked.pem", "/home/ann/project/notes.txt"),
    ("/home/ann/project/up", "/home/ann"),
    ("/srv/anybot/bots/1/out", "/home/ann"),
];

#[derive(Debug, Clone)]
pub struct Scene {
    pub computer: &'static str,
    pub situation: Situation,
    pub sandbox: Result<(), Problem>,
    pub undoable: bool,
    /// With none, a review is left as the decision.
    pub verdict: Option<Verdict>,
    pub approved: bool,
    pub profile: Option<Profile>,
    pub submission: Option<Submission>,
}

impl Scene {
    /// With the computer tools and local execution on.
    pub fn on(computer: &'static str) -> Self {
        let situation = Situation {
            rights: vec![holder(Vec::new())],
            settings: Settings { local_execution: true, ..Settings::default() },
            remotes: vec![SSH.to_owned()],
            ..Situation::default()
        };
        Self {
            computer,
            situation,
            sandbox: Ok(()),
            undoable: true,
            verdict: None,
            approved: false,
            profile: None,
            submission: None,
        }
    }

    pub fn direct(mut self) -> Self {
        self.situation.settings.direct_mode = true;
        self.situation.settings.auto_review = true;
        self
    }

    pub fn reviewed(self, verdict: Verdict) -> Self {
        Self { verdict: Some(verdict), ..self }
    }

    pub fn granted(mut self, coverage: Coverage, level: Level) -> Self {
        let grants = &mut self.situation.rights[0].grants;
        grants.push(Grant {
            id: GrantId(grants.len() as i64 + 1),
            ..grant(self.computer, coverage, level)
        });
        self
    }

    /// In the project's folder.
    pub fn run(&self, command: &str) -> Decision {
        self.run_in(command, Some(PROJECT), None)
    }

    pub fn run_in(&self, command: &str, cwd: Option<&str>, writes: Option<&[&str]>) -> Decision {
        let (command, cwd) = (command.to_owned(), cwd.map(str::to_owned));
        self.decide(Action::Run {
            command,
            cwd,
            writes: writes.map(strings),
            outside_sandbox: false,
        })
    }

    pub fn read(&self, path: &str) -> Decision {
        self.decide(Action::Read { path: path.to_owned() })
    }

    pub fn write(&self, path: &str) -> Decision {
        self.decide(Action::Write { path: path.to_owned() })
    }

    pub fn decide(&self, action: Action) -> Decision {
        self.trace(action).0
    }

    /// The decision, and all that was needed for it.
    pub fn trace(&self, action: Action) -> (Decision, Vec<Need>) {
        let effect = Effect { computer: self.computer.to_owned(), action };
        let mut findings = Findings { approved: self.approved, ..Findings::default() };
        let mut needs = Vec::new();
        loop {
            let need = match decide(&effect, &self.situation, &findings) {
                Decision::Find(need) if need != Need::Review || self.verdict.is_some() => need,
                decision => return (decision, needs),
            };
            assert!(!needs.contains(&need), "{need:?} was needed twice");
            match &need {
                Need::Sandbox => findings.sandbox = Some(self.sandbox.clone()),
                Need::Places(paths) => findings.places = Some(self.places(paths)),
                Need::Undo(_) => findings.undoable = Some(self.undoable),
                Need::Review => findings.verdict = self.verdict.clone(),
                Need::Profile => findings.profile = self.profile.clone(),
                Need::Submission => findings.submission = Some(self.submission.clone()),
            }
            needs.push(need);
        }
    }

    fn places(&self, paths: &[String]) -> Places {
        let home = PathBuf::from(if self.computer == "bot" { BOT_FOLDER } else { HOME });
        let is_host = self.computer == "host";
        Places {
            resolved: paths.iter().map(|path| (path.clone(), resolve(&home, path))).collect(),
            own: is_host.then(|| "/srv/anybot".into()).into_iter().collect(),
            installation: is_host.then(|| "/opt/anybot/anybot".into()),
            home,
        }
    }
}

fn resolve(home: &Path, path: &str) -> PathBuf {
    let mut place = PathBuf::new();
    for step in home
        .join(if path == "~" { "" } else { path.strip_prefix("~/").unwrap_or(path) })
        .components()
    {
        match step {
            Component::ParentDir => _ = place.pop(),
            step => place.push(step),
        }
        if let Some((_, target)) = LINKS.iter().find(|(link, _)| place == Path::new(link)) {
            place = target.into();
        }
    }
    place
}

pub fn holder(grants: Vec<Grant>) -> Rights {
    Rights { bot: Some(BotId(1)), computer_tools: true, network: true, grants }
}

pub fn grant(computer: &str, coverage: Coverage, level: Level) -> Grant {
    Grant {
        id: GrantId(0),
        bot: BotId(1),
        computer: Some(computer.to_owned()),
        coverage,
        level,
        without_undo: false,
        for_bot: None,
    }
}

pub fn files(folder: &str) -> Coverage {
    Coverage::Files { folder: folder.to_owned() }
}

pub fn command(prefix: &str, folder: Option<&str>) -> Coverage {
    Coverage::Command {
        prefix: prefix.split(' ').map(str::to_owned).collect(),
        folder: folder.map(str::to_owned),
    }
}

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|text| (*text).to_owned()).collect()
}

/// A decision in one word.
pub fn outcome(decision: &Decision) -> &'static str {
    match decision {
        Decision::Allow(permit) => match permit.ruling() {
            None => "free",
            Some(Ruling::OnlyReads) => "reads",
            Some(Ruling::Grant { .. }) => "granted",
            Some(Ruling::DirectMode) => "goes",
            Some(_) => "allowed",
        },
        Decision::Find(_) => "review",
        Decision::Ask(_) => "asks",
        Decision::Refuse(Refusal::Forbidden { .. }) => "forbidden",
        Decision::Refuse(Refusal::Hidden { .. }) => "hidden",
        Decision::Refuse(Refusal::Protected { .. }) => "protected",
        Decision::Refuse(Refusal::Never { .. }) => "never",
        Decision::Refuse(_) => "refused",
    }
}

#[track_caller]
pub fn question(decision: Decision) -> Question {
    match decision {
        Decision::Ask(question) => question,
        other => panic!("it did not ask: {other:?}"),
    }
}

#[track_caller]
pub fn permit(decision: Decision) -> Permit {
    match decision {
        Decision::Allow(permit) => permit,
        other => panic!("it was not allowed: {other:?}"),
    }
}

/// The folders that the card for a command shows.
#[track_caller]
pub fn writes(decision: Decision) -> Vec<PathBuf> {
    match question(decision).topic {
        Topic::Action { reach: Reach::Run { writes, .. }, .. } => writes,
        other => panic!("it is not about a command: {other:?}"),
    }
}
