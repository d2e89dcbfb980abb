use crate::{BotId, ProfileId, wire};

wire! {
    /// A set of logins in AnyBot's own browser.
    #[derive(Eq)]
    pub struct Profile {
        pub id: ProfileId,
        /// `null` for a bot's own "Default", which no other bot can use.
        pub name: Option<String>,
        /// `null` if the person made it, or its bot has been removed.
        pub maker: Option<BotId>,
        /// The person has had their hands on it, so it may hold their logins.
        pub has_logins: bool,
        /// The bots whose current profile it is.
        pub used_by: Vec<BotId>,
        /// The person has it open in a window.
        pub window_open: bool,
    }

    /// What a step in the browser would send off. All of it is the page's own text, cut short.
    #[derive(Eq)]
    pub struct Submission {
        pub url: String,
        /// The button's label, or the key that is pressed.
        pub control: String,
        /// The filled fields around it, by label. Secrets are masked.
        pub fields: Vec<(String, String)>,
    }

    pub struct SearchService {
        pub kind: SearchKind,
        /// Required for SearXNG. Left out for the others: their own.
        pub base_url: Option<String>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum SearchKind {
        Searxng,
        Brave,
        Tavily,
    }
}
