//! Where a routine's folder really is, if it may be read. Nobody is asked: this is no turn.

use std::path::{Path, PathBuf};

use anybot_computers::Folder;
use anybot_permissions::{
    Action, Decision, Effect, Findings, Places, Reach, Refusal, Rights, Situation, decide,
};
use anybot_protocol::{BotId, HOST, Problem, Trigger};
use anybot_store::RoutineRecord;

use super::listing::Place;
use crate::Result;
use crate::services::Services;

/// The bot, the computer and the path of a routine that watches a folder.
pub(super) fn of(record: &RoutineRecord) -> Result<(BotId, &str, &str)> {
    match (record.bot, &record.settings.trigger) {
        (Some(bot), Some(Trigger::Folder { computer, path })) => Ok((bot, computer, path)),
        _ => Err(Problem::UnknownRoutine { name: record.settings.name.clone() }),
    }
}

pub(super) fn unavailable(path: &str, why: &dyn std::fmt::Display) -> Problem {
    Problem::FolderUnavailable { path: path.to_owned(), detail: why.to_string() }
}

/// It blocks.
pub(super) fn find(services: &Services, record: &RoutineRecord) -> Result<Place> {
    let (bot, computer, path) = of(record)?;
    if computer == HOST {
        return on_host(services, bot, &record.ceiling, path);
    }
    let own = services.engine()?.worker(bot)?.folder.clone();
    let root = std::fs::create_dir_all(&own).and_then(|()| own.canonicalize());
    let root = root.map_err(|error| unavailable(path, &error))?;
    let below = Folder::new(own).relative(path);
    Ok(Place {
        home: root.clone(),
        root,
        below: below.ok_or_else(|| Problem::FolderHidden { path: path.to_owned() })?,
    })
}

fn on_host(services: &Services, bot: BotId, holders: &[BotId], path: &str) -> Result<Place> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let home = real(&services.site.person_home);
    let resolved =
        anybot_computers::resolve(&home, path).map_err(|fault| unavailable(path, &fault))?;
    let places = Places {
        own: services.site.hidden.iter().map(|path| real(path)).collect(),
        resolved: [(path.to_owned(), resolved)].into(),
        home: home.clone(),
        ..Places::default()
    };
    // No grant bears on a read, and a bot that has been removed holds nothing.
    let rights = |holder: &BotId| {
        let found = services.store.read(|tables| tables.bot(*holder));
        Rights {
            computer_tools: found.is_ok_and(|it| it.settings.computer_tools),
            ..Rights::default()
        }
    };
    let situation = Situation {
        rights: [bot].iter().chain(holders).map(rights).collect(),
        settings: services.settings()?,
        locks: services.locks(),
        ..Situation::default()
    };
    // The engine lists the folder itself, so whether a sandbox can start does not come into it.
    let findings = Findings { sandbox: Some(Ok(())), places: Some(places), ..Findings::default() };
    let effect = Effect { computer: HOST.into(), action: Action::Read { path: path.to_owned() } };
    let path = path.to_owned();
    let permit = match decide(&effect, &situation, &findings) {
        Decision::Allow(permit) => Some(permit),
        Decision::Refuse(Refusal::Hidden { .. }) => return Err(Problem::FolderHidden { path }),
        _ => None,
    };
    let Some(Reach::Read(folder)) = permit.as_ref().map(|permit| permit.reach()) else {
        return Err(Problem::FolderNotAllowed { path });
    };
    Ok(Place { root: PathBuf::from("/"), below: folder.iter().skip(1).collect(), home })
}
