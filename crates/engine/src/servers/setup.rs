//! A server's set-up: from what the person typed, and to and from the keys.

use std::collections::BTreeMap;

use anybot_mcp::{Config, OAuthClient, Program, Remote};
use anybot_protocol::{Problem, Secret, ServerTarget, ServerValue, Transport};
use anybot_store::{ServerOutline, ServerRecord};
use url::Url;

use super::problems;
use crate::services::Services;
use crate::{Result, validate};

const MOST_BYTES: usize = 64 << 10;

type Values = BTreeMap<String, Secret>;

/// Whatever is not given comes from `old`.
pub(super) fn build(
    old: Option<&Config>,
    target: Option<ServerTarget>,
    values: Option<Vec<ServerValue>>,
) -> Result<Config> {
    let new = target.map(|target| of_target(target, old)).transpose()?;
    let in_line = new.as_ref().map(values_of).cloned().unwrap_or_default();
    let mut config = new.or_else(|| old.cloned()).ok_or(Problem::ServerSetupMissing)?;
    let saved = old.map(values_of).cloned().unwrap_or_default();
    let keep_all = || saved.keys().map(|name| ServerValue { name: name.clone(), value: None });
    let is_same_place = old.is_some_and(|old| origin(old) == origin(&config));
    let mut given = Values::new();
    for ServerValue { name, value } in values.unwrap_or_else(|| keep_all().collect()) {
        let name = validate::trim(&name).to_owned();
        let value = match (value, saved.get(&name)) {
            (Some(value), _) => Secret::new(validate::trim(value.reveal())),
            (None, Some(saved)) if is_same_place => saved.clone(),
            // A key goes only to the origin that it was entered for.
            (None, Some(_)) => return Err(Problem::KeyNeededForNewAddress),
            (None, None) => return Err(Problem::ServerValueMissing { name }),
        };
        given.insert(name, value);
    }
    given.extend(in_line);
    let (Config::Stdio(Program { env: slot, .. }) | Config::Http(Remote { headers: slot, .. })) =
        &mut config;
    *slot = given;
    config.check().map_err(problems::of_flaw)?;
    Ok(config)
}

fn of_target(target: ServerTarget, old: Option<&Config>) -> Result<Config> {
    let given = |text: &str| Some(validate::trim(text).to_owned()).filter(|it| !it.is_empty());
    Ok(match target {
        ServerTarget::Stdio { line, cwd } => {
            let words = shlex::split(validate::trim(line.reveal()));
            let words = words.ok_or(Problem::ServerFieldInvalid { name: "command".into() })?;
            let env: Vec<_> = words.iter().map_while(|word| assignment(word)).collect();
            let mut words = words.into_iter().skip(env.len());
            let command = words.next().unwrap_or_default();
            validate::required("command", &command)?;
            let (env, cwd) = (env.into_iter().collect(), cwd.as_deref().and_then(given));
            Config::Stdio(Program { command, args: words.collect(), env, cwd })
        }
        ServerTarget::Http { url, client_id, client_secret } => {
            let url = validate::trim(url.reveal()).to_owned();
            validate::required("base_url", &url)?;
            let secret = client_secret.and_then(|it| given(it.reveal())).map(Secret::new);
            let oauth = match (client_id.as_deref().and_then(given), old) {
                (None, Some(Config::Http(old))) if old.url == url => old.oauth.clone(),
                (id, _) => OAuthClient { id, secret, ..OAuthClient::default() },
            };
            Config::Http(Remote { url, headers: Values::new(), oauth })
        }
    })
}

/// `KEY=value`, as a shell takes it before a command.
fn assignment(word: &str) -> Option<(String, Secret)> {
    let (name, value) = word.split_once('=')?;
    let is_name = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    is_name.then(|| (name.to_owned(), Secret::new(value)))
}

fn values_of(config: &Config) -> &Values {
    let (Config::Stdio(Program { env: values, .. }) | Config::Http(Remote { headers: values, .. })) =
        config;
    values
}

/// `None` for a program.
fn origin(config: &Config) -> Option<String> {
    let Config::Http(remote) = config else { return None };
    Some(Url::parse(&remote.url).map(|url| url.origin().ascii_serialization()).unwrap_or_default())
}

pub(super) fn outline(config: &Config) -> ServerOutline {
    ServerOutline {
        transport: if origin(config).is_some() { Transport::Http } else { Transport::Stdio },
        summary: config.summary(),
        value_names: values_of(config).keys().cloned().collect(),
    }
}

pub(super) fn as_key(config: &Config) -> Result<Secret> {
    match serde_json::json!(config).to_string() {
        text if text.len() <= MOST_BYTES => Ok(Secret::new(text)),
        _ => Err(Problem::TooLong { field: "command".into(), limit: MOST_BYTES as u64 }),
    }
}

/// It blocks.
pub(super) fn load(services: &Services, record: &ServerRecord) -> Result<Config> {
    let saved = find_key(services, record.key_handle.as_deref())?;
    let config = saved.and_then(|saved| serde_json::from_str(saved.reveal()).ok());
    config.ok_or(Problem::ServerSetupMissing)
}

/// `None` if it is not there. It blocks.
pub(super) fn find_key(services: &Services, handle: Option<&str>) -> Result<Option<Secret>> {
    handle.map_or(Ok(None), |handle| services.keys.find(handle))
}
