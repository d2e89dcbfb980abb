//! What the shell tells the page. Nothing travels the other way.

use anybot_protocol::BotId;
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case")]
pub enum Command {
    NewBot,
    Search,
    Settings,
    Stop,
    NextBot,
    PreviousBot,
    OpenBot { bot: BotId },
}

impl Command {
    pub fn script(self) -> String {
        event_script("anybot-command", &self)
    }
}

pub fn event_script(name: &str, detail: &impl Serialize) -> String {
    format!(
        "window.dispatchEvent(new CustomEvent({}, {}))",
        json!(name),
        json!({ "detail": detail })
    )
}

/// What choosing a menu item does.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Show,
    Page(Command),
    Close,
    Restart,
    Quit,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_an_event_on_the_page() {
        assert_eq!(
            Command::PreviousBot.script(),
            r#"window.dispatchEvent(new CustomEvent("anybot-command", {"detail":{"command":"previous-bot"}}))"#
        );
        let script = Command::OpenBot { bot: BotId(7) }.script();
        assert!(script.contains(r#"{"command":"open-bot","bot":7}"#), "{script}");
    }
}
