use crate::{ItemId, Problem, TurnId, wire};

wire! {
    /// One entry in a bot's chat.
    pub struct Item {
        pub id: ItemId,
        /// `null` only for a new topic, which stands between turns.
        pub turn_id: Option<TurnId>,
        pub at_ms: i64,
        /// The message, the reply, the thinking, a tool's result or a summary.
        pub text: String,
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

    /// A file that the person put on the bot's computer.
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
        /// `null` when the call was too malformed to have one.
        pub computer: Option<String>,
        pub state: CallState,
        pub duration_ms: Option<u64>,
        pub detail: Option<CallDetail>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum CallState {
        /// Waiting for the calls before it.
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
    }
}

impl Item {
    /// Roughly its size in bytes, for bounding pages and queues.
    pub fn weight(&self) -> usize {
        const FIXED: usize = 256;
        let Body::ToolCall(call) = &self.body else { return FIXED + self.text.len() };
        let diff = match &call.detail {
            Some(CallDetail::Change { diff, .. }) => diff.len(),
            _ => 0,
        };
        FIXED + self.text.len() + call.arguments.len() + diff
    }
}
