//! Everything that a client can ask, each with the type of its reply.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::*;

/// The most UTF-8 bytes in one message to a bot.
pub const MESSAGE_LIMIT: usize = 2 << 20;
/// The most bytes in one attachment.
pub const FILE_LIMIT: u64 = 100_000_000;
/// The most attachments in one message.
pub const FILES_LIMIT: usize = 50;
/// The most items or turns in one page.
pub const PAGE_LIMIT: u32 = 500;

pub trait Call: Into<Request> {
    type Reply: Serialize + DeserializeOwned;
}

macro_rules! calls {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty),* $(,)? } -> $reply:ty;)*) => {
        wire! {
            #[serde(tag = "method", content = "params", rename_all = "kebab-case")]
            pub enum Request { $($name($name)),* }

            $($(#[$doc])* pub struct $name { $($(#[$field_doc])* pub $field: $type),* })*
        }

        $(
            impl Call for $name {
                type Reply = $reply;
            }

            impl From<$name> for Request {
                fn from(call: $name) -> Self {
                    Self::$name(call)
                }
            }
        )*

        /// The reply to each method. Only its TypeScript form is used.
        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[ts(tag = "method", content = "reply", rename_all = "kebab-case")]
        #[expect(dead_code)]
        pub(crate) enum Replies { $($name($reply)),* }
    };
}

calls! {
    /// Starts the events of one bot's chat, or with `null` of everything.
    Subscribe { bot: Option<BotId> } -> ();
    /// Starts every event but the items and text of chats. A socket has one subscription.
    SubscribeOverview {} -> ();
    GetSettings {} -> Settings;
    SaveSettings {
        settings: Settings,
        /// As in `update-bot`.
        from: Option<Settings>,
    } -> Settings;
    /// A one-time address that opens the view, signed in.
    NewUrl {} -> String;
    /// Signs out every window and tab.
    SignOutViews {} -> ();
    Doctor {} -> Vec<Check>;
    /// The path of a consistent copy of the database, in the data folder. The caller removes it.
    CopyDatabase {} -> String;
    /// Interrupts all work. The connection closes once the engine is done.
    Quit {} -> ();
    /// Quits and starts the installed program, unless that is broken or older.
    Restart {} -> ();
    /// The newer build at the installed path.
    GetUpdate {} -> Option<Build>;

    ListPresets {} -> Vec<Preset>;
    /// Looks for keys in the engine's environment and for model servers on this machine.
    Discover {} -> Vec<Discovered>;
    /// Adds the provider that `discover` gave this name, with its key.
    AddDiscovered { name: String } -> Provider;
    ListProviders {} -> Vec<Provider>;
    FindProvider { name: String } -> Provider;
    AddProvider { settings: ProviderSettings, key: Option<Secret> } -> Provider;
    UpdateProvider {
        provider: ProviderId,
        settings: ProviderSettings,
        /// `null` keeps the key and an empty one removes it.
        key: Option<Secret>,
    } -> Provider;
    RemoveProvider { provider: ProviderId } -> ();
    /// Asks the provider, so it also tests the address and the key.
    ListModels { provider: ProviderId } -> Vec<Model>;

    ListBots {} -> Vec<Bot>;
    FindBot { name: String } -> Bot;
    AddBot { settings: BotSettings } -> Bot;
    /// A running turn keeps the settings that it started with, except for the caps and the price.
    UpdateBot {
        bot: BotId,
        settings: BotSettings,
        /// What the edit began with. Only fields that differ from it are changed, so that an
        /// edit made meanwhile elsewhere survives. `null` replaces every field.
        from: Option<Box<BotSettings>>,
    } -> Bot;
    MakePrimary { bot: BotId } -> ();
    /// Removes the bot and its chat. Its folder stays.
    RemoveBot { bot: BotId } -> ();
    /// Interrupts its turn and ends all its commands.
    RestartBot { bot: BotId } -> ();

    /// Starts a turn or steers the running one. Replies once the message is on disk.
    SendMessage {
        bot: BotId,
        /// May be empty if there are attachments.
        text: String,
        /// Paths from `POST /api/bots/{bot}/files?name={name}`.
        #[serde(default)]
        attachments: Vec<String>,
    } -> Sent;
    GetDraft { bot: BotId } -> String;
    SaveDraft { bot: BotId, text: String } -> ();
    MarkRead { bot: BotId } -> ();
    /// Messages in any chat that hold every word, newest first, 50 at most.
    Search { query: String } -> Vec<Hit>;
    /// Opens a read-only copy of a document from the bot's folder in the system's own program.
    /// `GET /api/bots/{bot}/files?path={path}` has its bytes.
    OpenFile { bot: BotId, path: String } -> ();
    /// Shows a file, or with `null` the bot's folder, in the system's file manager.
    ShowFile { bot: BotId, path: Option<String> } -> ();
    /// Takes up one of the bot's offers.
    Resume { bot: BotId, offer: Offer } -> TurnId;
    /// Gives up on a stalled request and sends it again.
    RetryNow { bot: BotId } -> ();
    /// Replies once the turn has settled.
    Stop { bot: BotId } -> ();
    NewTopic { bot: BotId } -> ();
    /// A page of items, oldest first: the first ones after `after` where it is given, else the
    /// last ones before `before` or the end. A page of large items may hold fewer than `limit`.
    History { bot: BotId, before: Option<ItemId>, after: Option<ItemId>, limit: u32 } -> Page;
    /// A page of settled turns, oldest first.
    ListTurns { bot: BotId, after: Option<TurnId> } -> Vec<Settlement>;
    /// The last `days` days, oldest first.
    ListUsage { bot: Option<BotId>, days: u32 } -> Vec<DayUsage>;

    ListNotes { bot: BotId } -> Notebook;
    /// A text that is there already adds no second note.
    AddNote { bot: BotId, text: String } -> Note;
    /// The note becomes the person's own.
    EditNote { bot: BotId, note: NoteId, text: String } -> Note;
    RemoveNote { bot: BotId, note: NoteId } -> ();
    /// Starts with `null`, and goes on with each piece's `next`.
    ExportChat { bot: BotId, after: Option<ItemId> } -> ExportPiece;
    /// Writes the same into the person's Downloads folder, under a free name. Replies with the path.
    SaveChat { bot: BotId } -> String;
    /// Shows a file that was saved there in the system's file manager.
    ShowExport { path: String } -> ();

    /// Open requests, oldest first.
    ListRequests {} -> Vec<OpenAsk>;
    /// Only the first answer to an open request counts.
    AnswerRequest { request: ItemId, answer: Answer } -> ();
    ListGrants {} -> Vec<Grant>;
    SetGrant { grant: GrantId, level: Level } -> ();
    RemoveGrant { grant: GrantId } -> ();
    /// A page of what was allowed and refused, newest first.
    ListLog { before: Option<i64> } -> Vec<LogEntry>;
    /// Reads the administrator's policy again.
    GetLocks {} -> Locks;
    /// Why no sandbox can start, or `null` if one can.
    CheckSandbox {} -> Option<Problem>;

    ListComputers {} -> Vec<SshComputer>;
    /// Tests the connection first. An unknown host is refused with `unknown-host-key`.
    AddComputer {
        computer: SshComputer,
        /// The fingerprint from that refusal, once the person has accepted it.
        accept_key: Option<String>,
    } -> SshComputer;
    TestComputer { name: String } -> ();
    /// Also removes its grants. Bots that had it as their default go back to their own.
    RemoveComputer { name: String } -> ();

    /// Each bot's "Default", and the named ones.
    ListProfiles {} -> Vec<Profile>;
    /// "Default" is that of `bot`, which is then required.
    FindProfile { name: String, bot: Option<BotId> } -> Profile;
    AddProfile { name: String } -> Profile;
    /// Makes it the bot's current one, and allows the bot to use it.
    UseProfile { bot: BotId, profile: ProfileId } -> ();
    /// Replies once the window is open. No bot can use the profile until the person closes it.
    OpenProfileWindow { profile: ProfileId } -> ();
    /// Its logins and grants go with it. A bot's "Default" starts again, empty.
    RemoveProfile { profile: ProfileId } -> ();
    /// Starts it if it is not running, and pauses the bot's use of it.
    TakeOver { bot: BotId, surface: Surface } -> ();
    /// Also answers the bot's request to take over, if one is open.
    HandBack { bot: BotId } -> ();
    /// `null`: bots search in their browser.
    GetSearchService {} -> Option<SearchService>;
    /// Tries a search first, and keeps the old service if that fails.
    SetSearchService {
        service: Option<SearchService>,
        /// `null` keeps the key, if the kind and the address stay the same.
        key: Option<Secret>,
    } -> ();

    ListServers {} -> Vec<Server>;
    FindServer { name: String } -> Server;
    /// Replies once it is saved. Its tools are then listed, which `servers` events tell of.
    AddServer {
        name: String,
        target: ServerTarget,
        values: Vec<ServerValue>,
        bots: Vec<BotId>,
    } -> Server;
    /// Adds each sound entry of `mcpServers` JSON. One that it disables is on for no bot.
    ImportServers {
        json: Secret,
        bots: Vec<BotId>,
        /// Only says what would happen. Nothing is saved or started.
        preview: bool,
    } -> Vec<ImportedServer>;
    /// Whatever is `null` stays as it is. A new target ends its sign-in, trust and "Always" grants.
    UpdateServer {
        server: ServerId,
        name: Option<String>,
        target: Option<ServerTarget>,
        values: Option<Vec<ServerValue>>,
    } -> Server;
    /// Its secrets and grants go with it.
    RemoveServer { server: ServerId } -> ();
    SwitchServer { server: ServerId, bot: BotId, on: bool } -> Server;
    TrustServer { server: ServerId, read_only: bool } -> Server;
    /// As they were last listed. Starts nothing.
    ListServerTools { server: ServerId } -> Vec<ServerTool>;
    /// Starts it afresh and lists its tools, which can take minutes.
    TestServer { server: ServerId } -> Vec<ServerTool>;
    /// The address for the person to open within ten minutes. `servers` events tell the outcome.
    SignInServer { server: ServerId } -> String;
    /// Also gives up a sign-in that is under way.
    SignOutServer { server: ServerId } -> ();

    /// The `changes` item of a turn, or with `null` the bot's latest.
    FindChanges { bot: BotId, turn: Option<TurnId> } -> Item;
    /// A page of the files of a `changes` item, from the index `from`.
    ListChanges { bot: BotId, item: ItemId, from: u64 } -> Vec<FileChange>;
    /// A unified diff of bounded size. `null` where the file is not text, or too large.
    ShowChange { bot: BotId, item: ItemId, index: u64 } -> Option<String>;
    /// Undoes a `changes` item, or with `redo` undoes that undo. The bot must be idle.
    Undo { bot: BotId, item: ItemId, redo: bool } -> Restored;
    /// Newest first.
    ListRecoveryPoints { bot: BotId } -> Vec<RecoveryPoint>;
    /// Returns the bot's folder to the start of a turn. It adds a `changes` item, so it can be
    /// undone too.
    RecoverComputer { bot: BotId, turn: TurnId } -> Restored;

    /// Every bot's routines, and those whose bot is gone.
    ListRoutines {} -> Vec<Routine>;
    /// Names are unique among all routines, ignoring case.
    FindRoutine { name: String } -> Routine;
    AddRoutine { bot: BotId, draft: RoutineDraft } -> Routine;
    /// Replaces its settings, and gives it to `bot`.
    UpdateRoutine { routine: RoutineId, bot: BotId, draft: RoutineDraft } -> Routine;
    PauseRoutine { routine: RoutineId, paused: bool } -> Routine;
    /// Replies once the run is stored, with the one that waits already if there is one.
    RunRoutine { routine: RoutineId } -> Run;
    RemoveRoutine { routine: RoutineId } -> ();
    /// A page of runs, newest first.
    ListRuns { routine: RoutineId, before: Option<RunId> } -> Vec<Run>;
    /// The times strictly after `after_ms`. Both times are now if left out.
    PreviewSchedule {
        #[cfg_attr(test, ts(type = "unknown"))]
        schedule: serde_json::Value,
        created_ms: Option<i64>,
        after_ms: Option<i64>,
        count: u32,
    } -> SchedulePreview;
    /// Replaces a webhook's secret. With `null` the engine makes one, and shows it this once.
    SetWebhookSecret { routine: RoutineId, secret: Option<Secret> } -> Option<Secret>;

    /// By name.
    ListSkills {} -> Vec<Skill>;
    /// Installs every skill in a folder or repository. Refused if none could be installed.
    AddSkills {
        /// An absolute path, one that starts with `~/`, or a git address.
        source: String,
        /// Switches them on for this bot.
        bot: Option<BotId>,
        /// Replaces a different skill of the same name, which is otherwise `skill-exists`.
        #[serde(default)]
        replace: bool,
    } -> SkillsAdded;
    /// Its files, `SKILL.md` first.
    ReadSkill { name: String } -> Vec<SkillFile>;
    SwitchSkill { name: String, bot: BotId, on: bool } -> ();
    RemoveSkill { name: String } -> ();

    ExportTemplate { bot: BotId } -> TemplateFile;
    /// As `save-chat` does. Replies with the path.
    SaveTemplate { bot: BotId } -> String;
    /// Changes nothing. `text` is a template's file, here and below.
    PreviewTemplate { text: String } -> TemplatePreview;
    /// Adds the bot with all its skills and its routines, paused, or else adds nothing.
    ImportTemplate {
        text: String,
        /// Left out: the preview's `imported_as`.
        name: Option<String>,
        provider: ProviderId,
        model: String,
    } -> Bot;

    /// Whether this client's window is in front. It lapses with the socket.
    ReportFocus { in_front: bool } -> ();
    /// Why system notifications cannot be shown, or `null` if they can.
    CheckNotifications {} -> Option<Problem>;
    GetStartAtLogin {} -> bool;
    SetStartAtLogin { on: bool } -> ();
}

wire! {
    /// One WebSocket message from a client. The reply or refusal repeats `id`.
    pub struct ClientFrame {
        pub id: u64,
        #[serde(flatten)]
        pub request: Request,
    }

    pub struct Sent {
        pub turn_id: TurnId,
        pub item: ItemId,
    }

    pub struct Page {
        pub items: Vec<Item>,
        /// There are further items in the direction asked for.
        pub more: bool,
    }

    pub struct Hit {
        pub bot: BotId,
        pub item: ItemId,
        pub at_ms: i64,
        pub from_person: bool,
        /// A short excerpt on one line, in three parts.
        pub before: String,
        pub matched: String,
        pub after: String,
    }

    pub struct Discovered {
        pub settings: ProviderSettings,
        /// The environment variable that holds its key. `null` for a server on this machine.
        pub key_variable: Option<String>,
    }

    pub struct Check {
        pub subject: CheckSubject,
        pub problem: Option<Problem>,
    }

    #[serde(tag = "check", rename_all = "kebab-case")]
    pub enum CheckSubject {
        Sandbox,
        Keychain,
        /// Stands in for the keychain where there is none, or the data folder is portable.
        KeyFile { path: String },
        Provider { name: String },
        /// `path` is the program that was found.
        Browser { path: Option<String> },
        OwnScreen,
        HostScreen,
    }
}
