//! `anybot skill …`

use anybot_protocol::request::{AddSkills, ListSkills, ReadSkill, RemoveSkill, SwitchSkill};
use anybot_protocol::{Problem, SkillFile, SkillsAdded};
use anybot_skills::Source;
use clap::Subcommand;
use serde_json::json;

use super::{Result, Session, output, visible};
use crate::failure::Failure;
use crate::words::Words;

const DESCRIPTION_CHARACTERS: usize = 70;

#[derive(Subcommand)]
pub enum SkillCommand {
    Add {
        #[arg(id = "skill_source", value_name = "PATH")]
        source: String,
        #[arg(long)]
        bot: Option<String>,
        #[arg(id = "replace_skill", long = "replace")]
        replace: bool,
    },
    List,
    Show {
        name: String,
    },
    On {
        name: String,
        #[arg(long)]
        bot: String,
    },
    Off {
        name: String,
        #[arg(long)]
        bot: String,
    },
    Remove {
        name: String,
    },
}

impl Session<'_> {
    pub(super) async fn manage_skills(&mut self, command: SkillCommand) -> Result {
        let on = matches!(command, SkillCommand::On { .. });
        match command {
            SkillCommand::Add { source, bot, replace } => {
                self.add_skills(source.trim(), bot, replace).await?
            }
            SkillCommand::List => self.list_skills().await?,
            SkillCommand::Show { name } => {
                for file in self.client.call(ReadSkill { name }).await? {
                    self.output.result(&file, |words| file_card(&file, words))?;
                }
            }
            SkillCommand::On { name, bot } | SkillCommand::Off { name, bot } => {
                let bot = self.bot(bot).await?.id;
                self.client.call(SwitchSkill { name, bot, on }).await?;
            }
            SkillCommand::Remove { name } => self.client.call(RemoveSkill { name }).await?,
        }
        Ok(())
    }

    async fn add_skills(&mut self, source: &str, bot: Option<String>, replace: bool) -> Result {
        let is_meant_as_path = !Source::is_address(source) && !source.starts_with("~/");
        let source = match is_meant_as_path || std::path::Path::new(source).exists() {
            true => std::path::absolute(source).map_err(|_| Problem::BadSkillSource)?,
            false => source.into(),
        };
        let (source, printer) = (source.to_string_lossy().into_owned(), self.output);
        let bot = match bot {
            Some(name) => Some(self.bot(name).await?.id),
            None => None,
        };
        let explained = |problem: Problem| match problem {
            Problem::SkillExists { .. } => printer.words.with("cli-skill-exists", &json!(problem)),
            _ => printer.words.problem(&problem),
        };
        let SkillsAdded { added, mut skipped } =
            self.client.call(AddSkills { source, bot, replace }).await.map_err(|error| {
                match Failure::from(error) {
                    Failure::Problem(problem) => Failure::Relayed(explained(problem)),
                    other => other,
                }
            })?;
        for skill in &added {
            let message =
                if skill.bots.is_empty() { "cli-skill-added" } else { "cli-skill-added-on" };
            self.output.result(skill, |words| words.with(message, &json!(skill)))?;
        }
        let fatal = skipped.pop_if(|_| added.is_empty());
        skipped.into_iter().for_each(|problem| output::remark(&explained(problem)));
        fatal.map_or(Ok(()), |problem| Err(Failure::Relayed(explained(problem))))
    }

    async fn list_skills(&mut self) -> Result {
        let (skills, bots) = (self.client.call(ListSkills {}).await?, self.bot_names().await?);
        Ok(self.output.table("cli-skills", &skills, |skill| {
            let names = skill.bots.iter().filter_map(|bot| bots.get(bot).map(String::as_str));
            let start = anybot_computers::clip(&skill.description, DESCRIPTION_CHARACTERS);
            let cut = if start.len() < skill.description.len() { "…" } else { "" };
            let names = visible::line(&Vec::from_iter(names).join(", "));
            vec![skill.name.clone(), names, visible::line(start) + cut]
        })?)
    }
}

pub fn file_card(SkillFile { path, bytes, executable, text }: &SkillFile, words: &Words) -> String {
    let key = match (text, executable) {
        (Some(_), false) => "cli-skill-file",
        (Some(_), true) => "cli-skill-script",
        (None, false) => "cli-skill-data",
        (None, true) => "cli-skill-program",
    };
    let heading = words.with(key, &json!({ "path": visible::line(path), "bytes": bytes }));
    Vec::from_iter([heading].into_iter().chain(text.as_deref().map(visible::block))).join("\n")
}
