use crate::{
    Bot, BotId, BotStatus, Item, ItemId, OpenAsk, Problem, Profile, Provider, Routine, RoutineId,
    Run, Settings, Settlement, SshComputer, wire,
};

wire! {
    /// Every event can be applied twice without harm. So a client subscribes, loads what it shows,
    /// and then replays the events that arrived meanwhile.
    #[serde(tag = "type", rename_all = "kebab-case")]
    #[allow(clippy::large_enum_variant, reason = "the large one is among the most frequent")]
    pub enum Event {
        /// A new item, or the whole of a changed one. While a call runs, its text is live output.
        Item { bot: BotId, item: Item },
        /// More of a streaming item. `offset` is the length of its text so far, in UTF-8 bytes.
        Text { bot: BotId, item: ItemId, offset: u64, text: String },
        Settled { settlement: Settlement },
        Status { bot: BotId, status: BotStatus },
        /// A failure that could not be stored in the chat, such as a full disk.
        Trouble { bot: BotId, problem: Problem },
        Bots { bots: Vec<Bot> },
        Providers { providers: Vec<Provider> },
        Settings { settings: Settings },
        /// All open requests, oldest first.
        Requests { requests: Vec<OpenAsk> },
        Computers { computers: Vec<SshComputer> },
        Profiles { profiles: Vec<Profile> },
        Servers { servers: Vec<crate::Server> },
        Skills { skills: Vec<crate::Skill> },
        /// A new routine, or the whole of a changed one.
        Routine { routine: Box<Routine> },
        RoutineRemoved { routine: RoutineId },
        /// A run has ended, whether or not it got as far as a turn.
        RunEnded { bot: Option<BotId>, name: String, run: Box<Run> },
        /// All of a bot's notes, after any change.
        Notes { bot: BotId, notebook: crate::Notebook },
        /// The newer build that a restart would switch to has changed.
        Update { update: Option<crate::Build> },
        /// The connection is about to close, and another engine to start.
        Restarting,
        /// This client fell behind and missed events. It must load again.
        Resync,
    }

    pub struct Hello {
        pub pid: u32,
        pub version: String,
        /// As in `Build`.
        #[serde(default)]
        pub built_ms: i64,
        /// A service manager started it, so only `restart` keeps it under that manager.
        #[serde(default)]
        pub is_service: bool,
        pub settings: Settings,
        /// The most bytes in one attachment, and the most attachments in one message.
        pub file_limit: u64,
        pub files_limit: u64,
    }

    /// One WebSocket message from the engine. `hello` comes first.
    #[serde(rename_all = "lowercase")]
    pub enum ServerFrame {
        Hello(Hello),
        Event(Event),
        Reply {
            id: u64,
            #[cfg_attr(test, ts(type = "unknown"))]
            value: serde_json::Value,
        },
        Refusal { id: u64, problem: Problem },
    }
}

impl Event {
    /// The bot whose chat this concerns, if only one.
    pub fn bot(&self) -> Option<BotId> {
        match self {
            Self::Item { bot, .. }
            | Self::Text { bot, .. }
            | Self::Status { bot, .. }
            | Self::Notes { bot, .. }
            | Self::Trouble { bot, .. } => Some(*bot),
            Self::Settled { settlement } => Some(settlement.bot),
            Self::Bots { .. }
            | Self::Providers { .. }
            | Self::Settings { .. }
            | Self::Requests { .. }
            | Self::Computers { .. }
            | Self::Profiles { .. }
            | Self::Servers { .. }
            | Self::Skills { .. }
            | Self::Routine { .. }
            | Self::RoutineRemoved { .. }
            | Self::RunEnded { .. }
            | Self::Update { .. }
            | Self::Restarting
            | Self::Resync => None,
        }
    }
}
