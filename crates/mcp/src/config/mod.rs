//! How to reach a server, as the person gave it.

mod entries;
mod lenient;
mod secrets;
mod summary;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;

use anybot_protocol::Secret;
use http::{HeaderName, HeaderValue};
use serde::{Deserialize, Serialize};
use url::Url;

pub use entries::{Entry, parse};
pub(crate) use secrets::Secrets;
pub(crate) use summary::shown;

/// The transport sets these itself.
const RESERVED_HEADERS: [&str; 4] = ["content-length", "host", "last-event-id", "mcp-session-id"];

/// Arguments and addresses often hold secrets too, so all of it belongs in the keychain. Only
/// [`Config::summary`] is fit to be shown.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Config {
    Stdio(Program),
    Http(Remote),
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    pub command: String,
    pub args: Vec<String>,
    pub env: BTreeMap<String, Secret>,
    /// The home folder unless given.
    pub cwd: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remote {
    pub url: String,
    /// With an `Authorization` among them, OAuth is not used.
    pub headers: BTreeMap<String, Secret>,
    pub oauth: OAuthClient,
}

/// For an authorisation server at which AnyBot cannot register itself.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OAuthClient {
    pub id: Option<String>,
    pub secret: Option<Secret>,
    /// Of the redirect address, `http://127.0.0.1:PORT/callback`. Any free one unless given.
    pub port: Option<u16>,
    /// Those that the server names, unless given.
    pub scopes: Vec<String>,
}

/// What is wrong with a configuration. It never quotes a value.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("this is not JSON: see line {line}, column {column}")]
    Syntax { line: usize, column: usize },
    #[error("it names no server")]
    NoServers,
    #[error("it is too large")]
    TooLarge,
    #[error("the entry is not a JSON object")]
    NotAnObject,
    #[error("it has neither a command nor a url")]
    NoCommandOrUrl,
    #[error("it has both a command and a url")]
    CommandAndUrl,
    #[error("{field} cannot be used as it is written")]
    BadField { field: String },
    #[error("{field} still holds {placeholder}: put the real value in its place")]
    Placeholder { field: String, placeholder: String },
    #[error("the transport {name} is unknown: use stdio or http")]
    UnknownTransport { name: String },
}

impl Config {
    /// [`parse`] has done this for the ones that it returns.
    pub fn check(&self) -> Result<(), Flaw> {
        match self {
            Self::Stdio(program) => program.check(),
            Self::Http(remote) => remote.check(),
        }
    }
}

impl fmt::Debug for Config {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Config").field(&self.summary()).finish()
    }
}

impl Program {
    fn words(&self) -> impl Iterator<Item = (&str, &str)> {
        with_flags([&self.command].into_iter().chain(&self.args).map(String::as_str))
    }

    fn check(&self) -> Result<(), Flaw> {
        check("command", &self.command, !self.command.is_empty())?;
        let is_shell = matches!(self.command.rsplit('/').next(), Some("sh" | "bash" | "zsh"));
        for argument in &self.args {
            // A shell fills these in itself, and so does `mcp-remote` from its environment.
            let is_its_own =
                |name: &str| self.env.contains_key(name) || is_shell && !name.contains(':');
            match placeholders(argument).find(|name| !is_its_own(name)) {
                Some(name) => return Err(unexpanded("args", name)),
                None if argument.contains('\0') => return Err(bad("args")),
                None => {}
            }
        }
        for (name, value) in &self.env {
            if name.is_empty() || name.contains(['=', '\0']) {
                return Err(bad("env"));
            }
            check(&format!("env.{name}"), value.reveal(), true)?;
        }
        self.cwd.iter().try_for_each(|cwd| check("cwd", cwd, !cwd.is_empty()))
    }
}

impl Remote {
    fn check(&self) -> Result<(), Flaw> {
        let is_web =
            Url::parse(&self.url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
        check("url", &self.url, is_web)?;
        for (name, value) in &self.headers {
            let name = HeaderName::try_from(name).map_err(|_| bad("headers"))?;
            let sound = HeaderValue::try_from(value.reveal()).is_ok()
                && !RESERVED_HEADERS.contains(&name.as_str());
            check(&format!("headers.{name}"), value.reveal(), sound)?;
        }
        let OAuthClient { id, secret, .. } = &self.oauth;
        let mut given = id.as_deref().into_iter().chain(secret.as_ref().map(Secret::reveal));
        given.try_for_each(|value| check("oauth", value, id.is_some()))
    }
}

fn check(field: &str, value: &str, sound: bool) -> Result<(), Flaw> {
    match placeholders(value).next() {
        Some(name) => Err(unexpanded(field, name)),
        None if sound && !value.contains('\0') => Ok(()),
        None => Err(bad(field)),
    }
}

/// Each word, after the flag that it may be the value of, or else after an empty one.
fn with_flags<'a>(
    words: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    words.scan("", |last, word| {
        let before = std::mem::replace(last, word);
        let is_value = before.starts_with('-') && !before.contains('=') && !word.starts_with('-');
        Some((if is_value { before } else { "" }, word))
    })
}

/// What stands inside each `${…}`.
fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    text.split("${").skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

fn unexpanded(field: &str, name: &str) -> Flaw {
    // What follows `:-` is a default value.
    let name: String = name.split(":-").next().unwrap_or(name).chars().take(60).collect();
    Flaw::Placeholder { field: field.to_owned(), placeholder: format!("${{{name}}}") }
}

fn bad(field: &str) -> Flaw {
    Flaw::BadField { field: field.to_owned() }
}
