use crate::{BotId, Effort, Offer, Outcome, Price, ProviderId, Surface, TurnId, wire};

wire! {
    /// All that the person can change about a bot. Only the name, provider and model are required.
    pub struct BotSettings {
        pub name: String,
        pub provider: ProviderId,
        pub model: String,
        #[serde(default)]
        pub description: String,
        #[serde(default)]
        pub instructions: String,
        /// Left out: the engine picks one.
        pub avatar: Option<Avatar>,
        pub effort: Option<Effort>,
        /// Left out: what the provider reports for the model.
        pub context_tokens: Option<u32>,
        /// Steps in one turn. Left out: 100.
        pub step_limit: Option<u32>,
        /// Takes over a turn when the retries are used up.
        pub fallback: Option<ModelChoice>,
        /// Uncached tokens a day.
        pub daily_tokens: Option<u64>,
        /// US dollars a day.
        pub daily_dollars: Option<f64>,
        /// Used where the provider reports no cost itself. Changing the model clears it.
        pub price: Option<Price>,
        #[serde(default)]
        pub pinned: bool,
        /// Off: a step that needs a computer asks first.
        #[serde(default = "on")]
        pub computer_tools: bool,
        /// Left out: its own.
        pub default_computer: Option<String>,
        /// Off: nothing that it runs in a sandbox reaches the network. Its model still works.
        #[serde(default = "on")]
        pub network: bool,
    }

    pub struct ModelChoice {
        pub provider: ProviderId,
        pub model: String,
    }

    pub struct Bot {
        pub id: BotId,
        pub settings: BotSettings,
        pub primary: bool,
        /// The folder of its computer.
        pub folder: String,
        pub status: BotStatus,
    }

    #[derive(Default)]
    pub struct BotStatus {
        /// The running turn.
        pub turn: Option<TurnId>,
        /// The model has been silent for long enough to tell the person.
        pub stalled: bool,
        /// A request of its is open.
        pub needs_approval: bool,
        pub last_outcome: Option<Outcome>,
        /// A turn has settled since the chat was last marked as read.
        pub unread: bool,
        /// The start of the newest message, on one line.
        pub last_line: String,
        /// The ways to go on from the last turn, likeliest first.
        pub offers: Vec<Offer>,
        /// What is running, and so can be watched.
        pub live: Vec<Surface>,
        /// The person has taken this over, and the bot waits for it.
        pub taken_over: Option<Surface>,
        /// It has the person's mouse and keyboard.
        pub holds_screen: bool,
    }

    #[derive(Copy)]
    pub struct Avatar {
        pub shape: Shape,
        pub colour: Colour,
    }
}

fn on() -> bool {
    true
}

macro_rules! palette {
    ($name:ident: $($variant:ident)*) => {
        wire! {
            #[derive(Copy, Eq)]
            #[serde(rename_all = "lowercase")]
            pub enum $name { $($variant),* }
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }
    };
}

palette!(Shape: Arch Bean Blob Capsule Cloud Clover Crystal Cylinder Dome Egg Flower Gem Heart Hex
    House Leaf Pebble Pumpkin Shield Sparkle Square Squircle Star Tablet Teardrop Wedge);
palette!(Colour: Red Orange Yellow Green Cyan Blue Purple Magenta Brown);

impl BotSettings {
    pub fn choice(&self) -> ModelChoice {
        ModelChoice { provider: self.provider, model: self.model.clone() }
    }

    pub fn new(name: impl Into<String>, provider: ProviderId, model: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            provider,
            model: model.into(),
            description: String::new(),
            instructions: String::new(),
            avatar: None,
            effort: None,
            context_tokens: None,
            step_limit: None,
            fallback: None,
            daily_tokens: None,
            daily_dollars: None,
            price: None,
            pinned: false,
            computer_tools: true,
            default_computer: None,
            network: true,
        }
    }
}
