use anybot_permissions::AppAction;
use schemars::JsonSchema;
use serde::Deserialize;

use super::AppTool;

/// Save a lasting fact or preference for all your later chats and routines. Never a password.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Remember {
    /// One short statement that stands alone
    pub note: String,
}

impl AppTool for Remember {
    fn action(&self) -> AppAction {
        AppAction::Note
    }

    fn title(&self) -> String {
        self.note.clone()
    }
}

/// Remove a saved note that is wrong or out of date.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Forget {
    /// Its number
    pub id: i64,
}

impl AppTool for Forget {
    fn action(&self) -> AppAction {
        AppAction::Note
    }

    fn title(&self) -> String {
        format!("#{}", self.id)
    }
}

/// Find earlier messages between you and the person, also in old topics and routine runs.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SearchHistory {
    /// A few key words in the chat's language. Leave out to list messages
    pub query: Option<String>,
    /// YYYY-MM-DD or YYYY-MM
    pub from: Option<String>,
    /// The same, inclusive
    pub to: Option<String>,
    /// For older matches, as a result says
    pub before: Option<i64>,
}

impl AppTool for SearchHistory {
    fn action(&self) -> AppAction {
        AppAction::Look
    }

    fn title(&self) -> String {
        let [query, from, to] =
            [&self.query, &self.from, &self.to].map(|part| part.as_deref().unwrap_or_default());
        match (from, to) {
            ("", "") => query.to_owned(),
            _ => format!("{query} {from} – {to}"),
        }
    }
}
