use crate::{BotId, GrantId, ItemId, Problem, ProfileId, Submission, Surface, wire};

wire! {
    /// A request for the person's permission. Its item's text is the same on one line.
    pub struct Ask {
        pub computer: String,
        pub subject: Subject,
        pub cautions: Vec<Caution>,
        /// What "Always allow" would keep. `null` where that answer is not offered, and empty
        /// where it turns a switch on instead.
        pub always: Option<Vec<Coverage>>,
        pub state: AskState,
    }

    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum Subject {
        /// The bot's computer tools are off. "Allow once" lasts for the turn, here and below.
        ComputerTools,
        /// The step is for `host`, and `local_execution` is off.
        LocalExecution,
        Command {
            command: String,
            cwd: Option<String>,
            /// The folders that it may change. `null` where no sandbox confines it.
            writes: Option<Vec<String>>,
        },
        /// `diff` is a unified diff of bounded size.
        Change { path: String, diff: String },
        /// A site that the person has not named, after private data was read.
        Site { host: String },
        /// A place on this machine or a private network. `address` is what `host` resolved to.
        Address { host: String, port: u16, address: String },
        /// A call of an app tool. It concerns no computer.
        App {
            tool: String,
            /// Every argument, by name.
            arguments: Vec<(String, String)>,
        },
        /// A browser profile that is not the bot's own to use. `name` is `null` for its "Default",
        /// while it works for another bot. "Allow once" lasts for the turn, here and in the next three.
        Profile { name: Option<String> },
        SeeScreen,
        /// The bot could then do whatever the person can at the keyboard.
        ControlScreen,
        /// Opening links in the person's own browser, and reading its tab.
        ReadBrowser,
        /// A step in a profile that holds the person's logins.
        Submit { submission: Submission },
        /// A call of an MCP server's tool. It concerns no computer, and "once" is this call alone.
        ServerTool {
            server: String,
            tool: String,
            /// Every argument, by name.
            arguments: Vec<(String, String)>,
        },
        /// The bot asks the person to step in. Handing back answers it with "once".
        TakeOver { surface: Surface, reason: String },
    }

    /// What the person should know before answering.
    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum Caution {
        /// The folder is too large to record, or the computer has no undo.
        NoUndo,
        /// The bot asks to run this outside the sandbox.
        OutsideSandbox,
        NoSandbox { problem: Problem },
        /// It matches one of the "Always ask" rules.
        Rule { rule: Rule },
        /// The review failed or was in doubt.
        Unreviewed,
        /// The person denied something on this computer earlier in the turn.
        DeniedBefore,
        /// The turn works for this other bot, whose rights limit it too.
        ForBot { name: String },
    }

    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum AskState {
        Open,
        Answered { answer: Answer },
        /// Closed unanswered: the turn ended, or a change of settings decided it.
        Withdrawn,
    }

    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum Answer {
        Once,
        Always,
        /// Allows this once, and turns direct mode on.
        DirectMode,
        /// The model is told `reason`, which may be empty.
        Deny { reason: String },
    }

    pub struct OpenAsk {
        pub id: ItemId,
        pub bot: BotId,
        /// The command, path or site on one short line.
        pub summary: String,
        pub ask: Ask,
    }

    /// What a grant is for. Folders are absolute, and include all below them.
    #[derive(Eq)]
    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum Coverage {
        Files { folder: String },
        /// Commands that start with these words. With no folder, they may change none.
        Command { prefix: Vec<String>, folder: Option<String> },
        Site { host: String },
        Address { host: String, port: u16 },
        /// `name` is `null` for the bot's "Default".
        Profile { profile: ProfileId, name: Option<String> },
        /// One tool of an MCP server, which is called `name`.
        ServerTool { server: crate::ServerId, name: String, tool: String },
        SeeScreen,
        ControlScreen,
        ReadBrowser,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum Level {
        /// Asks once in each turn.
        AskFirst,
        AskEveryTime,
        Always,
        Never,
    }

    pub struct Grant {
        pub id: GrantId,
        pub bot: BotId,
        /// `null` for a site, an address or a profile, which belong to no one computer.
        pub computer: Option<String>,
        pub coverage: Coverage,
        pub level: Level,
        /// It was given on a card that said that the change cannot be undone.
        pub without_undo: bool,
        /// It holds only while the bot works for this other one, and stands in for that one's right.
        pub for_bot: Option<BotId>,
    }

    /// A line in one of auto-review's two lists. All but `own` are worded by the catalogues.
    #[derive(Eq)]
    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum Rule {
        Deleting,
        Paying,
        Posting,
        NewSite,
        Own { text: String },
    }

    /// Who or what decided on an action.
    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum Ruling {
        /// It needed no permission, because it only reads.
        OnlyReads,
        Person,
        Grant { coverage: Coverage },
        /// It matches one of the "Allow without asking" rules.
        Rule { rule: Rule },
        DirectMode,
        /// The person denied it.
        Denied,
        /// A grant that is set to Never covers it.
        Never { coverage: Coverage },
        /// It is always refused, hidden, or locked by an administrator.
        Refused,
    }

    pub struct LogEntry {
        pub id: i64,
        pub bot: BotId,
        pub at_ms: i64,
        /// Empty for an MCP server's tool.
        pub computer: String,
        /// The command, path or site on one short line.
        pub summary: String,
        pub ruling: Ruling,
    }

    /// What an administrator has pinned. `null` leaves a switch to the person.
    #[derive(Copy, Eq, Default)]
    pub struct Locks {
        pub direct_mode: Option<bool>,
        pub local_execution: Option<bool>,
    }
}
