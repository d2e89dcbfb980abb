//! The command line's grammar. Its help is in the catalogues; see `help.rs`.

use std::path::PathBuf;

use anybot_protocol::{Effort, Price, ProviderKind};
use clap::{Args, Parser, Subcommand, ValueEnum};

use super::values::{self, Clearable};

#[derive(Parser)]
#[command(name = "anybot", version)]
pub struct Arguments {
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    Send {
        bot: String,
        #[arg(allow_hyphen_values = true)]
        text: String,
        #[arg(long, value_name = "FILE")]
        attach: Vec<PathBuf>,
    },
    Stop {
        bot: String,
    },
    Continue {
        bot: String,
    },
    Regenerate {
        bot: String,
    },
    Resend {
        bot: String,
    },
    Topic {
        bot: String,
    },
    Search {
        #[arg(required = true, value_name = "WORDS")]
        query: Vec<String>,
    },
    History {
        bot: String,
    },
    Turns {
        bot: String,
    },
    Usage {
        bot: Option<String>,
        #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=366))]
        days: u32,
    },
    #[command(subcommand)]
    Bot(Box<BotCommand>),
    #[command(subcommand)]
    Provider(ProviderCommand),
    Get {
        key: SettingKey,
    },
    Set {
        key: SettingKey,
        value: String,
    },
    Url,
    SignOut,
    Doctor,
    Status {
        #[arg(long)]
        no_start: bool,
    },
    Serve {
        #[arg(long, hide = true)]
        detached: bool,
    },
    Restart,
    Quit,
}

#[derive(Subcommand)]
pub enum BotCommand {
    #[command(mut_arg("provider", |provider| provider.required(true)))]
    Add {
        name: String,
        #[command(flatten)]
        flags: BotFlags,
    },
    Set {
        name: String,
        #[arg(long = "name", value_name = "NEW_NAME")]
        new_name: Option<String>,
        #[command(flatten)]
        flags: BotFlags,
    },
    List,
    Dir {
        name: String,
    },
    Restart {
        name: String,
    },
    Remove {
        name: String,
    },
}

#[derive(Args)]
pub struct BotFlags {
    #[arg(long)]
    pub provider: Option<String>,
    #[arg(long)]
    pub model: Option<String>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub description: Option<String>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub instructions: Option<String>,
    #[arg(long, value_name = "TOKENS", value_parser = values::clearable(values::count::<u32>))]
    pub context: Option<Clearable<u32>>,
    #[arg(long, value_parser = values::clearable(values::word::<Effort>))]
    pub effort: Option<Clearable<Effort>>,
    #[arg(long, value_name = "N", value_parser = values::clearable(values::count::<u32>))]
    pub step_limit: Option<Clearable<u32>>,
    #[arg(long, value_name = "N", value_parser = values::clearable(values::count::<u64>))]
    pub daily_tokens: Option<Clearable<u64>>,
    #[arg(long, value_name = "AMOUNT", value_parser = values::clearable(values::dollars))]
    pub daily_dollars: Option<Clearable<f64>>,
    #[arg(long, value_name = "IN/OUT[/CACHED]", value_parser = values::clearable(values::price))]
    pub price: Option<Clearable<Price>>,
    #[arg(long, value_name = "MODEL", value_parser = values::clearable(|text| Ok(text.to_owned())))]
    pub fallback_model: Option<Clearable<String>>,
    #[arg(long, value_name = "PROVIDER", requires = "fallback_model")]
    pub fallback_provider: Option<String>,
    #[arg(long, value_name = "true|false", hide_possible_values = true)]
    pub pinned: Option<bool>,
    #[arg(long)]
    pub primary: bool,
}

#[derive(Subcommand)]
pub enum ProviderCommand {
    Add {
        name: String,
        #[arg(long, value_parser = values::word::<ProviderKind>)]
        kind: ProviderKind,
        #[command(flatten)]
        flags: ProviderFlags,
    },
    Set {
        name: String,
        #[command(flatten)]
        flags: ProviderFlags,
    },
    List,
    Models {
        name: String,
    },
    Remove {
        name: String,
    },
}

#[derive(Args)]
pub struct ProviderFlags {
    #[arg(long, value_name = "URL")]
    pub base_url: Option<String>,
    #[arg(long)]
    pub key_stdin: bool,
    #[arg(long, conflicts_with = "key_stdin")]
    pub no_key: bool,
    #[arg(long, value_name = "N", value_parser = values::clearable(values::count::<u32>))]
    pub stall_seconds: Option<Clearable<u32>>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SettingKey {
    Language,
    TimeZone,
    Theme,
    Accent,
}
