use crate::{
    Ask, BotId, Changes, ItemId, Problem, Progress, Restored, RoutineId, Ruling, RunCause,
    RunOutcome, Subject, TurnId, wire,
};

wire! {
    /// One entry in a bot's chat.
    pub struct Item {
        pub id: ItemId,
        /// `null` for what stands between turns: a new topic, an undo or a recovery.
        pub turn_id: Option<TurnId>,
        pub at_ms: i64,
        /// The message, the reply, the thinking, a tool's result or a summary.
        pub text: String,
        /// The `start_helper` call whose helper made it.
        pub helper: Option<ItemId>,
        #[serde(flatten)]
        pub body: Body,
    }

    #[serde(tag = "kind", rename_all = "kebab-case")]
    pub enum Body {
        User {
            /// Sent while the turn was running.
            steering: bool,
            /// The model has been given it.
            delivered: bool,
            attachments: Vec<Attachment>,
        },
        Thinking { state: TextState },
        AssistantText { state: TextState, model: String },
        ToolCall(ToolCall),
        Notice { notice: Notice },
        Request(Ask),
        Changes(Changes),
        /// To or from another bot, which was called `name` at the time.
        SendMessage { direction: Direction, bot: BotId, name: String, attachments: Vec<Attachment> },
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum TextState {
        Streaming,
        Complete,
        /// The person pressed Stop.
        Stopped,
        /// The stream failed, or reached the model's output limit.
        CutShort,
        /// The engine or the bot was restarted.
        Interrupted,
        /// Regenerated: it stays in the chat, but the model no longer sees it.
        Replaced,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum Direction {
        Sent,
        Received,
    }

    /// A file that was put on the bot's computer.
    pub struct Attachment {
        /// Relative to the bot's folder.
        pub path: String,
        pub bytes: u64,
        /// Set if it also went to the model: `/api/pictures/{item id}?position={this}` has it.
        pub picture: Option<u32>,
    }

    pub struct ToolCall {
        pub tool: String,
        /// As the model wrote them, so possibly not valid JSON.
        pub arguments: String,
        /// The command, path or pattern on one short line.
        pub title: String,
        /// `null` for a tool that works on no computer, and when the call was too malformed to have one.
        pub computer: Option<String>,
        pub state: CallState,
        pub duration_ms: Option<u64>,
        pub detail: Option<CallDetail>,
        /// `null` until the gate has decided, and for what needs no decision on `bot`.
        pub ruling: Option<Ruling>,
        /// What it changes cannot be undone.
        #[serde(default)]
        pub no_undo: bool,
        /// Set while it waits for undo's record of a folder.
        pub recording: Option<Progress>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum CallState {
        /// Waiting for the calls before it, or for permission.
        Queued,
        Running,
        Done,
        Failed,
        Stopped,
        Interrupted,
    }

    /// The part of a result that is for the view rather than the model.
    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum CallDetail {
        /// `exit_status` is `null` while the command goes on in the background.
        Command { exit_status: Option<i32> },
        /// `diff` is a unified diff of bounded size.
        Change { path: String, diff: String },
        /// The bytes are at `/api/pictures/{item id}`.
        Picture { media_type: String },
        /// The routine that it made or changed.
        Routine { routine: RoutineId },
        /// A JPEG, at the same place as a picture if it is `kept`. One of the person's screen is not.
        Screenshot { kept: bool },
        /// Files that the browser has saved in the bot's folder.
        Downloads { files: Vec<Attachment> },
    }

    #[serde(tag = "code", rename_all = "kebab-case")]
    pub enum Notice {
        /// Why the turn ended in an error.
        Failed { problem: Problem },
        Stopped,
        Interrupted,
        Retrying { attempt: u32, of: u32, at_ms: i64, cause: Problem },
        Fallback { model: String },
        /// The item's text is the summary that now stands in for older messages.
        Summarised,
        NewTopic,
        Undone { restored: Restored },
        /// An undo was itself undone.
        Redone { restored: Restored },
        /// Opens a routine's run. Here and below, the item's text is for the model.
        RunStarted { routine: RoutineId, name: String, cause: RunCause, due_ms: i64, late: bool },
        /// The run's check did not pass, and the bot has one chance to mend the work.
        CheckFailed { command: String, output: String },
        /// Closes a run, and is all that the chat's own context holds of it.
        RunEnded { routine: RoutineId, name: String, outcome: RunOutcome, quiet: bool },
        /// A background command that the bot asked to hear about. `null` if it did not finish.
        CommandEnded { title: String, exit_status: Option<i32> },
        /// Opens a helper's context.
        HelperStarted,
        /// The bot wrote a note.
        Remembered { note: crate::Note },
        /// The bot removed a note.
        Forgot { note: crate::Note },
    }
}

impl Item {
    /// Roughly its size in bytes, for bounding pages and queues.
    pub fn weight(&self) -> usize {
        const FIXED: usize = 256;
        let rest = match &self.body {
            Body::ToolCall(ToolCall { arguments, detail, .. }) => match detail {
                Some(CallDetail::Change { diff, .. }) => arguments.len() + diff.len(),
                _ => arguments.len(),
            },
            Body::Request(ask) => ask.weight(),
            _ => 0,
        };
        FIXED + self.text.len() + rest
    }
}

impl Ask {
    /// Roughly its size in bytes.
    pub fn weight(&self) -> usize {
        match &self.subject {
            Subject::Command { command: text, .. } | Subject::Change { diff: text, .. } => {
                text.len()
            }
            Subject::ServerTool { arguments, .. } => arguments.iter().map(|it| it.1.len()).sum(),
            _ => 0,
        }
    }
}
