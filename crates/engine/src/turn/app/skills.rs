//! `use_skill` and `save_skill`

use std::path::Path;

use anybot_protocol::SkillOrigin;
use anybot_skills::{Bundle, File, MANIFEST, Manifest};
use anybot_store::SkillRecord;
use anybot_tools::Output;
use anybot_tools::app::{SaveSkill, UseSkill};

use super::Attempt;
use crate::Services;
use crate::skills::{self, Shelf};
use crate::turn::Turn;

const MOST_BODY_BYTES: usize = 48_000;
const MOST_FILES_SHOWN: usize = 40;

impl Turn<'_> {
    pub(super) async fn use_skill(&self, UseSkill { name }: UseSkill) -> Attempt {
        let (bot, name) = (self.worker.id, skills::key(name));
        let lend = move |services: &Services, shelf: &Shelf| {
            let own = services.store.read(|tables| tables.skills_of(bot))?;
            let Some(skill) = own.iter().find(|skill| skill.name == name) else {
                let names = Vec::from_iter(own.iter().map(|skill| &skill.name));
                let text = format!("You have no such skill. Yours are: {names:?}.");
                return Ok((Output::failure(text), false));
            };
            let bundle = shelf.read(skill)?;
            let folder = shelf.lend(skill, &bundle, bot)?;
            Ok((Output::success(opened(&bundle, &folder)), skill.private))
        };
        let (output, is_private) = self.worker.services.at_shelf(lend).await?;
        if is_private {
            self.worker.mark_private(self.running)?;
        }
        Ok(output)
    }

    /// The person has seen all of `call`.
    pub(super) async fn save_skill(&self, call: SaveSkill) -> Attempt {
        let (bot, lane) = (self.worker.id, self.lane);
        let origin = SkillOrigin::Bot { name: self.bot.name.clone() };
        let save = move |services: &Services, shelf: &Shelf| {
            let (installed, own, bounds) = services.store.read(|tables| {
                Ok((tables.skills()?, tables.skills_of(bot)?, tables.bounds(lane)?))
            })?;
            let name = skills::key(call.name);
            let old = own.iter().find(|old| call.replace == Some(true) && old.name == name);
            let bytes = Manifest::write(&name, &call.description, &call.instructions).into();
            let mut files = vec![File { path: MANIFEST.into(), executable: false, bytes }];
            if let Some(old) = old {
                files.extend_from_slice(&shelf.read(old)?.files()[1..]);
            }
            let bundle = Bundle::new(&name, files)?;
            let private = bounds.private || old.is_some_and(|old| old.private);
            let mut new = SkillRecord { private, ..skills::record(&bundle, origin) };
            if old.is_none() {
                new.name = skills::free_name(&new, &installed);
            }
            shelf.put(&bundle)?;
            services.store.write(|tables| skills::save(tables, &new, Some(bot))).map(|()| new.name)
        };
        let name = self.worker.services.change_skills(save).await?;
        Ok(Output::success(format!("Saved as \"{name}\". You have it from your next turn.")))
    }
}

fn opened(bundle: &Bundle, folder: &Path) -> String {
    let Manifest { name, body, .. } = &bundle.manifest;
    let mut text = format!(
        "The skill \"{name}\". Its {MANIFEST} and other files are on the computer \"bot\", \
         read-only, in {folder:?}. Its relative paths and any variable for its folder mean that \
         one. Work and write in your own folder."
    );
    let others = Vec::from_iter(bundle.files()[1..].iter().map(|file| &file.path));
    if !others.is_empty() {
        let shown = &others[..others.len().min(MOST_FILES_SHOWN)];
        let more = if shown.len() < others.len() { " and more" } else { "" };
        text += &format!("\nFiles: {shown:?}{more}");
    }
    let kept = &body[..body.floor_char_boundary(MOST_BODY_BYTES)];
    text += &format!("\n\n{kept}");
    if kept.len() < body.len() {
        text += &format!("\n[Cut short. read_file has the rest of {MANIFEST}.]");
    }
    text
}
