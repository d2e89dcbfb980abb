use crate::wire;

wire! {
    #[derive(Default)]
    #[serde(default)]
    pub struct Settings {
        /// Left out: the system's.
        pub language: Option<Language>,
        /// An IANA name. Left out: the system's.
        pub time_zone: Option<String>,
        pub theme: Theme,
        pub accent: Accent,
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
