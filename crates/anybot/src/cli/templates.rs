//! `anybot template …`

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anybot_protocol::request::{ExportTemplate, ImportTemplate, PreviewTemplate};
use anybot_protocol::{Problem, TEMPLATE_LIMIT, TemplatePreview, TemplateRoutine};
use clap::Subcommand;
use serde_json::json;

use super::{Result, Session, routine_card, skills, visible};
use crate::failure::Failure;
use crate::words::Words;

#[derive(Subcommand)]
pub enum TemplateCommand {
    Export {
        bot: String,
        #[arg(id = "new_template", value_name = "FILE")]
        file: Option<PathBuf>,
    },
    Show {
        #[arg(id = "template", value_name = "FILE")]
        file: PathBuf,
    },
    Import {
        #[arg(id = "template", value_name = "FILE")]
        file: PathBuf,
        #[arg(long)]
        provider: String,
        #[arg(long)]
        model: Option<String>,
        #[arg(long)]
        name: Option<String>,
        #[arg(id = "template_seen", long = "yes")]
        yes: bool,
    },
}

impl Session<'_> {
    pub(super) async fn manage_templates(&mut self, command: TemplateCommand) -> Result {
        match command {
            TemplateCommand::Export { bot, file } => {
                let bot = self.bot(bot).await?.id;
                let text = self.client.call(ExportTemplate { bot }).await?.text;
                let Some(path) = file.filter(|file| file != Path::new("-")) else {
                    return Ok(io::stdout().write_all(text.as_bytes())?);
                };
                let saved =
                    File::create_new(&path).and_then(|mut it| it.write_all(text.as_bytes()));
                saved.map_err(|error| match error.kind() {
                    io::ErrorKind::AlreadyExists => Failure::Message(
                        "cli-template-exists",
                        json!({ "path": path.to_string_lossy() }),
                    ),
                    _ => failure("cli-template-not-saved", &path, error),
                })
            }
            TemplateCommand::Show { file } => self.show_template(read(&file)?).await,
            TemplateCommand::Import { file, provider, model, name, yes } => {
                let (text, provider) = (read(&file)?, self.provider(provider).await?);
                let model = self.model_or_usual(model, &provider).await?;
                if !yes {
                    self.show_template(text).await?;
                    return Err(Failure::Message("cli-template-unconfirmed", json!({})));
                }
                let import = ImportTemplate { text, name, provider: provider.id, model };
                let bot = self.client.call(import).await?;
                self.confirm(bot, false, "cli-template-imported").await
            }
        }
    }

    async fn show_template(&mut self, text: String) -> Result {
        let preview = self.client.call(PreviewTemplate { text }).await?;
        Ok(self.output.result(&preview, |words| card(&preview, words))?)
    }
}

fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(TEMPLATE_LIMIT as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| failure("cli-template-not-read", path, error))?;
    if bytes.len() > TEMPLATE_LIMIT {
        return Err(Problem::template_too_large().into());
    }
    // No JSON has these, and written out they could overflow the frame.
    let is_odd = |c: char| c < ' ' && !c.is_ascii_whitespace();
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) if !text.contains(is_odd) => Ok(text.into_owned()),
        _ => Err(Problem::NotATemplate { detail: String::new() }.into()),
    }
}

fn failure(key: &'static str, path: &Path, error: io::Error) -> Failure {
    Failure::Message(key, json!({ "path": path.to_string_lossy(), "detail": error.to_string() }))
}

fn card(preview: &TemplatePreview, words: &Words) -> String {
    let heading = |key: &str, name: &str, imported_as: &str| {
        let named =
            |key: &str, name: &str| words.with(key, &json!({ "name": visible::line(name) }));
        match name == imported_as {
            true => named(key, name),
            false => format!("{} {}", named(key, name), named("cli-template-renamed", imported_as)),
        }
    };
    let mut lines = vec![heading("cli-template-bot", &preview.name, &preview.imported_as)];
    for (key, text) in [
        ("cli-template-description", &preview.description),
        ("cli-template-instructions", &preview.instructions),
    ] {
        if !text.is_empty() {
            lines.extend([format!("  {}", words.get(key)), visible::block(text)]);
        }
    }
    for TemplateRoutine { settings, imported_as, description } in &preview.routines {
        lines.push(format!("\n{}", heading("cli-template-routine", &settings.name, imported_as)));
        let when = routine_card::when_due(settings, description.as_ref(), words);
        lines.push(format!("  {}", words.with("cli-routine-when", &json!({ "text": when }))));
        lines.extend(routine_card::particulars(settings, words));
    }
    for skill in &preview.skills {
        lines.push(format!("\n{}", heading("cli-template-skill", &skill.name, &skill.imported_as)));
        lines
            .extend(skill.files.iter().map(|file| format!("  {}", skills::file_card(file, words))));
    }
    lines.join("\n")
}
