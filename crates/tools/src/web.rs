//! The web without a browser. The engine carries these out, since it holds the way to the network.

use anybot_permissions::Action;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::from_value;

use crate::{Definition, Group, Work, define};

/// The strictest service's limit.
const QUERY_CHARACTERS: usize = 400;

pub enum WebCall {
    Fetch(WebFetch),
    Search(WebSearch),
}

/// Read a web page as Markdown, or a text, JSON, XML or PDF file. Quicker than the browser, but with no
/// JavaScript or logins.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WebFetch {
    pub url: String,
    /// To read on, as the last result said
    pub offset: Option<usize>,
}

/// Search the web. Returns titles, addresses and excerpts.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WebSearch {
    pub query: String,
}

pub(crate) fn definitions() -> Vec<Definition> {
    vec![
        define::<WebFetch>("web_fetch", Group::Web, |arguments| {
            Ok(Work::Web(WebCall::Fetch(from_value(arguments)?)))
        }),
        define::<WebSearch>("web_search", Group::Web, |arguments| {
            Ok(Work::Web(WebCall::Search(from_value(arguments)?)))
        }),
    ]
}

impl WebCall {
    pub(crate) fn action(&self) -> Action {
        Action::Web
    }

    pub(crate) fn title(&self) -> String {
        match self {
            Self::Fetch(WebFetch { url, .. }) => url.clone(),
            Self::Search(WebSearch { query }) => query.clone(),
        }
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let Self::Search(WebSearch { query }) = self else { return Ok(()) };
        match query.trim().chars().count() {
            1..=QUERY_CHARACTERS => Ok(()),
            _ => Err(format!("`query` takes 1 to {QUERY_CHARACTERS} characters. Use a few words.")),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn the_definitions_are_small() {
        let sent = |tool: &crate::Definition| json!([tool.name, tool.description, tool.schema]);
        let all = json!(super::definitions().iter().map(sent).collect::<Vec<_>>()).to_string();
        assert!(all.len() < 900, "{} bytes", all.len());
    }
}
