use crate::{BotId, wire};

wire! {
    #[derive(Copy, Default)]
    pub struct Usage {
        /// Includes the cached tokens.
        pub input_tokens: u64,
        pub cached_tokens: u64,
        /// Includes reasoning.
        pub output_tokens: u64,
        /// US dollars; `null` when the price of any part is unknown.
        pub dollars: Option<f64>,
    }

    /// US dollars per million tokens.
    #[derive(Copy)]
    pub struct Price {
        pub input: f64,
        pub cached: f64,
        pub output: f64,
    }

    pub struct DayUsage {
        pub bot: BotId,
        /// `YYYY-MM-DD` in the person's time zone.
        pub day: String,
        #[serde(flatten)]
        pub usage: Usage,
    }
}

impl Usage {
    /// What counts towards a cap.
    pub fn uncached_tokens(&self) -> u64 {
        self.input_tokens.saturating_sub(self.cached_tokens).saturating_add(self.output_tokens)
    }
}
