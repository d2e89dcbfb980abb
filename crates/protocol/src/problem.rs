use crate::{Frequency, wire};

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

        // Restarting
        ProgramUnfit { path: String },
        ProgramOlder { path: String },
        ProgramSuspect { path: String },
        RestartFailed { detail: String },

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
        DamagedData,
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

        // Permission
        /// It was answered already, or its turn has ended.
        RequestClosed { id: i64 },
        /// "Always allow" is not offered for this request.
        CannotRemember,
        UnknownGrant,
        /// An administrator has pinned the setting `field`.
        Locked { field: String },
        TooMany { field: String, limit: u64 },

        // SSH
        UnknownComputer { name: String },
        SshMissing,
        UnknownHostKey { host: String, key_type: String, fingerprint: String },
        HostKeyChanged { detail: String },
        SshSignInFailed { detail: String },
        SshFailed { detail: String },

        // Undo
        NothingToUndo,
        AlreadyUndone,
        NotUndone,
        UndoExpired,
        /// The bot's folder is past what undo records.
        TooLargeToRecover,

        // Work while the person is away
        UnknownRoutine { name: String },
        /// A request waited for an hour.
        Unanswered,
        /// The default cap on turns that no person started.
        UnattendedCap { limit: u64 },
        RunTokenCap { limit: u64 },
        RunMoneyCap { limit: f64 },
        /// The daily cap of a bot that this turn works for.
        CallerCap { name: String },
        HopLimit { limit: u32 },
        RoutineWithoutBot,
        /// A webhook or a folder.
        TriggerTakesNoSchedule,
        /// The engine stopped during the run.
        RunInterrupted,
        CheckFailed { status: i32, detail: String },
        CheckUnfinished { minutes: u64 },
        /// A check or a watch, for which nobody is asked.
        CommandNotAllowed,
        /// A watch could reach more of the network than a bot that set it up.
        CommandBeyondAuthor,
        /// The engine was started outside the desktop, such as over SSH.
        NoDesktopSession,
        NoNotificationService { detail: String },
        /// Do not disturb, or the like, is on.
        NotificationsBlocked,
        /// No systemd manages this user.
        NoLoginService,
        LoginPathUnfit { path: String },
        LoginNotChanged { detail: String },
        // Schedules. `name` is a field as the JSON spells it, and `value` is JSON, cut short.
        ScheduleUnreadable { detail: String },
        ScheduleUnknownField { name: String },
        ScheduleMissing { name: String },
        ScheduleInvalid { name: String, value: String },
        ScheduleBadInterval { value: String, frequency: Frequency, max: u32 },
        /// This frequency would ignore the field.
        ScheduleUnusedField { name: String, frequency: Frequency },
        ScheduleConflict { name: String, other: String },
        ScheduleNeverRuns { name: String },

        // Triggers. `name` and `value` are as for schedules.
        TriggerUnreadable,
        /// No trigger has this field, or this type of trigger does not.
        TriggerUnknownField { name: String },
        TriggerMissing { name: String },
        TriggerInvalid { name: String, value: String },
        NotAWebhook,
        NoWebhookSecret,
        BadWebhookSecret { min: u64, max: u64 },
        /// Genuine deliveries came faster than the rate, or than the bot could work.
        DeliveriesRefused,
        CannotListen { address: String, detail: String },
        WatchUnfinished { seconds: u64 },
        WatchFailed { detail: String },
        FolderUnavailable { path: String, detail: String },
        /// A switch that reading it needs is off.
        FolderNotAllowed { path: String },
        FolderHidden { path: String },
        FolderTooFull { path: String, limit: u64 },
        /// Each of this many runs in a row left new files in its own folder.
        FolderLoop { limit: u32 },
        PageWatchFailed { detail: String },

        // The web
        SearchFailed { detail: String },
        NoBrowser,
        BrowserFailed { detail: String },
        UnknownProfile { name: String },
        BadProfileName,
        /// A bot, a window or another program has it.
        ProfileInUse,
        NoDisplay,

        // Memory
        UnknownNote { id: i64 },
        /// `limit` is in bytes.
        MemoryFull { limit: u64 },

        // Exports
        CannotExport { path: String, detail: String },
        ExportGone { path: String },

        // MCP servers
        UnknownServer { name: String },
        ServerJsonSyntax { line: u64, column: u64 },
        ServerJsonEmpty,
        ServerJsonTooLarge,
        /// It has neither a command nor an address, or it has both.
        ServerEntryUnclear,
        /// `name` is a field as the JSON spells it, here and below.
        ServerFieldInvalid { name: String },
        ServerPlaceholder { name: String, placeholder: String },
        ServerUnknownTransport { name: String },
        /// The key store lacks its set-up, as it does after a backup is restored elsewhere.
        ServerSetupMissing,
        ServerProgramMissing { command: String },
        ServerEnded { detail: String },
        ServerUnreachable { detail: String },
        ServerTimedOut,
        ServerSentTooMuch,
        /// It refused, or made no sense.
        ServerUnusable { detail: String },
        ServerNeedsSignIn,
        ServerHasNoSignIn,
        /// A variable or header that was to be kept has no saved value.
        ServerValueMissing { name: String },
        ServerSignInFailed { detail: String },

        // Skills and templates. `file` is a path in the folder, repository or template.
        UnknownSkill { name: String },
        /// A different skill of this name is installed.
        SkillExists { name: String },
        /// Another skill of the same source has this name.
        SkillRepeated { file: String, name: String },
        BadSkillSource,
        NoSkillFound { source: String },
        TooMuchToSearch { source: String, skills: u64, folders: u64 },
        SkillUnreadable { file: String, detail: String },
        SkillNotText { file: String },
        SkillNoFrontMatter { file: String },
        SkillBadYaml { file: String, detail: String },
        SkillNoName { file: String },
        SkillNoDescription { file: String },
        SkillTooLarge { file: String, megabytes: u64, files: u64 },
        SkillBadPath { file: String },
        SkillLinkOutside { file: String },
        /// The rest of its skill was installed.
        SkillSecretLeftOut { file: String },
        GitMissing,
        GitFailed { detail: String },
        GitUnfinished { seconds: u64 },
        RepositoryTooLarge { megabytes: u64, files: u64 },
        NotATemplate { detail: String },
        NewerTemplate,
        TemplateTooLarge { megabytes: u64 },

        // Screens
        /// Xvfb or a window manager is not installed.
        OwnScreenMissing,
        /// Only Linux has one.
        OwnScreenUnsupported,
        WaylandUnsupported,
        ScreenRecordingOff,
        AccessibilityOff,
        ScreenFailed { detail: String },
        /// No approval or change of rights is taken while this bot has the mouse and keyboard.
        ScreenHeld { name: String },
        /// This bot has had the keyboard in its running turn, so it may have typed the command.
        AnswerInWindow { name: String },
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
    pub fn template_too_large() -> Self {
        Self::TemplateTooLarge { megabytes: crate::TEMPLATE_LIMIT as u64 / 1_000_000 }
    }

    pub fn file_too_large(name: &str) -> Self {
        Self::FileTooLarge {
            name: name.to_owned(),
            megabytes: crate::request::FILE_LIMIT / 1_000_000,
        }
    }
}
