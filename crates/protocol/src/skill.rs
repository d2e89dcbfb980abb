use crate::{BotId, Problem, wire};

wire! {
    /// An installed folder in the Agent Skills format.
    pub struct Skill {
        /// Unique among skills.
        pub name: String,
        pub description: String,
        pub origin: SkillOrigin,
        /// The bots that have it switched on.
        pub bots: Vec<BotId>,
    }

    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum SkillOrigin {
        Folder { path: String },
        /// `address` holds no password.
        Git { address: String },
        /// A bot wrote it. Here and below, `name` is what the bot was called at the time.
        Bot { name: String },
        Template { name: String },
    }

    pub struct SkillsAdded {
        pub added: Vec<Skill>,
        /// Why each of the source's other skills was left out.
        pub skipped: Vec<Problem>,
    }

    pub struct SkillFile {
        /// Relative to the skill's folder.
        pub path: String,
        pub bytes: u64,
        pub executable: bool,
        /// All of it, or `null` where it is not text.
        pub text: Option<String>,
    }
}
