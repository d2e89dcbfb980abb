//! `anybot export`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anybot_protocol::request::ExportChat;
use anybot_protocol::{BotId, ExportPiece, Problem};
use serde_json::json;
use tempfile::NamedTempFile;

use super::{Result, Session, output};
use crate::failure::Failure;

impl Session<'_> {
    /// A file appears only once it is whole, and replaces another only with `force`.
    pub(super) async fn export(
        &mut self,
        bot: String,
        file: Option<PathBuf>,
        force: bool,
    ) -> Result {
        let bot = self.bot(bot).await?.id;
        let Some(file) = file.filter(|file| file != Path::new("-")) else {
            let print = |markdown: &str| match self.output.json {
                true => Ok(output::json_line(&json!({ "markdown": markdown }))?),
                false => Ok(output::text(markdown)?),
            };
            return self.each_piece(bot, print).await;
        };
        let file = std::path::absolute(file)?;
        let path = file.display().to_string();
        let failed = |error: io::Error| match error.kind() {
            io::ErrorKind::AlreadyExists => {
                Failure::Message("cli-export-exists", json!({ "path": path }))
            }
            _ => Problem::CannotExport { path: path.clone(), detail: error.to_string() }.into(),
        };
        let mut draft = NamedTempFile::new_in(file.parent().unwrap_or(&file)).map_err(failed)?;
        self.each_piece(bot, |markdown| draft.write_all(markdown.as_bytes()).map_err(failed))
            .await?;
        let kept = if force { draft.persist(&file) } else { draft.persist_noclobber(&file) };
        kept.map_err(|refused| failed(refused.error))?;
        let saved = json!({ "path": path });
        Ok(self.output.result(&saved, |words| words.with("cli-chat-exported", &saved))?)
    }

    async fn each_piece(&mut self, bot: BotId, mut take: impl FnMut(&str) -> Result) -> Result {
        let mut after = None;
        loop {
            let ExportPiece { markdown, next } =
                self.client.call(ExportChat { bot, after }).await?;
            take(&markdown)?;
            after = next;
            if after.is_none() {
                return Ok(());
            }
        }
    }
}
