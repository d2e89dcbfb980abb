use serde_json::Value;

use crate::{BotId, ItemId, Phrase, Problem, RoutineId, RunId, Schedule, TurnId, Usage, wire};

wire! {
    /// A routine as it is typed. The engine tidies the schedule and the trigger, or names the
    /// field that is wrong.
    #[derive(Default)]
    pub struct RoutineDraft {
        pub name: String,
        pub prompt: String,
        /// With a watch, how often it looks. A webhook or a folder takes none.
        #[cfg_attr(test, ts(type = "unknown"))]
        pub schedule: Option<Value>,
        #[cfg_attr(test, ts(type = "unknown"))]
        pub trigger: Option<Value>,
        /// A command on the bot's own computer that must exit 0 after each run.
        pub check: Option<String>,
        #[serde(default)]
        pub cap: RunCap,
    }

    pub struct RoutineSettings {
        pub name: String,
        pub prompt: String,
        pub schedule: Option<Schedule>,
        pub trigger: Option<Trigger>,
        pub check: Option<String>,
        pub cap: RunCap,
    }

    /// The most that one run may spend, together with its helpers and the bots that it wakes.
    #[derive(Copy, Default)]
    pub struct RunCap {
        /// Uncached tokens.
        pub tokens: Option<u64>,
        /// US dollars.
        pub dollars: Option<f64>,
    }

    #[derive(Eq)]
    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum Trigger {
        Webhook {
            source: WebhookSource,
            /// The kinds of event that wake the bot. Empty means all.
            events: Vec<String>,
        },
        /// Runs on the bot's own computer, and wakes the bot when the result changes.
        Watch { command: String },
        /// Fetches a page, and wakes the bot when its text changes.
        Page {
            url: String,
            /// A CSS selector for the part to compare. Left out: the main content.
            selector: Option<String>,
        },
        /// Wakes the bot once new files have stopped growing. `computer` is `bot` or `host`.
        Folder { computer: String, path: String },
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum WebhookSource {
        Github,
        Sentry,
        Pagerduty,
        Bearer,
    }

    pub struct Routine {
        pub id: RoutineId,
        /// `null` once its bot has been removed.
        pub bot: Option<BotId>,
        pub settings: RoutineSettings,
        pub paused: bool,
        pub created_at_ms: i64,
        /// Its schedule in words.
        pub description: Option<Phrase>,
        /// The next three times that it is due, or fewer.
        pub next_ms: Vec<i64>,
        /// Where its deliveries go.
        pub webhook_url: Option<String>,
        /// Why it cannot work as it stands.
        pub problem: Option<Problem>,
        pub last_run: Option<Run>,
    }

    /// One occurrence of a routine, or a span of missed ones.
    pub struct Run {
        pub id: RunId,
        pub routine: RoutineId,
        pub cause: RunCause,
        pub due_ms: i64,
        /// More than 1 only for missed occurrences, the last of which was due at `last_due_ms`.
        pub count: u64,
        pub last_due_ms: i64,
        /// `null` while it waits for its bot, and for one that never started.
        pub started_ms: Option<i64>,
        pub ended_ms: Option<i64>,
        /// `null` until it has ended.
        pub outcome: Option<RunOutcome>,
        pub late: bool,
        /// It had nothing to report.
        pub quiet: bool,
        pub problem: Option<Problem>,
        pub usage: Usage,
        pub turn_id: Option<TurnId>,
        /// Where it begins in the chat.
        pub item: Option<ItemId>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum RunCause {
        Schedule,
        /// "Run now".
        Asked,
        Webhook,
        Watch,
        Folder,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum RunOutcome {
        Success,
        Cancelled,
        Error,
        Missed,
        /// A request went unanswered for an hour.
        NeedsYou,
    }

    pub struct SchedulePreview {
        pub description: Phrase,
        pub times_ms: Vec<i64>,
    }
}

impl RoutineSettings {
    pub fn is_webhook(&self) -> bool {
        matches!(self.trigger, Some(Trigger::Webhook { .. }))
    }
}
