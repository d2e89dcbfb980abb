//! Installing skills, and switching them on for bots.
//!
//! `git` and `finding` get a source's files, and `shelf` keeps them. A skill is installed once the
//! store names its folder on the shelf, so a crash leaves all of it or nothing.

mod finding;
mod git;
mod shelf;

use std::sync::Arc;

use anybot_protocol::{BotId, Event, Problem, Skill, SkillFile, SkillOrigin, SkillsAdded};
use anybot_skills::{Bundle, Listing, Source, tidy_name};
use anybot_store::{SkillRecord, Tables};
use tokio::sync::OwnedMutexGuard;

use crate::{Engine, Result, Services};
use finding::Place;
pub(crate) use shelf::Shelf;

const MOST_SKILLS: usize = 500;
pub(crate) const MOST_FOR_A_BOT: usize = 100;

/// The shelf while one change is made. Sweeping it would otherwise take what another has just put.
pub(crate) type Held = OwnedMutexGuard<Shelf>;

impl Engine {
    pub fn skills(&self) -> Result<Vec<Skill>> {
        self.services.store.read(listed)
    }

    pub async fn add_skills(
        &self,
        source: &str,
        bot: Option<BotId>,
        replace: bool,
    ) -> Result<SkillsAdded> {
        let services = &self.services;
        services.store.read(|tables| bot.map(|bot| tables.bot(bot)).transpose())?;
        let (place, origin) = match Source::parse(source, &services.folders.person_home)? {
            Source::Folder(path) => {
                let origin = SkillOrigin::Folder { path: path.to_string_lossy().into_owned() };
                (Place::Folder(path), origin)
            }
            Source::Git(repository) => {
                let checkout = git::fetch(services, &repository).await?;
                (Place::Checkout(checkout), SkillOrigin::Git { address: repository.shown })
            }
        };
        let install = move |services: &Services, shelf: &Shelf| {
            install(services, shelf, &place, &origin, bot, replace)
        };
        let (names, skipped) = services.change_skills(install).await?;
        let mut added = self.skills()?;
        added.retain(|skill| names.contains(&skill.name));
        Ok(SkillsAdded { added, skipped })
    }

    pub async fn read_skill(&self, name: String) -> Result<Vec<SkillFile>> {
        let read = move |services: &Services, shelf: &Shelf| {
            Ok(shelf.read(&services.store.read(|tables| tables.skill(&key(name)))?)?.shown())
        };
        self.services.at_shelf(read).await
    }

    pub async fn switch_skill(&self, name: String, bot: BotId, on: bool) -> Result<()> {
        let switch = move |tables: &Tables<'_>| match on {
            true => switch_on(tables, &key(name), bot),
            false => tables.switch_skill(&key(name), bot, false),
        };
        self.services.change_skills(|services, _| services.store.write(switch)).await
    }

    pub async fn remove_skill(&self, name: String) -> Result<()> {
        let remove = move |tables: &Tables<'_>| tables.remove_skill(&key(name));
        self.services.change_skills(|services, _| services.store.write(remove)).await
    }
}

impl Services {
    pub async fn hold_shelf(&self) -> Held {
        self.shelf.clone().lock_owned().await
    }

    pub async fn at_shelf<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self, &Shelf) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let shelf = self.hold_shelf().await;
        self.blocking(move |services| work(services, &shelf)).await
    }

    pub async fn change_skills<T: Send + 'static>(
        self: &Arc<Self>,
        change: impl FnOnce(&Self, &Shelf) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.at_shelf(|services, shelf| {
            let outcome = change(services, shelf);
            services.settle_skills(shelf).and(outcome)
        })
        .await
    }

    /// Follows every change, even one that failed. Files go only once the store is on the disk.
    pub fn settle_skills(&self, shelf: &Shelf) -> Result<()> {
        self.hub.publish(Event::Skills { skills: self.store.read(listed)? });
        self.store.sync()?;
        let (installed, by_bot) = self.store.read(|tables| {
            let of = |bot: anybot_store::BotRecord| Ok((bot.id, tables.skills_of(bot.id)?));
            Ok((tables.skills()?, tables.bots()?.into_iter().map(of).collect::<Result<Vec<_>>>()?))
        })?;
        shelf.sweep(&installed, &by_bot);
        Ok(())
    }
}

/// Returns the names of the skills that are now there, and why others are not. Where nothing is
/// installed for one reason, that is the error.
fn install(
    services: &Services,
    shelf: &Shelf,
    place: &Place,
    origin: &SkillOrigin,
    bot: Option<BotId>,
    replace: bool,
) -> Result<(Vec<String>, Vec<Problem>)> {
    let mut search = place.search(&services.folders.bots)?;
    let (mut records, mut skipped) = (Vec::<SkillRecord>::new(), std::mem::take(&mut search.flaws));
    for folder in &search.skills {
        let (bundle, left_out) = match search.read(folder) {
            Ok(read) => read,
            Err(problem) => {
                skipped.push(problem);
                continue;
            }
        };
        let new = record(&bundle, origin.clone());
        let name = new.name.clone();
        let old = services.store.read(|tables| tables.skill(&name)).ok();
        if let Some(first) = records.iter().find(|first| first.name == name) {
            let repeated = Problem::SkillRepeated { file: search.label(folder), name };
            skipped.extend((first.folder != new.folder).then_some(repeated));
        } else if !replace && old.is_some_and(|old| old.folder != new.folder) {
            skipped.push(Problem::SkillExists { name });
        } else {
            shelf.put(&bundle)?;
            records.push(new);
            skipped.extend(left_out);
        }
    }
    if records.is_empty() && skipped.len() < 2 {
        let none = || Problem::NoSkillFound { source: search.label(&search.start) };
        return Err(skipped.into_iter().next().unwrap_or_else(none));
    }
    services.store.write(|tables| records.iter().try_for_each(|new| save(tables, new, bot)))?;
    Ok((records.into_iter().map(|record| record.name).collect(), skipped))
}

pub(crate) fn record(bundle: &Bundle, origin: SkillOrigin) -> SkillRecord {
    SkillRecord {
        name: bundle.manifest.name.clone(),
        description: bundle.manifest.description.clone(),
        on_request: bundle.manifest.on_request,
        folder: bundle.digest(),
        origin,
        private: false,
    }
}

/// Its files must be on the shelf already.
pub(crate) fn save(tables: &Tables<'_>, skill: &SkillRecord, bot: Option<BotId>) -> Result<()> {
    if !tables.skill(&skill.name).is_ok_and(|old| old.folder == skill.folder) {
        tables.save_skill(skill)?;
    }
    at_most("skills", tables.skill_count()?, MOST_SKILLS)?;
    bot.map_or(Ok(()), |bot| switch_on(tables, &skill.name, bot))
}

fn switch_on(tables: &Tables<'_>, name: &str, bot: BotId) -> Result<()> {
    tables.switch_skill(name, bot, true)?;
    at_most("bot_skills", tables.skills_of(bot)?.len(), MOST_FOR_A_BOT)
}

pub(crate) fn at_most(field: &str, count: usize, limit: usize) -> Result<()> {
    if count > limit {
        return Err(Problem::TooMany { field: field.into(), limit: limit as u64 });
    }
    Ok(())
}

/// The name under which `new` replaces nothing: its own or a numbered one, and the one that it has
/// if it is installed already.
pub(crate) fn free_name(new: &SkillRecord, installed: &[SkillRecord]) -> String {
    let stem = new.name[..new.name.floor_char_boundary(60)].trim_end_matches('-');
    let numbered = (2..usize::MAX).map(|number| format!("{stem}-{number}"));
    let is_free =
        |name: &String| installed.iter().all(|old| old.name != *name || old.folder == new.folder);
    [new.name.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}

/// A name as it was typed, as it is stored.
pub(crate) fn key(name: String) -> String {
    tidy_name(&name).unwrap_or(name)
}

/// For the system prompt.
pub(crate) fn catalogue(skills: &[SkillRecord]) -> String {
    anybot_skills::catalogue(&Vec::from_iter(skills.iter().map(|skill| Listing {
        name: &skill.name,
        description: &skill.description,
        on_request: skill.on_request,
    })))
}

fn listed(tables: &Tables<'_>) -> Result<Vec<Skill>> {
    let describe = |SkillRecord { name, description, origin, .. }| {
        Ok(Skill { bots: tables.bots_with_skill(&name)?, name, description, origin })
    };
    tables.skills()?.into_iter().map(describe).collect()
}
