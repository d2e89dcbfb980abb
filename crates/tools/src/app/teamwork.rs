use anybot_permissions::AppAction;
use schemars::JsonSchema;
use serde::Deserialize;

use super::AppTool;

/// Give another bot a task or a question, and get its answer. It sees nothing of this chat. To
/// have several work at once, call this for each in one step.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MessageBot {
    /// Its name
    pub bot: String,
    pub message: String,
    /// Paths on your own computer, of which it gets copies
    pub files: Option<Vec<String>>,
}

impl AppTool for MessageBot {
    fn action(&self) -> AppAction {
        AppAction::Delegate
    }

    fn title(&self) -> String {
        self.bot.clone()
    }
}

/// Have a helper do a side task on your computer with a fresh context, and get its result. Up to
/// four that you start in one step work at once.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StartHelper {
    /// All that it needs to know
    pub task: String,
}

impl AppTool for StartHelper {
    fn action(&self) -> AppAction {
        AppAction::Delegate
    }

    fn title(&self) -> String {
        self.task.clone()
    }
}
