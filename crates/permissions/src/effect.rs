/// What a tool call would do, declared before it does it. Paths are as the model wrote them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Effect {
    pub computer: String,
    pub action: Action,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Action {
    /// Reads a file, or searches under a folder.
    Read {
        path: String,
    },
    /// Looks at a command that was permitted earlier.
    Watch,
    Write {
        path: String,
    },
    Run {
        command: String,
        cwd: Option<String>,
        /// The folders that it may change. Left out: `cwd`, or with neither, none.
        writes: Option<Vec<String>>,
        outside_sandbox: bool,
    },
    /// Acts on the app, whatever the effect's computer.
    App(AppAction),
    /// Fetches or searches. The rules for connections decide where it may go.
    Web,
    /// Uses AnyBot's own browser, in the bot's current profile unless another is named.
    Browse {
        profile: Option<String>,
        /// It works a page's controls, and so may submit something.
        acts: bool,
    },
    SeeScreen,
    ControlScreen {
        /// The text that it types, if any.
        typed: Option<String>,
    },
    /// Opens a link in the person's own browser, or reads its tab.
    ReadBrowser,
    /// Calls a tool of an MCP server, whatever the effect's computer.
    ServerTool {
        server: anybot_protocol::ServerId,
        tool: String,
        /// The server says so.
        read_only: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AppAction {
    Look,
    /// Changes the bot's own notes, which give no right and say where they came from.
    Note,
    /// Hands work to a bot or a helper, which the turn's own rights then limit.
    Delegate,
    /// Changes bots, routines or settings. It asks unless the person started the turn.
    Change,
    /// A change that asks every time.
    Weighty,
}

impl Effect {
    /// Calls that only read may run together.
    pub fn only_reads(&self) -> bool {
        matches!(
            self.action,
            Action::Read { .. } | Action::Watch | Action::App(AppAction::Look) | Action::Web
        )
    }
}
