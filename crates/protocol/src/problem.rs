use crate::wire;

wire! {
    /// A failure as a code. The catalogues word it under `problem-{code}`, with the fields as
    /// arguments; `detail` is somebody else's own words and is shown beneath.
    #[serde(tag = "code", rename_all = "kebab-case")]
    pub enum Problem {
        // Requests
        BadRequest { detail: String },
        UnknownBot { name: String },
        UnknownProvider { name: String },
        NameTaken { name: String },
        /// `field` is the name of a setting, here and below.
        Required { field: String },
        TooLong { field: String, limit: u64 },
        OutOfRange { field: String, min: u64, max: u64 },
        Invalid { field: String, value: String },
        BadAddress { address: String },
        BadKey,
        KeyNeededForNewAddress,
        ProviderInUse { name: String, bot: String },
        Busy { name: String },
        NothingToResume,
        TooManyWaiting { limit: u64 },
        ShuttingDown,

        // Files
        FileTooLarge { name: String, megabytes: u64 },
        TooManyFiles { limit: u64 },
        /// Not a plain file in the bot's folder, or reached only through a symlink.
        FileUnavailable { path: String },
        /// Opening it could run a program outside the sandbox.
        NotADocument { path: String },
        CannotOpen { detail: String },

        // Storage
        DiskFull,
        Storage { detail: String },
        NewerData,
        Keychain { detail: String },

        // Providers
        Unreachable { address: String, detail: String },
        WrongKey { detail: String },
        Forbidden { detail: String },
        /// The model or the address does not exist.
        NotFound { address: String, detail: String },
        OutOfCredit { detail: String },
        RateLimited { detail: String },
        Overloaded { detail: String },
        ServerError { detail: String },
        Rejected { detail: String },
        /// The model or a filter declined to answer.
        Declined { detail: String },
        /// Not a reply in the provider's format, or one without end.
        BadReply { detail: String },
        /// The connection ended before the reply did.
        ReplyCut { detail: String },
        EmptyReply,
        Stalled { seconds: u64 },
        ChatTooLong { detail: String },
        OutputLimit,

        // Turns
        StepLimit { limit: u32 },
        RepeatedFailure { tool: String },
        TokenCap { limit: u64 },
        MoneyCap { limit: f64 },
        /// A cap in money cannot be kept without a price.
        PriceUnknown { model: String },
        FallbackUnpriced,
        Internal { detail: String },

        // The bot's computer
        SandboxMissing,
        /// The system forbids the user namespaces that the sandbox is made of.
        SandboxForbidden { detail: String },
        SandboxFailed { detail: String },
    }
}

impl From<std::io::Error> for Problem {
    /// For AnyBot's own files.
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::StorageFull | std::io::ErrorKind::QuotaExceeded => Self::DiskFull,
            _ => Self::Storage { detail: error.to_string() },
        }
    }
}

impl Problem {
    pub fn file_too_large(name: &str) -> Self {
        Self::FileTooLarge {
            name: name.to_owned(),
            megabytes: crate::request::FILE_LIMIT / 1_000_000,
        }
    }
}
