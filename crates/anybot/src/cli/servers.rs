//! `anybot mcp …`

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anybot_protocol::request::{
    AddServer, FindServer, ImportServers, ListServers, RemoveServer, SignInServer, SignOutServer,
    SubscribeOverview, SwitchServer, TestServer, TrustServer, UpdateServer,
};
use anybot_protocol::{
    BotId, Event, ImportedServer, Problem, Secret, Server, ServerState, ServerTarget, ServerValue,
    Transport,
};
use serde_json::json;

use super::server_args::{McpCommand, SetupFlags, Switch};
use super::{Result, Session, attach, card, output, read_input, visible};
use crate::failure::Failure;
use crate::words::Words;

/// More than the engine takes, so that it is the one to refuse.
const MOST_JSON_BYTES: u64 = 2 << 20;

impl Session<'_> {
    pub(super) async fn manage_servers(&mut self, command: McpCommand) -> Result {
        match command {
            McpCommand::Add { name, bots, flags } => {
                let target = flags.target()?.ok_or(Problem::ServerEntryUnclear)?;
                let (values, bots) = (flags.values()?, self.bot_ids(bots).await?);
                let added = self.client.call(AddServer { name, target, values, bots }).await?;
                self.tell_of_rights(added.transport == Transport::Stdio);
                self.report(added.name, "cli-mcp-added").await?;
            }
            McpCommand::Import { file, bots } => self.import_servers(&file, bots).await?,
            McpCommand::Set { name, new_name, trust_read_only, flags } => {
                self.set_server(name, new_name, trust_read_only, flags).await?
            }
            McpCommand::List => self.list_servers().await?,
            McpCommand::Test { name } => {
                let server = self.server(name).await?.id;
                let tools = self.client.call(TestServer { server }).await?;
                self.output.table("cli-mcp-tools", &tools, |tool| {
                    let about: String = tool.description.trim().chars().take(80).collect();
                    let about = visible::line(about.lines().next().unwrap_or_default());
                    vec![
                        visible::line(&tool.name),
                        if tool.read_only { "✓" } else { "" }.into(),
                        about,
                    ]
                })?;
            }
            McpCommand::On(switch) => self.switch_server(switch, true).await?,
            McpCommand::Off(switch) => self.switch_server(switch, false).await?,
            McpCommand::SignIn { name } => self.sign_in(name).await?,
            McpCommand::SignOut { name } => {
                let server = self.server(name).await?.id;
                self.client.call(SignOutServer { server }).await?;
            }
            McpCommand::Remove { name } => {
                let server = self.server(name).await?.id;
                self.client.call(RemoveServer { server }).await?;
            }
        }
        Ok(())
    }

    async fn import_servers(&mut self, file: &Path, bots: Vec<String>) -> Result {
        let json = match file == Path::new("-") {
            true => read_input(self.output, "cli-mcp-paste")?,
            false => read_file(file)?,
        };
        let (json, bots) = (Secret::new(json), self.bot_ids(bots).await?);
        let in_file = |problem: &Problem| {
            let problem = self.output.words.problem(problem);
            Failure::Message("cli-mcp-in-file", json!({"file": file, "problem": problem}))
        };
        let entries = match self.client.call(ImportServers { json, bots, preview: false }).await {
            Err(anybot_client::Error::Refused(problem)) => return Err(in_file(&problem)),
            imported => imported?,
        };
        let is_program = |it: &ImportedServer| it.transport == Some(Transport::Stdio);
        self.tell_of_rights(entries.iter().any(|entry| entry.id.is_some() && is_program(entry)));
        let mut skipped = 0;
        for entry in entries {
            let Some(problem) = &entry.problem else {
                self.report(entry.name, "cli-mcp-added").await?;
                continue;
            };
            skipped += 1;
            let problem = self.output.words.problem(problem);
            let about = json!({"name": visible::line(&entry.name), "problem": problem});
            self.output.result(&entry, |words| words.with("cli-mcp-skipped", &about))?;
        }
        match skipped {
            0 => Ok(()),
            count => {
                Err(Failure::Message("cli-mcp-some-skipped", json!({"file": file, "count": count})))
            }
        }
    }

    async fn set_server(
        &mut self,
        name: String,
        new_name: Option<String>,
        trust: Option<bool>,
        flags: SetupFlags,
    ) -> Result {
        let Server { id: server, value_names, transport, .. } = self.server(name).await?;
        let (target, given) = (flags.target()?, flags.values()?);
        // The engine would send a variable as a header.
        let transport = match flags.transport() {
            Some(meant) if meant != transport && target.is_none() => {
                return Err(Failure::Usage("cli-mcp-wrong-kind", json!({})));
            }
            meant => meant.unwrap_or(transport),
        };
        let runs_a_program = matches!(target, Some(ServerTarget::Stdio { .. }));
        let is_kept = |name: &String| match transport {
            Transport::Stdio => given.iter().all(|value| value.name != *name),
            Transport::Http => !given.iter().any(|value| value.name.eq_ignore_ascii_case(name)),
        };
        let kept = value_names.into_iter().filter(is_kept);
        let mut values = Vec::from_iter(kept.map(|name| ServerValue { name, value: None }));
        let is_set =
            |it: &&ServerValue| it.value.as_ref().is_some_and(|it| !it.reveal().trim().is_empty());
        values.extend(given.iter().filter(is_set).cloned());
        let values = Some(values).filter(|_| !given.is_empty());
        let saved =
            self.client.call(UpdateServer { server, name: new_name, target, values }).await?;
        if let Some(read_only) = trust {
            self.client.call(TrustServer { server, read_only }).await?;
        }
        self.tell_of_rights(runs_a_program);
        self.report(saved.name, "cli-saved").await
    }

    async fn list_servers(&mut self) -> Result {
        let (servers, bots) = (self.client.call(ListServers {}).await?, self.bot_names().await?);
        Ok(self.output.table("cli-mcp-servers", &servers, |server| {
            let names = server.bots.iter().filter_map(|bot| bots.get(bot).cloned());
            let state = state(&server.state, &self.output.words);
            let cells = [
                &server.name,
                &Vec::from_iter(names).join(", "),
                &server.tool_count.map(|count| count.to_string()).unwrap_or_default(),
                state.lines().next().unwrap_or_default(),
                &server.summary,
            ];
            cells.map(visible::line).into()
        })?)
    }

    async fn switch_server(&mut self, Switch { name, bot }: Switch, on: bool) -> Result {
        let (server, bot) = (self.server(name).await?.id, self.bot(bot).await?.id);
        Ok(self.client.call(SwitchServer { server, bot, on }).await.map(drop)?)
    }

    async fn sign_in(&mut self, name: String) -> Result {
        let server = self.server(name.clone()).await?.id;
        let address = json!({"address": self.client.call(SignInServer { server }).await?});
        self.output.result(&address, |words| words.with("cli-mcp-open", &address))?;
        let server = self.settled(name).await?;
        match server.state {
            ServerState::Failed { problem } => Err(problem.into()),
            _ if !server.signed_in => Err(Problem::ServerNeedsSignIn.into()),
            _ => Ok(self.output.result(&server, |words| words.get("cli-mcp-signed-in"))?),
        }
    }

    /// It is saved whether or not it works, which may take a sign-in or a program to be installed.
    async fn report(&mut self, name: String, key: &str) -> Result {
        let server = self.settled(name).await?;
        let about = json!({"name": server.name, "word": card::shell_word(&server.name)});
        self.output.result(&server, |words| words.with(key, &about))?;
        let words = &self.output.words;
        match &server.state {
            ServerState::Failed { problem: Problem::ServerNeedsSignIn } => {
                output::remark(&words.with("cli-mcp-sign-in-next", &about))
            }
            ServerState::Failed { problem } => output::remark(&words.problem(problem)),
            _ if server.bots.is_empty() => output::remark(&words.with("cli-mcp-on-next", &about)),
            _ => {}
        }
        Ok(())
    }

    /// Once it is neither starting nor signing in.
    async fn settled(&mut self, name: String) -> Result<Server> {
        self.client.call(SubscribeOverview {}).await?;
        loop {
            let server = self.server(name.clone()).await?;
            if !matches!(server.state, ServerState::Starting | ServerState::SigningIn) {
                return Ok(server);
            }
            while !matches!(self.client.event().await?, Event::Servers { .. } | Event::Resync) {}
        }
    }

    fn tell_of_rights(&self, runs_a_program: bool) {
        if runs_a_program {
            output::remark(&self.output.words.get("cli-mcp-rights"));
        }
    }

    async fn server(&mut self, name: String) -> Result<Server> {
        Ok(self.client.call(FindServer { name }).await?)
    }

    async fn bot_ids(&mut self, names: Vec<String>) -> Result<Vec<BotId>> {
        let mut ids = Vec::new();
        for name in names {
            ids.push(self.bot(name).await?.id);
        }
        Ok(ids)
    }
}

fn state(state: &ServerState, words: &Words) -> String {
    match state {
        ServerState::Failed { problem } => words.problem(problem),
        other => words.get(&format!("cli-mcp-state-{}", card::variant(&json!(other)))),
    }
}

/// A byte-order mark selects the decoder.
fn read_file(file: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(file).and_then(|it| it.take(MOST_JSON_BYTES).read_to_end(&mut bytes));
    read.map_err(|error| attach::unreadable(file, error))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, is_garbled) if !is_garbled || bytes.len() as u64 == MOST_JSON_BYTES => {
            Ok(text.into_owned())
        }
        _ => Err(Failure::Message("cli-mcp-not-utf8", json!({"file": file}))),
    }
}
