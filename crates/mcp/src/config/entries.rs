//! Finds the servers in the shapes that other apps write.

use std::collections::BTreeMap;

use anybot_protocol::Secret;
use serde_json::{Map, Value};

use super::{Config, Flaw, OAuthClient, Program, Remote, bad, lenient};

const MAX_BYTES: usize = 1 << 20;
const MAX_SERVERS: usize = 100;
const LISTS: [&str; 6] =
    ["/mcpServers", "/servers", "/mcp/servers", "/mcp.servers", "/context_servers", "/mcp"];
const URL: &[&str] = &["url", "serverUrl", "httpUrl"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    /// A bare entry has none.
    pub name: Option<String>,
    pub enabled: bool,
    pub config: Result<Config, Flaw>,
}

/// Reads `mcpServers` JSON, a piece of it, or one bare entry. A broken entry spoils no other.
pub fn parse(text: &str) -> Result<Vec<Entry>, Flaw> {
    if text.len() > MAX_BYTES {
        return Err(Flaw::TooLarge);
    }
    let root = lenient::read(text)?;
    if is_entry(&root) {
        return Ok(vec![entry(root["name"].as_str(), &root)]);
    }
    let mut lists = LISTS.iter().filter_map(|path| root.pointer(path));
    let unwrapped = root.as_object().filter(|all| all.values().any(Value::is_object));
    let list = lists.find(|list| !is_entry(list)).map_or(unwrapped, Value::as_object);
    match list.filter(|list| !list.is_empty()) {
        None => Err(Flaw::NoServers),
        Some(list) if list.len() > MAX_SERVERS => Err(Flaw::TooLarge),
        Some(list) => Ok(list.iter().map(|(name, value)| entry(Some(name), value)).collect()),
    }
}

fn is_entry(value: &Value) -> bool {
    value["command"].is_array() || URL.iter().chain(&["command"]).any(|key| value[key].is_string())
}

fn entry(name: Option<&str>, value: &Value) -> Entry {
    let says = |key: &str, word: bool| scalar(&value[key]) == Some(word.to_string());
    Entry {
        name: name.map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()),
        enabled: !says("disabled", true) && !says("enabled", false),
        config: value.as_object().ok_or(Flaw::NotAnObject).and_then(|it| config(Fields(it))),
    }
}

fn config(fields: Fields) -> Result<Config, Flaw> {
    let transport = fields.text(&["type", "transport", "transportType"])?.unwrap_or_default();
    let (has_command, url) = (fields.get(&["command"]).is_some(), fields.text(URL)?);
    let is_local = match transport.to_lowercase().replace(['-', '_'], "").as_str() {
        "" if has_command && url.is_some() => return Err(Flaw::CommandAndUrl),
        "" => has_command,
        "stdio" | "local" => true,
        "http" | "streamablehttp" | "remote" | "sse" => false,
        _ => return Err(Flaw::UnknownTransport { name: transport.chars().take(40).collect() }),
    };
    let config = match url {
        _ if is_local && has_command => Config::Stdio(program(fields)?),
        Some(url) if !is_local => {
            let headers = fields.secrets(&["headers"])?;
            Config::Http(Remote { url, headers, oauth: oauth(fields)? })
        }
        None if !has_command => return Err(Flaw::NoCommandOrUrl),
        _ => return Err(bad("type")),
    };
    config.check().map(|()| config)
}

fn program(fields: Fields) -> Result<Program, Flaw> {
    // Ignoring it would start the server without its keys.
    if fields.get(&["envFile"]).is_some() {
        return Err(bad("envFile"));
    }
    let args = fields.list(&["args"])?;
    let mut words = match fields.get(&["command"]).and_then(Value::as_str).map(str::trim) {
        // A whole command line. Only a path may have a space in it.
        Some(line) if !line.starts_with(['/', '~', '.']) && !line.contains(['"', '\'']) => {
            line.split_whitespace().map(str::to_owned).collect()
        }
        Some(path) => vec![path.to_owned()],
        None => fields.list(&["command"])?,
    }
    .into_iter();
    Ok(Program {
        command: words.next().unwrap_or_default(),
        args: words.chain(args).collect(),
        env: fields.secrets(&["env", "environment"])?,
        cwd: fields.text(&["cwd"])?,
    })
}

fn oauth(fields: Fields) -> Result<OAuthClient, Flaw> {
    let Some(fields) = fields.get(&["oauth", "auth"]).and_then(Value::as_object).map(Fields) else {
        return Ok(OAuthClient::default());
    };
    let port = fields.text(&["callbackPort"])?.map(|port| port.parse());
    Ok(OAuthClient {
        id: fields.text(&["clientId", "client_id", "CLIENT_ID"])?,
        secret: fields.text(&["clientSecret", "client_secret", "CLIENT_SECRET"])?.map(Secret::new),
        port: port.transpose().map_err(|_| bad("callbackPort"))?,
        scopes: match fields.get(&["scopes", "scope"]).and_then(Value::as_str) {
            Some(scopes) => scopes.split_whitespace().map(str::to_owned).collect(),
            None => fields.list(&["scopes", "scope"])?,
        },
    })
}

/// Each field is looked up under all the names that apps give it.
#[derive(Clone, Copy)]
struct Fields<'a>(&'a Map<String, Value>);

impl<'a> Fields<'a> {
    fn get(self, names: &[&str]) -> Option<&'a Value> {
        let is_given = |value: &Value| !value.is_null() && value != "";
        let found =
            self.0.iter().find(|(key, value)| names.contains(&key.trim()) && is_given(value));
        found.map(|(_, value)| value)
    }

    fn text(self, names: &[&str]) -> Result<Option<String>, Flaw> {
        let read = |value| Ok(scalar(value).ok_or_else(|| bad(names[0]))?.trim().to_owned());
        self.get(names).map(read).transpose()
    }

    fn list(self, names: &[&str]) -> Result<Vec<String>, Flaw> {
        let Some(list) = self.get(names) else { return Ok(Vec::new()) };
        let items = list.as_array().and_then(|items| items.iter().map(scalar).collect());
        items.ok_or_else(|| bad(names[0]))
    }

    fn secrets(self, names: &[&str]) -> Result<BTreeMap<String, Secret>, Flaw> {
        let Some(pairs) = self.get(names) else { return Ok(BTreeMap::new()) };
        let pairs = pairs.as_object().ok_or_else(|| bad(names[0]))?;
        let read = |(name, value): (&String, &Value)| {
            let value = scalar(value).ok_or_else(|| bad(&format!("{}.{name}", names[0])))?;
            Ok((name.trim().to_owned(), Secret::new(value.trim())))
        };
        pairs.iter().filter(|(_, value)| !value.is_null()).map(read).collect()
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
