//! The command line's grammar. Its help is in the catalogues; see `help.rs`.

use std::path::PathBuf;

use anybot_protocol::{Effort, Level, Price, ProviderKind, SearchKind};
use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use serde_json::Value;

use super::values::{self, Clearable};

#[derive(Parser)]
#[command(name = "anybot", version = crate::version::text(&crate::version::own()))]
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
    Requests,
    Allow {
        #[arg(value_name = "ID")]
        request: i64,
        #[arg(long)]
        always: bool,
    },
    Deny {
        #[arg(value_name = "ID")]
        request: i64,
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        reason: Option<String>,
    },
    HandBack {
        bot: String,
    },
    Changes {
        bot: String,
        #[arg(long, value_name = "ID")]
        turn: Option<i64>,
        #[arg(long)]
        diff: bool,
    },
    Undo {
        bot: String,
        #[arg(long, value_name = "ID")]
        turn: Option<i64>,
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
    Export {
        bot: String,
        #[arg(id = "markdown_file", value_name = "FILE")]
        file: Option<PathBuf>,
        #[arg(id = "replace_file", long = "force")]
        force: bool,
    },
    #[command(subcommand)]
    Memory(super::memory::MemoryCommand),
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
    Routine(Box<RoutineCommand>),
    #[command(subcommand)]
    Skill(super::skills::SkillCommand),
    #[command(subcommand)]
    Template(super::templates::TemplateCommand),
    #[command(subcommand)]
    Provider(ProviderCommand),
    #[command(subcommand)]
    Computer(ComputerCommand),
    #[command(subcommand)]
    Profile(ProfileCommand),
    #[command(subcommand)]
    Mcp(Box<super::server_args::McpCommand>),
    #[command(subcommand)]
    WebSearch(WebSearchCommand),
    #[command(subcommand)]
    Grant(GrantCommand),
    #[command(subcommand)]
    Rule(RuleCommand),
    Log {
        #[arg(long, value_name = "N", default_value_t = 50, value_parser = values::count::<usize>)]
        limit: usize,
    },
    Get {
        key: SettingKey,
    },
    Set {
        key: SettingKey,
        value: String,
    },
    Backup {
        #[arg(value_name = "FILE")]
        archive: PathBuf,
    },
    Restore {
        #[arg(value_name = "FILE", required_unless_present = "last_copy")]
        archive: Option<PathBuf>,
        #[arg(long, conflicts_with = "archive")]
        last_copy: bool,
        #[arg(long = "replace")]
        set_aside: bool,
    },
    Url,
    SignOut,
    Doctor,
    Completions {
        shell: clap_complete::Shell,
    },
    Manual {
        #[arg(value_name = "FOLDER")]
        pages: PathBuf,
    },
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
    Recover {
        name: String,
        #[arg(id = "point", long = "turn", value_name = "ID")]
        turn: Option<i64>,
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
    #[arg(long, value_name = "true|false", hide_possible_values = true)]
    pub computer_tools: Option<bool>,
    #[arg(long, value_name = "true|false", hide_possible_values = true)]
    pub network: Option<bool>,
    #[arg(long, value_name = "NAME", value_parser = values::clearable(|text| Ok(text.to_owned())))]
    pub default_computer: Option<Clearable<String>>,
    #[arg(long)]
    pub primary: bool,
}

#[derive(Subcommand)]
pub enum RoutineCommand {
    #[command(mut_arg("prompt", |prompt| prompt.required(true)))]
    #[command(group(ArgGroup::new("when").args(["schedule", "trigger"]).required(true).multiple(true)))]
    Add {
        bot: String,
        #[arg(long)]
        name: String,
        #[command(flatten)]
        flags: RoutineFlags,
        #[arg(long, requires = "trigger")]
        secret_stdin: bool,
    },
    Set {
        name: String,
        #[arg(long = "name", value_name = "NEW_NAME")]
        new_name: Option<String>,
        #[arg(long)]
        bot: Option<String>,
        #[command(flatten)]
        flags: RoutineFlags,
    },
    List,
    Show {
        name: String,
    },
    Run {
        name: String,
    },
    Runs {
        name: String,
    },
    Pause {
        name: String,
    },
    Resume {
        name: String,
    },
    Secret {
        name: String,
        #[arg(long)]
        secret_stdin: bool,
    },
    Preview {
        #[arg(long, value_name = "JSON", value_parser = values::json)]
        schedule: Value,
        #[arg(long, value_name = "TIME")]
        created: Option<String>,
        #[arg(long, value_name = "TIME")]
        after: Option<String>,
        #[arg(long, value_name = "N", default_value_t = 5, value_parser = values::count::<u32>)]
        count: u32,
    },
    Remove {
        name: String,
    },
}

#[derive(Args)]
pub struct RoutineFlags {
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub prompt: Option<String>,
    #[arg(long, value_name = "JSON", value_parser = values::clearable(values::json))]
    pub schedule: Option<Clearable<Value>>,
    #[arg(long, value_name = "JSON", value_parser = values::clearable(values::json))]
    pub trigger: Option<Clearable<Value>>,
    #[arg(long, value_name = "COMMAND", value_parser = values::clearable(|text| Ok(text.to_owned())))]
    pub check: Option<Clearable<String>>,
    #[arg(long, value_name = "N", value_parser = values::clearable(values::count::<u64>))]
    pub run_tokens: Option<Clearable<u64>>,
    #[arg(long, value_name = "AMOUNT", value_parser = values::clearable(values::dollars))]
    pub run_dollars: Option<Clearable<f64>>,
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

#[derive(Subcommand)]
pub enum ProfileCommand {
    Add {
        name: String,
    },
    List,
    Use {
        name: String,
        #[arg(long)]
        bot: String,
    },
    Open(ProfileName),
    Remove(ProfileName),
}

#[derive(Args)]
pub struct ProfileName {
    pub name: String,
    #[arg(id = "owner", long = "bot", value_name = "BOT")]
    pub bot: Option<String>,
}

#[derive(Subcommand)]
pub enum WebSearchCommand {
    Show,
    Set {
        #[arg(id = "service", value_name = "KIND", value_parser = values::word::<SearchKind>)]
        kind: SearchKind,
        #[arg(id = "service_url", long = "base-url", value_name = "URL")]
        base_url: Option<String>,
        #[arg(long)]
        key_stdin: bool,
    },
    Clear,
}

#[derive(Subcommand)]
pub enum ComputerCommand {
    Add {
        name: String,
        #[arg(long, value_name = "DESTINATION")]
        ssh: String,
        #[arg(long, value_name = "FILE")]
        ssh_config: Option<PathBuf>,
        #[arg(long, value_name = "FINGERPRINT")]
        accept_key: Option<String>,
    },
    List,
    Test {
        name: String,
    },
    Remove {
        name: String,
    },
}

#[derive(Subcommand)]
pub enum GrantCommand {
    List,
    Set {
        #[arg(value_name = "ID")]
        grant: i64,
        #[arg(value_parser = values::word::<Level>)]
        level: Level,
    },
    Remove {
        #[arg(value_name = "ID")]
        grant: i64,
    },
}

#[derive(Subcommand)]
pub enum RuleCommand {
    List,
    Add { list: RuleList, rule: String },
    Remove { list: RuleList, rule: String },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum RuleList {
    Allow,
    Ask,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SettingKey {
    Language,
    TimeZone,
    Theme,
    Accent,
    LocalExecution,
    DirectMode,
    AutoReview,
    NetworkAllow,
    Notifications,
    WebhookAddress,
    AutoUpdate,
    StartAtLogin,
}
