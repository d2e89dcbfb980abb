use crate::{Rule, wire};

wire! {
    #[serde(default)]
    pub struct Settings {
        /// Left out: the system's.
        pub language: Option<Language>,
        /// An IANA name. Left out: the system's.
        pub time_zone: Option<String>,
        pub theme: Theme,
        pub accent: Accent,
        /// Bots may work on `host`.
        pub local_execution: bool,
        /// Turning it on also turns on `local_execution`, `auto_review` and every bot's computer
        /// tools. Turning either of the first two off ends it.
        pub direct_mode: bool,
        pub auto_review: bool,
        /// "Allow without asking".
        pub allow_rules: Vec<Rule>,
        /// "Always ask", which wins a conflict.
        pub ask_rules: Vec<Rule>,
        /// Private places that bots may reach, each as `host:port`.
        pub network_allow: Vec<String>,
        /// System notifications while the person is away.
        pub notifications: bool,
        /// Switch to a newer installed build while the person is away.
        pub auto_update: bool,
        /// Where webhooks are received, as `address:port`. Left out: a kept port on loopback.
        pub webhook_address: Option<String>,
    }

    #[derive(Copy, Eq)]
    pub enum Language {
        #[serde(rename = "en")]
        English,
        #[serde(rename = "zh-TW")]
        TraditionalChinese,
    }

    #[derive(Copy, Eq, Default)]
    #[serde(rename_all = "lowercase")]
    pub enum Theme {
        Light,
        Dark,
        #[default]
        System,
    }

    #[derive(Copy, Eq, Default)]
    #[serde(rename_all = "lowercase")]
    pub enum Accent {
        Bot,
        #[default]
        Black,
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            time_zone: None,
            theme: Theme::default(),
            accent: Accent::default(),
            local_execution: false,
            direct_mode: false,
            auto_review: false,
            allow_rules: Vec::new(),
            ask_rules: vec![Rule::Deleting, Rule::Paying, Rule::Posting, Rule::NewSite],
            network_allow: Vec::new(),
            notifications: true,
            auto_update: true,
            webhook_address: None,
        }
    }
}
