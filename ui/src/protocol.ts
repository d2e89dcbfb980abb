// Generated from crates/protocol. Do not edit.

export type Accent = "bot" | "black";

export type AddBot = { settings: BotSettings, };

/**
 * Tests the connection first. An unknown host is refused with `unknown-host-key`.
 */
export type AddComputer = { computer: SshComputer, 
/**
 * The fingerprint from that refusal, once the person has accepted it.
 */
accept_key: string | null, };

/**
 * Adds the provider that `discover` gave this name, with its key.
 */
export type AddDiscovered = { name: string, };

/**
 * A text that is there already adds no second note.
 */
export type AddNote = { bot: BotId, text: string, };

export type AddProfile = { name: string, };

export type AddProvider = { settings: ProviderSettings, key: Secret | null, };

export type AddRoutine = { bot: BotId, draft: RoutineDraft, };

/**
 * Replies once it is saved. Its tools are then listed, which `servers` events tell of.
 */
export type AddServer = { name: string, target: ServerTarget, values: Array<ServerValue>, bots: Array<BotId>, };

/**
 * Installs every skill in a folder or repository. Refused if none could be installed.
 */
export type AddSkills = { 
/**
 * An absolute path, one that starts with `~/`, or a git address.
 */
source: string, 
/**
 * Switches them on for this bot.
 */
bot: BotId | null, 
/**
 * Replaces a different skill of the same name, which is otherwise `skill-exists`.
 */
replace: boolean, };

export type Answer = { "type": "once" } | { "type": "always" } | { "type": "direct-mode" } | { "type": "deny", reason: string, };

/**
 * Only the first answer to an open request counts.
 */
export type AnswerRequest = { request: ItemId, answer: Answer, };

/**
 * A request for the person's permission. Its item's text is the same on one line.
 */
export type Ask = { computer: string, subject: Subject, cautions: Array<Caution>, 
/**
 * What "Always allow" would keep. `null` where that answer is not offered, and empty
 * where it turns a switch on instead.
 */
always: Array<Coverage> | null, state: AskState, };

export type AskState = { "type": "open" } | { "type": "answered", answer: Answer, } | { "type": "withdrawn" };

/**
 * A file that was put on the bot's computer.
 */
export type Attachment = { 
/**
 * Relative to the bot's folder.
 */
path: string, bytes: number, 
/**
 * Set if it also went to the model: `/api/pictures/{item id}?position={this}` has it.
 */
picture: number | null, };

export type Avatar = { shape: Shape, colour: Colour, };

export type Bot = { id: BotId, settings: BotSettings, primary: boolean, 
/**
 * The folder of its computer.
 */
folder: string, status: BotStatus, };

/**
 * Never reused, so a new bot cannot inherit a removed bot's folder.
 */
export type BotId = number;

/**
 * All that the person can change about a bot. Only the name, provider and model are required.
 */
export type BotSettings = { name: string, provider: ProviderId, model: string, description: string, instructions: string, 
/**
 * Left out: the engine picks one.
 */
avatar: Avatar | null, effort: Effort | null, 
/**
 * Left out: what the provider reports for the model.
 */
context_tokens: number | null, 
/**
 * Steps in one turn. Left out: 100.
 */
step_limit: number | null, 
/**
 * Takes over a turn when the retries are used up.
 */
fallback: ModelChoice | null, 
/**
 * Uncached tokens a day.
 */
daily_tokens: number | null, 
/**
 * US dollars a day.
 */
daily_dollars: number | null, 
/**
 * Used where the provider reports no cost itself. Changing the model clears it.
 */
price: Price | null, pinned: boolean, 
/**
 * Off: a step that needs a computer asks first.
 */
computer_tools: boolean, 
/**
 * Left out: its own.
 */
default_computer: string | null, 
/**
 * Off: nothing that it runs in a sandbox reaches the network. Its model still works.
 */
network: boolean, };

export type BotStatus = { 
/**
 * The running turn.
 */
turn: TurnId | null, 
/**
 * The model has been silent for long enough to tell the person.
 */
stalled: boolean, 
/**
 * A request of its is open.
 */
needs_approval: boolean, last_outcome: Outcome | null, 
/**
 * A turn has settled since the chat was last marked as read.
 */
unread: boolean, 
/**
 * The start of the newest message, on one line.
 */
last_line: string, 
/**
 * The ways to go on from the last turn, likeliest first.
 */
offers: Array<Offer>, 
/**
 * What is running, and so can be watched.
 */
live: Array<Surface>, 
/**
 * The person has taken this over, and the bot waits for it.
 */
taken_over: Surface | null, 
/**
 * It has the person's mouse and keyboard.
 */
holds_screen: boolean, };

/**
 * One compiled copy of AnyBot.
 */
export type Build = { 
/**
 * The release number.
 */
version: string, 
/**
 * 0 for a release that did not record it.
 */
built_ms: number, };

/**
 * The part of a result that is for the view rather than the model.
 */
export type CallDetail = { "type": "command", exit_status: number | null, } | { "type": "change", path: string, diff: string, } | { "type": "picture", media_type: string, } | { "type": "routine", routine: RoutineId, } | { "type": "screenshot", kept: boolean, } | { "type": "downloads", files: Array<Attachment>, };

export type CallState = "queued" | "running" | "done" | "failed" | "stopped" | "interrupted";

/**
 * What the person should know before answering.
 */
export type Caution = { "type": "no-undo" } | { "type": "outside-sandbox" } | { "type": "no-sandbox", problem: Problem, } | { "type": "rule", rule: Rule, } | { "type": "unreviewed" } | { "type": "denied-before" } | { "type": "for-bot", name: string, };

export type ChangeKind = "added" | "changed" | "removed";

/**
 * What a turn did to files on `bot` and `host`. With no turn, what a recovery did.
 */
export type Changes = { added: number, changed: number, removed: number, 
/**
 * The first few. `list-changes` has them all.
 */
files: Array<FileChange>, state: ChangesState, };

export type ChangesState = "made" | "undone" | "expired";

export type Check = { subject: CheckSubject, problem: Problem | null, };

/**
 * Why system notifications cannot be shown, or `null` if they can.
 */
export type CheckNotifications = Record<symbol, never>;

/**
 * Why no sandbox can start, or `null` if one can.
 */
export type CheckSandbox = Record<symbol, never>;

export type CheckSubject = { "check": "sandbox" } | { "check": "keychain" } | { "check": "key-file", path: string, } | { "check": "provider", name: string, } | { "check": "browser", path: string | null, } | { "check": "own-screen" } | { "check": "host-screen" };

/**
 * One WebSocket message from a client. The reply or refusal repeats `id`.
 */
export type ClientFrame = { id: number, } & ({ "method": "subscribe", "params": Subscribe } | { "method": "subscribe-overview", "params": SubscribeOverview } | { "method": "get-settings", "params": GetSettings } | { "method": "save-settings", "params": SaveSettings } | { "method": "new-url", "params": NewUrl } | { "method": "sign-out-views", "params": SignOutViews } | { "method": "doctor", "params": Doctor } | { "method": "copy-database", "params": CopyDatabase } | { "method": "quit", "params": Quit } | { "method": "restart", "params": Restart } | { "method": "get-update", "params": GetUpdate } | { "method": "list-presets", "params": ListPresets } | { "method": "discover", "params": Discover } | { "method": "add-discovered", "params": AddDiscovered } | { "method": "list-providers", "params": ListProviders } | { "method": "find-provider", "params": FindProvider } | { "method": "add-provider", "params": AddProvider } | { "method": "update-provider", "params": UpdateProvider } | { "method": "remove-provider", "params": RemoveProvider } | { "method": "list-models", "params": ListModels } | { "method": "list-bots", "params": ListBots } | { "method": "find-bot", "params": FindBot } | { "method": "add-bot", "params": AddBot } | { "method": "update-bot", "params": UpdateBot } | { "method": "make-primary", "params": MakePrimary } | { "method": "remove-bot", "params": RemoveBot } | { "method": "restart-bot", "params": RestartBot } | { "method": "send-message", "params": SendMessage } | { "method": "get-draft", "params": GetDraft } | { "method": "save-draft", "params": SaveDraft } | { "method": "mark-read", "params": MarkRead } | { "method": "search", "params": Search } | { "method": "open-file", "params": OpenFile } | { "method": "show-file", "params": ShowFile } | { "method": "resume", "params": Resume } | { "method": "retry-now", "params": RetryNow } | { "method": "stop", "params": Stop } | { "method": "new-topic", "params": NewTopic } | { "method": "history", "params": History } | { "method": "list-turns", "params": ListTurns } | { "method": "list-usage", "params": ListUsage } | { "method": "list-notes", "params": ListNotes } | { "method": "add-note", "params": AddNote } | { "method": "edit-note", "params": EditNote } | { "method": "remove-note", "params": RemoveNote } | { "method": "export-chat", "params": ExportChat } | { "method": "save-chat", "params": SaveChat } | { "method": "show-export", "params": ShowExport } | { "method": "list-requests", "params": ListRequests } | { "method": "answer-request", "params": AnswerRequest } | { "method": "list-grants", "params": ListGrants } | { "method": "set-grant", "params": SetGrant } | { "method": "remove-grant", "params": RemoveGrant } | { "method": "list-log", "params": ListLog } | { "method": "get-locks", "params": GetLocks } | { "method": "check-sandbox", "params": CheckSandbox } | { "method": "list-computers", "params": ListComputers } | { "method": "add-computer", "params": AddComputer } | { "method": "test-computer", "params": TestComputer } | { "method": "remove-computer", "params": RemoveComputer } | { "method": "list-profiles", "params": ListProfiles } | { "method": "find-profile", "params": FindProfile } | { "method": "add-profile", "params": AddProfile } | { "method": "use-profile", "params": UseProfile } | { "method": "open-profile-window", "params": OpenProfileWindow } | { "method": "remove-profile", "params": RemoveProfile } | { "method": "take-over", "params": TakeOver } | { "method": "hand-back", "params": HandBack } | { "method": "get-search-service", "params": GetSearchService } | { "method": "set-search-service", "params": SetSearchService } | { "method": "list-servers", "params": ListServers } | { "method": "find-server", "params": FindServer } | { "method": "add-server", "params": AddServer } | { "method": "import-servers", "params": ImportServers } | { "method": "update-server", "params": UpdateServer } | { "method": "remove-server", "params": RemoveServer } | { "method": "switch-server", "params": SwitchServer } | { "method": "trust-server", "params": TrustServer } | { "method": "list-server-tools", "params": ListServerTools } | { "method": "test-server", "params": TestServer } | { "method": "sign-in-server", "params": SignInServer } | { "method": "sign-out-server", "params": SignOutServer } | { "method": "find-changes", "params": FindChanges } | { "method": "list-changes", "params": ListChanges } | { "method": "show-change", "params": ShowChange } | { "method": "undo", "params": Undo } | { "method": "list-recovery-points", "params": ListRecoveryPoints } | { "method": "recover-computer", "params": RecoverComputer } | { "method": "list-routines", "params": ListRoutines } | { "method": "find-routine", "params": FindRoutine } | { "method": "add-routine", "params": AddRoutine } | { "method": "update-routine", "params": UpdateRoutine } | { "method": "pause-routine", "params": PauseRoutine } | { "method": "run-routine", "params": RunRoutine } | { "method": "remove-routine", "params": RemoveRoutine } | { "method": "list-runs", "params": ListRuns } | { "method": "preview-schedule", "params": PreviewSchedule } | { "method": "set-webhook-secret", "params": SetWebhookSecret } | { "method": "list-skills", "params": ListSkills } | { "method": "add-skills", "params": AddSkills } | { "method": "read-skill", "params": ReadSkill } | { "method": "switch-skill", "params": SwitchSkill } | { "method": "remove-skill", "params": RemoveSkill } | { "method": "export-template", "params": ExportTemplate } | { "method": "save-template", "params": SaveTemplate } | { "method": "preview-template", "params": PreviewTemplate } | { "method": "import-template", "params": ImportTemplate } | { "method": "report-focus", "params": ReportFocus } | { "method": "check-notifications", "params": CheckNotifications } | { "method": "get-start-at-login", "params": GetStartAtLogin } | { "method": "set-start-at-login", "params": SetStartAtLogin });

export type Colour = "red" | "orange" | "yellow" | "green" | "cyan" | "blue" | "purple" | "magenta" | "brown";

/**
 * The path of a consistent copy of the database, in the data folder. The caller removes it.
 */
export type CopyDatabase = Record<symbol, never>;

/**
 * What a grant is for. Folders are absolute, and include all below them.
 */
export type Coverage = { "type": "files", folder: string, } | { "type": "command", prefix: Array<string>, folder: string | null, } | { "type": "site", host: string, } | { "type": "address", host: string, port: number, } | { "type": "profile", profile: ProfileId, name: string | null, } | { "type": "server-tool", server: ServerId, name: string, tool: string, } | { "type": "see-screen" } | { "type": "control-screen" } | { "type": "read-browser" };

export type DayUsage = { bot: BotId, 
/**
 * `YYYY-MM-DD` in the person's time zone.
 */
day: string, 
/**
 * Includes the cached tokens.
 */
input_tokens: number, cached_tokens: number, 
/**
 * Includes reasoning.
 */
output_tokens: number, 
/**
 * US dollars; `null` when the price of any part is unknown.
 */
dollars: number | null, };

export type Direction = "sent" | "received";

/**
 * Looks for keys in the engine's environment and for model servers on this machine.
 */
export type Discover = Record<symbol, never>;

export type Discovered = { settings: ProviderSettings, 
/**
 * The environment variable that holds its key. `null` for a server on this machine.
 */
key_variable: string | null, };

export type Doctor = Record<symbol, never>;

/**
 * The note becomes the person's own.
 */
export type EditNote = { bot: BotId, note: NoteId, text: string, };

export type Effort = "low" | "medium" | "high";

/**
 * Every event can be applied twice without harm. So a client subscribes, loads what it shows,
 * and then replays the events that arrived meanwhile.
 */
export type Event = { "type": "item", bot: BotId, item: Item, } | { "type": "text", bot: BotId, item: ItemId, offset: number, text: string, } | { "type": "settled", settlement: Settlement, } | { "type": "status", bot: BotId, status: BotStatus, } | { "type": "trouble", bot: BotId, problem: Problem, } | { "type": "bots", bots: Array<Bot>, } | { "type": "providers", providers: Array<Provider>, } | { "type": "settings", settings: Settings, } | { "type": "requests", requests: Array<OpenAsk>, } | { "type": "computers", computers: Array<SshComputer>, } | { "type": "profiles", profiles: Array<Profile>, } | { "type": "servers", servers: Array<Server>, } | { "type": "skills", skills: Array<Skill>, } | { "type": "routine", routine: Routine, } | { "type": "routine-removed", routine: RoutineId, } | { "type": "run-ended", bot: BotId | null, name: string, run: Run, } | { "type": "notes", bot: BotId, notebook: Notebook, } | { "type": "update", update: Build | null, } | { "type": "restarting" } | { "type": "resync" };

/**
 * Starts with `null`, and goes on with each piece's `next`.
 */
export type ExportChat = { bot: BotId, after: ItemId | null, };

/**
 * A piece of a chat as Markdown. The pieces, joined as they are, make the file.
 */
export type ExportPiece = { markdown: string, 
/**
 * The `after` of the next piece. `null` at the end.
 */
next: ItemId | null, };

export type ExportTemplate = { bot: BotId, };

export type FileChange = { 
/**
 * Its place in the list, for `show-change`.
 */
index: number, computer: string, 
/**
 * Relative to the bot's folder on `bot`, and absolute on `host`.
 */
path: string, kind: ChangeKind, is_folder: boolean, };

export type FindBot = { name: string, };

/**
 * The `changes` item of a turn, or with `null` the bot's latest.
 */
export type FindChanges = { bot: BotId, turn: TurnId | null, };

/**
 * "Default" is that of `bot`, which is then required.
 */
export type FindProfile = { name: string, bot: BotId | null, };

export type FindProvider = { name: string, };

/**
 * Names are unique among all routines, ignoring case.
 */
export type FindRoutine = { name: string, };

export type FindServer = { name: string, };

export type Frequency = "once" | "minutely" | "hourly" | "daily" | "weekly" | "monthly" | "yearly";

export type GetDraft = { bot: BotId, };

/**
 * Reads the administrator's policy again.
 */
export type GetLocks = Record<symbol, never>;

/**
 * `null`: bots search in their browser.
 */
export type GetSearchService = Record<symbol, never>;

export type GetSettings = Record<symbol, never>;

export type GetStartAtLogin = Record<symbol, never>;

/**
 * The newer build at the installed path.
 */
export type GetUpdate = Record<symbol, never>;

export type Grant = { id: GrantId, bot: BotId, 
/**
 * `null` for a site, an address or a profile, which belong to no one computer.
 */
computer: string | null, coverage: Coverage, level: Level, 
/**
 * It was given on a card that said that the change cannot be undone.
 */
without_undo: boolean, 
/**
 * It holds only while the bot works for this other one, and stands in for that one's right.
 */
for_bot: BotId | null, };

export type GrantId = number;

/**
 * Also answers the bot's request to take over, if one is open.
 */
export type HandBack = { bot: BotId, };

export type Hello = { pid: number, version: string, 
/**
 * As in `Build`.
 */
built_ms: number, 
/**
 * A service manager started it, so only `restart` keeps it under that manager.
 */
is_service: boolean, settings: Settings, 
/**
 * The most bytes in one attachment, and the most attachments in one message.
 */
file_limit: number, files_limit: number, };

/**
 * A page of items, oldest first: the first ones after `after` where it is given, else the
 * last ones before `before` or the end. A page of large items may hold fewer than `limit`.
 */
export type History = { bot: BotId, before: ItemId | null, after: ItemId | null, limit: number, };

export type Hit = { bot: BotId, item: ItemId, at_ms: number, from_person: boolean, 
/**
 * A short excerpt on one line, in three parts.
 */
before: string, matched: string, after: string, };

/**
 * Adds each sound entry of `mcpServers` JSON. One that it disables is on for no bot.
 */
export type ImportServers = { json: Secret, bots: Array<BotId>, 
/**
 * Only says what would happen. Nothing is saved or started.
 */
preview: boolean, };

/**
 * Adds the bot with all its skills and its routines, paused, or else adds nothing.
 */
export type ImportTemplate = { text: string, 
/**
 * Left out: the preview's `imported_as`.
 */
name: string | null, provider: ProviderId, model: string, };

/**
 * One entry of pasted JSON. It was, or would be, added unless it has a problem.
 */
export type ImportedServer = { 
/**
 * Empty if it has none.
 */
name: string, 
/**
 * `null`, like `summary`, if it could not be read.
 */
transport: Transport | null, summary: string | null, 
/**
 * `null` in a preview too.
 */
id: ServerId | null, problem: Problem | null, };

/**
 * One entry in a bot's chat.
 */
export type Item = { id: ItemId, 
/**
 * `null` for what stands between turns: a new topic, an undo or a recovery.
 */
turn_id: TurnId | null, at_ms: number, 
/**
 * The message, the reply, the thinking, a tool's result or a summary.
 */
text: string, 
/**
 * The `start_helper` call whose helper made it.
 */
helper: ItemId | null, } & ({ "kind": "user", 
/**
 * Sent while the turn was running.
 */
steering: boolean, 
/**
 * The model has been given it.
 */
delivered: boolean, attachments: Array<Attachment>, } | { "kind": "thinking", state: TextState, } | { "kind": "assistant-text", state: TextState, model: string, } | { "kind": "tool-call" } & ToolCall | { "kind": "notice", notice: Notice, } | { "kind": "request" } & Ask | { "kind": "changes" } & Changes | { "kind": "send-message", direction: Direction, bot: BotId, name: string, attachments: Array<Attachment>, });

/**
 * Grows with time, so it orders a chat.
 */
export type ItemId = number;

export type Language = "en" | "zh-TW";

export type Level = "ask-first" | "ask-every-time" | "always" | "never";

export type ListBots = Record<symbol, never>;

/**
 * A page of the files of a `changes` item, from the index `from`.
 */
export type ListChanges = { bot: BotId, item: ItemId, from: number, };

export type ListComputers = Record<symbol, never>;

export type ListGrants = Record<symbol, never>;

/**
 * A page of what was allowed and refused, newest first.
 */
export type ListLog = { before: number | null, };

/**
 * Asks the provider, so it also tests the address and the key.
 */
export type ListModels = { provider: ProviderId, };

export type ListNotes = { bot: BotId, };

export type ListPresets = Record<symbol, never>;

/**
 * Each bot's "Default", and the named ones.
 */
export type ListProfiles = Record<symbol, never>;

export type ListProviders = Record<symbol, never>;

/**
 * Newest first.
 */
export type ListRecoveryPoints = { bot: BotId, };

/**
 * Open requests, oldest first.
 */
export type ListRequests = Record<symbol, never>;

/**
 * Every bot's routines, and those whose bot is gone.
 */
export type ListRoutines = Record<symbol, never>;

/**
 * A page of runs, newest first.
 */
export type ListRuns = { routine: RoutineId, before: RunId | null, };

/**
 * As they were last listed. Starts nothing.
 */
export type ListServerTools = { server: ServerId, };

export type ListServers = Record<symbol, never>;

/**
 * By name.
 */
export type ListSkills = Record<symbol, never>;

/**
 * A page of settled turns, oldest first.
 */
export type ListTurns = { bot: BotId, after: TurnId | null, };

/**
 * The last `days` days, oldest first.
 */
export type ListUsage = { bot: BotId | null, days: number, };

/**
 * A page's alert, confirm or prompt.
 */
export type LiveDialog = { message: string, takes_text: boolean, can_cancel: boolean, };

/**
 * `x` and `y` are fractions of the picture's width and height.
 */
export type LiveInput = { "type": "move", x: number, y: number, } | { "type": "button", x: number, y: number, button: MouseButton, down: boolean, clicks: number, modifiers: Modifiers, } | { "type": "wheel", x: number, y: number, dx: number, dy: number, } | { "type": "key", key: string, code: string, modifiers: Modifiers, } | { "type": "text", text: string, } | { "type": "go", url: string, } | { "type": "back" } | { "type": "reload" } | { "type": "switch-tab", number: number, } | { "type": "answer-dialog", accept: boolean, text: string, };

/**
 * What a browser shows around its page.
 */
export type LivePage = { tabs: Array<LiveTab>, dialog: LiveDialog | null, };

export type LiveTab = { number: number, title: string, url: string, current: boolean, };

/**
 * What an administrator has pinned. `null` leaves a switch to the person.
 */
export type Locks = { direct_mode: boolean | null, local_execution: boolean | null, };

export type LogEntry = { id: number, bot: BotId, at_ms: number, 
/**
 * Empty for an MCP server's tool.
 */
computer: string, 
/**
 * The command, path or site on one short line.
 */
summary: string, ruling: Ruling, };

export type MakePrimary = { bot: BotId, };

export type MarkRead = { bot: BotId, };

/**
 * What a provider reports about a model. `null` means that it does not say.
 */
export type Model = { id: string, context_tokens: number | null, output_tokens: number | null, sees_pictures: boolean | null, thinks: boolean | null, price: Price | null, };

export type ModelChoice = { provider: ProviderId, model: string, };

export type Modifiers = { shift: boolean, control: boolean, alt: boolean, meta: boolean, };

export type MouseButton = "left" | "middle" | "right";

export type NewTopic = { bot: BotId, };

/**
 * A one-time address that opens the view, signed in.
 */
export type NewUrl = Record<symbol, never>;

/**
 * Something that a bot keeps in mind in every context.
 */
export type Note = { id: NoteId, 
/**
 * On one line.
 */
text: string, 
/**
 * When it was written, or last edited.
 */
at_ms: number, 
/**
 * The person wrote or edited it. It then has no sources.
 */
by_person: boolean, 
/**
 * What the bot had taken in when it wrote this, besides the person's own words.
 */
sources: Array<NoteSource>, 
/**
 * It may hold something from the person's computers, so the bot asks before a new site.
 */
private: boolean, };

export type NoteId = number;

export type NoteSource = { "type": "routine", name: string, } | { "type": "bot", name: string, } | { "type": "web" } | { "type": "files" } | { "type": "screen" } | { "type": "tool", name: string, } | { "type": "recalled" };

export type Notebook = { 
/**
 * Oldest first.
 */
notes: Array<Note>, 
/**
 * The UTF-8 bytes of all the notes, the most there may be, and the most in one note.
 */
used_bytes: number, limit_bytes: number, note_limit_bytes: number, };

export type Notice = { "code": "failed", problem: Problem, } | { "code": "stopped" } | { "code": "interrupted" } | { "code": "retrying", attempt: number, of: number, at_ms: number, cause: Problem, } | { "code": "fallback", model: string, } | { "code": "summarised" } | { "code": "new-topic" } | { "code": "undone", restored: Restored, } | { "code": "redone", restored: Restored, } | { "code": "run-started", routine: RoutineId, name: string, cause: RunCause, due_ms: number, late: boolean, } | { "code": "check-failed", command: string, output: string, } | { "code": "run-ended", routine: RoutineId, name: string, outcome: RunOutcome, quiet: boolean, } | { "code": "command-ended", title: string, exit_status: number | null, } | { "code": "helper-started" } | { "code": "remembered", note: Note, } | { "code": "forgot", note: Note, };

/**
 * A way to start a turn without typing.
 */
export type Offer = "continue" | "regenerate" | "resend";

export type OpenAsk = { id: ItemId, bot: BotId, 
/**
 * The command, path or site on one short line.
 */
summary: string, ask: Ask, };

/**
 * Opens a read-only copy of a document from the bot's folder in the system's own program.
 * `GET /api/bots/{bot}/files?path={path}` has its bytes.
 */
export type OpenFile = { bot: BotId, path: string, };

/**
 * Replies once the window is open. No bot can use the profile until the person closes it.
 */
export type OpenProfileWindow = { profile: ProfileId, };

/**
 * Who started a turn. Its rights follow from this.
 */
export type Origin = { "by": "person" } | { "by": "routine", routine: RoutineId, } | { "by": "bot", bot: BotId, } | { "by": "command" };

export type Outcome = "success" | "cancelled" | "error";

export type Page = { items: Array<Item>, 
/**
 * There are further items in the direction asked for.
 */
more: boolean, };

export type PauseRoutine = { routine: RoutineId, paused: boolean, };

/**
 * Words as codes: a key of the catalogues, and what fills it.
 */
export type Phrase = { key: string, args: { [key in string]: PhraseArgument }, };

export type PhraseArgument = string | number | Phrase;

/**
 * What a form shows for a kind before the person types anything.
 */
export type Preset = { kind: ProviderKind, base_url: string | null, needs_key: boolean, 
/**
 * The model that a new bot starts on.
 */
model: string | null, };

/**
 * The times strictly after `after_ms`. Both times are now if left out.
 */
export type PreviewSchedule = { schedule: unknown, created_ms: number | null, after_ms: number | null, count: number, };

/**
 * Changes nothing. `text` is a template's file, here and below.
 */
export type PreviewTemplate = { text: string, };

/**
 * US dollars per million tokens.
 */
export type Price = { input: number, cached: number, output: number, };

/**
 * A failure as a code. The catalogues word it under `problem-{code}`, with the fields as
 * arguments; `detail` is somebody else's own words and is shown beneath.
 */
export type Problem = { "code": "bad-request", detail: string, } | { "code": "unknown-bot", name: string, } | { "code": "unknown-provider", name: string, } | { "code": "name-taken", name: string, } | { "code": "required", field: string, } | { "code": "too-long", field: string, limit: number, } | { "code": "out-of-range", field: string, min: number, max: number, } | { "code": "invalid", field: string, value: string, } | { "code": "bad-address", address: string, } | { "code": "bad-key" } | { "code": "key-needed-for-new-address" } | { "code": "provider-in-use", name: string, bot: string, } | { "code": "busy", name: string, } | { "code": "nothing-to-resume" } | { "code": "too-many-waiting", limit: number, } | { "code": "shutting-down" } | { "code": "program-unfit", path: string, } | { "code": "program-older", path: string, } | { "code": "program-suspect", path: string, } | { "code": "restart-failed", detail: string, } | { "code": "file-too-large", name: string, megabytes: number, } | { "code": "too-many-files", limit: number, } | { "code": "file-unavailable", path: string, } | { "code": "not-a-document", path: string, } | { "code": "cannot-open", detail: string, } | { "code": "disk-full" } | { "code": "storage", detail: string, } | { "code": "newer-data" } | { "code": "damaged-data" } | { "code": "keychain", detail: string, } | { "code": "unreachable", address: string, detail: string, } | { "code": "wrong-key", detail: string, } | { "code": "forbidden", detail: string, } | { "code": "not-found", address: string, detail: string, } | { "code": "out-of-credit", detail: string, } | { "code": "rate-limited", detail: string, } | { "code": "overloaded", detail: string, } | { "code": "server-error", detail: string, } | { "code": "rejected", detail: string, } | { "code": "declined", detail: string, } | { "code": "bad-reply", detail: string, } | { "code": "reply-cut", detail: string, } | { "code": "empty-reply" } | { "code": "stalled", seconds: number, } | { "code": "chat-too-long", detail: string, } | { "code": "output-limit" } | { "code": "step-limit", limit: number, } | { "code": "repeated-failure", tool: string, } | { "code": "token-cap", limit: number, } | { "code": "money-cap", limit: number, } | { "code": "price-unknown", model: string, } | { "code": "fallback-unpriced" } | { "code": "internal", detail: string, } | { "code": "sandbox-missing" } | { "code": "sandbox-forbidden", detail: string, } | { "code": "sandbox-failed", detail: string, } | { "code": "request-closed", id: number, } | { "code": "cannot-remember" } | { "code": "unknown-grant" } | { "code": "locked", field: string, } | { "code": "too-many", field: string, limit: number, } | { "code": "unknown-computer", name: string, } | { "code": "ssh-missing" } | { "code": "unknown-host-key", host: string, key_type: string, fingerprint: string, } | { "code": "host-key-changed", detail: string, } | { "code": "ssh-sign-in-failed", detail: string, } | { "code": "ssh-failed", detail: string, } | { "code": "nothing-to-undo" } | { "code": "already-undone" } | { "code": "not-undone" } | { "code": "undo-expired" } | { "code": "too-large-to-recover" } | { "code": "unknown-routine", name: string, } | { "code": "unanswered" } | { "code": "unattended-cap", limit: number, } | { "code": "run-token-cap", limit: number, } | { "code": "run-money-cap", limit: number, } | { "code": "caller-cap", name: string, } | { "code": "hop-limit", limit: number, } | { "code": "routine-without-bot" } | { "code": "trigger-takes-no-schedule" } | { "code": "run-interrupted" } | { "code": "check-failed", status: number, detail: string, } | { "code": "check-unfinished", minutes: number, } | { "code": "command-not-allowed" } | { "code": "command-beyond-author" } | { "code": "no-desktop-session" } | { "code": "no-notification-service", detail: string, } | { "code": "notifications-blocked" } | { "code": "no-login-service" } | { "code": "login-path-unfit", path: string, } | { "code": "login-not-changed", detail: string, } | { "code": "schedule-unreadable", detail: string, } | { "code": "schedule-unknown-field", name: string, } | { "code": "schedule-missing", name: string, } | { "code": "schedule-invalid", name: string, value: string, } | { "code": "schedule-bad-interval", value: string, frequency: Frequency, max: number, } | { "code": "schedule-unused-field", name: string, frequency: Frequency, } | { "code": "schedule-conflict", name: string, other: string, } | { "code": "schedule-never-runs", name: string, } | { "code": "trigger-unreadable" } | { "code": "trigger-unknown-field", name: string, } | { "code": "trigger-missing", name: string, } | { "code": "trigger-invalid", name: string, value: string, } | { "code": "not-a-webhook" } | { "code": "no-webhook-secret" } | { "code": "bad-webhook-secret", min: number, max: number, } | { "code": "deliveries-refused" } | { "code": "cannot-listen", address: string, detail: string, } | { "code": "watch-unfinished", seconds: number, } | { "code": "watch-failed", detail: string, } | { "code": "folder-unavailable", path: string, detail: string, } | { "code": "folder-not-allowed", path: string, } | { "code": "folder-hidden", path: string, } | { "code": "folder-too-full", path: string, limit: number, } | { "code": "folder-loop", limit: number, } | { "code": "page-watch-failed", detail: string, } | { "code": "search-failed", detail: string, } | { "code": "no-browser" } | { "code": "browser-failed", detail: string, } | { "code": "unknown-profile", name: string, } | { "code": "bad-profile-name" } | { "code": "profile-in-use" } | { "code": "no-display" } | { "code": "unknown-note", id: number, } | { "code": "memory-full", limit: number, } | { "code": "cannot-export", path: string, detail: string, } | { "code": "export-gone", path: string, } | { "code": "unknown-server", name: string, } | { "code": "server-json-syntax", line: number, column: number, } | { "code": "server-json-empty" } | { "code": "server-json-too-large" } | { "code": "server-entry-unclear" } | { "code": "server-field-invalid", name: string, } | { "code": "server-placeholder", name: string, placeholder: string, } | { "code": "server-unknown-transport", name: string, } | { "code": "server-setup-missing" } | { "code": "server-program-missing", command: string, } | { "code": "server-ended", detail: string, } | { "code": "server-unreachable", detail: string, } | { "code": "server-timed-out" } | { "code": "server-sent-too-much" } | { "code": "server-unusable", detail: string, } | { "code": "server-needs-sign-in" } | { "code": "server-has-no-sign-in" } | { "code": "server-value-missing", name: string, } | { "code": "server-sign-in-failed", detail: string, } | { "code": "unknown-skill", name: string, } | { "code": "skill-exists", name: string, } | { "code": "skill-repeated", file: string, name: string, } | { "code": "bad-skill-source" } | { "code": "no-skill-found", source: string, } | { "code": "too-much-to-search", source: string, skills: number, folders: number, } | { "code": "skill-unreadable", file: string, detail: string, } | { "code": "skill-not-text", file: string, } | { "code": "skill-no-front-matter", file: string, } | { "code": "skill-bad-yaml", file: string, detail: string, } | { "code": "skill-no-name", file: string, } | { "code": "skill-no-description", file: string, } | { "code": "skill-too-large", file: string, megabytes: number, files: number, } | { "code": "skill-bad-path", file: string, } | { "code": "skill-link-outside", file: string, } | { "code": "skill-secret-left-out", file: string, } | { "code": "git-missing" } | { "code": "git-failed", detail: string, } | { "code": "git-unfinished", seconds: number, } | { "code": "repository-too-large", megabytes: number, files: number, } | { "code": "not-a-template", detail: string, } | { "code": "newer-template" } | { "code": "template-too-large", megabytes: number, } | { "code": "own-screen-missing" } | { "code": "own-screen-unsupported" } | { "code": "wayland-unsupported" } | { "code": "screen-recording-off" } | { "code": "accessibility-off" } | { "code": "screen-failed", detail: string, } | { "code": "screen-held", name: string, } | { "code": "answer-in-window", name: string, };

/**
 * A set of logins in AnyBot's own browser.
 */
export type Profile = { id: ProfileId, 
/**
 * `null` for a bot's own "Default", which no other bot can use.
 */
name: string | null, 
/**
 * `null` if the person made it, or its bot has been removed.
 */
maker: BotId | null, 
/**
 * The person has had their hands on it, so it may hold their logins.
 */
has_logins: boolean, 
/**
 * The bots whose current profile it is.
 */
used_by: Array<BotId>, 
/**
 * The person has it open in a window.
 */
window_open: boolean, };

/**
 * Never reused, so a grant cannot pass to a later profile.
 */
export type ProfileId = number;

/**
 * How far undo has got in recording a folder.
 */
export type Progress = { files: number, of: number, };

export type Provider = { id: ProviderId, 
/**
 * The key itself never leaves the engine.
 */
has_key: boolean, name: string, kind: ProviderKind, 
/**
 * Left out: the kind's usual address.
 */
base_url: string | null, 
/**
 * How long a reply may stay silent. Left out: the kind's usual limit.
 */
stall_seconds: number | null, };

export type ProviderId = number;

export type ProviderKind = "xai" | "openai" | "anthropic" | "gemini" | "openrouter" | "ollama" | "compatible";

export type ProviderSettings = { name: string, kind: ProviderKind, 
/**
 * Left out: the kind's usual address.
 */
base_url: string | null, 
/**
 * How long a reply may stay silent. Left out: the kind's usual limit.
 */
stall_seconds: number | null, };

/**
 * Interrupts all work. The connection closes once the engine is done.
 */
export type Quit = Record<symbol, never>;

/**
 * Its files, `SKILL.md` first.
 */
export type ReadSkill = { name: string, };

/**
 * Returns the bot's folder to the start of a turn. It adds a `changes` item, so it can be
 * undone too.
 */
export type RecoverComputer = { bot: BotId, turn: TurnId, };

/**
 * A turn to whose start the bot's computer can be returned.
 */
export type RecoveryPoint = { turn_id: TurnId, at_ms: number, 
/**
 * The start of the message that began it, on one line.
 */
opening: string, };

/**
 * Removes the bot and its chat. Its folder stays.
 */
export type RemoveBot = { bot: BotId, };

/**
 * Also removes its grants. Bots that had it as their default go back to their own.
 */
export type RemoveComputer = { name: string, };

export type RemoveGrant = { grant: GrantId, };

export type RemoveNote = { bot: BotId, note: NoteId, };

/**
 * Its logins and grants go with it. A bot's "Default" starts again, empty.
 */
export type RemoveProfile = { profile: ProfileId, };

export type RemoveProvider = { provider: ProviderId, };

export type RemoveRoutine = { routine: RoutineId, };

/**
 * Its secrets and grants go with it.
 */
export type RemoveServer = { server: ServerId, };

export type RemoveSkill = { name: string, };

/**
 * The reply to each method. Only its TypeScript form is used.
 */
export type Replies = { "method": "subscribe", "reply": null } | { "method": "subscribe-overview", "reply": null } | { "method": "get-settings", "reply": Settings } | { "method": "save-settings", "reply": Settings } | { "method": "new-url", "reply": string } | { "method": "sign-out-views", "reply": null } | { "method": "doctor", "reply": Array<Check> } | { "method": "copy-database", "reply": string } | { "method": "quit", "reply": null } | { "method": "restart", "reply": null } | { "method": "get-update", "reply": Build | null } | { "method": "list-presets", "reply": Array<Preset> } | { "method": "discover", "reply": Array<Discovered> } | { "method": "add-discovered", "reply": Provider } | { "method": "list-providers", "reply": Array<Provider> } | { "method": "find-provider", "reply": Provider } | { "method": "add-provider", "reply": Provider } | { "method": "update-provider", "reply": Provider } | { "method": "remove-provider", "reply": null } | { "method": "list-models", "reply": Array<Model> } | { "method": "list-bots", "reply": Array<Bot> } | { "method": "find-bot", "reply": Bot } | { "method": "add-bot", "reply": Bot } | { "method": "update-bot", "reply": Bot } | { "method": "make-primary", "reply": null } | { "method": "remove-bot", "reply": null } | { "method": "restart-bot", "reply": null } | { "method": "send-message", "reply": Sent } | { "method": "get-draft", "reply": string } | { "method": "save-draft", "reply": null } | { "method": "mark-read", "reply": null } | { "method": "search", "reply": Array<Hit> } | { "method": "open-file", "reply": null } | { "method": "show-file", "reply": null } | { "method": "resume", "reply": TurnId } | { "method": "retry-now", "reply": null } | { "method": "stop", "reply": null } | { "method": "new-topic", "reply": null } | { "method": "history", "reply": Page } | { "method": "list-turns", "reply": Array<Settlement> } | { "method": "list-usage", "reply": Array<DayUsage> } | { "method": "list-notes", "reply": Notebook } | { "method": "add-note", "reply": Note } | { "method": "edit-note", "reply": Note } | { "method": "remove-note", "reply": null } | { "method": "export-chat", "reply": ExportPiece } | { "method": "save-chat", "reply": string } | { "method": "show-export", "reply": null } | { "method": "list-requests", "reply": Array<OpenAsk> } | { "method": "answer-request", "reply": null } | { "method": "list-grants", "reply": Array<Grant> } | { "method": "set-grant", "reply": null } | { "method": "remove-grant", "reply": null } | { "method": "list-log", "reply": Array<LogEntry> } | { "method": "get-locks", "reply": Locks } | { "method": "check-sandbox", "reply": Problem | null } | { "method": "list-computers", "reply": Array<SshComputer> } | { "method": "add-computer", "reply": SshComputer } | { "method": "test-computer", "reply": null } | { "method": "remove-computer", "reply": null } | { "method": "list-profiles", "reply": Array<Profile> } | { "method": "find-profile", "reply": Profile } | { "method": "add-profile", "reply": Profile } | { "method": "use-profile", "reply": null } | { "method": "open-profile-window", "reply": null } | { "method": "remove-profile", "reply": null } | { "method": "take-over", "reply": null } | { "method": "hand-back", "reply": null } | { "method": "get-search-service", "reply": SearchService | null } | { "method": "set-search-service", "reply": null } | { "method": "list-servers", "reply": Array<Server> } | { "method": "find-server", "reply": Server } | { "method": "add-server", "reply": Server } | { "method": "import-servers", "reply": Array<ImportedServer> } | { "method": "update-server", "reply": Server } | { "method": "remove-server", "reply": null } | { "method": "switch-server", "reply": Server } | { "method": "trust-server", "reply": Server } | { "method": "list-server-tools", "reply": Array<ServerTool> } | { "method": "test-server", "reply": Array<ServerTool> } | { "method": "sign-in-server", "reply": string } | { "method": "sign-out-server", "reply": null } | { "method": "find-changes", "reply": Item } | { "method": "list-changes", "reply": Array<FileChange> } | { "method": "show-change", "reply": string | null } | { "method": "undo", "reply": Restored } | { "method": "list-recovery-points", "reply": Array<RecoveryPoint> } | { "method": "recover-computer", "reply": Restored } | { "method": "list-routines", "reply": Array<Routine> } | { "method": "find-routine", "reply": Routine } | { "method": "add-routine", "reply": Routine } | { "method": "update-routine", "reply": Routine } | { "method": "pause-routine", "reply": Routine } | { "method": "run-routine", "reply": Run } | { "method": "remove-routine", "reply": null } | { "method": "list-runs", "reply": Array<Run> } | { "method": "preview-schedule", "reply": SchedulePreview } | { "method": "set-webhook-secret", "reply": Secret | null } | { "method": "list-skills", "reply": Array<Skill> } | { "method": "add-skills", "reply": SkillsAdded } | { "method": "read-skill", "reply": Array<SkillFile> } | { "method": "switch-skill", "reply": null } | { "method": "remove-skill", "reply": null } | { "method": "export-template", "reply": TemplateFile } | { "method": "save-template", "reply": string } | { "method": "preview-template", "reply": TemplatePreview } | { "method": "import-template", "reply": Bot } | { "method": "report-focus", "reply": null } | { "method": "check-notifications", "reply": Problem | null } | { "method": "get-start-at-login", "reply": boolean } | { "method": "set-start-at-login", "reply": null };

/**
 * Whether this client's window is in front. It lapses with the socket.
 */
export type ReportFocus = { in_front: boolean, };

export type Request = { "method": "subscribe", "params": Subscribe } | { "method": "subscribe-overview", "params": SubscribeOverview } | { "method": "get-settings", "params": GetSettings } | { "method": "save-settings", "params": SaveSettings } | { "method": "new-url", "params": NewUrl } | { "method": "sign-out-views", "params": SignOutViews } | { "method": "doctor", "params": Doctor } | { "method": "copy-database", "params": CopyDatabase } | { "method": "quit", "params": Quit } | { "method": "restart", "params": Restart } | { "method": "get-update", "params": GetUpdate } | { "method": "list-presets", "params": ListPresets } | { "method": "discover", "params": Discover } | { "method": "add-discovered", "params": AddDiscovered } | { "method": "list-providers", "params": ListProviders } | { "method": "find-provider", "params": FindProvider } | { "method": "add-provider", "params": AddProvider } | { "method": "update-provider", "params": UpdateProvider } | { "method": "remove-provider", "params": RemoveProvider } | { "method": "list-models", "params": ListModels } | { "method": "list-bots", "params": ListBots } | { "method": "find-bot", "params": FindBot } | { "method": "add-bot", "params": AddBot } | { "method": "update-bot", "params": UpdateBot } | { "method": "make-primary", "params": MakePrimary } | { "method": "remove-bot", "params": RemoveBot } | { "method": "restart-bot", "params": RestartBot } | { "method": "send-message", "params": SendMessage } | { "method": "get-draft", "params": GetDraft } | { "method": "save-draft", "params": SaveDraft } | { "method": "mark-read", "params": MarkRead } | { "method": "search", "params": Search } | { "method": "open-file", "params": OpenFile } | { "method": "show-file", "params": ShowFile } | { "method": "resume", "params": Resume } | { "method": "retry-now", "params": RetryNow } | { "method": "stop", "params": Stop } | { "method": "new-topic", "params": NewTopic } | { "method": "history", "params": History } | { "method": "list-turns", "params": ListTurns } | { "method": "list-usage", "params": ListUsage } | { "method": "list-notes", "params": ListNotes } | { "method": "add-note", "params": AddNote } | { "method": "edit-note", "params": EditNote } | { "method": "remove-note", "params": RemoveNote } | { "method": "export-chat", "params": ExportChat } | { "method": "save-chat", "params": SaveChat } | { "method": "show-export", "params": ShowExport } | { "method": "list-requests", "params": ListRequests } | { "method": "answer-request", "params": AnswerRequest } | { "method": "list-grants", "params": ListGrants } | { "method": "set-grant", "params": SetGrant } | { "method": "remove-grant", "params": RemoveGrant } | { "method": "list-log", "params": ListLog } | { "method": "get-locks", "params": GetLocks } | { "method": "check-sandbox", "params": CheckSandbox } | { "method": "list-computers", "params": ListComputers } | { "method": "add-computer", "params": AddComputer } | { "method": "test-computer", "params": TestComputer } | { "method": "remove-computer", "params": RemoveComputer } | { "method": "list-profiles", "params": ListProfiles } | { "method": "find-profile", "params": FindProfile } | { "method": "add-profile", "params": AddProfile } | { "method": "use-profile", "params": UseProfile } | { "method": "open-profile-window", "params": OpenProfileWindow } | { "method": "remove-profile", "params": RemoveProfile } | { "method": "take-over", "params": TakeOver } | { "method": "hand-back", "params": HandBack } | { "method": "get-search-service", "params": GetSearchService } | { "method": "set-search-service", "params": SetSearchService } | { "method": "list-servers", "params": ListServers } | { "method": "find-server", "params": FindServer } | { "method": "add-server", "params": AddServer } | { "method": "import-servers", "params": ImportServers } | { "method": "update-server", "params": UpdateServer } | { "method": "remove-server", "params": RemoveServer } | { "method": "switch-server", "params": SwitchServer } | { "method": "trust-server", "params": TrustServer } | { "method": "list-server-tools", "params": ListServerTools } | { "method": "test-server", "params": TestServer } | { "method": "sign-in-server", "params": SignInServer } | { "method": "sign-out-server", "params": SignOutServer } | { "method": "find-changes", "params": FindChanges } | { "method": "list-changes", "params": ListChanges } | { "method": "show-change", "params": ShowChange } | { "method": "undo", "params": Undo } | { "method": "list-recovery-points", "params": ListRecoveryPoints } | { "method": "recover-computer", "params": RecoverComputer } | { "method": "list-routines", "params": ListRoutines } | { "method": "find-routine", "params": FindRoutine } | { "method": "add-routine", "params": AddRoutine } | { "method": "update-routine", "params": UpdateRoutine } | { "method": "pause-routine", "params": PauseRoutine } | { "method": "run-routine", "params": RunRoutine } | { "method": "remove-routine", "params": RemoveRoutine } | { "method": "list-runs", "params": ListRuns } | { "method": "preview-schedule", "params": PreviewSchedule } | { "method": "set-webhook-secret", "params": SetWebhookSecret } | { "method": "list-skills", "params": ListSkills } | { "method": "add-skills", "params": AddSkills } | { "method": "read-skill", "params": ReadSkill } | { "method": "switch-skill", "params": SwitchSkill } | { "method": "remove-skill", "params": RemoveSkill } | { "method": "export-template", "params": ExportTemplate } | { "method": "save-template", "params": SaveTemplate } | { "method": "preview-template", "params": PreviewTemplate } | { "method": "import-template", "params": ImportTemplate } | { "method": "report-focus", "params": ReportFocus } | { "method": "check-notifications", "params": CheckNotifications } | { "method": "get-start-at-login", "params": GetStartAtLogin } | { "method": "set-start-at-login", "params": SetStartAtLogin };

/**
 * Quits and starts the installed program, unless that is broken or older.
 */
export type Restart = Record<symbol, never>;

/**
 * Interrupts its turn and ends all its commands.
 */
export type RestartBot = { bot: BotId, };

/**
 * What an undo, a redo or a recovery did.
 */
export type Restored = { files: number, 
/**
 * Files that had changed since, or could not be put back.
 */
left_alone: number, 
/**
 * The first of those.
 */
left_alone_paths: Array<string>, };

/**
 * Takes up one of the bot's offers.
 */
export type Resume = { bot: BotId, offer: Offer, };

/**
 * Gives up on a stalled request and sends it again.
 */
export type RetryNow = { bot: BotId, };

export type Routine = { id: RoutineId, 
/**
 * `null` once its bot has been removed.
 */
bot: BotId | null, settings: RoutineSettings, paused: boolean, created_at_ms: number, 
/**
 * Its schedule in words.
 */
description: Phrase | null, 
/**
 * The next three times that it is due, or fewer.
 */
next_ms: Array<number>, 
/**
 * Where its deliveries go.
 */
webhook_url: string | null, 
/**
 * Why it cannot work as it stands.
 */
problem: Problem | null, last_run: Run | null, };

/**
 * A routine as it is typed. The engine tidies the schedule and the trigger, or names the
 * field that is wrong.
 */
export type RoutineDraft = { name: string, prompt: string, 
/**
 * With a watch, how often it looks. A webhook or a folder takes none.
 */
schedule: unknown, trigger: unknown, 
/**
 * A command on the bot's own computer that must exit 0 after each run.
 */
check: string | null, cap: RunCap, };

export type RoutineId = number;

export type RoutineSettings = { name: string, prompt: string, schedule: Schedule | null, trigger: Trigger | null, check: string | null, cap: RunCap, };

/**
 * A line in one of auto-review's two lists. All but `own` are worded by the catalogues.
 */
export type Rule = { "type": "deleting" } | { "type": "paying" } | { "type": "posting" } | { "type": "new-site" } | { "type": "own", text: string, };

/**
 * Who or what decided on an action.
 */
export type Ruling = { "type": "only-reads" } | { "type": "person" } | { "type": "grant", coverage: Coverage, } | { "type": "rule", rule: Rule, } | { "type": "direct-mode" } | { "type": "denied" } | { "type": "never", coverage: Coverage, } | { "type": "refused" };

/**
 * One occurrence of a routine, or a span of missed ones.
 */
export type Run = { id: RunId, routine: RoutineId, cause: RunCause, due_ms: number, 
/**
 * More than 1 only for missed occurrences, the last of which was due at `last_due_ms`.
 */
count: number, last_due_ms: number, 
/**
 * `null` while it waits for its bot, and for one that never started.
 */
started_ms: number | null, ended_ms: number | null, 
/**
 * `null` until it has ended.
 */
outcome: RunOutcome | null, late: boolean, 
/**
 * It had nothing to report.
 */
quiet: boolean, problem: Problem | null, usage: Usage, turn_id: TurnId | null, 
/**
 * Where it begins in the chat.
 */
item: ItemId | null, };

/**
 * The most that one run may spend, together with its helpers and the bots that it wakes.
 */
export type RunCap = { 
/**
 * Uncached tokens.
 */
tokens: number | null, 
/**
 * US dollars.
 */
dollars: number | null, };

export type RunCause = "schedule" | "asked" | "webhook" | "watch" | "folder";

export type RunId = number;

export type RunOutcome = "success" | "cancelled" | "error" | "missed" | "needs-you";

/**
 * Replies once the run is stored, with the one that waits already if there is one.
 */
export type RunRoutine = { routine: RoutineId, };

/**
 * Writes the same into the person's Downloads folder, under a free name. Replies with the path.
 */
export type SaveChat = { bot: BotId, };

export type SaveDraft = { bot: BotId, text: string, };

export type SaveSettings = { settings: Settings, 
/**
 * As in `update-bot`.
 */
from: Settings | null, };

/**
 * As `save-chat` does. Replies with the path.
 */
export type SaveTemplate = { bot: BotId, };

/**
 * When a routine runs, in the one spelling that `anybot_schedule::parse` gives. It is stored
 * as it is, so this JSON must stay readable for good.
 */
export type Schedule = { frequency: Frequency, 
/**
 * 1 if left out. Counted from the routine's creation.
 */
interval?: number, 
/**
 * From Monday on, each once.
 */
daysOfWeek?: Array<Weekday>, 
/**
 * A month that is too short uses its last day.
 */
monthDay?: number, weekdayOfMonth?: WeekdayOfMonth, month?: number, 
/**
 * `HH:MM`, on the wall clock of the zone.
 */
time?: string, 
/**
 * An IANA name. Left out: the person's zone.
 */
timezone?: string, 
/**
 * `YYYY-MM-DD`: the day of a `once`.
 */
date?: string, 
/**
 * `YYYY-MM-DD`: the last day of any other.
 */
until?: string, };

export type SchedulePreview = { description: Phrase, times_ms: Array<number>, };

/**
 * Messages in any chat that hold every word, newest first, 50 at most.
 */
export type Search = { query: string, };

export type SearchKind = "searxng" | "brave" | "tavily";

export type SearchService = { kind: SearchKind, 
/**
 * Required for SearXNG. Left out for the others: their own.
 */
base_url: string | null, };

/**
 * An API key. It prints as dots, so it cannot slip into a log.
 */
export type Secret = string;

/**
 * Starts a turn or steers the running one. Replies once the message is on disk.
 */
export type SendMessage = { bot: BotId, 
/**
 * May be empty if there are attachments.
 */
text: string, 
/**
 * Paths from `POST /api/bots/{bot}/files?name={name}`.
 */
attachments: Array<string>, };

export type Sent = { turn_id: TurnId, item: ItemId, };

/**
 * An MCP server. Its secrets never leave the engine.
 */
export type Server = { id: ServerId, name: string, transport: Transport, 
/**
 * The command line or the address, with whatever looks like a secret masked.
 */
summary: string, 
/**
 * Of its environment variables or its headers.
 */
value_names: Array<string>, 
/**
 * The bots that it is switched on for.
 */
bots: Array<BotId>, 
/**
 * Tools that it marks as read-only run without asking.
 */
trusts_read_only: boolean, 
/**
 * `null` until its tools have been listed.
 */
tool_count: number | null, signed_in: boolean, state: ServerState, };

/**
 * One WebSocket message from the engine. `hello` comes first.
 */
export type ServerFrame = { "hello": Hello } | { "event": Event } | { "reply": { id: number, value: unknown, } } | { "refusal": { id: number, problem: Problem, } };

/**
 * Never reused, so a grant cannot pass to a later server.
 */
export type ServerId = number;

export type ServerState = { "type": "idle" } | { "type": "starting" } | { "type": "ready" } | { "type": "signing-in" } | { "type": "failed", problem: Problem, };

/**
 * Any part of it may hold a key.
 */
export type ServerTarget = { "type": "stdio", line: Secret, cwd: string | null, } | { "type": "http", url: Secret, client_id: string | null, client_secret: Secret | null, };

/**
 * All of it is the server's own word.
 */
export type ServerTool = { name: string, title: string | null, description: string, read_only: boolean, };

/**
 * An environment variable of a program, or a header for an address.
 */
export type ServerValue = { name: string, 
/**
 * `null` keeps the saved one.
 */
value: Secret | null, };

export type SetGrant = { grant: GrantId, level: Level, };

/**
 * Tries a search first, and keeps the old service if that fails.
 */
export type SetSearchService = { service: SearchService | null, 
/**
 * `null` keeps the key, if the kind and the address stay the same.
 */
key: Secret | null, };

export type SetStartAtLogin = { on: boolean, };

/**
 * Replaces a webhook's secret. With `null` the engine makes one, and shows it this once.
 */
export type SetWebhookSecret = { routine: RoutineId, secret: Secret | null, };

export type Settings = { 
/**
 * Left out: the system's.
 */
language: Language | null, 
/**
 * An IANA name. Left out: the system's.
 */
time_zone: string | null, theme: Theme, accent: Accent, 
/**
 * Bots may work on `host`.
 */
local_execution: boolean, 
/**
 * Turning it on also turns on `local_execution`, `auto_review` and every bot's computer
 * tools. Turning either of the first two off ends it.
 */
direct_mode: boolean, auto_review: boolean, 
/**
 * "Allow without asking".
 */
allow_rules: Array<Rule>, 
/**
 * "Always ask", which wins a conflict.
 */
ask_rules: Array<Rule>, 
/**
 * Private places that bots may reach, each as `host:port`.
 */
network_allow: Array<string>, 
/**
 * System notifications while the person is away.
 */
notifications: boolean, 
/**
 * Switch to a newer installed build while the person is away.
 */
auto_update: boolean, 
/**
 * Where webhooks are received, as `address:port`. Left out: a kept port on loopback.
 */
webhook_address: string | null, };

/**
 * Every turn settles exactly once.
 */
export type Settlement = { turn_id: TurnId, bot: BotId, origin: Origin, outcome: Outcome, settled_at_ms: number, usage: Usage, 
/**
 * There is nothing for the person to read: a quiet run, or an answer to another bot.
 */
quiet: boolean, };

export type Shape = "arch" | "bean" | "blob" | "capsule" | "cloud" | "clover" | "crystal" | "cylinder" | "dome" | "egg" | "flower" | "gem" | "heart" | "hex" | "house" | "leaf" | "pebble" | "pumpkin" | "shield" | "sparkle" | "square" | "squircle" | "star" | "tablet" | "teardrop" | "wedge";

/**
 * A unified diff of bounded size. `null` where the file is not text, or too large.
 */
export type ShowChange = { bot: BotId, item: ItemId, index: number, };

/**
 * Shows a file that was saved there in the system's file manager.
 */
export type ShowExport = { path: string, };

/**
 * Shows a file, or with `null` the bot's folder, in the system's file manager.
 */
export type ShowFile = { bot: BotId, path: string | null, };

/**
 * The address for the person to open within ten minutes. `servers` events tell the outcome.
 */
export type SignInServer = { server: ServerId, };

/**
 * Also gives up a sign-in that is under way.
 */
export type SignOutServer = { server: ServerId, };

/**
 * Signs out every window and tab.
 */
export type SignOutViews = Record<symbol, never>;

/**
 * An installed folder in the Agent Skills format.
 */
export type Skill = { 
/**
 * Unique among skills.
 */
name: string, description: string, origin: SkillOrigin, 
/**
 * The bots that have it switched on.
 */
bots: Array<BotId>, };

export type SkillFile = { 
/**
 * Relative to the skill's folder.
 */
path: string, bytes: number, executable: boolean, 
/**
 * All of it, or `null` where it is not text.
 */
text: string | null, };

export type SkillOrigin = { "type": "folder", path: string, } | { "type": "git", address: string, } | { "type": "bot", name: string, } | { "type": "template", name: string, };

export type SkillsAdded = { added: Array<Skill>, 
/**
 * Why each of the source's other skills was left out.
 */
skipped: Array<Problem>, };

/**
 * A computer that bots reach with the system's `ssh`.
 */
export type SshComputer = { name: string, 
/**
 * As `ssh` takes it: `host`, `user@host`, `ssh://user@host:port` or an alias.
 */
destination: string, 
/**
 * An absolute path, read instead of `~/.ssh/config`.
 */
config: string | null, };

/**
 * Replies once the turn has settled.
 */
export type Stop = { bot: BotId, };

export type Subject = { "type": "computer-tools" } | { "type": "local-execution" } | { "type": "command", command: string, cwd: string | null, 
/**
 * The folders that it may change. `null` where no sandbox confines it.
 */
writes: Array<string> | null, } | { "type": "change", path: string, diff: string, } | { "type": "site", host: string, } | { "type": "address", host: string, port: number, address: string, } | { "type": "app", tool: string, 
/**
 * Every argument, by name.
 */
arguments: Array<[string, string]>, } | { "type": "profile", name: string | null, } | { "type": "see-screen" } | { "type": "control-screen" } | { "type": "read-browser" } | { "type": "submit", submission: Submission, } | { "type": "server-tool", server: string, tool: string, 
/**
 * Every argument, by name.
 */
arguments: Array<[string, string]>, } | { "type": "take-over", surface: Surface, reason: string, };

/**
 * What a step in the browser would send off. All of it is the page's own text, cut short.
 */
export type Submission = { url: string, 
/**
 * The button's label, or the key that is pressed.
 */
control: string, 
/**
 * The filled fields around it, by label. Secrets are masked.
 */
fields: Array<[string, string]>, };

/**
 * Starts the events of one bot's chat, or with `null` of everything.
 */
export type Subscribe = { bot: BotId | null, };

/**
 * Starts every event but the items and text of chats. A socket has one subscription.
 */
export type SubscribeOverview = Record<symbol, never>;

/**
 * Something of a bot's that the person can watch and take over.
 */
export type Surface = "browser" | "screen";

export type SwitchServer = { server: ServerId, bot: BotId, on: boolean, };

export type SwitchSkill = { name: string, bot: BotId, on: boolean, };

/**
 * Starts it if it is not running, and pauses the bot's use of it.
 */
export type TakeOver = { bot: BotId, surface: Surface, };

export type TemplateFile = { 
/**
 * A name to save it under.
 */
file_name: string, text: string, };

/**
 * All that a template holds. Each `imported_as` is `name`, unless that is taken.
 */
export type TemplatePreview = { name: string, imported_as: string, description: string, instructions: string, avatar: Avatar | null, skills: Array<TemplateSkill>, routines: Array<TemplateRoutine>, };

export type TemplateRoutine = { settings: RoutineSettings, imported_as: string, 
/**
 * Its schedule in words.
 */
description: Phrase | null, };

export type TemplateSkill = { name: string, imported_as: string, description: string, 
/**
 * `SKILL.md` comes first.
 */
files: Array<SkillFile>, };

export type TestComputer = { name: string, };

/**
 * Starts it afresh and lists its tools, which can take minutes.
 */
export type TestServer = { server: ServerId, };

export type TextState = "streaming" | "complete" | "stopped" | "cut-short" | "interrupted" | "replaced";

export type Theme = "light" | "dark" | "system";

export type ToolCall = { tool: string, 
/**
 * As the model wrote them, so possibly not valid JSON.
 */
arguments: string, 
/**
 * The command, path or pattern on one short line.
 */
title: string, 
/**
 * `null` for a tool that works on no computer, and when the call was too malformed to have one.
 */
computer: string | null, state: CallState, duration_ms: number | null, detail: CallDetail | null, 
/**
 * `null` until the gate has decided, and for what needs no decision on `bot`.
 */
ruling: Ruling | null, 
/**
 * What it changes cannot be undone.
 */
no_undo: boolean, 
/**
 * Set while it waits for undo's record of a folder.
 */
recording: Progress | null, };

export type Transport = "stdio" | "http";

export type Trigger = { "type": "webhook", source: WebhookSource, 
/**
 * The kinds of event that wake the bot. Empty means all.
 */
events: Array<string>, } | { "type": "watch", command: string, } | { "type": "page", url: string, 
/**
 * A CSS selector for the part to compare. Left out: the main content.
 */
selector: string | null, } | { "type": "folder", computer: string, path: string, };

export type TrustServer = { server: ServerId, read_only: boolean, };

export type TurnId = number;

/**
 * Undoes a `changes` item, or with `redo` undoes that undo. The bot must be idle.
 */
export type Undo = { bot: BotId, item: ItemId, redo: boolean, };

/**
 * A running turn keeps the settings that it started with, except for the caps and the price.
 */
export type UpdateBot = { bot: BotId, settings: BotSettings, 
/**
 * What the edit began with. Only fields that differ from it are changed, so that an
 * edit made meanwhile elsewhere survives. `null` replaces every field.
 */
from: BotSettings | null, };

export type UpdateProvider = { provider: ProviderId, settings: ProviderSettings, 
/**
 * `null` keeps the key and an empty one removes it.
 */
key: Secret | null, };

/**
 * Replaces its settings, and gives it to `bot`.
 */
export type UpdateRoutine = { routine: RoutineId, bot: BotId, draft: RoutineDraft, };

/**
 * Whatever is `null` stays as it is. A new target ends its sign-in, trust and "Always" grants.
 */
export type UpdateServer = { server: ServerId, name: string | null, target: ServerTarget | null, values: Array<ServerValue> | null, };

export type Usage = { 
/**
 * Includes the cached tokens.
 */
input_tokens: number, cached_tokens: number, 
/**
 * Includes reasoning.
 */
output_tokens: number, 
/**
 * US dollars; `null` when the price of any part is unknown.
 */
dollars: number | null, };

/**
 * Makes it the bot's current one, and allows the bot to use it.
 */
export type UseProfile = { bot: BotId, profile: ProfileId, };

export type WebhookSource = "github" | "sentry" | "pagerduty" | "bearer";

export type Weekday = "MO" | "TU" | "WE" | "TH" | "FR" | "SA" | "SU";

export type WeekdayOfMonth = { 
/**
 * 1 to 5, or -1 for the last. A month without a fifth is left out.
 */
week: number, day: Weekday, };
