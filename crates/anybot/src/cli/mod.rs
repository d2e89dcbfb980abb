//! The command line: a client of the engine like any other.

mod app;
mod args;
mod asking;
mod attach;
mod awaited;
pub mod backup;
mod bots;
mod card;
mod changes;
mod computers;
mod engine;
mod export;
mod follow;
mod help;
mod manual;
mod memory;
mod output;
mod permissions;
mod printer;
mod profiles;
mod providers;
mod records;
mod requests;
mod routine_card;
mod routines;
mod runs;
mod server_args;
mod servers;
mod settings;
mod skills;
mod templates;
mod terminal;
mod times;
mod transcript;
mod values;
mod visible;
mod web_search;

use std::collections::HashMap;
use std::io::{IsTerminal, Read};
use std::process::ExitCode;

use anybot_client::Client;
use anybot_platform::Folders;
use anybot_protocol::request::{
    FindBot, HandBack, ListBots, MESSAGE_LIMIT, NewTopic, SignOutViews, Stop,
};
use anybot_protocol::{Answer, Bot, BotId, Offer, Problem};
use clap::{CommandFactory, Parser};
use serde_json::json;

use crate::failure::Failure;
use args::{Arguments, Command};
use follow::Opening;
use output::Output;

type Result<T = ()> = std::result::Result<T, Failure>;

/// One command's connection, and how it prints.
struct Session<'a> {
    client: Client,
    output: &'a Output,
}

impl Session<'_> {
    async fn bot(&mut self, name: String) -> Result<Bot> {
        Ok(self.client.call(FindBot { name }).await?)
    }

    async fn bot_names(&mut self) -> Result<HashMap<BotId, String>> {
        let bots = self.client.call(ListBots {}).await?;
        Ok(bots.into_iter().map(|bot| (bot.id, bot.settings.name)).collect())
    }
}

pub fn run() -> ExitCode {
    // The help is put together only when it may be shown.
    let Arguments { json, command } = Arguments::try_parse().unwrap_or_else(|error| {
        help::explained(Arguments::command(), "help", &crate::words::words(None))
            .try_get_matches()
            .err()
            .unwrap_or(error)
            .exit()
    });
    let mut output = Output::new(json, None);
    execute(command, &mut output).unwrap_or_else(|failure| {
        failure.explain(&output.words).inspect(|text| output::remark(text));
        ExitCode::from(if matches!(failure, Failure::Usage(..)) { 2 } else { 1 })
    })
}

fn execute(command: Option<Command>, output: &mut Output) -> Result<ExitCode> {
    match &command {
        Some(Command::Completions { shell }) => {
            return manual::print_completions(*shell).map(|()| ExitCode::SUCCESS);
        }
        Some(Command::Manual { pages }) => {
            return manual::write_pages(pages).map(|()| ExitCode::SUCCESS);
        }
        _ => {}
    }
    let folders = Folders::find()?;
    if let Some(Command::Serve { detached }) = command {
        return crate::server::serve(folders, detached).map(|()| ExitCode::SUCCESS);
    }
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        match command {
            Some(Command::Backup { archive }) => {
                return backup::back_up(&folders, &archive, output).await;
            }
            Some(Command::Restore { archive, set_aside, .. }) => {
                return backup::restore(&folders, archive, set_aside, output).await;
            }
            _ => {}
        }
        if matches!(command, Some(Command::Quit | Command::Restart))
            && let Some(client) = engine::connect_if_running(&folders).await?
        {
            match command {
                Some(Command::Restart) if client.hello.is_service => {
                    engine::restart_service(&folders, client).await?
                }
                _ => engine::quit(&folders, client).await?,
            }
        }
        let client = match command {
            Some(Command::Quit) => return Ok(ExitCode::SUCCESS),
            Some(Command::Status { no_start: true }) => engine::connect_if_running(&folders)
                .await?
                .ok_or(Failure::Message("cli-not-running", json!({})))?,
            _ => engine::connect(&folders).await?,
        };
        *output = Output::new(output.json, client.hello.settings.language);
        Session { client, output }.execute(command).await
    })
}

impl Session<'_> {
    async fn execute(mut self, command: Option<Command>) -> Result<ExitCode> {
        let Some(command) = command else {
            return self.open_window().await.map(|()| ExitCode::SUCCESS);
        };
        match command {
            Command::Send { bot, text, attach } => {
                let text =
                    if text == "-" { read_input(self.output, "cli-type-message")? } else { text };
                return self.follow(bot, Opening::Message(text, attach)).await;
            }
            Command::Continue { bot } => {
                return self.follow(bot, Opening::Offer(Offer::Continue)).await;
            }
            Command::Regenerate { bot } => {
                return self.follow(bot, Opening::Offer(Offer::Regenerate)).await;
            }
            Command::Resend { bot } => {
                return self.follow(bot, Opening::Offer(Offer::Resend)).await;
            }
            Command::Routine(command) => return self.manage_routines(*command).await,
            Command::Doctor => return self.doctor().await,
            Command::Stop { bot } => {
                let bot = self.bot(bot).await?.id;
                self.client.call(Stop { bot }).await?;
            }
            Command::Topic { bot } => {
                let bot = self.bot(bot).await?.id;
                self.client.call(NewTopic { bot }).await?;
            }
            Command::HandBack { bot } => {
                let bot = self.bot(bot).await?.id;
                self.client.call(HandBack { bot }).await?;
            }
            Command::Requests => self.list_requests().await?,
            Command::Allow { request, always } => {
                self.answer(request, if always { Answer::Always } else { Answer::Once }).await?
            }
            Command::Deny { request, reason } => {
                self.answer(request, Answer::Deny { reason: reason.unwrap_or_default() }).await?
            }
            Command::Changes { bot, turn, diff } => self.list_changes(bot, turn, diff).await?,
            Command::Undo { bot, turn } => self.undo(bot, turn).await?,
            Command::Computer(command) => self.manage_computers(command).await?,
            Command::Skill(command) => self.manage_skills(command).await?,
            Command::Template(command) => self.manage_templates(command).await?,
            Command::Profile(command) => self.manage_profiles(command).await?,
            Command::Mcp(command) => self.manage_servers(*command).await?,
            Command::WebSearch(command) => self.manage_web_search(command).await?,
            Command::Grant(command) => self.manage_grants(command).await?,
            Command::Rule(command) => self.manage_rules(command).await?,
            Command::Log { limit } => self.log(limit).await?,
            Command::Search { query } => self.search(query.join(" ")).await?,
            Command::History { bot } => self.history(bot).await?,
            Command::Export { bot, file, force } => self.export(bot, file, force).await?,
            Command::Memory(command) => self.manage_memory(command).await?,
            Command::Turns { bot } => self.turns(bot).await?,
            Command::Usage { bot, days } => self.usage(bot, days).await?,
            Command::Bot(command) => self.manage_bots(*command).await?,
            Command::Provider(command) => self.manage_providers(command).await?,
            Command::Get { key } => self.get_setting(key).await?,
            Command::Set { key, value } => self.set_setting(key, value).await?,
            Command::Url => self.print_url().await?,
            Command::SignOut => self.client.call(SignOutViews {}).await?,
            Command::Status { .. } | Command::Restart => self.status().await?,
            // These end before there is a connection.
            Command::Backup { .. } | Command::Restore { .. } => {}
            Command::Completions { .. } | Command::Manual { .. } => {}
            Command::Serve { .. } | Command::Quit => {}
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// All of standard input. A byte-order mark selects the decoder; without one it must be UTF-8.
fn read_input(output: &Output, prompt: &str) -> Result<String> {
    if std::io::stdin().is_terminal() {
        output::remark(&output.words.get(prompt));
    }
    let mut bytes = Vec::new();
    std::io::stdin().take(MESSAGE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MESSAGE_LIMIT {
        return Err(
            Problem::TooLong { field: "message".into(), limit: MESSAGE_LIMIT as u64 }.into()
        );
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(Failure::Message("cli-input-not-utf8", json!({}))),
    }
}
