//! The grammar of `anybot mcp`, and the set-up that its flags describe.

use std::path::{Path, PathBuf};

use anybot_protocol::{Secret, ServerTarget, ServerValue, Transport};
use clap::{ArgGroup, Args, Subcommand};
use serde_json::json;

use super::{Result, card, computers};
use crate::failure::Failure;

#[derive(Subcommand)]
pub enum McpCommand {
    #[command(group(ArgGroup::new("target").args(["server_command", "server_url"]).required(true)))]
    #[command(override_usage = "anybot mcp add <NAME> [OPTIONS] <--url <URL> | -- <COMMAND>...>")]
    Add {
        name: String,
        #[arg(id = "server_bots", long = "bot", value_name = "BOT")]
        bots: Vec<String>,
        #[command(flatten)]
        flags: SetupFlags,
    },
    Import {
        #[arg(id = "server_json", value_name = "FILE")]
        file: PathBuf,
        #[arg(id = "server_bots", long = "bot", value_name = "BOT")]
        bots: Vec<String>,
    },
    Set {
        name: String,
        #[arg(long = "name", value_name = "NEW_NAME")]
        new_name: Option<String>,
        #[arg(long, value_name = "true|false", hide_possible_values = true)]
        trust_read_only: Option<bool>,
        #[command(flatten)]
        flags: SetupFlags,
    },
    List,
    Test {
        name: String,
    },
    On(Switch),
    Off(Switch),
    SignIn {
        name: String,
    },
    SignOut {
        name: String,
    },
    Remove {
        name: String,
    },
}

#[derive(Args)]
pub struct Switch {
    pub name: String,
    #[arg(long)]
    pub bot: String,
}

#[derive(Args)]
pub struct SetupFlags {
    #[arg(id = "server_url", long = "url", value_name = "URL", conflicts_with = "server_command")]
    url: Option<String>,
    #[arg(long, value_name = "NAME: VALUE", conflicts_with = "server_command")]
    header: Vec<String>,
    #[arg(long, value_name = "NAME[=VALUE]", conflicts_with_all = ["server_url", "header"])]
    env: Vec<String>,
    #[arg(id = "server_command", last = true, value_name = "COMMAND")]
    command: Vec<String>,
}

impl SetupFlags {
    pub fn target(&self) -> Result<Option<ServerTarget>> {
        let Some((program, arguments)) = self.command.split_first() else {
            let http = |url| ServerTarget::Http { url, client_id: None, client_secret: None };
            return Ok(self.url.as_ref().map(Secret::new).map(http));
        };
        // The engine shares neither this command's PATH nor its working folder.
        let found = which::which(program).ok().and_then(|path| computers::absolute(&path).ok());
        let words = [found.as_ref().unwrap_or(program)].into_iter().chain(arguments);
        let line = Vec::from_iter(words.map(|word| card::shell_word(word))).join(" ");
        let is_here = |word: &String| Path::new(word).is_relative() && Path::new(word).exists();
        let cwd = arguments.iter().any(is_here).then(|| computers::absolute(Path::new(".")));
        Ok(Some(ServerTarget::Stdio { line: Secret::new(line), cwd: cwd.transpose()? }))
    }

    /// The kind of server that they are for.
    pub fn transport(&self) -> Option<Transport> {
        let is_program = !self.command.is_empty() || !self.env.is_empty();
        let is_address = self.url.is_some() || !self.header.is_empty();
        is_program.then_some(Transport::Stdio).or(is_address.then_some(Transport::Http))
    }

    pub fn values(&self) -> Result<Vec<ServerValue>> {
        let variables = self.env.iter().map(|given| match given.split_once('=') {
            Some((name, value)) => Some((name, value.to_owned())),
            None => Some((given.as_str(), std::env::var(given).ok()?)),
        });
        let headers = (self.header.iter())
            .map(|given| given.split_once(':').map(|(name, value)| (name, value.to_owned())));
        // The mistake is not quoted, since it may be a key.
        let value = |pair: Option<(&str, String)>| {
            let (name, value) = pair.ok_or(Failure::Usage("cli-mcp-bad-value", json!({})))?;
            Ok(ServerValue { name: name.trim().to_owned(), value: Some(Secret::new(value)) })
        };
        variables.chain(headers).map(value).collect()
    }
}
