//! Tidies what a person typed, and refuses what cannot be meant.

use std::ops::RangeInclusive;

use anybot_protocol::request::{FILES_LIMIT, MESSAGE_LIMIT};
use anybot_protocol::{Answer, BotSettings, Problem, ProviderSettings, Rule, Secret, Settings};
use jiff::tz::TimeZone;

use crate::Result;

const NAME_BYTES: usize = 200;
const DESCRIPTION_BYTES: usize = 2_000;
const INSTRUCTIONS_BYTES: usize = 100_000;
const KEY_BYTES: usize = 8_192;
const QUERY_BYTES: usize = 500;
const RULE_BYTES: usize = 500;
const MOST_ENTRIES: usize = 100;
const MOST_DOLLARS: u64 = 1_000_000;

pub(crate) fn bot(mut bot: BotSettings) -> Result<BotSettings> {
    bot.name = line("name", &bot.name)?;
    bot.model = line("model", &bot.model)?;
    bot.description = text("description", &bot.description, DESCRIPTION_BYTES)?;
    bot.instructions = text("instructions", &bot.instructions, INSTRUCTIONS_BYTES)?;
    if let Some(fallback) = &mut bot.fallback {
        fallback.model = line("model", &fallback.model)?;
    }
    within("context_tokens", bot.context_tokens.map(u64::from), 2_048..=20_000_000)?;
    within("step_limit", bot.step_limit.map(u64::from), 1..=10_000)?;
    within("daily_tokens", bot.daily_tokens, 0..=1_000_000_000_000)?;
    dollars("daily_dollars", bot.daily_dollars)?;
    dollars(
        "price",
        bot.price.into_iter().flat_map(|price| [price.input, price.cached, price.output]),
    )?;
    Ok(bot)
}

pub(crate) fn provider(mut provider: ProviderSettings) -> Result<ProviderSettings> {
    provider.name = line("name", &provider.name)?;
    let address =
        provider.base_url.as_deref().map(|address| text("base_url", address, 2_000)).transpose()?;
    provider.base_url = address.filter(|address| !address.is_empty());
    within("stall_seconds", provider.stall_seconds.map(u64::from), 1..=86_400)?;
    Ok(provider)
}

pub(crate) fn settings(mut settings: Settings) -> Result<Settings> {
    let invalid = |field: &str, value| Problem::Invalid { field: field.into(), value };
    if let Some(name) = settings.time_zone.take() {
        let zone = TimeZone::get(trim(&name)).map_err(|_| invalid("time_zone", name))?;
        settings.time_zone = zone.iana_name().map(str::to_owned);
    }
    let rule = |rule| match rule {
        Rule::Own { text: words } => {
            let words = text("rule", &words, RULE_BYTES)?;
            required("rule", &words).map(|()| Rule::Own { text: words })
        }
        built_in => Ok(built_in),
    };
    settings.allow_rules = list("allow_rules", settings.allow_rules, rule)?;
    settings.ask_rules = list("ask_rules", settings.ask_rules, rule)?;
    settings.network_allow = list("network_allow", settings.network_allow, |entry| {
        anybot_permissions::tidy_address(trim(&entry))
            .ok_or_else(|| invalid("network_address", entry))
    })?;
    if let Some(typed) = settings.webhook_address.take().filter(|typed| !trim(typed).is_empty()) {
        let address = trim(&typed).to_lowercase().replace("localhost:", "127.0.0.1:").parse().ok();
        let address = address.filter(|address: &std::net::SocketAddr| address.port() != 0);
        settings.webhook_address =
            Some(address.ok_or_else(|| invalid("webhook_address", typed))?.to_string());
    }
    Ok(settings)
}

pub(crate) fn answer(answer: Answer) -> Result<Answer> {
    match answer {
        Answer::Deny { reason } => {
            Ok(Answer::Deny { reason: text("reason", &reason, DESCRIPTION_BYTES)? })
        }
        other => Ok(other),
    }
}

/// `None` for a blank key.
pub(crate) fn key(key: &Secret) -> Result<Option<Secret>> {
    let key = trim(key.reveal());
    if key.len() > KEY_BYTES || !key.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err(Problem::BadKey);
    }
    Ok((!key.is_empty()).then(|| Secret::new(key)))
}

pub(crate) fn message(text: &str, attachments: usize) -> Result<()> {
    draft(text)?;
    match attachments {
        0 => required("message", trim(text)),
        1..=FILES_LIMIT => Ok(()),
        _ => Err(Problem::TooManyFiles { limit: FILES_LIMIT as u64 }),
    }
}

pub(crate) fn draft(text: &str) -> Result<()> {
    length("message", text, MESSAGE_LIMIT)
}

pub(crate) fn query(text: &str) -> Result<()> {
    length("query", text, QUERY_BYTES)
}

/// Pasted text often brings a byte-order mark or a zero-width space along.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
}

pub(crate) fn text(field: &str, value: &str, limit: usize) -> Result<String> {
    length(field, trim(value), limit)?;
    Ok(trim(value).to_owned())
}

/// Tidies each entry and drops repeats.
fn list<T: PartialEq>(
    field: &str,
    entries: Vec<T>,
    tidy: impl Fn(T) -> Result<T>,
) -> Result<Vec<T>> {
    if entries.len() > MOST_ENTRIES {
        return Err(Problem::TooMany { field: field.into(), limit: MOST_ENTRIES as u64 });
    }
    let mut tidied = Vec::new();
    for entry in entries {
        tidied.extend(Some(tidy(entry)?).filter(|entry| !tidied.contains(entry)));
    }
    Ok(tidied)
}

pub(crate) fn line(field: &str, value: &str) -> Result<String> {
    let value = text(field, value, NAME_BYTES)?;
    required(field, &value)?;
    if value.contains(char::is_control) {
        return Err(Problem::Invalid {
            field: field.into(),
            value: value.escape_debug().to_string(),
        });
    }
    Ok(value)
}

pub(crate) fn required(field: &str, value: &str) -> Result<()> {
    if value.is_empty() { Err(Problem::Required { field: field.into() }) } else { Ok(()) }
}

fn length(field: &str, value: &str, limit: usize) -> Result<()> {
    if value.len() > limit {
        Err(Problem::TooLong { field: field.into(), limit: limit as u64 })
    } else {
        Ok(())
    }
}

pub(crate) fn within(field: &str, value: Option<u64>, range: RangeInclusive<u64>) -> Result<()> {
    if value.is_none_or(|value| range.contains(&value)) {
        return Ok(());
    }
    Err(Problem::OutOfRange { field: field.into(), min: *range.start(), max: *range.end() })
}

pub(crate) fn dollars(field: &str, amounts: impl IntoIterator<Item = f64>) -> Result<()> {
    if amounts.into_iter().all(|amount| (0.0..=MOST_DOLLARS as f64).contains(&amount)) {
        return Ok(());
    }
    Err(Problem::OutOfRange { field: field.into(), min: 0, max: MOST_DOLLARS })
}
