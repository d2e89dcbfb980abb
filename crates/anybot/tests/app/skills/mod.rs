//! Skills: installing them, using them, and a bot writing one.

mod folders;
mod git;
mod saving;
mod using;

use std::path::{Path, PathBuf};

use crate::*;

pub fn manifest(name: &str, body: &str) -> String {
    format!("---\nname: {name}\ndescription: Use it for {name}.\n---\n{body}\n")
}

/// A folder of the person's that holds one skill.
pub fn write_skill(app: &App, name: &str, body: &str) -> PathBuf {
    let folder = app.install.person_home.join("skills").join(name);
    put(folder.join("SKILL.md"), manifest(name, body));
    folder
}

/// For the app's bot.
pub async fn add(app: &mut App, source: impl AsRef<Path>) -> Result<SkillsAdded, Problem> {
    let source = source.as_ref().to_str().unwrap().to_owned();
    app.try_call(AddSkills { source, bot: Some(app.bot.id), replace: false }).await
}

pub async fn installed(app: &mut App) -> Vec<String> {
    app.call(ListSkills {}).await.into_iter().map(|skill| skill.name).collect()
}

pub async fn text_of(app: &mut App, name: &str) -> String {
    app.call(ReadSkill { name: name.into() }).await.remove(0).text.unwrap()
}

pub fn folders_kept(app: &App) -> usize {
    std::fs::read_dir(app.install.data.join("skills")).map_or(0, Iterator::count)
}

/// Uses a skill, and returns the folder that the model was told of.
pub async fn use_skill(app: &mut App, name: &str) -> String {
    let told = done(app, "use_skill", json!({"name": name})).await;
    told.split('"').find(|part| part.starts_with('/')).unwrap().to_owned()
}

pub async fn shell(app: &mut App, command: String) -> String {
    app.tool("shell", json!({"command": command})).await
}
