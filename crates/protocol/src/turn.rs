use crate::{BotId, RoutineId, TurnId, Usage, wire};

wire! {
    /// Who started a turn. Its rights follow from this.
    #[derive(Copy, Eq)]
    #[serde(tag = "by", rename_all = "kebab-case")]
    pub enum Origin {
        Person,
        Routine { routine: RoutineId },
        /// Another bot's message.
        Bot { bot: BotId },
        /// The end of a background command that the bot asked to hear about.
        Command,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum Outcome {
        Success,
        Cancelled,
        Error,
    }

    /// Every turn settles exactly once.
    pub struct Settlement {
        pub turn_id: TurnId,
        pub bot: BotId,
        pub origin: Origin,
        pub outcome: Outcome,
        pub settled_at_ms: i64,
        pub usage: Usage,
        /// There is nothing for the person to read: a quiet run, or an answer to another bot.
        pub quiet: bool,
    }

    /// A way to start a turn without typing.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum Offer {
        /// Go on from where the last turn ended.
        Continue,
        /// Set the last reply aside and write it again. No finished tool call runs again.
        Regenerate,
        /// Answer the message that got no reply.
        Resend,
    }
}
