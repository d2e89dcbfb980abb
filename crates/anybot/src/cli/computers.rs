//! `anybot computer …`

use std::io;
use std::path::Path;

use anybot_client::Error::Refused;
use anybot_protocol::request::{AddComputer, ListComputers, RemoveComputer, TestComputer};
use anybot_protocol::{Problem, SshComputer};
use serde_json::json;

use super::args::ComputerCommand;
use super::terminal::Question;
use super::{Result, Session, attach, card, visible};
use crate::failure::Failure;

impl Session<'_> {
    pub(super) async fn manage_computers(&mut self, command: ComputerCommand) -> Result {
        match command {
            ComputerCommand::Add { name, ssh, ssh_config, accept_key } => {
                let config = ssh_config.as_deref().map(absolute).transpose()?;
                let computer = SshComputer { name, destination: ssh, config };
                let added = json!(self.add_computer(computer, accept_key).await?);
                self.output.result(&added, |words| words.with("cli-computer-added", &added))?;
            }
            ComputerCommand::List => {
                let computers = self.client.call(ListComputers {}).await?;
                self.output.table("cli-computers", &computers, |computer| {
                    let config = computer.config.as_deref().unwrap_or_default();
                    [computer.name.as_str(), computer.destination.as_str(), config]
                        .map(visible::line)
                        .into()
                })?;
            }
            ComputerCommand::Test { name } => {
                let tested = json!({ "name": name });
                self.client.call(TestComputer { name }).await?;
                self.output.result(&tested, |words| words.with("cli-computer-works", &tested))?;
            }
            ComputerCommand::Remove { name } => self.client.call(RemoveComputer { name }).await?,
        }
        Ok(())
    }

    async fn add_computer(
        &mut self,
        computer: SshComputer,
        accept_key: Option<String>,
    ) -> Result<SshComputer> {
        let was_given_a_key = accept_key.is_some();
        let call = AddComputer { computer: computer.clone(), accept_key };
        let (problem, fingerprint) = match self.client.call(call).await {
            Err(Refused(ref problem @ Problem::UnknownHostKey { ref fingerprint, .. })) => {
                (self.output.words.problem(problem), fingerprint.clone())
            }
            added => return Ok(added?),
        };
        let refusal = |key| {
            let fingerprint = card::shell_word(&fingerprint);
            Failure::Message(key, json!({ "problem": problem, "fingerprint": fingerprint }))
        };
        if was_given_a_key {
            return Err(refusal("cli-key-differs"));
        }
        let mut question = Question::ask(&problem, self.output.words.get("cli-prompt-key"))
            .ok_or_else(|| refusal("cli-key-needs-accepting"))?;
        loop {
            match question.answer().await.map(|typed| typed.to_lowercase()).as_deref() {
                Some("y" | "yes") => break,
                Some("n" | "no") | None => {
                    return Err(Failure::Message("cli-key-declined", json!({})));
                }
                Some(_) => {}
            }
        }
        Ok(self.client.call(AddComputer { computer, accept_key: Some(fingerprint) }).await?)
    }
}

/// The engine does not share this command's working folder.
pub(super) fn absolute(file: &Path) -> Result<String> {
    let as_text = |path: std::path::PathBuf| {
        path.into_os_string().into_string().map_err(|_| io::ErrorKind::InvalidFilename.into())
    };
    let found = file.metadata().and_then(|_| std::path::absolute(file)).and_then(as_text);
    found.map_err(|error| attach::unreadable(file, error))
}
