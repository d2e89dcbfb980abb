// Generated from crates/protocol. Do not edit.

export type Accent = "bot" | "black";

export type AddBot = { settings: BotSettings, };

/**
 * Adds the provider that `discover` gave this name, with its key.
 */
export type AddDiscovered = { name: string, };

export type AddProvider = { settings: ProviderSettings, key: Secret | null, };

/**
 * A file that the person put on the bot's computer.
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
price: Price | null, pinned: boolean, };

export type BotStatus = { 
/**
 * The running turn.
 */
turn: TurnId | null, 
/**
 * The model has been silent for long enough to tell the person.
 */
stalled: boolean, last_outcome: Outcome | null, 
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
offers: Array<Offer>, };

/**
 * The part of a result that is for the view rather than the model.
 */
export type CallDetail = { "type": "command", exit_status: number | null, } | { "type": "change", path: string, diff: string, } | { "type": "picture", media_type: string, };

export type CallState = "queued" | "running" | "done" | "failed" | "stopped" | "interrupted";

export type Check = { subject: CheckSubject, problem: Problem | null, };

export type CheckSubject = { "check": "sandbox" } | { "check": "keychain" } | { "check": "key-file", path: string, } | { "check": "provider", name: string, };

/**
 * One WebSocket message from a client. The reply or refusal repeats `id`.
 */
export type ClientFrame = { id: number, } & ({ "method": "subscribe", "params": Subscribe } | { "method": "subscribe-overview", "params": SubscribeOverview } | { "method": "get-settings", "params": GetSettings } | { "method": "save-settings", "params": SaveSettings } | { "method": "new-url", "params": NewUrl } | { "method": "sign-out-views", "params": SignOutViews } | { "method": "doctor", "params": Doctor } | { "method": "quit", "params": Quit } | { "method": "list-presets", "params": ListPresets } | { "method": "discover", "params": Discover } | { "method": "add-discovered", "params": AddDiscovered } | { "method": "list-providers", "params": ListProviders } | { "method": "find-provider", "params": FindProvider } | { "method": "add-provider", "params": AddProvider } | { "method": "update-provider", "params": UpdateProvider } | { "method": "remove-provider", "params": RemoveProvider } | { "method": "list-models", "params": ListModels } | { "method": "list-bots", "params": ListBots } | { "method": "find-bot", "params": FindBot } | { "method": "add-bot", "params": AddBot } | { "method": "update-bot", "params": UpdateBot } | { "method": "make-primary", "params": MakePrimary } | { "method": "remove-bot", "params": RemoveBot } | { "method": "restart-bot", "params": RestartBot } | { "method": "send-message", "params": SendMessage } | { "method": "get-draft", "params": GetDraft } | { "method": "save-draft", "params": SaveDraft } | { "method": "mark-read", "params": MarkRead } | { "method": "search", "params": Search } | { "method": "open-file", "params": OpenFile } | { "method": "show-file", "params": ShowFile } | { "method": "resume", "params": Resume } | { "method": "retry-now", "params": RetryNow } | { "method": "stop", "params": Stop } | { "method": "new-topic", "params": NewTopic } | { "method": "history", "params": History } | { "method": "list-turns", "params": ListTurns } | { "method": "list-usage", "params": ListUsage });

export type Colour = "red" | "orange" | "yellow" | "green" | "cyan" | "blue" | "purple" | "magenta" | "brown";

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

export type Effort = "low" | "medium" | "high";

/**
 * Every event can be applied twice without harm. So a client subscribes, loads what it shows,
 * and then replays the events that arrived meanwhile.
 */
export type Event = { "type": "item", bot: BotId, item: Item, } | { "type": "text", bot: BotId, item: ItemId, offset: number, text: string, } | { "type": "settled", settlement: Settlement, } | { "type": "status", bot: BotId, status: BotStatus, } | { "type": "trouble", bot: BotId, problem: Problem, } | { "type": "bots", bots: Array<Bot>, } | { "type": "providers", providers: Array<Provider>, } | { "type": "settings", settings: Settings, } | { "type": "resync" };

export type FindBot = { name: string, };

export type FindProvider = { name: string, };

export type GetDraft = { bot: BotId, };

export type GetSettings = Record<symbol, never>;

export type Hello = { pid: number, version: string, settings: Settings, 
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
 * One entry in a bot's chat.
 */
export type Item = { id: ItemId, 
/**
 * `null` only for a new topic, which stands between turns.
 */
turn_id: TurnId | null, at_ms: number, 
/**
 * The message, the reply, the thinking, a tool's result or a summary.
 */
text: string, } & ({ "kind": "user", 
/**
 * Sent while the turn was running.
 */
steering: boolean, 
/**
 * The model has been given it.
 */
delivered: boolean, attachments: Array<Attachment>, } | { "kind": "thinking", state: TextState, } | { "kind": "assistant-text", state: TextState, model: string, } | { "kind": "tool-call" } & ToolCall | { "kind": "notice", notice: Notice, });

/**
 * Grows with time, so it orders a chat.
 */
export type ItemId = number;

export type Language = "en" | "zh-TW";

export type ListBots = Record<symbol, never>;

/**
 * Asks the provider, so it also tests the address and the key.
 */
export type ListModels = { provider: ProviderId, };

export type ListPresets = Record<symbol, never>;

export type ListProviders = Record<symbol, never>;

/**
 * A page of settled turns, oldest first.
 */
export type ListTurns = { bot: BotId, after: TurnId | null, };

/**
 * The last `days` days, oldest first.
 */
export type ListUsage = { bot: BotId | null, days: number, };

export type MakePrimary = { bot: BotId, };

export type MarkRead = { bot: BotId, };

/**
 * What a provider reports about a model. `null` means that it does not say.
 */
export type Model = { id: string, context_tokens: number | null, output_tokens: number | null, sees_pictures: boolean | null, thinks: boolean | null, price: Price | null, };

export type ModelChoice = { provider: ProviderId, model: string, };

export type NewTopic = { bot: BotId, };

/**
 * A one-time address that opens the view, signed in.
 */
export type NewUrl = Record<symbol, never>;

export type Notice = { "code": "failed", problem: Problem, } | { "code": "stopped" } | { "code": "interrupted" } | { "code": "retrying", attempt: number, of: number, at_ms: number, cause: Problem, } | { "code": "fallback", model: string, } | { "code": "summarised" } | { "code": "new-topic" };

/**
 * A way to start a turn without typing.
 */
export type Offer = "continue" | "regenerate" | "resend";

/**
 * Opens a read-only copy of a document from the bot's folder in the system's own program.
 * `GET /api/bots/{bot}/files?path={path}` has its bytes.
 */
export type OpenFile = { bot: BotId, path: string, };

/**
 * Who started a turn. Its rights follow from this.
 */
export type Origin = { "by": "person" };

export type Outcome = "success" | "cancelled" | "error";

export type Page = { items: Array<Item>, 
/**
 * There are further items in the direction asked for.
 */
more: boolean, };

/**
 * What a form shows for a kind before the person types anything.
 */
export type Preset = { kind: ProviderKind, base_url: string | null, needs_key: boolean, 
/**
 * The model that a new bot starts on.
 */
model: string | null, };

/**
 * US dollars per million tokens.
 */
export type Price = { input: number, cached: number, output: number, };

/**
 * A failure as a code. The catalogues word it under `problem-{code}`, with the fields as
 * arguments; `detail` is somebody else's own words and is shown beneath.
 */
export type Problem = { "code": "bad-request", detail: string, } | { "code": "unknown-bot", name: string, } | { "code": "unknown-provider", name: string, } | { "code": "name-taken", name: string, } | { "code": "required", field: string, } | { "code": "too-long", field: string, limit: number, } | { "code": "out-of-range", field: string, min: number, max: number, } | { "code": "invalid", field: string, value: string, } | { "code": "bad-address", address: string, } | { "code": "bad-key" } | { "code": "key-needed-for-new-address" } | { "code": "provider-in-use", name: string, bot: string, } | { "code": "busy", name: string, } | { "code": "nothing-to-resume" } | { "code": "too-many-waiting", limit: number, } | { "code": "shutting-down" } | { "code": "file-too-large", name: string, megabytes: number, } | { "code": "too-many-files", limit: number, } | { "code": "file-unavailable", path: string, } | { "code": "not-a-document", path: string, } | { "code": "cannot-open", detail: string, } | { "code": "disk-full" } | { "code": "storage", detail: string, } | { "code": "newer-data" } | { "code": "keychain", detail: string, } | { "code": "unreachable", address: string, detail: string, } | { "code": "wrong-key", detail: string, } | { "code": "forbidden", detail: string, } | { "code": "not-found", address: string, detail: string, } | { "code": "out-of-credit", detail: string, } | { "code": "rate-limited", detail: string, } | { "code": "overloaded", detail: string, } | { "code": "server-error", detail: string, } | { "code": "rejected", detail: string, } | { "code": "declined", detail: string, } | { "code": "bad-reply", detail: string, } | { "code": "reply-cut", detail: string, } | { "code": "empty-reply" } | { "code": "stalled", seconds: number, } | { "code": "chat-too-long", detail: string, } | { "code": "output-limit" } | { "code": "step-limit", limit: number, } | { "code": "repeated-failure", tool: string, } | { "code": "token-cap", limit: number, } | { "code": "money-cap", limit: number, } | { "code": "price-unknown", model: string, } | { "code": "fallback-unpriced" } | { "code": "internal", detail: string, } | { "code": "sandbox-missing" } | { "code": "sandbox-forbidden", detail: string, } | { "code": "sandbox-failed", detail: string, };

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
 * Removes the bot and its chat. Its folder stays.
 */
export type RemoveBot = { bot: BotId, };

export type RemoveProvider = { provider: ProviderId, };

/**
 * The reply to each method. Only its TypeScript form is used.
 */
export type Replies = { "method": "subscribe", "reply": null } | { "method": "subscribe-overview", "reply": null } | { "method": "get-settings", "reply": Settings } | { "method": "save-settings", "reply": Settings } | { "method": "new-url", "reply": string } | { "method": "sign-out-views", "reply": null } | { "method": "doctor", "reply": Array<Check> } | { "method": "quit", "reply": null } | { "method": "list-presets", "reply": Array<Preset> } | { "method": "discover", "reply": Array<Discovered> } | { "method": "add-discovered", "reply": Provider } | { "method": "list-providers", "reply": Array<Provider> } | { "method": "find-provider", "reply": Provider } | { "method": "add-provider", "reply": Provider } | { "method": "update-provider", "reply": Provider } | { "method": "remove-provider", "reply": null } | { "method": "list-models", "reply": Array<Model> } | { "method": "list-bots", "reply": Array<Bot> } | { "method": "find-bot", "reply": Bot } | { "method": "add-bot", "reply": Bot } | { "method": "update-bot", "reply": Bot } | { "method": "make-primary", "reply": null } | { "method": "remove-bot", "reply": null } | { "method": "restart-bot", "reply": null } | { "method": "send-message", "reply": Sent } | { "method": "get-draft", "reply": string } | { "method": "save-draft", "reply": null } | { "method": "mark-read", "reply": null } | { "method": "search", "reply": Array<Hit> } | { "method": "open-file", "reply": null } | { "method": "show-file", "reply": null } | { "method": "resume", "reply": TurnId } | { "method": "retry-now", "reply": null } | { "method": "stop", "reply": null } | { "method": "new-topic", "reply": null } | { "method": "history", "reply": Page } | { "method": "list-turns", "reply": Array<Settlement> } | { "method": "list-usage", "reply": Array<DayUsage> };

export type Request = { "method": "subscribe", "params": Subscribe } | { "method": "subscribe-overview", "params": SubscribeOverview } | { "method": "get-settings", "params": GetSettings } | { "method": "save-settings", "params": SaveSettings } | { "method": "new-url", "params": NewUrl } | { "method": "sign-out-views", "params": SignOutViews } | { "method": "doctor", "params": Doctor } | { "method": "quit", "params": Quit } | { "method": "list-presets", "params": ListPresets } | { "method": "discover", "params": Discover } | { "method": "add-discovered", "params": AddDiscovered } | { "method": "list-providers", "params": ListProviders } | { "method": "find-provider", "params": FindProvider } | { "method": "add-provider", "params": AddProvider } | { "method": "update-provider", "params": UpdateProvider } | { "method": "remove-provider", "params": RemoveProvider } | { "method": "list-models", "params": ListModels } | { "method": "list-bots", "params": ListBots } | { "method": "find-bot", "params": FindBot } | { "method": "add-bot", "params": AddBot } | { "method": "update-bot", "params": UpdateBot } | { "method": "make-primary", "params": MakePrimary } | { "method": "remove-bot", "params": RemoveBot } | { "method": "restart-bot", "params": RestartBot } | { "method": "send-message", "params": SendMessage } | { "method": "get-draft", "params": GetDraft } | { "method": "save-draft", "params": SaveDraft } | { "method": "mark-read", "params": MarkRead } | { "method": "search", "params": Search } | { "method": "open-file", "params": OpenFile } | { "method": "show-file", "params": ShowFile } | { "method": "resume", "params": Resume } | { "method": "retry-now", "params": RetryNow } | { "method": "stop", "params": Stop } | { "method": "new-topic", "params": NewTopic } | { "method": "history", "params": History } | { "method": "list-turns", "params": ListTurns } | { "method": "list-usage", "params": ListUsage };

/**
 * Interrupts its turn and ends all its commands.
 */
export type RestartBot = { bot: BotId, };

/**
 * Takes up one of the bot's offers.
 */
export type Resume = { bot: BotId, offer: Offer, };

/**
 * Gives up on a stalled request and sends it again.
 */
export type RetryNow = { bot: BotId, };

export type SaveDraft = { bot: BotId, text: string, };

export type SaveSettings = { settings: Settings, 
/**
 * As in `update-bot`.
 */
from: Settings | null, };

/**
 * Messages in any chat that hold every word, newest first, 50 at most.
 */
export type Search = { query: string, };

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
 * One WebSocket message from the engine. `hello` comes first.
 */
export type ServerFrame = { "hello": Hello } | { "event": Event } | { "reply": { id: number, value: unknown, } } | { "refusal": { id: number, problem: Problem, } };

export type Settings = { 
/**
 * Left out: the system's.
 */
language: Language | null, 
/**
 * An IANA name. Left out: the system's.
 */
time_zone: string | null, theme: Theme, accent: Accent, };

/**
 * Every turn settles exactly once.
 */
export type Settlement = { turn_id: TurnId, bot: BotId, origin: Origin, outcome: Outcome, settled_at_ms: number, usage: Usage, };

export type Shape = "arch" | "bean" | "blob" | "capsule" | "cloud" | "clover" | "crystal" | "cylinder" | "dome" | "egg" | "flower" | "gem" | "heart" | "hex" | "house" | "leaf" | "pebble" | "pumpkin" | "shield" | "sparkle" | "square" | "squircle" | "star" | "tablet" | "teardrop" | "wedge";

/**
 * Shows a file, or with `null` the bot's folder, in the system's file manager.
 */
export type ShowFile = { bot: BotId, path: string | null, };

/**
 * Signs out every window and tab.
 */
export type SignOutViews = Record<symbol, never>;

/**
 * Replies once the turn has settled.
 */
export type Stop = { bot: BotId, };

/**
 * Starts the events of one bot's chat, or with `null` of everything.
 */
export type Subscribe = { bot: BotId | null, };

/**
 * Starts every event but the items and text of chats. A socket has one subscription.
 */
export type SubscribeOverview = Record<symbol, never>;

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
 * `null` when the call was too malformed to have one.
 */
computer: string | null, state: CallState, duration_ms: number | null, detail: CallDetail | null, };

export type TurnId = number;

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
