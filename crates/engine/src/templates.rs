//! A bot as a file for another person, and that file as a new bot.

use std::io::Write;

use anybot_protocol::{
    Bot, BotId, BotSettings, ProviderId, RoutineDraft, RoutineSettings, SkillOrigin, TemplateFile,
    TemplatePreview, TemplateRoutine, TemplateSkill,
};
use anybot_skills::{Template, tidy_name};
use anybot_store::{SkillRecord, Tables};
use serde_json::json;

use crate::routines::{MOST_ROUTINES, imported};
use crate::skills::{self, MOST_FOR_A_BOT, Shelf};
use crate::{Engine, Result, Services, validate};

/// Leaves room for a number within the longest name.
const STEM_BYTES: usize = 190;

impl Engine {
    pub async fn export_template(&self, bot: BotId) -> Result<TemplateFile> {
        self.services.at_shelf(move |services, shelf| export(services, shelf, bot)).await
    }

    /// Returns its path in the person's Downloads folder.
    pub async fn save_template(&self, bot: BotId) -> Result<String> {
        let TemplateFile { file_name, text } = self.export_template(bot).await?;
        let save = move |services: &Services| {
            let stem = file_name.trim_end_matches(".json");
            services.save_export(stem, "json", |file| Ok(file.write_all(text.as_bytes())?))
        };
        self.services.blocking(save).await
    }

    pub async fn preview_template(&self, text: String) -> Result<TemplatePreview> {
        self.services
            .blocking(move |services| Ok(plan(services, &Template::parse(&text)?)?.0))
            .await
    }

    pub async fn import_template(
        &self,
        text: String,
        name: Option<String>,
        provider: ProviderId,
        model: String,
    ) -> Result<Bot> {
        let shelf = self.services.hold_shelf().await;
        let unpacking = move |services: &Services| Ok((unpack(services, &shelf, &text), shelf));
        let (unpacked, shelf) = self.services.blocking(unpacking).await?;
        let imported = async {
            let (preview, skills) = unpacked?;
            let settings = BotSettings {
                description: preview.description,
                instructions: preview.instructions,
                avatar: preview.avatar,
                ..BotSettings::new(name.unwrap_or(preview.imported_as), provider, model)
            };
            self.add_bot_that_has(settings, &skills, preview.routines).await
        };
        let imported = imported.await;
        self.services.blocking(move |services| services.settle_skills(&shelf)).await.and(imported)
    }

    async fn add_bot_that_has(
        &self,
        settings: BotSettings,
        skills: &[SkillRecord],
        routines: Vec<TemplateRoutine>,
    ) -> Result<Bot> {
        let mut added = Vec::new();
        let adding = self.add_bot_with(settings, |tables, bot| {
            skills.iter().try_for_each(|skill| skills::save(tables, skill, Some(bot.id)))?;
            for TemplateRoutine { settings, imported_as: name, .. } in routines {
                let settings = RoutineSettings { name, ..settings };
                added.push(imported::add_paused(tables, bot.id, settings)?);
            }
            Ok(())
        });
        let bot = adding.await?;
        self.reconsider_routines();
        added.into_iter().for_each(|routine| self.announce_routine(routine));
        Ok(bot)
    }
}

fn export(services: &Services, shelf: &Shelf, bot: BotId) -> Result<TemplateFile> {
    let (record, skills, routines) = services
        .store
        .read(|tables| Ok((tables.bot(bot)?, tables.skills_of(bot)?, tables.routine_records()?)))?;
    let draft = |RoutineSettings { name, prompt, schedule, trigger, check, cap }| RoutineDraft {
        name,
        prompt,
        schedule: schedule.map(|it| json!(it)),
        trigger: trigger.map(|it| json!(it)),
        check,
        cap,
    };
    let routines = routines.into_iter().filter(|routine| routine.bot == Some(bot));
    let BotSettings { name, description, instructions, avatar, .. } = record.settings;
    let file_name = format!("{}.anybot.json", tidy_name(&name).as_deref().unwrap_or("bot"));
    let mut template = Template {
        name,
        description,
        instructions,
        avatar,
        skills: Vec::new(),
        routines: routines.map(|routine| draft(routine.settings)).collect(),
    };
    for skill in &skills {
        template.add_skill(shelf.read(skill)?)?;
    }
    Ok(TemplateFile { file_name, text: template.write()? })
}

/// Puts its skills on the shelf, where they count for nothing until the store names them.
fn unpack(
    services: &Services,
    shelf: &Shelf,
    text: &str,
) -> Result<(TemplatePreview, Vec<SkillRecord>)> {
    let template = Template::parse(text)?;
    let planned = plan(services, &template)?;
    template.skills.iter().try_for_each(|skill| shelf.put(skill)).map(|()| planned)
}

/// What importing it would add. The import is made from this, so nothing arrives unseen.
fn plan(services: &Services, template: &Template) -> Result<(TemplatePreview, Vec<SkillRecord>)> {
    skills::at_most("bot_skills", template.skills.len(), MOST_FOR_A_BOT)?;
    skills::at_most("routines", template.routines.len(), MOST_ROUTINES)?;
    let BotSettings { name, description, instructions, .. } = validate::bot(BotSettings {
        description: template.description.clone(),
        instructions: template.instructions.clone(),
        ..BotSettings::new(&template.name, ProviderId(0), "any")
    })?;

    let mut known = services.store.read(|tables| tables.skills())?;
    let (installed, mut skills) = (known.len(), Vec::new());
    for bundle in &template.skills {
        let mut new = skills::record(bundle, SkillOrigin::Template { name: name.clone() });
        new.name = skills::free_name(&new, &known);
        skills.push(TemplateSkill {
            name: bundle.manifest.name.clone(),
            imported_as: new.name.clone(),
            description: new.description.clone(),
            files: bundle.shown(),
        });
        known.push(new);
    }

    let (zone, mut routines) = (services.time_zone()?, Vec::<TemplateRoutine>::new());
    for draft in &template.routines {
        let (settings, description) = imported::check(draft.clone(), &zone)?;
        let imported_as = unused_name(services, &settings.name, |tables, name| {
            let is_planned = routines.iter().any(|other| other.imported_as == name);
            Ok(is_planned || tables.find_routine(name)?.is_some())
        })?;
        routines.push(TemplateRoutine { settings, imported_as, description });
    }

    let imported_as =
        unused_name(services, &name, |tables, name| Ok(tables.find_bot(name)?.is_some()))?;
    let avatar = template.avatar;
    let preview =
        TemplatePreview { name, imported_as, description, instructions, avatar, skills, routines };
    Ok((preview, known.split_off(installed)))
}

fn unused_name(
    services: &Services,
    wanted: &str,
    is_taken: impl Fn(&Tables<'_>, &str) -> Result<bool>,
) -> Result<String> {
    let (mut name, mut number) = (wanted.to_owned(), 1);
    while services.store.read(|tables| is_taken(tables, &name))? {
        number += 1;
        name = format!("{} {number}", &wanted[..wanted.floor_char_boundary(STEM_BYTES)]);
    }
    Ok(name)
}
